//! Keeps nodes' ids when an import replaces their trees, since saves find memory by those ids.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use arbory_compiler::asset::{NodeAsset, Project, Spanned, TreeAsset};
use arbory_compiler::files::Sources;

use crate::TreeFile;

/// Gives each node of the new files the id of its counterpart in the replaced tree of that name.
/// Says whether any text has changed.
pub(crate) fn keep(files: &mut [TreeFile], replaced: &Project) -> bool {
    if replaced.trees.is_empty() {
        return false;
    }
    let old: HashMap<&str, &TreeAsset> =
        replaced.trees.iter().map(|it| (&*it.name.value, &**it)).collect();
    let new = Sources::from_texts(files.iter().map(|it| (&it.name, &it.text))).read().0;
    let mut edits: Vec<Vec<(&Spanned<u32>, u32)>> = vec![Vec::new(); files.len()];
    for tree in &new.trees {
        let Some(old) = old.get(&*tree.name.value) else { continue };
        let nodes = describe(tree);
        let ids = choose_ids(&nodes, &describe(old));
        for id in nodes.iter().map(|node| node.id) {
            edits[id.span.file.0 as usize].extend(ids.get(&id.value).map(|&kept| (id, kept)));
        }
    }
    let has_edits = edits.iter().any(|it| !it.is_empty());
    for (file, mut edits) in files.iter_mut().zip(edits) {
        edits.sort_by_key(|(id, _)| id.span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (id, kept) in edits {
            let (start, end) = (id.span.start as usize, id.span.end as usize);
            text += &file.text[done..start];
            text += &file.text[start..end].replace(&id.value.to_string(), &kept.to_string());
            done = end;
        }
        file.text = text + &file.text[done..];
    }
    has_edits
}

/// A node, with the hashes by which its counterpart is known.
struct Described<'a> {
    id: &'a Spanned<u32>,
    /// Of its kind and name, and those of the nodes above it.
    place: u64,
    /// Of its branch, without ids and notes.
    content: u64,
    /// Of its children's branches or, if it has no children, of its own.
    beneath: u64,
}

/// The nodes that have ids, each after its children.
fn describe(tree: &TreeAsset) -> Vec<Described<'_>> {
    fn visit<'a>(node: &'a NodeAsset, above: u64, all: &mut Vec<Described<'a>>) -> u64 {
        let own = (&node.kind.value, &node.name);
        let place = hash((above, own));
        let arguments: Vec<_> = node.arguments.iter().map(|it| &it.value).collect();
        let properties: Vec<_> =
            node.properties.iter().map(|(name, it)| (&name.value, &it.value)).collect();
        let children: Vec<u64> = node.children.iter().map(|it| visit(it, place, all)).collect();
        let content = hash((own, format!("{arguments:?}{properties:?}"), &children));
        let beneath = if children.is_empty() { content } else { hash(children) };
        all.extend(node.id.as_ref().map(|id| Described { id, place, content, beneath }));
        content
    }
    let mut all = Vec::new();
    for node in &tree.nodes {
        visit(node, 0, &mut all);
    }
    all
}

/// By each new node's present id, the id that it is to have instead.
fn choose_ids(new: &[Described<'_>], old: &[Described<'_>]) -> HashMap<u32, u32> {
    let (mut chosen, mut used) = (HashMap::new(), HashSet::new());
    // Nodes that are unchanged, then those that were moved, tuned, or given another kind or name.
    let keys: [fn(&Described<'_>) -> u64; 4] =
        [|it| hash((it.place, it.content)), |it| it.content, |it| it.place, |it| it.beneath];
    for (round, key) in keys.into_iter().enumerate() {
        let mut groups: HashMap<u64, (Vec<u32>, Vec<u32>)> = HashMap::new();
        for node in new.iter().filter(|it| !chosen.contains_key(&it.id.value)) {
            groups.entry(key(node)).or_default().0.push(node.id.value);
        }
        for node in old.iter().filter(|it| !used.contains(&it.id.value)) {
            groups.entry(key(node)).or_default().1.push(node.id.value);
        }
        // If the counts differ, order does not show which changed node is which.
        for (new, old) in groups.into_values().filter(|it| round == 0 || it.0.len() == it.1.len()) {
            chosen.extend(new.into_iter().zip(old).filter(|(_, old)| used.insert(*old)));
        }
    }
    // A new node must not have an old node's id by chance.
    let old: HashSet<u32> = old.iter().map(|it| it.id.value).collect();
    let mut taken: HashSet<u32> =
        new.iter().map(|it| it.id.value).chain(old.iter().copied()).collect();
    for id in new.iter().map(|it| it.id.value).filter(|id| old.contains(id)) {
        chosen.entry(id).or_insert_with(|| (id..).find(|&free| taken.insert(free)).unwrap_or(id));
    }
    chosen
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
