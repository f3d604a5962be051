//! Reading keys, parameters and expressions.

use arbory_runtime::blob::{Argument, Expr, KeyData, Op, Property, Term, TreeData};
use arbory_runtime::kinds::Omitted;
use arbory_runtime::{Blob, Scope, Sort, Type, Value};

use super::keys::Owner;
use super::operators::apply;
use super::shared::Write;
use super::tree::{Nanos, Place};
use super::turn::Turn;
use super::widths::convert;
use crate::game::{Look, Script};

pub(super) fn number(value: &Value) -> f32 {
    match *value {
        Value::Int(int) => int as f32,
        Value::Float(float) => float,
        Value::WideFloat(float) => float as f32,
        _ => panic!("{value} is not a number"),
    }
}

/// A number with all the bits that it has.
pub(super) fn exact(value: &Value) -> f64 {
    if let Value::WideFloat(float) = *value { float } else { number(value).into() }
}

pub(super) fn nanos(seconds: &Value) -> Nanos {
    ((exact(seconds) * 1e6).round() as u64).saturating_mul(1_000)
}

pub(super) fn seconds(nanos: Nanos) -> f32 {
    (nanos as f64 / 1e9) as f32
}

/// An expression as a tree.
pub(super) struct Branch<'a> {
    term: &'a Term,
    ty: Type,
    /// Whether it works on wide floats.
    is_wide: bool,
    /// Each with the type that it is taken as.
    operands: Vec<(Branch<'a>, Type)>,
}

impl<'a> Branch<'a> {
    pub fn gives_wide(&self) -> bool {
        self.is_wide && self.ty == Type::Float
    }

    /// Takes one expression off the end of postfix terms.
    pub fn parse(
        terms: &mut &'a [Term],
        tree: &TreeData,
        is_wide_key: &dyn Fn(u32) -> bool,
    ) -> Self {
        let term = terms.split_off_last().expect("a loaded expression is complete");
        let parameters = |condition: &u32| tree.game_nodes[*condition as usize].parameters.iter();
        let arity = match term {
            Term::Op(op) => op.arity(),
            Term::Call(condition) => parameters(condition).len(),
            _ => 0,
        };
        let mut operands: Vec<Self> =
            (0..arity).map(|_| Self::parse(terms, tree, is_wide_key)).collect();
        operands.reverse();
        let (ty, wanted) = match term {
            Term::Constant(value) => (value.ty(), Vec::new()),
            Term::Key(key) => (tree.keys[*key as usize].ty, Vec::new()),
            Term::Call(called) => {
                let result = tree.game_nodes[*called as usize].result();
                (
                    result.expect("a loaded call has a result"),
                    parameters(called).map(|it| it.ty).collect(),
                )
            }
            Term::Op(op) => {
                let given: Vec<Type> = operands.iter().map(|operand| operand.ty).collect();
                let overload = op.overload(&given).expect("a loaded expression is well typed");
                (overload.result, overload.operands.to_vec())
            }
        };
        let is_wide = match term {
            Term::Key(key) => ty == Type::Float && is_wide_key(*key),
            Term::Op(Op::Now | Op::WorldTime) => true,
            Term::Op(Op::Chance | Op::Contains) | Term::Call(_) => false,
            Term::Op(Op::ToInt) => operands[0].gives_wide(),
            _ => matches!(ty, Type::Float | Type::Bool) && operands.iter().any(Self::gives_wide),
        };
        Self { term, ty, is_wide, operands: operands.into_iter().zip(wanted).collect() }
    }
}

/// A condition or a function that is called in an expression.
struct Called {
    facts: u64,
    arguments: Vec<Value>,
}

impl Look for Called {
    fn facts(&self) -> u64 {
        self.facts
    }

    fn argument(&mut self, slot: usize) -> Option<Value> {
        self.arguments.get(slot).cloned()
    }
}

