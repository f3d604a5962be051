//! What `ArboryAgent` calls.

use std::num::NonZeroU16;
use std::rc::Rc;

use arbory::{
    AgentId, AgentRef, Audience, Change, Crowd, Error, Name, To, TreeEvent, TreeId, Value,
};
use godot::prelude::*;

use crate::bindings::Binding;
use crate::member::Member;
use crate::object::Handle;
use crate::runs::Run;
use crate::seats;
use crate::stage::{Godot, number_of};
use crate::world::{Fault, Outcome, World};

#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct ArboryNativeMind {
    pub world: Rc<World>,
    pub member: Rc<Member>,
}

/// An agent's own key, or else its group's, or else a global one.
fn key_of(crowd: &Crowd<Godot>, id: AgentId, key: &str) -> Result<(Value, Audience), Error> {
    let group = crowd.group_of(id)?;
    crowd.agent(id)?.value(key).map(|it| (it, id.into())).or_else(|unknown| {
        let shared = crowd.group_value(group, key).map(|it| (it, group.into()));
        shared.or_else(|_| Ok((crowd.global_value(key).or(Err(unknown))?, Audience::Everyone)))
    })
}

/// A value for an event that has no type is dropped, so that any signal can raise it.
pub fn event_value(world: &World, event: &str, value: &Variant) -> Outcome<Option<Value>> {
    let ty =
        world.stage.values.names.borrow().events.get(event).copied().filter(|_| !value.is_nil());
    Ok(ty
        .map(|ty| world.stage.values.fit(value, ty, || format!("The event `{event}`")))
        .transpose()?)
}

impl ArboryNativeMind {
    /// As [`World::act`], with an error that names the agent.
    fn act(&self, job: impl FnOnce(&World, &mut Crowd<Godot>, &Rc<Member>) -> Outcome + 'static) {
        let member = self.member.clone();
        self.world.act(move |world, crowd| {
            job(world, crowd, &member)
                .map_err(|Fault(text)| Fault(format!("{}: {text}", member.label())))
        });
    }

    /// The same for an agent whose trees have started. One that could not start has had its error.
    fn act_started(
        &self,
        job: impl FnOnce(&World, &mut Crowd<Godot>, AgentId) -> Outcome + 'static,
    ) {
        self.act(|world, crowd, member| member.id.get().map_or(Ok(()), |id| job(world, crowd, id)));
    }

    fn key(&self, key: &str) -> Option<Value> {
        let id = self.member.id.get()?;
        match self.world.crowd.try_borrow() {
            Ok(crowd) => key_of(&crowd, id, key).ok().map(|it| it.0),
            Err(_) => self.world.stage.key(id, Name::new(key)),
        }
    }

    /// Asks about the tree of a name, or the first for an empty one.
    fn ask<T>(
        &self,
        what: &str,
        tree: &str,
        ask: impl FnOnce(AgentRef<'_, Godot>, TreeId) -> Option<T>,
    ) -> Option<T> {
        let id = self.member.id.get()?;
        self.world.now(what, |crowd| {
            let agent = crowd.agent(id)?;
            let tree = if tree.is_empty() {
                agent.trees().next()
            } else {
                Some(crowd.registry().id(tree)?)
            };
            Ok(tree.and_then(|tree| ask(agent, tree)))
        })?
    }
}

#[godot_api]
impl ArboryNativeMind {
    /// The agent's id, or 0 if it has not started.
    #[func]
    fn id(&self) -> i64 {
        self.member.id.get().map_or(0, |it| it.to_bits() as i64)
    }

    #[func]
    fn spawn(&self, trees: PackedStringArray) {
        let trees = Vec::from_iter(trees.as_slice().iter().map(GString::to_string));
        self.act(move |world, crowd, member| {
            world.despawn(crowd, member)?;
            let id = crowd.spawn_with(trees.iter().map(String::as_str))?;
            world.seat(crowd, member, id)
        });
    }

    #[func]
    fn despawn(&self) {
        self.act(|world, crowd, member| world.despawn(crowd, member));
    }

