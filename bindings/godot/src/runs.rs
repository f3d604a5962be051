//! An action's runs. Most have an instance of the script, and freeing that cancels whatever it awaits. The runs of a plain
//! action have only their variables, and take turns with one instance.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use arbory::{Call, Exit, Status, Value};
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use smallvec::SmallVec;

use crate::leaf::Leaf;
use crate::member::Member;
use crate::object::Handle;
use crate::stage::{ABORTED, Godot, Stage, number_of};

pub struct Run {
    /// The node's half of its `RunId`.
    pub node: u64,
    pub leaf: Rc<Leaf>,
    pub own: OnceCell<Handle>,
    /// A plain action's, between calls and until it has its own instance.
    variables: RefCell<SmallVec<[Variant; 2]>>,
    /// By slot: what the variable was last set to or read as.
    seen: RefCell<SmallVec<[Option<Value>; 3]>>,
    /// Until its first tick: whether `_enter` went well.
    entered: Cell<Option<bool>>,
}

fn node_of(cx: &Call<'_, '_, Godot>) -> u64 {
    cx.run_id().to_bits() as u64
}

fn copy_of(value: &Variant) -> Variant {
    match value.get_type() {
        VariantType::ARRAY | VariantType::DICTIONARY => value.call("duplicate", vslice![true]),
        packed if packed.ord() > VariantType::ARRAY.ord() => value.call("duplicate", &[]),
        _ => value.clone(),
    }
}

impl Run {
    /// Adds one to a member, and runs no script.
    pub fn add(leaf: Rc<Leaf>, node: u64, member: &Member) -> Rc<Self> {
        let variables = leaf.variables_kept().map(|(_, initial)| copy_of(initial)).collect();
        let seen = leaf.slots().map(|_| None).collect();
        let (variables, seen) = (RefCell::new(variables), RefCell::new(seen));
        let run = Rc::new(Self {
            node,
            leaf,
            own: OnceCell::new(),
            variables,
            seen,
            entered: None.into(),
        });
        member.runs.borrow_mut().push(run.clone());
        run
    }

