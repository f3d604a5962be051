//! Looks up an expression's names and checks its types.

use std::collections::HashSet;
use std::ops::Range;

use arbory_runtime::blob::{Op, Term};
use arbory_runtime::{Declaration, Sort, Type};

use super::parser::{Step, What, operator_word};
use super::{Environment, Problem, function, functions, help};
use crate::defaults::{self, Refusal};
use crate::names::Lookup;
use crate::report::{Report, count, list, quote};

/// A value that is waiting to be used.
struct Operand<'t> {
    /// `None` once it is at fault, so that nothing more is said of what uses it.
    ty: Option<Type>,
    whole: Range<usize>,
    /// If it is an unknown word: that word, and its position among the problems.
    unknown: Option<(&'t str, usize)>,
}

/// The terms and type of an expression, or its problems. There are none if all are excused.
pub(super) fn check<'t>(
    steps: Vec<Step<'t>>,
    hint: Option<Type>,
    environment: &mut Environment<'_>,
    report: &mut Report,
) -> Result<(Vec<Term>, Type), Vec<Problem>> {
    let (terms, problems, reported) = (Vec::new(), Vec::new(), HashSet::new());
    let mut checker = Checker { environment, report, terms, problems, reported };
    let mut stack: Vec<Operand<'t>> = Vec::new();
    for Step { what, at, whole } in steps {
        let taken = match what {
            What::Constant(_) | What::Name(_) => 0,
            What::Call { arguments, .. } => arguments,
            What::Op(op) => op.arity(),
        };
        let operands = stack.split_off(stack.len() - taken);
        let mut unknown = None;
        let ty = match what {
            What::Constant(value) => checker.emit(value.ty(), Term::Constant(value)),
            What::Name(name) => {
                let position = checker.problems.len();
                let ty = checker.key(name, at);
                unknown = (checker.problems.len() > position).then_some((name, position));
                ty
            }
            What::Call { name, .. } => checker.call(name, &operands, at),
            What::Op(op) => checker.apply(op, &operands, at),
        };
        stack.push(Operand { ty, whole, unknown });
    }
    let result = stack.pop().expect("the parser gives exactly one value");
    if hint == Some(Type::String) {
        checker.meant_as_text(&result);
    }
    match result.ty {
        Some(ty) if checker.problems.is_empty() => Ok((checker.terms, ty)),
        _ => Err(checker.problems),
    }
}

struct Checker<'c, 'a, 't> {
    environment: &'c mut Environment<'a>,
    report: &'c mut Report,
    terms: Vec<Term>,
    problems: Vec<Problem>,
    /// The unknown names so far. Each is one cause, however often it stands in the expression.
    reported: HashSet<&'t str>,
}

impl<'t> Checker<'_, '_, 't> {
    fn emit(&mut self, ty: Type, term: Term) -> Option<Type> {
        self.terms.push(term);
        Some(ty)
    }

    fn fail(&mut self, problem: Problem) -> Option<Type> {
        self.problems.push(problem);
        None
    }

    /// Adds to the help of an unknown word that stands where text would fit.
    fn meant_as_text(&mut self, operand: &Operand<'_>) {
        if let Some((word, position)) = operand.unknown {
            self.problems[position].suggest_quotes(word);
        }
    }

    fn key(&mut self, name: &'t str, at: Range<usize>) -> Option<Type> {
        match self.environment.keys.get(name) {
            Lookup::Found((index, ty)) => self.emit(ty, Term::Key(index)),
            Lookup::Unknown if self.reported.insert(name) => {
                let is_condition = matches!(
                    self.environment.declarations.get(name),
                    Lookup::Found(Declaration { sort: Sort::Condition, .. })
                );
                let help = match name {
                    _ if is_condition => {
                        format!("to call it, write {}", quote(&format!("{name}()")))
                    }
                    "null" | "nil" | "None" => "no entity is written `none`".into(),
                    _ => {
                        let names = self.environment.keys.all().chain(["true", "false", "now"]);
                        self.report.suggest(name, names, help::DECLARE_KEY)
                    }
                };
                let message = format!("there is no key {}", quote(name));
                self.fail(Problem::new("unknown-key", at, message, help))
            }
            Lookup::Unknown | Lookup::Excused => None,
        }
    }

