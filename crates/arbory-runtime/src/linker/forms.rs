//! Lifts expressions to forms that work on whole columns. What has no such form is read for each agent.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::context::{Bound, Linker};
use crate::blob::{Expr, Op, Term};
use crate::code::{
    Condition, FloatSource, Form, Instruction, IntSource, Number, Operand, Scalar, SiteArgument,
    Vector, WideSource,
};
use crate::model::{Sort, Type, Vec3};
use crate::storage::{Column, Home, Place, Word};

/// Forms are evaluated by recursion, so a longer expression is left to the stack machine.
const MOST_TERMS: usize = 64;

impl Linker<'_> {
    pub fn condition(&mut self, bound: &Bound<'_>, expr: &Expr) -> Condition {
        let operand = self.operand(bound, expr, Type::Bool);
        let form = if expr.terms.len() <= MOST_TERMS {
            self.form(bound, &expr.terms)
        } else {
            Form::Each(operand)
        };
        Condition { form, operand }
    }

    fn form(&mut self, bound: &Bound<'_>, terms: &[Term]) -> Form {
        let (last, operands) = terms.split_last().expect("an expression has terms");
        match *last {
            Term::Op(Op::Not) => Form::Not(Box::new(self.form(bound, operands))),
            Term::Op(op @ (Op::And | Op::Or)) => {
                let (left, right) = operands.split_at(start_of_last(bound, operands));
                let sides = Box::new([self.form(bound, left), self.form(bound, right)]);
                if op == Op::And { Form::And(sides) } else { Form::Or(sides) }
            }
            Term::Call(game)
                if bound.game_nodes[game as usize].sort == Sort::Condition
                    && operands.iter().all(|it| matches!(it, Term::Constant(_) | Term::Key(_))) =>
            {
                let types = bound.game_nodes[game as usize].parameters.iter().map(|it| it.ty);
                let given = operands
                    .chunks(1)
                    .zip(types)
                    .map(|(term, ty)| SiteArgument::Input(self.operand(bound, &part(term), ty), ty))
                    .collect();
                Form::Game(Box::new(self.site(bound, game, given)))
            }
            _ => {
                let operand = self.operand(bound, &part(terms), Type::Bool);
                match self.lift(operand) {
                    _ if terms.iter().all(|term| is_uniform(bound, term)) => Form::Uniform(operand),
                    Some(Lifted::Test(form)) => form,
                    Some(Lifted::Key(Place { home: Home::Bit(bit), .. })) => Form::Bit(bit),
                    _ => Form::Each(operand),
                }
            }
        }
    }

    /// `None` for a float that draws, calls the game, or is wide.
    pub fn number(&self, operand: Operand) -> Option<Number<f32>> {
        self.lift(operand)?.float()
    }

    pub fn distance(&self, from: Operand, to: Operand) -> Option<Number<f32>> {
        Some(distance(self.lift(from)?.vector()?, self.lift(to)?.vector()?))
    }

    fn lift(&self, operand: Operand) -> Option<Lifted> {
        let start = match operand {
            Operand::Constant(word) => return Some(Lifted::Constant(word)),
            Operand::Key(place) => return Some(Lifted::Key(place)),
            Operand::Code { start, .. } => start,
            Operand::Stacked(_) => return None,
        };
        let mut stack = Vec::new();
        for instruction in self.code.instructions[start..].iter().take(MOST_TERMS) {
            if let Instruction::Return = instruction {
                return stack.pop();
            }
            let lifted = lift_step(instruction, &mut stack)?;
            stack.push(lifted);
        }
        None
    }
}

fn part(terms: &[Term]) -> Expr {
    Expr { terms: terms.into(), text: String::new() }
}

/// Where the last of the values that some terms give starts.
fn start_of_last(bound: &Bound<'_>, terms: &[Term]) -> usize {
    let (mut start, mut wanted) = (terms.len(), 1);
    while wanted > 0 {
        start -= 1;
        wanted += match terms[start] {
            Term::Op(op) => op.arity(),
            Term::Call(game) => bound.game_nodes[game as usize].parameters.len(),
            Term::Constant(_) | Term::Key(_) => 0,
        };
        wanted -= 1;
    }
    start
}

/// Whether a term is the same for every agent, given that its operands are.
fn is_uniform(bound: &Bound<'_>, term: &Term) -> bool {
    match *term {
        Term::Constant(_) => true,
        Term::Key(key) => matches!(bound.places[key as usize].home, Home::Global(_)),
        Term::Call(_) => false,
        Term::Op(op) => !(op.draws() || matches!(op, Op::Now | Op::OwnEntity)),
    }
}

