//! The crowd, and the order in which things happen to it.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::{Rc, Weak};
use std::time::Duration;

use arbory::{AgentId, Crowd, Error, GroupId, Nodes, Registry, Value};
use godot::prelude::*;

use crate::bindings::{self, Binding, Pair};
use crate::member::{Member, Squad};
use crate::object::Handle;
use crate::output::Output;
use crate::stage::{Godot, Notice, Stage, number_of};
use crate::values::Names;

/// Its error is a whole sentence for Godot's output.
pub type Outcome<T = ()> = Result<T, Fault>;
type Job = Box<dyn FnOnce(&World, &mut Crowd<Godot>) -> Outcome>;

pub struct Fault(pub String);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(format!("{error}."))
    }
}

impl From<String> for Fault {
    fn from(text: String) -> Self {
        Self(text)
    }
}

pub struct World {
    /// It is borrowed mutably while it runs scripts.
    pub crowd: RefCell<Crowd<Godot>>,
    pub stage: Stage,
    pub squads: RefCell<HashMap<String, Weak<Squad>>>,
    /// A copy of the crowd's, for when that is in use.
    pub registry: RefCell<Registry<Godot>>,
    pub pairs: RefCell<HashMap<[String; 3], Rc<Pair>>>,
    pub output: Output,
    #[cfg(feature = "tools")]
    pub tools: crate::tools::Tools,
    /// What scripts asked for while the crowd was in use.
    jobs: RefCell<VecDeque<Job>>,
    /// That of the trees whose names the stage has.
    fingerprint: Cell<Option<u64>>,
}

impl World {
    pub fn new(holder: Handle, seed: u64) -> Self {
        Self {
            crowd: Crowd::with_seed(Registry::new(Nodes::new()), seed).into(),
            stage: Stage::new(holder),
            squads: Default::default(),
            registry: Registry::new(Nodes::new()).into(),
            pairs: Default::default(),
            output: Default::default(),
            #[cfg(feature = "tools")]
            tools: Default::default(),
            jobs: Default::default(),
            fingerprint: None.into(),
        }
    }

    /// Does a job now or, if the crowd is in use, as soon as it is free.
    pub fn act(&self, job: impl FnOnce(&World, &mut Crowd<Godot>) -> Outcome + 'static) {
        self.jobs.borrow_mut().push_back(Box::new(job));
        self.catch_up();
    }

    /// Does what cannot wait, since its result is wanted. `what` names it in an error.
    pub fn now<T>(
        &self,
        what: &str,
        job: impl FnOnce(&mut Crowd<Godot>) -> Outcome<T>,
    ) -> Option<T> {
        let result = match self.crowd.try_borrow_mut() {
            Ok(mut crowd) => job(&mut crowd),
            Err(_) => {
                Err("it cannot be called while leaves run. Use `call_deferred`.".to_owned().into())
            }
        };
        self.catch_up();
        result
            .map_err(|Fault(text)| {
                crate::output::print_at(("Arbory", 0), &format!("`{what}` failed: {text}"), true)
            })
            .ok()
    }

    fn catch_up(&self) {
        let Ok(mut crowd) = self.crowd.try_borrow_mut() else { return };
        loop {
            self.learn_names(&crowd);
            let Some(job) = self.jobs.borrow_mut().pop_front() else { break };
            job(self, &mut crowd).unwrap_or_else(|Fault(text)| self.stage.note_fault(text));
        }
        // The debugger shows what the crowd is told.
        self.stage.faults.take().into_iter().for_each(|it| crowd.report(Error::Plugin(it)));
        let (errors, notices) = (crowd.take_errors(), self.stage.notices.take());
        drop(crowd);

        for error in errors {
            self.output.say(
                error.to_string(),
                !matches!(error, Error::Lost(_) | Error::UnknownEvent { .. }),
            );
        }
        notices.iter().for_each(|(member, notice)| self.emit(member, notice));
    }

    fn learn_names(&self, crowd: &Crowd<Godot>) {
        let fingerprint = Some(crowd.trees_fingerprint());
        if self.fingerprint.replace(fingerprint) != fingerprint {
            self.stage.values.names.replace(Names::of(crowd.registry()));
            self.registry.replace(crowd.registry().clone());
            self.output.forget();
            self.stage
                .each_member()
                .for_each(|it| it.bindings.borrow().iter().for_each(Binding::forget));
        }
    }

    fn emit(&self, member: &Member, notice: &Notice) {
        let Stage { words, values, .. } = &self.stage;
        // Most trees finish often, and nobody listens.
        let signal = if let Notice::Finished(..) = notice {
            &words.tree_finished
        } else {
            &words.event_sent
        };
        let signal = signal.to_variant();
        if member.agent.call(&words.has_connections, [&signal]).is_none_or(|it| !it.booleanize()) {
            return;
        }
        let (name, value) = match notice {
            Notice::Finished(tree, status) => {
                (values.to_variant(&Value::from(*tree), &[]), number_of(Some(*status)).to_variant())
            }
            Notice::Sent(event, value) => {
                let name =
                    StringName::from(self.crowd.borrow().event_name(*event).unwrap_or_default());
                let value = value.as_ref().map(|it| values.to_variant(&it.clone().narrowed(), &[]));
                (name.to_variant(), value.unwrap_or_default())
            }
        };
        member.agent.call(&words.emit_signal, [&signal, &name, &value]);
    }

