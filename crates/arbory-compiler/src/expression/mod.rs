//! Expressions: from the text of a setting to checked postfix terms.

mod checker;
mod declarations;
mod help;
mod lexer;
mod meanings;
mod parser;
mod query;
mod spacing;
mod words;

use std::collections::HashMap;
use std::ops::Range;

use arbory_messages::{Message, any_of, message, plain, quote};
use arbory_runtime::blob::{Expr, Op};
use arbory_runtime::{Declaration, Entity, Parameter, TreeKind, Type, Value};
pub use checker::Meaning;
pub use declarations::Declarations;
pub use help::{declare_key, long_list, name_help};
#[cfg(feature = "kdl")]
pub use lexer::key_places;
pub use lexer::{continues_name, is_name};
pub use query::compile_query;
#[cfg(feature = "kdl")]
pub use query::compile_query_with;
#[cfg(feature = "kdl")]
pub use query::{names_of, query};
pub(crate) use spacing::respaced;

use crate::asset::{Literal, Setting};
use crate::names::{Lookup, Names};
use crate::report::Report;
use crate::vocabulary::Vocabulary;

fn int_range() -> Message {
    message!("expr-int-range")
}

fn float_range() -> Message {
    message!("expr-float-range")
}

/// Each key's position on its blackboard, and its type.
pub type Keys<'a> = Names<'a, (u32, Type)>;

pub fn functions() -> impl Iterator<Item = Op> {
    Op::ALL.iter().copied().filter(|&op| op.arity() > 0 && is_name(op.word()))
}

/// The built-in function with this name.
pub fn function(name: &str) -> Option<Op> {
    Op::from_word(name).filter(|&op| op.arity() > 0 && is_name(name))
}

/// Whether expressions give this word a meaning of their own, which no game's name can take.
/// `world_time` is no such word, since games may have used it first.
pub fn is_keyword(name: &str) -> bool {
    parser::keyword(name).is_some()
}

/// A declaration without its docs, kinds and defaults.
pub fn signature(declaration: &Declaration) -> Declaration {
    let bare = |it: &Parameter| match it.output {
        true => Parameter::output(&it.name, it.ty),
        false => Parameter::input(&it.name, it.ty),
    };
    let mut empty = Declaration::new(declaration.sort, &declaration.name);
    empty.was.clone_from(&declaration.was);
    empty.gives = declaration.result().unwrap_or(empty.gives);
    declaration.parameters.iter().map(bare).fold(empty, Declaration::with)
}

/// An error, placed by bytes of the expression.
struct Problem {
    code: &'static str,
    at: Range<usize>,
    message: Message,
    help: Message,
}

impl Problem {
    fn new(code: &'static str, at: Range<usize>, message: Message, help: Message) -> Self {
        Self { code, at, message, help }
    }

    fn syntax(at: Range<usize>, message: Message, help: Message) -> Self {
        Self::new("expression-syntax", at, message, help)
    }

    fn suggest_quotes(&mut self, text: &str) {
        self.help = message!("expr-maybe-text", text = plain(text), help = &self.help);
    }
}

/// What one tree's expressions can refer to, and the game nodes that the tree has used.
pub struct Environment<'a> {
    pub keys: &'a Keys<'a>,
    pub declarations: &'a Declarations<'a>,
    pub vocabulary: &'a Vocabulary<'a>,
    /// The names of a test's agents.
    pub agents: Option<&'a Names<'a, Entity>>,
    /// `None` outside a tree.
    kind: Option<TreeKind>,
    game_nodes: Vec<Declaration>,
    positions: HashMap<String, u32>,
}

impl<'a> Environment<'a> {
    pub fn new(
        keys: &'a Keys<'a>,
        declarations: &'a Declarations<'a>,
        vocabulary: &'a Vocabulary<'a>,
        kind: Option<TreeKind>,
    ) -> Self {
        Self {
            keys,
            declarations,
            vocabulary,
            agents: None,
            kind,
            game_nodes: Vec::new(),
            positions: HashMap::new(),
        }
    }

    /// The signatures of the game nodes that were used, in the order of their first uses.
    pub fn into_game_nodes(self) -> Vec<Declaration> {
        self.game_nodes
    }

