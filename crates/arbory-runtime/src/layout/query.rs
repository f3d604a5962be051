//! Reading an expression that is in no tree, such as a test's or a debugger's, on one agent.

use alloc::vec::Vec;

use super::Program;
use crate::blob::{KeyData, Query, Term, check_query};
use crate::code::{Env, Game, Setting};
use crate::error::Error;
use crate::linker::{Bound, Linker, is_wide_shared};
use crate::model::{Name, Scope, Value};
use crate::nodes::Offers;
use crate::registry::{Trees, resolve};
use crate::shared::Globals;
use crate::storage::{Home, Place};
use crate::walk::ROOT;

/// Local keys and parameters are those of `program`'s own tree.
pub(crate) fn evaluate_query(
    (trees, offers): (&Trees, &Offers),
    program: Option<&Program>,
    env: Env<'_>,
    game: &mut dyn Game,
    row: usize,
    query: &Query,
) -> Result<Value, Error> {
    let ty = check_query(query).map_err(|problem| Error::BadQuery { problem })?;
    let resolved = query
        .game_nodes
        .iter()
        .map(|wanted| resolve(offers, "(an expression)", None, wanted))
        .collect::<Result<Vec<_>, _>>()?;
    let (Setting { board, globals, .. }, extras) = (env.setting, env.columns.extras(row));
    let kept =
        |key: &KeyData| extras.kept(Name::new(&key.name).hash).filter(|_| key.scope.is_agents());
    let find = |key: &KeyData| {
        let name = Name::new(&key.name);
        let place = match key.scope {
            Scope::Agent | Scope::Const => board
                .key(name.hash)
                .map(|key| key.place)
                .or(kept(key).map(|it| Place::new(it.key.ty, Home::Nowhere))),
            Scope::Local | Scope::Param => {
                let locals = program.map_or(&[][..], |it| it.outline.locals_of(ROOT));
                locals.iter().find(|it| it.name == name.hash).map(|it| it.place)
            }
            scope => globals.keys.find(scope, name.hash).map(|index| {
                Place::new(
                    globals.keys.value(index).ty(),
                    if scope == Scope::Group { Home::Group(index) } else { Home::Global(index) },
                )
            }),
        };
        match place {
            Some(place) if place.ty == key.ty => Ok(place),
            Some(Place { ty, .. }) => Err(Error::wrong_type(name, ty, key.ty)),
            None => Err(Error::unknown_key(name, key.scope)),
        }
    };
    let places = query.keys.iter().map(find).collect::<Result<Vec<_>, _>>()?;
    let wide = query
        .keys
        .iter()
        .zip(&places)
        .map(|(key, place)| place.is_wide() || is_wide_shared(key, &globals.wide))
        .collect();
    let bound = Bound {
        keys: &query.keys,
        places,
        wide,
        game_nodes: &query.game_nodes,
        resolved: &resolved,
        root: None,
    };

    // A key from an earlier tree has no place, so it is read now.
    let mut expr = query.expr.clone();
    for term in &mut expr.terms {
        if let Term::Key(key) = *term
            && let Some(kept) = kept(&query.keys[key as usize])
        {
            *term = Term::Constant(kept.value.clone().narrowed());
        }
    }
    // Its keys have been found, so it declares nothing.
    let unused = &mut Globals::default();
    let mut linker = Linker::new(trees, unused);
    let operand = linker.operand(&bound, &expr, ty);
    Ok(Env { setting: &env.setting.with_code(&linker.code), ..env }
        .read_value(game, &operand, ty, row))
}
