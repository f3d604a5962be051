//! Checks the declarations of events.

use std::collections::HashMap;

use arbory_runtime::Type;
use arbory_runtime::blob::EventRule;

use super::conflict::conflict;
use crate::asset::{EventAsset, Project, Span};
use crate::names::{Lookup, Names};
use crate::report::{Report, quote};
use crate::vocabulary::Vocabulary;

/// Each declared event's rule, and the type that it carries.
pub type Events<'a> = Names<'a, (&'a EventRule, Option<Type>)>;

pub(super) fn check<'a>(
    project: &'a Project,
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) -> Events<'a> {
    let (mut events, mut firsts) = (Events::new(), HashMap::new());
    for EventAsset { rule, ty, span, named } in &project.events {
        let (name, faults) = (rule.name.as_str(), report.faults());
        let Some(ty) =
            named.as_ref().map_or(Some(*ty), |it| Some(Some(vocabulary.resolve(it, report)?.0)))
        else {
            events.excuse(name);
            continue;
        };
        events.define(name, (rule, ty));
        let (first_rule, first_type, first) = *firsts.entry(name).or_insert((rule, ty, *span));
        if name.is_empty() {
            report.error("bad-name", *span, "this event's name is empty", "give it a name");
        } else if rule.lasts.is_nan() || rule.lasts < 0.0 {
            let message = format!("the event {} cannot last {} seconds", quote(name), rule.lasts);
            report.error("bad-value", *span, message, "give a number from 0, or infinity");
        } else if first_type != ty {
            report.add(conflict(name, "types", first, *span));
        } else if first_rule.lasts != rule.lasts {
            report.add(conflict(name, "`lasts`", first, *span));
        } else if first_rule.keeps_latest != rule.keeps_latest {
            report.add(conflict(name, "`keep`", first, *span));
        }
        if report.faults() > faults {
            events.excuse(name);
        }
    }
    events
}

/// The type of an event for which a value is given or asked at `span`.
pub(crate) fn carried(
    events: &Events<'_>,
    event: &str,
    span: Span,
    report: &mut Report,
) -> Option<Type> {
    match events.get(event) {
        Lookup::Found((_, Some(ty))) => return Some(ty),
        Lookup::Found((_, None)) => {
            let message = format!(
                "the event {} is declared without a type, so carries no value",
                quote(event)
            );
            let help = format!("add its type, as in {}", quote(&format!("event {event} vec2")));
            report.error("undeclared-event", span, message, help);
        }
        Lookup::Excused => report.excuse(),
        Lookup::Unknown => {
            let otherwise =
                format!("declare its type, as in {}", quote(&format!("event {event} vec2")));
            let help = report.suggest(event, events.all(), otherwise);
            let message =
                format!("the event {} is not declared, so carries no value", quote(event));
            report.error("undeclared-event", span, message, help);
        }
    }
    None
}
