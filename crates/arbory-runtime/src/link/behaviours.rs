//! Turns each kind's parameters into what its ticks need.

use alloc::{boxed::Box, vec::Vec};

use super::{Bound, Linker};
use crate::blob::{Argument, Expr, NodeData, Property, Target, TreeData};
use crate::kinds::{Kind, Omitted};
use crate::model::Status::{Failure, Optional, Success};
use crate::model::{Record, Sort, Status, Type};
use crate::nodes::Host;
use crate::program::{
    AllOptional, Behaviour, ByFinish, Cooldown, Decide, Distance, Filter, Finishes, Flag,
    NodeIndex, Operand, Order, Ordered, Passes, Policy, Poll, Repeat, Seconds, Service,
    SiteArgument, Thresholds, Token,
};
use crate::state::{Home, Name, Place, Stamp, Word};

const NOWHERE: Place = Place::new(Type::Bool, Home::Nowhere);

/// The node being linked.
pub(super) struct Subject<'s, 'a, H: Host> {
    pub bound: &'s Bound<'a, H>,
    pub tree: &'s TreeData,
    pub data: &'s NodeData,
    /// For a `Service`.
    pub poll: Option<Poll>,
    pub children: Vec<&'s NodeData>,
    pub is_test: bool,
    pub can_end: bool,
    /// A `SubTree`'s bindings on the way in; any node's latches on the way out.
    pub assignments: Vec<(Operand, Place)>,
}

impl<'s, H: Host> Subject<'s, '_, H> {
    pub(super) fn expr(&self, name: &str) -> Option<&'s Expr> {
        let Argument::Expr(expr) = self.data.argument(name)? else { return None };
        Some(expr)
    }

    pub(super) fn key(&self, name: &str) -> Place {
        match self.data.argument(name) {
            Some(Argument::Key(key)) => self.bound.places[*key as usize],
            _ => NOWHERE,
        }
    }

    pub(super) fn is(&self, name: &str, word: &str) -> bool {
        self.data.word(name) == Some(word)
    }

    fn status(&self, name: &str) -> Status {
        self.data.word(name).and_then(Status::from_word).unwrap_or(Failure)
    }

    fn finishes(&self, name: &str) -> Finishes {
        match self.data.word(name) {
            Some("success") => Finishes::Success,
            Some("failure") => Finishes::Failure,
            Some(_) => Finishes::Either,
            None => Finishes::Neither,
        }
    }
}

