//! Checks the declarations of enums, and gathers the names of types and values.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arbory_messages::{message, quote};
use arbory_runtime::{EnumDefinition, Value, limits};

use super::conflict::conflict;
use super::earlier_names::EarlierNames;
use crate::asset::{Project, Span};
use crate::expression::{is_keyword, is_name, name_help};
use crate::report::Report;
use crate::tree_index::TreeIndex;
use crate::vocabulary::{Vocabulary, type_words};

/// The project's enums and trees. Enums whose declarations are at fault are excused.
pub(super) fn vocabulary<'a>(
    project: &'a Project,
    trees: Arc<TreeIndex>,
    report: &mut Report,
) -> Vocabulary<'a> {
    let mut vocabulary = Vocabulary::of_trees(trees);
    let written = project.enums.iter().map(|it| (&it.definition, it.span, &it.member_spans[..]));
    let users = project.declarations.iter().chain(&project.slots);
    let brought =
        users.flat_map(|user| user.declaration.enums.iter().map(|it| (it, user.span, &[][..])));
    let mut firsts: HashMap<&str, (&EnumDefinition, Span)> = HashMap::new();
    let mut earlier = HashMap::new();
    // The game's come first, so that a conflict points to a file.
    for (definition, span, member_spans) in brought.chain(written) {
        let (name, faults) = (definition.name.as_str(), report.faults());
        match firsts.get(name) {
            Some(&(first, _)) if first.members == definition.members => {}
            Some(&(_, first)) => {
                report.add(conflict(name, message!("check-their-members"), first, span))
            }
            None => {
                firsts.insert(name, (definition, span));
                check_name(definition, span, &vocabulary, report);
                check_members(definition, span, member_spans, report);
                vocabulary.add_enum(definition);
            }
        }
        if report.faults() == faults && !definition.renamed.is_empty() {
            let earlier = earlier.entry(name).or_insert_with(EarlierNames::of_members);
            add_renames(definition, (span, member_spans), earlier, &mut vocabulary, report);
        }
        if report.faults() > faults {
            vocabulary.enums.excuse(name);
        }
    }
    project.unreadable_names.iter().for_each(|name| vocabulary.enums.tolerate(name));
    vocabulary
}

/// Merges what one copy of an enum says in `was` with what the others do.
fn add_renames<'a>(
    definition: &'a EnumDefinition,
    (span, member_spans): (Span, &[Span]),
    earlier: &mut EarlierNames<'a>,
    vocabulary: &mut Vocabulary<'a>,
    report: &mut Report,
) {
    let ty = definition.ty();
    for (member, old) in &definition.renamed {
        // Only an enum that was made in code can rename what it does not have.
        let Some(Value::Enum(_, position)) = vocabulary.find(ty, member, span, report) else {
            continue;
        };
        let span = member_spans.get(usize::from(position)).copied().unwrap_or(span);
        if earlier.add(member, old, span, report) {
            vocabulary.add_rename(ty, position, old);
        }
    }
}

fn check_name(
    definition: &EnumDefinition,
    span: Span,
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) {
    let rename = message!("check-another-name");
    let name = definition.name.as_str();
    let (reason, help) = if type_words().any(|word| word == name) {
        (message!("check-built-in-type"), rename)
    } else if !is_name(name) {
        (message!("check-unspellable"), name_help())
    } else if is_keyword(name) {
        (message!("check-keyword"), rename)
    } else if let Some(other) = vocabulary.enum_of(definition.ty()) {
        (message!("check-same-hash", other = quote(&other.name)), rename)
    } else {
        return;
    };
    report.error(
        "bad-name",
        span,
        message!("check-enum-name", name = quote(name), reason = reason),
        help,
    );
}

fn check_members(
    definition: &EnumDefinition,
    span: Span,
    member_spans: &[Span],
    report: &mut Report,
) {
    let (name, members) = (quote(&definition.name), &definition.members);
    if members.is_empty() {
        let help = message!("check-no-members-help");
        report.error("missing-value", span, message!("check-no-members", name = &name), help);
    } else if members.len() > limits::MEMBERS {
        report.error(
            "limit",
            span,
            message!("check-many-members", name = &name, limit = limits::MEMBERS),
            message!("check-many-members-help"),
        );
    }
    let mut seen = HashSet::new();
    for (position, member) in members.iter().enumerate() {
        let (code, message, help) = if !is_name(member) {
            (
                "bad-name",
                message!("check-member-name", member = quote(member), name = &name),
                name_help(),
            )
        } else if !seen.insert(member) {
            let message = message!("check-duplicate-member", member = quote(member), name = &name);
            ("duplicate-member", message, message!("check-remove-or-rename"))
        } else {
            continue;
        };
        let span = member_spans.get(position).copied().unwrap_or(span);
        report.error(code, span, message, help);
    }
}
