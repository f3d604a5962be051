//! Telling an observer what happens, and why. In a walk that is not observed, each of these is only the
//! work that it wraps.

use core::time::Duration;

use super::observer::{Detail, Sighting};
use super::steps::{Agents, Node, Walk};
use crate::code::{Condition, Cooldown, Instruction, Operand};
use crate::model::Type;
use crate::storage::Word;

impl<M: Agents> Walk<'_, M> {
    #[inline(always)]
    pub(super) fn report(&mut self, node: &Node, sighting: Sighting) {
        if M::IS_OBSERVED
            && let Some(observer) = &mut self.observer
        {
            observer.see(self.outline.node(node.index), sighting);
        }
    }

    #[inline(always)]
    pub fn wants_details(&self) -> bool {
        M::IS_OBSERVED && self.observer.as_ref().is_some_and(|it| it.wants_details())
    }

    #[inline(always)]
    pub fn tell(&mut self, node: &Node, detail: Detail<'_>) {
        if self.wants_details()
            && let Some(observer) = &mut self.observer
        {
            observer.learn(self.outline.node(node.index), detail);
        }
    }

    /// Tells a detail if it is about any agent.
    #[inline(always)]
    pub fn tell_of(&mut self, agents: M, node: &Node, detail: Detail<'_>) {
        if M::IS_OBSERVED && !agents.is_empty() {
            self.tell(node, detail);
        }
    }

    /// Those of the agents for which one of a node's conditions holds.
    #[inline(always)]
    pub fn test(
        &mut self,
        node: &Node,
        parameter: &'static str,
        condition: &Condition,
        agents: M,
    ) -> M {
        match M::IS_OBSERVED {
            true => self.keep(agents, |walk, row| {
                walk.read(node, (parameter, Type::Bool), &condition.operand, row).bool()
            }),
            false => self.passing(&condition.form, &agents),
        }
    }

    /// Those of the agents for which a node's cooldown is not over.
    #[inline(always)]
    pub fn cooling(&mut self, node: &Node, cooldown: &Cooldown, agents: M) -> M {
        match M::IS_OBSERVED {
            true => self.keep(agents, |walk, row| {
                let left = walk.env.time_left(walk.game, cooldown, row);
                left.inspect(|&left| walk.tell(node, Detail::Cooling(Duration::from_nanos(left))))
                    .is_some()
            }),
            false if agents.is_empty() => agents,
            false => self.env.cooling(self.game, cooldown, self.origin, agents),
        }
    }

    /// Reads one of a node's parameters, given with its name and its type.
    #[inline(always)]
    pub fn read(
        &mut self,
        node: &Node,
        parameter: (&'static str, Type),
        operand: &Operand,
        row: usize,
    ) -> Word {
        match self.wants_details() {
            true => self.read_aloud(node, parameter, operand, row),
            false => self.env.read(self.game, operand, row),
        }
    }

    fn read_aloud(
        &mut self,
        node: &Node,
        (parameter, ty): (&'static str, Type),
        operand: &Operand,
        row: usize,
    ) -> Word {
        let (outline, observer, seen) =
            (self.outline, &mut self.observer, self.outline.node(node.index));
        let (word, ty) = match *operand {
            Operand::Key(place) => (self.env.row(row).word(place), place.ty),
            Operand::Code { start, .. } => {
                let word = self.env.run(self.game, start, row, |env, instruction, word| {
                    let read = match *instruction {
                        Instruction::Key(place) | Instruction::WideKey(place) => outline
                            .key_read((node.index, parameter), place, env.setting)
                            .map(|key| (&*key.name, place.ty)),
                        Instruction::Now => Some(("now", Type::Float)),
                        Instruction::WorldTime => Some(("world_time", Type::Float)),
                        Instruction::Condition(ref site, _) | Instruction::Call(ref site, ..) => {
                            let called = &seen.tree().tree().game_nodes[site.game];
                            called.result().map(|ty| (&*called.name, ty))
                        }
                        _ => None,
                    };
                    if let Some(((name, ty), observer)) = read.zip(observer.as_mut()) {
                        observer.learn(
                            seen,
                            Detail::Read { name, value: env.value_of(word, ty, row).narrowed() },
                        );
                    }
                });
                (word, ty)
            }
            _ => (self.env.read(self.game, operand, row), ty),
        };
        self.tell(
            node,
            Detail::Evaluated { parameter, value: self.env.value_of(word, ty, row).narrowed() },
        );
        word
    }

    /// Puts the writes since the last call down to this node.
    #[inline(always)]
    pub fn tell_writes(&mut self, node: &Node) {
        if M::IS_OBSERVED
            && let Some(mut writes) = self.env.scratch.traced_writes.take()
        {
            for (place, value) in writes.drain(..) {
                if let Some(key) = self.outline.key_at(node.index, place, self.env.setting) {
                    self.tell(node, Detail::Wrote { key, value: value.narrowed() });
                }
            }
            self.env.scratch.traced_writes = Some(writes);
        }
    }
}
