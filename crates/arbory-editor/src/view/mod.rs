//! Views of a snapshot. They are made from the text as written, so that broken trees show too.

mod interrupts;
mod kinds;
pub(super) mod types;

use std::collections::HashMap;

use arbory_runtime::Scope;
use arbory_runtime::kinds::Kind;

use self::interrupts::Interrupts;
use self::types::*;
use super::catalogue::{Catalogue, is_expression, named_values, positional};
use super::outline::{Entry, Key, Outline, Tree, is_kind, text_of, written};
use super::patch::Patch;
use super::spelling::{shown, shown_default, shown_lasts, shown_type};
use super::{Result, Snapshot};
use arbory_compiler::Diagnostic;
use arbory_compiler::asset::{EnumAsset, EventAsset, Literal, Project, Setting, keep_word};
use arbory_compiler::text::syntax::Node;

const MOST_PROBLEMS: usize = 1000;
const MOST_HITS: usize = 200;

impl Snapshot {
    /// Whether a file that parses has a tree with this name.
    pub fn has_tree(&self, name: &str) -> bool {
        self.files.sources().flat_map(|source| Tree::all_in(source)).any(|tree| tree.name == name)
    }

    /// The trees in the files that parse.
    pub fn trees(&self) -> Vec<TreeSummary> {
        let summary = |tree: Tree<'_>| {
            let params = tree.keys().filter(|key| key.scope() == Scope::Param);
            TreeSummary {
                name: tree.name.into(),
                id: tree.id().map(|id| id.to_string()),
                kind: tree.kind().into(),
                fits: tree.fits().map(String::from),
                file: tree.source.path().into(),
                nodes: tree.nodes().count(),
                params: params.map(|key| key_view(tree, key, 0)).collect(),
            }
        };
        self.files.sources().flat_map(|source| Tree::all_in(source)).map(summary).collect()
    }

    /// The first tree with this name.
    pub fn tree(&self, name: &str) -> Option<TreeView> {
        let catalogue = Catalogue::new(&self.files);
        let tree = catalogue.tree(name).ok()?;
        let outline = Outline::new(tree);
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for mention in tree.nodes().flat_map(|node| catalogue.mentions(node)) {
            *uses.entry(mention.name()).or_default() += 1;
        }
        let uses = |key: Key<'_>| uses.get(key.name).copied().unwrap_or(0);
        let pins: HashMap<u32, &Node> = tree.pins().collect();
        let mut interrupts = Interrupts::new(&catalogue);
        let view = |entry: &Entry<'_>| NodeView {
            key: entry.key,
            kind: entry.node.name.value.clone(),
            name: text_of(entry.node.property("name")).map(String::from),
            note: text_of(entry.node.property("note")).map(String::from),
            properties: properties(&catalogue, tree, entry.node),
            children: entry.children.iter().map(|&child| outline.entries[child].key).collect(),
            parent: outline.parent(entry).map(|parent| parent.key),
            pin: pins.get(&entry.key).and_then(|line| position(line)),
            interrupts: interrupts.of(entry, &outline),
        };
        let keys = catalogue.key_names(tree.keys());

        Some(TreeView {
            name: name.into(),
            keys: tree.keys().map(|key| key_view(tree, key, uses(key))).collect(),
            nodes: outline.entries.iter().map(view).collect(),
            switches: outline
                .entries
                .iter()
                .filter_map(|it| Some((it.key, catalogue.switched_on(&keys, it.node)?.into())))
                .collect(),
            root: outline.root(),
            drafts: outline.drafts().map(|draft| draft.key).collect(),
        })
    }

    /// The built-in kinds of node, and then the game's.
    pub fn kinds(&self) -> Vec<KindView> {
        let game = firsts(&self.files.project().declarations, |it| &it.declaration.name);
        let game = game.filter(|it| Kind::named(&it.declaration.name).is_none());
        Kind::table().iter().map(kinds::built_in).chain(game.map(kinds::declared)).collect()
    }

    /// The enums, declared events and slots.
    pub fn definitions(&self) -> Definitions {
        let Project { enums, events, slots, .. } = self.files.project();
        let doc = |word, name: &str| {
            let first = written(&self.files, word, name).next();
            first.and_then(|(_, it)| text_of(it.property("doc"))).unwrap_or_default().into()
        };
        let enums =
            firsts(enums, |it| &it.definition.name).map(|EnumAsset { definition: it, .. }| {
                EnumView {
                    name: it.name.clone(),
                    doc: doc("enum", &it.name),
                    members: it.members.clone(),
                }
            });
        let events =
            firsts(events, |it| &it.rule.name).map(|EventAsset { rule, ty, named, .. }| {
                EventView {
                    name: rule.name.clone(),
                    doc: doc("event", &rule.name),
                    r#type: ty.map(|ty| shown_type(ty, named.as_ref())).unwrap_or_default(),
                    lasts: shown_lasts(rule),
                    keep: keep_word(rule.keeps_latest),
                }
            });
        let slots = firsts(slots, |it| &it.declaration.name).map(|it| SlotView {
            name: it.declaration.name.clone(),
            doc: it.declaration.doc.clone(),
            parameters: kinds::declared_parameters(it),
        });
        Definitions { enums: enums.collect(), events: events.collect(), slots: slots.collect() }
    }

    /// The names of the functions that expressions have built in.
    pub fn functions() -> Vec<&'static str> {
        arbory_compiler::expression::functions().map(|function| function.word()).collect()
    }

    /// The errors and then the warnings, in trees and tests: at most a thousand.
    pub fn problems(&self) -> Vec<Problem> {
        let (loaded, of_tests) = self.compiled();
        let mut all: Vec<_> = loaded.diagnostics.iter().chain(of_tests).collect();
        all.sort_by_key(|it| (it.severity, it.span));
        let problem = |diagnostic: &Diagnostic| {
            let it = loaded.sources.locate(diagnostic);
            let (file, line) = it.place.map(|place| (place.file, place.start.line)).unzip();
            let (severity, message, help) =
                (it.severity, it.message.to_string(), it.help.to_string());
            Problem { severity, message, help, file, line, tree: it.tree, node: it.node }
        };
        all.into_iter().take(MOST_PROBLEMS).map(problem).collect()
    }

    /// The first few hundred trees, keys and nodes that hold some text, in any case.
    pub fn search(&self, wanted: &str) -> Vec<Hit> {
        let (catalogue, wanted) = (Catalogue::new(&self.files), wanted.trim().to_lowercase());
        let lines = self.files.sources().flat_map(|it| Tree::all_in(it)).flat_map(|tree| {
            let hit = move |node, text| Hit { tree: tree.name.into(), node, text };
            let keys = tree.keys().map(move |it| {
                let default = shown_default(it, tree.source.text());
                hit(None, format!("{} {} {default}", it.type_name(), it.name).trim_end().into())
            });
            let fits = tree.fits().map(|slot| format!(" fits={slot}")).unwrap_or_default();
            let catalogue = &catalogue;
            let nodes = Outline::new(tree).entries.into_iter();
            let nodes = nodes.map(move |it| hit(Some(it.key), line(catalogue, tree, it.node)));
            [hit(None, format!("{}{fits}", tree.name))].into_iter().chain(keys).chain(nodes)
        });
        let hits = lines.filter(|hit| hit.text.to_lowercase().contains(&wanted));
        hits.take(if wanted.is_empty() { 0 } else { MOST_HITS }).collect()
    }

    /// Some branches as text that can be pasted. For `Root`, it is what lies under it.
    ///
    /// # Errors
    ///
    /// If the tree or one of the nodes is not there.
    pub fn copy(&self, tree: &str, nodes: &[u32]) -> Result<String> {
        let tree = Catalogue::new(&self.files).tree(tree)?;
        let (outline, patch) = (Outline::new(tree), Patch::new(tree.source));
        let root = outline.root().filter(|root| nodes.contains(root));
        let under_root = root.iter().flat_map(|_| &outline.entries[0].children);
        let under_root = under_root.map(|&child| outline.entries[child].key);
        let nodes: Vec<u32> = under_root.chain(nodes.iter().copied()).collect();
        Ok(outline.topmost(&nodes)?.iter().map(|top| patch.copy(top.node) + "\n").collect())
    }
}

