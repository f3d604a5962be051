//! Looks up an expression's names and checks its types.

use std::collections::HashSet;
use std::ops::Range;

use arbory_messages::{Message, all_of, message, quote};
use arbory_runtime::blob::{Op, Term};
use arbory_runtime::{Declaration, Type};

use super::parser::{Step, What, operator_word};
use super::words::Word;
use super::{Environment, Problem, function, functions, help};
use crate::defaults::{self, Refusal};
use crate::names::Lookup;
use crate::report::{Report, renamed_help};

/// A value that is waiting to be used.
pub(super) struct Operand<'t> {
    /// `None` once it is at fault, so that nothing more is said of what uses it; and while it has
    /// `words`.
    pub ty: Option<Type>,
    pub whole: Range<usize>,
    /// The names, other than keys, that it is or chooses between. What they mean depends on the
    /// type that its user wants.
    pub words: Vec<Word<'t>>,
}

/// What a name stands for, if it is no key and no word of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// One of the game's conditions or functions, which may not be declared.
    Call,
    /// An enum, or `tree`, before a dot.
    Type(Type),
    /// A member or a tree, after a dot.
    Dotted(Type),
    /// A member or a tree that stands alone, where a key of its name would hide it.
    Alone(Type),
}

type Meanings = Vec<(Range<usize>, Meaning)>;

/// The terms and type of an expression, or its problems. There are none if all are excused.
pub(super) fn check<'t>(
    steps: Vec<Step<'t>>,
    hint: Option<Type>,
    environment: &mut Environment<'_>,
    report: &mut Report,
    meanings: Option<&mut Meanings>,
) -> Result<(Vec<Term>, Type), Vec<Problem>> {
    let (terms, problems, reported) = (Vec::new(), Vec::new(), HashSet::new());
    let mut checker = Checker { environment, report, terms, problems, reported, meanings };
    let mut stack: Vec<Operand<'t>> = Vec::new();
    for Step { what, at, whole } in steps {
        let taken = match what {
            What::Constant(_) | What::Name(_) | What::Dotted { .. } => 0,
            What::Call { arguments, .. } => arguments,
            What::Op(op) => op.arity(),
        };
        let mut operands = stack.split_off(stack.len() - taken);
        let mut words = Vec::new();
        let ty = match what {
            What::Constant(value) => checker.emit(value.ty(), Term::Constant(value)),
            What::Name(name) => checker.name(name, at, &mut words),
            What::Dotted { owner, name } => checker.dotted(owner, name, whole.start, at),
            What::Call { name, .. } => {
                let ty = checker.call(name, &mut operands, at);
                // A call that is at fault may not have come to its arguments.
                operands.iter_mut().for_each(|operand| checker.abandon(operand));
                ty
            }
            What::Op(Op::Select) if checker.choose_between_words(&mut operands, &mut words) => None,
            What::Op(op) => checker.apply(op, &mut operands, at),
        };
        stack.push(Operand { ty, whole, words });
    }
    let mut result = stack.pop().expect("the parser gives exactly one value");
    checker.settle(&mut result, hint);
    match result.ty {
        Some(ty) if checker.problems.is_empty() => Ok((checker.terms, ty)),
        _ => Err(checker.problems),
    }
}

pub(super) struct Checker<'c, 'a, 't> {
    pub environment: &'c mut Environment<'a>,
    pub report: &'c mut Report,
    pub terms: Vec<Term>,
    pub problems: Vec<Problem>,
    /// The unknown names so far. Each is one cause, however often it stands in the expression.
    pub reported: HashSet<&'t str>,
    meanings: Option<&'c mut Meanings>,
}

impl<'t> Checker<'_, '_, 't> {
    pub fn emit(&mut self, ty: Type, term: Term) -> Option<Type> {
        self.terms.push(term);
        Some(ty)
    }

    pub fn note(&mut self, at: Range<usize>, meaning: Meaning) {
        self.meanings.iter_mut().for_each(|all| all.push((at.clone(), meaning)));
    }

    pub fn fail(&mut self, problem: Problem) -> Option<Type> {
        self.problems.push(problem);
        None
    }

