use std::ops::Range;

use arbory_messages::{message, plain};
use arbory_runtime::blob::KeyData;
use arbory_runtime::{TreeId, TreeKind, Value};

use super::{NamedType, Span, Spanned};
use crate::Diagnostic;
use arbory_runtime::kinds::Kind;

/// A tree.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeAsset {
    /// Its name.
    pub name: Spanned<String>,
    /// Its id. A tree without one compiles under [`TreeId::from_name`], but is not exported.
    pub id: Option<Spanned<TreeId>>,
    /// What it is for.
    pub kind: TreeKind,
    /// The slot that it fits.
    pub fits: Option<Spanned<String>>,
    /// What it changes, if it is a variant. Its one branch then calls the tree that it is a variant of.
    pub variant: Option<Vec<ConstantAsset>>,
    /// Its blackboard.
    pub keys: Vec<KeyAsset>,
    /// Its `Root`, and any drafts beside it, in the order written.
    pub nodes: Vec<NodeAsset>,
    /// The nodes that are pinned on the canvas.
    pub layout: Vec<Pin>,
    /// Keys whose declarations could not be read. Using one is not reported again.
    pub unreadable_keys: Vec<String>,
    /// Whether the reader reported an error in it. It is still checked, but gives no blob.
    pub broken: bool,
}

impl TreeAsset {
    /// One with nothing in it.
    pub fn new(name: Spanned<String>, id: Option<Spanned<TreeId>>) -> Self {
        let (kind, fits, variant, keys, nodes, layout, unreadable_keys, broken) =
            Default::default();
        Self { name, id, kind, fits, variant, keys, nodes, layout, unreadable_keys, broken }
    }

    /// A variant of the tree that a setting names, which changes nothing yet.
    pub fn variant_of(name: Spanned<String>, id: Option<Spanned<TreeId>>, of: Setting) -> Self {
        let span = of.span;
        let node = |kind: Kind, id: u32, arguments, children| NodeAsset {
            kind: Spanned { value: kind.word().into(), span },
            id: Some(Spanned { value: id, span }),
            name: None,
            note: None,
            properties: Vec::new(),
            arguments,
            children,
        };
        let root =
            node(Kind::Root, 1, Vec::new(), vec![node(Kind::SubTree, 2, vec![of], Vec::new())]);
        Self { variant: Some(Vec::new()), nodes: vec![root], ..Self::new(name, id) }
    }

    /// The name of the tree that it is a variant of.
    pub fn parent(&self) -> Option<&str> {
        self.variant.as_ref()?;
        match &self.nodes.first()?.children.first()?.arguments.first()?.value {
            Literal::Text(name) => Some(name),
            _ => None,
        }
    }
    /// The id that it compiles under.
    pub fn compiled_id(&self) -> TreeId {
        self.id.as_ref().map_or_else(|| TreeId::from_name(&self.name.value), |id| id.value)
    }
}

/// A constant that a variant changes.
#[derive(Clone, Debug, PartialEq)]
pub struct ConstantAsset {
    /// Its name.
    pub name: Spanned<String>,
    /// Its new value.
    pub value: Stated,
}

/// A value whose type is known only once its key has been found.
#[derive(Clone, Debug, PartialEq)]
pub enum Stated {
    /// As a file spells a default.
    #[cfg(feature = "kdl")]
    Written(super::WrittenValue),
    /// From the builder. A string may name a member or a tree.
    Given(Value),
}

/// A blackboard key.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyAsset {
    /// Its name, type, scope and default.
    pub key: KeyData,
    /// Its name in the file.
    pub span: Span,
    /// Its type and default, if they have yet to be looked up.
    pub named: Option<NamedType>,
}

/// A node, with all that is beneath it.
#[derive(Clone, Debug, PartialEq)]
pub struct NodeAsset {
    /// A built-in kind, or one of the game's nodes.
    pub kind: Spanned<String>,
    /// Its id, which is positive. A node without one compiles under an id that depends on its place.
    pub id: Option<Spanned<u32>>,
    /// The designer's name for it.
    pub name: Option<String>,
    /// The designer's note.
    pub note: Option<String>,
    /// The values written without a name, in order.
    pub arguments: Vec<Setting>,
    /// Every `name=value` but `id`, `name` and `note`, in the order written, repeats included.
    pub properties: Vec<(Spanned<String>, Setting)>,
    /// Its children, in the order that they run.
    pub children: Vec<NodeAsset>,
}

/// Without recursion, since code can nest nodes deeper than any stack.
impl Drop for NodeAsset {
    fn drop(&mut self) {
        while let Some(mut child) = self.children.pop() {
            self.children.append(&mut child.children);
        }
    }
}

/// A value as it was written. What it means depends on the parameter that it is given for.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    /// The value.
    pub value: Literal,
    /// Its text, with any quotes.
    pub span: Span,
    /// Where a string's content starts in the file, if it stands there byte for byte.
    pub content_start: Option<u32>,
}

impl Setting {
    /// The place of these bytes of a string's content; the whole string, if it has escapes.
    pub fn span_of(&self, bytes: Range<usize>) -> Span {
        self.content_start.map_or(self.span, |start| Span {
            start: start + bytes.start as u32,
            end: start + bytes.end as u32,
            ..self.span
        })
    }

    /// The error for a bare word such as `'calm'`, where the value is read as text. The quotes
    /// would stay in the text, since only an expression gives them a meaning.
    pub(crate) fn stray_quotes(&self) -> Option<Diagnostic> {
        let Literal::Text(text) = &self.value else { return None };
        let inner = text.strip_prefix('\'')?.strip_suffix('\'')?;
        (self.content_start == Some(self.span.start)).then(|| {
            let message = message!("read-single-quotes");
            let help = message!("read-single-quotes-help", text = plain(inner));
            Diagnostic::error("bad-value", self.span, message, help)
        })
    }
}

impl From<Literal> for Setting {
    fn from(value: Literal) -> Self {
        Self { value, span: Span::NONE, content_start: None }
    }
}

/// The values that a tree file can spell.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Literal {
    /// `#true` or `#false`.
    #[doc(hidden)]
    Bool(bool),
    /// A whole number, which may be too large for an int.
    #[doc(hidden)]
    Int(i128),
    /// A number with a point or an exponent, `#inf`, `#-inf` or `#nan`.
    #[doc(hidden)]
    Float(f64),
    /// A string: text, a word, a name or an expression, as the parameter decides.
    #[doc(hidden)]
    Text(String),
    /// A string marked `(expr)`, which is an expression whatever the parameter's type.
    #[doc(hidden)]
    Expr(String),
    /// `#null`, which is no entity.
    Null,
}

/// A node's fixed position on the editor's canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// The node's id.
    pub node: Spanned<u32>,
    /// Its distance from the left.
    pub x: f64,
    /// Its distance from the top.
    pub y: f64,
}