impl<'a, H: Host> Linker<'a, H> {
    pub(super) fn behaviour(&mut self, it: &mut Subject<'_, 'a, H>) -> Behaviour<H> {
        use Behaviour as B;
        let map = |success, failure, optional| B::Map(ByFinish { success, failure, optional });
        match it.data.kind {
            Kind::PrioritySelector => B::PrioritySelector,
            Kind::PacedSequence => B::PacedSequence,
            Kind::GatedParallel => B::GatedParallel { until_any: it.is("until", "any") },
            Kind::ParallelFlexible => B::ParallelFlexible,

            Kind::CooldownGate => {
                let shared = it
                    .data
                    .name_given("shared")
                    .map(|it| self.board.cooldowns[&Name::new(it).hash]);
                let seconds = self.duration(it, "seconds");
                B::CooldownGate {
                    cooldown: self.cooldown(seconds, shared),
                    since_end: it.is("since", "end"),
                }
            }
            Kind::Filter => B::Filter(Box::new(Filter {
                cooldown: {
                    let seconds = self.duration(it, "cooldown");
                    self.cooldown(seconds, None)
                },
                limit: self.value(it, "limit", Type::Int),
                counts: it.finishes("count"),
                disables: it.is("blocked", "optional"),
                count: self.space.reserve(i64::SIZE),
            })),
            kind @ (Kind::TimeLimit | Kind::Timeout) => B::Timed {
                seconds: self.duration(it, "seconds"),
                ticks_late_child: kind == Kind::Timeout,
            },
            Kind::Finally => B::Finally,
            // A `Root` beneath the top stands for the call of a tree in a slot.
            Kind::SubTree | Kind::Root => B::SubTree(core::mem::take(&mut it.assignments).into()),

            Kind::Sequence | Kind::RandomSequence => self.ordered(it, Failure, Success),
            Kind::Selector
            | Kind::RandomSelector
            | Kind::FlipSelector
            | Kind::UtilitySelector
            | Kind::ProbabilitySelector => self.ordered(it, Success, Failure),

            Kind::StepSequencer => B::StepSequencer { memory: self.space.reserve(u16::SIZE) },
            Kind::ResumingSequence => B::ResumingSequence {
                memory: self.space.reserve(u16::SIZE),
                resumes_failure: it.is("after_failure", "resume"),
                all_optional: self.all_optional(it),
            },
            Kind::Parallel => B::Parallel {
                dynamic: self.flag(it, "dynamic"),
                policy: self.policy(it),
                all_optional: it.data.word("all_optional").and_then(Status::from_word),
            },
            Kind::Switch => self.switch(it),
            Kind::Slot => self.slot(it),
            Kind::BinarySelector => B::BinarySelector { dynamic: self.flag(it, "dynamic") },

            Kind::Invert => map(Failure, Success, Optional),
            Kind::AlwaysSuccess => map(Success, Success, Success),
            Kind::AlwaysFail => map(Failure, Failure, Failure),
            Kind::Optional => map(Optional, Optional, Optional),
            Kind::Remapper => map(it.status("success"), it.status("failure"), Optional),
            Kind::Repeat => self.repeat(it, it.finishes("until")),
            Kind::UntilSuccess => self.repeat(it, Finishes::Success),
            Kind::UntilFail => self.repeat(it, Finishes::Failure),
            Kind::Iterator => B::Iterator(Box::new(self.passes(it))),
            Kind::Conditional => B::Conditional {
                dynamic: self.flag(it, "dynamic"),
                otherwise: it.status("otherwise"),
            },
            Kind::WaitUntil => B::WaitUntil,
            Kind::Interruptor => B::Interruptor,
            Kind::Service => B::Service(Box::new(Service {
                every: self.duration(it, "every"),
                poll: it.poll.take().map(|poll| (poll, self.space.reserve(Stamp::SIZE))),
            })),
            Kind::Guard => B::Guard { token: self.token(it), waits: it.is("busy", "wait") },
            Kind::Monitor => {
                B::Monitor { on: it.finishes("on"), gives_reaction: it.is("result", "reaction") }
            }

            Kind::Wait => B::Wait(self.duration(it, "seconds")),
            Kind::NoOp => B::NoOp,
            Kind::End => B::End,
            Kind::CheckBlackboard => B::CheckBlackboard(self.value(it, "expression", Type::Bool)),
            Kind::CheckDistance => B::CheckDistance(Box::new(self.distance(it))),
            Kind::SetBlackboard => self.write(it),
            Kind::SendEvent => B::SendEvent(Box::new(self.sending(it))),
            Kind::CheckEvent => B::CheckEvent(Box::new(self.event_check(it))),
            Kind::Game => self.game_node(it),
        }
    }

    pub(super) fn given(
        &mut self,
        it: &Subject<'_, 'a, H>,
        name: &str,
        ty: Type,
    ) -> Option<Operand> {
        Some(self.operand(it.bound, it.expr(name)?, ty))
    }

    /// A parameter, or else the table's default, or else zero.
    pub(super) fn value(&mut self, it: &Subject<'_, 'a, H>, name: &str, ty: Type) -> Operand {
        self.given(it, name, ty).unwrap_or_else(|| {
            let default = match it.data.parameter(name).map(|parameter| &parameter.omitted) {
                Some(Omitted::Value(default)) => Word::inline(default),
                _ => None,
            };
            Operand::Constant(default.unwrap_or_default())
        })
    }

    fn duration(&mut self, it: &Subject<'_, 'a, H>, name: &str) -> Seconds {
        it.expr(name).map_or(Seconds::Fixed(0), |expr| self.seconds(it.bound, expr))
    }

