//! All that a leaf can reach while the crowd calls it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use arbory::{AgentId, Call, Check, Host, Name, Snapshot, Status, TreeId, Value};
use arbory_runtime::Unpacked;
use godot::prelude::*;

use crate::leaf::Leaf;
use crate::member::Member;
use crate::object::{Handle, prefetch_shared};
use crate::output::SCRIPT_ERRORS;
use crate::values::Values;

pub struct Godot;

/// The one context that all agents share.
pub struct Turn<'a> {
    pub stage: &'a Stage,
    pub agent: usize,
}

impl Host for Godot {
    type Context<'a> = Turn<'a>;

    fn tree_finished(turn: &mut Turn<'_>, tree: TreeId, status: Status) {
        turn.notify(Notice::Finished(tree, status));
    }

    fn event_sent(turn: &mut Turn<'_>, event: u64, value: &Option<Value>) {
        turn.notify(Notice::Sent(event, value.clone()));
    }

    fn select(turn: &mut Turn<'_>, agent: usize) {
        turn.agent = agent;
    }
}

impl Turn<'_> {
    pub fn member(&self) -> Option<Rc<Member>> {
        self.stage.member(self.agent)
    }

    fn notify(&self, notice: Notice) {
        self.stage.notices.borrow_mut().extend(self.member().map(|it| (it, notice)));
    }
}

/// What becomes a signal once the crowd is free.
pub enum Notice {
    Finished(TreeId, Status),
    Sent(u64, Option<Value>),
}

/// The call that a script is being run for.
#[derive(Clone, Copy)]
pub enum Current {
    Check(NonNull<Check<'static, 'static, Godot>>),
    Call(NonNull<Call<'static, 'static, Godot>>),
}

/// A `Check` or a `Call`.
pub trait Lend {
    fn lend(&mut self) -> Current;
}

impl Lend for Check<'_, '_, Godot> {
    fn lend(&mut self) -> Current {
        Current::Check(NonNull::from(self).cast())
    }
}

impl Lend for Call<'_, '_, Godot> {
    fn lend(&mut self) -> Current {
        Current::Call(NonNull::from(self).cast())
    }
}

/// No cell here stays borrowed while a script runs.
pub struct Stage {
    /// The parent of every leaf.
    pub holder: Handle,
    pub words: Words,
    pub values: Values,
    pub leaves: RefCell<Vec<Rc<Leaf>>>,
    /// By their agents' indices.
    pub members: RefCell<Vec<Option<Rc<Member>>>>,
    pub notices: RefCell<Vec<(Rc<Member>, Notice)>>,
    pub faults: RefCell<Vec<String>>,
    pub is_ticking: Cell<bool>,
    /// The crowd as the latest tick began.
    pub before: RefCell<(Snapshot<Godot>, OnceCell<Unpacked>)>,
    current: Cell<Option<Current>>,
}

impl Stage {
    pub fn new(holder: Handle) -> Self {
        let (words, values, leaves, members, notices, faults, is_ticking, before, current) =
            Default::default();
        Self {
            holder,
            words,
            values,
            leaves,
            members,
            notices,
            faults,
            is_ticking,
            before,
            current,
        }
    }

    pub fn turn(&self) -> Turn<'_> {
        Turn { stage: self, agent: 0 }
    }

    pub fn member(&self, index: usize) -> Option<Rc<Member>> {
        self.members.borrow().get(index)?.clone()
    }

    /// Members may come and go meanwhile.
    pub fn each_member(&self) -> impl Iterator<Item = Rc<Member>> {
        let count = self.members.borrow().len();
        (0..count).filter_map(|index| self.member(index))
    }

    /// Starts to fetch one member, and what a `nearer` one, which has been fetched by now, leads to.
    pub fn prefetch(&self, further: Option<usize>, nearer: Option<usize>) {
        let members = self.members.borrow();
        let [further, nearer] = [further, nearer].map(|index| members.get(index?)?.as_ref());
        further.into_iter().for_each(prefetch_shared);
        nearer.into_iter().for_each(|it| it.prefetch());
    }

    #[cold]
    pub fn note_fault(&self, fault: String) {
        let mut faults = self.faults.borrow_mut();
        if faults.last() != Some(&fault) {
            faults.push(fault);
        }
    }

    /// Runs scripts on behalf of a call, and gives `None` if any had an error.
    pub fn script<R>(&self, cx: &mut impl Lend, run: impl FnOnce() -> Option<R>) -> Option<R> {
        struct Restore<'a>(&'a Cell<Option<Current>>, Option<Current>);
        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                self.0.set(self.1);
            }
        }
        let (_restore, errors) = (
            Restore(&self.current, self.current.replace(Some(cx.lend()))),
            SCRIPT_ERRORS.load(Relaxed),
        );
        run().filter(|_| SCRIPT_ERRORS.load(Relaxed) == errors)
    }

    fn in_check<R>(&self, read: impl FnOnce(&Check<'_, '_, Godot>) -> Option<R>) -> Option<R> {
        // SAFETY: `script` has the only other reference, and does not use it until it has put the pointer away.
        read(unsafe {
            match self.current.get()? {
                Current::Check(cx) => cx.as_ref(),
                Current::Call(cx) => cx.as_ref(),
            }
        })
    }

    /// A key while the crowd is in use. Another agent's is as the tick began, so the order of agents does not matter.
    pub fn key(&self, agent: AgentId, key: Name) -> Option<Value> {
        self.in_check(|cx| {
            if cx.agent_index() == agent.index() {
                return cx.key(key);
            }
            let (snapshot, unpacked) = &*self.before.borrow();
            unpacked.get_or_init(|| Unpacked::of(snapshot)).key(agent, key, cx)
        })
    }

    /// A global key while the crowd is in use.
    pub fn global(&self, key: Name) -> Option<Value> {
        self.in_check(|cx| cx.global(key))
    }

    /// Acts on the call of an instant or an action, if one is running for this agent. `act` must run no script.
    pub fn in_own_call<R>(
        &self,
        agent: AgentId,
        act: impl FnOnce(&mut Call<'_, '_, Godot>) -> R,
    ) -> Option<R> {
        let Current::Call(mut cx) = self.current.get()? else { return None };
        // SAFETY: as for `in_check`.
        let cx = unsafe { cx.as_mut() };
        (cx.agent_index() == agent.index()).then(|| act(cx))
    }
}

macro_rules! words {
    ($($word:ident)+) => {
        /// The names that are used in every tick, which are slow to make.
        pub struct Words { $(pub $word: StringName),+ }

        impl Default for Words {
            fn default() -> Self {
                Self { $($word: stringify!($word).into()),+ }
            }
        }
    };
}
words!(agent body new add_child free emit_signal has_connections tree_finished event_sent _enter _tick _exit _perform _check _evaluate);

/// As `ArboryLeaf.Status` has it.
pub fn number_of(status: Option<Status>) -> i64 {
    match status {
        None => 0,
        Some(Status::Success) => 1,
        Some(Status::Failure) => 2,
        Some(Status::Running) => 3,
        Some(Status::Optional) => 4,
    }
}
pub const ABORTED: i64 = 5;
