//! Random arguments for built-in kinds. They come from the table of kinds, so new ones are tried at
//! once.

use arbory_runtime::blob::{Argument, Expr};
use arbory_runtime::kinds::{Form, Kind, KindInfo, Omitted};
use arbory_runtime::{Type, Value};

use super::states::STATES;
use super::trees::Writer;
use super::values::{any_item, any_type};
use super::{percent, pick};
use crate::game::{ENUM_TYPES, EVENTS, carried_by};

pub(super) fn info(kind: Kind) -> &'static KindInfo {
    kind.info().expect("the kind is built in")
}

impl Writer<'_> {
    pub fn arguments(&mut self, info: &KindInfo) -> Vec<Option<Argument>> {
        // The choices on which several parameters must agree.
        let (event, item) = (pick(self.rng, &EVENTS), any_item(self.rng));
        let is_event = info.parameters.iter().any(|it| it.form == Form::Event);
        let written = carried_by(event).filter(|_| is_event).unwrap_or_else(|| any_type(self.rng));
        let (vector, first_way) = (pick(self.rng, &[Type::Vec2, Type::Vec3]), self.rng.bool());
        let (bounds, is_rare_way) = (self.rng.u8(1..=3), percent(self.rng, 30));
        let is_shared = percent(self.rng, self.taste.sharing);
        let arguments = info.parameters.iter().map(|parameter| {
            let is_given = match (info.kind, parameter.name) {
                (Kind::SendEvent, "to") => is_rare_way,
                (Kind::Guard | Kind::CooldownGate, "scope") => is_shared || is_rare_way,
                (Kind::Guard, "count") => is_shared && first_way,
                (Kind::PickBest, name) => name != "where" || first_way,
                (Kind::Go, "on") => first_way,
                (Kind::Go, "into") if !first_way => false,
                (_, "after" | "unless" | "spread") => percent(self.rng, 40),
                (_, "successes") => is_rare_way && bounds & 1 != 0,
                (_, "failures") => is_rare_way && bounds & 2 != 0,
                (_, "decide") => is_rare_way && percent(self.rng, 75),
                (_, "times" | "pace") if is_rare_way => true,
                (Kind::UntilSuccess | Kind::UntilFail, "times") | (Kind::Repeat, "until") => {
                    first_way
                }
                (Kind::SendEvent, "scope") | (_, "policy") if is_rare_way => false,
                (_, "value" | "into") if is_event && carried_by(event).is_none() => false,
                (Kind::Iterator, "count") | (_, "from" | "to") => first_way,
                (_, "list" | "distance") => !first_way,
                (_, "item") => !first_way && percent(self.rng, 80),
                (_, "less_than") => bounds & 1 != 0,
                (_, "greater_than") => bounds & 2 != 0,
                (_, "overlap" | "fail_chance") => percent(self.rng, 30),
                // It keeps the fast paths away, which must be tried too.
                (_, "all_optional") => percent(self.rng, 15),
                (_, "shared") => first_way,
                (_, "within") => percent(self.rng, 40),
                _ => parameter.omitted == Omitted::Required || percent(self.rng, 75),
            };
            is_given.then(|| match (parameter.form, parameter.name) {
                (_, "dynamic") if self.rng.bool() => {
                    Argument::Expr(Expr::constant(Value::Bool(true)))
                }
                // Few passes, since nested loops multiply toward the limit on nodes.
                (_, "times") if is_rare_way => {
                    Argument::Expr(Expr::constant(self.rng.i64(1..=3).into()))
                }
                (_, "scope") if matches!(info.kind, Kind::Guard | Kind::CooldownGate) => {
                    Argument::Word(if is_shared { self.rng.u8(1..3) } else { 0 })
                }
                (_, "token") if is_shared && is_rare_way => {
                    Argument::Expr(self.computed(Type::Entity))
                }
                (Form::Value(_), "count") if info.kind == Kind::Guard && bounds > 1 => {
                    Argument::Expr(Expr::constant(self.rng.i64(1..=3).into()))
                }
                (_, "pace") => Argument::Word(is_rare_way.into()),
                (_, "case") => {
                    let ty = pick(self.rng, &[Type::Int, Type::Int, ENUM_TYPES[0], ENUM_TYPES[1]]);
                    Argument::Expr(self.choice(ty))
                }
                (Form::Value(ty), "run") => Argument::Expr(self.choice(ty)),
                (Form::Value(ty), "during" | "unless" | "where" | "score")
                    if percent(self.rng, 85) =>
                {
                    Argument::Expr(self.computed(ty))
                }
                (Form::Value(ty), "expression" | "distance") => Argument::Expr(self.computed(ty)),
                (Form::Value(ty), _) => Argument::Expr(self.setting(ty)),
                (Form::Expression, "value") if written == Type::Float && percent(self.rng, 35) => {
                    Argument::Expr(self.stamp())
                }
                (Form::Expression, "value") if !is_event && percent(self.rng, 40) => {
                    Argument::Expr(self.elaborate(written))
                }
                (Form::Expression, "value") if self.rng.bool() => {
                    Argument::Expr(self.setting(written))
                }
                (Form::Expression, "value") => Argument::Expr(self.computed(written)),
                (Form::Expression, "list") => Argument::Expr(self.setting(Type::List(item))),
                (Form::Expression, _) => Argument::Expr(self.exactly(vector)),
                (Form::Word(words), _) => Argument::Word(self.rng.u8(..words.len() as u8)),
                (Form::Event, _) => Argument::Event(event.into()),
                (Form::Name, "wake") if first_way => Argument::Name(event.into()),
                (Form::Name, "wake") => {
                    Argument::Name(format!("{event} {}", pick(self.rng, &EVENTS)))
                }
                (Form::Name, "state") => Argument::Name(pick(self.rng, &STATES).into()),
                (Form::Name, _) => {
                    Argument::Name(pick(self.rng, &["breath", "breath", "mana"]).into())
                }
                (Form::Key { .. }, "index") => Argument::Key(self.key(Type::Int)),
                (Form::Key { .. }, "list") => Argument::Key(self.key(Type::List(item))),
                (Form::Key { .. }, "item") => Argument::Key(self.key(Type::of(item))),
                (Form::Key { .. }, "into") if !is_event => Argument::Key(self.key(Type::of(item))),
                (Form::Key { .. }, _) => Argument::Key(self.key(written)),
            })
        });
        arguments.collect()
    }

    /// What picks a `Switch`'s or a `Slot`'s child.
    fn choice(&mut self, ty: Type) -> Expr {
        match self.taste.drawing > 0 && self.rng.bool() {
            true => Expr { terms: self.drawn(ty), text: String::new() },
            false => self.computed(ty),
        }
    }
}
