//! A save's bytes: a roster, and then the crowd's own save.
//!
//! After `ARBV` and a `u32` version, the roster is little-endian `u64`s: the XXH3 of all the bytes that
//! follow, the count of frames, a list of agents and a list of groups. A list starts with its length. An agent is its entity, its
//! id, its group's entity or 0, and its component: `tick_every` from bit 32 and `paused` at bit 48. A group is
//! its entity and its id.
//!
//! In version 1 the crowd does not say whose turn it is. So the low
//! half of an agent's last word is the seconds since its last tick, as an `f32`.

use std::num::NonZeroU16;
use std::time::Duration;

use arbory::{AgentId, Error, GroupId, SaveError};
use bevy_ecs::entity::Entity;
use xxhash_rust::xxh3::xxh3_64;

use super::error::LoadError;
use super::roster::{Entry, Roster};
use crate::agents::frames_to_turn;

const MAGIC: &[u8; 4] = b"ARBV";
const VERSION: u32 = 2;

pub(super) fn write(roster: &Roster, crowd: &[u8]) -> Vec<u8> {
    let seated = || roster.agents.iter().filter_map(|it| Some((it, it.id?)));
    let mut words = vec![roster.frame, seated().count() as u64];
    for (entry, id) in seated() {
        let pace = u64::from(entry.tick_every) << 32 | u64::from(entry.paused) << 48;
        words.extend([
            entry.entity.to_bits(),
            id.to_bits(),
            entry.group.map_or(0, Entity::to_bits),
            pace,
        ]);
    }
    words.push(roster.groups.len() as u64);
    words.extend(roster.groups.iter().flat_map(|(entity, id)| [entity.to_bits(), id.to_bits()]));
    let mut body: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
    body.extend(crowd);
    [&MAGIC[..], &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
}

/// Gives the roster and the crowd's save.
pub(super) fn read(save: &[u8]) -> Result<(Roster, &[u8]), LoadError> {
    let mut input = Input(save.strip_prefix(MAGIC).ok_or(LoadError::NotASave)?);
    let damaged = |input: &Input, problem| {
        Error::from(SaveError::damaged(save.len() - input.0.len(), problem)).into()
    };
    let Some((version, checksum)) = input.bytes().map(u32::from_le_bytes).zip(input.word()) else {
        return Err(damaged(&input, "it is cut short"));
    };
    if version > VERSION {
        return Err(Error::from(SaveError::Newer(version)).into());
    }
    if version == 0 || checksum != xxh3_64(input.0) {
        return Err(damaged(&input, "its checksum is wrong"));
    }
    let roster =
        input.roster(version).ok_or_else(|| damaged(&input, "its list of entities is wrong"))?;
    Ok((roster, input.0))
}

struct Input<'a>(&'a [u8]);

impl Input<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn entity(&mut self) -> Option<Entity> {
        Entity::try_from_bits(self.word()?)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.word()?).map(|_| read(self)).collect()
    }

    fn roster(&mut self, version: u32) -> Option<Roster> {
        let frame = self.word()?;
        let agents = self.list(|it| it.entry((version == 1).then_some(frame)))?;
        let groups = self.list(|it| Some((it.entity()?, GroupId::from_bits(it.word()?))))?;
        let has_own_seats = agents.is_sorted_by(|a, b| a.id < b.id);
        has_own_seats.then(|| Roster { frame, agents, groups, ..Roster::default() })
    }

    fn entry(&mut self, frame: Option<u64>) -> Option<Entry> {
        let (entity, id, group, pace) = (self.entity()?, self.word()?, self.word()?, self.word()?);
        let (id, tick_every) = (AgentId::from_bits(id), (pace >> 32) as u16);
        let old_pace = |frame: u64| {
            let every = NonZeroU16::new(tick_every).unwrap_or(NonZeroU16::MIN);
            (
                frames_to_turn(frame.wrapping_add(1), id, every),
                Duration::try_from_secs_f32(f32::from_bits(pace as u32)).unwrap_or_default(),
            )
        };
        Some(Entry {
            entity,
            id: Some(id),
            group: Entity::try_from_bits(group),
            pace: frame.map(old_pace),
            tick_every,
            paused: pace >> 48 != 0,
            setup: None,
            is_new: false,
        })
    }
}
