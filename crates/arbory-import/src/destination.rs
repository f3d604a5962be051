//! What the folder that is imported into already holds.

use std::collections::{HashMap, HashSet};

use arbory_compiler::asset::Project;
use arbory_compiler::files::{EXTENSION, IdFactory, Sources};
use arbory_messages::{Message, message};
use arbory_runtime::{Declaration, Sort, TreeId};

use crate::Problem;
use crate::names::Names;

/// What happens when a new file would have an existing one's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IfTaken {
    /// The import fails.
    #[default]
    Refuse,
    /// The new file has that name, and its trees and nodes keep the ids that they had.
    Replace,
    /// The new file gets a number after its name.
    Rename,
}

#[derive(Debug, Default)]
pub(crate) struct Destination {
    /// Each tree file's path and text.
    pub files: Vec<(String, String)>,
    pub if_taken: IfTaken,
}

/// What the existing files define.
pub(crate) struct Neighbours {
    kept: Project,
    pub replaced: Project,
}

impl Destination {
    /// The names of the files with these labels, and what they will stand beside.
    pub fn make_room(&self, labels: &[&str]) -> Result<(Vec<String>, Neighbours), Vec<Problem>> {
        // Some systems do not tell names apart by case.
        let existing: HashMap<String, &String> =
            self.files.iter().map(|(name, _)| (name.to_lowercase(), name)).collect();
        let holder = |label: &str| existing.get(&format!("{label}{EXTENSION}").to_lowercase());
        let lower: HashSet<String> = labels.iter().map(|label| label.to_lowercase()).collect();
        let (mut names, mut problems, mut taken) = (Vec::new(), Vec::new(), Names::default());
        for label in labels {
            names.push(match (holder(label), self.if_taken) {
                (None, _) => format!("{label}{EXTENSION}"),
                (Some(_), IfTaken::Rename) => {
                    let is_barred =
                        |it: &str| holder(it).is_some() || lower.contains(&it.to_lowercase());
                    taken.fresh_unless(label, is_barred) + EXTENSION
                }
                (Some(&name), IfTaken::Replace) => name.clone(),
                (Some(&name), IfTaken::Refuse) => {
                    let help = message!("import-exists-help");
                    problems.push(
                        Problem::new("exists", message!("import-exists"), help).in_file(name),
                    );
                    continue;
                }
            });
        }
        if !problems.is_empty() {
            return Err(problems);
        }
        let new: HashSet<&String> = names.iter().collect();
        let read = |is_replaced: bool| {
            let files = self.files.iter().filter(|(name, _)| new.contains(name) == is_replaced);
            Sources::from_texts(files.cloned()).read().0
        };
        let neighbours = Neighbours { kept: read(false), replaced: read(true) };
        Ok((names, neighbours))
    }
}

impl Neighbours {
    pub fn tree_names(&self) -> Names {
        Names::of(self.kept.trees.iter().map(|tree| tree.name.value.as_str()))
    }

    /// The game's nodes by name. Functions, and those with enums or trees for parameters, are `None`,
    /// since no imported node can agree with them.
    pub fn declarations(&self) -> HashMap<&str, Option<&Declaration>> {
        let declared = self.kept.declarations.iter();
        declared
            .map(|it| {
                (
                    &*it.declaration.name,
                    (it.named.is_empty() && it.declaration.sort != Sort::Function)
                        .then_some(&it.declaration),
                )
            })
            .collect()
    }

    /// The declaration of this name, of whatever sort.
    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.kept.declarations.iter().map(|it| &it.declaration).find(|it| it.name == name)
    }

    /// An id for the tree of each name.
    pub fn ids(&self, names: &[&str], factory: &IdFactory) -> Result<Vec<TreeId>, Problem> {
        fn ids(project: &Project) -> impl Iterator<Item = (&str, TreeId)> {
            project.trees.iter().filter_map(|it| Some((&*it.name.value, it.id.as_ref()?.value)))
        }
        let mut in_use: HashSet<TreeId> = ids(&self.kept).map(|(_, id)| id).collect();
        let old: HashMap<_, _> = ids(&self.replaced).filter(|(_, id)| in_use.insert(*id)).collect();
        let wanted = names.iter().filter(|name| !old.contains_key(*name)).count();
        let mut fresh = factory
            .take(wanted, &in_use)
            .map_err(|error| {
                Problem::new("limit", Message::from(error), message!("import-fewer-trees"))
            })?
            .into_iter();
        Ok(names
            .iter()
            .filter_map(|name| old.get(name).copied().or_else(|| fresh.next()))
            .collect())
    }
}