/// The first declaration of each name.
fn firsts<T>(all: &[T], name: fn(&T) -> &str) -> impl Iterator<Item = &T> {
    let mut seen = std::collections::HashSet::new();
    all.iter().filter(move |&it| seen.insert(name(it)))
}

fn key_view(tree: Tree<'_>, key: Key<'_>, uses: usize) -> KeyView {
    KeyView {
        name: key.name.into(),
        r#type: key.type_name(),
        scope: key.scope_name().into(),
        default: shown_default(key, tree.source.text()),
        uses,
    }
}

fn properties(catalogue: &Catalogue<'_>, tree: Tree<'_>, node: &Node) -> Vec<Property> {
    let is_call = is_kind(node, Kind::SubTree) || is_kind(node, Kind::Slot);
    let callee = catalogue.callee(node).map(|it| it.name).or(node.subject()).filter(|_| is_call);
    let callee =
        callee.map(|name| Property { name: "tree".into(), text: name.into(), expr: false });
    let is_shown = |&(name, setting): &(&str, &Setting)| match name {
        "id" | "name" | "note" => false,
        "tree" => !is_call,
        _ if text_of(Some(setting)) == Some("") => {
            !positional(&node.name.value).any(|it| it.name == name)
        }
        _ => true,
    };
    let others = named_values(node).filter(is_shown).map(|(name, setting)| Property {
        name: name.into(),
        text: shown(setting, tree.source.text()),
        expr: is_expression(setting, catalogue.form(node, name)),
    });
    callee.into_iter().chain(others).collect()
}

/// All that a node says, for searching.
fn line(catalogue: &Catalogue<'_>, tree: Tree<'_>, node: &Node) -> String {
    let text = |property| text_of(node.property(property));
    let name = text("name").map(|name| format!(" \"{name}\""));
    let values = properties(catalogue, tree, node).into_iter();
    let values = values.map(|it| match it.name.as_str() {
        "tree" if is_kind(node, Kind::Slot) => format!(" {}", it.text),
        name => format!(" {name}={}", it.text),
    });
    let note = text("note").map(|note| format!(" ({})", note.replace('\n', " ")));
    [node.name.value.clone()].into_iter().chain(name).chain(values).chain(note).collect()
}

fn position(pin: &Node) -> Option<[f64; 2]> {
    let number = |index: usize| match pin.arguments.get(index)?.value {
        Literal::Int(int) => Some(int as f64),
        Literal::Float(float) if float.is_finite() => Some(float),
        _ => None,
    };
    Some([number(1)?, number(2)?])
}
