//! What is kept beside the crowd for one agent node.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use arbory::{AgentId, GroupId};
use godot::classes::node::ProcessMode;
use smallvec::SmallVec;

use crate::bindings::Bindings;
use crate::object::{Handle, prefetch_shared};
use crate::runs::Run;
use crate::stage::Stage;

/// It lasts for as long as it has members.
pub struct Squad {
    pub name: String,
    pub group: GroupId,
}

/// What a tick reads comes first.
#[repr(C)]
pub struct Member {
    pub body: RefCell<Handle>,
    /// In the order in which they began.
    pub runs: RefCell<SmallVec<[Rc<Run>; 2]>>,
    pub is_paused: Cell<bool>,
    /// Whether its node is outside the scene tree, or has been in this tick.
    pub has_left: Cell<bool>,
    /// `None` until its trees have been started.
    pub id: Cell<Option<AgentId>>,
    pub bindings: RefCell<Bindings>,
    pub agent: Handle,
    pub squad: RefCell<Option<Rc<Squad>>>,
}

impl Member {
    pub fn new(agent: Handle) -> Self {
        let (id, squad, runs, bindings, is_paused, has_left) = Default::default();
        Self { body: agent.clone().into(), agent, id, squad, runs, bindings, is_paused, has_left }
    }

    pub fn is_ticked(&self) -> bool {
        !self.is_paused.get() && !self.has_left.get()
    }

    /// How errors name it.
    pub fn label(&self) -> String {
        let body = self.body.borrow().node();
        body.map_or("a freed node".into(), |it| {
            if it.is_inside_tree() { it.get_path().to_string() } else { it.get_name().to_string() }
        })
    }

    /// Tells an instance of a leaf whom it works for.
    pub fn introduce(&self, stage: &Stage, instance: &Handle, [uses_agent, uses_body]: [bool; 2]) {
        if uses_agent {
            instance.set(&stage.words.agent, self.agent.variant());
        }
        if uses_body {
            instance.set(&stage.words.body, self.body.borrow().variant());
        }
    }

    /// Starts to fetch what a call for it will need.
    pub fn prefetch(&self) {
        self.body.borrow().prefetch();
        self.runs.borrow().iter().for_each(prefetch_shared);
    }

    /// Its actions' tweens and timers stand still with it.
    pub fn set_paused(&self, is_paused: bool) {
        self.is_paused.set(is_paused);
        let nodes: Vec<_> =
            self.runs.borrow().iter().filter_map(|it| it.own.get()?.node()).collect();
        for mut node in nodes {
            node.set_process_mode(if is_paused {
                ProcessMode::DISABLED
            } else {
                ProcessMode::INHERIT
            });
        }
    }

    /// Ends its runs, and calls `_exit` for those that `tells` picks.
    pub fn discard_runs(&self, stage: &Stage, tells: impl Fn(&Run) -> bool) {
        self.runs.take().iter().for_each(|run| run.discard((stage, self), tells(run)));
    }
}
