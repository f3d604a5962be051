//! Where floats flow in a project: among keys, through calls, and in events.

use std::collections::HashMap;

use arbory_runtime::Scope;
use arbory_runtime::blob::{Argument, Expr, KeyData, NodeData, Target, TreeData};
use arbory_runtime::kinds::{Form, Kind};

use super::holds_floats;
use crate::compile::graph::Graph;
use crate::compile::unit::Unit;

/// How many keys and terms may be copied by expanding calls, beyond [`COPIES`] of the project's own.
/// Past that, calls are not followed. Many callers of one large tree would cost the product of the two.
const ALLOWANCE: usize = 200_000;
const COPIES: usize = 8;

/// Every float variable, and every write to one that is not a literal.
///
/// Calls are expanded as the linker expands them, so what one caller binds says nothing of another.
#[derive(Default)]
pub(super) struct Flow<'a> {
    pub variables: Vec<Variable<'a>>,
    pub writes: Vec<Write<'a>>,
    /// For each expanded call, the variable of each of its tree's float keys.
    pub calls: Vec<Vec<Option<Bound<'a>>>>,
}

/// A key of one agent, call or crowd, or the value of an event.
#[derive(Default)]
pub(super) struct Variable<'a> {
    /// Its declaration, if it is a group or global key.
    pub shared: Option<&'a KeyData>,
    /// Whether something writes it whose values are not known, such as one of the game's nodes.
    pub has_unknown_writer: bool,
}

/// The variable that a key stands for in one call.
#[derive(Clone, Copy)]
pub(super) struct Bound<'a> {
    pub variable: usize,
    /// For a `param` that is a caller's key, the outermost binding, which names that key.
    pub binding: Option<Place<'a>>,
}

/// A parameter of a node, by the positions of its tree and the node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place<'a> {
    pub tree: usize,
    pub node: usize,
    pub parameter: &'a str,
}

pub(super) struct Write<'a> {
    pub target: Bound<'a>,
    pub source: Source<'a>,
    pub place: Place<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// An expression, with the position of its call in [`Flow::calls`].
    Expr(&'a Expr, usize),
    /// An event's variable.
    Event(usize),
}

