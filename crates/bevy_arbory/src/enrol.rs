//! Agents joining the crowd, changing their trees, and leaving.

use arbory::{AgentId, Change, Error, TreeId};
use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::DynSystemParam};

use crate::agent::Recipe;
use crate::agents::{Mail, Order, Seat};
use crate::columns::Rows;
use crate::host::Outbox;
use crate::leaves::Leaves;
use crate::lender::Lender;
use crate::{Agent, Agents, Context};

/// Gives each waiting entity its place in the crowd, once its trees are there.
pub(crate) fn enrol(
    mut agents: ResMut<Agents>,
    mut components: Query<&mut Agent, Allow<Disabled>>,
) {
    if agents.waiting.is_empty() {
        return;
    }
    let mut waiting = std::mem::take(&mut agents.waiting);
    waiting.retain(|&entity| {
        let still_listed = agents.members.get(&entity).is_some_and(|member| member.waits);
        let (Ok(mut agent), true) = (components.get_mut(entity), still_listed) else {
            return false;
        };
        let agent = agent.bypass_change_detection();
        let admitted = agents.admit(entity, agent);
        agent.id = admitted.or_else(|| agents.idle(entity));
        admitted.is_none()
    });
    agents.waiting = waiting;
}

/// Makes the changes that were asked for, before bound keys are set, so that a new tree's first tick
/// sees those too.
pub(crate) fn carry_out_orders(
    mut agents: ResMut<Agents>,
    leaves: Res<Leaves>,
    params: Vec<DynSystemParam>,
    mut commands: Commands,
) {
    if agents.orders.is_empty() {
        return;
    }
    let mut cells = Vec::new();
    let lender = Lender::new(&leaves, params, Rows::All(agents.seats.len()), &mut cells);
    let ((), outbox) = lender.lend(&cells, |kit| {
        for (entity, order) in std::mem::take(&mut agents.orders) {
            match agents.id_of(entity) {
                Ok(id) => {
                    let mut context = kit.context(id.index(), &agents.seats[id.index()]);
                    agents.obey(entity, id, order, &mut context);
                }
                Err(_) if agents.members.contains_key(&entity) => {
                    agents.orders.push((entity, order))
                }
                Err(_) => {}
            }
        }
    });
    Outbox::deliver(vec![outbox], &mut commands);
}

/// Aborts an agent's actions while its entity still has the components that their exits take.
pub(crate) fn dismiss(
    removal: On<Remove<Agent>>,
    mut agents: ResMut<Agents>,
    leaves: Res<Leaves>,
    params: Vec<DynSystemParam>,
    mut commands: Commands,
) {
    let Ok(id) = agents.id_of(removal.entity) else { return };
    let (mut cells, seat) = (Vec::new(), agents.seats[id.index()]);
    let lender = Lender::new(&leaves, params, Rows::Only(removal.entity), &mut cells);
    let (despawned, outbox) =
        lender.lend(&cells, |kit| agents.crowd.despawn(id, &mut kit.context(0, &seat)));
    agents.check(despawned);
    agents.orders.retain(|(entity, _)| *entity != removal.entity);
    Outbox::deliver(vec![outbox], &mut commands);
}

impl Agents {
    fn admit(&mut self, entity: Entity, agent: &Agent) -> Option<AgentId> {
        let trees = self.trees_of(&agent.recipe)?;
        let id = match self.id_of(entity) {
            Ok(id) => {
                self.orders.push((entity, Order::Become(trees, agent.recipe.clone())));
                id
            }
            Err(_) => {
                let spawned = self.crowd.spawn_with(trees);
                let id = self.check(spawned)?;
                let seat = Seat { entity, serial: self.born, owed: 0.0, due: false };
                self.born += 1;
                self.seats.resize(self.seats.len().max(id.index() + 1), seat);
                self.seats[id.index()] = seat;
                self.furnish(entity, id, &agent.recipe);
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
        let Mail { keys, events } = member.mail.take().map(|mail| *mail).unwrap_or_default();
        let Ok(mut agent) = self.crowd.agent_mut(id) else { return };
        let mut errors = Vec::new();
        if recipe.runs_once {
            let trees: Vec<TreeId> = agent.as_ref().trees().collect();
            errors.extend(trees.into_iter().filter_map(|tree| agent.run_once(tree, true).err()));
        }
        let keys = recipe.keys.iter().map(|(key, value)| (key, value)).chain(&keys);
        errors.extend(keys.filter_map(|(key, value)| agent.set(&**key, value.clone()).err()));
        events.iter().for_each(|event| agent.send(&**event));
        errors.into_iter().for_each(|error| self.complain(error));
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

    pub(crate) fn check<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.complain(error)).ok()
    }
}
