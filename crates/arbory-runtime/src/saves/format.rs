//! Saves: a crowd or one agent as portable bytes. `docs/saves.md` has the format.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

use super::agent::SavedAgent;
use super::trees::{SavedTrees, TreeTable};
use crate::codec::{Envelope, Opened, Read, Reader, Unopened, Writer};
use crate::error::{Error, Loss, SaveError};
use crate::model::{Entity, LAST_MOMENT, Name};
use crate::population::{AgentId, GroupId, Ids, Population};
use crate::shared::{BroadcastRecord, CooldownRecord, Globals, GlobalsRecord, KeyRecord};
use crate::storage::{MOST_GROUPS, SERIALS};

const ENVELOPE: Envelope = Envelope { magic: *b"ARBS", version: SaveError::VERSION };

/// Opens a save of a crowd or of an agent, and reads up to what differs between the two.
fn open(bytes: &[u8], of_crowd: bool) -> Result<(SavedTrees<'_>, Reader<'_>), Error> {
    let Opened { version, body, .. } = ENVELOPE.open(bytes).map_err(|unopened| match unopened {
        Unopened::OtherFormat => SaveError::NotASave.into(),
        Unopened::Newer(version) => SaveError::Newer(version).into(),
        Unopened::Damaged(damage) => Error::from(damage),
    })?;
    let mut input = Reader::new(body);
    match (input.flag()?, of_crowd) {
        (true, false) => Err(SaveError::OfCrowd.into()),
        (false, true) => Err(SaveError::OfAgent.into()),
        _ => Ok((SavedTrees::read(&mut input, version)?, input)),
    }
}

/// What a crowd's save holds beside its trees and its agents.
struct SavedCrowd {
    seed: u64,
    next_serial: u64,
    cursor: u32,
    agent_ids: Ids,
    group_ids: Ids,
    globals: GlobalsRecord,
    /// By hash: the names of the shared keys that the trees declared. Version 1 does not say.
    key_names: Option<BTreeMap<u64, String>>,
}

impl SavedCrowd {
    /// The shared keys' values that the crowd's trees cannot take.
    fn losses(&self, Globals { keys, enums, .. }: &Globals) -> BTreeSet<Loss> {
        let loss_of = |key: &KeyRecord| {
            let name = match &self.key_names {
                Some(names) => names.get(&key.name)?.clone(),
                None => keys.name_of(key),
            };
            keys.loss_of((key.scope, key.name), &name, &key.value, enums)
        };
        self.globals.keys.iter().filter(|key| key.is_current).filter_map(loss_of).collect()
    }

    fn read(input: &mut Reader<'_>, version: u32) -> Read<Self> {
        let (seed, next_serial, cursor) = (input.long()?, input.long()?, input.number()?);
        input.ensure(next_serial < SERIALS, "its count of agents is out of range")?;
        let (agent_ids, group_ids) = (Ids::read(input)?, Ids::read(input)?);
        let has_groups = group_ids.has(GroupId::DEFAULT.0) && group_ids.slots() <= MOST_GROUPS;
        input.ensure(has_groups, "its list of groups is wrong")?;
        let globals = GlobalsRecord {
            clock: input.long()?,
            dt: input.long()?,
            keys: input.list(KeyRecord::read)?,
            events: input.list(BroadcastRecord::read)?,
            cooldowns: if version >= 2 { input.list(CooldownRecord::read)? } else { Vec::new() },
        };
        input.ensure(globals.clock <= LAST_MOMENT, "its clock is out of range")?;
        let cooled = globals.cooldowns.iter().map(|it| it.group);
        let mut groups = globals.keys.iter().map(|key| key.group).chain(cooled);
        let are_held = groups.all(|group| group_ids.at(group).is_some());
        input.ensure(are_held, "a key's group is not there")?;
        let names = (version >= 2).then(|| input.texts()).transpose()?;
        let key_names =
            names.map(|names| names.into_iter().map(|it| (Name::new(&it).hash, it)).collect());
        Ok(Self { seed, next_serial, cursor, agent_ids, group_ids, globals, key_names })
    }
}

