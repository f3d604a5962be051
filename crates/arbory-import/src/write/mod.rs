//! Writes tree files.

mod declarations;
mod expression;
mod tree;

use std::fmt::Write;

use arbory_compiler::files::{FORMAT_VERSION, printable};
use arbory_runtime::limits::FILE_BYTES;
use arbory_runtime::{Declaration, TreeId};

pub(crate) use declarations::declare;

use crate::Remark;
use crate::draft::{Draft, Origin};
use crate::keys::Board;
use crate::leaves::Leaves;
use crate::signatures::Signatures;
use crate::types::Types;

/// All that has been worked out about a draft.
pub(crate) struct Writer<'a> {
    pub draft: &'a Draft,
    pub signatures: &'a Signatures,
    /// One for each signature.
    pub declarations: &'a [Declaration],
    pub leaves: &'a Leaves,
    pub boards: &'a [Board],
    pub types: &'a Types,
    /// By each tree's position.
    pub ids: &'a [Option<TreeId>],
}

/// What a file is to hold, by positions in the draft and among the signatures.
#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub trees: Vec<usize>,
    pub declarations: Vec<usize>,
}

/// A file, not yet formatted.
#[derive(Default)]
pub(crate) struct Written {
    pub text: String,
    pub remarks: Vec<Remark>,
    /// For each of its trees, the origin of each node in the order of their ids.
    pub origins: Vec<Vec<Origin>>,
    /// Whether it uses the stand-in for a leaf, and the one for a branch.
    stand_ins: [bool; 2],
}

impl Writer<'_> {
    /// It stops early once the text is past the limit on a file's size.
    pub fn file(&self, source: usize, contents: &Contents) -> Written {
        let mut written = Written::default();
        for &tree in &contents.trees {
            if written.text.len() <= FILE_BYTES {
                tree::write(self, tree, &mut written);
            }
        }
        let mut head = String::new();
        for line in self.draft.sources[source].comments.iter().flat_map(|it| it.lines()) {
            let _ = writeln!(head, "// {}", printable(&line.replace('\t', " ")));
        }
        let _ = write!(head, "format {FORMAT_VERSION}\n\n");
        for &declaration in &contents.declarations {
            let _ = writeln!(head, "{}", self.declarations[declaration]);
        }
        for declaration in self.leaves.first_used_in(source) {
            let _ = writeln!(head, "{declaration}");
        }
        for has_children in [false, true] {
            if written.stand_ins[usize::from(has_children)] {
                let _ = writeln!(head, "{}", declarations::stand_in(has_children));
            }
        }
        written.text.insert_str(0, &head);
        written
    }
}
