//! Rules that span several parameters of one node.

use alloc::{format, string::String};

use super::tree::Argument;
use crate::kinds::{Form, Kind, KindInfo};
use crate::model::{Type, Value};

/// Parameters that are each well formed but do not fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misuse {
    /// The parameter at fault, if it is one that was given.
    pub parameter: Option<&'static str>,
    /// What is wrong.
    pub problem: String,
    /// What to do.
    pub remedy: &'static str,
}

type Verdict = Result<(), Misuse>;

fn misuse(
    parameter: Option<&'static str>,
    problem: impl Into<String>,
    remedy: &'static str,
) -> Verdict {
    Err(Misuse { parameter, problem: problem.into(), remedy })
}

impl KindInfo {
    /// Checks a node's parameters against each other. `types` has, by slot, the type of each
    /// expression or key that was given, and string for each word or name. `spell` names a type.
    pub fn check_combination(
        &self,
        arguments: &[Option<Argument>],
        types: &[Option<Type>],
        spell: &dyn Fn(Type) -> String,
    ) -> Result<(), Misuse> {
        let given = |name: &str| *types.get(self.slot(name)?)?;
        match self.kind {
            Kind::Iterator => iterator(given, spell),
            Kind::CheckDistance => distance(given, spell),
            Kind::Parallel => parallel(given),
            Kind::PickBest => pick_best(given, spell),
            Kind::Guard => {
                let scope = self.slot("scope").and_then(|slot| arguments.get(slot)?.as_ref());
                guard(given, !matches!(scope, None | Some(Argument::Word(0))))
            }
            Kind::Go if given("into").is_some() && given("on").is_none() => misuse(
                Some("into"),
                "`into` is given without an event",
                "name the event with `on=`",
            ),
            _ if self.passes_in_a_tick(arguments).is_none() => misuse(
                Some(if given("times").is_some() { "times" } else { "pace" }),
                "`pace=at_once` needs a literal `times` of 1 or more, so that the tick is sure to end",
                "give such a number, or remove `pace` to make one pass a tick",
            ),
            Kind::SendEvent if given("scope").and(given("to")).is_some() => {
                misuse(Some("scope"), "`scope` and `to` are both given", "give one of them")
            }
            Kind::Switch => match given("case") {
                None | Some(Type::Int | Type::Enum(_)) => Ok(()),
                Some(other) => misuse(
                    Some("case"),
                    format!("`case` needs an int or an enum, but this has type {}", spell(other)),
                    "give an int or an enum",
                ),
            },
            Kind::SetBlackboard => match (given("key"), given("value")) {
                (Some(key), Some(value)) if !key.accepts(value) => misuse(
                    Some("value"),
                    format!(
                        "the key has type {}, but the value has type {}",
                        spell(key),
                        spell(value)
                    ),
                    "give a value of the key's type",
                ),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// The most times that a node with these arguments runs its children in one of its own ticks;
    /// `None` if nothing limits that.
    pub(crate) fn passes_in_a_tick(&self, arguments: &[Option<Argument>]) -> Option<usize> {
        let argument = |name| {
            let slot = self.slot(name)?;
            Some((arguments.get(slot)?.as_ref()?, self.parameters[slot].form))
        };
        match argument("pace") {
            Some((&Argument::Word(word), Form::Word(words)))
                if words.get(usize::from(word)) == Some(&"at_once") => {}
            _ => return Some(1),
        }
        let (Argument::Expr(times), _) = argument("times")? else { return None };
        let &Value::Int(times @ 1..) = times.as_constant()? else { return None };
        Some(usize::try_from(times).unwrap_or(usize::MAX))
    }
}

fn parallel(given: impl Fn(&str) -> Option<Type>) -> Verdict {
    match ["successes", "failures"].into_iter().find(|name| given(name).is_some()) {
        Some(threshold) if given("policy").is_some() => misuse(
            Some("policy"),
            format!("`policy` and `{threshold}` are both given"),
            "give one of them",
        ),
        None if given("decide").is_some() => misuse(
            Some("decide"),
            "`decide` is given without anything to count",
            "give `successes=`, `failures=` or both, in place of any `policy`",
        ),
        _ => Ok(()),
    }
}

fn iterator(given: impl Fn(&str) -> Option<Type>, spell: &dyn Fn(Type) -> String) -> Verdict {
    if let Some(index) = given("index").filter(|&ty| ty != Type::Int) {
        let problem =
            format!("`index` needs a key of type int, but this one has type {}", spell(index));
        return misuse(Some("index"), problem, "name an int key");
    }
    let either = "give either `count=`, or `list=` and `item=`";
    match (given("count"), given("list"), given("item")) {
        (Some(_), None, None) | (None, Some(Type::List(_)), None) => Ok(()),
        (None, None, _) => misuse(None, "`Iterator` has nothing to count", either),
        (Some(_), Some(_), _) => misuse(Some("count"), "`count` and `list` are both given", either),
        (Some(_), None, Some(_)) => misuse(Some("item"), "`item` is given without `list`", either),
        (None, Some(list @ Type::List(_)), Some(item)) => holds_items("item", item, list, spell),
        (None, Some(other), _) => misuse(
            Some("list"),
            format!("`list` needs a list, but this key has type {}", spell(other)),
            "name a list key, or use `count=`",
        ),
    }
}

fn distance(given: impl Fn(&str) -> Option<Type>, spell: &dyn Fn(Type) -> String) -> Verdict {
    let either = "give either `from=` and `to=`, or `distance=`";
    let vectors = "give two vec2 or two vec3 values";
    match (given("from"), given("to"), given("distance")) {
        (None, None, Some(_)) => {}
        (Some(from @ (Type::Vec2 | Type::Vec3)), Some(to), None) if from == to => {}
        (Some(from), Some(to), None) => {
            let wrong = if matches!(from, Type::Vec2 | Type::Vec3) { "to" } else { "from" };
            let problem =
                format!("there is no distance from type {} to type {}", spell(from), spell(to));
            return misuse(Some(wrong), problem, vectors);
        }
        (_, _, Some(_)) => {
            return misuse(Some("distance"), "`distance` is given as well as a point", either);
        }
        _ => return misuse(None, "`CheckDistance` has nothing to measure", either),
    }
    if given("less_than").or(given("greater_than")).is_none() {
        let remedy = "add `less_than=`, `greater_than=` or both";
        return misuse(None, "`CheckDistance` has nothing to compare with", remedy);
    }
    Ok(())
}

fn guard(given: impl Fn(&str) -> Option<Type>, is_shared: bool) -> Verdict {
    let share = "add `scope=group` or `scope=global`";
    match (given("token"), given("count")) {
        _ if is_shared => Ok(()),
        (Some(Type::Entity), _) => {
            misuse(Some("token"), "only a shared token can be an entity", share)
        }
        (_, Some(_)) => misuse(Some("count"), "only a shared token has a `count`", share),
        _ => Ok(()),
    }
}

fn pick_best(given: impl Fn(&str) -> Option<Type>, spell: &dyn Fn(Type) -> String) -> Verdict {
    match given("list") {
        Some(list @ Type::List(_)) => ["item", "into"].into_iter().try_for_each(|name| {
            given(name).map_or(Ok(()), |it| holds_items(name, it, list, spell))
        }),
        Some(other) => misuse(
            Some("list"),
            format!("`list` needs a list, but this has type {}", spell(other)),
            "give a list",
        ),
        None => Ok(()),
    }
}

/// Checks that a parameter's key has the type of a list's items.
fn holds_items(
    parameter: &'static str,
    key: Type,
    list: Type,
    spell: &dyn Fn(Type) -> String,
) -> Verdict {
    match list {
        Type::List(of) if key != Type::of(of) => misuse(
            Some(parameter),
            format!("the list's items have type {of}, but this key has type {}", spell(key)),
            "name a key of the items' type",
        ),
        _ => Ok(()),
    }
}
