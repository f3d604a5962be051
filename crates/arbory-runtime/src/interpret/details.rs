//! Telling an observer why. In an unobserved tick, each of these is only the work that it wraps.

use core::time::Duration;

use super::{Detail, Interpreter, Watch};
use crate::model::{Type, Value};
use crate::nodes::Host;
use crate::program::{Instruction, NO_NODE, Node, NodeIndex, Operand};
use crate::state::{Nanos, Place, Word};

impl<H: Host, W: Watch> Interpreter<'_, '_, '_, H, W> {
    #[inline(always)]
    pub(super) fn wants_details(&mut self) -> bool {
        self.watch.observer().is_some_and(|observer| observer.wants_details())
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, node: NodeIndex, detail: Detail<'_>) {
        if let Some(observer) = self.watch.observer().filter(|observer| observer.wants_details()) {
            observer.learn(self.program.node_ref(node), detail);
        }
    }

    /// Reads one of a node's parameters.
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        node: NodeIndex,
        parameter: &'static str,
        ty: Type,
        operand: &Operand,
    ) -> Word {
        if W::ON && self.wants_details() {
            self.read_aloud(node, parameter, ty, operand)
        } else {
            self.cx.read(operand)
        }
    }

    fn read_aloud(
        &mut self,
        index: NodeIndex,
        parameter: &'static str,
        ty: Type,
        operand: &Operand,
    ) -> Word {
        let (program, node) = (self.program, self.program.node_ref(index));
        let watch = &mut *self.watch;
        let (word, ty) = match *operand {
            Operand::Key(place) => (self.cx.read(operand), place.ty),
            Operand::Code { start, .. } => {
                let word = self.cx.run(start, |cx, instruction, word| {
                    let read = match *instruction {
                        Instruction::Key(place) | Instruction::WideKey(place) => cx
                            .layout
                            .key_at(program, index, place, cx.globals)
                            .map(|key| (&*key.name, place.ty)),
                        Instruction::Now => Some(("now", Type::Float)),
                        Instruction::WorldTime => Some(("world_time", Type::Float)),
                        Instruction::Condition(ref call, _) => Some((
                            &*node.tree().tree().game_nodes[cx.layout.code.sites[call.site].game]
                                .name,
                            Type::Bool,
                        )),
                        _ => None,
                    };
                    if let Some(((name, ty), observer)) = read.zip(watch.observer()) {
                        observer.learn(
                            node,
                            Detail::Read { name, value: cx.value_of(word, ty).narrowed() },
                        );
                    }
                });
                (word, ty)
            }
            _ => (self.cx.read(operand), ty),
        };
        self.tell(
            index,
            Detail::Evaluated { parameter, value: self.cx.value_of(word, ty).narrowed() },
        );
        word
    }

    #[inline(always)]
    pub(super) fn tell_cooling(&mut self, node: NodeIndex, left: Nanos) {
        self.tell(node, Detail::Cooling(Duration::from_nanos(left)));
    }

    /// Aborts a node's running child, if it has one, in favour of another.
    #[inline(always)]
    pub(super) fn displace_live_child(&mut self, node: &Node<H>, by: NodeIndex) {
        if W::ON && self.live_child(node) != NO_NODE {
            self.tell(self.live_child(node), Detail::Displaced(self.program.node_ref(by)));
        }
        self.abort_live_child(node);
    }

    /// Puts the writes since the last call down to this node.
    #[inline(always)]
    pub(super) fn tell_writes(&mut self, node: &Node<H>) {
        if W::ON
            && let Some(mut writes) = self.cx.lane.traced_writes.take()
        {
            for (place, value) in writes.drain(..) {
                self.tell_write(node.index, place, value);
            }
            self.cx.lane.traced_writes = Some(writes);
        }
    }

    fn tell_write(&mut self, node: NodeIndex, place: Place, value: Value) {
        if let Some(key) = self.cx.layout.key_at(self.program, node, place, self.cx.globals) {
            self.tell(node, Detail::Wrote { key, value: value.narrowed() });
        }
    }
}
