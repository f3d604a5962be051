//! The game's nodes: their sorts and ports, from their models and their uses.

use std::collections::{HashMap, HashSet};

use arbory_messages::message;
use arbory_runtime::{Declaration, Parameter, Sort};

use crate::RemarkKind;
use crate::draft::{Direction, Draft, Kind, Model, Node, Origin, Port, append};
use crate::names::{Names, visible};
use crate::report::{list, quote};

/// What is added to the name of a port that is both read and written, to name its output.
const OUTPUT_SUFFIX: &str = "_out";

#[derive(Default)]
pub(crate) struct Signatures {
    pub all: Vec<Signature>,
    positions: HashMap<String, usize>,
}

pub(crate) struct Signature {
    pub name: String,
    pub sort: Sort,
    pub doc: String,
    pub ports: Vec<KnownPort>,
    /// Its first model or, if it has none, its first use.
    pub origin: Origin,
    /// Whether a model or an existing declaration describes it.
    pub is_described: bool,
    pub uses: usize,
    positions: HashMap<String, usize>,
    /// The docs of its models.
    docs: HashSet<String>,
    /// The sorts that models and uses state.
    stated: Vec<Sort>,
    /// The fewest and the most children of any use.
    children: (usize, usize),
}

pub(crate) struct KnownPort {
    pub port: Port,
    /// The name of the parameter that reads it.
    pub input: Option<String>,
    /// The name of the parameter that writes it.
    pub output: Option<String>,
    /// How many uses give it a value.
    pub uses: usize,
    /// Whether only its uses tell of it.
    pub is_inferred: bool,
}

impl Signatures {
    /// Also turns the uses that cannot be of the chosen sort into stand-ins.
    pub fn new(
        draft: &mut Draft,
        trees: &[usize],
        existing: &HashMap<&str, Option<&Declaration>>,
    ) -> Self {
        let mut signatures = Self::default();
        for model in std::mem::take(&mut draft.models) {
            signatures.entry(&model.name, &model.origin).add_model(model, draft);
        }
        for node in trees.iter().flat_map(|&tree| draft.trees[tree].nodes()) {
            if let Kind::Game(name, sort) = &node.kind {
                let signature = signatures.entry(name, &node.origin);
                // A condition's parents rely on its being a test.
                let suits = |declared: Sort| {
                    *sort != Some(Sort::Condition)
                        || matches!(declared, Sort::Condition | Sort::Instant)
                };
                if let (false, Some(Some(declared))) =
                    (signature.is_described, existing.get(name.as_str()))
                    && suits(declared.sort)
                {
                    signature.adopt(declared);
                }
                signature.add_use(node);
            }
        }
        for signature in &mut signatures.all {
            signature.choose_sort(draft);
            signature.name_parameters(draft);
        }
        for &tree in trees {
            draft.trees[tree].edit(|node, _| {
                let Kind::Game(name, _) = &node.kind else { return };
                let why = match (is_branch(signatures.get(name).1.sort), node.children.len()) {
                    (true, 0) => message!("import-needs-child", name = quote(name)),
                    (false, 1..) => message!("import-leaf-with-children", name = quote(name)),
                    _ => return,
                };
                node.give_up(why);
            });
        }
        signatures
    }

    /// The position and the signature of a node that is used.
    pub fn get(&self, name: &str) -> (usize, &Signature) {
        let position = self.positions[name];
        (position, &self.all[position])
    }

    fn entry(&mut self, name: &str, origin: &Origin) -> &mut Signature {
        let position = *self.positions.entry(name.into()).or_insert(self.all.len());
        if position == self.all.len() {
            let (doc, ports, is_described, uses, positions, docs, stated) = Default::default();
            self.all.push(Signature {
                name: name.into(),
                sort: Sort::Action,
                doc,
                ports,
                origin: origin.clone(),
                is_described,
                uses,
                positions,
                docs,
                stated,
                children: (usize::MAX, 0),
            });
        }
        &mut self.all[position]
    }
}

fn is_branch(sort: Sort) -> bool {
    matches!(sort, Sort::Decorator | Sort::Composite)
}

impl Signature {
    /// The position and the description of a port that is used.
    pub fn port(&self, name: &str) -> (usize, &KnownPort) {
        let position = self.positions[name];
        (position, &self.ports[position])
    }

    fn add_port(&mut self, port: Port, is_inferred: bool) -> &mut KnownPort {
        let position = *self.positions.entry(port.name.clone()).or_insert(self.ports.len());
        if position == self.ports.len() {
            self.ports.push(KnownPort { port, input: None, output: None, uses: 0, is_inferred });
        }
        &mut self.ports[position]
    }

    fn state(&mut self, sort: Sort) {
        if !self.stated.contains(&sort) {
            self.stated.push(sort);
        }
    }