    /// The node's position among those used.
    pub fn use_game_node(&mut self, declaration: &Declaration) -> u32 {
        *self.positions.entry(declaration.name.clone()).or_insert_with(|| {
            self.game_nodes.push(signature(declaration));
            self.game_nodes.len() as u32 - 1
        })
    }

    /// The message and help, if this kind of tree may not use the node.
    pub fn forbids(&self, declaration: &Declaration) -> Option<(Message, Message)> {
        let kind = self.kind.filter(|&kind| !declaration.allows(kind))?;
        let name = quote(&declaration.name);
        let allowed = any_of(declaration.kinds.iter().map(|kind| kind.word()));
        Some((
            message!("expr-tree-kind", name = name, allowed = allowed, kind = kind.to_string()),
            message!("expr-tree-kind-help", kind = kind.to_string()),
        ))
    }

    /// Compiles what was given for a parameter of a known type. Plain text is a literal only
    /// where a string is wanted.
    pub fn parameter(
        &mut self,
        name: &str,
        wanted: Type,
        setting: &Setting,
        report: &mut Report,
    ) -> Option<Expr> {
        if let (Type::String, Literal::Text(text)) = (wanted, &setting.value) {
            if let Some(error) = setting.stray_quotes() {
                report.add(error);
                return None;
            }
            return Some(Expr::constant(text.as_str().into()));
        }
        let (expr, given) = self.expression(setting, Some(wanted), report)?;
        if !wanted.accepts(given) {
            let (message, help) = help::mismatch(name, wanted, given, self.vocabulary);
            report.error("wrong-type", setting.span, message, help);
            return None;
        }
        Some(expr)
    }

    /// Compiles a literal, or any string as an expression. `hint` is the type that its user will
    /// ask for, if that is known.
    pub fn expression(
        &mut self,
        setting: &Setting,
        hint: Option<Type>,
        report: &mut Report,
    ) -> Option<(Expr, Type)> {
        let float = |float: f64| match float as f32 {
            // Casting a NaN may give other bits on another machine.
            narrow if narrow.is_nan() => Ok(Value::Float(f32::NAN)),
            narrow if narrow.is_finite() == float.is_finite() => Ok(Value::Float(narrow)),
            _ => Err(float_range()),
        };
        let value = match setting.value {
            Literal::Text(ref text) | Literal::Expr(ref text) => {
                return self.text(text, setting, hint, report);
            }
            Literal::Bool(value) => Ok(Value::Bool(value)),
            Literal::Int(int) if hint == Some(Type::Float) => Ok(Value::Float(int as f32)),
            Literal::Int(int) => i64::try_from(int).map(Value::Int).map_err(|_| int_range()),
            Literal::Float(value) => float(value),
            Literal::Null if hint == Some(Type::Tree) => Ok(Value::Tree(None)),
            Literal::Null => Ok(Entity::NONE.into()),
        };
        let message = message!("expr-literal-range");
        let value = value
            .map_err(|help| report.error("number-out-of-range", setting.span, message, help))
            .ok()?;
        let ty = value.ty();
        Some((Expr::constant(value), ty))
    }

    fn text(
        &mut self,
        text: &str,
        setting: &Setting,
        hint: Option<Type>,
        report: &mut Report,
    ) -> Option<(Expr, Type)> {
        // A tree's name need not be one that an expression could spell.
        if let (Some(Type::Tree), false, Lookup::Found(id)) =
            (hint, is_name(text), self.vocabulary.trees.id_of(text))
        {
            return Some((self.vocabulary.constant(id.into()), Type::Tree));
        }
        let problems = match parser::parse(text) {
            // The name of a key that no expression can spell, which is reported at the key.
            _ if matches!(self.keys.get(text), Lookup::Excused) && !is_keyword(text) => Vec::new(),
            Ok(steps) => match checker::check(steps, hint, self, report, None) {
                Ok((terms, ty)) => return Some((Expr { terms, text: respaced(text) }, ty)),
                Err(problems) => problems,
            },
            Err(mut problem) => {
                if hint == Some(Type::String) && !text.contains(['\'', '"']) {
                    problem.suggest_quotes(text);
                }
                vec![*problem]
            }
        };
        report.excuse();
        for Problem { code, at, message, help } in problems {
            let span = if at.is_empty() { setting.span } else { setting.span_of(at) };
            report.error(code, span, message, help);
        }
        None
    }
}