impl Turn<'_> {
    /// The blob that a node is written in.
    pub fn source(&self, node: usize) -> Blob {
        self.tree.sites[self.tree.nodes[node].site].blob.clone()
    }

    fn place(&self, node: usize, key: u32) -> (Place, Type) {
        self.tree.sites[self.tree.nodes[node].site].keys[key as usize].clone()
    }

    pub fn read(&self, node: usize, key: u32) -> Value {
        let site = &self.tree.sites[self.tree.nodes[node].site];
        let (place, ty) = &site.keys[key as usize];
        convert(self.value_at(place), *ty, self.is_wide(node, key))
    }

    fn is_wide(&self, node: usize, key: u32) -> bool {
        let (place, ty) = &self.tree.sites[self.tree.nodes[node].site].keys[key as usize];
        *ty == Type::Float && self.board.wide.contains(&self.tree.holder(place))
    }

    pub fn value_at(&self, place: &Place) -> Value {
        match place {
            Place::Agent(name) => self.board.keys[name].clone(),
            Place::Global(key) => self.shared.read(Owner::Crowd, key),
            Place::Group(key) => self.shared.read(Owner::Group(self.board.group), key),
            Place::Local(index) => self.tree.locals[*index].clone(),
            Place::Fixed(value) => value.clone(),
        }
    }

    pub fn write(&mut self, node: usize, key: u32, value: Value) {
        let (place, ty) = self.place(node, key);
        let value = value.coerce(ty).expect("a loaded write is well typed");
        let kept = convert(value.clone(), ty, self.is_wide(node, key));
        match place {
            Place::Fixed(_) => unreachable!("no loaded node writes a constant"),
            Place::Agent(name) => {
                self.board.written.insert(name.clone());
                self.board.keys.insert(name, kept);
            }
            Place::Local(index) => {
                self.tree.written.insert(index);
                self.tree.locals[index] = kept;
            }
            Place::Global(key) | Place::Group(key) => self.write_shared(key, Write::Value(value)),
        }
    }

    fn write_shared(&mut self, key: KeyData, write: Write) {
        let owner =
            if key.scope == Scope::Global { Owner::Crowd } else { Owner::Group(self.board.group) };
        self.shared.writes.push((self.board.serial, owner, key, write));
    }

    /// What `SetBlackboard` does.
    pub fn set(&mut self, node: usize, key: u32, expr: &Expr) {
        let branch = self.parse(node, expr);
        match self.place(node, key).0 {
            Place::Global(key) | Place::Group(key) if self.reads(node, &branch, &key) => {
                let write = self.put_off(node, &branch, &key);
                self.write_shared(key, write);
            }
            _ => {
                let value = self.walk(node, &branch);
                self.write(node, key, value);
            }
        }
    }

    /// Whether it reads a shared key, other than for a draw or a call of the game.
    fn reads(&self, node: usize, branch: &Branch, key: &KeyData) -> bool {
        match branch.term {
            Term::Key(read) => {
                matches!(self.place(node, *read).0, Place::Global(it) | Place::Group(it) if (it.scope, &it.name) == (key.scope, &key.name))
            }
            Term::Call(_) | Term::Op(Op::Random | Op::Chance | Op::RandomInt | Op::Pick) => false,
            _ => branch.operands.iter().any(|(operand, _)| self.reads(node, operand, key)),
        }
    }

    fn put_off(&mut self, node: usize, branch: &Branch, key: &KeyData) -> Write {
        match branch.term {
            _ if !self.reads(node, branch, key) => Write::Value(self.walk(node, branch)),
            Term::Op(op) => {
                let operands = branch
                    .operands
                    .iter()
                    .map(|(it, wanted)| (self.put_off(node, it, key), *wanted));
                Write::Apply(*op, operands.collect(), branch.is_wide)
            }
            _ => Write::SoFar(branch.is_wide),
        }
    }

    fn parse<'e>(&self, node: usize, expr: &'e Expr) -> Branch<'e> {
        Branch::parse(&mut &expr.terms[..], self.source(node).tree(), &|key| {
            self.is_wide(node, key)
        })
    }

    pub fn evaluate(&mut self, node: usize, expr: &Expr) -> Value {
        let branch = self.parse(node, expr);
        self.board.log.iter_mut().for_each(|log| log.reads.clear());
        self.walk(node, &branch)
    }

    fn walk(&mut self, node: usize, branch: &Branch) -> Value {
        let mut operand = |position: usize| {
            let (operand, wanted) = &branch.operands[position];
            convert(self.walk(node, operand), *wanted, branch.is_wide)
        };
        let yes = Value::Bool(true);
        match branch.term {
            Term::Op(Op::And) => return Value::Bool(operand(0) == yes && operand(1) == yes),
            Term::Op(Op::Or) => return Value::Bool(operand(0) == yes || operand(1) == yes),
            Term::Op(Op::Select) => return if operand(0) == yes { operand(1) } else { operand(2) },
            _ => {}
        }
        let operands: Vec<Value> = (0..branch.operands.len()).map(operand).collect();
        let float = |position: usize| number(&operands[position]);
        let value = match branch.term {
            Term::Constant(value) => value.clone(),
            Term::Key(key) => self.read(node, *key),
            Term::Call(condition) => {
                let script = Script::of(&self.source(node).tree().game_nodes[*condition as usize]);
                let called = &mut Called { facts: self.world.facts, arguments: operands };
                match script.sort {
                    Sort::Function => script.evaluate(called).unwrap_or_else(|| branch.ty.zero()),
                    _ => script.check(called).into(),
                }
            }
            Term::Op(Op::Now) => Value::WideFloat(self.board.clock as f64 / 1e9),
            Term::Op(Op::WorldTime) => Value::WideFloat(self.shared.clock as f64 / 1e9),
            Term::Op(Op::Random) if branch.is_wide => Value::WideFloat(
                self.board.random.between_wide(exact(&operands[0]), exact(&operands[1])),
            ),
            Term::Op(Op::OwnEntity) => self.board.entity.into(),
            Term::Op(Op::Random) => self.board.random.between(float(0), float(1)).into(),
            Term::Op(Op::Chance) => (self.board.random.unit() < float(0)).into(),
            Term::Op(Op::RandomInt) => {
                let [Value::Int(a), Value::Int(b)] = operands[..] else {
                    panic!("ints are drawn between ints")
                };
                self.board.random.among(a.min(b), i128::from(a.abs_diff(b)) + 1).into()
            }
            Term::Op(Op::Pick) => {
                let index = self.board.random.among(0, operands[0].items().len() as i128);
                apply(Op::Index, &[operands[0].clone(), index.into()])
            }
            Term::Op(op) => apply(*op, &operands),
        };
        self.log_read(node, branch.term, &value);
        value
    }

    pub fn property(&mut self, node: usize, property: Property) -> Option<Value> {
        let data = self.node(node).data.clone();
        let value = self.evaluate(node, data.property(property)?);
        self.log_value(node, property.word(), &value);
        Some(value)
    }

    /// A built-in parameter's value, or its default.
    pub fn parameter(&mut self, node: usize, name: &str) -> Option<Value> {
        let data = self.node(node).data.clone();
        let info = data.kind.info()?;
        let value = match (data.argument(name), &info.parameters[info.slot(name)?].omitted) {
            (Some(Argument::Expr(expr)), _) => self.evaluate(node, expr),
            (_, Omitted::Value(default)) => default.clone(),
            _ => return None,
        };
        self.log_value(node, name, &value);
        Some(value)
    }

    /// A parameter that is given, of those that an observer is not told about.
    pub fn quietly(&mut self, node: usize, name: &str) -> Option<Value> {
        let data = self.node(node).data.clone();
        let Argument::Expr(expr) = data.argument(name)? else { return None };
        Some(self.evaluate(node, expr))
    }

    pub fn flag(&mut self, node: usize, name: &str) -> bool {
        self.parameter(node, name) == Some(Value::Bool(true))
    }

    pub fn int(&mut self, node: usize, name: &str) -> i64 {
        match self.parameter(node, name) {
            Some(Value::Int(int)) => int,
            other => panic!("`{name}` is {other:?}, not an int"),
        }
    }

    pub fn float(&mut self, node: usize, name: &str) -> Option<f32> {
        self.parameter(node, name).as_ref().map(number)
    }

    pub fn span(&mut self, node: usize, name: &str) -> Nanos {
        self.parameter(node, name).as_ref().map_or(0, nanos)
    }

    /// Empty if the node has no such word.
    pub fn word(&self, node: usize, name: &str) -> &'static str {
        self.tree.nodes[node].data.word(name).unwrap_or_default()
    }

    pub fn key(&self, node: usize, name: &str) -> Option<u32> {
        match self.tree.nodes[node].data.argument(name)? {
            Argument::Key(key) => Some(*key),
            _ => None,
        }
    }
}