    fn inputs<'s>(&'s self, seen: &'s [Option<Value>]) -> impl Iterator<Item = (usize, &'s Value)> {
        seen.iter()
            .enumerate()
            .filter(|(slot, _)| !self.leaf.is_output(*slot))
            .filter_map(|(slot, it)| Some((slot, it.as_ref()?)))
    }

    fn set_variables(&self, instance: &Handle) {
        for ((name, _), value) in self.leaf.variables_kept().zip(&*self.variables.borrow()) {
            instance.set(name, value);
        }
    }

    /// Its own instance, which is made if it has none.
    pub fn make_own(&self, (stage, member): (&Stage, &Member)) -> Option<&Handle> {
        let mut has_inputs = true;
        if self.own.get().is_none() {
            _ = self.own.set(self.leaf.instantiate(stage, |instance| {
                member.introduce(stage, instance, [true; 2]);
                self.set_variables(instance);
                has_inputs = self.inputs(&self.seen.borrow()).all(|(slot, value)| {
                    self.leaf.put((stage, member), instance, slot, value).is_some()
                });
            })?);
        }
        self.own.get().filter(|_| has_inputs)
    }

    /// Reads the inputs, and sets those that have changed on its own instance.
    fn refresh(&self, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Option<()> {
        let (Self { leaf, own, .. }, stage) = (self, cx.host().stage);
        for slot in leaf.slots() {
            let Some(value) =
                cx.argument(slot).filter(|it| self.seen.borrow()[slot].as_ref() != Some(it))
            else {
                continue;
            };
            if let Some(instance) = own.get() {
                stage.script(cx, || leaf.put((stage, member), instance, slot, &value))?;
            }
            self.seen.borrow_mut()[slot] = Some(value);
        }
        Some(())
    }

    /// Calls a method, and then writes the outputs. `judge` says what status its result stands for.
    fn call<const N: usize>(
        &self,
        (cx, member): (&mut Call<'_, '_, Godot>, &Member),
        (method, arguments): (&StringName, [&Variant; N]),
        judge: impl FnOnce(Variant) -> Option<Status>,
    ) -> Option<Status> {
        let (leaf, stage, own) = (&*self.leaf, cx.host().stage, self.own.get());
        let instance = match own {
            Some(own) => own,
            None => leaf
                .lend((stage, member), self.inputs(&self.seen.borrow()))
                .inspect(|it| self.set_variables(it))?,
        };
        let outputs = || leaf.slots().filter(|&it| leaf.is_output(it));
        for slot in outputs().filter(|&it| self.seen.borrow()[it].is_none()) {
            let held = stage.script(cx, || instance.get(&leaf.variables[slot].name))?;
            self.seen.borrow_mut()[slot] = leaf.take(stage, slot, &held);
        }

        let given = leaf.invoke((stage, cx), instance, method, arguments);
        if own.is_none() {
            for ((name, _), value) in leaf.variables_kept().zip(&mut *self.variables.borrow_mut()) {
                *value = instance.get(name)?;
            }
        }
        let status = judge(given?)?;
        for slot in outputs() {
            let before = self.seen.borrow_mut()[slot].take();
            let written = leaf.write_output(cx, (instance, slot), before.as_ref(), status)?;
            self.seen.borrow_mut()[slot] = Some(written);
        }
        Some(status)
    }

    pub fn enter(leaf: Rc<Leaf>, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Rc<Self> {
        let (stage, run) = (cx.host().stage, Self::add(leaf, node_of(cx), member));
        let mut enter = || {
            run.refresh(cx, member)?;
            if run.leaf.plain.is_none() {
                stage.script(cx, || run.make_own((stage, member)))?;
            }
            if run.leaf.has_ends[0] {
                run.call((cx, member), (&stage.words._enter, []), |_| Some(Status::Running))?;
            }
            Some(())
        };
        run.entered.set(Some(enter().is_some()));
        run
    }

    /// Ends it without the crowd, whose own `exit` then finds nothing. The shared instance may be in the middle of a call.
    pub fn discard(&self, (stage, member): (&Stage, &Member), tells: bool) {
        if tells
            && self.leaf.has_ends[1]
            && let Some(instance) = self.make_own((stage, member))
        {
            instance.call(&stage.words._exit, [&ABORTED.to_variant()]);
        }
        self.retire();
    }

    /// Frees its instance later, since its own code may be what led here.
    fn retire(&self) {
        if let Some(mut node) = self.own.get().and_then(Handle::node) {
            node.set_process_mode(ProcessMode::DISABLED);
            node.queue_free();
        }
    }
}

pub fn execute(leaf: Rc<Leaf>, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Option<Status> {
    let (stage, node) = (cx.host().stage, node_of(cx));
    let known = member.runs.borrow().iter().find(|it| it.node == node).cloned();
    // A load leaves out the runs that it could not keep.
    let run = known.unwrap_or_else(|| Run::enter(leaf, cx, member));
    match run.entered.take() {
        Some(has_entered) => (has_entered && !member.has_left.get()).then_some(())?,
        None => run.refresh(cx, member)?,
    }

    let delta = cx.dt().to_variant();
    run.call((cx, member), (&stage.words._tick, [&delta]), |given| {
        let number = given.try_to::<i64>().unwrap_or_default();
        let status = [Status::Running, Status::Success, Status::Failure].into_iter().find(|&it| number_of(Some(it)) == number);
        if status.is_none() {
            let reason = "it had an error, or gave no result. `_tick` must return SUCCESS, FAILURE or RUNNING, \
                          and `_run` one of the first two.";
            run.leaf.fail(stage, reason);
        }
        status
    })
}

pub fn exit(exit: Exit, cx: &mut Call<'_, '_, Godot>) -> Option<()> {
    let (stage, node, member) = (cx.host().stage, node_of(cx), cx.host().member()?);
    let position = member.runs.borrow().iter().position(|it| it.node == node)?;
    let run = member.runs.borrow_mut().remove(position);
    if run.leaf.has_ends[1] {
        let outcome =
            if let Exit::Finished(status) = exit { number_of(Some(status)) } else { ABORTED };
        run.call((cx, &member), (&stage.words._exit, [&outcome.to_variant()]), |_| {
            Some(Status::Running)
        });
    }
    if !stage.is_ticking.get() {
        run.retire();
        return None;
    }
    stage.script(cx, || run.own.get()?.call(&stage.words.free, [])).map(drop)
}
