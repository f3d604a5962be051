//! Agents joining the crowd, changing their trees, and leaving.

use std::cell::RefCell;

use arbory::{AgentId, Change, TreeId};
use bevy_ecs::entity::{Entities, EntityHashSet};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::DynSystemParam;
use bevy_ecs::world::DeferredWorld;

use crate::agent::{Agent, AgentHooks, Recipe};
use crate::agents::{Agents, Mail, Member, Newcomer, Order};
use crate::columns::Whose;
use crate::groups::InGroup;
use crate::host::{Context, Seat};
use crate::leaves::Leaves;
use crate::lender::{Borrowers, Storage};

type Touched = (Changed<Agent>, Allow<Disabled>);

pub(crate) const HOOKS: AgentHooks = AgentHooks { inserted: enlist, removed: strike_off };

fn enlist(mut world: DeferredWorld, entity: Entity) {
    // A load or a restore inserts components that already have their seats.
    if let (Some(agents), Some(agent)) = (world.get_resource::<Agents>(), world.get(entity))
        && !agents.runs_by(entity, agent)
    {
        let is_early = agents.is_early_for(agent);
        let mut agents = world.resource_mut::<Agents>();
        agents.enlist(entity);
        agents.awaits_files |= is_early;
    }
}

fn strike_off(mut world: DeferredWorld, entity: Entity) {
    if let Some(mut agents) = world.get_resource_mut::<Agents>() {
        agents.members.remove(&entity);
    }
}

/// Finds the components that were assigned in place or edited through reflection, which runs no hook.
pub(crate) fn enlist_assigned(
    mut agents: ResMut<Agents>,
    mut changed: Query<(Entity, &mut Agent), Touched>,
) {
    changed.iter_mut().for_each(|(entity, mut agent)| {
        let agent = agent.bypass_change_detection();
        match agent.setup.take_edit() {
            Some(old) if old.runs_as(&agent.setup) && agents.runs_by(entity, agent) => {
                agents.refurnish(entity, &old, &agent.setup)
            }
            Some(_) => agent.seat(None),
            None => {}
        }
        if !agents.runs_by(entity, agent) {
            agents.enlist(entity);
        }
    });
}

pub(crate) type AgentComponents<'w, 's> =
    Query<'w, 's, (&'static mut Agent, Option<&'static InGroup>), Allow<Disabled>>;

/// Gives each waiting entity its place in the crowd, once its trees are there.
pub(crate) fn enrol(mut agents: ResMut<Agents>, mut components: AgentComponents) {
    if agents.waiting.is_empty() && !agents.awaits_files {
        return;
    }
    agents.awaits_files = false;
    let first_event = agents.backlog.first_moment();
    // An entity is listed twice if its `Agent` was removed and inserted again.
    let mut met = EntityHashSet::new();
    let mut waiting = std::mem::take(&mut agents.waiting);
    waiting.retain(|&entity| {
        let member = agents.members.get(&entity).filter(|it| it.waits && met.insert(entity));
        let Some(&Member { id, since, has_orders, .. }) = member else { return false };
        // Queries do not find an entity that one of the game's own components disables.
        let found = components.get(entity).ok();
        agents.awaits_files |= found.is_some_and(|(agent, _)| agents.is_early_for(agent));
        // Orders are carried out before the backlog is delivered, and need the agent.
        let is_put_off = first_event.is_some_and(|it| it < since) && id.is_none() && !has_orders;
        if first_event.is_some() {
            let group = found.and_then(|(_, group)| Some(group?.0));
            agents.newcomers.push(Newcomer { entity, group, since, is_put_off });
        }
        is_put_off || !agents.enrol(entity, &mut components)
    });
    agents.waiting = waiting;
    agents.newcomers.sort_by_key(|it| it.since);
}

/// Moves agents to reloaded trees and makes the changes that were asked for. This comes before bound
/// keys are set, so that a new tree's first tick sees those too.
pub(crate) fn carry_out_orders(
    (mut agents, mut storage): (ResMut<Agents>, ResMut<Storage>),
    (leaves, entities): (Res<Leaves>, &Entities),
    params: DynSystemParam,
    mut commands: Commands,
) {
    if agents.orders.is_empty() && !agents.may_be_behind {
        return;
    }
    // The exits and cleanups that this calls read keys.
    agents.clear_despawned(entities);
    let seats = std::mem::take(&mut agents.seats);
    storage.lend(
        &leaves,
        params,
        Borrowers { whose: Whose::All(seats.len()), first: 0, seats: &seats, parts: 1 },
        |loan| {
            let context = loan.into_context();
            if std::mem::take(&mut agents.may_be_behind) {
                for id in agents.crowd.ids().collect::<Vec<_>>() {
                    let moved = agents.crowd.catch_up(id, &mut { context });
                    agents.check(moved);
                }
            }
            for (entity, order) in std::mem::take(&mut agents.orders) {
                match agents.id_of(entity) {
                    Ok(id) => {
                        agents.members.entry(entity).or_default().has_orders = false;
                        agents.obey(entity, id, order, &mut Context { row: id.index(), ..context });
                    }
                    Err(_) if agents.members.contains_key(&entity) => {
                        agents.orders.push((entity, order))
                    }
                    Err(_) => {}
                }
            }
        },
    );
    agents.seats = seats;
    storage.outbox.deliver(&mut commands);
}

