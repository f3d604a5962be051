//! Puts an expression's tokens in postfix order. It recurses only where the expression nests.

use std::ops::Range;

use arbory_messages::{Message, message, quote};
use arbory_runtime::blob::{Op, Term};
use arbory_runtime::{Entity, Type, Value, limits};

use super::lexer::{Token, tokens};
use super::{Problem, float_range, int_range};

/// One step of an expression whose names are not yet looked up.
pub(super) struct Step<'a> {
    pub what: What<'a>,
    /// Its own token.
    pub at: Range<usize>,
    /// Its text with that of its operands.
    pub whole: Range<usize>,
}

pub(super) enum What<'a> {
    Constant(Value),
    /// A key, a keyword, a member or a tree.
    Name(&'a str),
    /// `Command.flee`, `tree.chop` or `position.x`. Its token is the dot and the second name.
    Dotted {
        owner: &'a str,
        name: &'a str,
    },
    Call {
        name: &'a str,
        arguments: usize,
    },
    Op(Op),
}

/// The binary operators, from the loosest to the tightest.
const LEVELS: &[&[Op]] = &[
    &[Op::Or],
    &[Op::And],
    &[Op::Equal, Op::NotEqual],
    &[Op::Less, Op::LessOrEqual, Op::Greater, Op::GreaterOrEqual],
    &[Op::Add, Op::Subtract],
    &[Op::Multiply, Op::Divide, Op::Remainder],
];

/// Boxed to keep the frames of the recursion small.
type Parsed<T = ()> = Result<T, Box<Problem>>;

pub(super) fn parse(text: &str) -> Parsed<Vec<Step<'_>>> {
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, steps: vec![], depth: [0; 2] };
    parser.expression()?;
    match parser.peek() {
        Token::End => Ok(parser.steps),
        _ => Err(parser.unexpected(message!("expr-an-operator"))),
    }
}

