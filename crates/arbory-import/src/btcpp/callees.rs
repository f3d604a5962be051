//! Which tree a call goes to, when several files may have one of that name.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::documents::Document;
use super::project::Definition;
use super::xml::Element;
use crate::source::{Source, folders};

#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub tree: usize,
    /// Whether it is in the caller's file or its includes.
    pub is_included: bool,
    /// Whether a different tree of that name is as near.
    pub is_ambiguous: bool,
}

/// Some trees of one name that are equally near.
#[derive(Clone, Copy)]
struct Namesakes {
    first: usize,
    last: usize,
    /// A hash of their content, unless they differ.
    content: Option<u64>,
}

impl Namesakes {
    fn and(self, other: Self) -> Self {
        let content = self.content.filter(|_| self.content == other.content);
        Self { first: self.first.min(other.first), last: self.last.max(other.last), content }
    }

    fn add_to<K>(self, entry: Entry<'_, K, Self>) {
        entry.and_modify(|known| *known = known.and(self)).or_insert(self);
    }
}

/// By a folder and a name, the trees in that folder and beneath it.
type ByFolder<'a> = HashMap<(&'a str, &'a str), Namesakes>;

/// Its tables keep a call from looking at each tree of its name, of which there may be thousands.
pub(super) struct Resolver<'a> {
    documents: &'a [Document],
    sources: &'a [Source],
    /// By each file's position.
    in_file: Vec<HashMap<&'a str, Namesakes>>,
    includers: Vec<Vec<usize>>,
    /// By name, the files that have such a tree.
    files: HashMap<&'a str, Vec<usize>>,
    everywhere: ByFolder<'a>,
    /// By some files that nothing includes, the trees of all that they lead to.
    projects: HashMap<Vec<usize>, ByFolder<'a>>,
    reach: Option<Reach>,
}

/// How the includes link one file to the others.
struct Reach {
    file: usize,
    /// The number of includes that lead from it to each file.
    included: BTreeMap<usize, usize>,
    /// The files that lead to it, and that nothing includes.
    tops: Vec<usize>,
}

impl<'a> Resolver<'a> {
    pub fn new(
        documents: &'a [Document],
        trees: &'a [Definition<'a>],
        sources: &'a [Source],
    ) -> Self {
        let mut in_file = vec![HashMap::new(); documents.len()];
        let mut files: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, tree) in trees.iter().enumerate() {
            let only = Namesakes { first: index, last: index, content: Some(hash(tree.element)) };
            only.add_to(in_file[tree.file].entry(tree.name.as_str()));
            files.entry(&tree.name).or_default().push(tree.file);
        }
        let mut includers = vec![Vec::new(); documents.len()];
        for (file, document) in documents.iter().enumerate() {
            document.includes.iter().for_each(|&included| includers[included].push(file));
        }
        let everywhere = by_folder(0..documents.len(), &in_file, sources);
        let (projects, reach) = Default::default();
        Self { documents, sources, in_file, includers, files, everywhere, projects, reach }
    }

    /// A call goes to its own file, then to its includes, then to those of the files that include
    /// it, and then to the nearest file of all. Ask about one file at a time.
    pub fn find(&mut self, file: usize, name: &str) -> Option<Callee> {
        let Self { documents, sources, in_file, includers, files, .. } = self;
        let holders = files.get(name)?;
        let callee = |found: Namesakes, is_included: bool| {
            // Of two definitions, version 4 keeps the later and version 3 the earlier.
            let takes_last = is_included && documents[file].is_version_4;
            let tree = if takes_last { found.last } else { found.first };
            Callee { tree, is_included, is_ambiguous: found.content.is_none() }
        };
        if let Some(&own) = in_file[file].get(name) {
            return Some(callee(own, true));
        }

        let includes = |file: usize| &documents[file].includes[..];
        self.reach.take_if(|reach| reach.file != file);
        let Reach { included, tops, .. } = self.reach.get_or_insert_with(|| {
            let above = distances(vec![file], |file| &includers[file]).into_keys();
            let tops = above.filter(|&file| includers[file].is_empty()).collect();
            Reach { file, included: distances(vec![file], includes), tops }
        });
        let held = |file: &usize| Some((*included.get(file)?, *in_file[*file].get(name)?));
        let found: Vec<_> = match holders.len() < included.len() {
            true => holders.iter().filter_map(held).collect(),
            false => included.keys().filter_map(held).collect(),
        };
        let least = found.iter().map(|(steps, _)| *steps).min();
        let nearest = found.iter().filter(|(steps, _)| Some(*steps) == least);
        if let Some(found) = nearest.map(|it| it.1).reduce(Namesakes::and) {
            return Some(callee(found, true));
        }

        let nearest = |trees: &ByFolder<'_>| {
            folders(&sources[file].name).find_map(|folder| trees.get(&(folder, name)).copied())
        };
        let in_project = (*tops != [file]).then(|| {
            nearest(self.projects.entry(tops.clone()).or_insert_with(|| {
                by_folder(distances(tops.clone(), includes).into_keys(), in_file, sources)
            }))
        });
        Some(callee(in_project.flatten().or_else(|| nearest(&self.everywhere))?, false))
    }
}

fn by_folder<'a>(
    files: impl Iterator<Item = usize>,
    in_file: &[HashMap<&'a str, Namesakes>],
    sources: &'a [Source],
) -> ByFolder<'a> {
    let mut table = ByFolder::new();
    for file in files {
        for folder in folders(&sources[file].name) {
            in_file[file].iter().for_each(|(name, it)| it.add_to(table.entry((folder, name))));
        }
    }
    table
}

/// The number of steps to each file that can be reached.
fn distances<'a>(
    starts: Vec<usize>,
    next: impl Fn(usize) -> &'a [usize],
) -> BTreeMap<usize, usize> {
    let (mut distances, mut ring) = (BTreeMap::new(), starts);
    for steps in 0.. {
        ring.retain(|&file| {
            !distances.contains_key(&file) && distances.insert(file, steps).is_none()
        });
        ring = ring.into_iter().flat_map(&next).copied().collect();
        if ring.is_empty() {
            break;
        }
    }
    distances
}

fn hash(tree: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    tree.all().for_each(|it| (&it.name, &it.attributes, it.children.len()).hash(&mut hasher));
    hasher.finish()
}