/// What one node does to floats. Keys are known by their positions in its tree.
enum Effect<'a> {
    Set(u32, &'a Expr),
    Send(&'a str, &'a Expr),
    Receive(u32, &'a str),
    Output(u32),
    /// A `SubTree` or a `Slot`.
    Call,
}

/// A tree's effects, each with its node.
#[derive(Default)]
struct Summary<'a> {
    effects: Vec<(usize, Effect<'a>)>,
    /// The keys and terms in it with its calls expanded; 0 if it has no effect on any float.
    size: usize,
}

struct Builder<'a> {
    units: &'a [Unit],
    graph: &'a Graph<'a>,
    /// The trees that fit each slot and have effects, with the sum of their sizes.
    jobs: HashMap<&'a str, (Vec<usize>, usize)>,
    flow: Flow<'a>,
    /// The variables of group and global keys, and those of the present root's agent keys.
    shared: HashMap<(Scope, &'a str), usize>,
    agent: HashMap<&'a str, usize>,
    events: HashMap<&'a str, usize>,
}

impl<'a> Flow<'a> {
    /// `order` has the positions of the sound trees, callees first.
    pub fn new(units: &'a [Unit], order: &[usize], graph: &'a Graph<'a>) -> Self {
        let (jobs, flow, shared, agent, events) = Default::default();
        let mut builder = Builder { units, graph, jobs, flow, shared, agent, events };
        let mut summaries: Vec<Summary<'_>> = units.iter().map(|_| Summary::default()).collect();
        let mut allowance = ALLOWANCE;
        for &tree in order {
            let data = &units[tree].data;
            let (effects, own) = (effects_of(data), own_size(data));
            let mut size =
                if effects.iter().any(|it| !matches!(it.1, Effect::Call)) { own } else { 0 };
            for (node, _) in effects.iter().filter(|it| matches!(it.1, Effect::Call)) {
                let node = &data.nodes[*node];
                let (callees, callee_size) = match &node.target {
                    Target::Tree { id, .. } => (1, summaries[graph.position(*id)].size),
                    _ => builder.jobs_of(node).map_or((0, 0), |it| (it.0.len(), it.1)),
                };
                if callee_size > 0 {
                    let bindings = node.bindings().iter().map(|it| it.1.terms.len()).sum::<usize>();
                    size = size
                        .max(own)
                        .saturating_add(callee_size)
                        .saturating_add(callees * bindings);
                }
            }
            if let Some(slot) = data.fits.as_deref().filter(|_| size > 0) {
                let (trees, total) = builder.jobs.entry(slot).or_default();
                trees.push(tree);
                *total = total.saturating_add(size);
            }
            allowance += COPIES * own;
            summaries[tree] = Summary { effects, size };
        }

        let mut is_called = vec![false; units.len()];
        for &root in order.iter().rev() {
            if !is_called[root] && summaries[root].size > 0 {
                let left = allowance.checked_sub(summaries[root].size);
                allowance = left.unwrap_or(allowance);
                builder.expand(root, left.is_some(), &summaries, &mut is_called);
            }
        }
        builder.flow
    }
}

impl<'a> Builder<'a> {
    fn jobs_of(&self, node: &NodeData) -> Option<&(Vec<usize>, usize)> {
        let Target::Slot { name, .. } = &node.target else { return None };
        self.jobs.get(name.as_str())
    }

    /// Adds an agent that runs `root`, and the trees beneath that if it `follows_calls`.
    fn expand(
        &mut self,
        root: usize,
        follows_calls: bool,
        summaries: &[Summary<'a>],
        is_called: &mut [bool],
    ) {
        self.agent = HashMap::new();
        let mut waiting = vec![(root, self.add_call(root, None))];
        while let Some((tree, call)) = waiting.pop() {
            for &(node, ref effect) in &summaries[tree].effects {
                let data = &self.units[tree].data.nodes[node];
                let place = |parameter| Place { tree, node, parameter };
                match *effect {
                    Effect::Set(key, expr) => {
                        self.write(self.bound(call, key), Source::Expr(expr, call), place("value"));
                    }
                    Effect::Send(event, expr) => {
                        let target = Bound { variable: self.event(event), binding: None };
                        self.write(Some(target), Source::Expr(expr, call), place("value"));
                    }
                    Effect::Receive(key, event) => {
                        let source = Source::Event(self.event(event));
                        self.write(self.bound(call, key), source, place("into"));
                    }
                    Effect::Output(key) => self.write_unknown(call, key),
                    Effect::Call if follows_calls => {
                        let callees = match &data.target {
                            Target::Tree { id, .. } => vec![self.graph.position(*id)],
                            _ => self.jobs_of(data).map(|it| it.0.clone()).unwrap_or_default(),
                        };
                        for callee in callees.into_iter().filter(|&it| summaries[it].size > 0) {
                            is_called[callee] = true;
                            waiting.push((callee, self.add_call(callee, Some((call, place(""))))));
                        }
                    }
                    Effect::Call => {
                        let keys = data.bindings().iter().filter_map(|(_, expr)| expr.as_key());
                        keys.for_each(|key| self.write_unknown(call, key));
                    }
                }
            }
        }
    }

    /// Finds or makes the variables of a tree's keys. `caller` is the call and node that run it.
    fn add_call(&mut self, tree: usize, caller: Option<(usize, Place<'a>)>) -> usize {
        let units = self.units;
        let bindings =
            caller.iter().flat_map(|(_, at)| units[at.tree].data.nodes[at.node].bindings());
        let bindings: HashMap<&str, &Expr> = bindings.map(|(name, expr)| (&**name, expr)).collect();
        let keys = units[tree].data.keys.iter().map(|key| {
            holds_floats(key).then_some(())?;
            let given = bindings.get(&*key.name).filter(|_| key.scope == Scope::Param);
            let Some((&expr, (call, at))) = given.zip(caller) else {
                return Some(Bound { variable: self.variable_of(key), binding: None });
            };
            let place = Place { parameter: &key.name, ..at };
            if let Some(theirs) =
                expr.as_alias(&units[at.tree].data.keys).and_then(|key| self.bound(call, key))
            {
                return Some(Bound { binding: theirs.binding.or(Some(place)), ..theirs });
            }
            let own = Some(Bound { variable: self.variable_of(key), binding: None });
            self.write(own, Source::Expr(expr, call), place);
            own
        });
        let keys = keys.collect();
        self.flow.calls.push(keys);
        self.flow.calls.len() - 1
    }

    fn variable_of(&mut self, key: &'a KeyData) -> usize {
        let mut add = || {
            let shared = key.scope.spans_agents().then_some(key);
            self.flow.variables.push(Variable { shared, has_unknown_writer: shared.is_some() });
            self.flow.variables.len() - 1
        };
        match key.scope {
            Scope::Local | Scope::Param => add(),
            Scope::Agent | Scope::Const => *self.agent.entry(&key.name).or_insert_with(add),
            _ => *self.shared.entry((key.scope, &key.name)).or_insert_with(add),
        }
    }

    fn event(&mut self, name: &'a str) -> usize {
        *self.events.entry(name).or_insert_with(|| {
            self.flow.variables.push(Variable::default());
            self.flow.variables.len() - 1
        })
    }

    fn bound(&self, call: usize, key: u32) -> Option<Bound<'a>> {
        self.flow.calls[call][key as usize]
    }

    /// A literal is left out, as a default is: a stamp that is reset to 0 is still a stamp.
    fn write(&mut self, target: Option<Bound<'a>>, source: Source<'a>, place: Place<'a>) {
        let is_literal = matches!(source, Source::Expr(expr, _) if expr.as_constant().is_some());
        let target = target.filter(|_| !is_literal);
        self.flow.writes.extend(target.map(|target| Write { target, source, place }));
    }

    fn write_unknown(&mut self, call: usize, key: u32) {
        if let Some(bound) = self.bound(call, key) {
            self.flow.variables[bound.variable].has_unknown_writer = true;
        }
    }
}

fn own_size(tree: &TreeData) -> usize {
    let terms = tree.nodes.iter().flat_map(NodeData::expressions).map(|it| it.terms.len());
    tree.keys.len() + tree.nodes.len() + terms.sum::<usize>()
}

fn effects_of(tree: &TreeData) -> Vec<(usize, Effect<'_>)> {
    let mut effects = Vec::new();
    for (position, node) in tree.nodes.iter().enumerate() {
        let (event, value) = (node.event(), node.argument("value"));
        let mut add = |effect| effects.push((position, effect));
        match (node.kind, event, value) {
            (Kind::SubTree | Kind::Slot, ..) => add(Effect::Call),
            (Kind::SendEvent, Some(event), Some(Argument::Expr(expr))) => {
                add(Effect::Send(event, expr))
            }
            _ => {}
        }
        for (slot, argument) in node.arguments.iter().enumerate() {
            let Some(Argument::Key(key)) = *argument else { continue };
            let form = node.kind.info().map(|info| info.parameters[slot].form);
            let is_read = matches!(form, Some(Form::Key { written: false }));
            match (node.kind, event, value) {
                _ if is_read || !holds_floats(&tree.keys[key as usize]) => {}
                (Kind::SetBlackboard, _, Some(Argument::Expr(expr))) => add(Effect::Set(key, expr)),
                (_, Some(event), _) => add(Effect::Receive(key, event)),
                _ => add(Effect::Output(key)),
            }
        }
    }
    effects
}