/// A constant or a key gets its type from what uses it.
enum Lifted {
    Constant(Word),
    Key(Place),
    Float(Number<f32>),
    Int(Number<i64>),
    Wide(Number<f64>),
    Test(Form),
}

impl Lifted {
    fn float(self) -> Option<Number<f32>> {
        match self {
            Self::Constant(word) if !word.is_wide() => Some(Number::Constant(word.float())),
            Self::Key(Place { home: Home::Column(offset), .. }) => {
                Some(Number::Column(Column::at(offset)))
            }
            Self::Key(place) => Some(Number::Key(place)),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    fn int(self) -> Option<Number<i64>> {
        match self {
            Self::Constant(word) => Some(Number::Constant(word.int())),
            Self::Key(Place { home: Home::Column(offset), ty: Type::Enum(_), .. }) => {
                Some(converted(IntSource::Member(Column::at(offset))))
            }
            Self::Key(Place { home: Home::Column(offset), .. }) => {
                Some(Number::Column(Column::at(offset)))
            }
            Self::Key(place) => Some(Number::Key(place)),
            Self::Int(number) => Some(number),
            _ => None,
        }
    }

    fn wide(self) -> Option<Number<f64>> {
        match self {
            Self::Constant(word) => Some(Number::Constant(word.number())),
            Self::Wide(number) => Some(number),
            _ => None,
        }
    }

    fn vector(self) -> Option<Vector> {
        match self {
            Self::Constant(word) => Some(Vector::Constant(word.vector())),
            Self::Key(Place { home: Home::Column(offset), ty: Type::Vec2, .. }) => {
                Some(Vector::Flat(Column::at(offset)))
            }
            Self::Key(Place { home: Home::Column(offset), .. }) => {
                Some(Vector::Solid(Column::at(offset)))
            }
            Self::Key(place) => Some(Vector::Key(place)),
            _ => None,
        }
    }
}

fn converted<T: Scalar>(source: T::Source) -> Number<T> {
    Number::From(Box::new(source))
}

fn distance(from: Vector, to: Vector) -> Number<f32> {
    converted(FloatSource::Distance(from, to))
}

fn lift_step(instruction: &Instruction, stack: &mut Vec<Lifted>) -> Option<Lifted> {
    use Instruction::{Binary, Ternary, Unary};
    Some(match *instruction {
        Instruction::Constant(word) => Lifted::Constant(word),
        Instruction::Key(place) => Lifted::Key(place),
        Instruction::WideKey(Place { home: Home::Wide(column), .. }) => {
            Lifted::Wide(Number::Column(column))
        }
        Instruction::WideKey(place) => Lifted::Wide(Number::Key(place)),
        Instruction::Now => Lifted::Wide(converted(WideSource::Now)),
        Instruction::WorldTime => Lifted::Wide(converted(WideSource::WorldTime)),
        Instruction::IntToWide => Lifted::Wide(converted(WideSource::Int(stack.pop()?.int()?))),
        Instruction::ToFloat => Lifted::Float(converted(FloatSource::Int(stack.pop()?.int()?))),
        Instruction::Narrow => Lifted::Float(converted(FloatSource::Wide(stack.pop()?.wide()?))),
        Instruction::Len => match stack.pop()? {
            Lifted::Key(list @ Place { ty: Type::List(_), .. }) => {
                Lifted::Int(converted(IntSource::Length(list)))
            }
            _ => return None,
        },
        Unary(op @ (Op::X | Op::Y | Op::Z), _) => Lifted::Float(converted(FloatSource::Axis(
            stack.pop()?.vector()?,
            op as usize - Op::X as usize,
        ))),
        Unary(Op::Length, _) => {
            Lifted::Float(distance(stack.pop()?.vector()?, Vector::Constant(Vec3::ZERO)))
        }
        Binary(Op::Distance, _) => {
            let to = stack.pop()?.vector()?;
            Lifted::Float(distance(stack.pop()?.vector()?, to))
        }
        Unary(_, Type::Vec2 | Type::Vec3) | Binary(_, Type::Vec2 | Type::Vec3) => return None,
        Unary(op, Type::Float) | Binary(op, Type::Float) | Ternary(op, Type::Float) => {
            apply(op, stack, Lifted::float, (Lifted::Float, compare_floats))?
        }
        Unary(op, _) | Binary(op, _) | Ternary(op, _) => {
            apply(op, stack, Lifted::int, (Lifted::Int, compare_ints))?
        }
        Instruction::Wide(op) => apply(
            op,
            stack,
            Lifted::wide,
            (Lifted::Wide, |op, sides| Form::Wides(op, Box::new(sides))),
        )?,
        _ => return None,
    })
}

/// What to make of a result that is a number, and of a comparison.
type Results<T> = (fn(Number<T>) -> Lifted, fn(Op, [Number<T>; 2]) -> Form);

fn apply<T: Scalar>(
    op: Op,
    stack: &mut Vec<Lifted>,
    typed: fn(Lifted) -> Option<Number<T>>,
    (number, compare): Results<T>,
) -> Option<Lifted> {
    let mut operands = stack.split_off(stack.len().checked_sub(op.arity())?).into_iter().map(typed);
    let mut next = || operands.next()?;
    let binary = |op, a, b| Number::Binary(op, Box::new([a, b]));
    Some(match op {
        Op::Negate | Op::Abs => number(Number::Unary(op, Box::new(next()?))),
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Remainder | Op::Min | Op::Max => {
            number(binary(op, next()?, next()?))
        }
        Op::Clamp => number(binary(Op::Min, binary(Op::Max, next()?, next()?), next()?)),
        Op::Less
        | Op::LessOrEqual
        | Op::Greater
        | Op::GreaterOrEqual
        | Op::Equal
        | Op::NotEqual => Lifted::Test(compare(op, [next()?, next()?])),
        _ => return None,
    })
}

/// The same comparison, with any constant on the right.
fn constant_last<T: Scalar>(op: Op, [a, b]: [Number<T>; 2]) -> (Op, [Number<T>; 2]) {
    let mirrored = match op {
        Op::Less => Op::Greater,
        Op::Greater => Op::Less,
        Op::LessOrEqual => Op::GreaterOrEqual,
        Op::GreaterOrEqual => Op::LessOrEqual,
        _ => op,
    };
    if matches!(a, Number::Constant(_)) { (mirrored, [b, a]) } else { (op, [a, b]) }
}

pub(crate) fn compare_floats(op: Op, sides: [Number<f32>; 2]) -> Form {
    let (op, sides) = constant_last(op, sides);
    let [Number::Column(column), Number::Constant(bound)] = sides else {
        return Form::Floats(op, Box::new(sides));
    };
    match op {
        Op::Less => Form::Below(column, bound),
        Op::Greater => Form::Above(column, bound),
        Op::LessOrEqual => Form::FloatIn(column, f32::NEG_INFINITY, bound),
        Op::GreaterOrEqual => Form::FloatIn(column, bound, f32::INFINITY),
        Op::Equal => Form::FloatIn(column, bound, bound),
        _ => Form::Not(Box::new(Form::FloatIn(column, bound, bound))),
    }
}

fn compare_ints(op: Op, sides: [Number<i64>; 2]) -> Form {
    let (op, sides) = constant_last(op, sides);
    let range = |column, low: i64, high: i64| match high.wrapping_sub(low) {
        -1 => Form::Uniform(Operand::Constant(true.into())),
        span @ 0.. => Form::IntIn(column, low, span as u64),
        span => Form::Not(Box::new(Form::IntIn(column, high.wrapping_add(1), (!span - 1) as u64))),
    };
    let form = match (op, &sides) {
        (Op::Equal | Op::NotEqual, [Number::From(source), Number::Constant(position)])
            if let IntSource::Member(column) = **source =>
        {
            Form::Member(column, *position as u16)
        }
        (Op::Equal | Op::NotEqual, &[Number::Column(column), Number::Constant(bound)]) => {
            range(column, bound, bound)
        }
        (Op::LessOrEqual | Op::Greater, &[Number::Column(column), Number::Constant(bound)]) => {
            range(column, i64::MIN, bound)
        }
        (Op::GreaterOrEqual | Op::Less, &[Number::Column(column), Number::Constant(bound)]) => {
            range(column, bound, i64::MAX)
        }
        _ => return Form::Ints(op, Box::new(sides)),
    };
    match (op, form) {
        (Op::NotEqual | Op::Greater | Op::Less, Form::Not(form)) => *form,
        (Op::NotEqual | Op::Greater | Op::Less, form) => Form::Not(Box::new(form)),
        (_, form) => form,
    }
}