    /// `shared` is its stamp, unless it has one of its own.
    pub(super) fn cooldown(&mut self, seconds: Seconds, shared: Option<usize>) -> Cooldown {
        let stamp = shared.unwrap_or_else(|| self.space.reserve(Stamp::SIZE));
        Cooldown {
            seconds,
            stamp,
            drawn: seconds.draws().then(|| self.space.reserve(2 * u64::SIZE)),
        }
    }

    fn passes(&mut self, it: &mut Subject<'_, 'a, H>) -> Passes {
        let key = it.key("list");
        let list =
            it.expr("count").is_none().then(|| (key, self.space.place(key.ty.zero(), false)));
        it.assignments.extend(list.map(|(key, began)| (Operand::Key(key), began)));
        Passes {
            count: self.given(it, "count", Type::Int).unwrap_or(Operand::Key(key)),
            list,
            index: it.key("index"),
            item: it.key("item"),
            until: it.finishes("until"),
        }
    }

    fn write(&mut self, it: &Subject<'_, 'a, H>) -> Behaviour<H> {
        let (Some(&Argument::Key(key)), Some(value)) = (it.data.argument("key"), it.expr("value"))
        else {
            unreachable!("the loader checked its arguments")
        };
        let place = it.key("key");
        match self.update(it.bound, key as usize, value) {
            Some(update) => Behaviour::Update(Box::new(update)),
            None => Behaviour::SetBlackboard(self.exact_operand(it.bound, value, place.ty), place),
        }
    }

    /// A parameter that is read as the run starts, and used later.
    fn latched(&mut self, it: &mut Subject<'_, 'a, H>, name: &str, ty: Type) -> Operand {
        match self.value(it, name, ty) {
            constant @ Operand::Constant(_) => constant,
            operand => {
                // A test has no later, but an expression that draws must still be evaluated.
                let place = if it.is_test { NOWHERE } else { self.space.place(ty.zero(), false) };
                it.assignments.push((operand, place));
                Operand::Key(place)
            }
        }
    }

    pub(super) fn flag(&mut self, it: &mut Subject<'_, 'a, H>, name: &str) -> Flag {
        match self.latched(it, name, Type::Bool) {
            Operand::Key(Place { home: Home::Bytes(at), .. }) => Flag::Latched(at),
            Operand::Constant(word) => Flag::Fixed(word.bool()),
            _ => Flag::Fixed(false),
        }
    }

    fn ordered(
        &mut self,
        it: &mut Subject<'_, 'a, H>,
        stops_on: Status,
        exhausted: Status,
    ) -> Behaviour<H> {
        let (dynamic, overlap) = (self.flag(it, "dynamic"), self.flag(it, "overlap"));
        let order = match it.data.kind {
            Kind::RandomSequence | Kind::RandomSelector => Order::Shuffled,
            Kind::FlipSelector => Order::Remembered {
                memory: self.space.reserve(it.children.len() * NodeIndex::SIZE),
            },
            Kind::UtilitySelector => Order::Ranked {
                inertia: Box::new(self.latched(it, "inertia", Type::Float)),
                weights: self.weights(it),
            },
            Kind::ProbabilitySelector => Order::Drawn {
                fail_chance: Box::new(self.value(it, "fail_chance", Type::Float)),
                weights: self.weights(it),
            },
            _ => Order::Written,
        };
        let has_rival = it.can_end && dynamic != Flag::Fixed(false);
        let rival = has_rival.then(|| self.space.reserve(NodeIndex::SIZE));
        let all_optional = self.all_optional(it);
        Behaviour::Ordered(Ordered {
            stops_on,
            exhausted,
            order,
            dynamic,
            overlap,
            rival,
            all_optional,
        })
    }

    fn all_optional(&mut self, it: &mut Subject<'_, 'a, H>) -> Option<Box<AllOptional>> {
        let result = Status::from_word(it.data.word("all_optional")?)?;
        let so_far = self.space.reserve(bool::SIZE);
        // As a latch it is zeroed with the run, and keeps scripts and shortcuts away from the node.
        let place = Place::new(Type::Bool, Home::Bytes(so_far));
        it.assignments.push((Operand::Constant(false.into()), place));
        Some(Box::new(AllOptional { result, so_far }))
    }

