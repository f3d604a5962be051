//! Lowers a blob's postfix terms to typed instructions, adding conversions and jumps.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::context::{Bound, Linker};
use super::lists::{edited_keys, makes_value};
use super::widths::wide_terms;
use crate::blob::{Expr, Op, Term, Typing};
use crate::code::fits_lanes;
use crate::code::{Instruction, Operand, Seconds, Site, SiteArgument, is_function};
use crate::model::{Sort, Type, Value, widen};
use crate::registry::{Resolved, Source};
use crate::storage::{Home, Place, Referent, Word};

impl Linker<'_> {
    pub fn seconds(&mut self, bound: &Bound<'_>, expr: &Expr) -> Seconds {
        self.exact_operand(bound, expr, Type::Float).into()
    }

    /// Links an expression. If it is an int and `wanted` is float, it widens. A float has 32 bits.
    pub fn operand(&mut self, bound: &Bound<'_>, expr: &Expr, wanted: Type) -> Operand {
        self.link_operand(bound, expr, wanted, false)
    }

    /// As [`operand`](Self::operand), but a wide float stays so.
    pub fn exact_operand(&mut self, bound: &Bound<'_>, expr: &Expr, wanted: Type) -> Operand {
        self.link_operand(bound, expr, wanted, true)
    }

    fn link_operand(
        &mut self,
        bound: &Bound<'_>,
        expr: &Expr,
        wanted: Type,
        is_exact: bool,
    ) -> Operand {
        let widens = |ty: Type| (ty, wanted) == (Type::Int, Type::Float);
        if let Some(constant) = expr.as_constant() {
            return Operand::Constant(self.constant(constant, wanted));
        }
        let key =
            expr.as_key().map(|key| key as usize).filter(|&key| !(is_exact && bound.wide[key]));
        let key = key.map(|key| bound.places[key]);
        if let Some(place) = key.filter(|place| !widens(place.ty)) {
            return Operand::Key(place);
        }
        let mut typings =
            expr.typings(bound.keys, bound.game_nodes).expect("the loader checked its types");
        if let Some(last) = typings.last_mut().filter(|last| widens(last.ty)) {
            last.wanted = wanted;
        }
        let start = self.code.instructions.len();
        self.lower(bound, &expr.terms, &typings, is_exact);
        let fits_lanes = fits_lanes(&self.code.instructions[start..]);
        // The lanes take memory, so only a crowd whose trees call the game's functions has them.
        let calls = |it: &Term| matches!(*it, Term::Call(game) if bound.game_nodes[game as usize].sort == Sort::Function);
        self.needs.lanes |= fits_lanes && expr.terms.iter().any(calls);
        Operand::Code { start, draws: expr.draws(), fits_lanes }
    }

    fn constant(&mut self, value: &Value, wanted: Type) -> Word {
        let value = value.clone().coerce(wanted).unwrap_or_else(|| value.clone());
        Word::inline(&value).unwrap_or_else(|| {
            self.code.constants.push(value);
            Referent::Constant(self.code.constants.len() - 1).into()
        })
    }

    fn lower(&mut self, bound: &Bound<'_>, terms: &[Term], typings: &[Typing], is_exact: bool) {
        let works_wide = wide_terms(terms, typings, &bound.wide);
        let mut edited = edited_keys(terms, typings, bound);
        let made = terms.iter().zip(typings).filter(|(term, it)| makes_value(term, it.ty)).count();
        if made > 0 {
            self.needs.made = self.needs.made.max(made);
            self.emit(Instruction::DropMade);
        }
        // The types that the values awaiting a user are wanted as, and the jumps awaiting a target.
        let (mut types, mut jumps): (Vec<Type>, Vec<usize>) = Default::default();
        for (index, (term, typing)) in terms.iter().zip(typings).enumerate() {
            let is_wide = works_wide[index];
            let gives_wide = is_wide && typing.ty == Type::Float;
            let wants_wide = typing.wanted == Type::Float
                && typing.user.map_or(gives_wide && is_exact, |(user, _)| works_wide[user]);
            match term {
                Term::Constant(value) => {
                    let word = match *value {
                        Value::Int(int) if wants_wide => (int as f64).into(),
                        Value::Float(float) if wants_wide => widen(float).into(),
                        _ => self.constant(value, typing.wanted),
                    };
                    self.emit(Instruction::Constant(word));
                }
                Term::Key(key) if is_wide => {
                    self.emit(Instruction::WideKey(bound.places[*key as usize]))
                }
                Term::Key(key) => self.emit(Instruction::Key(bound.places[*key as usize])),
                Term::Call(game) => {
                    let count = bound.game_nodes[*game as usize].parameters.len();
                    let stacked =
                        |(ty, position)| SiteArgument::Input(Operand::Stacked(position), ty);
                    let arguments = types.drain(types.len() - count..).zip(0..);
                    let site = Box::new(self.site(bound, *game, arguments.map(stacked).collect()));
                    self.emit(match bound.game_nodes[*game as usize].sort {
                        Sort::Function => Instruction::Call(site, count),
                        _ => Instruction::Condition(site, count),
                    });
                }
                Term::Op(Op::OwnEntity) => {
                    self.emit(Instruction::Key(Place::new(Type::Entity, Home::Entity)))
                }
                Term::Op(op) => {
                    let first = types.len() - op.arity();
                    match instruction(*op, &types[first..], is_wide, edited.remove(&index)) {
                        Some(instruction) => self.emit(instruction),
                        None => self.land(jumps.pop()),
                    }
                    types.truncate(first);
                }
            }
            match (typing.ty != typing.wanted, gives_wide, wants_wide) {
                _ if matches!(term, Term::Constant(_)) => {}
                (true, _, true) => self.emit(Instruction::IntToWide),
                (true, _, false) => self.emit(Instruction::ToFloat),
                (_, false, true) => self.emit(Instruction::Widen),
                (_, true, false) => self.emit(Instruction::Narrow),
                _ => {}
            }
            types.push(typing.wanted);
            self.needs.stack = self.needs.stack.max(types.len() + 1);

            let jump = match typing.user.map(|(user, position)| (&terms[user], position)) {
                Some((Term::Op(op @ (Op::And | Op::Or)), 0)) => {
                    Instruction::ShortCircuit(*op == Op::Or, 0)
                }
                Some((Term::Op(Op::Select), 0)) => Instruction::Unless(0),
                Some((Term::Op(Op::Select), 1)) => Instruction::Jump(0),
                _ => continue,
            };
            let to_else = if matches!(jump, Instruction::Jump(_)) { jumps.pop() } else { None };
            jumps.push(self.code.instructions.len());
            self.emit(jump);
            self.land(to_else);
        }
        self.emit(Instruction::Return);
    }

    fn emit(&mut self, instruction: Instruction) {
        self.code.instructions.push(instruction);
    }

    /// Aims a jump at the next instruction.
    fn land(&mut self, jump: Option<usize>) {
        use Instruction::{Jump, ShortCircuit, Unless};
        let here = self.code.instructions.len();
        if let Some(ShortCircuit(_, to) | Unless(to) | Jump(to)) =
            jump.map(|jump| &mut self.code.instructions[jump])
        {
            *to = here;
        }
    }

    /// A call of one of the game's nodes, as yet without state or children.
    pub fn site(&mut self, bound: &Bound<'_>, game: u32, given: Vec<SiteArgument>) -> Site {
        let Resolved { node, shape, parameters } = &bound.resolved[game as usize];
        let argument = |(ty, source): &(Type, Source)| match source {
            Source::Argument(position) => given[*position],
            Source::Constant(value) => {
                SiteArgument::Input(Operand::Constant(self.constant(value, *ty)), *ty)
            }
            Source::Unbound => SiteArgument::Output(Place::new(*ty, Home::Nowhere)),
        };
        let arguments: Box<[SiteArgument]> = parameters.iter().map(argument).collect();
        let quick = arguments.iter().map(|&it| it.into()).collect();
        Site {
            node: node.clone(),
            arguments,
            quick,
            shape: shape.clone(),
            state: (0, 0),
            children: 0,
            gives: bound.game_nodes[game as usize].gives,
            game: game as usize,
            tree: bound.root,
            run: 0,
        }
    }
}

