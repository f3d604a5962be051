//! Random valid trees. Parameters come from the table of kinds, so new ones are tried at once.

use arbory_runtime::blob::{
    Argument, Expr, KeyData, NodeData, Op, Property, Target, Term, TreeData,
};
use arbory_runtime::kinds::{Children, Form, Kind, KindInfo, Omitted};
use arbory_runtime::{ItemType, Scope, Sort, TreeId, TreeKind, Type, Value};
use fastrand::Rng;

use super::values::{any_type, value};
use super::{Taste, percent, pick};
use crate::game::EVENTS;

/// What callers rely on, and so what every version of a tree has.
pub(super) struct Outline {
    id: TreeId,
    is_test: bool,
    parameters: Vec<KeyData>,
}

impl Outline {
    pub fn random(rng: &mut Rng, taste: &Taste, id: TreeId, may_be_test: bool) -> Self {
        let parameters = (0..rng.u8(..4)).map(|number| {
            let (name, ty) = (format!("param{}", 3 - number), any_type(rng));
            KeyData {
                name,
                ty,
                scope: Scope::Param,
                default: rng.bool().then(|| value(rng, taste, ty)),
            }
        });
        Self { id, parameters: parameters.collect(), is_test: may_be_test && percent(rng, 25) }
    }
}

/// Where a node stands.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Any,
    Test,
    /// Under a parent that reads its `weight`.
    Weighted,
    /// One of the many guarded children of a selector; a `when`, or a `Sequence` with a check.
    Choice,
}

pub(super) struct Writer<'a> {
    pub rng: &'a mut Rng,
    pub taste: &'a Taste,
    pub tree: TreeData,
    outline: &'a Outline,
    callees: &'a [Outline],
    calls_left: u8,
    wide_left: u8,
}

impl<'a> Writer<'a> {
    pub fn new(
        rng: &'a mut Rng,
        taste: &'a Taste,
        outline: &'a Outline,
        callees: &'a [Outline],
    ) -> Self {
        let tree = TreeData {
            id: outline.id,
            name: format!("tree{}", outline.id),
            kind: TreeKind::Ai,
            keys: outline.parameters.clone(),
            game_nodes: Vec::new(),
            nodes: Vec::new(),
        };
        Self { rng, taste, tree, outline, callees, calls_left: 3, wide_left: 3 }
    }

    pub fn finish(mut self) -> TreeData {
        let root = self.push(Kind::Root, 1);
        if percent(self.rng, 12) {
            self.tree.nodes[root].properties =
                vec![(Property::Interval, self.setting(Type::Float))];
        }
        let size = pick(self.rng, &[2, 4, 8, 12, 16, 24]);
        self.branch(if self.outline.is_test { Role::Test } else { Role::Any }, size);
        // A subtree that is closed by what its caller binds.
        if let Some(parameter) = self.outline.parameters.first().filter(|_| percent(self.rng, 35)) {
            let other = Term::Constant(parameter.initial());
            let terms = vec![Term::Key(0), other, Term::Op(Op::Equal)];
            self.tree.nodes[1].properties =
                vec![(Property::When, Expr { terms, text: String::new() })];
        }
        self.tree
    }

    fn push(&mut self, kind: Kind, children: usize) -> usize {
        let index = self.tree.nodes.len();
        let node = NodeData::new(kind, index as u32 + 1);
        self.tree.nodes.push(NodeData { children: children as u16, ..node });
        index
    }

    /// Adds a branch of about `size` nodes.
    fn branch(&mut self, role: Role, size: usize) {
        let index = self.tree.nodes.len();
        if role == Role::Choice && percent(self.rng, 35) {
            self.push(Kind::Sequence, 2);
            self.tree.nodes[index].arguments = self.arguments(info(Kind::Sequence));
            let usual = pick(self.rng, &[Kind::CheckBlackboard, Kind::CheckBlackboard, Kind::Game]);
            let check =
                if percent(self.rng, self.taste.eventful) { Kind::CheckEvent } else { usual };
            self.node(check, Role::Test, 1);
            return self.branch(Role::Any, size);
        }
        if role != Role::Test
            && size > 1
            && self.wide_left > 0
            && percent(self.rng, self.taste.wide)
        {
            self.wide_selector();
        } else if role != Role::Test && size <= 1 && percent(self.rng, self.taste.ending) {
            // The cleanup shows when the branch with the `End` is aborted.
            self.push(Kind::Finally, 2);
            self.push(Kind::End, 0);
            self.node(Kind::Game, Role::Test, 1);
        } else {
            let kinds = if size > 1 { &self.taste.branches } else { &self.taste.leaves };
            let fits =
                |kind: &Kind| role != Role::Test || kind.info().map_or(size <= 1, |it| it.testable);
            let kinds: Vec<Kind> = kinds.iter().copied().filter(fits).collect();
            let is_event = role == Role::Test && percent(self.rng, self.taste.eventful);
            let kind = if is_event { Kind::CheckEvent } else { pick(self.rng, &kinds) };
            self.node(kind, role, size);
        }
        self.tree.nodes[index].properties = self.properties(role);
    }

