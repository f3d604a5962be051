//! Loops, tests, tokens and reactions.

use super::{Detail, Interpreter, Step, Watch};
use crate::model::{Status, Value};
use crate::nodes::Host;
use crate::program::{Finishes, NO_NODE, Node, NodeIndex, Passes, Repeat, Service, Token};
use crate::state::{Place, Stamp};
use alloc::sync::Arc;

impl<'a, H: Host, W: Watch> Interpreter<'_, 'a, '_, H, W> {
    pub(super) fn advance_repeat(
        &mut self,
        node: &Node<H>,
        repeat: &Repeat,
        status: Status,
    ) -> Step {
        let (times, is_met) = (self.cx.read(&repeat.times).int(), repeat.until.includes(status));
        if is_met || (times > 0 && self.count_pass(node) >= times) {
            Step::Finish(if repeat.seeks { is_met.into() } else { status })
        } else if repeat.at_once {
            Step::Visit(node.children[0])
        } else {
            Step::running(node)
        }
    }

    fn count_pass(&mut self, node: &Node<H>) -> i64 {
        // A forged save's negative count would give a loop more passes in a tick than its limit.
        let passes = self.load::<i64>(node.extra_cell()).max(0).saturating_add(1);
        self.store(node.extra_cell(), passes);
        passes
    }

    pub(super) fn tick_iterator(&mut self, node: &Node<H>, passes: &Passes, running: bool) -> Step {
        let (length, last_result) = node.iterator_cells();
        if !running {
            let source = self.cx.read(&passes.count);
            let count = if passes.list.is_some() { self.cx.len_of(source) } else { source.int() };
            if count <= 0 {
                return Step::Finish(Status::Failure);
            }
            self.store(length, count);
        }
        if self.live_child(node) == NO_NODE {
            if let Some(list) = passes.list {
                let Some((position, item)) = self.next_item(node, list) else {
                    let last = Status::from_number(self.load(last_result))
                        .filter(|&it| it != Status::Running);
                    return Step::Finish(last.unwrap_or(Status::Failure));
                };
                self.store(node.extra_cell(), position as i64);
                self.cx.write(passes.item, item);
            }
            let pass: i64 = self.load(node.extra_cell());
            self.cx.write(passes.index, pass.into());
        }
        Step::Visit(node.children[0])
    }

    /// The next item of the list as it began that is still in the list, and its position then.
    fn next_item(&self, node: &Node<H>, (key, began): (Place, Place)) -> Option<(usize, Value)> {
        let [Value::List(_, now), Value::List(_, began)] = [key, began]
            .map(|it| it.value(self.cx.block.bytes, self.cx.block.heap, self.cx.globals))
        else {
            return None;
        };
        let is_left = |&(position, item): &(usize, &Value)| {
            // Most items are where they were, so a long list is seldom searched.
            Arc::ptr_eq(&now, &began)
                || now.get(position).into_iter().chain(&*now).any(|it| it.same_as(item))
        };
        let next = usize::try_from(self.load::<i64>(node.extra_cell())).ok()?;
        began
            .iter()
            .enumerate()
            .skip(next)
            .find(is_left)
            .map(|(position, item)| (position, item.clone()))
    }

    pub(super) fn advance_iterator(
        &mut self,
        node: &Node<H>,
        passes: &Passes,
        status: Status,
    ) -> Step {
        let ((length, last_result), made) = (node.iterator_cells(), self.count_pass(node));
        self.store(last_result, status as u8);
        let is_last = match passes.list {
            Some(list) => self.next_item(node, list).is_none(),
            None => made >= self.load(length),
        };
        if is_last || passes.until.includes(status) {
            Step::Finish(status)
        } else {
            Step::running(node)
        }
    }

    pub(super) fn tick_conditional(&mut self, node: &Node<H>, otherwise: Status) -> Step {
        if self.holds(node.children[0]) {
            Step::Visit(node.children[1])
        } else {
            Step::Finish(otherwise)
        }
    }

    pub(super) fn tick_wait_until(&mut self, node: &Node<H>) -> Step {
        if self.live_child(node) == NO_NODE && !self.holds(node.children[0]) {
            return Step::running(node);
        }
        node.children.get(1).map_or(Step::Finish(Status::Success), |&body| Step::Visit(body))
    }

    pub(super) fn tick_service(
        &mut self,
        node: &Node<H>,
        service: &Service,
        running: bool,
    ) -> Step {
        if !running || self.is_past(node.extra_cell()) {
            let (now, due) = (self.cx.clock(), self.load::<u64>(node.extra_cell()));
            self.set_deadline(node.extra_cell(), &service.every);
            if let Some((poll, last)) = &service.poll {
                let since_last = self.load::<Stamp>(*last).age(now).filter(|_| running);
                let span = match since_last {
                    Some(age) => age.saturating_sub(now - due),
                    None => self.load::<u64>(node.extra_cell()) - now,
                };
                self.note_poll(poll, since_last, span);
                self.stamp_now(*last);
            }
            self.holds(node.children[0]);
        }
        Step::Visit(node.children[1])
    }

    pub(super) fn tick_guard(&mut self, node: &Node<H>, token: Token, waits: bool) -> Step {
        if !self.load::<bool>(node.extra_cell()) {
            if self.is_taken(token) {
                self.tell(node.index, Detail::TokenTaken);
                return if waits { Step::running(node) } else { Step::Finish(Status::Failure) };
            }
            self.hold(node, token, true);
        }
        Step::Visit(node.children[0])
    }

    pub(super) fn wind_up_guard(&mut self, node: &Node<H>, token: Token) {
        self.abort_live_child(node);
        if self.load(node.extra_cell()) {
            self.hold(node, token, false);
        }
    }

    fn hold(&mut self, node: &Node<H>, token: Token, holds: bool) {
        let (Token::Fixed { held, .. } | Token::Computed { held, .. }) = token;
        self.store(held, holds);
        self.store(node.extra_cell(), holds);
    }

    fn is_taken(&self, token: Token) -> bool {
        let board = &self.cx.layout.board;
        let name_in = |slot: usize| match &self.cx.block.heap[slot] {
            Value::String(name) => &**name,
            _ => "",
        };
        let (name, index) = match token {
            Token::Fixed { index, .. } => (&*board.tokens[index].0, Some(index)),
            Token::Computed { name, .. } => (name_in(name), board.token(name_in(name))),
        };
        index.is_some_and(|index| self.load(board.tokens[index].1))
            || board
                .computed_tokens
                .iter()
                .any(|&(held, slot)| self.load(held) && name_in(slot) == name)
    }

    pub(super) fn advance_monitor(
        &mut self,
        node: &Node<H>,
        on: Finishes,
        gives_reaction: bool,
        child: NodeIndex,
        status: Status,
    ) -> Step {
        let reaction = node.children[1];
        if child != reaction && on.includes(status) {
            self.store(node.extra_cell(), status == Status::Success);
            Step::Visit(reaction)
        } else if child == reaction && !gives_reaction {
            Step::Finish(self.load::<bool>(node.extra_cell()).into())
        } else {
            Step::Finish(status)
        }
    }
}