/// `None` for the operators that are only jumps between their operands. `edited` is the name of
/// the key that it makes a list from, if it makes one.
fn instruction(
    op: Op,
    operands: &[Type],
    is_wide: bool,
    edited: Option<Arc<str>>,
) -> Option<Instruction> {
    Some(match (op, operands) {
        (Op::And | Op::Or | Op::Select, _) => return None,
        (Op::Now, _) => Instruction::Now,
        (Op::WorldTime, _) => Instruction::WorldTime,
        (Op::Random, _) if is_wide => Instruction::WideRandom,
        (_, &[ty, ..]) if is_function(op) => Instruction::Function(op, ty),
        _ if is_wide => Instruction::Wide(op),
        (_, &[Type::List(item), _]) if let Some(key) = edited => Instruction::Edit(op, item, key),
        (Op::Contains, &[Type::List(item), _]) => Instruction::Contains(item),
        (Op::RandomInt, _) => Instruction::RandomInt,
        (Op::Pick, _) => Instruction::Pick,
        (Op::Index, _) => Instruction::Index,
        (Op::Len, _) => Instruction::Len,
        (Op::Random, _) => Instruction::Random,
        (Op::Chance, _) => Instruction::Chance,
        (Op::Equal | Op::NotEqual, [Type::String | Type::List(_), _]) => {
            Instruction::Same(op == Op::Equal)
        }
        (Op::Multiply, &[Type::Float, ty @ (Type::Vec2 | Type::Vec3)]) => Instruction::Scale(ty),
        (_, []) => unreachable!("only the clocks and `self` have no operands"),
        (_, &[ty]) => Instruction::Unary(op, ty),
        (_, &[ty, _]) => Instruction::Binary(op, ty),
        (_, &[ty, ..]) => Instruction::Ternary(op, ty),
    })
}
