//! The formatter. It mends ids by editing the text, lays out the tokens, and checks the result.

mod layout;
mod mend;
mod trees;
mod verify;

pub(crate) use trees::Trees;

use super::errors::Errors;
use super::read::newer_format;
use super::syntax::{Document, parse};
use crate::asset::FileId;
use crate::diagnostic::Diagnostic;

/// A file that is well enough formed to be formatted.
pub(crate) struct Draft<'a> {
    pub file: FileId,
    pub text: &'a str,
    document: Document,
}

/// Why a well-formed file has no formatted text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// It would be past the limit on a file's size.
    TooLarge,
    /// It would lose a comment or change in meaning, which is a bug in the formatter.
    Unfaithful,
}

/// A text's nodes, if it is well enough formed to be changed.
pub(crate) fn well_formed(text: &str) -> Result<Document, Vec<Diagnostic>> {
    Draft::new(text, FileId(0)).map(|draft| draft.document)
}

impl<'a> Draft<'a> {
    /// Fails with the file's syntax errors, or with the news that it is of a newer format.
    pub fn new(text: &'a str, file: FileId) -> Result<Self, Vec<Diagnostic>> {
        let mut errors = Errors::default();
        let document = parse(text, file, &mut errors);
        match newer_format(&document) {
            Some(newer) => Err(vec![newer]),
            None if document.well_formed => Ok(Self { file, text, document }),
            None => Err(errors.into_vec()),
        }
    }

    pub fn format(&self, trees: &Trees<'_>) -> Result<String, Refusal> {
        let mended = mend::mend(self, trees)?;
        let mended = self.revise(&mended)?;
        let output = layout::lay_out(&mended, layout::newline_of(self.text))?;
        let faithful = verify::is_faithful(self, &mended, &self.revise(&output)?);
        if faithful { Ok(output) } else { Err(Refusal::Unfaithful) }
    }

    fn revise<'b>(&self, text: &'b str) -> Result<Draft<'b>, Refusal> {
        Draft::new(text, self.file).map_err(|_| Refusal::Unfaithful)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::files::{IdFactory, Sources};
    use crate::text::samples::{MARK, document};

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 600,
            rng_seed: RngSeed::Fixed(2),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn formatting_keeps_every_comment_and_settles_at_once(text in document()) {
            let sources = Sources::from_texts([("a", &text)]);
            let formatted = sources.format(&IdFactory::new(b"test", None));
            prop_assert_eq!(&formatted.errors, &[]);
            let output = &formatted.changes[0].1;
            prop_assert_eq!(output.matches(MARK).count(), text.matches(MARK).count());

            let again = Sources::from_texts([("a", output)]);
            let again = again.format(&IdFactory::new(b"test", None));
            prop_assert_eq!((again.changes, again.errors), (vec![], vec![]), "{}", output);
        }
    }
}
