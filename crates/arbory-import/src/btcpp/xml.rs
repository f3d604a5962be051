//! XML, as leniently as BehaviorTree.CPP reads it: an attribute may hold a bare `&` or `<`.

use std::error::Error;

use arbory_messages::{Message, message};
use arbory_runtime::limits;
use quick_xml::Reader;
use quick_xml::errors::IllFormedError;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use crate::Problem;
use crate::report::{brief, quote};

/// `<root>` and `<BehaviorTree>` stand above a tree's nodes, and a `<remap>` may stand below.
const MOST_LEVELS: usize = limits::DEPTH + 3;
const MOST_ELEMENTS: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// The text directly in it.
    pub text: String,
    /// Those just before it, those after it on its line, and those in it after its last child.
    pub comments: Vec<String>,
    pub line: u32,
    /// Its opening tag, as it was written.
    pub tag: String,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// It and all that is in it, in the order written.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            pending.extend(element.children.iter().rev());
            Some(element)
        })
    }

    /// Its comments, and any words that stray into it.
    pub fn note(&self) -> String {
        let parts = self.comments.iter().cloned().chain(words(&self.text));
        parts.collect::<Vec<_>>().join("\n")
    }
}

/// Text without its indentation, unless it is only space or a ruled line.
pub(super) fn words(text: &str) -> Option<String> {
    let lines = || text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
    text.contains(char::is_alphanumeric).then(lines)
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().allow_unmatched_ends = true;
    reader
}