    fn add_model(&mut self, model: Model, draft: &mut Draft) {
        self.state(model.sort);
        if self.docs.insert(model.doc.clone()) {
            append(&mut self.doc, &model.doc);
        }
        let mut differing = Vec::new();
        for port in model.ports {
            let known = &mut self.add_port(port.clone(), false).port;
            if known.direction != port.direction
                || known.ty.zip(port.ty).is_some_and(|(a, b)| a != b)
            {
                differing.push(port.name);
            }
            if known.direction != port.direction {
                known.direction = Direction::Both;
            }
            known.ty = known.ty.or(port.ty);
        }
        self.is_described = true;
        if !differing.is_empty() {
            let (name, ports) = (quote(&self.name), list(differing.iter().map(String::as_str)));
            let message = message!("import-models-differ", name = name, ports = ports);
            draft.remark(RemarkKind::Changed, &model.origin, message);
        }
    }

    /// Takes an existing declaration for its model.
    fn adopt(&mut self, declared: &Declaration) {
        self.is_described = true;
        self.state(declared.sort);
        for Parameter { name, ty, output, .. } in &declared.parameters {
            // The inverse of `name_parameters`.
            let read = name.strip_suffix(OUTPUT_SUFFIX).filter(|_| *output);
            let name =
                name.strip_suffix('_').filter(|it| Parameter::is_reserved(it)).unwrap_or(name);
            if let Some(&position) = read.and_then(|name| self.positions.get(name)) {
                self.ports[position].port.direction = Direction::Both;
            } else {
                let direction = if *output { Direction::Out } else { Direction::In };
                let (name, ty, doc) = (name.into(), Some(*ty), String::new());
                self.add_port(Port { name, direction, ty, default: None, doc }, false);
            }
        }
    }

    fn add_use(&mut self, node: &Node) {
        if let Kind::Game(_, Some(sort)) = node.kind {
            self.state(sort);
        }
        self.uses += 1;
        let count = node.children.len();
        self.children = (self.children.0.min(count), self.children.1.max(count));
        for (name, value) in &node.arguments {
            // A key alone does not show whether the node reads it or writes it.
            let (ty, default, doc) = Default::default();
            let port = Port { name: name.clone(), direction: Direction::Both, ty, default, doc };
            let known = self.add_port(port, true);
            known.uses += usize::from(!value.is_blank());
            if known.is_inferred && value.key().is_none() && !value.is_blank() {
                known.port.direction = Direction::In;
            }
        }
    }

    fn choose_sort(&mut self, draft: &mut Draft) {
        let states = |sort| self.stated.contains(&sort);
        let leaves: Vec<Sort> = self.stated.iter().copied().filter(|&it| !is_branch(it)).collect();
        let (fewest, most) = self.children;
        let has_children = match leaves.is_empty() {
            true => most > 0 || !self.stated.is_empty(),
            false => most > 0 && fewest > 0,
        };
        self.sort = match leaves[..] {
            _ if has_children && (most > 1 || states(Sort::Composite)) => Sort::Composite,
            _ if has_children => Sort::Decorator,
            [Sort::Condition] => Sort::Condition,
            [_, ..] if !states(Sort::Action) => Sort::Instant,
            _ => Sort::Action,
        };
        let mut why = message!("import-models-disagree");
        for known in self.ports.iter_mut().filter(|it| it.is_inferred) {
            if self.sort == Sort::Condition || known.uses == 0 {
                known.port.direction = Direction::In;
            }
        }
        let writes = self.ports.iter().any(|it| it.port.direction != Direction::In);
        if self.sort == Sort::Condition && writes {
            (self.sort, why) = (Sort::Instant, message!("import-condition-outputs"));
        }
        if self.stated.iter().any(|&stated| stated != self.sort) {
            let message = message!(
                "import-sort",
                name = quote(&self.name),
                sort = self.sort.word(),
                why = why
            );
            draft.remark(RemarkKind::Inferred, &self.origin, message);
        }
    }

    fn name_parameters(&mut self, draft: &mut Draft) {
        let mut taken = Names::of(self.ports.iter().map(|it| it.port.name.as_str()));
        for known in &mut self.ports {
            let (old, node) = (&known.port.name, quote(&self.name));
            let mut name = old.clone();
            if Parameter::is_reserved(old) || visible(old) != *old {
                let suffix = if Parameter::is_reserved(old) { "_" } else { "" };
                name = taken.fresh(&(visible(old) + suffix));
                let (old, name) = (quote(old), quote(&name));
                let message = message!("import-port-renamed", old = old, node = &node, name = name);
                draft.remark(RemarkKind::Renamed, &self.origin, message);
            }
            (known.input, known.output) = match known.port.direction {
                Direction::In => (Some(name), None),
                Direction::Out => (None, Some(name)),
                Direction::Both => {
                    let output = taken.fresh(&(visible(old) + OUTPUT_SUFFIX));
                    if !known.is_inferred {
                        let (old, output) = (quote(old), quote(&output));
                        let message = message!(
                            "import-port-both-ways",
                            node = node,
                            old = old,
                            output = output
                        );
                        draft.remark(RemarkKind::Renamed, &self.origin, message);
                    }
                    (Some(name), Some(output))
                }
            };
        }
    }
}