    #[func]
    fn enter_scene(&self, body: Gd<Node>) {
        let body = Handle::of(&body);
        self.act(|world, crowd, member| {
            member.body.replace(body);
            member.has_left.set(false);
            world.embody(crowd, member)
        });
    }

    /// Aborts its trees, and keeps its keys in case it comes back.
    #[func]
    fn leave_scene(&self) {
        self.member.has_left.set(true);
        if self.world.crowd.try_borrow_mut().is_err() {
            // The body may be freed before the crowd is.
            self.member.discard_runs(&self.world.stage, |_| true);
        }
        self.act(|world, crowd, member| {
            member.has_left.set(true);
            let Some(id) = member.id.get() else { return Ok(()) };
            let trees = Vec::from_iter(crowd.agent(id)?.trees());
            Ok(trees
                .into_iter()
                .try_for_each(|it| crowd.change(id, Change::Reset(it), &mut world.stage.turn()))?)
        });
    }

    #[func]
    fn set_paused(&self, is_paused: bool) {
        self.member.set_paused(is_paused);
    }

    #[func]
    fn set_tick_every(&self, frames: i64) {
        let every =
            NonZeroU16::new(frames.clamp(1, u16::MAX.into()) as u16).expect("it is at least 1");
        self.act_started(move |_, crowd, id| Ok(crowd.set_tick_every(id, every)?));
    }

    #[func]
    fn join(&self, squad: String) {
        self.act(move |world, crowd, member| {
            member.id.get().map_or(Ok(()), |_| world.join(crowd, member, &squad))
        });
    }

    #[func]
    fn squad(&self) -> GString {
        self.member.squad.borrow().as_ref().map_or("", |it| &it.name).into()
    }

    /// Each item is a key, a node, a property, and the numbers of its enum by name.
    #[func]
    fn bind(&self, bindings: AnyArray) {
        let bindings = bindings.iter_shared().map(|it| it.to::<VarArray>());
        let binding = |it: VarArray| {
            Binding::new(
                (&self.world, &self.member),
                it.at(0).to_string(),
                &it.at(1).to(),
                (it.at(2).to_string(), it.at(3).to()),
            )
        };
        match self.member.bindings.try_borrow_mut() {
            Ok(mut held) => *held = bindings.map(binding).collect(),
            Err(_) => self
                .world
                .output
                .say("The getter of a bound property cannot bind keys.".into(), true),
        }
    }

    /// With one name empty, this starts or stops the other tree. With both the same, it resets that tree.
    #[func]
    fn change(&self, from: String, to: String) {
        self.act_started(move |world, crowd, id| {
            let [from, to] = [&from, &to]
                .map(|it| (!it.is_empty()).then(|| crowd.registry().id(it.as_str())).transpose());
            let change = match (from?, to?) {
                (None, None) => return Ok(()),
                (None, Some(to)) => Change::Start(to),
                (Some(from), None) => Change::Stop(from),
                (Some(from), Some(to)) if from == to => Change::Reset(from),
                (Some(from), Some(to)) => Change::Swap { from, to },
            };
            Ok(crowd.change(id, change, &mut world.stage.turn())?)
        });
    }

    #[func]
    fn has_key(&self, key: String) -> bool {
        self.key(&key).is_some()
    }

    #[func]
    fn get_key(&self, key: String) -> Variant {
        let (value, stage) = (self.key(&key), &self.world.stage);
        if value.is_none() && self.member.id.get().is_some() {
            let label = self.member.label();
            self.world.output.say(format!("{label} has no key `{key}`. Declare it in a tree's blackboard, with a scope other than `local`."), true);
        }
        value.map(|it| stage.values.to_variant(&it, &[])).unwrap_or_default()
    }