impl Population {
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        let mut globals = GlobalsRecord::default();
        self.stage.globals.record(&mut globals);
        self.write_save(&Vec::from_iter(self.ids.iter().map(AgentId)), Some(&globals))
    }

    pub fn save_agent(&self, agent: AgentId) -> Result<Vec<u8>, Error> {
        self.locate(agent)?;
        self.write_save(&[agent], None)
    }

    fn write_save(
        &self,
        agents: &[AgentId],
        globals: Option<&GlobalsRecord>,
    ) -> Result<Vec<u8>, Error> {
        self.between_frames()?;
        let mut table = TreeTable::default();
        let sets: Vec<u32> =
            agents.iter().map(|agent| table.add(self.agent_at(agent.0.index))).collect();
        let mut out: Writer = Writer::default();
        out.byte(globals.is_some().into());
        table.write(&self.stage.globals.enums, &mut out);
        if let Some(globals) = globals {
            out.long(self.stage.seed);
            out.long(self.stage.next_serial);
            out.number(self.stage.pacing.cursor);
            self.ids.write(&mut out);
            self.groups.ids.write(&mut out);
            out.long(globals.clock);
            out.long(globals.dt);
            out.list(&globals.keys, |out, key| key.write(out));
            out.list(&globals.events, |out, event| event.write(out));
            out.list(&globals.cooldowns, |out, cooldown| cooldown.write(out));
            out.list(self.stage.globals.keys.names(), Writer::text);
        }
        let mut saved = SavedAgent::default();
        for (&agent, set) in agents.iter().zip(sets) {
            saved.take(self, agent, set);
            saved.write(&mut out);
        }
        Ok(ENVELOPE.seal(&out.0))
    }

    pub fn load(
        &mut self,
        save: &[u8],
        mut remap: &mut dyn FnMut(Entity) -> Entity,
    ) -> Result<(), Error> {
        self.between_frames()?;
        let (trees, mut input) = open(save, true)?;
        let mut crowd = SavedCrowd::read(&mut input, trees.version)?;
        // The agents are read twice, so that an error changes nothing and only one is held at a time.
        let (mut agents, mut saved) = (input.clone(), SavedAgent::default());
        for _ in crowd.agent_ids.iter() {
            saved.read(&mut input, &trees)?;
            input.ensure(
                crowd.group_ids.at(saved.group).is_some(),
                "an agent's group is not there",
            )?;
        }
        input.finish()?;
        let layouts = trees.link(&mut self.stage)?;

        let events = crowd.globals.events.iter_mut().filter_map(|event| event.value.as_mut());
        let values = crowd.globals.keys.iter_mut().map(|key| &mut key.value).chain(events);
        values.for_each(|value| value.remap_entities(&mut remap));
        self.stage.reports.start_afresh();
        for loss in crowd.losses(&self.stage.globals) {
            self.stage.reports.add(Error::Lost(loss));
        }
        self.stage.globals.restore(&crowd.globals);
        self.stage.follow_remade(layouts.iter().flat_map(|it| it.layout.blobs()));
        (self.stage.seed, self.stage.next_serial) = (crowd.seed, crowd.next_serial);
        self.stage.pacing.cursor = crowd.cursor;
        self.groups.ids = crowd.group_ids;
        self.groups.strike_all();
        self.directory.forget();
        self.windows.clear();
        self.ids.copy_from(&crowd.agent_ids);
        self.cover_ids();
        for id in crowd.agent_ids.iter() {
            saved.read(&mut agents, &trees)?;
            saved.place(self, AgentId(id), &layouts, remap);
        }
        self.follow_variants(None);
        self.report_losses(None);
        Ok(())
    }

    pub fn load_agent(
        &mut self,
        save: &[u8],
        remap: &mut dyn FnMut(Entity) -> Entity,
    ) -> Result<AgentId, Error> {
        self.between_frames()?;
        let (trees, mut input) = open(save, false)?;
        let mut saved = SavedAgent::default();
        saved.read(&mut input, &trees)?;
        input.finish()?;
        let layouts = trees.link(&mut self.stage)?;
        (saved.serial, saved.group) = (self.stage.take_serial(), GroupId::DEFAULT.0.index);
        let id = self.take_id();
        saved.place(self, id, &layouts, remap);
        // Others may have taken its tokens meanwhile.
        self.give_up_claims(id.0.index, |_| true);
        self.follow_variants(Some(id.0.index));
        self.report_losses(Some(id));
        Ok(id)
    }
}