    pub fn tick(&self, dt: Duration) {
        let stage = &self.stage;
        if self.now("tick", |_| Ok(())).is_none() {
            return;
        }
        self.clear_freed(&mut self.crowd.borrow_mut(), false);
        let (mut filled, mut resting) = (Vec::new(), Vec::new());
        let count = stage.members.borrow().len();
        for index in 0..count {
            stage.prefetch(Some(index + 4), Some(index + 2));
            let Some(member) = stage.member(index) else { continue };
            match member.is_ticked() {
                true => bindings::fill(self, &member, &mut filled),
                false => resting.extend(member.id.get()),
            }
        }
        let frame = self.run_frame(&mut self.crowd.borrow_mut(), dt, &resting);
        frame.unwrap_or_else(|Fault(text)| stage.note_fault(text));
        bindings::store_changes(self, &filled);
        self.catch_up();
    }

    fn run_frame(&self, crowd: &mut Crowd<Godot>, dt: Duration, resting: &[AgentId]) -> Outcome {
        let stage = &self.stage;
        {
            let (snapshot, unpacked) = &mut *stage.before.borrow_mut();
            unpacked.take();
            crowd.snapshot(snapshot)?;
        }
        stage.is_ticking.set(true);
        let is_ticked = |index| resting.binary_search_by_key(&index, |it| it.index()).is_err();
        let ticked = crowd.tick_in_batches(dt, usize::MAX, |batch| {
            batch.tick_shared_some(&mut stage.turn(), (!resting.is_empty()).then_some(is_ticked))
        });
        stage.is_ticking.set(false);
        resting.iter().try_for_each(|&id| crowd.agent_mut(id).map(|mut it| it.sit_out_frame()))?;
        Ok(ticked?)
    }

    /// Takes freed nodes out of every key. After a rollback, keys may hold nodes that were forgotten long ago.
    pub fn clear_freed(&self, crowd: &mut Crowd<Godot>, has_gone_back: bool) {
        let mut entities = self.stage.values.entities.borrow_mut();
        if entities.forget_freed() || has_gone_back {
            crowd.replace_entities(|value| entities.without_forgotten(value));
        }
    }

    /// Makes a member the crowd's agent with this id.
    pub fn seat(&self, crowd: &mut Crowd<Godot>, member: &Rc<Member>, id: AgentId) -> Outcome {
        let mut members = self.stage.members.borrow_mut();
        let count = members.len().max(id.index() + 1);
        members.resize(count, None);
        members[id.index()] = Some(member.clone());
        member.id.set(Some(id));
        member.bindings.borrow().iter().for_each(Binding::forget);
        drop(members);
        self.embody(crowd, member)
    }

    /// Tells the crowd and the debugger which node an agent's body is.
    pub fn embody(&self, crowd: &mut Crowd<Godot>, member: &Member) -> Outcome {
        let (Some(id), Some(body)) = (member.id.get(), member.body.borrow().node()) else {
            return Ok(());
        };
        #[cfg(feature = "tools")]
        self.tools.name(id, || member.label());
        Ok(crowd.set_entity(id, self.stage.values.entities.borrow_mut().of(&body))?)
    }

    /// Aborts a member's trees, and takes it out of the crowd.
    pub fn despawn(&self, crowd: &mut Crowd<Godot>, member: &Member) -> Outcome {
        let Some(id) = member.id.get() else { return Ok(()) };
        crowd.despawn(id, &mut self.stage.turn())?;
        member.discard_runs(&self.stage, |_| true);
        member.id.set(None);
        self.stage.members.borrow_mut()[id.index()] = None;
        self.join(crowd, member, "")
    }

    /// Moves a member to the squad of a name, or to none for an empty one.
    pub fn join(&self, crowd: &mut Crowd<Godot>, member: &Member, name: &str) -> Outcome {
        let mut squads = self.squads.borrow_mut();
        let squad = match squads.get(name).and_then(Weak::upgrade) {
            None if !name.is_empty() => {
                Some(Rc::new(Squad { name: name.into(), group: crowd.spawn_group()? }))
            }
            known => known,
        };
        squads.extend(squad.as_ref().map(|it| (name.into(), Rc::downgrade(it))));
        if let Some(id) = member.id.get() {
            crowd.join(id, squad.as_ref().map_or(GroupId::DEFAULT, |it| it.group))?;
        }
        if let Some(empty) = member.squad.replace(squad).and_then(Rc::into_inner) {
            squads.remove(&empty.name);
            crowd.despawn_group(empty.group)?;
        }
        Ok(())
    }
}
