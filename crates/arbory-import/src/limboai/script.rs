//! What the text of a task's GDScript shows: its exports, and how it uses the blackboard.
//!
//! This reads lines and not the language, so whatever it does not understand stays unknown.

use std::collections::{HashMap, HashSet};

use arbory_runtime::Type;

use super::markup::without_markup;
use super::values::{type_of, type_or_node};
use super::variant::{Cursor, Variant};
use crate::draft::Direction;

#[derive(Default)]
pub(super) struct Text {
    pub class_name: String,
    /// A class's name, or a script's path.
    pub extends: String,
    pub doc: String,
    pub exports: Vec<Export>,
    pub accesses: Vec<Access>,
    pub ticks: bool,
    pub may_run: bool,
    /// The values of its constants and its enums' members.
    constants: HashMap<String, Variant>,
    enums: HashSet<String>,
    /// The types of its variables, in any function.
    types: HashMap<String, Type>,
}

#[derive(Clone)]
pub(super) struct Export {
    pub name: String,
    /// Its type as it is written, which may be not at all.
    pub class: String,
    /// `Err` holds one that is not a literal.
    pub default: Result<Option<Variant>, String>,
    pub doc: String,
}

/// A call of `get_var` or `set_var`.
#[derive(Clone)]
pub(super) struct Access {
    pub subject: Subject,
    pub direction: Direction,
    pub ty: Option<Type>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// A variable that the script names itself.
    Fixed(String),
    /// The variable whose name this member of the script holds.
    NamedBy(String),
}

/// Longer lines hold data, and searching them again for each call would be slow.
const LONGEST_LINE: usize = 2000;

impl Text {
    pub fn read(source: &str) -> Self {
        let (mut text, mut doc, mut is_exported, mut at) = (Self::default(), Vec::new(), false, 0);
        let mut code_lines = Vec::new();
        for line in source.split_inclusive('\n') {
            let onward = &source[at..];
            at += line.len();
            if let Some(words) = line.strip_prefix("##") {
                doc.push(words.trim());
                continue;
            }
            let code = without_comment(line).trim_end();
            // A doc that no member follows is the class's.
            if code.is_empty() && text.doc.is_empty() && text.exports.is_empty() {
                text.doc = first_paragraph(&doc);
            }
            if code.len() <= LONGEST_LINE {
                code_lines.push(code.trim_start());
                if !code.is_empty() && !code.starts_with(char::is_whitespace) {
                    text.member(code, onward, &first_paragraph(&doc), &mut is_exported);
                }
            }
            if !is_exported {
                doc.clear();
            }
        }
        code_lines.iter().for_each(|line| text.note_type(line));
        code_lines.iter().for_each(|line| text.note_accesses(line));
        text.may_run = code_lines.iter().any(|line| line.contains("RUNNING"));
        text
    }

