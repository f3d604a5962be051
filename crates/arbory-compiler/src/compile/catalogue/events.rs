//! Checks the declarations of events.

use std::collections::HashMap;

use arbory_messages::{Message, message, quote};
use arbory_runtime::Type;
use arbory_runtime::blob::EventRule;

use super::conflict::conflict;
use crate::asset::{EventAsset, Project, Span};
use crate::names::{Lookup, Names};
use crate::report::Report;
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
            report.error(
                "bad-name",
                *span,
                message!("check-empty-event"),
                message!("check-empty-event-help"),
            );
        } else if rule.lasts.is_nan() || rule.lasts < 0.0 {
            let message =
                message!("check-event-lasts", name = quote(name), seconds = rule.lasts.to_string());
            report.error("bad-value", *span, message, message!("check-event-lasts-help"));
        } else if first_type != ty {
            report.add(conflict(name, message!("check-their-types"), first, *span));
        } else if first_rule.lasts != rule.lasts {
            report.add(conflict(name, Message::verbatim("`lasts`"), first, *span));
        } else if first_rule.keeps_latest != rule.keeps_latest {
            report.add(conflict(name, Message::verbatim("`keep`"), first, *span));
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
            let message = message!("check-untyped-event", event = quote(event));
            let help = message!(
                "check-untyped-event-help",
                example = quote(&format!("event {event} vec2"))
            );
            report.error("undeclared-event", span, message, help);
        }
        Lookup::Excused => report.excuse(),
        Lookup::Unknown => {
            let otherwise = message!(
                "check-undeclared-event-help",
                example = quote(&format!("event {event} vec2"))
            );
            let help = report.suggest(event, events.all(), otherwise);
            let message = message!("check-undeclared-event", event = quote(event));
            report.error("undeclared-event", span, message, help);
        }
    }
    None
}
