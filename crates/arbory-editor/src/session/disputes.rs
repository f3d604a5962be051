//! Unsaved work that conflicts with the disk, until each conflict has an answer.
//!
//! Both sides and their base are kept, and the working copy is their merge with my side wherever
//! there is no answer. So a later change on either side can end a conflict by itself.

use arbory_messages::{Message, message, quote};

use crate::files::{File, Files};
use crate::merge::{Change, Choices, Conflict, Merged, Side, merge_onto};
use crate::refused::{Result, refuse};

pub(super) struct Disputes {
    open: Vec<Merged>,
    pub choices: Choices,
}

impl Disputes {
    pub fn with_answers(choices: Choices) -> Self {
        Self { open: Vec::new(), choices }
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.open.iter().flat_map(|it| &it.files).map(|file| &*file.0)
    }

    pub fn has(&self, path: &str) -> bool {
        self.paths().any(|it| it == path)
    }

    pub fn changes(&self) -> impl Iterator<Item = Change> {
        self.open.iter().flat_map(|it| it.changes.iter().cloned())
    }

    pub fn conflicts(&self) -> impl Iterator<Item = &Conflict> {
        self.open.iter().flat_map(|it| &it.conflicts)
    }

    /// For each dispute, why its file cannot be saved.
    pub fn reasons(&self) -> Vec<Message> {
        self.open.iter().map(|it| message!("save-conflict", file = quote(&it.files[0].0))).collect()
    }

    /// Merges changes into the disk's files, and gives the results. Those with conflicts replace
    /// the disputes so far.
    pub fn merge(&mut self, changes: &[Change], disk: &Files) -> Vec<File> {
        self.open = merge_onto(changes, disk, &self.choices);
        let files = self.open.iter().flat_map(|it| it.files.iter().cloned()).collect();
        self.open.retain(|it| !it.conflicts.is_empty());
        if self.open.is_empty() {
            self.choices.clear();
        }
        files
    }

    pub fn settle(&mut self, id: &str, keep: Side, disk: &Files) -> Result<Vec<File>> {
        let Some(dispute) = self.open.iter().find(|it| it.conflicts.iter().any(|it| it.id == id))
        else {
            return refuse(message!("settle-gone"));
        };
        let mut sources = dispute.files.iter().filter_map(|file| disk.get(&file.0));
        if let Some(source) =
            sources.find(|it| it.document().is_err()).filter(|_| keep == Side::Mine)
        {
            return refuse(message!("save-unreadable", file = quote(source.path())));
        }
        self.choices.insert(id.into(), keep);
        Ok(self.merge(&Vec::from_iter(self.changes()), disk))
    }

    /// Makes an edit of the working copy on my side of each dispute that it touches. It is refused
    /// unless merging that side again gives the edited copy.
    pub fn take_in(&mut self, before: &Files, after: &Files, disk: &Files) -> Result {
        let mut edited = Vec::new();
        for (position, dispute) in self.open.iter().enumerate() {
            let change = |(path, _): &File| {
                let [base, mine] = [before, after].map(|it| it.contents(path).cloned());
                (base != mine).then(|| Change { path: path.clone(), base, mine })
            };
            let edit: Vec<Change> = dispute.files.iter().filter_map(change).collect();
            let Some(first) = edit.first() else { continue };
            let mine = Files::default()
                .with(dispute.changes.iter().map(|it| (it.path.clone(), it.mine.clone())));
            let mine = mine.with(
                merge_onto(&edit, &mine, &Choices::new()).into_iter().flat_map(|it| it.files),
            );
            let with_edit =
                |it: &Change| Change { mine: mine.contents(&it.path).cloned(), ..it.clone() };
            let merged = merge_onto(
                &Vec::from_iter(dispute.changes.iter().map(with_edit)),
                disk,
                &self.choices,
            );
            let result = before.with(merged.iter().flat_map(|it| it.files.iter().cloned()));
            if dispute.files.iter().any(|(path, _)| result.contents(path) != after.contents(path)) {
                return refuse(message!("edit-in-conflict", file = quote(&first.path)));
            }
            edited.push((position, merged));
        }
        for (position, merged) in edited.into_iter().rev() {
            self.open.splice(
                position..=position,
                merged.into_iter().filter(|it| !it.conflicts.is_empty()),
            );
        }
        Ok(())
    }
}
