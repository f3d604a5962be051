//! Checks the `is` of a `Switch`'s children against its `case`.

use std::collections::{BTreeMap, HashMap};

use arbory_messages::{any_of, message, quote};
use arbory_runtime::blob::{Argument, Expr, Property, Term, TreeData};
use arbory_runtime::kinds::Kind;
use arbory_runtime::{ItemType, Type, Value};

use crate::asset::{Literal, Setting, Span};
use crate::compile::outline::Entry;
use crate::diagnostic::Diagnostic;
use crate::report::Report;
use crate::vocabulary::Vocabulary;

/// Gives each child of a `Switch` its [`Property::Is`].
pub(super) fn add_cases(
    tree: &mut TreeData,
    nodes: &[Entry<'_>],
    vocabulary: &Vocabulary<'_>,
    report: &mut Report,
) {
    let mut switches: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (child, entry) in nodes.iter().enumerate() {
        if let Some(parent) = entry.parent.filter(|&it| tree.nodes[it].kind == Kind::Switch) {
            switches.entry(parent).or_default().push(child);
        }
    }
    for (parent, children) in switches {
        let Some(Argument::Expr(case)) = tree.nodes[parent].argument("case") else { continue };
        let Some(ty @ (Type::Int | Type::Enum(_))) = case.ty(&tree.keys, &tree.game_nodes) else {
            continue;
        };
        let (faults, mut defaults) = (report.faults(), Vec::new());
        let mut switch = Switch { ty, vocabulary, report, taken: HashMap::new() };
        for &child in &children {
            switch.report.enter_node(nodes[child].id);
            match nodes[child].setting(Property::Is.word()) {
                Some(setting) => {
                    tree.nodes[child].properties.push((Property::Is, switch.cases(setting)))
                }
                None => defaults.push(&nodes[child]),
            }
        }
        let is_sound = switch.report.faults() == faults;
        switch.report.enter_node(nodes[parent].id);
        if defaults.len() < children.len() {
            switch.check_rest(&nodes[parent], &defaults, is_sound);
        } else if ty != Type::Int {
            let message = message!("check-no-cases", ty = quote(&vocabulary.spell_type(ty)));
            let help = message!("check-no-cases-help");
            report.error("missing-case", nodes[parent].asset.kind.span, message, help);
        }
    }
}

struct Switch<'s> {
    ty: Type,
    vocabulary: &'s Vocabulary<'s>,
    report: &'s mut Report,
    /// The place of each case so far.
    taken: HashMap<i64, Span>,
}

impl Switch<'_> {
    fn cases(&mut self, setting: &Setting) -> Expr {
        let text = match &setting.value {
            Literal::Text(text) => text.clone(),
            Literal::Int(int) => int.to_string(),
            _ => String::new(),
        };
        let (mut cases, mut end) = (Vec::new(), 0);
        let is_spaced = self.report.is_spaced("is", &text, setting.span);
        for word in text.split_whitespace().filter(|_| is_spaced) {
            let start = end + text[end..].find(word).unwrap_or(0);
            end = start + word.len();
            cases.extend(self.case(word, setting.span_of(start..end)).map(Value::Int));
        }
        if is_spaced && end == 0 {
            let message = message!("check-case-expression");
            self.report.error(
                "bad-case",
                setting.span,
                message,
                message!("check-case-expression-help"),
            );
        }
        Expr { terms: vec![Term::Constant(Value::List(ItemType::Int, cases.into()))], text }
    }

    fn case(&mut self, word: &str, span: Span) -> Option<i64> {
        let case = match self.vocabulary.enum_of(self.ty) {
            Some(definition) => {
                let member =
                    word.strip_prefix(&definition.name).and_then(|it| it.strip_prefix('.'));
                let Value::Enum(_, position) =
                    self.vocabulary.find(self.ty, member.unwrap_or(word), span, self.report)?
                else {
                    return None;
                };
                position.into()
            }
            None => {
                let message = message!("check-case-not-int", word = quote(word));
                let help = message!("check-case-not-int-help");
                word.parse().map_err(|_| self.report.error("bad-case", span, message, help)).ok()?
            }
        };
        if let Some(first) = self.taken.insert(case, span) {
            let message = message!("check-duplicate-case", word = quote(word));
            let error =
                Diagnostic::error("duplicate-case", span, message, message!("read-remove-one"));
            self.report.add(error.also(first, message!("check-also-listed")));
        }
        Some(case)
    }

    /// Checks what becomes of the cases that no child lists. `defaults` have no `is`.
    fn check_rest(&mut self, switch: &Entry<'_>, defaults: &[&Entry<'_>], is_sound: bool) {
        if let Some(setting) = switch.setting("out_of_range") {
            let message = message!("check-out-of-range");
            self.report.error(
                "bad-parameters",
                setting.span,
                message,
                message!("check-out-of-range-help"),
            );
        }
        match (defaults, self.vocabulary.enum_of(self.ty)) {
            ([first, second, ..], _) => {
                let message = message!("check-second-default");
                let help = message!("check-second-default-help");
                let error =
                    Diagnostic::error("duplicate-default", second.asset.kind.span, message, help);
                self.report.enter_node(second.id);
                self.report.add(error.also(first.asset.kind.span, message!("check-none-either")));
            }
            ([], Some(definition)) if is_sound && self.taken.len() < definition.members.len() => {
                let missing = (0..)
                    .zip(&definition.members)
                    .filter(|(case, _)| !self.taken.contains_key(case));
                let missing = any_of(missing.map(|(_, member)| member.as_str()));
                let message =
                    message!("check-unhandled", of = quote(&definition.name), missing = missing);
                let help = message!("check-unhandled-help");
                self.report.warning("unhandled-member", switch.asset.kind.span, message, help);
            }
            _ => {}
        }
    }
}