    fn apply(&mut self, op: Op, operands: &[Operand<'_>], at: Range<usize>) -> Option<Type> {
        if let (Op::Equal | Op::NotEqual | Op::Select, [.., left, right]) = (op, operands) {
            match (left.ty, right.ty) {
                (Some(Type::String), _) => self.meant_as_text(right),
                (_, Some(Type::String)) => self.meant_as_text(left),
                _ => {}
            }
        }
        let types: Vec<Type> = operands.iter().map(|operand| operand.ty).collect::<Option<_>>()?;
        if let Some(overload) = op.overload(&types) {
            return self.emit(overload.result, Term::Op(op));
        }
        let names: Vec<String> = types.iter().map(Type::to_string).collect();
        let symbol = op.word().trim_start_matches("unary ");
        let message = format!("`{symbol}` cannot take {}", names.join(" and "));
        self.fail(Problem::new("wrong-type", at, message, help::operands(op, &types)))
    }

    fn call(&mut self, name: &'t str, given: &[Operand<'_>], at: Range<usize>) -> Option<Type> {
        if let Some(op) = function(name) {
            if given.len() == op.arity() {
                return self.apply(op, given, at);
            }
            let help = help::operands(op, &[]);
            return self.fail(miscount(name, op.arity(), given.len(), at, help));
        }
        match self.environment.declarations.get(name) {
            Lookup::Found(declaration) => self.condition(declaration, given, at),
            Lookup::Unknown if self.reported.insert(name) => {
                let help = match operator_word(name) {
                    Some(help) => help.into(),
                    None if name == "now" => "write `now` without brackets".into(),
                    None => {
                        let declarations = self.environment.declarations;
                        let conditions = declarations.matching(|it| it.sort == Sort::Condition);
                        let known = list(functions().map(Op::word), "and");
                        let otherwise = format!("declare it as a `condition`, or use {known}");
                        let names = functions().map(|op| op.word()).chain(conditions);
                        self.report.suggest(name, names, otherwise)
                    }
                };
                let message = format!("there is no function or condition {}", quote(name));
                self.fail(Problem::new("unknown-function", at, message, help))
            }
            Lookup::Unknown | Lookup::Excused => None,
        }
    }

    fn condition(
        &mut self,
        declaration: &Declaration,
        given: &[Operand<'_>],
        at: Range<usize>,
    ) -> Option<Type> {
        let Declaration { name, sort, parameters, .. } = declaration;
        if *sort != Sort::Condition {
            let message = format!("{} is declared as `{sort}`, not `condition`", quote(name));
            let help = "an expression can call only conditions; use it as a node";
            return self.fail(Problem::new("not-a-condition", at, message, help));
        }
        if let Some((message, help)) = self.environment.forbids(declaration) {
            return self.fail(Problem::new("wrong-tree-kind", at, message, help));
        }
        match self.report.defaults.take(declaration, |slot, _| slot < given.len()) {
            Ok(()) => {}
            Err(Refusal::First(message)) => {
                return self.fail(Problem::new("limit", at, message, defaults::HELP));
            }
            Err(Refusal::Repeat) => return None,
        }
        let defaults = parameters.get(given.len()..).and_then(|omitted| {
            let defaults = omitted.iter().map(|it| it.default.clone().map(Term::Constant));
            defaults.collect::<Option<Vec<Term>>>()
        });
        let Some(defaults) = defaults else {
            let help = match list(parameters.iter().map(|it| it.name.as_str()), "and") {
                _ if parameters.is_empty() => "leave the brackets empty".into(),
                names => {
                    format!("give {names}; only the last ones, with defaults, may be left out")
                }
            };
            return self.fail(miscount(name, parameters.len(), given.len(), at, help));
        };
        for (operand, parameter) in given.iter().zip(parameters) {
            if parameter.ty == Type::String {
                self.meant_as_text(operand);
            }
            if let Some(ty) = operand.ty.filter(|&ty| !parameter.ty.accepts(ty)) {
                let (message, help) = help::mismatch(&parameter.name, parameter.ty, ty);
                self.fail(Problem::new("wrong-type", operand.whole.clone(), message, help));
            }
        }
        if given.iter().any(|operand| operand.ty.is_none()) {
            return None;
        }
        self.terms.extend(defaults);
        let position = self.environment.use_game_node(declaration);
        self.emit(Type::Bool, Term::Call(position))
    }
}

fn miscount(
    name: &str,
    wanted: usize,
    given: usize,
    at: Range<usize>,
    help: impl Into<String>,
) -> Problem {
    let wanted = count(wanted, "argument", "arguments");
    let message = format!("{} takes {wanted}, but is given {given}", quote(name));
    Problem::new("argument-count", at, message, help)
}
