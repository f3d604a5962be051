//! The game's own tasks, which become declared nodes.

use std::collections::{HashMap, HashSet};

use arbory_messages::message;
use arbory_runtime::{Sort, Type};

use super::parameters::Parameter;
use super::script::{Export, Subject};
use super::scripts::Script;
use super::task::{Family, Task};
use super::tree::Converter;
use super::values::{literal, parameter_type, spelt, type_named, type_of};
use super::variables::key;
use super::variant::Variant;
use crate::RemarkKind;
use crate::draft::{Direction, Model, Node, Port};
use crate::expr::Expr;
use crate::names::Names;
use crate::report::{list, list_if_any, quote};

/// How LimboAI's editor knows a property that names a variable.
const SUFFIX: &str = "_var";

/// A port, and where a task gets its argument.
struct Link<'s> {
    port: Port,
    export: Option<&'s Export>,
    /// The variable, if the script names it and no export does.
    variable: Option<&'s str>,
    names_variable: bool,
}

impl<'a> Converter<'a> {
    pub fn custom(
        &mut self,
        task: &Task<'a>,
        family: Option<Family>,
        script: Option<&Script>,
        children: Vec<Node>,
    ) -> Node {
        // Without a script, it is a class that the game has written in C++.
        let name = script.map_or(task.class(), |it| &it.name);
        let lineage = script.map_or(&[][..], |it| &it.lineage);
        let sort = match family {
            Some(Family::Composite) => Some(Sort::Composite),
            Some(Family::Decorator) => Some(Sort::Decorator),
            _ if !children.is_empty() => None,
            _ if task.class() == "BTCondition" && !lineage.iter().any(|it| it.may_run) => {
                Some(Sort::Condition)
            }
            _ => Some(Sort::Action),
        };
        let links = script.map(links).unwrap_or_default();
        self.spent +=
            lineage.iter().map(|it| it.exports.len() + it.accesses.len()).sum::<usize>() * 16;
        if self.scripts.modelled.take(name) {
            self.describe(task, name, sort, script, &links);
        }
        let mut node = Node::game(name, sort, &task.origin).over(children);
        let mut taken = Names::of(links.iter().map(|it| it.port.name.as_str()));
        for Link { port, export, variable, names_variable } in &links {
            let saved = export.and_then(|it| task.resource.get(&it.name));
            node = match (export, saved) {
                (None, _) => self.bind(node, port, variable.unwrap_or_default()),
                (Some(export), _) if *names_variable => {
                    let default = export.default.as_ref().ok().and_then(Option::as_ref);
                    self.bind(
                        node,
                        port,
                        saved.or(default).and_then(Variant::text).unwrap_or_default(),
                    )
                }
                (_, Some(value)) => self.give(node, &port.name, value),
                (_, None) => node,
            };
        }
        let exported: HashSet<&str> =
            links.iter().filter_map(|it| Some(&*it.export?.name)).collect();
        for (property, value) in task.others().into_iter().filter(|it| !exported.contains(it.0)) {
            node = match (short_name(property), value) {
                (Some(short), Variant::Text(variable)) => {
                    let name = taken.fresh(if task.resource.get(short).is_some() {
                        property
                    } else {
                        short
                    });
                    let direction =
                        if sort == Some(Sort::Condition) { Direction::In } else { Direction::Both };
                    self.bind(
                        node,
                        &Port { name, direction, ty: None, default: None, doc: String::new() },
                        variable,
                    )
                }
                (_, Variant::Null) => node,
                _ => self.give(node, &taken.fresh(property), value),
            };
        }
        node
    }

