//! Edits to the declarations of enums, events and slots.

use std::cell::LazyCell;
use std::collections::HashMap;

use arbory_compiler::asset::keep_word;
use arbory_messages::{message, quote};
use arbory_runtime::{EnumDefinition, Scope, Sort, kinds};

use super::declarations::{Form, as_written};
use super::gesture::{Gesture, undeclared};
use super::key_names::check_name;
use super::keys::NewKey;
use super::was::{self, Named};
use crate::catalogue::{Catalogue, slot_of};
use crate::edit::{NewMember, NewParameter};
use crate::outline::written;
use crate::references::Referent;
use crate::refused::{Result, refuse};
use crate::spelling::{one_of, quoted, setting, shown_default, shown_lasts, string};
use crate::stated::Stated;

/// What enums, events and slots all have.
pub(super) struct Heading<'a> {
    /// Its name so far, unless it is new.
    pub was: Option<&'a str>,
    pub name: &'a str,
    pub doc: &'a str,
}

impl Heading<'_> {
    fn doc_property(&self) -> String {
        if self.doc.is_empty() { String::new() } else { format!(" doc={}", quoted(self.doc)) }
    }
}

impl Gesture<'_> {
    pub(super) fn set_enum(&mut self, heading: &Heading<'_>, members: &[NewMember]) -> Result {
        let mut definition =
            EnumDefinition::new(heading.name, members.iter().map(|it| it.name.as_str()));
        definition.renamed =
            heading.was.map(|was| self.carry_members(was, members)).unwrap_or_default();
        // A property goes ahead of the braces, which only an enum with renamed members has.
        let mut text = definition.to_string();
        let braces = text.find(" {").filter(|_| !definition.renamed.is_empty());
        text.insert_str(braces.unwrap_or(text.len()), &heading.doc_property());
        let earlier = Vec::from_iter(members.iter().map(|it| it.was.as_deref()));
        self.define("enum", heading, (&text, &earlier), |gesture, was| {
            let members = members.iter().filter_map(|it| {
                Some((Referent::Value(was), it.was.as_deref()?, it.name.as_str()))
            });
            gesture.rename_uses(
                &members.chain([(Referent::Type, was, heading.name)]).collect::<Vec<_>>(),
            )
        })
    }

    /// The earlier names that an enum's members have after an edit, from all its copies.
    fn carry_members(&self, name: &str, members: &[NewMember]) -> Vec<(String, String)> {
        let mut earlier: HashMap<&str, Vec<&str>> = HashMap::new();
        let enums = self.files.project().enums.iter();
        for copy in enums.map(|it| &it.definition).filter(|it| it.name == name) {
            copy.renamed
                .iter()
                .for_each(|(member, old)| earlier.entry(member).or_default().push(old));
        }
        let kept = members.iter().filter_map(|it| {
            let old = it.was.as_deref()?;
            Some(Named { old, new: &it.name, was: earlier.remove(old).unwrap_or_default() })
        });
        let (before, catalogue): (Vec<_>, _) = (kept.collect(), Catalogue::new(&self.files));
        let standing =
            LazyCell::new(|| self.shipped.members(name, |it| catalogue.written_enum(it).is_some()));
        let after = before.iter().zip(was::after(&before, |member| standing(member)));
        after.flat_map(|(it, was)| was.into_iter().map(|old| (it.new.into(), old.into()))).collect()
    }

    pub(super) fn set_event(
        &mut self,
        heading: &Heading<'_>,
        ty: &str,
        lasts: Option<&str>,
        keep: Option<&str>,
    ) -> Result {
        let (catalogue, bare) =
            (Catalogue::new(&self.files), format!("event {}", string(heading.name)));
        let mut text = bare.clone();
        if !ty.is_empty() {
            let (word, of) = Stated::read(&catalogue, ty, "")?.words();
            text += &format!(" {word}{of}");
        }
        let old = heading.was.and_then(|was| catalogue.written_event(was)).map(|it| &it.rule);
        let lasts = lasts.map(String::from).or(old.map(shown_lasts)).unwrap_or_default();
        if !lasts.trim().is_empty() {
            text += &format!(" lasts={}", setting(&lasts, kinds::Form::Expression, false));
        }
        let keeps_latest = keep.map(|it| {
            one_of(it, arbory_messages::Message::verbatim("`keep`"), &[true, false], keep_word)
        });
        if keeps_latest.transpose()?.unwrap_or(old.is_some_and(|it| it.keeps_latest)) {
            text += " keep=latest";
        }
        text += &heading.doc_property();
        let rename =
            |gesture: &mut Self, was| gesture.rename_uses(&[(Referent::Event, was, heading.name)]);
        let Some(was) = heading.was.filter(|_| old.is_none()) else {
            return self.define("event", heading, (&text, &[]), rename);
        };
        // An event that says nothing but its name needs no declaration.
        if !self.files.event_names().contains(was) {
            return undeclared(was);
        } else if heading.name.trim().is_empty() {
            return refuse(message!("declare-nameless-event"));
        } else if text != bare || written(&self.files, "event", heading.name).next().is_some() {
            self.define("event", &Heading { was: None, ..*heading }, (&text, &[]), rename)?;
        }
        rename(self, was)
    }

    pub(super) fn set_slot(
        &mut self,
        heading: &Heading<'_>,
        parameters: &[NewParameter],
    ) -> Result {
        let files = self.files.clone();
        let catalogue = Catalogue::new(&files);
        let old = heading.was.and_then(|was| catalogue.written_slot(was));
        let form =
            Form { sort: "slot", name: heading.name, gives: None, doc: heading.doc, parameters };
        let new = form.read(&catalogue, old)?;
        if old.is_some_and(|old| new == as_written(old)) {
            return Ok(());
        }
        // Each becomes a key of the trees that fit.
        parameters.iter().try_for_each(|it| check_name(&it.name, Scope::Param))?;
        let text = new.to_string().replacen(Sort::Action.word(), "slot", 1);
        let earlier = Vec::from_iter(parameters.iter().map(|it| it.was.as_deref()));
        self.define("slot", heading, (&text, &earlier), |gesture, was| {
            gesture
                .rename_properties(&Form { name: was, ..form }, |it| slot_of(it) == Some(was))?;
            for tree in catalogue.fitting(was) {
                for new in parameters {
                    let key = new.was.as_ref().and_then(|was| tree.key(was).ok());
                    let Some(key) = key.filter(|key| key.scope() == Scope::Param) else { continue };
                    let default = &shown_default(key, tree.source.text());
                    let stated = NewKey {
                        name: &new.name,
                        ty: &new.r#type,
                        scope: "param",
                        default,
                        tree_only: true,
                    };
                    let edited = gesture.edited.clone();
                    gesture.set_key(tree.name, Some(key.name), stated)?;
                    // Undoing this is no reason to go to that tree.
                    gesture.edited = edited;
                }
            }
            gesture.rename_uses(&[(Referent::Slot, was, heading.name)])
        })
    }

    pub(super) fn undefine(&mut self, sort: &str, name: &str) -> Result {
        let word = one_of(sort, message!("what-declaration"), &["enum", "event", "slot"], |it| it)?;
        self.delete_declaration(word, name)
    }

    /// Writes a declaration. If it replaces one, `follow` first brings that one's uses into line.
    fn define<'h>(
        &mut self,
        word: &str,
        &Heading { was, name, .. }: &Heading<'h>,
        (text, earlier): (&str, &[Option<&str>]),
        follow: impl FnOnce(&mut Self, &'h str) -> Result,
    ) -> Result {
        if was != Some(name) && written(&self.files, word, name).next().is_some() {
            return refuse(message!("declare-taken", name = quote(&format!("{word} {name}"))));
        }
        let Some(was) = was else {
            self.add_declaration(text)?;
            return self.check_declaration(word, name);
        };
        if written(&self.files, word, was).next().is_none() {
            return undeclared(was);
        }
        // It is tried alone first, so that a bad name is refused as that and not for its uses.
        let before = self.files.clone();
        self.rewrite_declaration(word, was, text, earlier)?;
        self.check_declaration(word, name)?;
        self.files = before;
        follow(self, was)?;
        self.rewrite_declaration(word, was, text, earlier)
    }
}
