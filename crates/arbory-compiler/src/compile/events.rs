//! Checks the declarations of events, and the nodes that send or read their values.

use std::collections::{BTreeSet, HashMap};

use arbory_runtime::Type;
use arbory_runtime::blob::{Argument, EventData, EventRule, NodeData};
use arbory_runtime::kinds::Kind;

use super::declarations::conflict;
use super::node::NodeCompiler;
use crate::asset::{EventAsset, Project, Setting, Span};
use crate::names::{Lookup, Names};
use crate::report::{Report, quote};
use crate::vocabulary::Vocabulary;

/// Each declared event's rule, and the type that it carries.
pub(crate) type Events<'a> = Names<'a, (&'a EventRule, Option<Type>)>;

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

/// The events with types that these nodes send or check, by name.
pub(super) fn used_by(nodes: &[NodeData], events: &Events<'_>) -> Vec<EventData> {
    let mut names: Vec<&str> = nodes.iter().filter_map(|node| node.name_given("event")).collect();
    names.sort_unstable();
    names.dedup();
    let typed = |name: &str| match events.get(name) {
        Lookup::Found((_, Some(ty))) => Some(EventData { name: name.into(), ty }),
        _ => None,
    };
    names.into_iter().filter_map(typed).collect()
}

/// The rules of the events that these nodes check, by name, without those that are the default.
pub(super) fn rules_for(
    nodes: &[NodeData],
    events: &Events<'_>,
    report: &mut Report,
) -> Vec<EventRule> {
    let checks = nodes.iter().filter(|node| node.kind == Kind::CheckEvent);
    let mut rules = Vec::new();
    for name in checks.filter_map(|node| node.name_given("event")).collect::<BTreeSet<_>>() {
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

impl NodeCompiler<'_, '_> {
    /// A `SendEvent`'s `value` or a `CheckEvent`'s `into`, with its type.
    pub fn event_value(
        &mut self,
        parameter: &str,
        event: &str,
        setting: &Setting,
    ) -> Option<(Argument, Type)> {
        let ty = carried(&self.definitions.events, event, setting.span, self.report)?;
        let argument = match parameter {
            "into" => self.output(parameter, ty, setting)?,
            _ => Argument::Expr(self.environment.parameter(parameter, ty, setting, self.report)?),
        };
        Some((argument, ty))
    }
}
