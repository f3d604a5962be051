//! Takes new names to the places that use them.

use super::{Gesture, Patches};
use crate::catalogue::{Catalogue, Mention};
use crate::patch::Patch;
use crate::references::{Place, Referent};
use crate::spelling::string;
use crate::{Result, refuse};
use arbory_compiler::asset::Literal;
use arbory_compiler::expression::is_name;
use arbory_compiler::report::quote;

/// What is renamed, its old name and its new one.
pub(super) type Renaming<'a> = (Referent<'a>, &'a str, &'a str);

impl Gesture<'_> {
    /// Renames things all at once, so that two can swap names. It leaves their declarations, by
    /// which it finds the uses, to the caller.
    pub(super) fn rename_uses(&mut self, renamings: &[Renaming<'_>]) -> Result {
        let renamings: Vec<_> = renamings.iter().filter(|(_, old, new)| old != new).collect();
        if renamings.is_empty() {
            return Ok(());
        }
        renamings.iter().try_for_each(|(_, old, _)| self.check_reach(old))?;
        let renamed = |to: Referent<'_>, name: &str| {
            renamings.iter().find(|it| it.0 == to && it.1 == name).map(|it| it.2)
        };
        let files = self.files.clone();
        let (catalogue, mut patches) = (Catalogue::new(&files), Patches::default());
        for references in files.sources().flat_map(|source| catalogue.references(source)) {
            let (patch, mut changes) = (patches.of(references.source), Vec::new());
            for reference in &references.found {
                let Some(new) = renamed(reference.to, reference.name()) else { continue };
                match (&reference.place, reference.to) {
                    (Place::Word(span, _), _) => patch.swap(*span, &string(new)),
                    (Place::Plain(it), _) => changes.push((it, new.into())),
                    (Place::Listed(it), _) if !new.contains(char::is_whitespace) => {
                        changes.push((it, new.into()));
                    }
                    (Place::Alone(it), Referent::Value(owner)) if references.hides(new) => {
                        let owner = renamed(Referent::Type, owner).unwrap_or(owner);
                        changes.push((it, format!("{owner}.{new}")));
                    }
                    (Place::Alone(it), _) if is_whole(it) => changes.push((it, new.into())),
                    (Place::Alone(it) | Place::Dotted(it), _) if is_name(new) => {
                        changes.push((it, new.into()));
                    }
                    (Place::Listed(it) | Place::Alone(it) | Place::Dotted(it), _) => {
                        let (new, text) = (quote(new), quote(it.text));
                        return refuse(format!(
                            "{new} could not be spelt in {text}; use letters, digits and `_`"
                        ));
                    }
                }
            }
            replace(patch, changes);
        }
        self.commit(patches)
    }

    /// Spells out the members and trees that a key would hide once it has a `new` name. It is the
    /// key called `old` wherever there is one.
    pub(super) fn spell_out(&mut self, old: &str, new: &str) -> Result {
        let files = self.files.clone();
        let (catalogue, mut patches) = (Catalogue::new(&files), Patches::default());
        let all = files.sources().flat_map(|source| catalogue.references(source));
        for references in all.filter(|it| it.keys.contains_key(old)) {
            let hidden = references.found.iter().filter_map(|it| match (&it.place, it.to) {
                (Place::Alone(name), Referent::Value(owner)) if name.name() == new => {
                    Some((name, format!("{owner}.{new}")))
                }
                _ => None,
            });
            replace(patches.of(references.source), hidden.collect());
        }
        self.commit(patches)
    }
}

fn is_whole(mention: &Mention<'_>) -> bool {
    mention.bytes.len() == mention.text.len()
}

/// Puts new text in place of some mentions, and keeps the rest of their strings.
pub(super) fn replace(patch: &mut Patch<'_>, mut changes: Vec<(&Mention<'_>, String)>) {
    changes.sort_by_key(|(it, _)| (it.setting.span, it.bytes.start));
    for in_one_value in changes.chunk_by(|a, b| a.0.setting.span == b.0.setting.span) {
        let Mention { setting, text, .. } = *in_one_value[0].0;
        let is_quoted = patch.text_of(setting.span).ends_with(['"', '#']);
        let needs_no_escapes = in_one_value.iter().all(|(_, new)| new.split('.').all(is_name));
        if is_quoted && needs_no_escapes && setting.content_start.is_some() {
            for (mention, new) in in_one_value {
                let span = setting.span_of(mention.bytes.clone());
                patch.splice(span.start as usize..span.end as usize, new);
            }
            continue;
        }
        let (mut renamed, mut copied) = (String::new(), 0);
        for (Mention { bytes, .. }, new) in in_one_value {
            renamed.extend([&text[copied..bytes.start], new]);
            copied = bytes.end;
        }
        let mark = if matches!(setting.value, Literal::Expr(_)) { "(expr)" } else { "" };
        patch.swap(setting.span, &format!("{mark}{}", string(&(renamed + &text[copied..]))));
    }
}
