//! What a tree's blob copies from the declarations of enums and events.

use std::collections::BTreeSet;

use arbory_messages::{message, quote};
use arbory_runtime::blob::{EventData, EventRule, NodeData, Term, TreeData};

use arbory_runtime::{EnumDefinition, Type, Value};

use crate::asset::Span;
use crate::compile::catalogue::Events;
use crate::names::Lookup;
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// The literals in a tree's expressions.
pub(crate) fn literals(tree: &TreeData) -> impl Iterator<Item = &Value> {
    let terms = tree.nodes.iter().flat_map(NodeData::expressions).flat_map(|expr| &expr.terms);
    terms.filter_map(|term| if let Term::Constant(value) = term { Some(value) } else { None })
}

/// The enums that a tree's blob must list, by name. `span` is the tree's name.
pub(super) fn enums(
    tree: &TreeData,
    span: Span,
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) -> Vec<EnumDefinition> {
    let types =
        tree.values().map(|it| it.ty().single()).chain(tree.keys.iter().map(|it| it.ty.single()));
    let mut enums = Vec::new();
    for ty in types.filter(|ty| matches!(ty, Type::Enum(_))).collect::<BTreeSet<_>>() {
        // Only a tree that was made in code can have a type without its name.
        let Some(definition) = vocabulary.enum_of(ty) else {
            let message = message!("check-undeclared-enum", tree = quote(&tree.name));
            report.error("unknown-enum", span, message, message!("check-undeclared-enum-help"));
            continue;
        };
        match report.defaults.take_enum(definition, vocabulary.renames(ty)) {
            Ok(()) => {
                let mut merged = EnumDefinition::new(&definition.name, &definition.members);
                let renames = vocabulary.renames(ty);
                merged.renamed = renames.map(|(member, old)| (member.into(), old.into())).collect();
                enums.push(merged);
            }
            Err(refusal) => refusal.report(span, report),
        }
    }
    enums.sort_by(|a, b| a.name.cmp(&b.name));
    enums
}

/// The events with types that these nodes send or check, by name.
pub(super) fn events(nodes: &[NodeData], events: &Events<'_>) -> Vec<EventData> {
    let mut names: Vec<&str> = nodes.iter().filter_map(|node| node.event()).collect();
    names.sort_unstable();
    names.dedup();
    let typed = |name: &str| match events.get(name) {
        Lookup::Found((_, Some(ty))) => Some(EventData { name: name.into(), ty }),
        _ => None,
    };
    names.into_iter().filter_map(typed).collect()
}

/// The rules of the events that these nodes check, by name, without those that are the default.
pub(super) fn event_rules(
    nodes: &[NodeData],
    events: &Events<'_>,
    report: &mut Report,
) -> Vec<EventRule> {
    let mut rules = Vec::new();
    for name in nodes.iter().filter_map(NodeData::taken_event).collect::<BTreeSet<_>>() {
        match events.get(name) {
            Lookup::Found((rule, _))
                if rule.keeps_latest || rule.lasts != EventRule::USUALLY_LASTS =>
            {
                // `abs` gives the two zeroes one spelling.
                rules.push(EventRule { lasts: rule.lasts.abs(), ..rule.clone() });
            }
            // Its rule is not known, so a blob would run by the wrong one.
            Lookup::Excused => report.excuse(),
            _ => {}
        }
    }
    rules
}
