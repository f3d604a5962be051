//! Reading operands, running expressions and writing keys.

use alloc::vec::Vec;

use super::arithmetic;
use crate::model::{Type, Value};
use crate::nodes::{Check, Host};
use crate::program::{Flag, GameCall, Instruction, Operand, Seconds};
use crate::state::{self, Bytes, Delivery, Home, Nanos, Place, Referent, Word};

#[cold]
fn trace_write(writes: &mut Vec<(Place, Value)>, place: Place, value: Value) {
    writes.push((place, value));
}

impl<H: Host> Check<'_, '_, H> {
    #[inline]
    pub(crate) fn aim_at(&mut self, call: &GameCall<H>) {
        (self.site, self.state) = (&self.layout.code.sites[call.site], call.state);
    }

    #[inline]
    pub(crate) fn read(&mut self, operand: &Operand) -> Word {
        match *operand {
            Operand::Constant(word) => word,
            Operand::Key(place) => place.word(self.block.bytes, self.globals),
            Operand::Code { start, .. } => self.run(start, |_, _, _| {}),
            Operand::Stacked(depth) => self.lane.stack[self.lane.stack.len() - depth],
        }
    }

    #[inline]
    pub(super) fn nanos(&mut self, seconds: &Seconds) -> Nanos {
        match seconds {
            Seconds::Fixed(nanos) => *nanos,
            Seconds::Read(operand) => state::nanos_from_seconds(self.read(operand).number()),
        }
    }

    #[inline]
    pub(super) fn flag(&self, flag: Flag) -> bool {
        match flag {
            Flag::Fixed(flag) => flag,
            Flag::Latched(at) => self.block.bytes.load(at),
        }
    }

    /// Writes a value of the place's own type.
    #[inline(always)]
    pub(crate) fn write(&mut self, place: Place, value: Value) {
        if let Some(writes) = &mut self.lane.traced_writes {
            trace_write(writes, place, value.clone());
        }
        match place.home {
            Home::Global(index) => self.lane.write_global(index, self.block.bytes.serial(), value),
            Home::Group(index) => {
                self.post(Delivery::Key { group: self.block.bytes.group(), index }, Some(value))
            }
            _ => self.block.write(place, value),
        }
    }

    pub(crate) fn post(&mut self, delivery: Delivery, value: Option<Value>) {
        self.lane.post(delivery, self.block.bytes.serial(), value);
    }

    pub(super) fn assign(&mut self, operand: &Operand, place: Place) {
        let word = self.read(operand);
        self.write(place, self.value_of(word, place.ty));
    }

    #[inline]
    pub(super) fn assign_all(&mut self, assignments: &[(Operand, Place)]) {
        assignments.iter().for_each(|(operand, place)| self.assign(operand, *place));
    }

    #[inline(always)]
    pub(crate) fn value_of(&self, word: Word, ty: Type) -> Value {
        match word.to_inline_value(ty) {
            Some(value) => value,
            None => self.referent(word).map_or_else(|| ty.zero(), Value::clone),
        }
    }

    /// The string or list that a word stands for; `None` for an empty one that is kept nowhere.
    fn referent(&self, word: Word) -> Option<&Value> {
        let (referent, item) = word.referent();
        let value = match referent {
            Referent::Empty => return None,
            Referent::Constant(index) => &self.layout.code.constants[index],
            Referent::Heap(slot) => &self.block.heap[slot],
            Referent::Shared(index) => self.globals.keys.value_in(self.block.bytes.group(), index),
        };
        item.map_or(Some(value), |item| value.items().get(item))
    }

    /// A list's items, or a string's characters.
    pub(super) fn len_of(&self, word: Word) -> i64 {
        match self.referent(word) {
            Some(Value::String(text)) => text.chars().count() as i64,
            list => list.map_or(0, |list| list.items().len() as i64),
        }
    }

    fn item_of(&self, list: Word, index: i64) -> Option<&Value> {
        self.referent(list)?.items().get(usize::try_from(index).ok()?)
    }

