//! Reading any operand for one agent.

use alloc::sync::Arc;

use super::env::Stacked;
use super::env::{Env, Game};
use super::operand::{Instruction, Operand, Seconds, Site};
use super::{arithmetic, functions, lists};
use crate::blob::Op;
use crate::messages::Fault;
use crate::model::{ItemType, Nanos, Status, Type, Value, nanos_from_seconds, wide_seconds, widen};
use crate::storage::{Home, Listed, Place, Referent, Results, Word};

impl Env<'_> {
    #[inline]
    pub fn read(&mut self, game: &mut dyn Game, operand: &Operand, row: usize) -> Word {
        match *operand {
            Operand::Constant(word) => word,
            Operand::Key(place) => self.row(row).word(place),
            Operand::Code { start, .. } => self.run_quietly(game, start, row),
            Operand::Stacked(position) => self.scratch.stack[self.scratch.arguments.at(position)],
        }
    }

    pub fn read_value(
        &mut self,
        game: &mut dyn Game,
        operand: &Operand,
        ty: Type,
        row: usize,
    ) -> Value {
        let word = self.read(game, operand, row);
        self.value_of(word, ty, row)
    }

    #[inline]
    pub fn nanos(&mut self, game: &mut dyn Game, seconds: &Seconds, row: usize) -> Nanos {
        match seconds {
            Seconds::Fixed(nanos) => *nanos,
            Seconds::Read(operand) => nanos_from_seconds(self.read(game, operand, row).number()),
        }
    }

    pub fn assign(&mut self, game: &mut dyn Game, operand: &Operand, place: Place, row: usize) {
        let word = self.read(game, operand, row);
        self.write_word(place, row, word);
    }

    #[inline]
    pub fn value_of(&self, word: Word, ty: Type, row: usize) -> Value {
        match word.to_inline_value(ty) {
            Some(value) => value,
            None => self.referent(word, row).map_or_else(|| ty.zero(), Value::clone),
        }
    }

    /// The string or list that a word stands for; `None` for an empty one that is kept nowhere.
    fn referent(&self, word: Word, row: usize) -> Option<&Value> {
        let (referent, item) = word.referent();
        let value = match referent {
            Referent::Empty => return None,
            Referent::Constant(index) => &self.setting.code.constants[index],
            Referent::Values(slot) => self.columns.whole(Home::Values(slot), row)?,
            Referent::Sparse(id) => self.columns.sparse(id, row),
            Referent::Shared(index) => self.row(row).shared(index),
            Referent::Made(index) => self.scratch.made.get(index)?,
        };
        item.map_or(Some(value), |item| value.items().get(item))
    }

    /// A list's items, or a string's characters.
    pub fn len_of(&self, word: Word, row: usize) -> i64 {
        match self.referent(word, row) {
            Some(Value::String(text)) => text.chars().count() as i64,
            list => list.map_or(0, |list| list.items().len() as i64),
        }
    }

    fn are_equal(&self, a: Word, b: Word, row: usize) -> bool {
        match (self.referent(a, row), self.referent(b, row)) {
            (Some(a), Some(b)) => a == b,
            _ => self.len_of(a, row) == self.len_of(b, row),
        }
    }

    #[inline]
    fn item_of(&self, list: Word, index: usize, row: usize) -> Word {
        let item = self.referent(list, row).and_then(|it| it.items().get(index));
        item.map_or_else(Word::default, |item| list.item(index, item))
    }

    #[inline(never)]
    fn pick(&mut self, list: Word, row: usize) -> Word {
        let count = self.len_of(list, row) as usize;
        let index = self.columns.draw(row, |random| random.below(count));
        self.item_of(list, index, row)
    }

    #[inline(never)]
    fn contains(&mut self, ty: ItemType, item: Word, row: usize) -> bool {
        let (list, item) = (self.pop(), self.value_of(item, Type::of(ty), row));
        self.referent(list, row).is_some_and(|list| list.items().contains(&item))
    }

    #[inline(never)]
    fn edit(&mut self, (op, ty, key): (Op, ItemType, &Arc<str>), top: Word, row: usize) -> Word {
        let list = self.pop();
        let operand =
            self.value_of(top, if op == Op::RemoveAt { Type::Int } else { Type::of(ty) }, row);
        match lists::edit(op, &self.value_of(list, Type::List(ty), row), &operand) {
            Ok(Some(made)) => self.keep(made),
            Ok(None) => list,
            Err(lists::Full) => {
                self.scratch.outbox.report(Fault::ListFull(key.clone()));
                list
            }
        }
    }

    #[inline(never)]
    fn function(&mut self, op: Op, ty: Type, top: Word) -> Word {
        let stack = &mut self.scratch.stack;
        stack.push(top);
        let first = stack.len() - op.arity();
        let result = functions::apply(op, ty, &stack[first..]);
        stack.truncate(first);
        result
    }

    fn keep(&mut self, made: Value) -> Word {
        self.scratch.made.push(made);
        Referent::Made(self.scratch.made.len() - 1).into()
    }

    /// What a function has given, as its own type; the zero if it does not fit.
    #[inline(never)]
    pub fn result_of(&mut self, given: Value, ty: Type) -> Word {
        let value = Value::or_zero(Some(given), ty);
        Word::inline(&value).unwrap_or_else(|| self.keep(value))
    }

    /// What one of the game's functions gives; the type's zero if it fails, or is a stand-in. It takes its arguments
    /// off the stack.
    #[inline(never)]
    fn call(&mut self, game: &mut dyn Game, site: &Site, arguments: usize, row: usize) -> Word {
        let first = self.scratch.stack.len() - arguments;
        let agent = Listed { rows: &[row as u16], indices: &[self.index(row)] };
        let has_result = !site.shape.is_stand_in
            && game.evaluate(self.reborrow(), site, agent, Stacked { first, step: 1 });
        self.scratch.stack.truncate(first);
        if has_result { self.scratch.given } else { Word::default() }
    }

    #[inline(never)]
    fn drop_made(&mut self) {
        self.scratch.made.clear();
    }

    /// Whether one of the game's conditions holds. A stand-in does not.
    pub(super) fn check(&mut self, game: &mut dyn Game, site: &Site, row: usize) -> bool {
        let (agent, results) =
            (Listed { rows: &[row as u16], indices: &[self.index(row)] }, &mut Results(&mut [0]));
        !site.shape.is_stand_in && {
            !game.check(self.reborrow(), site, agent, results.reborrow())
                || results.get(row) == Status::Success
        }
    }

    #[inline]
    fn pop(&mut self) -> Word {
        self.scratch.stack.pop().unwrap_or_default()
    }

    /// Saves the top value, and gives the new one.
    #[inline]
    fn push(&mut self, top: Word, new: Word) -> Word {
        self.scratch.stack.push(top);
        new
    }

    #[inline(never)]
    fn run_quietly(&mut self, game: &mut dyn Game, start: usize, row: usize) -> Word {
        self.run(game, start, row, |_, _, _| {})
    }

    /// Tells `hear` the top value after each instruction.
    #[inline]
    pub fn run(
        &mut self,
        game: &mut dyn Game,
        mut next: usize,
        row: usize,
        mut hear: impl FnMut(&Self, &Instruction, Word),
    ) -> Word {
        let instructions = &self.setting.code.instructions;
        let mut top = Word::default();
        loop {
            let instruction = &instructions[next];
            next += 1;
            top = match *instruction {
                Instruction::Constant(word) => self.push(top, word),
                Instruction::Key(Place { home: Home::Column(offset), ty, .. }) => {
                    self.push(top, self.columns.column_word(ty, offset, row))
                }
                Instruction::Key(place) => self.push(top, self.row(row).word(place)),
                Instruction::WideKey(place) => self.push(top, self.row(row).wide(place).into()),
                Instruction::Now => self.push(top, wide_seconds(self.now(row)).into()),
                Instruction::WorldTime => {
                    self.push(top, wide_seconds(self.setting.globals.clock).into())
                }
                Instruction::IntToWide => (top.int() as f64).into(),
                Instruction::Widen => widen(top.float()).into(),
                Instruction::Narrow => (top.number() as f32).into(),
                Instruction::Wide(op) => {
                    let mut operands = [top; 3];
                    operands[..op.arity() - 1].iter_mut().rev().for_each(|it| *it = self.pop());
                    arithmetic::wide(op, operands[0], operands[1], operands[2])
                }
                Instruction::WideRandom => {
                    let from = self.pop().number();
                    self.columns.draw(row, |random| random.between_wide(from, top.number())).into()
                }
                Instruction::ToFloat => (top.int() as f32).into(),
                Instruction::Unary(op, ty) => arithmetic::unary(op, ty, top),
                Instruction::Binary(op, ty) => arithmetic::any_binary(op, ty, self.pop(), top),
                Instruction::Ternary(op, ty) => {
                    let second = self.pop();
                    arithmetic::ternary(op, ty, self.pop(), second, top)
                }
                Instruction::Scale(ty) => arithmetic::scale(ty, top, self.pop()),
                Instruction::Same(wanted) => {
                    let left = self.pop();
                    (self.are_equal(left, top, row) == wanted).into()
                }
                Instruction::Index => {
                    let (list, index) =
                        (self.pop(), usize::try_from(top.int()).unwrap_or(usize::MAX));
                    self.item_of(list, index, row)
                }
                Instruction::Len => self.len_of(top, row).into(),
                Instruction::Random => {
                    let from = self.pop().float();
                    self.columns.draw(row, |random| random.between(from, top.float())).into()
                }
                Instruction::Chance => self.columns.draw(row, |it| it.unit() < top.float()).into(),
                Instruction::RandomInt => {
                    let from = self.pop().int();
                    self.columns.draw(row, |random| random.int_between(from, top.int())).into()
                }
                Instruction::Pick => self.pick(top, row),
                Instruction::Function(op, ty) => self.function(op, ty, top),
                Instruction::Contains(ty) => self.contains(ty, top, row).into(),
                Instruction::DropMade => {
                    self.drop_made();
                    top
                }
                Instruction::Edit(op, ty, ref key) => self.edit((op, ty, key), top, row),
                Instruction::Condition(ref site, arguments) => {
                    self.scratch.stack.push(top);
                    let first = self.scratch.stack.len() - arguments;
                    self.scratch.arguments = Stacked { first, step: 1 };
                    let holds = self.check(game, site, row);
                    self.scratch.stack.truncate(first);
                    holds.into()
                }
                Instruction::Call(ref site, arguments) => {
                    self.scratch.stack.push(top);
                    self.call(game, site, arguments, row)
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
}
