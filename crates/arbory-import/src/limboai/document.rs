//! A `.tres` or `.tscn` file, as the resources that it holds.

use std::collections::HashMap;
use std::sync::Arc;

use arbory_messages::message;

use super::variant::{Cursor, Fault, Variant};
use crate::Problem;
use crate::report::quote;

#[derive(Default)]
pub(super) struct Document {
    pub uid: String,
    pub is_scene: bool,
    /// In written order. A `.tres` file's own resource has an empty id.
    pub resources: Vec<Resource>,
    pub externals: HashMap<String, External>,
    positions: HashMap<String, usize>,
}

/// A resource in another file.
pub(super) struct External {
    pub path: String,
    pub uid: String,
}

#[derive(Default)]
pub(super) struct Resource {
    pub id: String,
    pub class: String,
    pub line: u32,
    /// Its section, as it is written.
    pub text: Arc<str>,
    /// Godot leaves out those that have their defaults.
    pub properties: Vec<(String, Variant)>,
    positions: HashMap<String, usize>,
}

impl Resource {
    pub fn get(&self, name: &str) -> Option<&Variant> {
        let value = &self.properties[*self.positions.get(name)?].1;
        (*value != Variant::Null).then_some(value)
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).and_then(Variant::text).unwrap_or_default()
    }

    pub fn items(&self, name: &str) -> &[Variant] {
        self.get(name).and_then(Variant::items).unwrap_or_default()
    }

    /// As in Godot, the later of two values counts.
    fn set(&mut self, name: String, value: Variant) {
        let position = *self.positions.entry(name.clone()).or_insert(self.properties.len());
        match self.properties.get_mut(position) {
            Some(property) => property.1 = value,
            None => self.properties.push((name, value)),
        }
    }
}

impl Document {
    pub fn read(name: &str, text: &str) -> Result<Self, Problem> {
        Self::parse(text).map_err(|(at, message)| {
            let line = text[..at].matches('\n').count() as u32 + 1;
            Problem::new("malformed", message, message!("import-limbo-mend")).at(name, line)
        })
    }

    pub fn get(&self, id: &str) -> Option<&Resource> {
        Some(&self.resources[*self.positions.get(id)?])
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let (mut document, mut cursor) = (Self::default(), Cursor::new(text));
        let (mut own_class, mut line, mut counted) = (String::new(), 1, 0);
        while cursor.peek().is_some() {
            let start = cursor.at;
            line += text[counted..start].matches('\n').count() as u32;
            counted = start;
            let (tag, fields) = heading(&mut cursor)?;
            let field = |name| fields.get(name).cloned().unwrap_or_default();
            let (id, class) = (field("id"), field("type"));
            let mut resource = Resource { id, class, line, ..Resource::default() };
            let end = properties(&mut cursor, &mut resource)?;
            match tag {
                "gd_resource" => (own_class, document.uid) = (resource.class, field("uid")),
                "gd_scene" => document.is_scene = true,
                "ext_resource" => {
                    let external = External { path: field("path"), uid: field("uid") };
                    document.externals.insert(resource.id, external);
                }
                "sub_resource" | "resource" => {
                    if tag == "resource" {
                        resource.class.clone_from(&own_class);
                    }
                    resource.text = text[start..end].into();
                    let position = document.resources.len();
                    if document.positions.insert(resource.id.clone(), position).is_some() {
                        let id = quote(&resource.id);
                        return Err((start, message!("import-limbo-id-twice", id = id)));
                    }
                    document.resources.push(resource);
                }
                _ => {}
            }
        }
        if !document.is_scene && document.get("").is_none() {
            return Err(cursor.unexpected());
        }
        for (at, reference) in &cursor.references {
            let missing = match reference {
                Variant::Internal(id) if document.get(id).is_none() => id,
                Variant::External(id) if !document.externals.contains_key(id) => id,
                _ => continue,
            };
            return Err((*at, message!("import-limbo-no-id", id = quote(missing))));
        }
        Ok(document)
    }
}

/// `[tag name="value" …]`
fn heading<'a>(cursor: &mut Cursor<'a>) -> Result<(&'a str, HashMap<&'a str, String>), Fault> {
    cursor.expect('[')?;
    let (tag, mut fields) = (cursor.word(), HashMap::new());
    while !cursor.eat(']') {
        let name = cursor.word();
        cursor.expect('=')?;
        fields.extend(cursor.value()?.id().map(|value| (name, value)));
    }
    Ok((tag, fields))
}

/// Reads up to the next heading, and gives the position at which the last property ends.
fn properties(cursor: &mut Cursor<'_>, resource: &mut Resource) -> Result<usize, Fault> {
    let mut end = cursor.at;
    while let Some(next) = cursor.peek().filter(|&it| it != '[') {
        let start = cursor.at;
        let name = match next {
            '"' => cursor.string()?,
            _ => cursor.take_while(|c| c != '=' && c != '\n').trim_end().into(),
        };
        if name.is_empty() || !cursor.eat('=') {
            if cursor.peek().is_some() {
                cursor.at = start;
            }
            return Err(cursor.unexpected());
        }
        let (before, value) = (cursor.at, cursor.value()?);
        if let Variant::Word(_) = value {
            cursor.at = before;
            cursor.peek();
            return Err(cursor.unexpected());
        }
        resource.set(name, value);
        end = cursor.at;
    }
    Ok(end)
}