    /// Adds a node's model to the draft, and what was inferred of it to the report.
    fn describe(
        &mut self,
        task: &Task<'a>,
        name: &str,
        sort: Option<Sort>,
        script: Option<&Script>,
        links: &[Link<'_>],
    ) {
        let (node, origin) = (quote(name), &task.origin);
        if !matches!(sort, Some(Sort::Action | Sort::Condition)) {
            self.differs(task, message!("import-limbo-scripted-branch", node = &node));
        }
        let Some(text) = script.and_then(|it| it.lineage.first()) else {
            let path = quote(script.map_or(name, |it| &it.path));
            return self
                .differs(task, message!("import-limbo-no-script", path = path, node = node));
        };
        let variables = |direction| {
            links
                .iter()
                .filter(move |it| it.names_variable && it.port.direction != direction)
                .map(|it| it.port.name.as_str())
        };
        if let Some(ports) = list_if_any(variables(Direction::Out)) {
            self.draft.remark(
                RemarkKind::Inferred,
                origin,
                message!("import-limbo-inputs", node = &node, ports = ports),
            );
        }
        if let Some(ports) = list_if_any(variables(Direction::In)) {
            self.draft.remark(
                RemarkKind::Inferred,
                origin,
                message!("import-limbo-outputs", node = &node, ports = ports),
            );
        }
        for link in links {
            if let Some(Export { default: Err(value), name, .. }) = link.export {
                let (name, value) = (quote(name), quote(value));
                let message =
                    message!("import-limbo-default", name = name, node = &node, value = value);
                self.draft.remark(RemarkKind::Unconverted, origin, message);
            }
        }
        let ports = links.iter().map(|it| it.port.clone()).collect();
        let (sort, doc) = (sort.unwrap_or(Sort::Composite), text.doc.clone());
        self.draft.models.push(Model {
            name: name.into(),
            sort,
            doc,
            ports,
            origin: origin.clone(),
        });
    }

    /// Binds a port to a variable, unless the variable's name is empty.
    fn bind(&mut self, mut node: Node, port: &Port, variable: &str) -> Node {
        if variable.is_empty() {
            return node;
        }
        self.scope.hint(variable, port.ty.filter(|it| !Type::Float.accepts(*it)));
        if port.direction != Direction::Out {
            self.scope.read(variable);
        }
        if port.direction != Direction::In {
            self.scope.write(variable);
            if self.scope.plan.bindings.contains_key(variable) {
                node = node.mark(message!("import-limbo-not-through", name = quote(variable)));
            }
        }
        node.with(&port.name, Expr::Key(key(variable)))
    }

    /// Gives a port a plain value, or that of a `BBParam`.
    fn give(&mut self, node: Node, port: &str, value: &'a Variant) -> Node {
        let is_node = self.project.resolve(self.file, value).is_some_and(|it| it.class == "BBNode");
        let value = match self.parameter(value) {
            Some(Parameter::Variable(name)) => return node.with(port, self.scope.read(name)),
            Some(Parameter::Zero(_)) => return node.with(port, Expr::Zero),
            Some(Parameter::Saved(Variant::Path(path))) if is_node => {
                return node.with(port, self.scope.node_at(path));
            }
            Some(Parameter::Saved(saved)) => saved,
            None => value,
        };
        let text = spelt(value).or_else(|| self.project.path(self.file, value).map(String::from));
        match (literal(value), text) {
            (Some(value), _) => node.with(port, value),
            (None, Some(text)) => node
                .with(port, Expr::Text(text))
                .mark(message!("import-limbo-as-string", names = list([port]))),
            (None, None) => node.with(
                port,
                Expr::Unconverted(message!("import-limbo-value", value = quote("Resource"))),
            ),
        }
    }
}

/// `target` for `target_var`.
fn short_name(property: &str) -> Option<&str> {
    let short = property.strip_suffix(SUFFIX).or_else(|| property.strip_suffix("Var"));
    short.filter(|it| !it.is_empty())
}

/// The ports of a script: its exports, its ancestors' first, and then the variables that it names.
fn links(script: &Script) -> Vec<Link<'_>> {
    let (mut uses, mut fixed) = (HashMap::new(), Vec::new());
    for access in script.lineage.iter().flat_map(|it| &it.accesses) {
        let (direction, ty) = uses.entry(&access.subject).or_insert_with(|| {
            fixed.push(&access.subject);
            (access.direction, access.ty)
        });
        if *direction != access.direction {
            *direction = Direction::Both;
        }
        *ty = ty.or(access.ty);
    }
    let exports: Vec<&Export> = script.lineage.iter().rev().flat_map(|it| &it.exports).collect();
    let mut taken = Names::default();
    let exports: Vec<&Export> = exports.into_iter().filter(|it| taken.take(&it.name)).collect();
    let mut variables = Vec::new();
    for subject in fixed {
        if let (Subject::Fixed(name), (direction, ty)) = (subject, uses[subject]) {
            let port =
                Port { name: taken.fresh(name), direction, ty, default: None, doc: String::new() };
            variables.push(Link { port, export: None, variable: Some(name), names_variable: true });
        }
    }
    let link = |export| exported(export, &uses, &mut taken);
    exports.into_iter().map(link).chain(variables).collect()
}

fn exported<'s>(
    export: &'s Export,
    uses: &HashMap<&Subject, (Direction, Option<Type>)>,
    taken: &mut Names,
) -> Link<'s> {
    let Export { name, class, default, doc } = export;
    let default = default.as_ref().ok().and_then(Option::as_ref);
    let ty = type_named(class).or_else(|| parameter_type(class)).or_else(|| type_of(default?));
    let mut port =
        Port { name: name.clone(), direction: Direction::In, ty, default: None, doc: doc.clone() };
    let used = uses.get(&Subject::NamedBy(name.clone())).copied();
    // A script may hand such a name to code that was not read.
    let habit =
        short_name(name).filter(|_| ty == Some(Type::String)).map(|_| (Direction::Both, None));
    let names_variable = used.or(habit).filter(|_| !class.starts_with("BB"));
    if let Some(found) = names_variable {
        (port.direction, port.ty) = found;
        if let Some(short) = short_name(name).filter(|it| taken.take(it)) {
            port.name = short.into();
        }
    } else {
        let zero = if class.starts_with("Array") { Expr::List(Vec::new()) } else { Expr::Zero };
        let value = default.filter(|it| **it != Variant::Null);
        port.default = Some(
            value.and_then(|it| literal(it).or_else(|| spelt(it).map(Expr::Text))).unwrap_or(zero),
        );
    }
    Link { port, export: Some(export), variable: None, names_variable: names_variable.is_some() }
}