/// Aborts an agent's actions while its entity still has the components that their exits take.
pub(crate) fn dismiss(
    removal: On<Remove<Agent>>,
    (mut agents, mut storage): (ResMut<Agents>, ResMut<Storage>),
    (leaves, entities): (Res<Leaves>, &Entities),
    params: DynSystemParam,
    mut commands: Commands,
) {
    let Ok(id) = agents.id_of(removal.entity) else { return };
    agents.clear_despawned_of(id, entities);
    let seats = &[agents.seats[id.index()]];
    storage.lend(
        &leaves,
        params,
        Borrowers { whose: Whose::Only(removal.entity), first: id.index(), seats, parts: 1 },
        |loan| {
            let despawned = agents.crowd.despawn(id, &mut loan.into_context());
            agents.check(despawned);
        },
    );
    agents.orders.retain(|(entity, _)| *entity != removal.entity);
    storage.outbox.deliver(&mut commands);
}

impl Agents {
    /// Takes an agent out of the crowd without calling a leaf's function.
    pub(crate) fn discard(&mut self, id: AgentId) {
        let (outbox, seats, first) = (&RefCell::default(), &[Seat::VACANT], id.index());
        let despawned = self.crowd.despawn(
            id,
            &mut Context {
                functions: &[],
                outbox,
                cells: &[],
                written: &[],
                seats,
                first,
                width: 0,
                row: 0,
            },
        );
        self.check(despawned);
    }

    /// Gives whether the entity's trees were there.
    pub(crate) fn enrol(&mut self, entity: Entity, components: &mut AgentComponents) -> bool {
        let Ok((mut agent, group)) = components.get_mut(entity) else { return false };
        let agent = agent.bypass_change_detection();
        let admitted = self.admit(entity, agent, group.map(|it| it.0));
        agent.seat(admitted.or_else(|| self.idle(entity)));
        admitted.is_some()
    }

    fn admit(&mut self, entity: Entity, agent: &Agent, group: Option<Entity>) -> Option<AgentId> {
        let trees = self.trees_of(&agent.setup)?;
        let id = match self.id_of(entity) {
            Ok(id) => {
                self.orders.push((entity, Order::Become(trees, agent.setup.clone())));
                id
            }
            Err(_) => {
                let spawned = self.crowd.spawn_with(trees);
                let id = self.check(spawned)?;
                let named = self.crowd.set_entity(id, entity.into());
                self.check(named);
                self.seat(entity, id);
                self.join(entity, group);
                self.furnish(entity, id, &agent.setup);
                id
            }
        };
        Some(id)
    }

    /// Stops the old trees of an agent whose new ones are not there yet.
    fn idle(&mut self, entity: Entity) -> Option<AgentId> {
        let id = self.id_of(entity).ok()?;
        let stop = |tree| (entity, Order::Change(Change::Stop(tree)));
        self.orders.extend(self.crowd.agent(id).ok()?.trees().map(stop));
        Some(id)
    }

    fn trees_of(&mut self, recipe: &Recipe) -> Option<Vec<TreeId>> {
        let trees: Result<_, _> =
            recipe.trees.iter().map(|tree| self.resolve(tree).ok_or(tree)).collect();
        if let Err(tree) = trees
            && !self.may_yet_come(tree)
        {
            self.complain(format_args!(
                "an agent waits for the tree `{tree}`, which is not loaded; check the spelling, \
                 and that `ArboryPlugin` is given the folder or export that holds it"
            ));
        }
        trees.ok()
    }

    /// Gives an agent that has just started its trees all that it was meant to start with.
    fn furnish(&mut self, entity: Entity, id: AgentId, recipe: &Recipe) {
        let member = self.members.entry(entity).or_default();
        (member.id, member.waits) = (Some(id), false);
        let Mail { keys, mut events } = member.mail.take().map(|mail| *mail).unwrap_or_default();
        let Ok(mut agent) = self.crowd.agent_mut(id) else { return };
        let mut errors = Vec::new();
        if recipe.runs_once {
            let trees: Vec<TreeId> = agent.as_ref().trees().collect();
            errors.extend(trees.into_iter().filter_map(|tree| agent.run_once(tree, true).err()));
        }
        let keys = recipe.keys.iter().map(|(key, value)| (key, value)).chain(&keys);
        errors.extend(keys.filter_map(|(key, value)| agent.set(&**key, value.clone()).err()));
        errors.extend(events.take().iter().filter_map(|it| self.crowd.send(id, it.event()).err()));
        errors.into_iter().for_each(|error| self.crowd.report(error));
    }

    /// Makes the writes by which two recipes differ, so that dragging a number in an inspector restarts nothing.
    fn refurnish(&mut self, entity: Entity, old: &Recipe, new: &Recipe) {
        for (key, _) in old.keys.iter().filter(|old| new.keys.iter().all(|new| new.0 != old.0)) {
            // A key that is no constant keeps its value.
            _ = self.clear_override(entity, key.as_str());
        }
        for (key, value) in new.keys.iter().filter(|it| !old.keys.contains(it)) {
            let written = self.set(entity, key.as_str(), value.clone());
            self.check(written);
        }
    }

    fn obey(&mut self, entity: Entity, id: AgentId, order: Order, context: &mut Context<'_>) {
        let changes: Vec<Change> = match &order {
            Order::Change(change) => vec![*change],
            Order::Become(new, _) => {
                let old = self.crowd.agent(id).into_iter().flat_map(|agent| agent.trees());
                old.map(Change::Stop).chain(new.iter().copied().map(Change::Start)).collect()
            }
            Order::Lend(_) => Vec::new(),
        };
        for change in changes {
            let changed = self.crowd.change(id, change, context);
            self.check(changed);
        }
        match order {
            Order::Become(_, recipe) => self.furnish(entity, id, &recipe),
            Order::Lend(act) => act(&mut self.crowd, id, context),
            Order::Change(_) => {}
        }
    }
}
