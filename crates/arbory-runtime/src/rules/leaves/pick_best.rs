//! `PickBest`: picks the best item of a list in one tick.

use crate::code::Condition;
use crate::code::{Env, Game, Operand};
use crate::linker::NodeLinker;
use crate::model::Type;
use crate::storage::WINDOW;
use crate::storage::Word;
use crate::storage::{Home, Place};
use crate::walk::{Agents, Node, Outcome, Rule, Walk};

/// No more agents than this are quicker one by one.
const MOST_ALONE: usize = 4;

pub(crate) struct PickBest {
    list: (Operand, Type),
    item: Place,
    filter: Option<Condition>,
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
        filter: it.condition("where"),
        score: it.linker.exact_operand(it.bound, score, Type::Float),
        into: it.key("into"),
    }
}

fn beats(score: f64, most: f64) -> bool {
    score > most || (most.is_nan() && !score.is_nan())
}

/// Gives the list's length. If it has no such item, nothing is written.
#[inline(always)]
fn copy_item(env: &mut Env<'_>, (list, position): (Place, u32), to: Place, row: usize) -> usize {
    let items = env.row(row).items(list);
    let length = items.len();
    match items.get(position as usize).map(|item| Word::inline(item).ok_or(item)) {
        Some(Ok(word)) => env.write_word(to, row, word),
        Some(Err(item)) => env.write(to, row, item.clone()),
        None => {}
    }
    length
}

impl PickBest {
    /// Writes one item of each agent's list to the item's key. Gives those that have a list, and those that have more items.
    fn offer<M: Agents>(
        &self,
        walk: &mut Walk<'_, M>,
        (list, position): (Place, u32),
        agents: M,
    ) -> (M, M) {
        // A global list is the same for all.
        if let (Home::Global(_), Some(row)) = (list.home, agents.first(walk.origin))
            && let [item, later @ ..] = &walk.env.row(row).items(list)[position as usize..]
            && let Some(word) = Word::inline(item)
        {
            let longer = if later.is_empty() { M::NONE } else { agents };
            walk.assign(&Operand::Constant(word), self.item, &agents);
            return (agents, longer);
        }

        let mut longer = M::NONE;
        let asked = walk.keep(agents, |Walk { env, origin, .. }, row| {
            let length = copy_item(env, (list, position), self.item, row);
            longer.insert_if(row - *origin, length > position as usize + 1);
            length > 0
        });
        (asked, longer)
    }
    /// Tries every agent's first item, then every second, and so on. Gives those that have found one.
    #[inline(never)]
    fn pick_together<M: Agents>(&self, walk: &mut Walk<'_, M>, list: Place, agents: M) -> M {
        let (origin, mut found, mut left) = (walk.origin, M::NONE, agents);
        let (mut scores, mut positions) = ([0.0; WINDOW], [0_u32; WINDOW]);
        for position in 0..u32::MAX {
            let (asked, longer) = self.offer(walk, (list, position), left);
            let allowed = self.filter.as_ref().map_or(asked, |it| walk.passing(&it.form, &asked));
            walk.each(allowed - found, |_, row| {
                (scores[row - origin], positions[row - origin]) = (f64::NAN, position)
            });
            walk.read_each(&self.score, &allowed, |_, row, score| {
                if beats(score.number(), scores[row - origin]) {
                    (scores[row - origin], positions[row - origin]) = (score.number(), position);
                }
            });
            (found, left) = (found | allowed, longer);
            if left.is_empty() {
                break;
            }
        }
        walk.each(found, |Walk { env, .. }, row| {
            copy_item(env, (list, positions[row - origin]), self.into, row);
        });
        found
    }
    fn pick(&self, env: &mut Env<'_>, game: &mut dyn Game, row: usize) -> bool {
        let (list, mut best) = (env.read_value(game, &self.list.0, self.list.1, row), None);
        for item in list.items() {
            env.write(self.item, row, item.clone());
            if self.filter.as_ref().is_none_or(|it| env.read(game, &it.operand, row).bool()) {
                let score = env.read(game, &self.score, row).number();
                if best.is_none_or(|(_, most)| beats(score, most)) {
                    best = Some((item, score));
                }
            }
        }
        best.map(|(item, _)| env.write(self.into, row, item.clone())).is_some()
    }
}

impl Rule for PickBest {
    fn tick<M: Agents>(&self, walk: &mut Walk<'_, M>, _: &Node, agents: M, _: M) -> Outcome<M> {
        let found = match self.list.0 {
            // No write of this node can change a list that is a key.
            Operand::Key(list) if !M::IS_SINGLE && agents.rows(0).nth(MOST_ALONE).is_some() => {
                self.pick_together(walk, list, agents)
            }
            _ => walk.keep(agents, |walk, row| self.pick(&mut walk.env, walk.game, row)),
        };
        Outcome::judged(agents, found)
    }
}
