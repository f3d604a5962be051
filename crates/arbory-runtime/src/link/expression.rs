//! Lowers a blob's postfix terms to typed instructions, adding conversions and jumps.

use alloc::vec::Vec;

use super::widths::wide_terms;
use super::{Bound, Linker};
use crate::blob::{Expr, Op, Term, Typing};
use crate::model::{Sort, Type, Value};
use crate::nodes::{Host, Resolved, Source};
use crate::program::{GameCall, Instruction, Operand, Seconds, Shortcuts, Site, SiteArgument};
use crate::state::{Home, Place, Referent, Word, widen};

impl<H: Host> Linker<'_, H> {
    pub(super) fn seconds(&mut self, bound: &Bound<'_, H>, expr: &Expr) -> Seconds {
        self.exact_operand(bound, expr, Type::Float).into()
    }

    /// Links an expression. If it is an int and `wanted` is float, it widens. A float has 32 bits.
    pub(super) fn operand(&mut self, bound: &Bound<'_, H>, expr: &Expr, wanted: Type) -> Operand {
        self.link_operand(bound, expr, wanted, false)
    }

    /// As [`operand`](Self::operand), but a wide float stays so.
    pub(super) fn exact_operand(
        &mut self,
        bound: &Bound<'_, H>,
        expr: &Expr,
        wanted: Type,
    ) -> Operand {
        self.link_operand(bound, expr, wanted, true)
    }

    fn link_operand(
        &mut self,
        bound: &Bound<'_, H>,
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
        Operand::Code { start, draws: expr.draws() }
    }

    fn constant(&mut self, value: &Value, wanted: Type) -> Word {
        let value = value.clone().coerce(wanted).unwrap_or_else(|| value.clone());
        Word::inline(&value).unwrap_or_else(|| {
            self.code.constants.push(value);
            Referent::Constant(self.code.constants.len() - 1).into()
        })
    }

    fn lower(&mut self, bound: &Bound<'_, H>, terms: &[Term], typings: &[Typing], is_exact: bool) {
        let works_wide = wide_terms(terms, typings, &bound.wide);
        // The types that the values awaiting a user are wanted as, and the jumps awaiting a target.
        let (mut types, mut jumps): (Vec<Type>, Vec<usize>) = Default::default();
        for ((term, typing), &is_wide) in terms.iter().zip(typings).zip(&works_wide) {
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
                    let stacked = |(ty, depth)| SiteArgument::Input(Operand::Stacked(depth), ty);
                    let arguments = types.drain(types.len() - count..).zip((1..=count).rev());
                    let call = self.game_call(bound, *game, arguments.map(stacked).collect(), 0);
                    self.emit(Instruction::Condition(call, count));
                }
                Term::Op(Op::OwnEntity) => self.emit(match self.board.own_entity {
                    Some(at) => Instruction::Key(Place::new(Type::Entity, Home::Bytes(at))),
                    None => Instruction::Constant(Word::of(&self.queried.into(), Referent::Empty)),
                }),
                Term::Op(op) => {
                    let first = types.len() - op.arity();
                    match instruction(*op, &types[first..], is_wide) {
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
            self.scratch.stack = self.scratch.stack.max(types.len() + 1);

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

    fn emit(&mut self, instruction: Instruction<H>) {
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

    /// A new site for one of the game's nodes. Its state is placed later, with the other runs.
    pub(super) fn game_call(
        &mut self,
        bound: &Bound<'_, H>,
        game: u32,
        given: Vec<SiteArgument>,
        children: usize,
    ) -> GameCall<H> {
        let Resolved { node, shape, parameters } = &bound.raw_nodes[game as usize];
        let state_size = match bound.game_nodes[game as usize].sort {
            Sort::Condition | Sort::Instant => 0,
            _ => shape.size,
        };
        let argument = |(ty, source): &(Type, Source)| match source {
            Source::Argument(position) => given[*position],
            Source::Constant(value) => {
                SiteArgument::Input(Operand::Constant(self.constant(value, *ty)), *ty)
            }
            Source::Unbound => SiteArgument::Output(Place::new(*ty, Home::Nowhere)),
        };
        let arguments: Vec<SiteArgument> = parameters.iter().map(argument).collect();
        let declared = parameters.iter().map(|(ty, _)| *ty);
        self.code.sites.push(Site {
            shortcuts: Shortcuts::of(&arguments, declared),
            arguments,
            shape: Some(shape.clone()),
            state_size,
            children,
            game: game as usize,
            tree: bound.root,
            node: 0,
        });
        GameCall { node: node.clone(), site: self.code.sites.len() - 1, state: 0 }
    }
}

/// `None` for the operators that are only jumps between their operands.
fn instruction<H: Host>(op: Op, operands: &[Type], is_wide: bool) -> Option<Instruction<H>> {
    Some(match (op, operands) {
        (Op::And | Op::Or | Op::Select, _) => return None,
        (Op::Now, _) => Instruction::Now,
        (Op::WorldTime, _) => Instruction::WorldTime,
        (Op::Random, _) if is_wide => Instruction::WideRandom,
        _ if is_wide => Instruction::Wide(op),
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