    fn are_equal(&self, a: Word, b: Word) -> bool {
        match (self.referent(a), self.referent(b)) {
            (Some(a), Some(b)) => a == b,
            _ => self.len_of(a) == self.len_of(b),
        }
    }

    #[inline]
    fn pop(&mut self) -> Word {
        self.lane.stack.pop().unwrap_or_default()
    }

    /// Saves the top value, and gives the new one.
    #[inline]
    fn push(&mut self, top: Word, new: Word) -> Word {
        self.lane.stack.push(top);
        new
    }

    /// Tells `hear` the top value after each instruction.
    pub(super) fn run(
        &mut self,
        mut next: usize,
        mut hear: impl FnMut(&Self, &Instruction<H>, Word),
    ) -> Word {
        let instructions = &self.layout.code.instructions;
        let mut top = Word::default();
        loop {
            let instruction = &instructions[next];
            next += 1;
            top = match *instruction {
                Instruction::Constant(word) => self.push(top, word),
                Instruction::Key(place) => {
                    self.push(top, place.word(self.block.bytes, self.globals))
                }
                Instruction::WideKey(place) => {
                    self.push(top, place.wide(self.block.bytes, self.globals).into())
                }
                Instruction::Now => self.push(top, state::wide_seconds(self.clock()).into()),
                Instruction::WorldTime => {
                    self.push(top, state::wide_seconds(self.globals.clock).into())
                }
                Instruction::IntToWide => (top.int() as f64).into(),
                Instruction::Widen => state::widen(top.float()).into(),
                Instruction::Narrow => (top.number() as f32).into(),
                Instruction::Wide(op) => {
                    let mut operands = [top; 3];
                    operands[..op.arity() - 1].iter_mut().rev().for_each(|it| *it = self.pop());
                    arithmetic::wide(op, operands[0], operands[1], operands[2])
                }
                Instruction::WideRandom => {
                    let from = self.pop().number();
                    self.block.bytes.draw(|random| random.between_wide(from, top.number())).into()
                }
                Instruction::ToFloat => (top.int() as f32).into(),
                Instruction::Unary(op, ty) => arithmetic::unary(op, ty, top),
                Instruction::Binary(op, ty) => arithmetic::binary(op, ty, self.pop(), top),
                Instruction::Ternary(op, ty) => {
                    let second = self.pop();
                    arithmetic::ternary(op, ty, self.pop(), second, top)
                }
                Instruction::Scale(ty) => arithmetic::scale(ty, top, self.pop()),
                Instruction::Same(wanted) => {
                    let left = self.pop();
                    (self.are_equal(left, top) == wanted).into()
                }
                Instruction::Index => {
                    let list = self.pop();
                    let item = self.item_of(list, top.int());
                    item.map_or_else(Word::default, |item| list.item(top.int() as usize, item))
                }
                Instruction::Len => self.len_of(top).into(),
                Instruction::Random => {
                    let from = self.pop().float();
                    self.block.bytes.draw(|random| random.between(from, top.float())).into()
                }
                Instruction::Chance => self.block.bytes.draw(|it| it.unit() < top.float()).into(),
                Instruction::Condition(ref call, arguments) => {
                    self.call(call, top, arguments).into()
                }
                Instruction::ShortCircuit(on, end) if top.bool() == on => {
                    next = end;
                    top
                }
                Instruction::ShortCircuit(..) => self.pop(),
                Instruction::Unless(otherwise) => {
                    next = if top.bool() { next } else { otherwise };
                    self.pop()
                }
                Instruction::Jump(end) => {
                    next = end;
                    top
                }
                Instruction::Return => {
                    self.pop();
                    return top;
                }
            };
            hear(self, instruction, top);
        }
    }

    fn call(&mut self, call: &GameCall<H>, top: Word, arguments: usize) -> bool {
        // This expression may be a parameter that another of the game's nodes is reading.
        let caller = (self.site, self.state);
        self.lane.stack.push(top);
        self.aim_at(call);
        let holds = call.node.check(self);
        self.lane.stack.truncate(self.lane.stack.len() - arguments);
        (self.site, self.state) = caller;
        holds
    }
}