    fn repeat(&mut self, it: &mut Subject<'_, 'a, H>, until: Finishes) -> Behaviour<H> {
        Behaviour::Repeat(Repeat {
            times: self.latched(it, "times", Type::Int),
            until,
            seeks: it.data.kind != Kind::Repeat,
            at_once: it.is("pace", "at_once"),
        })
    }

    fn policy(&mut self, it: &mut Subject<'_, 'a, H>) -> Policy {
        let [successes, failures] = ["successes", "failures"]
            .map(|name| it.expr(name).map(|_| self.latched(it, name, Type::Int)));
        if successes.or(failures).is_some() {
            let decide = match it.data.word("decide") {
                Some("at_once") => Decide::AtOnce,
                Some("at_end") => Decide::AtEnd,
                _ => Decide::EachTick,
            };
            return Policy::Counts(Box::new(Thresholds { successes, failures, decide }));
        }
        let (decides, undecided) = match it.data.word("policy") {
            Some("main") => return Policy::Main,
            Some("first_success") => (Finishes::Success, Failure),
            Some("first_finish") => (Finishes::Either, Optional),
            _ => (Finishes::Failure, Success),
        };
        Policy::First { decides, undecided }
    }

    fn weights(&mut self, it: &Subject<'_, 'a, H>) -> Box<[Operand]> {
        self.scratch.ranks = self.scratch.ranks.max(it.children.len());
        let weight = |child: &&NodeData| match child.property(Property::Weight) {
            Some(weight) => self.exact_operand(it.bound, weight, Type::Float),
            None => Operand::Constant(1.0_f32.into()),
        };
        it.children.iter().map(weight).collect()
    }

    fn token(&mut self, it: &mut Subject<'_, 'a, H>) -> Token {
        if let Some(index) = it.data.literal_token().and_then(|name| self.board.token(name)) {
            return Token::Fixed { held: self.board.tokens[index].1, index };
        }
        let (held, name) = (self.space.reserve(bool::SIZE), self.space.heap.len());
        let latch =
            (self.value(it, "token", Type::String), self.space.place(Type::String.zero(), false));
        it.assignments.push(latch);
        self.board.computed_tokens.push((held, name));
        Token::Computed { held, name }
    }

    fn distance(&mut self, it: &Subject<'_, 'a, H>) -> Distance {
        // Either type of vector is read the same way, and neither widens.
        let from = self.given(it, "from", Type::Vec3);
        Distance {
            from: from.unwrap_or_else(|| self.value(it, "distance", Type::Float)),
            to: self.given(it, "to", Type::Vec3),
            less_than: self.given(it, "less_than", Type::Float),
            greater_than: self.given(it, "greater_than", Type::Float),
        }
    }

    fn game_node(&mut self, it: &Subject<'_, 'a, H>) -> Behaviour<H> {
        let Target::Game(game) = it.data.target else { return Behaviour::NoOp };
        let declaration = &it.bound.game_nodes[game as usize];
        let link = |(argument, ty): (&Option<Argument>, Type)| match argument {
            Some(Argument::Expr(expr)) => SiteArgument::Input(self.operand(it.bound, expr, ty), ty),
            Some(Argument::Key(key)) => SiteArgument::Output(it.bound.places[*key as usize]),
            _ => SiteArgument::Output(Place { ty, ..NOWHERE }),
        };
        let types = declaration.parameters.iter().map(|parameter| parameter.ty);
        let arguments = it.data.arguments.iter().zip(types).map(link).collect();
        let call = self.game_call(it.bound, game, arguments, it.children.len());
        match declaration.sort {
            Sort::Condition => Behaviour::Condition(call),
            Sort::Instant => Behaviour::Instant(call),
            Sort::Action => Behaviour::Action(call),
            Sort::Decorator | Sort::Composite => Behaviour::Custom(call),
        }
    }
}
