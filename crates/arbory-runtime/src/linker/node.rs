//! What a kind's rule is linked from: the node's parameters, and room for its state.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::context::{Bound, Linker};
use crate::blob::{Argument, Expr, NodeData, Property, Target, TreeData};
use crate::code::{
    Claim, ClaimedName, Condition, Cooldown, Flag, Operand, Poll, Seconds, Site, SiteArgument,
    Timer,
};
use crate::kinds::{Kind, Omitted};
use crate::model::{Name, Status, Topic, Type};
use crate::storage::{Allocator, Cell, Column, Home, Place, Word};
use crate::walk::{
    Admission, FinishBits, Finishes, GameUse, Latched, Memory, NodeIndex, ParameterNumber,
    RunState, Shield,
};

const NOWHERE: Place = Place::new(Type::Bool, Home::Nowhere);

/// The node that is being linked. Its children have been.
pub(crate) struct NodeLinker<'s, 'a> {
    pub linker: &'s mut Linker<'a>,
    pub bound: &'s Bound<'a>,
    pub tree: &'s TreeData,
    pub data: &'s NodeData,
    pub index: NodeIndex,
    /// Its position in `tree`.
    pub position: usize,
    /// The children that are written under it. A call has none.
    pub children: Vec<&'s NodeData>,
    pub is_test: bool,
    /// Its half of a [`RunId`](crate::RunId).
    pub run: u64,
    /// A `Service`'s.
    pub poll: Option<Poll>,
    pub declared: Declared,
}

/// What the walk and saves must know of a rule.
#[derive(Default)]
pub(crate) struct Declared {
    pub latches: Vec<(Operand, Place)>,
    pub state: Vec<RunState>,
    pub chooser: Option<Column<u16>>,
    pub game: Option<Box<GameUse>>,
    pub shield: Option<Shield>,
}

