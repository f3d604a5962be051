//! Parses the script language of version 4.

use std::ops::Range;

use arbory_messages::{Message, message};

use crate::expr::{Expr, Key, Operator};
use crate::report::quote;

/// These bound the recursion over an expression.
const MOST_TOKENS: usize = 1000;
const MOST_NESTING: usize = 64;

/// The longer come first.
const SYMBOLS: [&str; 29] = [
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "..", "=", "<", ">", "+",
    "-", "*", "/", "&", "|", "^", "~", "!", "?", ":", "(", ")", ";",
];

const ASSIGNMENTS: [(&str, Option<Operator>); 6] = [
    (":=", None),
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
    ("/=", Some(Operator::Divide)),
];

const COMPARISONS: [(&str, Operator); 6] = [
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
];

/// The operators that bind tighter than comparisons, the loosest first.
const LEVELS: [&[(&str, Operator)]; 4] = [
    &[("|", Operator::BitOr), ("^", Operator::BitXor)],
    &[("&", Operator::BitAnd)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide)],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    Text(&'a str),
    Symbol(&'a str),
    Unknown(&'a str),
}

pub(super) struct Statement<'a> {
    pub text: &'a str,
    /// The key that it assigns to.
    pub target: Option<Key>,
    /// [`Expr::Unconverted`] if it could not be read.
    pub value: Expr,
    /// Whether it has `a || b && c`, which releases before 4.9 grouped from the left.
    pub was_regrouped: bool,
}

/// Each name in a script, and whether it is assigned to there.
pub(super) fn names(script: &str) -> Vec<(&str, bool)> {
    let tokens = tokens(script);
    let names = tokens.iter().enumerate().filter_map(|(index, (token, _))| match token {
        Token::Name(name) => {
            Some((*name, tokens.get(index + 1).is_some_and(|it| assignment(it.0).is_some())))
        }
        _ => None,
    });
    names.collect()
}

/// `key` gives the key that a name stands for.
pub(super) fn parse<'a>(script: &'a str, key: &dyn Fn(&str) -> Key) -> Vec<Statement<'a>> {
    let tokens = tokens(script);
    let mut statements = Vec::new();
    for mut rest in tokens.split(|(token, _)| *token == Token::Symbol(";")) {
        // The `;` between two statements may be left out.
        while let Some((_, first)) = rest.first() {
            let mut parser = Parser { tokens: rest, key, nesting: 0, was_regrouped: false };
            let (target, value) = parser.statement().unwrap_or_else(|why| {
                parser.tokens = &[];
                (None, Expr::Unconverted(why))
            });
            let (_, last) = &rest[rest.len() - parser.tokens.len() - 1];
            let text = &script[first.start..last.end];
            statements.push(Statement { text, target, value, was_regrouped: parser.was_regrouped });
            rest = parser.tokens;
        }
    }
    statements
}

fn assignment(token: Token<'_>) -> Option<Option<Operator>> {
    ASSIGNMENTS.iter().find(|it| token == Token::Symbol(it.0)).map(|it| it.1)
}

fn tokens(script: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let (mut tokens, mut rest) = (Vec::new(), script);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
        let Some(first) = rest.chars().next() else { return tokens };
        let after = &rest[first.len_utf8()..];
        let (token, length) = if first.is_ascii_digit() {
            let length = number_length(rest);
            (Token::Number(&rest[..length]), length)
        } else if "_@".contains(first) || unicode_ident::is_xid_start(first) {
            let length =
                rest.len() - after.trim_start_matches(unicode_ident::is_xid_continue).len();
            (Token::Name(&rest[..length]), length)
        } else if "'\"".contains(first) {
            match after.split_once(first) {
                Some((text, _)) => (Token::Text(text), text.len() + 2),
                None => (Token::Unknown(rest), rest.len()),
            }
        } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            (Token::Symbol(symbol), symbol.len())
        } else {
            (Token::Unknown(&rest[..first.len_utf8()]), first.len_utf8())
        };
        let start = script.len() - rest.len();
        tokens.push((token, start..start + length));
        rest = &rest[length..];
    }
}

fn number_length(text: &str) -> usize {
    let (bytes, is_hex) = (text.as_bytes(), text.starts_with("0x") || text.starts_with("0X"));
    let continues = |&at: &usize| match bytes[at] {
        b'.' => bytes.get(at + 1) != Some(&b'.'),
        b'+' | b'-' => !is_hex && matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric(),
    };
    (1..bytes.len()).find(|at| !continues(at)).unwrap_or(bytes.len())
}

struct Parser<'a> {
    tokens: &'a [(Token<'a>, Range<usize>)],
    key: &'a dyn Fn(&str) -> Key,
    nesting: usize,
    was_regrouped: bool,
}

type Parsed = Result<Expr, Message>;

