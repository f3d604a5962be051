//! Saves and snapshots. `runtime/saves.gd` keeps which node has which agent, and the actions' variables.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use arbory::{AgentId, Crowd, Entity, GroupId, Snapshot, Value};
use godot::prelude::*;

use crate::member::{Member, Squad};
use crate::native_mind::ArboryNativeMind;
use crate::stage::Godot;
use crate::world::{Outcome, World};

/// The crowd's half of an `ArborySnapshot`.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct ArboryNativeCopy {
    pub snapshot: Snapshot<Godot>,
}

/// The bytes of one agent or of all, and the node for each handle in them.
pub fn save(
    world: &World,
    crowd: &mut Crowd<Godot>,
    only: Option<AgentId>,
) -> Outcome<VarDictionary> {
    world.clear_freed(crowd, false);
    let (entities, mut nodes) = (world.stage.values.entities.borrow(), VarDictionary::new());
    let note = |value: &Value| {
        for item in value.singles() {
            if let &Value::Entity(entity) = item
                && let Some((handle, node)) = entity.handle().zip(entities.node(entity))
            {
                nodes.set(handle as i64, &node);
            }
        }
        None
    };
    let bytes = match only {
        Some(id) => {
            crowd.replace_entities_of(id, note);
            crowd.save_agent(id)?
        }
        None => {
            crowd.replace_entities(note);
            crowd.save()?
        }
    };
    Ok(vdict! { "bytes" => &PackedByteArray::from(bytes), "nodes" => &nodes })
}

/// A node that was not found gets a handle that no node has, and so is taken for a freed one.
fn remapper(world: &World, nodes: &VarDictionary) -> impl FnMut(Entity) -> Entity {
    |saved| {
        let node = saved.handle().and_then(|it| nodes.get(it as i64)?.try_to::<Gd<Node>>().ok());
        node.map_or(Entity::new(u64::MAX - 1), |it| {
            world.stage.values.entities.borrow_mut().of(&it)
        })
    }
}

/// A crowd to try a save on, since a damaged one must change nothing.
fn trial(crowd: &Crowd<Godot>) -> Crowd<Godot> {
    Crowd::new(crowd.registry().clone())
}

pub fn load(
    world: &World,
    crowd: &mut Crowd<Godot>,
    (bytes, nodes): (&[u8], &VarDictionary),
    seats: &AnyArray,
) -> Outcome {
    trial(crowd).load(bytes, |it| it)?;
    world.stage.each_member().try_for_each(|it| world.despawn(crowd, &it))?;
    crowd.load(bytes, remapper(world, nodes))?;
    reseat(world, crowd, seats)
}

pub fn load_agent(
    world: &World,
    crowd: &mut Crowd<Godot>,
    (bytes, nodes): (&[u8], &VarDictionary),
    member: &Rc<Member>,
) -> Outcome {
    trial(crowd).load_agent(bytes, |it| it)?;
    // This keeps a squad of one from ending.
    let squad = member.squad.borrow().clone();
    world.despawn(crowd, member)?;
    let id = crowd.load_agent(bytes, remapper(world, nodes))?;
    world.seat(crowd, member, id)?;
    world.clear_freed(crowd, true);
    world.join(crowd, member, squad.as_ref().map_or("", |it| &it.name))
}

pub fn restore(
    world: &World,
    crowd: &mut Crowd<Godot>,
    snapshot: &Snapshot<Godot>,
    seats: &AnyArray,
) -> Outcome {
    crowd.restore(snapshot)?;
    for member in world.stage.members.take().into_iter().flatten() {
        member.id.set(None);
        member.squad.take();
        // One that awaits cannot be put back, and so starts again.
        member.discard_runs(&world.stage, |run| run.leaf.awaits);
    }
    reseat(world, crowd, seats)
}

/// Each seat is a mind, the id of its agent, and the name of its squad. Agents without one are removed.
fn reseat(world: &World, crowd: &mut Crowd<Godot>, seats: &AnyArray) -> Outcome {
    let mut squads = HashMap::new();
    for seat in seats.iter_shared().map(|it| it.to::<VarArray>()) {
        let member = seat.at(0).to::<Gd<ArboryNativeMind>>().bind().member.clone();
        let (id, name) =
            (AgentId::from_bits(seat.at(1).to::<i64>() as u64), seat.at(2).to_string());
        let Ok(group) = crowd.group_of(id) else { continue };
        if member.id.get().is_none() && world.stage.member(id.index()).is_none() {
            let squad = (group != GroupId::DEFAULT).then(|| {
                squads.entry(group).or_insert_with(|| Rc::new(Squad { name, group })).clone()
            });
            member.squad.replace(squad);
            world.seat(crowd, &member, id)?;
        }
    }
    world.squads.replace(squads.values().map(|it| (it.name.clone(), Rc::downgrade(it))).collect());

    let mut groups = BTreeSet::new();
    for id in Vec::from_iter(crowd.ids().filter(|it| world.stage.member(it.index()).is_none())) {
        groups.insert(crowd.group_of(id)?);
        crowd.despawn(id, &mut world.stage.turn())?;
    }
    groups.retain(|it| *it != GroupId::DEFAULT && !squads.contains_key(it));
    groups.into_iter().try_for_each(|it| crowd.despawn_group(it))?;
    world.clear_freed(crowd, true);
    Ok(())
}
