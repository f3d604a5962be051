//! Works out a tree's numbers without a game, on the real interpreter.

use std::cell::{OnceCell, RefCell};

use arbory_compiler::asset::Setting;
use arbory_compiler::expression::Keys;
use arbory_compiler::report::Report;
use arbory_compiler::testing::{AgentTag, CrowdDriver};
use arbory_messages::{message, quote};
use arbory_runtime::blob::{Expr, Op, Query, Term};
use arbory_runtime::{AgentId, Crowd, Nodes, Registry, TreeId, Type, Value};

use crate::catalogue::Catalogue;
use crate::outline::{Key, Tree};
use crate::refused::{Refused, Result, refuse};
use crate::spelling::{shown_default, typed_any};

pub(crate) struct Formulas<'a, 'c> {
    catalogue: &'c Catalogue<'a>,
    tree: Tree<'a>,
    /// An expression knows a key by its position here.
    pub keys: Vec<Key<'a>>,
    names: Keys<'a>,
    bench: OnceCell<Option<RefCell<Bench>>>,
}

/// An agent that runs nothing, and its crowd.
type Bench = (Crowd<CrowdDriver>, AgentId);

impl<'a, 'c> Formulas<'a, 'c> {
    pub fn new(catalogue: &'c Catalogue<'a>, tree: Tree<'a>) -> Self {
        let names = catalogue.key_names(tree.keys());
        Self { catalogue, tree, keys: tree.keys().collect(), names, bench: OnceCell::new() }
    }

    /// Compiles a number that depends on nothing but keys.
    pub fn compile(&self, setting: &Setting) -> Result<Expr> {
        let (mut environment, mut report) =
            (self.catalogue.environment(&self.names), Report::default());
        let expr = environment.parameter("weight", Type::Float, setting, &mut report);
        let expr = expr.ok_or_else(|| Refused(message!("plot-broken")))?;
        if let Some(called) = environment.into_game_nodes().first() {
            refuse(message!("plot-calls-game", name = quote(&called.name)))
        } else if expr.draws()
            || expr.terms.iter().any(|it| matches!(it, Term::Op(Op::Now | Op::WorldTime)))
        {
            refuse(message!("plot-unsteady"))
        } else {
            Ok(expr)
        }
    }

    /// A key's default as a form shows it.
    pub fn default_text(&self, key: u32) -> String {
        shown_default(self.keys[key as usize], self.tree.source.text())
    }

    /// Reads what was typed for a key.
    pub fn read(&self, key: u32, text: &str) -> Result<Value> {
        let ty = self
            .catalogue
            .type_of(self.keys[key as usize])
            .ok_or_else(|| Refused(message!("plot-broken")))?;
        typed_any(self.catalogue.vocabulary(), ty, text)
    }

    /// The number, if it is finite. The keys that are not `given` have their defaults.
    pub fn evaluate(&self, expr: &Expr, given: &[(u32, Value)]) -> Option<f64> {
        let mut expr = expr.clone();
        for term in &mut expr.terms {
            if let Term::Key(key) = *term {
                let value = given.iter().find(|it| it.0 == key).map(|it| it.1.clone());
                *term =
                    Term::Constant(value.or_else(|| self.read(key, &self.default_text(key)).ok())?);
            }
        }
        if let [Term::Constant(value)] = &expr.terms[..] {
            return number(value);
        }
        let bench = self.bench.get_or_init(|| {
            let mut crowd = Crowd::new(Registry::new(Nodes::new()));
            let agent = crowd.spawn_with([] as [TreeId; 0]).ok()?;
            Some((crowd, agent).into())
        });
        let (crowd, agent) = &mut *bench.as_ref()?.borrow_mut();
        let query = Query { keys: Vec::new(), game_nodes: Vec::new(), expr };
        number(&crowd.evaluate(*agent, &query, &mut AgentTag(0)).ok()?)
    }
}

/// A finite int or float, with no more digits than the value has.
pub(crate) fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(it) => Some(it as f64),
        Value::Float(it) if it.is_finite() => it.to_string().parse().ok(),
        _ => None,
    }
}