    /// Reads a line that is not indented. `onward` is the source from that line on.
    fn member(&mut self, line: &str, onward: &str, doc: &str, is_exported: &mut bool) {
        let mut cursor = Cursor::new(line);
        while cursor.eat('@') {
            let name = cursor.word();
            let is_heading = ["group", "category", "button"].iter().any(|it| name.ends_with(it));
            *is_exported |= name.starts_with("export") && !is_heading;
            if cursor.rest().starts_with('(') {
                cursor.at += closing(cursor.rest());
            }
        }
        match cursor.word() {
            "" => return,
            "class_name" => {
                self.class_name = cursor.word().into();
                if cursor.word() == "extends" {
                    self.extends = cursor.string().unwrap_or_else(|_| cursor.word().into());
                }
            }
            "extends" => self.extends = cursor.string().unwrap_or_else(|_| cursor.word().into()),
            "func" => self.ticks |= cursor.word() == "_tick",
            "enum" => self.add_enum(cursor.word(), &onward[cursor.at..]),
            word @ ("var" | "const") => {
                let (name, class, value) = declaration(cursor.rest());
                // A literal may go on past its line.
                let default = value.map(|it| {
                    self.literal(&onward[line.len() - it.len()..]).ok_or(it.trim().into())
                });
                match default.transpose() {
                    Ok(Some(value)) if word == "const" => {
                        _ = self.constants.insert(name.into(), value)
                    }
                    default if *is_exported => {
                        let (name, class, doc) = (name.into(), class.into(), doc.into());
                        self.exports.push(Export { name, class, default, doc });
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        *is_exported = false;
    }

    fn add_enum(&mut self, name: &str, onward: &str) {
        let onward = &onward[..onward.floor_char_boundary(LONGEST_LINE)];
        let body = onward.split(['{', '}']).nth(1).unwrap_or_default();
        let members = body.lines().flat_map(|line| without_comment(line).split(','));
        self.enums.insert(name.into());
        let mut next = 0_i64;
        for member in members.filter(|it| !it.trim().is_empty()) {
            let (member, value) =
                member.split_once('=').map_or((member, None), |it| (it.0, Some(it.1)));
            match value.map(|it| self.literal(it)) {
                Some(Some(Variant::Int(number))) => next = number,
                Some(_) => return,
                None => {}
            }
            let path = format!("{name}.{}", member.trim());
            self.constants.insert(path.trim_start_matches('.').into(), Variant::Int(next));
            next = next.wrapping_add(1);
        }
    }

    /// The value that starts a text, if nothing more is done with it on its line.
    fn literal(&self, text: &str) -> Option<Variant> {
        let mut cursor = Cursor::new(&text[..text.floor_char_boundary(LONGEST_LINE)]);
        let value = cursor.value().ok()?;
        let after = cursor.rest().trim_start_matches([' ', '\t']).chars().next();
        match value {
            _ if after.is_some_and(|it| !"\n#:;,)".contains(it)) => None,
            Variant::Word(word) if let Some(value) = self.constants.get(&word) => {
                Some(value.clone())
            }
            Variant::Word(_) => type_of(&value).map(|_| value),
            Variant::Made(name, _)
                if name.starts_with(char::is_lowercase) || name.contains('.') =>
            {
                None
            }
            _ => Some(value),
        }
    }

    /// The type of the expression that starts a text.
    fn type_of(&self, text: &str) -> Option<Type> {
        let mut cursor = Cursor::new(text);
        let (word, after) = (cursor.word(), cursor.rest().trim_start());
        let is_whole = after.is_empty() || after.starts_with([')', ',']);
        match self.types.get(word) {
            Some(ty @ Type::List(_)) if after.starts_with('[') => Some(ty.single()),
            Some(ty) if is_whole => Some(*ty),
            _ if word == "agent" && is_whole => Some(Type::Entity),
            _ if word.ends_with("get_first_node_in_group") => Some(Type::Entity),
            _ if word.starts_with("randf") => Some(Type::Float),
            _ if word.starts_with("randi") => Some(Type::Int),
            _ if word.starts_with("Vector")
                && after.starts_with('(')
                && after[closing(after)..].trim_matches(')').is_empty() =>
            {
                type_or_node(word)
            }
            _ => type_of(&self.literal(text)?),
        }
    }

    /// An enum's name is written as a class's is.
    fn type_called(&self, class: &str) -> Option<Type> {
        if self.enums.contains(class) { Some(Type::Int) } else { type_or_node(class) }
    }

    fn note_type(&mut self, line: &str) {
        let Some((_, rest)) =
            line.split_once("var ").filter(|it| it.0.is_empty() || it.0.starts_with('@'))
        else {
            return;
        };
        let (name, class, value) = declaration(rest);
        let cast = || self.type_called(value?.rsplit_once(" as ")?.1.trim());
        if let Some(ty) = self.type_called(class).or_else(cast).or_else(|| self.type_of(value?)) {
            self.types.insert(name.into(), ty);
        }
    }

    fn note_accesses(&mut self, line: &str) {
        let mut found = Vec::new();
        for (method, direction) in [(".get_var(", Direction::In), (".set_var(", Direction::Out)] {
            for (at, _) in line.match_indices(method) {
                let before =
                    line[..at].trim_end_matches("get_blackboard()").trim_end_matches("blackboard");
                let before = before.trim_end_matches("self.");
                // Another object's blackboard, or a parent scope, is not this tree's.
                if before.len() == at
                    || before.ends_with(|c: char| c == '.' || c == '_' || c.is_alphanumeric())
                {
                    continue;
                }
                let call = &line[at + method.len() - 1..];
                let mut cursor = Cursor::new(&call[1..]);
                let subject = match cursor.value() {
                    Ok(Variant::Text(name)) => Subject::Fixed(name),
                    Ok(Variant::Word(word)) => {
                        match self.constants.get(&word).and_then(Variant::text) {
                            Some(name) => Subject::Fixed(name.into()),
                            None => Subject::NamedBy(word.trim_start_matches("self.").into()),
                        }
                    }
                    _ => continue,
                };
                if !matches!(cursor.peek(), Some(',' | ')')) {
                    continue;
                }
                let second = cursor.eat(',').then(|| self.type_of(cursor.rest())).flatten();
                let received = self.received(before, &call[closing(call)..]);
                let ty = received.filter(|_| direction == Direction::In).or(second);
                found.push(Access { subject, direction, ty });
            }
        }
        self.accesses.append(&mut found);
    }

    /// The type that a call's result is cast to, or that of the variable that gets it.
    fn received(&self, before: &str, after: &str) -> Option<Type> {
        if let Some(cast) = after.trim_start().strip_prefix("as ") {
            return self.type_called(cast.split([')', ' ', ',', ':']).next()?);
        }
        let target = before.trim_end().strip_suffix('=').filter(|_| after.is_empty())?;
        match target.strip_prefix("var ") {
            Some(rest) => self.type_called(declaration(rest).1),
            None => self.types.get(target.trim()).copied(),
        }
    }
}

/// The parts of `name: Type = value`.
fn declaration(text: &str) -> (&str, &str, Option<&str>) {
    let (head, value) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
    let mut parts = head.split(':').map(str::trim);
    let (name, class) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    // After a second colon comes `set = …`.
    (name, class, value.filter(|_| parts.next().is_none()))
}

/// The characters that are outside strings, with their positions.
fn outside_strings(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut mark, mut is_escaped) = (None, false);
    line.char_indices().filter(move |&(_, c)| {
        let was_outside = mark.is_none();
        match c {
            _ if is_escaped => {}
            '"' | '\'' if was_outside => mark = Some(c),
            _ if mark == Some(c) => mark = None,
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        was_outside
    })
}

fn without_comment(line: &str) -> &str {
    &line[..outside_strings(line).find(|it| it.1 == '#').map_or(line.len(), |it| it.0)]
}

/// The position after the bracket that closes the one at the start.
fn closing(text: &str) -> usize {
    let mut depth = 0;
    let end = outside_strings(text).find(|&(_, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    end.map_or(text.len(), |it| it.0 + 1)
}

fn first_paragraph(lines: &[&str]) -> String {
    let lines: Vec<&str> = lines.iter().copied().take_while(|it| !it.is_empty()).collect();
    without_markup(&lines.join(" ").replace(" [br]", "").replace("[br]", "")).trim().into()
}
