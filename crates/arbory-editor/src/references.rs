//! Where a project's trees, tests and declarations name enums, members, trees, slots, events and
//! the game's nodes.

use std::collections::HashMap;

use arbory_compiler::asset::{Setting, Span};
use arbory_compiler::expression::{Environment, Keys, Meaning, is_keyword, is_name};
use arbory_compiler::text::syntax::Node;
use arbory_compiler::vocabulary::TREE;
use arbory_runtime::kinds::{Form, Kind};
use arbory_runtime::{Sort, Type};

use crate::catalogue::{Catalogue, Mention, is_expression, named_values};
use crate::outline::{Key, Tree, is_kind, statements};
use crate::source::Source;

/// What sort of thing a name stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Referent<'a> {
    Type,
    /// A member of the enum with this name or, for `tree`, a tree.
    Value(&'a str),
    Slot,
    Event,
    /// One of the game's nodes.
    Node,
}

pub(crate) enum Place<'a> {
    /// The first word of a statement.
    Word(Span, &'a str),
    /// A whole string, or a node's name in a trace.
    Plain(Mention<'a>),
    /// Among names with spaces between.
    Listed(Mention<'a>),
    /// In an expression, beside a dot or before a bracket.
    Dotted(Mention<'a>),
    /// In an expression, where a key of that name would hide it.
    Alone(Mention<'a>),
}

pub(crate) struct Reference<'a> {
    pub to: Referent<'a>,
    pub place: Place<'a>,
}

impl<'a> Reference<'a> {
    pub fn name(&self) -> &'a str {
        match &self.place {
            Place::Word(_, word) => word,
            Place::Plain(it) | Place::Listed(it) | Place::Dotted(it) | Place::Alone(it) => {
                it.name()
            }
        }
    }
}

/// The references in one tree or test, or in one file's declarations.
pub(crate) struct References<'a, 'c> {
    catalogue: &'c Catalogue<'a>,
    pub source: &'a Source,
    /// The trees whose keys it can see.
    pub trees: Vec<Tree<'a>>,
    keys: HashMap<&'a str, Key<'a>>,
    key_names: Keys<'a>,
    pub found: Vec<Reference<'a>>,
}

impl<'a> Catalogue<'a> {
    /// Every reference in a file but a `SubTree`'s, which goes by id.
    pub fn references(&self, source: &'a Source) -> impl Iterator<Item = References<'a, '_>> {
        let trees = Tree::all_in(source).map(|tree| self.references_in(tree));
        let tests = statements(source, "test").map(move |test| {
            let mut references = References::new(self, source, self.keys_in_test(test));
            references.trees = self.trees_in_test(test);
            test.children().iter().for_each(|step| references.step(step));
            references
        });
        let mut declared = References::new(self, source, []);
        declared.declarations();
        trees.chain(tests).chain([declared])
    }

    fn references_in(&self, tree: Tree<'a>) -> References<'a, '_> {
        let mut references = References::new(self, tree.source, tree.keys());
        references.trees.push(tree);
        references.plain(tree.node.property("fits"), Referent::Slot);
        for key in tree.keys() {
            let place = Place::Word(key.line.name.span, key.word());
            references.found.push(Reference { to: Referent::Type, place });
            references.plain(key.line.arguments.get(1), Referent::Value(key.word()));
        }
        tree.nodes().for_each(|node| references.node(tree, node));
        references
    }

    /// The keys that a test can see. Where several have one name, the first counts.
    pub fn keys_in_test(&self, test: &'a Node) -> Vec<Key<'a>> {
        let keys = self.trees_in_test(test).into_iter().flat_map(Tree::keys);
        keys.filter(|key| key.is_shared()).collect()
    }

    fn trees_in_test(&self, test: &'a Node) -> Vec<Tree<'a>> {
        let started = test.children().iter().flat_map(trees_in_step).filter_map(Mention::whole);
        self.closure(started.filter_map(|it| self.tree(it.name()).ok()))
    }

    /// The values in a test's step that may be expressions, with their types.
    pub fn expressions_in_step(&self, step: &'a Node) -> Vec<(&'a Setting, Form, Option<Type>)> {
        let test = |it: Option<_>| it.map(|it| (it, Form::Expression, None)).into_iter().collect();
        match step.name.value.as_str() {
            "expect" => test(step.arguments.first()),
            "tick" => test(step.property("until")),
            "stub" | "called" => {
                let node = step.subject().and_then(|it| self.declaration(it));
                let values = step.properties.iter().map(|(name, setting)| {
                    let parameter =
                        node.and_then(|it| it.parameters.iter().find(|it| it.name == name.value));
                    let ty = parameter.map(|it| it.ty);
                    (setting, ty.map_or(Form::Expression, Form::Value), ty)
                });
                values.collect()
            }
            _ => Vec::new(),
        }
    }

    /// The enum that a node switches on. `keys` are its tree's.
    pub fn switched_on(&self, keys: &Keys<'_>, node: &'a Node) -> Option<&'a str> {
        let case = is_kind(node, Kind::Switch).then(|| node.property("case"))??;
        let ty = self.environment(keys).meanings(Mention::whole(case)?.text, None).0?;
        Some(&self.vocabulary().enum_of(ty)?.name)
    }

    /// Keys as the compiler's expressions need them.
    pub fn key_names(&self, keys: impl IntoIterator<Item = Key<'a>>) -> Keys<'a> {
        let mut names = Keys::new();
        for (position, key) in (0..).zip(keys) {
            match self.type_of(key) {
                Some(ty) => _ = names.define(key.name, (position, ty)),
                None => names.tolerate(key.name),
            }
        }
        names
    }

    fn environment<'e>(&'e self, keys: &'e Keys<'_>) -> Environment<'e> {
        Environment::new(keys, &self.names.definitions.nodes, self.vocabulary(), None)
    }
}

fn trees_in_step(step: &Node) -> impl Iterator<Item = &Setting> {
    let names_trees = ["start", "reload"].contains(&step.name.value.as_str());
    step.arguments.first().into_iter().chain(step.property("as")).filter(move |_| names_trees)
}

impl<'a, 'c> References<'a, 'c> {
    fn new(
        catalogue: &'c Catalogue<'a>,
        source: &'a Source,
        in_reach: impl IntoIterator<Item = Key<'a>>,
    ) -> Self {
        let mut keys = HashMap::new();
        in_reach.into_iter().for_each(|key| _ = keys.entry(key.name).or_insert(key));
        let key_names = catalogue.key_names(keys.values().copied());
        Self { catalogue, source, trees: Vec::new(), keys, key_names, found: Vec::new() }
    }

    /// Whether a name alone would be read as something other than a member or a tree.
    pub fn hides(&self, name: &str) -> bool {
        self.keys.contains_key(name) || is_keyword(name)
    }

    fn plain(&mut self, setting: Option<&'a Setting>, to: Referent<'a>) {
        let place = setting.and_then(Mention::whole).map(Place::Plain);
        self.found.extend(place.map(|place| Reference { to, place }));
    }

    /// Names with spaces between. A member may have its enum's name before it.
    fn listed(&mut self, setting: Option<&'a Setting>, to: Referent<'a>) {
        let Some(all) = setting.and_then(Mention::whole) else { return };
        let mut add = |to, bytes| {
            self.found.push(Reference { to, place: Place::Listed(Mention { bytes, ..all }) });
        };
        let mut end = 0;
        for word in all.text.split_whitespace() {
            let start = end + all.text[end..].find(word).unwrap_or(0);
            end = start + word.len();
            match word.split_once('.') {
                Some((owner, member)) if to == Referent::Value(owner) => {
                    add(Referent::Type, start..start + owner.len());
                    add(to, end - member.len()..end);
                }
                _ => add(to, start..end),
            }
        }
    }

    fn expression(&mut self, setting: &'a Setting, form: Form, wanted: Option<Type>) {
        let Some(all) = Mention::whole(setting).filter(|_| is_expression(setting, form)) else {
            return;
        };
        if wanted == Some(Type::Tree) && !is_name(all.text) && self.catalogue.tree(all.text).is_ok()
        {
            return self
                .found
                .push(Reference { to: Referent::Value(TREE), place: Place::Alone(all) });
        }
        let catalogue = self.catalogue;
        let meanings = catalogue.environment(&self.key_names).meanings(all.text, wanted).1;
        let reference = |(bytes, meaning)| {
            let (name, value) =
                (Mention { bytes, ..all }, |ty| catalogue.name_of(ty).map(Referent::Value));
            let (to, place) = match meaning {
                Meaning::Condition => (Referent::Node, Place::Dotted(name)),
                Meaning::Type(_) => (Referent::Type, Place::Dotted(name)),
                Meaning::Dotted(ty) => (value(ty)?, Place::Dotted(name)),
                Meaning::Alone(ty) => (value(ty)?, Place::Alone(name)),
            };
            Some(Reference { to, place })
        };
        self.found.extend(meanings.into_iter().filter_map(reference));
    }

    fn node(&mut self, tree: Tree<'a>, node: &'a Node) {
        let catalogue = self.catalogue;
        let place = Place::Word(node.name.span, &node.name.value);
        self.found.push(Reference { to: Referent::Node, place });
        if is_kind(node, Kind::Slot) {
            self.plain(node.arguments.first(), Referent::Slot);
        } else if is_kind(node, Kind::Root) {
            self.listed(node.property("wake"), Referent::Event);
        } else if let Some(of) = catalogue.switched_on(&self.key_names, node) {
            node.children()
                .iter()
                .for_each(|it| self.listed(it.property("is"), Referent::Value(of)));
        }
        for (name, setting) in named_values(node) {
            match catalogue.form(node, name) {
                Form::Event => self.plain(Some(setting), Referent::Event),
                form => self.expression(setting, form, catalogue.wanted(tree, node, name)),
            }
        }
    }

    /// Calls such as `enter Walk`, with commas or line ends between.
    fn trace(&mut self, setting: Option<&'a Setting>) {
        let Some(all) = setting.and_then(Mention::whole) else { return };
        let mut start = 0;
        for entry in all.text.split([',', '\n']) {
            if let Some((_, name)) = entry.trim().split_once(char::is_whitespace) {
                let end = start + entry.trim_end().len();
                let place = Place::Plain(Mention { bytes: end - name.trim().len()..end, ..all });
                self.found.push(Reference { to: Referent::Node, place });
            }
            start += entry.len() + 1;
        }
    }

    fn step(&mut self, step: &'a Node) {
        self.trace(step.property("trace"));
        if ["stub", "called"].contains(&step.name.value.as_str()) {
            self.plain(step.arguments.first(), Referent::Node);
        }
        trees_in_step(step).for_each(|it| self.plain(Some(it), Referent::Value(TREE)));
        let ty = match (step.name.value.as_str(), step.subject()) {
            ("set", Some(key)) => self.keys.get(key).map(|key| key.word()),
            ("send", Some(event)) => {
                self.plain(step.arguments.first(), Referent::Event);
                self.catalogue.carried(event).and_then(|ty| self.catalogue.name_of(ty))
            }
            _ => None,
        };
        if let Some(ty) = ty {
            self.plain(step.arguments.get(1), Referent::Value(ty));
        }
        for (setting, form, wanted) in self.catalogue.expressions_in_step(step) {
            self.expression(setting, form, wanted);
        }
    }

    fn declarations(&mut self) {
        let source = self.source;
        let words = Sort::ALL.iter().map(|sort| sort.word()).chain(["slot"]);
        let parameters = words.flat_map(|word| statements(source, word)).flat_map(Node::children);
        for line in parameters.chain(statements(source, "event")) {
            let ty = line.arguments.get(1);
            self.plain(ty, Referent::Type);
            if let Some(ty) = ty.and_then(Mention::whole) {
                self.plain(line.arguments.get(2), Referent::Value(ty.name()));
            }
        }
    }
}
