//! Checks the declarations of the game's nodes and of slots.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use arbory_messages::{Message, all_of, message, quote};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{Declaration, Parameter, RESERVED_PARAMETERS, Sort, TreeKind, Type};

use super::conflict::conflict;
use super::earlier_names::EarlierNames;
use super::events::{self, Events};
use crate::asset::{DeclarationAsset, Project};
use crate::expression::{Declarations, function, is_keyword};
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// A declaration with its enums and trees looked up, and whether all were found.
fn resolve(
    asset: &DeclarationAsset,
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) -> (DeclarationAsset, bool) {
    let (mut resolved, faults) = (asset.clone(), report.faults());
    for (position, named) in &asset.named {
        let without_default =
            || Some((named.type_with(vocabulary.type_named(&named.name.value)?), None));
        let meaning = vocabulary.resolve(named, report).or_else(without_default);
        if let Some((parameter, meaning)) =
            resolved.declaration.parameters.get_mut(*position).zip(meaning)
        {
            (parameter.ty, parameter.default) = meaning;
        }
    }
    if let Some((ty, _)) = asset.named_result.as_ref().and_then(|it| vocabulary.resolve(it, report))
    {
        resolved.declaration.gives = ty;
    }
    (resolved, report.faults() == faults)
}

/// Gives the first copy of each declaration, which is the one that trees use, the `was` of all.
fn merge_earlier_names(
    written: &[DeclarationAsset],
    resolved: &mut [(DeclarationAsset, bool)],
    report: &mut Report,
) {
    let (mut earlier, mut firsts) = (EarlierNames::of_nodes(), HashMap::new());
    for (position, asset) in written.iter().enumerate() {
        let Declaration { name, was, .. } = &asset.declaration;
        let (first, faults) = (*firsts.entry(name).or_insert(position), report.faults());
        resolved[position].0.declaration.was.clear();
        let new = was.iter().filter(|old| earlier.add(name, old, asset.span, report));
        resolved[first].0.declaration.was.extend(new.cloned());
        resolved[position].1 &= report.faults() == faults;
    }
}

/// What a project declares, by name. Whatever is at fault is excused.
#[derive(Debug)]
pub struct Definitions<'a> {
    pub nodes: Declarations<'a>,
    pub slots: Declarations<'a>,
    pub events: Events<'a>,
    /// By a slot's name and a parameter's, that parameter's type.
    pub slot_parameters: HashMap<(&'a str, &'a str), Type>,
}

impl<'a> Definitions<'a> {
    pub(super) fn new(
        project: &'a Project,
        vocabulary: &Vocabulary<'_>,
        report: &mut Report,
    ) -> Self {
        let [mut nodes, slots] = [&project.declarations, &project.slots]
            .map(|all| all.iter().map(|it| resolve(it, vocabulary, report)).collect::<Vec<_>>());
        merge_earlier_names(&project.declarations, &mut nodes, report);
        let mut slot_parameters = HashMap::new();
        for (DeclarationAsset { declaration: slot, .. }, (resolved, _)) in
            project.slots.iter().zip(&slots)
        {
            let names = slot.parameters.iter().map(|it| (&*slot.name, &*it.name));
            slot_parameters
                .extend(names.zip(resolved.declaration.parameters.iter().map(|it| it.ty)));
        }
        let mut nodes = check(&project.declarations, &nodes, check_name, vocabulary, report);
        let mut slots = check(&project.slots, &slots, check_slot, vocabulary, report);
        let mut events = events::check(project, vocabulary, report);
        for name in &project.unreadable_names {
            if !Kind::reserves(name) {
                nodes.names.tolerate(name);
            }
            slots.names.tolerate(name);
            events.tolerate(name);
        }
        Self { nodes, slots, events, slot_parameters }
    }
}

fn check<'a>(
    written: &'a [DeclarationAsset],
    resolved: &[(DeclarationAsset, bool)],
    check_own: fn(&DeclarationAsset, &mut Report),
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) -> Declarations<'a> {
    let mut all = Declarations::default();
    let mut firsts: HashMap<&str, &DeclarationAsset> = HashMap::new();
    for (written, (asset, is_resolved)) in written.iter().zip(resolved) {
        let (name, faults) = (written.declaration.name.as_str(), report.faults());
        all.define(name, Cow::Owned(asset.declaration.clone()));
        all.names.note_earlier(name, &written.declaration.was);
        if !is_resolved {
            report.excuse();
        } else if let Some(first) = firsts.get(name) {
            check_repeat(first, asset, report);
        } else {
            firsts.insert(name, asset);

            check_own(asset, report);
            check_parameters(asset, vocabulary, report);
        }
        if report.faults() > faults {
            all.names.excuse(name);
        }
    }
    all
}

