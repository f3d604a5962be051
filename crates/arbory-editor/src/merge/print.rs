//! Puts the merged statements together, and writes them as files.

use super::comments::{merged_comments, words};
use super::conflict::{Conflict, Route};
use super::fields::{merged_fields, separate_ids};
use super::order::order_children;
use super::statements::{Questions, Statements};
use super::structure::parents;
use super::version::{Comments, Field, Place, Role};
use crate::patch::Patch;
use crate::source::{Contents, Source};

/// The statements after a merge, by their numbers.
pub(super) struct Outcome<'o, 'a> {
    all: &'o Statements<'a>,
    parents: Vec<Option<usize>>,
    children: Vec<Vec<usize>>,
    fields: Vec<Vec<Field>>,
    comments: Vec<Comments>,
}

impl<'o, 'a> Outcome<'o, 'a> {
    pub fn new(all: &'o Statements<'a>, questions: &mut Questions<'_>) -> Self {
        let mut parents = parents(all, questions);
        let comments = merged_comments(all, &mut parents);
        let mut children = vec![Vec::new(); parents.len()];
        (1..parents.len())
            .for_each(|it| parents[it].into_iter().for_each(|parent| children[parent].push(it)));
        for (parent, own) in children.iter_mut().enumerate().filter(|it| it.1.len() > 1) {
            *own = order_children(all, parent, own, questions);
        }
        let fields = all
            .all()
            .map(|it| parents[it].map(|_| merged_fields(all, it, questions)).unwrap_or_default());
        let mut outcome = Self { all, fields: fields.collect(), parents, children, comments };
        for tree in all.all().filter(|&it| all.any(it).role == Role::Tree) {
            separate_ids(all, &outcome.branch(tree), &mut outcome.fields);
        }
        outcome
    }

