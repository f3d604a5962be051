//! A script as one of the game's nodes.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use arbory::{Call, Check, Declaration, Exit, RawNode, Sort, Status, Type, Value};
use arbory_runtime::{Group, Listed, Results};
use godot::prelude::*;
use smallvec::SmallVec;

use crate::entities::OWN_BODY;
use crate::member::Member;
use crate::object::Handle;
use crate::runs::{self, Run};
use crate::signature::Variable;
use crate::stage::{Godot, Lend, Stage};

pub struct Leaf {
    pub declaration: Declaration,
    /// By slot, and then a function's result.
    pub variables: Vec<Variable>,
    pub script: Variant,
    pub path: String,
    /// Whether an action has its own `_enter`, and its own `_exit`.
    pub has_ends: [bool; 2],
    /// Whether an action has a `_run`, whose place cannot be saved.
    pub awaits: bool,
    pub plain: Option<Plain>,
    /// The one instance that all agents use, unless this is an action that is not plain.
    pub shared: OnceCell<Handle>,
}

/// Of a script that is no more than its variables, and that leaves its inputs alone.
pub struct Plain {
    /// Whether it names `agent`, and `body`.
    uses: [bool; 2],
    /// Each variable but the inputs, with its first value.
    variables: Vec<(StringName, Variant)>,
    /// By slot: the input that the shared instance has.
    held: RefCell<Vec<Option<Value>>>,
}

impl Plain {
    pub fn new(
        uses: [bool; 2],
        variables: &VarDictionary,
        Declaration { parameters, .. }: &Declaration,
    ) -> Self {
        let is_input =
            |name: &Variant| parameters.iter().any(|it| !it.output && it.name == name.to_string());
        let variables = variables
            .iter_shared()
            .filter(|it| !is_input(&it.0))
            .map(|(name, value)| (name.to(), value));
        Self { uses, variables: variables.collect(), held: vec![None; parameters.len()].into() }
    }
}

impl Leaf {
    #[cold]
    pub fn fail(&self, stage: &Stage, reason: &str) {
        stage.note_fault(format!("`{}` ({}) failed: {reason}", self.declaration.name, self.path));
    }

    /// `prepare` comes before the instance's `_ready`.
    pub fn instantiate(&self, stage: &Stage, prepare: impl FnOnce(&Handle)) -> Option<Handle> {
        let made = Handle::of(&self.script.call(&stage.words.new, &[]).try_to().ok()?);
        prepare(&made);
        stage.holder.call(&stage.words.add_child, [made.variant()]);
        Some(made)
    }

    pub fn is_output(&self, slot: usize) -> bool {
        self.declaration.parameters[slot].output
    }

    /// Those that each run of a plain action keeps, with their first values.
    pub fn variables_kept(&self) -> impl Iterator<Item = &(StringName, Variant)> {
        self.plain.as_ref().map_or(&[][..], |it| &it.variables).iter()
    }

    pub fn slots(&self) -> std::ops::Range<usize> {
        0..self.declaration.parameters.len()
    }

    /// Sets one variable of an instance.
    pub fn put(
        &self,
        (stage, member): (&Stage, &Member),
        instance: &Handle,
        slot: usize,
        value: &Value,
    ) -> Option<()> {
        let Variable { name, ty, numbers, default } = &self.variables[slot];
        let mut variant = match value {
            Value::Entity(OWN_BODY) => member.body.borrow().variant().clone(),
            value => stage.values.to_variant(value, numbers),
        };
        if matches!(ty, Type::List(_)) && default.get_type() == VariantType::ARRAY {
            let typed = default.call("duplicate", &[]);
            typed.call("assign", &[variant]);
            variant = typed;
        }
        let is_set = instance.set(name, &variant);
        if !is_set {
            self.fail(
                stage,
                &format!(
                    "its variable `{name}` cannot hold {variant}. Give the variable a wider type."
                ),
            );
        }
        is_set.then_some(())
    }

    /// What a script has given for a variable, as a value.
    pub fn take(&self, stage: &Stage, slot: usize, given: &Variant) -> Option<Value> {
        let Variable { name, ty, numbers, .. } = &self.variables[slot];
        let value = stage.values.to_value(given, *ty, numbers);
        if value.is_none() {
            self.fail(stage, &stage.values.misfit(given, *ty, &format!("`{name}`")));
        }
        value
    }

    /// Writes an output to its key if the script has changed it or has succeeded, and gives its value.
    pub fn write_output(
        &self,
        cx: &mut Call<'_, '_, Godot>,
        (instance, slot): (&Handle, usize),
        before: Option<&Value>,
        status: Status,
    ) -> Option<Value> {
        let stage = cx.host().stage;
        let given = stage.script(cx, || instance.get(&self.variables[slot].name))?;
        let value = self.take(stage, slot, &given)?;
        if status == Status::Success || before != Some(&value) {
            cx.set_argument(slot, value.clone());
        }
        Some(value)
    }

    /// Calls a method, and reports any error of a script.
    pub fn invoke<const N: usize>(
        &self,
        (stage, cx): (&Stage, &mut impl Lend),
        instance: &Handle,
        method: &StringName,
        arguments: [&Variant; N],
    ) -> Option<Variant> {
        let result = stage.script(cx, || instance.call(method, arguments));
        if result.is_none() {
            self.fail(
                stage,
                &format!("a script had an error in `{method}`. Godot shows it above."),
            );
        }
        result
    }

