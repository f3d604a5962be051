//! Gathers the checker's diagnostics, and words their common parts.

/// For the editor, until its refusals are all messages.
use arbory_messages::quote;
use arbory_messages::{Message, did_you_mean, message, plain};

use crate::asset::Span;
use crate::defaults::Allowance;
use crate::diagnostic::{Diagnostic, closest};
use crate::names::{Lookup, Names};

/// How much comparing all of a project's suggestions may do, in candidates times letters. Without
/// a bound, many unknown names among many known ones would cost the product of the two.
const SUGGESTION_BUDGET: usize = 4_000_000;
/// Comparing with so few candidates is always affordable.
const FEW_CANDIDATES: usize = 32;

/// The diagnostics so far, and the tree and node that new ones are about.
#[derive(Default)]
pub struct Report {
    /// Kept here because one report serves a whole project.
    pub(crate) defaults: Allowance,
    diagnostics: Vec<Diagnostic>,
    faults: usize,
    spent_on_suggestions: usize,
    tree: Option<String>,
    node: Option<u32>,
}

impl Report {
    /// Puts what follows down to this tree, and to no node.
    pub fn enter_tree(&mut self, name: &str) {
        // Each diagnostic has its own copy, so an absurd name is cut short.
        self.tree = Some(name.chars().take(1024).collect());
        self.node = None;
    }

    /// Puts what follows down to this node of the current tree.
    pub fn enter_node(&mut self, id: u32) {
        self.node = Some(id);
    }

    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        self.faults += usize::from(diagnostic.is_error());
        (diagnostic.tree, diagnostic.node) = (self.tree.clone(), self.node);
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: Message, help: Message) {
        self.add(Diagnostic::error(code, span, message, help));
    }

    pub fn warning(&mut self, code: &'static str, span: Span, message: Message, help: Message) {
        self.add(Diagnostic::warning(code, span, message, help));
    }

    /// Runs `check`, and gives its diagnostics in place of keeping them.
    pub(crate) fn apart<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Vec<Diagnostic>) {
        let first = self.diagnostics.len();
        (check(self), self.diagnostics.split_off(first))
    }

    /// Adds what an earlier check found.
    pub(crate) fn repeat(&mut self, diagnostics: &[Diagnostic]) {
        self.diagnostics.extend_from_slice(diagnostics);
    }

    /// Counts a fault whose cause is reported elsewhere.
    pub fn excuse(&mut self) {
        self.faults += 1;
    }

    /// How many errors and excused faults there have been. Compare it before and after a check.
    pub fn faults(&self) -> usize {
        self.faults
    }

    /// Whether the budget allows comparing a name of this length with so many candidates.
    pub fn affords_comparing(&mut self, candidates: usize, length: usize) -> bool {
        if candidates > FEW_CANDIDATES {
            if self.spent_on_suggestions > SUGGESTION_BUDGET {
                return false;
            }
            let cost = candidates.saturating_mul(length.clamp(1, 64));
            self.spent_on_suggestions = self.spent_on_suggestions.saturating_add(cost);
        }
        true
    }

    /// "Did you mean" if a candidate is close and the budget allows looking, else `otherwise`.
    pub fn suggest<'a>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
        otherwise: Message,
    ) -> Message {
        let candidates = candidates.into_iter();
        let count = candidates.size_hint().1.unwrap_or(usize::MAX);
        if !self.affords_comparing(count, name.len()) {
            return otherwise;
        }
        closest(name, candidates).map_or(otherwise, did_you_mean)
    }

    /// The help for a name that is not among `names`.
    pub fn help_for<T: Copy>(
        &mut self,
        name: &str,
        names: &Names<'_, T>,
        otherwise: Message,
    ) -> Message {
        match names.present_name(name) {
            Some(new) => renamed_help(new),
            None => self.suggest(name, names.all(), otherwise),
        }
    }

    /// What a name stands for. One that stands for nothing is reported with this code, as a
    /// `noun`: "key", "slot", "agent" or "tree".
    pub fn find<T: Copy>(
        &mut self,
        names: &Names<'_, T>,
        (name, span): (&str, Span),
        (code, noun, otherwise): (&'static str, &str, Message),
    ) -> Option<T> {
        match names.get(name) {
            Lookup::Found(meaning) => return Some(meaning),
            Lookup::Excused => self.excuse(),
            Lookup::Unknown => {
                let help = self.help_for(name, names, otherwise);
                let message = message!("check-no-such", noun = noun, name = quote(name));
                self.error(code, span, message, help);
            }
        }
        None
    }

    /// Whether a property's list has only spaces between its items. Reports it if not.
    pub fn is_spaced(&mut self, property: &str, items: &str, span: Span) -> bool {
        const SEPARATORS: [char; 3] = [',', '|', ';'];
        let Some(separator) = items.chars().find(|c| SEPARATORS.contains(c)) else { return true };
        let spaced = items.replace(SEPARATORS, " ");
        let spaced = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
        let message =
            message!("check-separator", property = property, separator = separator.to_string());
        let help = message!("check-separator-help", items = plain(&spaced), property = property);
        self.error("bad-list", span, message, help);
        false
    }

    /// The diagnostics, in the order of their places.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| (diagnostic.span.file, diagnostic.span.start));
        self.diagnostics
    }
}

/// The help for a use of an earlier name.
pub fn renamed_help(new: &str) -> Message {
    message!("check-renamed", name = quote(new))
}
