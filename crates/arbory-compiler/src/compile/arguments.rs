//! Checks what a node is given for its own parameters.

use arbory_runtime::blob::{Argument, Expr, Property};
use arbory_runtime::kinds::{Form, KindInfo, Omitted, ParameterInfo};
use arbory_runtime::{Declaration, Parameter, Type};

use super::node::{NodeCompiler, Properties};
use crate::asset::{Literal, NodeAsset, Setting};
use crate::defaults::{self, Refusal};
use crate::expression::DECLARE_KEY;
use crate::names::Lookup;
use crate::report::{count, list, quote};

/// The properties that every node has.
pub(super) fn common_properties<'a>() -> impl Iterator<Item = &'a str> {
    Property::ALL.iter().map(|property| property.word()).chain(["id", "name", "note"])
}

impl NodeCompiler<'_, '_> {
    pub fn built_in_arguments(
        &mut self,
        asset: &NodeAsset,
        info: &KindInfo,
        mut properties: Properties<'_>,
    ) -> Vec<Option<Argument>> {
        let faults = self.report.faults();
        let mut positional = asset.arguments.iter();
        let take = |parameter: &ParameterInfo| match parameter.positional {
            true => positional.next(),
            false => properties.remove(parameter.name).map(|(_, setting)| setting),
        };
        let given: Vec<Option<&Setting>> = info.parameters.iter().map(take).collect();
        let named = info.parameters.iter().filter(|it| !it.positional).map(|it| it.name);
        let stray = self.refuse_leftovers(asset, positional.as_slice(), properties, named);

        // Extra arguments are mostly an unquoted expression, whose first word is not at fault.
        if positional.len() > 0 && info.parameters.iter().any(|it| it.positional) {
            return Vec::new();
        }

        let (mut arguments, mut types) = (Vec::new(), Vec::new());
        for (parameter, setting) in info.parameters.iter().zip(&given) {
            // A value that follows a key is to be written to it.
            let hint = types.last().copied().flatten();
            let argument = setting.and_then(|setting| self.argument(parameter, setting, hint));
            types.push(argument.as_ref().and_then(|(_, ty)| *ty));
            arguments.push(argument.map(|(argument, _)| argument));
        }

        let missing = info.parameters.iter().zip(&given).find_map(|(parameter, setting)| {
            (setting.is_none() && parameter.omitted == Omitted::Required).then_some(parameter)
        });
        match missing {
            // What is stray was most likely meant for what is missing.
            Some(_) if stray => {}
            Some(parameter) => {
                let message = format!("`{}` needs its `{}`", info.kind, parameter.name);
                let help = format!("write `{}`", crate::reference::usage(info));
                self.report.error("missing-parameter", asset.kind.span, message, help);
            }
            None if self.report.faults() > faults => {}
            None => {
                if let Err(misuse) = info.check_combination(&types) {
                    let setting = misuse.parameter.and_then(|name| given[info.slot(name)?]);
                    let span = setting.map_or(asset.kind.span, |setting| setting.span);
                    self.report.error("bad-parameters", span, misuse.problem, misuse.remedy);
                }
            }
        }
        // So that a parameter added to the table later changes no blob.
        while arguments.pop_if(|argument| argument.is_none()).is_some() {}
        arguments
    }

    /// The argument, with its type if it is an expression or a key.
    fn argument(
        &mut self,
        parameter: &ParameterInfo,
        setting: &Setting,
        hint: Option<Type>,
    ) -> Option<(Argument, Option<Type>)> {
        let name = parameter.name;
        Some(match parameter.form {
            Form::Value(ty) => {
                let expr = self.environment.parameter(name, ty, setting, self.report)?;
                (Argument::Expr(expr), Some(ty))
            }
            Form::Expression => {
                let (expr, ty) = self.environment.expression(setting, hint, self.report)?;
                (Argument::Expr(expr), Some(ty))
            }
            Form::Word(words) => (Argument::Word(self.word(name, words, setting)?), None),
            Form::Key { .. } => {
                let (key, ty) = self.key(name, setting)?;
                (Argument::Key(key), Some(ty))
            }
            Form::Event => (Argument::Event(self.name(name, "an event", setting)?.into()), None),
        })
    }

    /// Whether the project has room for what this use copies from its declaration.
    pub fn affords(
        &mut self,
        asset: &NodeAsset,
        declaration: &Declaration,
        properties: &Properties<'_>,
    ) -> bool {
        let given = |_, it: &Parameter| properties.contains_key(it.name.as_str());
        match self.report.defaults.take(declaration, given) {
            Ok(()) => return true,
            Err(Refusal::First(message)) => {
                self.report.error("limit", asset.kind.span, message, defaults::HELP);
            }
            Err(Refusal::Repeat) => self.report.excuse(),
        }
        false
    }