    /// Puts off a `? :` whose sides are both words, as in `hurt ? flee : work`.
    fn choose_between_words(
        &mut self,
        operands: &mut [Operand<'t>],
        words: &mut Vec<Word<'t>>,
    ) -> bool {
        let [test, left, right] = operands else { return false };
        self.settle(test, None);
        if test.ty != Some(Type::Bool) || left.words.is_empty() || right.words.is_empty() {
            return false;
        }
        words.extend(left.words.drain(..).chain(right.words.drain(..)));
        self.terms.push(Term::Op(Op::Select));
        true
    }

    pub fn apply(
        &mut self,
        op: Op,
        operands: &mut [Operand<'t>],
        at: Range<usize>,
    ) -> Option<Type> {
        if let (Op::Equal | Op::NotEqual | Op::Select, [.., left, right]) = (op, &mut *operands) {
            let left_leads =
                left.words.is_empty() || !(right.words.is_empty() || self.needs_type(left));
            let (known, other) = if left_leads { (left, right) } else { (right, left) };
            self.settle(known, None);
            match known.ty {
                None => self.abandon(other),
                wanted => self.settle(other, wanted),
            }
        }
        if let (Op::Push | Op::Remove | Op::Contains, [list, item]) = (op, &mut *operands) {
            self.settle(list, None);
            match list.ty {
                Some(Type::List(wanted)) => self.settle(item, Some(Type::of(wanted))),
                Some(_) => {}
                None => self.abandon(item),
            }
        }
        operands.iter_mut().for_each(|operand| self.settle(operand, None));
        let types: Vec<Type> = operands.iter().map(|operand| operand.ty).collect::<Option<_>>()?;
        match op.overload(&types) {
            Some(overload) => self.emit(overload.result, Term::Op(op)),
            None => self.refuse(op, &types, at),
        }
    }

    pub fn refuse(&mut self, op: Op, types: &[Type], at: Range<usize>) -> Option<Type> {
        let vocabulary = self.environment.vocabulary;
        let names = types.iter().map(|&ty| Message::verbatim(vocabulary.spell_type(ty)));
        let names = names.reduce(|rest, last| message!("list-and", rest = rest, last = last));
        let symbol = op.word().trim_start_matches("unary ");
        let message = message!(
            "expr-operands",
            types = names.unwrap_or_else(|| Message::verbatim("")),
            symbol = symbol
        );
        self.fail(Problem::new("wrong-type", at, message, help::operands(op, types)))
    }

    fn call(&mut self, name: &'t str, given: &mut [Operand<'t>], at: Range<usize>) -> Option<Type> {
        if let Some(op) = function(name).filter(|&op| !self.environment.declarations.hide(op)) {
            if given.len() == op.arity() {
                return self.apply(op, given, at);
            }
            let help = help::operands(op, &[]);
            return self.fail(miscount(name, op.arity(), given.len(), at, help));
        }
        self.note(at.clone(), Meaning::Call);
        match self.environment.declarations.get(name) {
            Lookup::Found(declaration) => self.call_game(declaration, given, at),
            Lookup::Unknown if self.reported.insert(name) => {
                let help = match operator_word(name) {
                    Some(help) => help,
                    None if matches!(name, "now" | "self" | "world_time") => {
                        message!("expr-no-brackets", name = name)
                    }
                    None if let Some(new) =
                        self.environment.declarations.names.present_name(name) =>
                    {
                        renamed_help(new)
                    }
                    None => {
                        let declarations = self.environment.declarations;
                        let callable = declarations
                            .names
                            .matching(|it| declarations.all[it].result().is_some());
                        let known = all_of(functions().map(Op::word));
                        let otherwise = message!("expr-no-function-help", known = known);
                        let names = functions().map(|op| op.word()).chain(callable);
                        self.report.suggest(name, names, otherwise)
                    }
                };
                let message = message!("expr-no-function", name = quote(name));
                self.fail(Problem::new("unknown-function", at, message, help))
            }
            Lookup::Unknown | Lookup::Excused => None,
        }
    }

    fn call_game(
        &mut self,
        declaration: &Declaration,
        given: &mut [Operand<'t>],
        at: Range<usize>,
    ) -> Option<Type> {
        let Declaration { name, sort, parameters, .. } = declaration;
        let Some(result) = declaration.result() else {
            let message = message!("expr-not-a-condition", name = quote(name), sort = sort.word());
            let help = message!("expr-not-a-condition-help");
            return self.fail(Problem::new("not-a-condition", at, message, help));
        };
        if let Some((message, help)) = self.environment.forbids(declaration) {
            return self.fail(Problem::new("wrong-tree-kind", at, message, help));
        }
        match self.report.defaults.take(declaration, |slot, _| slot < given.len()) {
            Ok(()) => {}
            Err(Refusal::First(message)) => {
                return self.fail(Problem::new("limit", at, message, defaults::help()));
            }
            Err(Refusal::Repeat) => return None,
        }
        let defaults = parameters.get(given.len()..).and_then(|omitted| {
            let defaults = omitted.iter().map(|it| it.default.clone().map(Term::Constant));
            defaults.collect::<Option<Vec<Term>>>()
        });
        let Some(defaults) = defaults else {
            let help = match all_of(parameters.iter().map(|it| it.name.as_str())) {
                _ if parameters.is_empty() => message!("expr-empty-brackets"),
                names => {
                    message!("expr-give-arguments", names = names)
                }
            };
            return self.fail(miscount(name, parameters.len(), given.len(), at, help));
        };
        for (operand, parameter) in given.iter_mut().zip(parameters) {
            self.settle(operand, Some(parameter.ty));
            if let Some(ty) = operand.ty.filter(|&ty| !parameter.ty.accepts(ty)) {
                let (message, help) =
                    help::mismatch(&parameter.name, parameter.ty, ty, self.environment.vocabulary);
                self.fail(Problem::new("wrong-type", operand.whole.clone(), message, help));
            }
        }
        if given.iter().any(|operand| operand.ty.is_none()) {
            return None;
        }
        self.terms.extend(defaults);
        let position = self.environment.use_game_node(declaration);
        self.emit(result, Term::Call(position))
    }
}

fn miscount(name: &str, wanted: usize, given: usize, at: Range<usize>, help: Message) -> Problem {
    let message = message!(
        "expr-argument-count",
        name = quote(name),
        wanted = wanted,
        given = given.to_string()
    );
    Problem::new("argument-count", at, message, help)
}
