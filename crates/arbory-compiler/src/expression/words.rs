//! What the names in an expression mean: keys, keywords, members and trees.

use std::ops::Range;

use arbory_messages::{message, plain, quote};
use arbory_runtime::Type;
use arbory_runtime::blob::{Op, Term};

use super::checker::{Checker, Meaning, Operand};
use super::parser::{component, keyword};
use super::{Problem, help};
use crate::names::Lookup;
use crate::report::renamed_help;
use crate::vocabulary::TREE;

/// A name that is not a key, whose term is filled in once its type is known.
pub(super) struct Word<'t> {
    name: &'t str,
    at: Range<usize>,
    term: usize,
}

impl<'t> Checker<'_, '_, 't> {
    /// A key's type. Any other name is added to `words`.
    pub fn name(
        &mut self,
        name: &'t str,
        at: Range<usize>,
        words: &mut Vec<Word<'t>>,
    ) -> Option<Type> {
        match self.environment.keys.get(name) {
            _ if keyword(name).is_some() => {}
            Lookup::Found((index, ty)) => return self.emit(ty, Term::Key(index)),
            Lookup::Excused => return None,
            Lookup::Unknown => {}
        }
        words.push(Word { name, at, term: self.terms.len() });
        self.terms.push(Term::Op(Op::Now));
        None
    }

    /// `owner.name`, which begins at `start`. `at` is the dot and the name.
    pub fn dotted(
        &mut self,
        owner: &'t str,
        name: &'t str,
        start: usize,
        at: Range<usize>,
    ) -> Option<Type> {
        let (vocabulary, key) = (self.environment.vocabulary, self.environment.keys.get(owner));
        let (owner_at, op) = (start..start + owner.len(), component(name, at.clone()));
        let ty = match (vocabulary.enums.get(owner), key) {
            (_, Lookup::Found((_, Type::Vec2 | Type::Vec3))) if op.is_ok() => None,
            _ if owner == TREE => Some(Type::Tree),
            (Lookup::Found(ty), _) => Some(ty),
            (Lookup::Excused, _) => return None,
            (Lookup::Unknown, Lookup::Unknown) if op.is_err() && keyword(owner).is_none() => {
                let otherwise = message!(
                    "expr-no-enum-help",
                    declaration = quote(&format!("enum {owner} {name}"))
                );
                let help =
                    self.report.suggest(owner, vocabulary.enums.all().chain([TREE]), otherwise);
                let message = message!("expr-no-enum", name = quote(owner));
                return self.fail(Problem::new("unknown-enum", owner_at, message, help));
            }
            _ => None,
        };
        if let Some(ty) = ty {
            self.note(owner_at, Meaning::Type(ty));
            self.note(at.end - name.len()..at.end, Meaning::Dotted(ty));
            return match vocabulary.value(ty, name) {
                Lookup::Found(value) => self.emit(ty, Term::Constant(value)),
                Lookup::Excused => None,
                Lookup::Unknown => {
                    let (code, message, help) =
                        vocabulary.unknown(ty, name, std::iter::empty(), self.report);
                    self.fail(Problem::new(code, at.end - name.len()..at.end, message, help))
                }
            };
        }
        let op = op.map_err(|problem| self.fail(*problem)).ok()?;
        let mut words = Vec::new();
        let ty = self.name(owner, owner_at.clone(), &mut words);
        self.apply(op, &mut [Operand { ty, whole: owner_at, words }], at)
    }

    /// Gives an operand's words their meanings, now that it is known what is wanted of it.
    pub fn settle(&mut self, operand: &mut Operand<'t>, wanted: Option<Type>) {
        let types: Vec<_> = operand.words.drain(..).map(|word| self.word(word, wanted)).collect();
        let Some(types) = types.into_iter().collect::<Option<Vec<Type>>>() else { return };
        let Some(&first) = types.first() else { return };
        operand.ty = match types.into_iter().find(|&ty| ty != first) {
            Some(other) => {
                self.refuse(Op::Select, &[Type::Bool, first, other], operand.whole.clone())
            }
            None => Some(first),
        };
    }

    /// Whether an operand's words could all be members or trees.
    pub fn needs_type(&self, operand: &Operand<'_>) -> bool {
        operand.words.iter().all(|word| self.environment.vocabulary.could_mean(word.name))
    }

    /// As [`settle`](Self::settle), where a fault hides what is wanted. A word that could have
    /// been a member or a tree is then not a second fault.
    pub fn abandon(&mut self, operand: &mut Operand<'t>) {
        let vocabulary = self.environment.vocabulary;
        operand.words.retain(|word| !vocabulary.could_mean(word.name));
        self.settle(operand, None);
        operand.ty = None;
    }

    fn word(&mut self, Word { name, at, term }: Word<'t>, wanted: Option<Type>) -> Option<Type> {
        let value = wanted.map(|ty| self.environment.vocabulary.value(ty, name));
        let agent = self.environment.agents.map(|agents| agents.get(name));
        let (meaning, ty) = match (value, keyword(name), agent) {
            (Some(Lookup::Found(value)), ..) => {
                self.note(at, Meaning::Alone(wanted?));
                (Term::Constant(value), wanted?)
            }
            (Some(Lookup::Excused), ..) => return None,
            (_, Some(keyword), _) => keyword,
            (.., Some(Lookup::Found(entity))) => (Term::Constant(entity.into()), Type::Entity),
            _ if name == Op::WorldTime.word() => (Term::Op(Op::WorldTime), Type::Float),
            _ if self.reported.insert(name) => {
                let problem = self.unknown(name, at, wanted);
                return self.fail(problem);
            }
            _ => return None,
        };
        self.terms[term] = meaning;
        Some(ty)
    }

    fn unknown(&mut self, name: &str, at: Range<usize>, wanted: Option<Type>) -> Problem {
        let super::Environment { keys, declarations, vocabulary, agents, .. } = *self.environment;
        let no_key = message!("check-no-such", noun = "key", name = quote(name));
        if let Some(new) = keys.present_name(name) {
            return Problem::new("unknown-key", at, no_key, renamed_help(new));
        }
        if let Some(ty) = wanted.filter(|&ty| ty == Type::Tree || vocabulary.enum_of(ty).is_some())
        {
            let (code, message, help) = vocabulary.unknown(
                ty,
                name,
                keys.matching(|key| key.1 == ty).map(|it| it as &str),
                self.report,
            );
            return Problem::new(code, at, message, help);
        }
        let help = match (name, declarations.get(name), vocabulary.enum_with(name)) {
            (_, Lookup::Found(declaration), _) if declaration.result().is_some() => {
                message!("expr-call-it", call = quote(&format!("{name}()")))
            }
            (.., Some(owner)) => {
                message!("expr-the-member", owner = plain(&owner.name), member = plain(name))
            }
            ("null" | "nil" | "None", ..) => message!("expr-no-entity"),
            _ => {
                let agents: Vec<&str> = agents.iter().flat_map(|it| it.all()).collect();
                let names =
                    keys.all().chain(agents).chain(["true", "false", "now", "self", "world_time"]);
                self.report.suggest(name, names, help::declare_key())
            }
        };
        let mut problem = Problem::new("unknown-key", at, no_key, help);
        if wanted == Some(Type::String) {
            problem.suggest_quotes(name);
        }
        problem
    }
}
