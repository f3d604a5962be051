//! Checks the declarations of the game's nodes.

use std::collections::{HashMap, HashSet};

use arbory_runtime::kinds::Kind;
use arbory_runtime::{Declaration, Parameter, RESERVED_PARAMETERS, Sort, TreeKind};

use crate::asset::{DeclarationAsset, Project};
use crate::diagnostic::Diagnostic;
use crate::expression::{Declarations, function, is_keyword};
use crate::report::{Report, list, quote};

/// The game's nodes by name. Those whose declarations are at fault are excused.
pub(crate) fn check<'a>(project: &'a Project, report: &mut Report) -> Declarations<'a> {
    let mut names = Declarations::new();
    let mut firsts: HashMap<&str, &DeclarationAsset> = HashMap::new();
    for asset in &project.declarations {
        let name = asset.declaration.name.as_str();
        let faults = report.faults();
        if let Some(first) = firsts.get(name) {
            check_repeat(first, asset, report);
        } else {
            firsts.insert(name, asset);
            names.define(name, &asset.declaration);
            check_name(asset, report);
            check_parameters(asset, report);
        }
        if report.faults() > faults {
            names.excuse(name);
        }
    }
    let unreadable = project.unreadable_names.iter().filter(|name| Kind::named(name).is_none());
    unreadable.for_each(|name| names.tolerate(name));
    names
}

fn check_name(asset: &DeclarationAsset, report: &mut Report) {
    let Declaration { name, sort, .. } = &asset.declaration;
    let reason = if name.is_empty() || name.contains(char::is_control) {
        "a name cannot be empty or hold control characters"
    } else if Kind::named(name).is_some() {
        "that is a built-in node"
    } else if ["blackboard", "layout"].contains(&name.as_str()) {
        "that word opens a part of a tree"
    } else if *sort == Sort::Condition && (function(name).is_some() || is_keyword(name)) {
        "that word has a meaning of its own in expressions"
    } else {
        return;
    };
    let message = format!("a game node cannot be named {}: {reason}", quote(name));
    report.error("bad-name", asset.span, message, "give it another name");
}

fn check_parameters(asset: &DeclarationAsset, report: &mut Report) {
    let declaration = &asset.declaration;
    let mut seen = HashSet::new();
    for (slot, parameter) in declaration.parameters.iter().enumerate() {
        let (code, problem, help) = if RESERVED_PARAMETERS.contains(&parameter.name.as_str()) {
            ("reserved-name", "has a reserved name", reserved_help())
        } else if !seen.insert(&parameter.name) {
            ("duplicate-parameter", "is declared twice", "remove or rename one of them".into())
        } else if parameter.output && declaration.sort == Sort::Condition {
            let help = "make it a `param`, or declare the node as an `instant`";
            ("condition-output", "is an output, which a condition cannot have", help.into())
        } else if parameter
            .default
            .as_ref()
            .is_some_and(|it| it.clone().coerce(parameter.ty).is_none())
        {
            let help = format!("give a default of type {}", parameter.ty);
            ("wrong-type", "has a default of another type", help)
        } else {
            continue;
        };
        let span = asset.parameter_spans.get(slot).copied().unwrap_or(asset.span);
        let (name, node) = (quote(&parameter.name), quote(&declaration.name));
        report.error(code, span, format!("parameter {name} of {node} {problem}"), help);
    }
}

pub(super) fn reserved_help() -> String {
    format!("rename it; nodes already have {}", list(RESERVED_PARAMETERS.iter().copied(), "and"))
}

/// Docs may differ, since they change nothing that runs.
fn check_repeat(first: &DeclarationAsset, repeat: &DeclarationAsset, report: &mut Report) {
    let (a, b) = (&first.declaration, &repeat.declaration);
    let same_default = |(a, b): (&Parameter, &Parameter)| match (&a.default, &b.default) {
        (Some(a), Some(b)) => a.same_as(b),
        (a, b) => a == b,
    };
    let difference = if a.sort != b.sort {
        "sort"
    } else if !a.has_signature_of(b) {
        "parameters"
    } else if !a.parameters.iter().zip(&b.parameters).all(same_default) {
        "defaults"
    } else if TreeKind::ALL.iter().any(|&kind| a.allows(kind) != b.allows(kind)) {
        "`kinds`"
    } else {
        return;
    };
    let message = format!("two declarations of {} differ in their {difference}", quote(&a.name));
    let help = "make them the same, or remove one";
    let error = Diagnostic::error("conflicting-declaration", repeat.span, message, help);
    report.add(error.also(first.span, "first declared here"));
}