impl<'s> NodeLinker<'s, '_> {
    pub fn expr(&self, name: &str) -> Option<&'s Expr> {
        let Argument::Expr(expr) = self.data.argument(name)? else { return None };
        Some(expr)
    }

    pub fn key(&self, name: &str) -> Place {
        match self.data.argument(name) {
            Some(Argument::Key(key)) => self.bound.places[*key as usize],
            _ => NOWHERE,
        }
    }

    pub fn is(&self, name: &str, word: &str) -> bool {
        self.data.word(name) == Some(word)
    }

    pub fn status(&self, name: &str) -> Option<Status> {
        self.data.word(name).and_then(Status::from_word)
    }

    pub fn finishes(&self, name: &str) -> Finishes {
        match self.data.word(name) {
            Some("success") => Finishes::Success,
            Some("failure") => Finishes::Failure,
            Some(_) => Finishes::Either,
            None => Finishes::Neither,
        }
    }

    pub fn given(&mut self, name: &str, ty: Type) -> Option<Operand> {
        Some(self.linker.operand(self.bound, self.expr(name)?, ty))
    }

    /// A parameter, or else the table's default, or else zero.
    pub fn value(&mut self, name: &str, ty: Type) -> Operand {
        self.given(name, ty).unwrap_or_else(|| {
            let default = match self.data.parameter(name).map(|parameter| &parameter.omitted) {
                Some(Omitted::Value(default)) => Word::inline(default),
                _ => None,
            };
            Operand::Constant(default.unwrap_or_default())
        })
    }

    pub fn condition(&mut self, name: &str) -> Option<Condition> {
        Some(self.linker.condition(self.bound, self.expr(name)?))
    }

    pub fn seconds(&mut self, name: &str) -> Seconds {
        self.expr(name).map_or(Seconds::Fixed(0), |expr| self.linker.seconds(self.bound, expr))
    }

    /// A value that is read as the run starts, and used later. A run that began without it takes `unread`.
    pub fn latch(
        &mut self,
        number: ParameterNumber,
        operand: Operand,
        ty: Type,
        unread: Option<Operand>,
    ) -> Operand {
        let latched = match operand {
            Operand::Constant(word) if word.to_inline_value(ty).is_some() => operand,
            _ => {
                // A test has no later, but an expression that draws must still be evaluated.
                let place = if self.is_test {
                    Place::new(ty, Home::Nowhere)
                } else {
                    self.linker.room.run_place(ty)
                };
                self.declared.latches.push((operand, place));
                Operand::Key(place)
            }
        };
        self.keep(RunState::Parameter(Latched { number, operand: latched, ty, unread }));
        latched
    }

    pub fn latched(&mut self, number: ParameterNumber, name: &str, ty: Type) -> Operand {
        let operand = self.value(name, ty);
        self.latch(number, operand, ty, None)
    }

    pub fn flag(&mut self, number: ParameterNumber, name: &str) -> Flag {
        match self.latched(number, name, Type::Bool) {
            Operand::Key(Place { home: Home::Bit(bit), .. }) => Flag::Latched(bit),
            operand => Flag::Fixed(operand.as_constant().is_some_and(Word::bool)),
        }
    }

    pub fn dynamic(&mut self) -> Flag {
        self.flag(ParameterNumber::Dynamic, "dynamic")
    }

    /// Declares state that lasts for a run.
    pub fn keep(&mut self, state: RunState) {
        self.declared.state.push(state);
    }

    pub fn run_number(&mut self, topic: Topic) -> Column<u64> {
        let column = self.linker.room.run_column();
        self.keep(RunState::Number(topic, column));
        column
    }

    pub fn timer(&mut self, name: &str) -> Timer {
        Timer {
            seconds: self.seconds(name),
            deadline: self.run_number(Topic::DEADLINE),
            alarm: self.linker.room.alarm(),
        }
    }

    /// Each child's `weight`.
    pub fn weights(&mut self) -> Box<[Operand]> {
        let weight = |child: &&NodeData| match child.property(Property::Weight) {
            Some(weight) => self.linker.exact_operand(self.bound, weight, Type::Float),
            None => Operand::Constant(1.0_f32.into()),
        };
        self.children.iter().map(weight).collect()
    }

    pub fn running_child(&mut self) -> Column<u16> {
        let column = self.linker.room.run_column();
        self.keep(RunState::RunningChild(column));
        column
    }

    pub fn finish_bits(&mut self) -> Box<[FinishBits]> {
        let bits = self.for_each_child(|room| FinishBits {
            finished: room.run_bit(),
            failed: room.run_bit(),
            succeeded: room.run_bit(),
        });
        self.keep(RunState::Finishes(bits.clone()));
        bits
    }

    pub fn for_each_child<T>(&mut self, mut take: impl FnMut(&mut Allocator) -> T) -> Box<[T]> {
        self.children.iter().map(|_| take(&mut self.linker.room)).collect()
    }

    /// Declares state that lasts from run to run.
    pub fn remember(&mut self, memory: Memory) {
        self.linker.memory.push((self.index, memory));
    }

    pub fn remembered_number(&mut self, topic: Topic, name: u64) -> Cell<u64> {
        let cell = self.linker.room.cell();
        self.remember(Memory::Number(topic, name, cell));
        cell
    }

    pub fn remembered_position(&mut self) -> Cell<u16> {
        let cell = self.linker.room.cell();
        self.remember(Memory::Position(cell));
        cell
    }

    /// `drawn` is the topic under which it remembers a random span.
    fn span_from(&mut self, stamp: Cell<u64>, seconds: Seconds, drawn: Topic) -> Cooldown {
        Cooldown {
            seconds,
            stamp,
            drawn: seconds.draws().then(|| [1, 2].map(|name| self.remembered_number(drawn, name))),
        }
    }

    /// The span in a parameter. The board has its stamp if the node gives a `shared` name.
    pub fn cooldown(&mut self, name: &str) -> Cooldown {
        let shared = self
            .data
            .name_given("shared")
            .map(|it| self.linker.board.cooldowns[&Name::new(it).hash]);
        let (stamp, seconds) = (
            shared.unwrap_or_else(|| self.remembered_number(Topic::COOLED_AT, 0)),
            self.seconds(name),
        );
        self.span_from(stamp, seconds, Topic::DRAWN)
    }

    pub fn interval(&mut self) -> Option<Cooldown> {
        let seconds = self.linker.seconds(self.bound, self.data.property(Property::Interval)?);
        let stamp = self.remembered_number(Topic::RESTED_AT, 0);
        Some(self.span_from(stamp, seconds, Topic::INTERVAL))
    }

    /// Whether its `scope` goes beyond the agent.
    pub fn is_shared(&self) -> bool {
        self.is("scope", "group") || self.is("scope", "global")
    }

    /// Declares its claim on what agents share.
    pub fn claim(
        &mut self,
        name: ClaimedName,
        count: (u64, Option<Cell<u64>>),
        is_exclusive: bool,
    ) -> Claim {
        let (is_global, waits) = (self.is("scope", "global"), self.is("busy", "wait"));
        let Linker { room, needs, claims, .. } = &mut *self.linker;
        let [stands, granted, lost, holds, renewed] = [(); 5].map(|()| room.bit(false));
        let (node, since) = (self.index, room.cell());
        let claim = Claim {
            node,
            is_global,
            name,
            count,
            waits,
            is_exclusive,
            stands,
            granted,
            lost,
            holds,
            renewed,
            since,
        };
        needs.claims = true;
        needs.holders |= if waits { 0 } else { name.sort_bit() };
        claims.push(claim);
        self.remember(Memory::Claim(claim));
        claim
    }

    /// Ends the poll that its `interval` began.
    pub fn admission(&mut self) -> Option<Box<Admission>> {
        let is_for_parent = |(property, _): &(Property, _)| {
            matches!(property, Property::Weight | Property::Is) || property.is_time()
        };
        if self.data.kind == Kind::Root || self.data.properties.iter().all(is_for_parent) {
            return None;
        }
        let [enabled, when, keep] =
            [Property::Enabled, Property::When, Property::While].map(|property| {
                self.data.property(property).map(|it| self.linker.condition(self.bound, it))
            });
        let interval = self.interval();
        let poll = interval.and_then(|_| self.linker.end_poll());
        poll.iter().for_each(|poll| self.remember(Memory::Number(Topic::INTERVAL, 3, poll.gap)));
        let beneath = self.linker.claims.iter().rev().take_while(|it| it.node >= self.index);
        let claims = beneath.filter(|_| interval.is_some()).map(|it| it.stands).collect();
        Some(Box::new(Admission { enabled, interval, poll, claims, when, keep }))
    }

    /// The call of one of the game's nodes. Only one that is not a test has state.
    pub fn game_site(&mut self) -> Site {
        let Target::Game(game) = self.data.target else {
            unreachable!("the loader checked its target")
        };
        let Self { linker, bound, .. } = self;
        let link = |(argument, ty): (&Option<Argument>, Type)| match argument {
            Some(Argument::Expr(expr)) => SiteArgument::Input(linker.operand(bound, expr, ty), ty),
            Some(Argument::Key(key)) => SiteArgument::Output(bound.places[*key as usize]),
            _ => SiteArgument::Output(Place::new(ty, Home::Nowhere)),
        };
        let types = bound.game_nodes[game as usize].parameters.iter().map(|parameter| parameter.ty);
        let arguments = self.data.arguments.iter().zip(types).map(link).collect();
        let mut site = Site {
            children: self.children.len(),
            run: self.run,
            ..linker.site(bound, game, arguments)
        };
        if !self.is_test {
            site.state = (linker.room.run_bytes(site.shape.size), site.shape.size);
            self.keep(RunState::Bytes(site.state.0, site.state.1));
        }
        self.declared.game = Some(Box::new(GameUse {
            node: site.node.clone(),
            shape: site.shape.clone(),
            run: self.run,
        }));
        site
    }
}