    #[func]
    fn set_key(&self, key: String, value: Variant) {
        let (name, stage) = (Name::new(&key), &self.world.stage);
        let own = self.member.id.get().and_then(|id| {
            stage.in_own_call(id, |cx| {
                Some(cx.set_key(name, stage.values.to_value(&value, cx.key(name)?.ty(), &[])?))
            })?
        });
        if own == Some(true) {
            return;
        }
        // An array may change before the crowd is free.
        let given = if value.get_type().ord() >= VariantType::ARRAY.ord() {
            value.call("duplicate", &[])
        } else {
            value
        };
        self.act(move |world, crowd, member| {
            let Some(id) = member.id.get() else { return Ok(()) };
            let (held, owner) = key_of(crowd, id, &key)?;
            let value = world.stage.values.fit(&given, held.ty(), || format!("The key `{key}`"))?;
            let bindings = member.bindings.borrow().clone();
            bindings
                .iter()
                .filter(|it| it.pair.key == Name::new(&key))
                .for_each(|it| it.store((world, member), &value));
            Ok(match owner {
                Audience::Agent(id) => crowd.agent_mut(id)?.set(&key, value),
                Audience::Group(group) => crowd.set_group_key(group, &key, value),
                _ => crowd.set_global(&key, value),
            }?)
        });
    }

    #[func]
    fn clear_override(&self, constant: String) {
        self.act_started(move |_, crowd, id| Ok(crowd.agent_mut(id)?.clear_override(&constant)?));
    }

    #[func]
    fn send(&self, event: String, value: Variant, to_squad: bool) {
        let value = event_value(&self.world, &event, &value);
        if let (Some(id), Ok(value), false) = (self.member.id.get(), &value, to_squad)
            && self
                .world
                .stage
                .in_own_call(id, |cx| cx.send_to(To::Own, TreeEvent::new(&event, value.clone())))
                .is_some()
        {
            return;
        }
        self.act_started(move |_, crowd, id| {
            let to: Audience = if to_squad { crowd.group_of(id)?.into() } else { id.into() };
            Ok(crowd.send(to, TreeEvent::new(&event, value?))?)
        });
    }

    #[func]
    fn status(&self, tree: String) -> i64 {
        number_of(self.ask("get_status", &tree, |agent, tree| agent.status(tree)))
    }

    #[func]
    fn state(&self, tree: String) -> GString {
        self.ask("get_state", &tree, |agent, tree| agent.state(tree).map(GString::from))
            .unwrap_or_default()
    }

    #[func]
    fn save(&self) -> VarDictionary {
        let id = self.member.id.get().ok_or_else(|| Fault("the agent has not started.".into()));
        self.world
            .now("save_state", |crowd| seats::save(&self.world, crowd, Some(id?)))
            .unwrap_or_default()
    }

    #[func]
    fn load(&self, bytes: PackedByteArray, nodes: VarDictionary) -> bool {
        self.world
            .now("load_state", |crowd| {
                seats::load_agent(&self.world, crowd, (bytes.as_slice(), &nodes), &self.member)
            })
            .is_some()
    }

    /// For each running action that does not await: its node, its name and its instance.
    #[func]
    fn runs(&self) -> VarArray {
        let runs = self.member.runs.borrow().clone();
        let kept = runs.iter().filter(|it| !it.leaf.awaits).filter_map(|it| {
            let instance = it.make_own((&self.world.stage, &self.member))?;
            Some(
                varray![it.node as i64, it.leaf.declaration.name.as_str(), instance.variant()]
                    .to_variant(),
            )
        });
        kept.collect()
    }

    /// Makes the instance for a run that a save holds. It is null if no script has the action's name now.
    #[func]
    fn resume(&self, node: i64, action: String) -> Variant {
        let stage = &self.world.stage;
        let is_named = |it: &arbory::Declaration| it.name == action || it.was.contains(&action);
        let leaf = stage
            .leaves
            .borrow()
            .iter()
            .find(|it| is_named(&it.declaration) && !it.awaits)
            .cloned();
        let run = leaf.map(|it| Run::add(it, node as u64, &self.member));
        run.and_then(|it| it.make_own((stage, &self.member)).map(|it| it.variant().clone()))
            .unwrap_or_default()
    }
}
