//! An action's runs. Each has an instance of the script, and freeing that cancels whatever it awaits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use arbory::{Call, Exit, Status, Value};
use godot::prelude::*;

use crate::leaf::Leaf;
use crate::member::Member;
use crate::object::Handle;
use crate::stage::{ABORTED, Godot, Stage, number_of};

pub struct Run {
    /// The node's half of its `RunId`.
    pub node: u64,
    pub leaf: Rc<Leaf>,
    pub instance: Handle,
    /// By slot: what the variable was last set to or read as.
    seen: RefCell<Vec<Option<Value>>>,
    /// Until its first tick: whether `_enter` went well.
    entered: Cell<Option<bool>>,
}

fn node_of(cx: &Call<'_, '_, Godot>) -> u64 {
    cx.run_id().to_bits() as u64
}

impl Run {
    /// Adds one to a member, and calls none of the script's methods.
    pub fn add(leaf: Rc<Leaf>, node: u64, stage: &Stage, member: &Member) -> Option<Rc<Self>> {
        let instance = leaf.instantiate(stage)?;
        member.introduce(stage, &instance);
        let seen = vec![None; leaf.slots().end].into();
        let run = Rc::new(Self { node, leaf, instance, seen, entered: None.into() });
        member.runs.borrow_mut().push(run.clone());
        Some(run)
    }

    pub fn enter(
        leaf: Rc<Leaf>,
        cx: &mut Call<'_, '_, Godot>,
        member: &Member,
    ) -> Option<Rc<Self>> {
        let (stage, node) = (cx.host().stage, node_of(cx));
        let run = stage.script(cx, || Some(Self::add(leaf, node, stage, member)))??;
        let entered = run.refresh(cx, member).and_then(|()| match run.leaf.has_ends {
            [true, _] => {
                run.leaf.invoke((stage, cx), &run.instance, &stage.words._enter, []).map(drop)
            }
            _ => Some(()),
        });
        run.entered.set(Some(entered.is_some()));
        Some(run)
    }

    /// Sets the inputs that have changed.
    fn refresh(&self, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Option<()> {
        let (Self { leaf, instance, .. }, stage) = (self, cx.host().stage);
        for (slot, seen) in self.seen.borrow_mut().iter_mut().enumerate() {
            match cx.argument(slot) {
                Some(value) if seen.as_ref() != Some(&value) => {
                    stage.script(cx, || leaf.put((stage, member), instance, slot, &value))?;
                    *seen = Some(value);
                }
                None if seen.is_none() => {
                    let held = stage.script(cx, || instance.get(&leaf.variables[slot].name))?;
                    *seen = leaf.take(stage, slot, &held);
                }
                _ => {}
            }
        }
        Some(())
    }

    fn write_outputs(&self, cx: &mut Call<'_, '_, Godot>, status: Status) -> Option<()> {
        for slot in self.leaf.slots().filter(|&it| self.leaf.is_output(it)) {
            let seen = &mut self.seen.borrow_mut()[slot];
            *seen =
                Some(self.leaf.write_output(cx, (&self.instance, slot), seen.as_ref(), status)?);
        }
        Some(())
    }

    /// Ends it without the crowd, whose own `exit` then finds nothing.
    pub fn discard(&self, stage: &Stage, tells: bool) {
        if tells && self.leaf.has_ends[1] {
            self.instance.call(&stage.words._exit, [&ABORTED.to_variant()]);
        }
        // Its own code may be what led here.
        self.instance.call(&stage.words.queue_free, []);
    }
}

pub fn execute(leaf: Rc<Leaf>, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Option<Status> {
    let (stage, node) = (cx.host().stage, node_of(cx));
    let known = member.runs.borrow().iter().find(|it| it.node == node).cloned();
    // A load leaves out the runs that it could not keep.
    let run = known.or_else(|| Run::enter(leaf, cx, member))?;
    match run.entered.take() {
        Some(has_entered) => (has_entered && !member.has_left.get()).then_some(())?,
        None => run.refresh(cx, member)?,
    }

    let delta = cx.dt().to_variant();
    let given = run.leaf.invoke((stage, cx), &run.instance, &stage.words._tick, [&delta])?;
    let number = given.try_to::<i64>().unwrap_or_default();
    let mut statuses = [Status::Running, Status::Success, Status::Failure].into_iter();
    let Some(status) = statuses.find(|&it| number_of(Some(it)) == number) else {
        let reason = "it had an error, or gave no result. `_tick` must return SUCCESS, FAILURE or RUNNING, and `_run` one of the first two.";
        run.leaf.fail(stage, reason);
        return None;
    };
    run.write_outputs(cx, status).map(|()| status)
}

pub fn exit(exit: Exit, cx: &mut Call<'_, '_, Godot>) -> Option<()> {
    let (stage, node) = (cx.host().stage, node_of(cx));
    let run = cx.host().member()?.runs.borrow_mut().extract_if(.., |it| it.node == node).next()?;
    if run.leaf.has_ends[1] {
        let outcome =
            if let Exit::Finished(status) = exit { number_of(Some(status)) } else { ABORTED };
        run.leaf.invoke((stage, cx), &run.instance, &stage.words._exit, [&outcome.to_variant()]);
        run.write_outputs(cx, Status::Running);
    }
    // Outside a tick, its own code may be what led here.
    let free = if stage.is_ticking.get() { &stage.words.free } else { &stage.words.queue_free };
    stage.script(cx, || run.instance.call(free, [])).map(drop)
}
