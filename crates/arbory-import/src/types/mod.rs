//! Infers the types of keys and ports from their uses.
//!
//! It always gives an answer. A use that the answer does not suit is marked as it is written.

mod evidence;
mod overloads;

use std::collections::HashMap;

use arbory_runtime::kinds::{self, Form};
use arbory_runtime::{Declaration, Scope, Type};

use crate::draft::{Direction, Draft, Kind, Node};
use crate::expr::{Expr, Key, Operator};
use crate::keys::Board;
use crate::leaves;
use crate::signatures::Signatures;
use evidence::{Classes, Evidence, Variable, clue};
use overloads::Overload;

/// The type of a value that is only passed along. Text can stand for anything.
const FALLBACK: Type = Type::String;

pub(crate) struct Types {
    /// The variable of each tree's first key.
    keys: Vec<Variable>,
    /// The variable of each signature's first port.
    ports: Vec<Variable>,
    evidence: Vec<Evidence>,
}

impl Types {
    pub fn of_key(&self, tree: usize, position: usize) -> Type {
        self.evidence[self.keys[tree] + position].ty().unwrap_or(FALLBACK)
    }

    pub fn of_port(&self, signature: usize, position: usize) -> Type {
        self.evidence[self.ports[signature] + position].ty().unwrap_or(FALLBACK)
    }

    /// Whether nothing showed a key's type.
    pub fn is_fallback(&self, tree: usize, position: usize) -> bool {
        self.evidence[self.keys[tree] + position].ty().is_none()
    }

    /// Whether a key is a number that is never given one, so that only its reads show its type.
    pub fn is_guessed_number(&self, tree: usize, position: usize) -> bool {
        use clue::*;
        let evidence = self.evidence[self.keys[tree] + position];
        evidence.stated.is_none()
            && matches!(evidence.ty(), Some(Type::Int | Type::Float))
            && !evidence.has(INT | FLOAT | LOOSE_INT | LOOSE_FLOAT | COMPUTED)
    }

    /// Whether a key is an int that is never calculated with.
    pub fn is_tag(&self, tree: usize, position: usize) -> bool {
        let evidence = self.evidence[self.keys[tree] + position];
        evidence.ty() == Some(Type::Int) && !evidence.has(clue::NUMBER)
    }
}

/// What a built-in kind's parameter takes. One without a name is its first.
pub(crate) fn form(kind: &str, parameter: &str) -> Option<Form> {
    let parameters = kinds::Kind::named(kind)?.parameters;
    parameters.iter().find(|it| parameter.is_empty() || it.name == parameter).map(|it| it.form)
}

/// The order in which variables are joined, since an earlier join can rule a later one out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Copied,
    Written,
    Read,
    /// An int would do as well.
    ReadAsFloat,
    ReadAsAnything,
}

struct Inference<'a> {
    boards: &'a [Board],
    signatures: &'a Signatures,
    types: Types,
    classes: Classes,
    joins: Vec<(Urgency, Variable, Variable)>,
    /// Each operand of arithmetic, with where the result goes.
    flows: Vec<(Variable, Variable)>,
    /// Those that are not yet known to work on text or on numbers.
    overloads: Vec<Overload>,
    /// Each list that is walked, with the key that gets its items.
    walks: Vec<(Variable, Variable)>,
    /// The tree that is being read.
    tree: usize,
}

pub(crate) fn infer(
    draft: &Draft,
    trees: &[usize],
    boards: &[Board],
    signatures: &Signatures,
    existing: &HashMap<&str, Option<&Declaration>>,
) -> Types {
    let (classes, joins, flows, overloads, walks, tree) = Default::default();
    let types = Types { keys: Vec::new(), ports: Vec::new(), evidence: Vec::new() };
    let mut inference =
        Inference { boards, signatures, types, classes, joins, flows, overloads, walks, tree };
    inference.add_variables(existing);
    inference.join_shared_keys(draft, trees);
    inference.declare_keys(draft, trees);
    for &tree in trees {
        inference.tree = tree;
        for known in &boards[tree].keys {
            if matches!(&known.key, Key::Root(name) if draft.constants.contains_key(name)) {
                inference.classes.note(inference.key(&known.key), clue::MATCHES);
            } else if let Key::Helper(index) = known.key
                && let Some(default) = &draft.trees[tree].helpers[index].default
            {
                inference.give(default, inference.key(&known.key), Urgency::Copied);
            }
        }
        for (key, ty) in draft.trees[tree].typed_keys.iter().filter(|it| boards[tree].has(&it.0)) {
            let urgency = if *ty == Type::Float { Urgency::ReadAsFloat } else { Urgency::Read };
            let stated = inference.classes.add(Some(*ty));
            inference.joins.push((urgency, stated, inference.key(key)));
        }
        draft.trees[tree].nodes().for_each(|node| inference.node(node));
    }
    inference.finish()
}

