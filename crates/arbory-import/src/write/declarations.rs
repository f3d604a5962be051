//! The declarations of the game's nodes.

use std::collections::HashMap;

use arbory_messages::message;
use arbory_runtime::{Declaration, Parameter, Sort, Type};

use crate::RemarkKind;
use crate::draft::Draft;
use crate::names::{Names, UNCONVERTED, UNCONVERTED_BRANCH, node_name};
use crate::report::{list, quote};
use crate::signatures::{Signature, Signatures};
use crate::types::Types;

/// The parameter in which a stand-in holds its text.
pub(super) const ORIGINAL: &str = "original";

/// The declaration of the stand-in for a leaf, or for a node with children.
pub(super) fn stand_in(has_children: bool) -> Declaration {
    let mut declaration = match has_children {
        true => Declaration::new(Sort::Composite, UNCONVERTED_BRANCH),
        false => Declaration::new(Sort::Condition, UNCONVERTED),
    };
    declaration.doc = "Holds what an import could not convert. Replace each use.".into();
    declaration.with(Parameter::input(ORIGINAL, Type::String))
}

/// A declaration for each signature, which agrees with any existing one of its name.
pub(crate) fn declare(
    draft: &mut Draft,
    signatures: &Signatures,
    types: &Types,
    existing: &HashMap<&str, Option<&Declaration>>,
) -> Vec<Declaration> {
    let mut taken = Names::of(signatures.all.iter().map(|it| it.name.as_str()));
    let mut declarations = Vec::new();
    for (index, signature) in signatures.all.iter().enumerate() {
        let mut declaration = declaration(draft, signature, |port| types.of_port(index, port));
        let old = &signature.name;
        let legal = node_name(old, signature.sort == Sort::Condition);
        let agreeing = |name: &str| {
            let other = existing.get(name).copied().flatten();
            other.filter(|other| agrees(&declaration, other, signature))
        };
        let is_barred = |name: &str| existing.contains_key(name) && agreeing(name).is_none();
        let mut name = old.clone();
        if legal != *old || is_barred(old) {
            name = taken.fresh_unless(&legal, is_barred);
            let why = match legal == *old {
                true => message!("import-node-name-taken"),
                false => message!("import-illegal-node"),
            };
            let message =
                message!("import-node-renamed", old = quote(old), new = quote(&name), why = why);
            draft.remark(RemarkKind::Renamed, &signature.origin, message);
        }
        match agreeing(&name) {
            Some(other) => declaration = other.clone(),
            None => declaration.name = name,
        }
        report_inference(draft, signature, &declaration);
        report_sort(draft, signature);
        declarations.push(declaration);
    }
    declarations
}

fn declaration(
    draft: &mut Draft,
    signature: &Signature,
    type_of: impl Fn(usize) -> Type,
) -> Declaration {
    let mut declaration = Declaration::new(signature.sort, &signature.name);
    declaration.doc.clone_from(&signature.doc);
    let mut zeroed = Vec::new();
    for (position, known) in signature.ports.iter().enumerate() {
        let (ty, port) = (type_of(position), &known.port);
        if let Some(name) = &known.input {
            let mut parameter = Parameter::input(name, ty);
            parameter.doc.clone_from(&port.doc);
            parameter.default = port.default.as_ref().and_then(|default| default.value(ty));
            if port.default.is_some() && parameter.default.is_none() {
                let (port, node) = (quote(&port.name), quote(&signature.name));
                let message =
                    message!("import-port-default", port = port, node = node, ty = ty.to_string());
                draft.remark(RemarkKind::Unconverted, &signature.origin, message);
            }
            if parameter.default.is_none() && known.uses < signature.uses {
                parameter.default = Some(ty.zero());
                zeroed.push(name.as_str());
            }
            declaration.parameters.push(parameter);
        }
        if let Some(name) = &known.output {
            let mut parameter = Parameter::output(name, ty);
            parameter.doc.clone_from(&port.doc);
            declaration.parameters.push(parameter);
        }
    }
    if !zeroed.is_empty() {
        let (node, ports) = (quote(&signature.name), list(zeroed));
        let message = message!("import-zeroed", node = node, ports = ports);
        draft.remark(RemarkKind::Inferred, &signature.origin, message);
    }
    declaration
}

/// Whether the uses of a new declaration would mean the same under an existing one.
fn agrees(new: &Declaration, old: &Declaration, signature: &Signature) -> bool {
    let initial = |it: &Parameter| it.default.clone().unwrap_or_else(|| it.ty.zero());
    let states_defaults = signature.ports.iter().any(|known| known.port.default.is_some());
    let mut pairs = new.parameters.iter().zip(&old.parameters);
    new.has_signature_of(old)
        && old.allows(Default::default())
        && (!states_defaults || pairs.all(|(a, b)| initial(a).same_as(&initial(b))))
}

fn report_inference(draft: &mut Draft, signature: &Signature, declaration: &Declaration) {
    let inferred = || signature.ports.iter().filter(|known| known.is_inferred);
    let node = quote(&signature.name);
    let mut message = if !signature.is_described {
        message!("import-no-model", signature = quote(&declaration.signature()), node = node)
    } else if inferred().next().is_some() {
        let ports = list(inferred().map(|known| known.port.name.as_str()));
        message!("import-model-lacks", node = node, ports = ports)
    } else {
        return;
    };
    if inferred().any(|known| known.output.is_some()) {
        message = message.with_remedy(message!("import-both-ways"));
    }
    draft.remark(RemarkKind::Inferred, &signature.origin, message);
}

/// Says how the game's nodes of some sorts are run differently here.
fn report_sort(draft: &mut Draft, signature: &Signature) {
    let name = quote(&signature.name);
    let message = match signature.sort {
        _ if signature.uses == 0 => return,
        Sort::Condition => {
            message!("import-is-condition", name = name)
        }
        Sort::Composite | Sort::Decorator => {
            message!("import-has-children", name = name)
        }
        _ => return,
    };
    draft.remark(RemarkKind::Changed, &signature.origin, message);
}
