//! Checks one node and turns it into a blob's data.

use std::collections::BTreeMap;

use arbory_messages::{all_of, message, quote};
use arbory_runtime::blob::{Expr, NodeData, Property, Target};
use arbory_runtime::kinds::{Children, Kind, KindInfo};
use arbory_runtime::{Sort, limits};

use crate::asset::{NodeAsset, Setting, Span};
use crate::compile::catalogue::{Catalogue, Definitions};
use crate::compile::outline::Entry;
use crate::diagnostic::Diagnostic;
use crate::expression::Environment;
use crate::names::Lookup;
use crate::report::{Report, renamed_help};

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
pub(super) const PLACEHOLDER: Kind = Kind::Sequence;

impl NodeCompiler<'_, '_> {
    pub fn compile(&mut self, entry: &Entry<'_>, parent: Option<&Entry<'_>>) -> NodeData {
        let asset = entry.asset;
        self.report.enter_node(entry.id);
        let mut node = NodeData::new(PLACEHOLDER, entry.id);
        node.name = asset.name.clone().unwrap_or_default();
        node.children = u16::try_from(asset.children.len()).unwrap_or(u16::MAX);

        let mut properties = self.gather(asset);
        for &property in Property::ALL {
            if property.is_time() && !self.is_on_timeline(asset, parent, property) {
                continue;
            }
            let Some((span, setting)) = properties.remove(property.word()) else { continue };
            if entry.parent.is_none() && property != Property::Interval {
                let message = message!("check-root-property", property = property.to_string());
                self.report.error(
                    "unknown-property",
                    span,
                    message,
                    message!("check-root-property-help"),
                );
                continue;
            }
            if property == Property::Is {
                self.check_place_of_is(span, parent);
                continue;
            }
            let expr =
                self.environment.parameter(property.word(), property.ty(), setting, self.report);
            if property.is_time() && expr.as_ref().is_some_and(Expr::draws) {
                let message = message!("check-random-time", name = quote(property.word()));
                self.report.error(
                    "random-time",
                    setting.span,
                    message,
                    message!("check-random-time-help"),
                );
            }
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

    /// A node's row of the table, unless the game has a node of that name.
    pub fn built_in(&self, asset: &NodeAsset) -> Option<&'static KindInfo> {
        let name = &asset.kind.value;
        let is_free = matches!(self.environment.declarations.get(name), Lookup::Unknown);
        Kind::named(name).filter(|_| is_free || Kind::reserves(name))
    }

    /// Whether `starts` or `ends` is a time here. Elsewhere, and on a game's node that has such a
    /// parameter, it is a name like any other.
    fn is_on_timeline(
        &self,
        asset: &NodeAsset,
        parent: Option<&Entry<'_>>,
        time: Property,
    ) -> bool {
        let declaration = self.environment.declarations.get(&asset.kind.value).found();
        let mut parameters = declaration.into_iter().flat_map(|it| &it.parameters);
        parent.and_then(|it| self.built_in(it.asset)).is_some_and(|it| it.kind == Kind::Timeline)
            && !parameters.any(|it| it.name == time.word())
    }

    /// Its value is compiled with its `Switch`, once the type of the `case` is known.
    fn check_place_of_is(&mut self, span: Span, parent: Option<&Entry<'_>>) {
        let parent = parent.map_or("", |it| &it.asset.kind.value);
        // A parent that does not exist has an error of its own, and may be meant as a `Switch`.
        let is_game_node = matches!(self.environment.declarations.get(parent), Lookup::Found(_));
        if Kind::named(parent).map_or(is_game_node, |info| info.kind != Kind::Switch) {
            let message = message!("check-misplaced-is", parent = quote(parent));
            self.report.error("misplaced-is", span, message, message!("check-misplaced-is-help"));
        }
    }

    fn gather<'n>(&mut self, asset: &'n NodeAsset) -> Properties<'n> {
        let mut properties = Properties::new();
        for (name, setting) in &asset.properties {
            if let Some((first, _)) = properties.get(name.value.as_str()) {
                let message = message!("check-given-twice", name = quote(&name.value));
                let help = message!("check-given-twice-help");
                let error = Diagnostic::error("duplicate-property", name.span, message, help);
                self.report.add(error.also(*first, message!("check-first-given")));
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
            (Lookup::Found(declaration), _) if declaration.sort == Sort::Function => {
                let message = message!("check-function-node", name = quote(name));
                let help =
                    message!("check-function-node-help", call = quote(&format!("{name}(…)")));
                self.report.error("function-as-node", span, message, help);
            }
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
                let help = message!("check-nested-root-help");
                self.report.error("nested-root", span, message!("check-nested-root"), help);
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
                message!("check-call-tree", call = quote(&format!("SubTree {name}")))
            }
            _ => message!("check-declare-node", declaration = quote(&format!("action {name}"))),
        };
        let help = match self.environment.declarations.names.present_name(name) {
            Some(new) => renamed_help(new),
            None => self.report.suggest(name, names, otherwise),
        };
        self.report.error(
            "unknown-node",
            span,
            message!("check-no-node", name = quote(name)),
            help,
        );
    }

    fn check_children(&mut self, asset: &NodeAsset, wanted: Children) -> bool {
        let given = asset.children.len();
        if (wanted.min..=wanted.max).contains(&given) {
            return true;
        }
        let kind = quote(&asset.kind.value);
        if given > wanted.max && wanted.max == limits::CHILDREN {
            let message = message!(
                "check-many-children",
                kind = kind,
                given = given,
                limit = limits::CHILDREN
            );
            self.report.error(
                "limit",
                asset.kind.span,
                message,
                message!("check-many-children-help"),
            );
            return false;
        }
        let given_text = given.to_string();
        let message = match (wanted.min, wanted.max) {
            (_, 0) => message!("check-no-children", kind = kind, given = given_text),
            (min, limits::CHILDREN) => {
                message!("check-at-least-children", kind = kind, min = min, given = given_text)
            }
            (min, max) if min == max => {
                message!("check-exactly-children", kind = kind, min = min, given = given_text)
            }
            (min, max) => message!(
                "check-either-children",
                kind = kind,
                min = min,
                max = max,
                given = given_text
            ),
        };
        let help = match wanted.roles {
            [_, ..] => message!("check-roles", roles = all_of(wanted.roles.iter().copied())),
            [] if wanted.max == 0 => message!("check-children-after"),
            [] if given == 0 => message!("check-add-child"),
            [] => message!("check-group-children"),
        };
        self.report.error("child-count", asset.kind.span, message, help);
        false
    }
}