impl Inference<'_> {
    fn add_variables(&mut self, existing: &HashMap<&str, Option<&Declaration>>) {
        for board in self.boards {
            self.types.keys.push(self.classes.len());
            for _ in &board.keys {
                self.classes.add(None);
            }
        }
        for signature in &self.signatures.all {
            let first = self.classes.len();
            self.types.ports.push(first);
            let declared = existing.get(signature.name.as_str()).copied().flatten();
            let parameters = declared.iter().flat_map(|it| &it.parameters);
            let declared: HashMap<&String, Type> = parameters.map(|it| (&it.name, it.ty)).collect();
            for known in &signature.ports {
                let name = known.input.as_ref().or(known.output.as_ref());
                self.classes.add(known.port.ty.or_else(|| declared.get(name?).copied()));
            }
            // Afterwards, since a default may add variables, and the ports' must stay in a row.
            for (variable, known) in (first..).zip(&signature.ports) {
                if let Some(default) = &known.port.default {
                    self.give(default, variable, Urgency::Read);
                }
            }
        }
    }

    /// Keys that are one and the same. Nothing is known of them yet, so no join is refused.
    fn join_shared_keys(&mut self, draft: &Draft, trees: &[usize]) {
        let mut families = Classes::default();
        for _ in self.boards {
            families.add(None);
        }
        for &tree in trees {
            self.tree = tree;
            for call in draft.trees[tree].nodes() {
                let Some(callee) = call.callee() else { continue };
                families.join(tree, callee);
                for (name, value) in &call.arguments {
                    if let Some(key) = value.key() {
                        self.classes.join(self.key(key), self.parameter(callee, name));
                    }
                }
            }
        }
        let (mut firsts, mut root_keys) = (HashMap::new(), HashMap::new());
        for &tree in trees {
            for (variable, known) in (self.types.keys[tree]..).zip(&self.boards[tree].keys) {
                if known.scope == Scope::Agent {
                    let first =
                        firsts.entry((families.root(tree), &known.name)).or_insert(variable);
                    self.classes.join(*first, variable);
                }
                // Trees that never call each other still share `@key`. Their uses may rule that out.
                if matches!(&known.key, Key::Root(name) if !draft.constants.contains_key(name)) {
                    let first = root_keys.entry(&known.name).or_insert(variable);
                    self.joins.push((Urgency::Copied, *first, variable));
                }
            }
        }
    }

    /// What a tree declares of a key outranks all its uses.
    fn declare_keys(&mut self, draft: &Draft, trees: &[usize]) {
        for &tree in trees {
            self.tree = tree;
            for declared in &draft.trees[tree].declared {
                let key = self.key(&Key::Own(declared.name.clone()));
                let stated = self.classes.add(declared.ty);
                self.classes.join(stated, key);
                if let Some(default) = &declared.default {
                    self.give(default, key, Urgency::Copied);
                }
            }
        }
    }

    fn key(&self, key: &Key) -> Variable {
        self.types.keys[self.tree] + self.boards[self.tree].position(key)
    }

    fn parameter(&self, callee: usize, name: &str) -> Variable {
        self.types.keys[callee] + self.boards[callee].position(&Key::Own(name.into()))
    }

    fn node(&mut self, node: &Node) {
        if let Some(test) = &node.enabled {
            self.want(test, Type::Bool);
        }
        if let Some([list, item]) = node.walk() {
            self.classes.note(self.key(list), clue::LIST);
            self.walks.push((self.key(list), self.key(item)));
        }
        for (name, value) in &node.arguments {
            match &node.kind {
                Kind::Leaf(leaf) => self.want(value, leaves::parameter_type(leaf, name)),
                Kind::Set(key) => self.give(value, self.key(key), Urgency::Copied),
                &Kind::Call(callee, _) => {
                    self.give(value, self.parameter(callee, name), Urgency::Copied)
                }
                Kind::Game(game, _) => {
                    let (index, signature) = self.signatures.get(game);
                    let (position, known) = signature.port(name);
                    let urgency = match (known.port.ty, known.port.direction) {
                        (None, _) => Urgency::ReadAsAnything,
                        (_, Direction::Out | Direction::Both) => Urgency::Written,
                        (Some(Type::Float), _) => Urgency::ReadAsFloat,
                        _ => Urgency::Read,
                    };
                    self.give(value, self.types.ports[index] + position, urgency);
                }
                Kind::BuiltIn(kind) => match form(kind, name) {
                    Some(Form::Value(ty)) => self.want(value, ty),
                    Some(Form::Expression) => self.want(value, Type::Int),
                    Some(Form::Key { .. }) if let Expr::As(ty, key) = value => {
                        let variable = self.classes.add(Some(*ty));
                        self.give(key, variable, Urgency::Written);
                    }
                    _ => {}
                },
                Kind::Unconverted => {}
            }
        }
    }

    /// A value is read as a type.
    fn want(&mut self, value: &Expr, ty: Type) {
        match (value, ty) {
            (Expr::Key(key), Type::Bool) => self.classes.note(self.key(key), clue::TRUTH),
            (Expr::Key(key), Type::Float) => self.classes.note(self.key(key), clue::NUMBER),
            (_, Type::Bool | Type::Float) => self.read(value),
            _ => {
                let variable = self.classes.add(Some(ty));
                self.give(value, variable, Urgency::Read);
            }
        }
    }

    /// Learns what an expression shows of its operands.
    fn read(&mut self, value: &Expr) {
        let operands = value.operands();
        match value {
            Expr::As(ty, inner) => self.want(inner, *ty),
            Expr::Binary(operator, sides) if operator.is_equality() => self.compare(sides),
            Expr::Binary(operator, _) if operator.is_ordering() => self.defer(value, None),
            Expr::Binary(Operator::And | Operator::Or, _) | Expr::Not(_) => {
                operands.iter().for_each(|it| self.want(it, Type::Bool));
            }
            Expr::Binary(operator, _) if operator.is_arithmetic() => {
                operands.iter().for_each(|it| self.want(it, Type::Float));
            }
            Expr::Negate(inner) => self.want(inner, Type::Float),
            Expr::Len(list) if let Expr::Key(key) = &**list => {
                self.classes.note(self.key(key), clue::LIST);
            }
            Expr::Select(parts) => {
                self.want(&parts[0], Type::Bool);
                parts[1..].iter().for_each(|it| self.read(it));
            }
            _ => operands.iter().for_each(|it| self.read(it)),
        }
    }

    fn compare(&mut self, sides: &[Expr; 2]) {
        let ([Expr::Key(key), other] | [other, Expr::Key(key)]) = sides else {
            // What a sum is compared with shows whether it joins text.
            let variable = self.classes.add(None);
            return sides.iter().for_each(|it| self.give(it, variable, Urgency::Copied));
        };
        let variable = self.key(key);
        match other {
            Expr::Int(_) => self.classes.note(variable, clue::MATCHES_INT),
            Expr::Bool(_) => self.classes.note(variable, clue::TRUTH),
            _ => {
                self.classes.note(variable, clue::MATCHES);
                self.give(other, variable, Urgency::Copied);
            }
        }
    }

    /// A value goes into a key or a port.
    fn give(&mut self, value: &Expr, target: Variable, urgency: Urgency) {
        let clues = match value {
            Expr::Key(key) => return self.joins.push((urgency, target, self.key(key))),
            Expr::Select(parts) => {
                self.want(&parts[0], Type::Bool);
                return parts[1..].iter().for_each(|it| self.give(it, target, urgency));
            }
            Expr::As(ty, inner) => {
                let variable = self.classes.add(Some(*ty));
                self.give(inner, variable, urgency);
                return self.joins.push((urgency, target, variable));
            }
            Expr::Strict(_, sides) => {
                return sides.iter().for_each(|it| self.give(it, target, urgency));
            }
            Expr::Now | Expr::Call(_, Type::Float, _) => clue::FLOAT,
            Expr::Null => clue::NULL,
            Expr::List(items) if items.is_empty() => clue::LIST,
            Expr::Call(_, ty, _) => return self.state(Some(*ty), target, urgency),
            Expr::Exact(_) | Expr::List(_) => {
                return self.state(value.natural_type(), target, urgency);
            }
            Expr::Word(_) | Expr::Zero | Expr::Unconverted(_) => 0,
            _ if value.is_blank() => 0,
            Expr::Loose(_) => match value.natural_type() {
                Some(Type::Bool) => clue::LOOSE_BOOL,
                Some(Type::Int) => clue::LOOSE_INT,
                Some(Type::Float) => clue::LOOSE_FLOAT,
                _ => clue::TEXT,
            },
            Expr::Text(_) | Expr::Formula(_) => clue::TEXT,
            Expr::Binary(Operator::Add, _) => return self.defer(value, Some(target)),
            Expr::Int(_) | Expr::Len(_) => clue::INT,
            Expr::Float(_) => clue::FLOAT,
            Expr::Negate(_) => self.flow(value, target),
            Expr::Binary(operator, _) if operator.is_arithmetic() => self.flow(value, target),
            _ => clue::BOOL,
        };
        self.classes.note(target, clues);
        self.read(value);
    }

    fn state(&mut self, ty: Option<Type>, target: Variable, urgency: Urgency) {
        let stated = self.classes.add(ty);
        self.joins.push((urgency, target, stated));
    }

    /// A list and the key that gets its items show each other's types. Most are lists of nodes.
    fn settle_walks(&mut self) {
        for (list, item) in std::mem::take(&mut self.walks) {
            let ty = self.classes.evidence(list).stated.or(self.classes.evidence(item).ty());
            let ty = ty.unwrap_or(Type::Entity).single();
            self.state(Some(Type::List(ty.item())), list, Urgency::Copied);
            self.state(Some(ty), item, Urgency::Copied);
            self.join_until(Urgency::Copied);
        }
    }

    /// Records the keys that arithmetic works on, and gives what the rest of it shows.
    fn flow(&mut self, value: &Expr, target: Variable) -> u16 {
        let operands = match value {
            Expr::Key(key) => {
                self.flows.push((self.key(key), target));
                &[]
            }
            Expr::Float(_) | Expr::Binary(Operator::Divide, _) => return clue::FLOAT,
            Expr::Binary(operator, sides) if operator.is_arithmetic() => &sides[..],
            Expr::Negate(_) => value.operands(),
            Expr::Select(parts) => &parts[1..],
            _ => &[],
        };
        operands
            .iter()
            .fold(clue::NUMBER | clue::COMPUTED, |clues, it| clues | self.flow(it, target))
    }

    fn finish(mut self) -> Types {
        use Urgency::*;
        for urgency in [Copied, Written, Read, ReadAsFloat, ReadAsAnything] {
            self.settle_overloads();
            self.join_until(urgency);
        }
        self.settle_remaining_overloads();
        self.join_until(ReadAsAnything);
        self.settle_walks();
        // What is added to an int that must stay one is an int. What a float is added to is a float.
        let backward = self.flows.iter().map(|&(from, to)| (to, from)).collect();
        self.spread(backward, clue::INT, |it| it.stated == Some(Type::Int));
        let forward = std::mem::take(&mut self.flows);
        self.spread(forward, clue::FLOAT, |it| it.ty() == Some(Type::Float));
        let evidence = (0..self.classes.len()).map(|it| *self.classes.evidence(it)).collect();
        Types { evidence, ..self.types }
    }

    /// Makes the waiting joins that are at least this urgent.
    fn join_until(&mut self, last: Urgency) {
        self.joins.sort_by_key(|join| join.0);
        let count = self.joins.partition_point(|join| join.0 <= last);
        for (_, a, b) in self.joins.drain(..count) {
            self.classes.join(a, b);
        }
    }

    /// Passes a clue along edges, from each variable that `passes` it.
    fn spread(
        &mut self,
        edges: Vec<(Variable, Variable)>,
        clue: u16,
        passes: fn(Evidence) -> bool,
    ) {
        let mut onward: HashMap<Variable, Vec<Variable>> = HashMap::new();
        let mut pending = Vec::new();
        for (from, to) in edges {
            onward.entry(self.classes.root(from)).or_default().push(to);
            pending.push(from);
        }
        while let Some(from) = pending.pop() {
            if passes(*self.classes.evidence(from)) {
                for to in onward.remove(&self.classes.root(from)).unwrap_or_default() {
                    self.classes.note(to, clue);
                    pending.push(to);
                }
            }
        }
    }
}