impl Parser<'_> {
    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.tokens.first().is_some_and(|it| it.0 == Token::Symbol(symbol));
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn eat_any(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        operators.iter().find(|it| self.eat(it.0)).map(|it| it.1)
    }

    fn unexpected(&self) -> Message {
        let Some(&(token, _)) = self.tokens.first() else {
            return message!("import-script-ends");
        };
        match token {
            Token::Symbol("..") => message!("import-no-join"),
            Token::Symbol("~") => message!("import-no-bits"),
            _ if assignment(token).is_some() => message!("import-nested-assignment"),
            Token::Name(text)
            | Token::Number(text)
            | Token::Text(text)
            | Token::Symbol(text)
            | Token::Unknown(text) => {
                message!("import-script-at", text = quote(text))
            }
        }
    }

    fn statement(&mut self) -> Result<(Option<Key>, Expr), Message> {
        if self.tokens.len() > MOST_TOKENS {
            return Err(message!("import-long-statement", most_tokens = MOST_TOKENS.to_string()));
        }
        let mut target = None;
        if let [(Token::Name(name), _), (sign, _), rest @ ..] = self.tokens
            && let Some(operator) = assignment(*sign)
        {
            (target, self.tokens) = (Some(((self.key)(name), operator)), rest);
        }
        let value = self.select()?;
        match target {
            _ if !self.is_between_statements() => Err(self.unexpected()),
            Some((key, Some(operator))) => {
                Ok((Some(key.clone()), Expr::Key(key).binary(operator, value)))
            }
            _ => Ok((target.map(|it| it.0), value)),
        }
    }

    fn is_between_statements(&self) -> bool {
        self.tokens.first().is_none_or(|(token, _)| {
            !matches!(token, Token::Symbol(_) | Token::Unknown(_))
                || matches!(token, Token::Symbol("(" | "!"))
        })
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MOST_NESTING {
            return Err(message!("import-deep-script", most_nesting = MOST_NESTING.to_string()));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// A nested expression, and the symbol that must follow it.
    fn until(&mut self, symbol: &str) -> Parsed {
        let inner = self.nested(Self::select)?;
        if self.eat(symbol) { Ok(inner) } else { Err(self.unexpected()) }
    }

    fn select(&mut self) -> Parsed {
        let test = self.any()?;
        if self.eat("?") {
            Ok(test.select(self.until(":")?, self.nested(Self::select)?))
        } else {
            Ok(test)
        }
    }

    /// As in C, `&&` binds tighter than `||`.
    fn any(&mut self) -> Parsed {
        let first = self.comparison()?;
        let mut left = self.all(first)?;
        while self.eat("||") {
            let first = self.comparison()?;
            self.was_regrouped |= self.tokens.first().is_some_and(|it| it.0 == Token::Symbol("&&"));
            left = left.binary(Operator::Or, self.all(first)?);
        }
        Ok(left)
    }

    fn all(&mut self, mut left: Expr) -> Parsed {
        while self.eat("&&") {
            left = left.binary(Operator::And, self.comparison()?);
        }
        Ok(left)
    }

    /// `a < b < c` is `a < b && b < c`.
    fn comparison(&mut self) -> Parsed {
        let first = self.level(0)?;
        let Some(operator) = self.eat_any(&COMPARISONS) else { return Ok(first) };
        let mut chain = first.binary(operator, self.level(0)?);
        let mut middle = chain.operands()[1].clone();
        while let Some(operator) = self.eat_any(&COMPARISONS) {
            // Copies of copies would grow without bound.
            if has_comparison(&middle) {
                return Err(message!("import-nested-chain"));
            }
            let right = self.level(0)?;
            chain = chain.binary(Operator::And, middle.binary(operator, right.clone()));
            middle = right;
        }
        Ok(chain)
    }

    fn level(&mut self, level: usize) -> Parsed {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some(operator) = self.eat_any(operators) {
            left = left.binary(operator, self.level(level + 1)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        if self.eat("(") {
            return self.until(")");
        } else if self.eat("!") {
            return Ok(Expr::Not(Box::new(self.nested(Self::operand)?)));
        } else if self.eat("-") {
            return Ok(match self.nested(Self::operand)? {
                Expr::Int(value) => Expr::Int(-value),
                Expr::Float(value) => Expr::Float(-value),
                operand => Expr::Negate(Box::new(operand)),
            });
        }
        let atom = match self.tokens.first().map(|it| it.0) {
            Some(Token::Name("true")) => Some(Expr::Bool(true)),
            Some(Token::Name("false")) => Some(Expr::Bool(false)),
            Some(Token::Name(name)) => Some(Expr::Key((self.key)(name))),
            Some(Token::Text(text)) => Some(Expr::Text(text.into())),
            Some(Token::Number(digits)) => number(digits),
            _ => None,
        };
        let atom = atom.ok_or_else(|| self.unexpected())?;
        self.tokens = &self.tokens[1..];
        Ok(atom)
    }
}

fn has_comparison(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(operator, _) if operator.is_equality() || operator.is_ordering())
        || expr.operands().iter().any(has_comparison)
}

fn number(digits: &str) -> Option<Expr> {
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok().map(Expr::Int),
        None => digits.parse().map(Expr::Int).or(digits.parse().map(Expr::Float)).ok(),
    }
}
