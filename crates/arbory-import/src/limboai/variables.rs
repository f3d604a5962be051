//! A scope's variables: how tasks use them, and what keeps their keys up to date.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;

use arbory_messages::{Message, message};
use arbory_runtime::Type;

use super::plan::Plan;
use super::properties::{get_property, set_property};
use super::tree::Converter;
use super::values::{literal, spelt};
use crate::RemarkKind;
use crate::draft::{Declared, Helper, Node, Origin, Tree, helper};
use crate::expr::{Expr, Key, Operator};
use crate::report::{list_if_any, quote};

/// A tree that is being converted, which is one scope of LimboAI's.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub name: String,
    pub plan: Plan<'a>,
    pub is_called: bool,
    /// Whether the task that is being converted never runs.
    pub is_idle: bool,
    /// Whether a task finds a node by its path.
    pub has_paths: bool,
    /// How many `BTNewScope`s it has had so far.
    pub inner_scopes: usize,
    pub drafts: Vec<Node>,
    pub helpers: Vec<Helper>,
    /// For each variable that is used, whether the first use writes it.
    first_uses: BTreeMap<String, bool>,
    written: BTreeSet<String>,
    /// The types that uses have suggested.
    hints: HashMap<String, Type>,
    /// For each variable of a cooldown, the helper that holds the time at which it ends.
    deadlines: BTreeMap<String, usize>,
}

/// The deadline of a cooldown that is not running.
const NEVER: Expr = Expr::Int(-1);

pub(super) fn key(name: &str) -> Key {
    Key::Own(name.into())
}

/// One node that takes these steps.
pub(super) fn in_turn(mut steps: Vec<Node>, origin: &Origin) -> Node {
    match steps.len() {
        1 => steps.remove(0),
        _ => Node::built_in("Sequence", origin).over(steps),
    }
}

impl<'a> Scope<'a> {
    pub fn new(name: String, plan: Plan<'a>, is_called: bool) -> Self {
        Self { name, plan, is_called, ..Self::default() }
    }

    pub fn read(&mut self, name: &str) -> Expr {
        if !self.is_idle {
            self.first_uses.entry(name.into()).or_insert(false);
        }
        Expr::Key(key(name))
    }

    pub fn write(&mut self, name: &str) -> Key {
        if !self.is_idle {
            self.first_uses.entry(name.into()).or_insert(true);
            self.written.insert(name.into());
        }
        key(name)
    }

    /// The step that takes a variable's new value to the property that it is bound to.
    pub fn write_through(&self, name: &str, origin: &Origin) -> Option<Node> {
        let (path, ty) = (self.plan.bindings.get(name)?, self.plan.ty(name)?);
        set_property(path, ty, Expr::Key(key(name)), origin).ok()
    }

    /// Writes a variable, and any property that it is bound to.
    pub fn set(&mut self, name: &str, value: Expr, origin: &Origin) -> Node {
        let set = Node::set(self.write(name), value, origin);
        in_turn([set].into_iter().chain(self.write_through(name, origin)).collect(), origin)
    }

    pub fn hint(&mut self, name: &str, ty: Option<Type>) {
        if let Some(ty) = ty {
            self.hints.entry(name.into()).or_insert(ty);
        }
    }

    /// As far as it is known yet.
    pub fn ty(&self, name: &str) -> Option<Type> {
        self.plan.ty(name).or_else(|| self.hints.get(name).copied())
    }

    pub fn knows(&self, name: &str) -> bool {
        self.plan.get(name).is_some() || self.first_uses.contains_key(name)
    }

    pub fn node_at(&mut self, path: &str) -> Expr {
        self.has_paths = true;
        match path {
            "" => Expr::Null,
            _ => Expr::Call("NodeAt", Type::Entity, vec![Expr::Text(path.into())]),
        }
    }

    /// The key for the time at which a cooldown's variable turns false. `first` starts it at once.
    pub fn deadline(&mut self, name: &str, first: Option<f64>) -> Key {
        let position = *self.deadlines.entry(name.into()).or_insert(self.helpers.len());
        if position == self.helpers.len() {
            let note = "When a cooldown ends, or -1.";
            helper(&mut self.helpers, &format!("{name}_until"), note, Some(NEVER));
        }
        if let Some(seconds) = first.filter(|_| !self.is_idle) {
            self.helpers[position].default = Some(Expr::Float(seconds));
        }
        Key::Helper(position)
    }

    /// The steps that bring keys up to date before each tick.
    fn upkeep(&self, origin: &Origin, unbound: &mut Vec<&'a str>) -> Vec<Node> {
        let mut steps = Vec::new();
        for (name, path) in &self.plan.bindings {
            match self.plan.ty(name).and_then(|ty| get_property(path, ty).ok()) {
                Some(value) => steps.push(Node::set(key(name), value, origin)),
                None => unbound.push(name),
            }
        }
        for (name, &position) in &self.deadlines {
            let until = Key::Helper(position);
            let has_come = Expr::Now.binary(Operator::GreaterOrEqual, Expr::Key(until.clone()));
            let is_set = Expr::Key(until.clone()).read_as(Type::Float);
            let is_over =
                is_set.binary(Operator::GreaterOrEqual, Expr::Zero).binary(Operator::And, has_come);
            let mut ends = vec![
                Node::set(key(name), Expr::Bool(false), origin),
                Node::set(until, NEVER, origin),
            ];
            ends.extend(self.write_through(name, origin));
            steps.push(Node { enabled: Some(is_over), ..in_turn(ends, origin) });
        }
        steps
    }

