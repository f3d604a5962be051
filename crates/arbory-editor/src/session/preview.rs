//! What some edits would do, found without making them.

use std::collections::HashSet;

use serde::Serialize;

use super::Session;
use crate::edit::Edit;
use crate::refused::Result;
use crate::source::Source;
use crate::view::types::Problem;

const MOST_REACHED: usize = 200;

/// What some edits would do.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Preview {
    /// The problems that the edited tree would have.
    pub problems: Vec<Problem>,
    /// The first of the trees, tests and declarations that would change.
    pub reached: Vec<Reached>,
    /// How many would.
    pub count: usize,
}

/// An outermost statement that an edit changes.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reached {
    /// Its first word, such as `tree` or `test`.
    pub sort: String,
    /// Its name before the edit.
    pub name: String,
    /// Its file.
    pub file: String,
}

impl Session {
    /// What some edits would do. Nothing changes, so a half-typed value is never stored.
    ///
    /// # Errors
    ///
    /// If they would be refused.
    pub fn preview(&self, edits: &[Edit]) -> Result<Preview> {
        let (now, proposal) = (self.files(), self.workspace.propose(self.files(), edits)?);
        let mut reached = Vec::new();
        for (file, _) in proposal.files.changed_since(now) {
            let Some(old) = now.get(&file) else { continue };
            let kept: HashSet<_> =
                proposal.files.get(&file).into_iter().flat_map(|it| statements(it)).collect();
            let changed = statements(old).filter(|it| !kept.contains(it));
            reached.extend(changed.map(|(sort, name, _)| Reached {
                sort: sort.into(),
                name: name.into(),
                file: file.clone(),
            }));
        }
        let (count, after) = (reached.len(), self.workspace.now().with(proposal.files));
        reached.truncate(MOST_REACHED);
        let problems =
            proposal.edited.map(|tree| after.problems_of(Some(&tree))).unwrap_or_default();
        Ok(Preview { problems, reached, count })
    }
}

/// The first word, the name and the text of each outermost statement that has a name.
fn statements(source: &Source) -> impl Iterator<Item = (&str, &str, &str)> {
    let nodes = source.document().into_iter().flat_map(|it| &it.items).map(|it| &it.node);
    nodes.filter_map(|it| {
        Some((
            &*it.name.value,
            it.subject()?,
            &source.text()[it.extent.start as usize..it.extent.end as usize],
        ))
    })
}
