use arbory_messages::{Message, message};

use crate::asset::Span;
use crate::diagnostic::Diagnostic;

/// A file of nothing but mistakes would otherwise take hundreds of times its size to describe.
const MOST_KEPT: usize = 100_000;

/// The errors found in reading one file.
#[derive(Default)]
pub(super) struct Errors {
    kept: Vec<Diagnostic>,
    count: usize,
}

impl Errors {
    pub fn push(&mut self, error: Diagnostic) {
        self.count += 1;
        if self.count <= MOST_KEPT {
            self.kept.push(error);
        } else if self.count == MOST_KEPT + 1 {
            self.kept.push(Diagnostic::error(
                "too-many-errors",
                error.span,
                message!("read-too-many-errors", most_kept = MOST_KEPT.to_string()),
                message!("read-too-many-errors-help"),
            ));
        }
    }

    pub fn add(&mut self, code: &'static str, span: Span, message: Message, help: Message) {
        self.push(Diagnostic::error(code, span, message, help));
    }

    /// How many there have been. Comparing two counts tells whether what was read between is sound.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Those that came after the count was `count`.
    pub fn since(&mut self, count: usize) -> &mut [Diagnostic] {
        self.kept.get_mut(count..).unwrap_or_default()
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.kept
    }
}
