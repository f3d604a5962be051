//! Checks one node and turns it into a blob's data.

use std::collections::BTreeMap;

use arbory_runtime::blob::{NodeData, Property, Target};
use arbory_runtime::kinds::{Children, Kind};
use arbory_runtime::limits;

use crate::asset::{NodeAsset, Setting, Span};
use crate::compile::catalogue::{Catalogue, Definitions};
use crate::compile::outline::Entry;
use crate::diagnostic::Diagnostic;
use crate::expression::Environment;
use crate::names::Lookup;
use crate::report::{Report, count, list, quote, renamed_help};

/// The properties of a node that have not been used yet, each with the place of its name.
///
/// They are taken in a fixed order, so the order that they were written in changes nothing.
pub(super) type Properties<'n> = BTreeMap<&'n str, (Span, &'n Setting)>;

/// Compiles the nodes of one tree.
pub(super) struct NodeCompiler<'a, 'p> {
    pub catalogue: &'a Catalogue<'p>,
    pub definitions: &'a Definitions<'a>,
    pub environment: Environment<'a>,
    pub report: &'a mut Report,
}

/// What a node at fault compiles as, so that the rules that span trees can still be checked. It
/// takes any children and is a *test* if they are, so it causes no further error.
const PLACEHOLDER: Kind = Kind::Sequence;

impl NodeCompiler<'_, '_> {
    pub fn compile(&mut self, entry: &Entry<'_>, parent: Option<&Entry<'_>>) -> NodeData {
        let asset = entry.asset;
        self.report.enter_node(entry.id);
        let mut node = NodeData::new(PLACEHOLDER, entry.id);
        node.name = asset.name.clone().unwrap_or_default();
        node.children = u16::try_from(asset.children.len()).unwrap_or(u16::MAX);

        let mut properties = self.gather(asset);
        for &property in Property::ALL {
            let Some((span, setting)) = properties.remove(property.word()) else { continue };
            if entry.parent.is_none() && property != Property::Interval {
                let message = format!("`Root` does not take `{property}`");
                self.report.error(
                    "unknown-property",
                    span,
                    message,
                    "put it on the node under `Root`",
                );
                continue;
            }
            if property == Property::Is {
                self.check_place_of_is(span, parent);
                continue;
            }
            let expr =
                self.environment.parameter(property.word(), property.ty(), setting, self.report);
            node.properties.extend(expr.map(|expr| (property, expr)));
        }

        let children = self.resolve(entry, properties, &mut node);
        if children.is_some_and(|children| !self.check_children(asset, children)) {
            // With a child missing or extra, there is no telling which was meant as the test.
            if node.kind.info().is_some_and(|info| info.children.test.is_some()) {
                node.kind = PLACEHOLDER;
            }
        }
        node
    }

    /// Its value is compiled with its `Switch`, once the type of the `case` is known.
    fn check_place_of_is(&mut self, span: Span, parent: Option<&Entry<'_>>) {
        let parent = parent.map_or("", |it| &it.asset.kind.value);
        // A parent that does not exist has an error of its own, and may be meant as a `Switch`.
        let is_game_node = matches!(self.environment.declarations.get(parent), Lookup::Found(_));
        if Kind::named(parent).map_or(is_game_node, |info| info.kind != Kind::Switch) {
            let message =
                format!("`is` is only for a child of a `Switch`, not of {}", quote(parent));
            self.report.error(
                "misplaced-is",
                span,
                message,
                "move it to such a child; for a test, use `when=`",
            );
        }
    }

    fn gather<'n>(&mut self, asset: &'n NodeAsset) -> Properties<'n> {
        let mut properties = Properties::new();
        for (name, setting) in &asset.properties {
            if let Some((first, _)) = properties.get(name.value.as_str()) {
                let message = format!("{} is given twice", quote(&name.value));
                let help = "keep one; two tests can be joined with `&&`";
                let error = Diagnostic::error("duplicate-property", name.span, message, help);
                self.report.add(error.also(*first, "first given here"));
            } else {
                properties.insert(&name.value, (name.span, setting));
            }
        }
        properties
    }

    /// Fills in the node's kind, target and arguments, and gives the children that it takes.
    fn resolve(
        &mut self,
        entry: &Entry<'_>,
        properties: Properties<'_>,
        node: &mut NodeData,
    ) -> Option<Children> {
        let asset = entry.asset;
        let (name, span) = (asset.kind.value.as_str(), asset.kind.span);
        match (self.environment.declarations.get(name), Kind::named(name)) {
            (Lookup::Found(declaration), _) => {
                if let Some((message, help)) = self.environment.forbids(declaration) {
                    self.report.error("wrong-tree-kind", span, message, help);
                }
                if !self.affords(asset, declaration, &properties) {
                    return None;
                }
                node.kind = Kind::Game;
                node.target = Target::Game(self.environment.use_game_node(declaration));
                node.arguments = self.game_arguments(asset, declaration, properties);
                return Some(Children::of_sort(declaration.sort));
            }
            (Lookup::Excused, _) => self.report.excuse(),
            (_, Some(info)) if info.kind == Kind::Root && entry.parent.is_some() => {
                let help = "remove it, or make this branch a tree and call it with `SubTree`";
                self.report.error(
                    "nested-root",
                    span,
                    "`Root` can only be the top of a tree",
                    help,
                );
            }
            (_, Some(info)) if info.kind == Kind::SubTree => {
                if let Some(target) = self.call(asset, properties) {
                    (node.kind, node.target) = (info.kind, target);
                }
                return Some(info.children);
            }
            (_, Some(info)) if info.kind == Kind::Slot => {
                self.slot(asset, info, properties, node);
                return Some(info.children);
            }
            (_, Some(info)) => {
                node.kind = info.kind;
                node.arguments = self.built_in_arguments(asset, info, &asset.arguments, properties);
                return Some(info.children);
            }
            (Lookup::Unknown, None) => self.unknown_kind(name, span),
        }
        None
    }

    fn unknown_kind(&mut self, name: &str, span: Span) {
        let built_in = Kind::table().iter().map(|info| info.kind.word());
        let names = built_in.chain(self.environment.declarations.names.all());
        let otherwise = match self.catalogue.trees.names.get(name) {
            Lookup::Found(_) => {
                format!("to call that tree, write {}", quote(&format!("SubTree {name}")))
            }
            _ => format!(
                "if another file declares it, give the whole folder; if the game has it, declare it: {}",
                quote(&format!("action {name}"))
            ),
        };
        let help = match self.environment.declarations.names.present_name(name) {
            Some(new) => renamed_help(new),
            None => self.report.suggest(name, names, otherwise),
        };
        self.report.error("unknown-node", span, format!("there is no node {}", quote(name)), help);
    }

    fn check_children(&mut self, asset: &NodeAsset, wanted: Children) -> bool {
        let given = asset.children.len();
        if (wanted.min..=wanted.max).contains(&given) {
            return true;
        }
        let kind = quote(&asset.kind.value);
        let children = |number| count(number, "child", "children");
        if given > wanted.max && wanted.max == limits::CHILDREN {
            let (given, limit) = (children(given), children(limits::CHILDREN));
            let message = format!("{kind} has {given}, past the limit of {limit}");
            self.report.error("limit", asset.kind.span, message, "group them under several nodes");
            return false;
        }
        let takes = match (wanted.min, wanted.max) {
            (_, 0) => "no children".into(),
            (min, limits::CHILDREN) => format!("at least {}", children(min)),
            (min, max) if min == max => format!("exactly {}", children(min)),
            (min, max) => format!("{min} or {}", children(max)),
        };
        let help = match wanted.roles {
            [_, ..] => format!("its children are {}", list(wanted.roles.iter().copied(), "and")),
            [] if wanted.max == 0 => "put them after it, in a `Sequence`".into(),
            [] if given == 0 => "add a child in braces; `NoOp` will do for now".into(),
            [] => "group them under a `Sequence` or a `Selector`".into(),
        };
        let message = format!("{kind} takes {takes}, but has {given}");
        self.report.error("child-count", asset.kind.span, message, help);
        false
    }
}