    fn initial(&self, stage: &Stage, slot: usize) -> Value {
        let Variable { ty, numbers, default, .. } = &self.variables[slot];
        stage.values.to_value(default, *ty, numbers).unwrap_or_else(|| ty.zero())
    }

    /// The shared instance, with one agent's values by slot.
    pub fn lend<'v>(
        &self,
        (stage, member): (&Stage, &Member),
        values: impl Iterator<Item = (usize, &'v Value)>,
    ) -> Option<&Handle> {
        if self.shared.get().is_none() {
            _ = self
                .shared
                .set(self.instantiate(stage, |it| member.introduce(stage, it, [true; 2]))?);
        }
        let instance = self.shared.get()?;
        member.introduce(stage, instance, self.plain.as_ref().map_or([true; 2], |it| it.uses));
        for (slot, value) in values {
            // A node may have been freed since, and another's body is another node.
            let plain = self
                .plain
                .as_ref()
                .filter(|_| !matches!(value, Value::Entity(_)) && !self.is_output(slot));
            if plain.is_none_or(|it| it.held.borrow()[slot].as_ref() != Some(value)) {
                self.put((stage, member), instance, slot, value)?;
                plain.into_iter().for_each(|it| it.held.borrow_mut()[slot] = Some(value.clone()));
            }
        }
        Some(instance)
    }

    /// The shared instance, set for one call.
    fn prepare(&self, cx: &mut Check<'_, '_, Godot>, member: &Member) -> Option<&Handle> {
        // An input may call this same leaf, so all are read before any is set.
        let stage = cx.host().stage;
        let read = |slot| cx.argument(slot).unwrap_or_else(|| self.initial(stage, slot));
        let values: SmallVec<[Value; 4]> = self.slots().map(read).collect();
        stage.script(cx, || self.lend((stage, member), values.iter().enumerate()))
    }

    fn check(&self, cx: &mut Check<'_, '_, Godot>, member: &Member) -> Option<bool> {
        let (stage, instance) = (cx.host().stage, self.prepare(cx, member)?);
        if self.declaration.sort == Sort::Condition {
            return Some(self.invoke((stage, cx), instance, &stage.words._check, [])?.booleanize());
        }
        let given = self.invoke((stage, cx), instance, &stage.words._evaluate, [])?;
        cx.give(self.take(stage, self.slots().end, &given)?);
        Some(true)
    }

    fn perform(&self, cx: &mut Call<'_, '_, Godot>, member: &Member) -> Option<Status> {
        let (stage, instance) = (cx.host().stage, self.prepare(cx, member)?);
        let has_succeeded =
            self.invoke((stage, cx), instance, &stage.words._perform, [])?.booleanize();
        let status = if has_succeeded { Status::Success } else { Status::Failure };
        for slot in self.slots().filter(|&it| self.is_output(it)) {
            self.write_output(cx, (instance, slot), Some(&self.initial(stage, slot)), status)?;
        }
        Some(status)
    }
}

/// The registry's end of a leaf, which must be fit for any thread. It holds the leaf's position.
pub struct Scripted {
    pub position: usize,
    pub sort: Sort,
}

impl Scripted {
    /// `None` once the agent's node has left the scene in this tick, or has gone.
    fn cast(&self, cx: &Check<'_, '_, Godot>) -> Option<(Rc<Leaf>, Rc<Member>)> {
        let stage = cx.host().stage;
        let member =
            cx.host().member().filter(|it| !(it.has_left.get() && stage.is_ticking.get()))?;
        Some((stage.leaves.borrow()[self.position].clone(), member))
    }
}

impl RawNode<Godot> for Scripted {
    fn check(&self, cx: &mut Check<'_, '_, Godot>) -> bool {
        self.cast(cx).and_then(|(leaf, member)| leaf.check(cx, &member)) == Some(true)
    }

    fn enter(&self, cx: &mut Call<'_, '_, Godot>) {
        self.cast(cx).map(|(leaf, member)| Run::enter(leaf, cx, &member));
    }

    fn execute(&self, cx: &mut Call<'_, '_, Godot>) -> Status {
        match (self.cast(cx), self.sort) {
            (Some((leaf, member)), Sort::Action) => runs::execute(leaf, cx, &member),
            (Some((leaf, member)), _) => leaf.perform(cx, &member),
            (None, Sort::Action) => Some(Status::Running),
            (None, _) => None,
        }
        .unwrap_or(Status::Failure)
    }

    fn check_many(
        &self,
        group: &mut Group<'_, '_, '_, Godot>,
        agents: Listed<'_>,
        results: Results<'_>,
    ) -> bool {
        if self.sort != Sort::Action {
            group.judge(agents, results, |cx| self.check(cx));
        }
        self.sort != Sort::Action
    }

    fn execute_many(
        &self,
        group: &mut Group<'_, '_, '_, Godot>,
        agents: Listed<'_>,
        mut results: Results<'_>,
    ) {
        let mut indices = SmallVec::<[usize; 64]>::new();
        group.each(agents, |cx, _| indices.push(cx.host().agent));
        let mut later = indices.iter();
        group.record(agents, results.reborrow(), |cx| {
            later.next();
            cx.host()
                .stage
                .prefetch(later.as_slice().get(3).copied(), later.as_slice().get(1).copied());
            self.execute(cx)
        });
        group.exit(agents, results, |exit, cx| self.exit(exit, cx));
    }

    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, Godot>) {
        runs::exit(exit, cx);
    }
}
