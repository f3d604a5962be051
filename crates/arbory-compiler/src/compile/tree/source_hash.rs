//! The hash of what a tree's source says, whatever way it is written.

use std::collections::{HashMap, HashSet};

use arbory_runtime::blob::Target;
use arbory_runtime::{Type, Value};
use xxhash_rust::xxh3::Xxh3Default;

use super::copies::literals;
use crate::asset::Literal;
use crate::compile::outline::Outline;
use crate::compile::unit::Checked;
use crate::expression::respaced;

/// A call counts by the id that it resolves to, and a node by the id that it is given, so
/// neither renaming a callee nor filling in ids changes the hash.
pub(super) fn source_hash(unit: &Checked) -> u64 {
    let mut hasher = Hasher(Xxh3Default::new());
    hasher.number(unit.data.id.get());
    hasher.text(&unit.data.name);
    hasher.text(unit.data.kind.word());
    hasher.text(unit.data.fits.as_deref().unwrap_or_default());
    let enums: HashMap<Type, &str> =
        unit.data.enums.iter().map(|it| (it.ty(), &*it.name)).collect();
    hasher.number(unit.data.keys.len() as u64);
    for key in &unit.data.keys {
        hasher.text(&key.name);
        hasher.text(&format!("{} {}", key.ty, key.scope));
        hasher.text(enums.get(&key.ty.single()).copied().unwrap_or_default());
        hasher.text(&key.default.as_ref().map(ToString::to_string).unwrap_or_default());
    }
    for (entry, node) in Outline::new(&unit.asset).nodes.iter().zip(&unit.data.nodes) {
        let asset = entry.asset;
        let expressions: HashSet<&str> = node.expressions().map(|it| &*it.text).collect();
        hasher.text(&asset.kind.value);
        hasher.text(&node.name);
        hasher.number(node.id.into());
        hasher.number(node.children.into());
        if let Target::Tree { id, .. } = node.target {
            hasher.number(id.get());
        } else {
            hasher.number(asset.arguments.len() as u64);
            asset.arguments.iter().for_each(|it| hasher.literal(&it.value, &expressions));
        }
        let mut properties: Vec<_> =
            asset.properties.iter().filter(|(name, _)| name.value != "tree").collect();
        properties.sort_by_key(|(name, _)| &name.value);
        hasher.number(properties.len() as u64);
        for (name, setting) in properties {
            hasher.text(&name.value);
            hasher.literal(&setting.value, &expressions);
        }
    }
    // What the names in the source stand for.
    unit.data.enums.iter().for_each(|definition| hasher.text(&definition.to_string()));
    literals(&unit.data).flat_map(Value::trees).for_each(|id| hasher.number(id.get()));
    // These add nothing for a tree that has none, so that its hash is that of earlier releases.
    let keys = unit.data.keys.iter().map(|it| ("key", &it.name, &it.was));
    let nodes = unit.data.game_nodes.iter().map(|it| ("node", &it.name, &it.was));
    for (sort, name, was) in keys.chain(nodes) {
        was.iter().for_each(|old| [sort, name, old].into_iter().for_each(|it| hasher.text(it)));
    }
    for (_, value) in unit.data.changes() {
        hasher.text(&format!("constant {value}"));
    }
    for rule in &unit.data.event_rules {
        hasher.text(&format!("event {} {}", rule.lasts, rule.keeps_latest));
        hasher.text(&rule.name);
    }
    hasher.0.digest()
}

/// Spells out sizes and byte order, which `std::hash` leaves to the platform.
struct Hasher(Xxh3Default);

impl Hasher {
    fn number(&mut self, number: u64) {
        self.0.update(&number.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.update(text.as_bytes());
    }

    /// `expressions` are the node's, as compiled. In any other text, spaces count.
    fn literal(&mut self, literal: &Literal, expressions: &HashSet<&str>) {
        self.text(&match literal {
            Literal::Bool(value) => format!("bool {value}"),
            Literal::Int(value) => format!("int {value}"),
            Literal::Float(value) => format!("float {}", *value as f32),
            Literal::Text(text) => {
                format!("text {}", expressions.get(&*respaced(text)).unwrap_or(&&**text))
            }
            Literal::Expr(text) => format!("expr {}", respaced(text)),
            Literal::Null => "null".into(),
        });
    }
}