    fn branch(&self, top: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![top], 0);
        while let Some(&it) = found.get(next) {
            found.extend(&self.children[it]);
            next += 1;
        }
        found
    }

    /// The merged files, unless they could not hold all that stays.
    pub fn files(&self) -> Option<Vec<Source>> {
        let is_whole = self.branch(0).len() == self.parents.iter().flatten().count();
        let are_files = self.children[0].iter().all(|&it| self.all.any(it).role == Role::File);
        let files = self.children[0]
            .iter()
            .map(|&file| Source::alone(&self.fields[file][0].text, self.file(file)));
        let files: Vec<Source> = (is_whole && are_files).then(|| files.collect())?;
        let paths: std::collections::HashSet<&str> = files.iter().map(Source::path).collect();
        (paths.len() == files.len() && files.iter().all(|it| it.document().is_ok()))
            .then_some(files)
    }

    /// Fills in where a conflict about this statement is.
    pub fn locate(&self, (it, conflict): (usize, Conflict)) -> Conflict {
        let stays =
            self.all.upwards(it, self.all.first_with(it)).find(|&it| self.parents[it].is_some());
        let upwards = std::iter::successors(stays, |&it| self.parents[it]).take_while(|&it| it > 0);
        let mut way: Vec<usize> = upwards.collect();
        let rank =
            |&it: &usize| self.children[self.parents[it]?].iter().position(|&child| child == it);
        let merged_at: Route = match way.pop() {
            Some(file) => {
                (self.fields[file][0].text.clone(), way.iter().rev().filter_map(rank).collect())
            }
            None => conflict.theirs_at.clone(),
        };
        Conflict { merged_at, ..conflict }
    }

    fn file(&self, file: usize) -> Contents {
        let patch = |version: usize| {
            Some(&self.all.versions[version].files[self.all.get(file, version)?.file])
        };
        if let Some(same) =
            [1, 2].into_iter().find(|&it| self.has_block_of(file, it)).and_then(patch)
        {
            return same.source.contents.clone();
        }
        let style = patch(self.all.first_with(file)).expect("some version has it");
        let mark = if style.source.text().starts_with('\u{feff}') { "\u{feff}" } else { "" };
        let text =
            format!("{mark}{}", style.placed(&(self.lines_in(file, style).join("\n") + "\n"), ""));
        let text = Source::alone("", text.as_bytes().into());
        let laid_out = text.laid_out().filter(|_| style.source.is_laid_out());
        laid_out.map_or(text.contents, |it| it.as_bytes().into())
    }

    /// Whether a version has a statement just as it is after the merge, but for the comments round it.
    fn is_as_in(&self, it: usize, version: usize) -> bool {
        self.all.get(it, version).is_some_and(|own| {
            let spelling = |it: &'_ Field| (it.gap.clone(), it.text.clone());
            own.fields.iter().map(spelling).eq(self.fields[it].iter().map(spelling))
                && self.has_comments_of(it, version, [Place::Within])
                && self.has_block_of(it, version)
        })
    }

    fn has_block_of(&self, it: usize, version: usize) -> bool {
        let is_same = |&child: &usize| {
            self.has_comments_of(child, version, [Place::Above, Place::Beside])
                && self.is_as_in(child, version)
        };
        self.has_comments_of(it, version, [Place::Opening, Place::Below])
            && self.all.children(it, version).eq(self.children[it].iter().copied())
            && self.children[it].iter().all(is_same)
    }

    fn has_comments_of<const N: usize>(
        &self,
        it: usize,
        version: usize,
        places: [Place; N],
    ) -> bool {
        let own = self.all.get(it, version);
        own.is_some_and(|own| {
            places.map(|at| at as usize).iter().all(|&at| own.comments[at] == self.comments[it][at])
        })
    }

    /// The lines of a block or a file, at the left margin.
    fn lines_in(&self, parent: usize, style: &Patch<'_>) -> Vec<String> {
        let mut lines = Vec::new();
        for &child in &self.children[parent] {
            let [above, _, _, _, beside] = &self.comments[child];
            lines.extend_from_slice(above);
            let (mut text, displaced) = self.statement(child, style);
            lines.extend(displaced);
            lines.extend(end_line(&mut text, beside));
            lines.push(text);
        }
        lines.extend_from_slice(&self.comments[parent][Place::Below as usize]);
        lines
    }

    /// A statement as a snippet, and its comments for which that has no place.
    fn statement(&self, it: usize, style: &Patch<'_>) -> (String, Vec<String>) {
        let written = |version: usize| {
            let own = self.all.get(it, version)?;
            let file = &self.all.versions[version].files[own.file];
            // Text that is indented in another way is written afresh.
            Some((file, own.node?))
                .filter(|(file, node)| node.block.is_none() || file.nested("") == style.nested(""))
        };
        if let Some((file, node)) =
            [1, 2].into_iter().find(|&version| self.is_as_in(it, version)).and_then(written)
        {
            let (start, end) = (node.extent.start as usize, node.extent.end as usize);
            return (file.part_of(node, start..end), file.comments(end..node.stop as usize));
        }
        let [_, within, opening, ..] = &self.comments[it];
        let mut text: String =
            self.fields[it].iter().flat_map(|field| [&*field.gap, &field.text]).collect();
        let mut displaced = within.clone();
        for kept in comments_in(&text) {
            displaced
                .iter()
                .position(|it| words(it) == words(&kept))
                .map(|at| displaced.remove(at));
        }
        match [1, 2].into_iter().find(|&version| self.has_block_of(it, version)).and_then(written) {
            Some((file, node)) if node.block.is_some() => {
                let [open, close] = node.braces;
                text.extend([" ", &file.part_of(node, open.start as usize..close.end as usize)]);
            }
            Some(_) => {}
            None => match self.lines_in(it, style) {
                lines if lines.iter().chain(opening).all(String::is_empty) => {}
                lines => {
                    text += " {";
                    displaced.extend(end_line(&mut text, opening));
                    text.extend(["\n", &style.nested(&lines.join("\n")), "\n}"]);
                }
            },
        }
        (text, displaced)
    }
}

fn comments_in(snippet: &str) -> Vec<String> {
    Patch::new(&Source::alone("", snippet.as_bytes().into())).comments(0..snippet.len())
}

/// Adds comments to the end of a line, and gives those that would fall inside another.
fn end_line(line: &mut String, comments: &[String]) -> Vec<String> {
    let fit = comments.iter().position(|it| it.contains("//")).map_or(comments.len(), |at| at + 1);
    comments[..fit].iter().for_each(|comment| line.extend([" ", comment]));
    comments[fit..].into()
}