    fn wide_selector(&mut self) {
        self.wide_left -= 1;
        let kind = pick(self.rng, &[Kind::Selector, Kind::Selector, Kind::PrioritySelector]);
        let count =
            if percent(self.rng, 90) { self.rng.usize(20..36) } else { self.rng.usize(60..80) };
        let index = self.push(kind, count);
        if kind == Kind::Selector {
            let flags = [true, percent(self.rng, 20)];
            let flags = flags.map(|flag| Some(Argument::Expr(Expr::constant(flag.into()))));
            self.tree.nodes[index].arguments = flags.into();
        }
        // Ordinary guards would let one of the first few children win every time.
        let selector = self.key(Type::Int);
        for position in 0..count {
            let child = self.tree.nodes.len();
            let size = pick(
                self.rng,
                if position + 3 < count { &[1, 1, 1, 1, 1, 1, 1, 2] } else { &[1, 4, 4, 4, 4] },
            );
            // The few wide selectors that a tree may have go where they are likely to be reached.
            let kept_back = if position + 3 < count { self.wide_left.min(2) } else { 0 };
            self.wide_left -= kept_back;
            self.branch(if position + 1 < count { Role::Choice } else { Role::Any }, size);
            self.wide_left += kept_back;
            if position + 1 == count {
                self.tree.nodes[child].properties.clear();
            } else if position + 3 < count && percent(self.rng, 99) {
                self.make_rare(child, selector);
            }
        }
    }

    /// Rewrites a choice's guard so that it seldom holds.
    fn make_rare(&mut self, choice: usize, selector: u32) {
        let case = Term::Constant(self.rng.i64(4..44).into());
        let mut rare = vec![Term::Key(selector), case, Term::Op(Op::Equal)];
        if percent(self.rng, 25) {
            rare = [self.computed(Type::Bool).terms, rare, vec![Term::Op(Op::And)]].concat();
        }
        let rare = Expr { terms: rare, text: String::new() };
        let nodes = &mut self.tree.nodes[choice..];
        match nodes[0].properties.iter_mut().find(|(it, _)| *it == Property::When) {
            Some((_, when)) => *when = rare,
            None => {
                nodes[1] = NodeData::new(Kind::CheckBlackboard, nodes[1].id);
                nodes[1].arguments = vec![Some(Argument::Expr(rare))];
            }
        }
    }

    fn node(&mut self, kind: Kind, role: Role, size: usize) {
        let index = self.push(kind, 0);
        let children = match kind {
            Kind::Game => self.game_call(index, role, size),
            Kind::SubTree => return self.subtree_call(index, role),
            _ => {
                self.tree.nodes[index].arguments = self.arguments(info(kind));
                info(kind).children
            }
        };
        let count =
            self.rng.usize(children.min..=children.max.min(size + 1).min(5).max(children.min));
        self.tree.nodes[index].children = count as u16;
        for position in 0..count {
            let is_check = kind == Kind::Sequence && position + 1 < count && self.rng.bool();
            let (role, size) = match kind {
                _ if is_check || children.test == Some(position) => {
                    (Role::Test, pick(self.rng, &[1, 1, 3]).min(size - 1))
                }
                _ => (role, self.rng.usize(..=2 * (size - 1) / count).min(size - 1)),
            };
            let role = match kind {
                _ if role == Role::Test => role,
                Kind::UtilitySelector | Kind::ProbabilitySelector => Role::Weighted,
                Kind::Selector | Kind::PrioritySelector if position + 1 < count => Role::Choice,
                _ => Role::Any,
            };
            if role == Role::Choice && !self.callees.is_empty() && percent(self.rng, 25) {
                self.node(Kind::SubTree, Role::Any, 1);
            } else {
                self.branch(role, size);
            }
        }
    }

    fn game_call(&mut self, index: usize, role: Role, size: usize) -> Children {
        use Sort::*;
        let sort = match role {
            Role::Test => pick(self.rng, &[Condition, Condition, Instant]),
            _ if size > 1 => pick(self.rng, &[Decorator, Composite, Composite]),
            _ if percent(self.rng, 85) => Action,
            _ => pick(self.rng, &[Condition, Instant]),
        };
        let (game, declaration) = self.game_node(sort);
        let arguments = declaration.parameters.iter().map(|parameter| match &*parameter.name {
            "plan" => Some(Argument::Expr(Expr::constant(self.rng.i64(1..10_000).into()))),
            "output" => {
                let widens = parameter.ty == Type::Int && percent(self.rng, 25);
                let ty = if widens { Type::Float } else { parameter.ty };
                percent(self.rng, 85).then(|| Argument::Key(self.key(ty)))
            }
            _ if self.rng.bool() => Some(Argument::Expr(self.setting(parameter.ty))),
            _ => Some(Argument::Expr(self.computed(parameter.ty))),
        });
        self.tree.nodes[index].arguments = arguments.collect();
        self.tree.nodes[index].target = Target::Game(game);
        Children::of_sort(sort)
    }