/// The name of the first element; `None` if the text is malformed before there is one.
pub(super) fn first_name(text: &str) -> Option<String> {
    let mut reader = reader(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.name().0.into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The names of the trees in a text that may be malformed.
pub(super) fn tree_names(text: &str) -> Vec<String> {
    let name = |rest: &str| {
        let tag = BytesStart::from_content(rest.split('>').next()?, 0);
        Some(unescape(&tag.try_get_attribute("ID").ok()??.value))
    };
    text.split("<BehaviorTree").skip(1).filter_map(name).collect()
}

/// The first outermost element and any others, or the problem and its line.
pub(super) fn parse(text: &str) -> Result<(Element, Vec<Element>), (Problem, u32)> {
    // The reader would pass over a second byte-order mark, and not count it in its positions.
    let text = text.trim_start_matches('\u{feff}');
    let mut reader = reader(text);
    let lines = |from: usize, to: usize| {
        text.as_bytes()[from.min(to)..to].iter().filter(|&&byte| byte == b'\n').count() as u32
    };
    let mut builder = Builder { open: vec![Element::default()], ..Builder::default() };
    let (mut start, mut line) = (0, 1);
    loop {
        let event = reader.read_event().map_err(|error| {
            let at = (reader.error_position() as usize).min(text.len());
            (malformed(explain(&error)), line + lines(start, at))
        })?;
        let end = (reader.buffer_position() as usize).min(text.len());
        let raw = text.get(start..end).unwrap_or_default();
        if event == Event::Eof {
            return builder.finish(line);
        }
        builder.add(&event, raw, line).map_err(|problem| (problem, line))?;
        line += lines(start, end);
        if matches!(event, Event::Start(_) | Event::Empty(_) | Event::End(_)) {
            builder.last_tag_line = line;
        }
        start = end;
    }
}

fn explain(error: &quick_xml::Error) -> Message {
    match error {
        quick_xml::Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
            message!("import-xml-mismatch", expected = brief(expected), found = brief(found))
        }
        // The error itself names only its class.
        _ => Message::verbatim(brief(&error.source().unwrap_or(error).to_string())),
    }
}

fn malformed(what: Message) -> Problem {
    let help = message!("import-bad-xml-help");
    Problem::new("malformed", message!("import-bad-xml", what = what), help)
}

#[derive(Default)]
struct Builder {
    /// The document, then each element that has yet to be closed.
    open: Vec<Element>,
    /// Comments that wait for the next element.
    comments: Vec<String>,
    last_tag_line: u32,
    count: usize,
}

impl Builder {
    fn innermost(&mut self) -> &mut Element {
        self.open.last_mut().expect("the document is never closed")
    }

    fn add(&mut self, event: &Event<'_>, raw: &str, line: u32) -> Result<(), Problem> {
        match event {
            Event::Start(tag) => self.start(tag, raw, line)?,
            Event::Empty(tag) => {
                self.start(tag, raw, line)?;
                self.end();
            }
            Event::End(_) if self.count == 0 => {
                return Err(malformed(message!("import-xml-stray-end")));
            }
            Event::End(_) => self.end(),
            Event::Comment(text) if line == self.last_tag_line => {
                let parent = self.innermost();
                match parent.children.last_mut() {
                    Some(previous) => previous.comments.extend(words(text)),
                    None => parent.comments.extend(words(text)),
                }
            }
            Event::Comment(text) => self.comments.extend(words(text)),
            Event::Text(_) | Event::GeneralRef(_) => self.innermost().text += &unescape(raw),
            Event::CData(text) => self.innermost().text += text,
            Event::DocType(text) if text.contains("<!ENTITY") => {
                let message = message!("import-xml-entities");
                let help = message!("import-xml-entities-help");
                return Err(Problem::new("entity", message, help));
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart<'_>, raw: &str, line: u32) -> Result<(), Problem> {
        self.count += 1;
        if self.open.len() > MOST_LEVELS {
            let message = message!("import-xml-deep", limit = limits::DEPTH);
            return Err(Problem::new("limit", message, message!("import-nest-less")));
        } else if self.count > MOST_ELEMENTS {
            let message = message!("import-xml-many");
            return Err(Problem::new("limit", message, message!("import-split")));
        }
        let name = tag.name().0;
        if !name.starts_with(|c: char| c.is_alphabetic() || "_:".contains(c) || !c.is_ascii())
            || name.contains(['<', '"', '\'', '=', '/'])
        {
            return Err(malformed(message!("import-xml-name", name = quote(name))));
        }
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute.map_err(|error| bad_attribute(&error, name))?;
            Ok((attribute.key.0.into(), unescape(&attribute.value)))
        });
        self.open.push(Element {
            name: name.into(),
            attributes: attributes.collect::<Result<_, _>>()?,
            comments: std::mem::take(&mut self.comments),
            line,
            tag: raw.into(),
            ..Element::default()
        });
        Ok(())
    }

    /// The reader has checked that the tags match. As in the library, one after the root may close
    /// nothing.
    fn end(&mut self) {
        if self.open.len() > 1
            && let Some(mut element) = self.open.pop()
        {
            element.comments.append(&mut self.comments);
            self.innermost().children.push(element);
        }
    }

    fn finish(mut self, line: u32) -> Result<(Element, Vec<Element>), (Problem, u32)> {
        if let [_, .., element] = &self.open[..] {
            let tag = quote(&format!("<{}>", element.name));
            let what = message!("import-xml-unclosed", tag = tag);
            return Err((malformed(what), element.line));
        }
        let mut outermost = std::mem::take(&mut self.innermost().children).into_iter();
        let mut root =
            outermost.next().ok_or_else(|| (malformed(message!("import-xml-empty")), line))?;
        root.comments.append(&mut self.comments);
        Ok((root, outermost.collect()))
    }
}

fn bad_attribute(error: &AttrError, element: &str) -> Problem {
    let tag = quote(&format!("<{element}>"));
    malformed(match error {
        AttrError::Duplicated(..) => message!("import-xml-attribute-twice", tag = tag),
        _ => message!("import-xml-attribute", tag = tag),
    })
}

/// Replaces XML's own references, and leaves any other `&` as it is.
fn unescape(text: &str) -> String {
    let mut parts = text.split('&');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let resolved = part.split_once(';').and_then(|(name, rest)| {
            Some(quick_xml::escape::unescape(&format!("&{name};")).ok()?.into_owned() + rest)
        });
        plain += &resolved.unwrap_or_else(|| format!("&{part}"));
    }
    plain
}