fn check_name(asset: &DeclarationAsset, report: &mut Report) {
    let name = &asset.declaration.name;
    let reason = if name.is_empty() || name.contains(char::is_control) {
        message!("check-invisible-name")
    } else if Kind::reserves(name) {
        message!("check-built-in-node")
    } else if ["blackboard", "layout"].contains(&name.as_str()) {
        message!("check-section-word")
    } else if asset.declaration.result().is_some()
        && (function(name).is_some_and(|op| !op.gives_way()) || is_keyword(name))
    {
        message!("check-keyword")
    } else {
        return;
    };
    let message = message!("check-node-name", name = quote(name), reason = reason);
    report.error("bad-name", asset.span, message, message!("check-another-name"));
}

fn check_parameters(asset: &DeclarationAsset, vocabulary: &Vocabulary<'_>, report: &mut Report) {
    let declaration = &asset.declaration;
    let mut seen = HashSet::new();
    for (slot, parameter) in declaration.parameters.iter().enumerate() {
        let (name, node) = (|| quote(&parameter.name), || quote(&declaration.name));
        let (code, message, help) = if RESERVED_PARAMETERS.contains(&parameter.name.as_str()) {
            (
                "reserved-name",
                message!("check-reserved-parameter", name = name(), node = node()),
                reserved_help(),
            )
        } else if !seen.insert(&parameter.name) {
            let message = message!("check-duplicate-parameter", name = name(), node = node());
            ("duplicate-parameter", message, message!("check-remove-or-rename"))
        } else if parameter.output && declaration.sort == Sort::Function {
            let message = message!("check-function-output", name = name(), node = node());
            ("condition-output", message, message!("check-function-output-help"))
        } else if parameter.output && declaration.sort == Sort::Condition {
            let message = message!("check-condition-output", name = name(), node = node());
            ("condition-output", message, message!("check-condition-output-help"))
        } else if parameter
            .default
            .as_ref()
            .is_some_and(|it| it.clone().coerce(parameter.ty).is_none())
        {
            let message = message!("check-default-type", name = name(), node = node());
            let help =
                message!("check-default-type-help", ty = vocabulary.spell_type(parameter.ty));
            ("wrong-type", message, help)
        } else {
            continue;
        };
        let span = asset.parameter_spans.get(slot).copied().unwrap_or(asset.span);
        report.error(code, span, message, help);
    }
}

pub(super) fn reserved_help() -> Message {
    message!("check-reserved-help", names = all_of(RESERVED_PARAMETERS.iter().copied()))
}

/// Docs may differ, since they change nothing that runs, and so may `was`, which is merged.
fn check_repeat(first: &DeclarationAsset, repeat: &DeclarationAsset, report: &mut Report) {
    let (a, b) = (&first.declaration, &repeat.declaration);
    let same_default = |(a, b): (&Parameter, &Parameter)| match (&a.default, &b.default) {
        (Some(a), Some(b)) => a.same_as(b),
        (a, b) => a == b,
    };
    let difference = if a.sort != b.sort {
        message!("check-their-sort")
    } else if a.result() != b.result() {
        message!("check-their-types")
    } else if !a.has_signature_of(b) {
        message!("check-their-parameters")
    } else if !a.parameters.iter().zip(&b.parameters).all(same_default) {
        message!("check-their-defaults")
    } else if TreeKind::ALL.iter().any(|&kind| a.allows(kind) != b.allows(kind)) {
        Message::verbatim("`kinds`")
    } else {
        return;
    };
    report.add(conflict(&a.name, difference, first.span, repeat.span));
}

/// The rules that a slot does not share with the game's nodes.
fn check_slot(asset: &DeclarationAsset, report: &mut Report) {
    let Declaration { name, parameters, .. } = &asset.declaration;
    if name.is_empty() || name.contains(char::is_control) {
        let message = message!("check-slot-name", name = quote(name));
        report.error("bad-name", asset.span, message, message!("check-visible-name"));
    }
    for (position, parameter) in parameters.iter().enumerate() {
        if Kind::Slot.info().is_some_and(|info| info.slot(&parameter.name).is_some()) {
            let span = asset.parameter_spans.get(position).copied().unwrap_or(asset.span);
            let message = message!(
                "check-reserved-parameter",
                name = quote(&parameter.name),
                node = quote(name)
            );
            report.error("reserved-name", span, message, message!("check-slot-reserved-help"));
        }
    }
}