    fn subtree_call(&mut self, index: usize, role: Role) {
        let fits =
            |callee: &&Outline| self.calls_left > 0 && (callee.is_test || role != Role::Test);
        let callees: Vec<&Outline> = self.callees.iter().filter(fits).collect();
        let Some(callee) = self.rng.choice(callees) else {
            self.tree.nodes.pop();
            return self.node(Kind::Game, role, 1);
        };
        self.calls_left -= 1;
        let mut bindings = Vec::new();
        for KeyData { name, ty, .. } in &callee.parameters {
            bindings.push(match self.rng.u8(..6) {
                0 => continue,
                1 => (name.clone(), self.setting(*ty)),
                2 | 3 => (name.clone(), self.exactly(*ty)),
                _ => (name.clone(), self.computed(*ty)),
            });
        }
        self.rng.shuffle(&mut bindings);
        self.tree.nodes[index].target = Target::Tree { id: callee.id, bindings };
    }

    fn properties(&mut self, role: Role) -> Vec<(Property, Expr)> {
        let Taste { guarded, other_properties, .. } = *self.taste;
        let mut properties = Vec::new();
        for &property in Property::ALL {
            let has_when = properties.iter().any(|(it, _)| *it == Property::When);
            let percentage = match (property, role) {
                (Property::When, Role::Choice) => 100,
                (Property::When, Role::Test) => guarded / 4,
                (Property::When, _) => guarded / 2,
                (Property::While, _) if has_when => guarded / 2,
                (Property::Weight, Role::Weighted) => 85,
                _ => other_properties,
            };
            if percent(self.rng, percentage) {
                let is_plain = property == Property::Interval || percent(self.rng, 15);
                let ty = property.ty();
                properties
                    .push((property, if is_plain { self.setting(ty) } else { self.computed(ty) }));
            }
        }
        properties
    }

    fn arguments(&mut self, info: &KindInfo) -> Vec<Option<Argument>> {
        // The choices on which several parameters must agree.
        let (written, item) = (any_type(self.rng), pick(self.rng, ItemType::ALL));
        let (vector, first_way) = (pick(self.rng, &[Type::Vec2, Type::Vec3]), self.rng.bool());
        let bounds = self.rng.u8(1..=3);
        let arguments = info.parameters.iter().map(|parameter| {
            let is_given = match (info.kind, parameter.name) {
                (Kind::Iterator, "count") | (_, "from" | "to") => first_way,
                (_, "list" | "distance") => !first_way,
                (_, "item") => !first_way && percent(self.rng, 80),
                (_, "less_than") => bounds & 1 != 0,
                (_, "greater_than") => bounds & 2 != 0,
                (_, "overlap" | "fail_chance") => percent(self.rng, 30),
                _ => parameter.omitted == Omitted::Required || percent(self.rng, 75),
            };
            is_given.then(|| match (parameter.form, parameter.name) {
                (_, "dynamic") if self.rng.bool() => {
                    Argument::Expr(Expr::constant(Value::Bool(true)))
                }
                (Form::Value(ty), "case") if self.taste.drawing > 0 && self.rng.bool() => {
                    Argument::Expr(Expr { terms: self.drawn(ty), text: String::new() })
                }
                (Form::Value(ty), "expression" | "case" | "distance") => {
                    Argument::Expr(self.computed(ty))
                }
                (Form::Value(ty), _) => Argument::Expr(self.setting(ty)),
                (Form::Expression, "value") if self.rng.bool() => {
                    Argument::Expr(self.setting(written))
                }
                (Form::Expression, "value") => Argument::Expr(self.computed(written)),
                (Form::Expression, _) => Argument::Expr(self.exactly(vector)),
                (Form::Word(words), _) => Argument::Word(self.rng.u8(..words.len() as u8)),
                (Form::Event, _) => Argument::Event(pick(self.rng, &EVENTS).into()),
                (Form::Key { .. }, "index") => Argument::Key(self.key(Type::Int)),
                (Form::Key { .. }, "list") => Argument::Key(self.key(Type::List(item))),
                (Form::Key { .. }, "item") => Argument::Key(self.key(Type::of(item))),
                (Form::Key { .. }, _) => Argument::Key(self.key(written)),
            })
        });
        arguments.collect()
    }
}

fn info(kind: Kind) -> &'static KindInfo {
    kind.info().expect("the kind is built in")
}