    pub fn game_arguments(
        &mut self,
        asset: &NodeAsset,
        declaration: &Declaration,
        mut properties: Properties<'_>,
    ) -> Vec<Option<Argument>> {
        let mut arguments = Vec::new();
        let mut zeroed = Vec::new();
        for parameter in &declaration.parameters {
            let Parameter { name, ty, default, .. } = parameter;
            arguments.push(match (properties.remove(name.as_str()), parameter.output) {
                (Some((_, setting)), true) => self.output(parameter, setting),
                (Some((_, setting)), false) => {
                    self.environment.parameter(name, *ty, setting, self.report).map(Argument::Expr)
                }
                (None, true) => None,
                (None, false) => {
                    zeroed.extend(default.is_none().then_some(name.as_str()));
                    let value = default.clone().unwrap_or_else(|| ty.zero());
                    Some(Argument::Expr(Expr::constant(value)))
                }
            });
        }
        let names = declaration.parameters.iter().map(|parameter| parameter.name.as_str());
        if !self.refuse_leftovers(asset, &asset.arguments, properties, names) && !zeroed.is_empty()
        {
            let (kind, zeroed) = (quote(&declaration.name), list(zeroed, "or"));
            let message =
                format!("{kind} is not given {zeroed}, so gets false, zero, none or empty");
            let help = "give a value here, or state a default in the declaration";
            self.report.warning("missing-input", asset.kind.span, message, help);
        }
        arguments
    }

    fn output(&mut self, parameter: &Parameter, setting: &Setting) -> Option<Argument> {
        let Parameter { name, ty: written, .. } = parameter;
        let (key, ty) = self.key(name, setting)?;
        if !ty.accepts(*written) {
            let message =
                format!("{} writes type {written}, but this key has type {ty}", quote(name));
            let help = format!("name a key of type {written}");
            self.report.error("wrong-type", setting.span, message, help);
        }
        Some(Argument::Key(key))
    }

    /// The name of a key, an event or a tree, which is never worked out by an expression.
    pub fn name<'s>(
        &mut self,
        parameter: &str,
        what: &str,
        setting: &'s Setting,
    ) -> Option<&'s str> {
        match &setting.value {
            Literal::Text(name) if !name.is_empty() => Some(name),
            _ => {
                let message = format!("{} needs the name of {what}", quote(parameter));
                let help = "write a plain name, not a value or an expression";
                self.report.error("expected-name", setting.span, message, help);
                None
            }
        }
    }

    fn key(&mut self, parameter: &str, setting: &Setting) -> Option<(u32, Type)> {
        let name = self.name(parameter, "a key", setting)?;
        match self.environment.keys.get(name) {
            Lookup::Found(key) => return Some(key),
            Lookup::Excused => self.report.excuse(),
            Lookup::Unknown => {
                let help = self.report.suggest(name, self.environment.keys.all(), DECLARE_KEY);
                let message = format!("there is no key {}", quote(name));
                self.report.error("unknown-key", setting.span, message, help);
            }
        }
        None
    }

    fn word(&mut self, parameter: &str, words: &[&str], setting: &Setting) -> Option<u8> {
        let given = match &setting.value {
            Literal::Text(word) => word.as_str(),
            _ => "",
        };
        let position = words.iter().position(|&word| word == given);
        if position.is_none() {
            let words = words.iter().copied();
            let message = format!("`{parameter}` must be {}", list(words.clone(), "or"));
            let help = self.report.suggest(given, words, "write one of those words");
            self.report.error("unknown-word", setting.span, message, help);
        }
        position.map(|position| position as u8)
    }

    /// Reports the arguments and properties that no parameter took; true if there were any.
    fn refuse_leftovers<'p>(
        &mut self,
        asset: &NodeAsset,
        arguments: &[Setting],
        properties: Properties<'_>,
        parameters: impl Iterator<Item = &'p str> + Clone,
    ) -> bool {
        let stray = !properties.is_empty() || !arguments.is_empty();
        if !stray {
            return false;
        }
        let info = arbory_runtime::kinds::Kind::named(&asset.kind.value);
        let takes = match (info, list(parameters.clone(), "and")) {
            (Some(info), _) if info.parameters.iter().any(|it| it.positional) => {
                let usage = crate::reference::usage(info);
                format!("write `{usage}`, with any expression in double quotes")
            }
            (_, names) if names.is_empty() => "remove it; this node has no parameters".into(),
            (_, names) => format!("it takes {names}, written as `name=value`"),
        };
        let kind = quote(&asset.kind.value);
        if let Some(first) = arguments.first() {
            let wanted = match asset.arguments.len() - arguments.len() {
                0 => "no arguments".into(),
                wanted => format!("only {}", count(wanted, "argument", "arguments")),
            };
            let message = format!("{kind} takes {wanted} without a name");
            self.report.error("unexpected-argument", first.span, message, &takes);
        }
        for (name, (span, _)) in properties {
            let known = parameters.clone().chain(common_properties());
            let help = self.report.suggest(name, known, &takes);
            let message = format!("{kind} has no property {}", quote(name));
            self.report.error("unknown-property", span, message, help);
        }
        true
    }
}