    /// The steps that find the nodes of paths. A node that the game or a call has given stays.
    fn prefetches(&mut self, origin: &Origin) -> Vec<Node> {
        let paths = self
            .plan
            .variables
            .iter()
            .filter_map(|it| Some((it.name, self.plan.prefetched(it.name)?)));
        let paths: Vec<_> = paths.filter(|it| !it.1.is_empty()).collect();
        let step = |(name, path)| Node {
            enabled: Some(Expr::Key(key(name)).binary(Operator::Equal, Expr::Null)),
            ..Node::set(key(name), self.node_at(path), origin)
        };
        paths.into_iter().map(step).collect()
    }

    /// The plan's variables, the cooldowns', and those that a subtree writes before it reads them.
    fn declared(&self, remarks: &mut Vec<(RemarkKind, Message)>) -> Vec<Declared> {
        let mut declared = Vec::new();
        for variable in
            self.plan.variables.iter().filter(|it| !self.deadlines.contains_key(it.name))
        {
            let (name, ty) = (variable.name, self.plan.ty(variable.name));
            let value = literal(variable.value);
            if value.is_none() || ty.is_none() && !["Nil", "Array"].contains(&variable.class) {
                let text = spelt(variable.value).unwrap_or_else(|| variable.class.into());
                let message =
                    message!("import-limbo-variable", name = quote(name), value = quote(&text));
                remarks.push((RemarkKind::Unconverted, message));
            } else if variable.class.ends_with('i') {
                remarks.push((
                    RemarkKind::Changed,
                    message!("import-limbo-int-vector", name = quote(name)),
                ));
            }
            let default = match value {
                Some(Expr::Null) if variable.class == "Array" => Some(Expr::List(Vec::new())),
                value => value.filter(|it| *it != Expr::Null && ty != Some(Type::Entity)),
            };
            declared.push(Declared { name: name.into(), ty, default });
        }
        for (name, &position) in &self.deadlines {
            let default = Some(Expr::Bool(self.helpers[position].default != Some(NEVER)));
            declared.push(Declared { name: name.clone(), ty: Some(Type::Bool), default });
        }
        let unplanned = self.written.iter().filter(|it| {
            self.is_called && self.plan.get(it).is_none() && !self.deadlines.contains_key(*it)
        });
        let (own, shared): (Vec<_>, Vec<_>) = unplanned.partition(|it| self.first_uses[*it]);
        if let Some(names) = list_if_any(own.iter().map(|it| it.as_str())) {
            remarks.push((RemarkKind::Inferred, message!("import-limbo-own", names = names)));
        }
        if let Some(names) = list_if_any(shared.into_iter().map(String::as_str)) {
            remarks.push((RemarkKind::Changed, message!("import-limbo-shared", names = names)));
        }
        declared.extend(own.into_iter().map(|name| Declared {
            name: name.clone(),
            ty: None,
            default: None,
        }));
        declared
    }
}

impl Converter<'_> {
    /// Makes the current scope into the tree that will have this position in the draft.
    pub fn finish_scope(&mut self, mut top: Node, origin: &Origin, position: usize) -> Tree {
        let mut scope = mem::take(&mut self.scope);
        let (mut remarks, mut unbound) = (Vec::new(), Vec::new());
        let named = |name: &str, node: Node| Node { name: Some(name.into()), ..node };
        let upkeep = scope.upkeep(origin, &mut unbound);
        if !upkeep.is_empty() {
            let service = Node::built_in("Service", origin).with("every", Expr::Int(0));
            top = named("Update keys", service.over([in_turn(upkeep, origin), top]));
        }
        let prefetches = scope.prefetches(origin);
        if !prefetches.is_empty() {
            let once = Node::built_in("Filter", origin).with("limit", Expr::Int(1));
            let once = once
                .word("blocked", "optional")
                .over([Node::built_in("Sequence", origin).over(prefetches)]);
            top = in_turn(vec![named("Find nodes", once), top], origin);
        }
        if let Some(names) =
            list_if_any(scope.plan.bindings.keys().copied().filter(|it| !unbound.contains(it)))
        {
            remarks.push((RemarkKind::Changed, message!("import-limbo-bound", names = names)));
        }
        if let Some(names) = list_if_any(unbound) {
            let why = message!("import-limbo-no-accessor");
            remarks.push((
                RemarkKind::Unconverted,
                message!("import-limbo-unbound", names = names, why = why),
            ));
        }
        if scope.has_paths || !scope.plan.bindings.is_empty() {
            remarks.push((RemarkKind::Changed, message!("import-limbo-paths")));
        }
        let declared = scope.declared(&mut remarks);
        remarks.into_iter().for_each(|(kind, message)| self.draft.remark(kind, origin, message));
        let mut hints: Vec<_> = scope.hints.into_iter().collect();
        hints.sort_by(|a, b| a.0.cmp(&b.0));
        let typed_keys = hints.into_iter().map(|(name, ty)| (Key::Own(name), ty)).collect();
        self.cooldowns.insert(position, scope.deadlines.into_keys().collect());
        let (drafts, helpers) = (scope.drafts, scope.helpers);
        Tree { drafts, helpers, declared, typed_keys, ..Tree::new(scope.name, origin.clone(), top) }
    }
}