/// Counted apart, so that `!(!(a))` is two levels and not four.
#[derive(Clone, Copy)]
enum Nesting {
    Brackets,
    Operators,
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    steps: Vec<Step<'a>>,
    depth: [usize; 2],
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.next].0
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn previous(&self) -> Range<usize> {
        self.tokens[self.next.saturating_sub(1)].1.clone()
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.unexpected(Message::verbatim(quote(symbol))))
        }
    }

    /// Adds a step whose text runs from `start` to the last token read.
    fn emit(&mut self, what: What<'a>, at: Range<usize>, start: usize) {
        self.steps.push(Step { what, at, whole: start..self.previous().end });
    }

    fn nested(&mut self, nesting: Nesting, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth[nesting as usize] == limits::DEPTH {
            return Err(self.too_deep());
        }
        self.depth[nesting as usize] += 1;
        parse(self)?;
        self.depth[nesting as usize] -= 1;
        Ok(())
    }

    fn expression(&mut self) -> Parsed {
        let start = self.here().start;
        self.chain()?;
        if self.eat("?") {
            let at = self.previous();
            self.nested(Nesting::Operators, Self::expression)?;
            self.expect(":")?;
            self.nested(Nesting::Operators, Self::expression)?;
            self.emit(What::Op(Op::Select), at, start);
        }
        Ok(())
    }

    /// Operands joined by binary operators. Each operator waits until one no tighter follows.
    fn chain(&mut self) -> Parsed {
        let mut waiting: Vec<(usize, Op, Range<usize>, usize)> = Vec::new();
        loop {
            let mut start = self.here().start;
            self.prefixed()?;
            let next = self.binary_operator();
            while let Some((_, op, at, left_start)) =
                waiting.pop_if(|(held, ..)| next.is_none_or(|(level, _)| level <= *held))
            {
                start = left_start;
                self.emit(What::Op(op), at, start);
            }
            let Some((level, op)) = next else { return Ok(()) };
            waiting.push((level, op, self.here(), start));
            self.next += 1;
        }
    }

    fn binary_operator(&self) -> Option<(usize, Op)> {
        let Token::Symbol(symbol) = self.peek() else { return None };
        let op = Op::from_word(symbol)?;
        Some((LEVELS.iter().position(|level| level.contains(&op))?, op))
    }

    fn prefixed(&mut self) -> Parsed {
        let at = self.here();
        let op = match self.peek() {
            Token::Symbol("!") => Op::Not,
            Token::Symbol("-") => Op::Negate,
            _ => return self.suffixed(),
        };
        self.next += 1;
        if let (Op::Negate, &Token::Number(digits)) = (op, self.peek()) {
            // One literal, since the lowest int has no positive twin.
            return self.number("-", digits, at.start);
        }
        self.nested(Nesting::Operators, Self::prefixed)?;
        self.emit(What::Op(op), at.clone(), at.start);
        Ok(())
    }

    fn suffixed(&mut self) -> Parsed {
        let start = self.here().start;
        self.operand()?;
        loop {
            let opening = self.here().start;
            let op = if self.eat("[") {
                self.nested(Nesting::Brackets, Self::expression)?;
                self.expect("]")?;
                Op::Index
            } else if self.eat(".") {
                self.component()?
            } else {
                return Ok(());
            };
            self.emit(What::Op(op), opening..self.previous().end, start);
        }
    }

    fn component(&mut self) -> Parsed<Op> {
        let name = if let Token::Name(name) = self.peek() { name } else { "" };
        let op = component(name, self.previous().start..self.here().end)?;
        self.next += 1;
        Ok(op)
    }

    fn operand(&mut self) -> Parsed {
        let at = self.here();
        let what = match *self.peek() {
            Token::Symbol("(") => {
                self.next += 1;
                self.nested(Nesting::Brackets, Self::expression)?;
                return self.expect(")");
            }
            Token::Name(name) if self.tokens[self.next + 1].0 == Token::Symbol("(") => {
                return self.call(name);
            }
            Token::Number(digits) => return self.number("", digits, at.start),
            Token::Name(owner)
                if let [(Token::Symbol("."), dot), (Token::Name(name), last), ..] =
                    &self.tokens[self.next + 1..] =>
            {
                let (what, token) = (What::Dotted { owner, name }, dot.start..last.end);
                self.next += 3;
                self.emit(what, token, at.start);
                return Ok(());
            }
            Token::Name(name) => What::Name(name),
            Token::Text(ref text) => What::Constant(text.as_str().into()),
            Token::Symbol(_) | Token::End => return Err(self.unexpected(message!("read-a-value"))),
        };
        self.next += 1;
        self.emit(what, at.clone(), at.start);
        Ok(())
    }

    fn call(&mut self, name: &'a str) -> Parsed {
        let at = self.here();
        self.next += 2;
        let mut arguments = 0;
        if !self.eat(")") {
            while arguments == 0 || self.eat(",") {
                self.nested(Nesting::Brackets, Self::expression)?;
                arguments += 1;
            }
            self.expect(")")?;
        }
        self.emit(What::Call { name, arguments }, at.clone(), at.start);
        Ok(())
    }

    fn number(&mut self, sign: &str, digits: &str, start: usize) -> Parsed {
        let at = start..self.here().end;
        let text = format!("{sign}{}", digits.replace('_', ""));
        let out_of_range = |help| {
            let message = message!("expr-range", number = quote(&text));
            Problem::new("number-out-of-range", at.clone(), message, help)
        };
        let value = if digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
            Value::Int(text.parse().map_err(|_| out_of_range(int_range()))?)
        } else {
            match text.parse::<f32>() {
                Ok(float) if float.is_finite() => Value::Float(float),
                Ok(_) => return Err(out_of_range(float_range()).into()),
                Err(_) => {
                    let message = message!("expr-not-a-number", text = quote(digits));
                    let help = message!("expr-not-a-number-help");
                    return Err(Problem::syntax(at, message, help).into());
                }
            }
        };
        self.next += 1;
        self.emit(What::Constant(value), at, start);
        Ok(())
    }

    fn too_deep(&self) -> Box<Problem> {
        let message = message!("expr-deep", limit = limits::DEPTH);
        let help = message!("expr-deep-help");
        Problem::new("limit", self.previous(), message, help).into()
    }

    fn unexpected(&self, wanted: Message) -> Box<Problem> {
        let (before, found) = (&self.text[self.previous()], &self.text[self.here()]);
        let (at, message, help) = if self.tokens.len() == 1 {
            let help = message!("expr-empty-help");
            (0..self.text.len(), message!("expr-empty"), help)
        } else if let Some(help) = operator_word(found) {
            (self.here(), message!("expr-not-an-operator", text = quote(found)), help)
        } else if let Some(help) = operator_word(before) {
            (self.previous(), message!("expr-not-an-operator", text = quote(before)), help)
        } else if self.text[self.here().start..].starts_with("::") {
            let at = self.here().start;
            let help = message!("expr-member-help");
            (at..at + 2, message!("expr-not-an-operator", text = "`::`"), help)
        } else if *self.peek() == Token::End {
            let message = message!("expr-ends", wanted = &wanted);
            (
                self.previous(),
                message,
                message!("expr-ends-help", before = quote(before), wanted = wanted),
            )
        } else {
            let message = message!("expr-expected", found = quote(found), wanted = &wanted);
            (self.here(), message, message!("expr-expected-help", wanted = wanted))
        };
        Problem::syntax(at, message, help).into()
    }
}

/// The operator that a name after a dot is.
pub(super) fn component(name: &str, at: Range<usize>) -> Parsed<Op> {
    match name {
        "x" => Ok(Op::X),
        "y" => Ok(Op::Y),
        "z" => Ok(Op::Z),
        _ => {
            let help = message!("expr-component-help");
            Err(Problem::syntax(at, message!("expr-component"), help).into())
        }
    }
}

/// What one of the words that are not keys stands for.
pub(super) fn keyword(name: &str) -> Option<(Term, Type)> {
    match name {
        "true" => Some((Term::Constant(true.into()), Type::Bool)),
        "false" => Some((Term::Constant(false.into()), Type::Bool)),
        "none" => Some((Term::Constant(Entity::NONE.into()), Type::Entity)),
        "now" => Some((Term::Op(Op::Now), Type::Float)),
        "self" => Some((Term::Op(Op::OwnEntity), Type::Entity)),
        _ => None,
    }
}

/// The help for a word that other languages have as an operator.
pub(super) fn operator_word(word: &str) -> Option<Message> {
    match word {
        "and" | "AND" => Some(message!("write", text = "&&")),
        "or" | "OR" => Some(message!("write", text = "||")),
        "not" | "NOT" => Some(message!("write", text = "!")),
        "is" => Some(message!("expr-equality")),
        "mod" => Some(message!("write", text = "%")),
        "if" => Some(message!("expr-choose")),
        _ => None,
    }
}
