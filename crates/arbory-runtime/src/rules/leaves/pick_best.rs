//! `PickBest`: picks the best item of a list in one tick.

use crate::code::{Env, Game, Operand};
use crate::linker::NodeLinker;
use crate::model::Type;
use crate::storage::Place;
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

pub(crate) struct PickBest {
    list: (Operand, Type),
    item: Place,
    filter: Option<Operand>,
    score: Operand,
    into: Place,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> PickBest {
    let [list, score] =
        ["list", "score"].map(|name| it.expr(name).expect("the loader checked its arguments"));
    let ty = list.ty(it.bound.keys, it.bound.game_nodes).expect("the loader checked its types");
    PickBest {
        list: (it.linker.operand(it.bound, list, ty), ty),
        item: it.key("item"),
        filter: it.given("where", Type::Bool),
        score: it.linker.exact_operand(it.bound, score, Type::Float),
        into: it.key("into"),
    }
}

impl PickBest {
    fn pick(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) -> bool {
        let (list, mut best) = (env.read_value(game, &self.list.0, self.list.1, row), None);
        for item in list.items() {
            env.write(self.item, row, item.clone());
            if self.filter.as_ref().is_none_or(|it| env.read(game, it, row).bool()) {
                let score = env.read(game, &self.score, row).number();
                let beats =
                    |(_, most): (_, f64)| score > most || (most.is_nan() && !score.is_nan());
                best = if best.is_none_or(beats) { Some((item, score)) } else { best };
            }
        }
        best.map(|(item, _)| env.write(self.into, row, item.clone())).is_some()
    }
}

impl Rule for PickBest {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        Outcome::judged(
            agents,
            walk.keep(agents, |walk, row| self.pick(&mut walk.env, walk.game, row)),
        )
    }
}
