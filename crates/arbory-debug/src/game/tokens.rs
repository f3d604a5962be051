//! Listing who holds each shared token, and who waits.
//!
//! The whole crowd is read in one frame. A token changes hands between frames, so a count in parts could
//! show it with too many holders.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use arbory_runtime::kinds::Kind;
use arbory_runtime::{
    AgentId, ClaimState, Crowd, GroupId, Host, NodeRef, TokenClaim, TreeId, Value,
};

use super::audience::Audience;
use super::catalogue::Catalogue;
use super::roster::Names;
use crate::protocol::{Claimant, Claimants, SharedToken, Tokens};

const MOST_TOKENS: usize = 50;
const MOST_CLAIMANTS: usize = 10;

/// What tells a token from the others of its group.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    Text(String),
    Entity(String),
    SharedGate(String),
    /// A gate without a `shared` name, by its tree and its id.
    Gate(TreeId, u32),
}

struct Claim<'a> {
    agent: AgentId,
    serial: u64,
    node: NodeRef<'a>,
    waited: Option<Duration>,
}

/// Introduces the programs that the list names.
pub fn list<H: Host>(
    crowd: &Crowd<H>,
    (names, selected): (&Names, Option<AgentId>),
    catalogue: &Catalogue,
    audience: &mut Audience,
) -> Tokens {
    let mut tokens = Vec::from_iter(gather(crowd));
    let count = tokens.len() as u32;
    let is_selected = |it: &Claim<'_>| Some(it.agent) == selected;
    tokens.sort_by_cached_key(|(_, claims)| {
        let waiters = claims.iter().filter(|it| it.waited.is_some()).count();
        Reverse((claims.iter().any(is_selected), waiters))
    });
    tokens.truncate(MOST_TOKENS);
    // Rows that follow their names do not jump about.
    tokens.sort_by(|a, b| a.0.cmp(&b.0));
    let mut describe = |claim: &Claim<'_>| {
        let agent = crowd.agent(claim.agent).ok()?;
        let outline =
            catalogue.outline(&agent, agent.programs().find(|it| it.0 == claim.node.root().id())?);
        audience.introduce(&outline);
        let mut name = String::new();
        names.write(claim.agent, &mut name);
        let (at, waited) =
            (outline.branch(claim.node.index() as u16), claim.waited.map(|it| it.as_secs_f64()));
        Some(Claimant { agent: claim.agent.to_bits().to_string(), name, at, waited })
    };
    let listed = tokens.into_iter().map(|((group, name), mut claims)| {
        claims.sort_by_key(|it| (Reverse(it.waited), it.serial));
        let [holders, waiters] = [false, true].map(|waits| {
            let all = claims.iter().filter(|it| it.waited.is_some() == waits);
            let shown = all
                .clone()
                .enumerate()
                .filter(|(place, it)| *place < MOST_CLAIMANTS || is_selected(it));
            Claimants {
                count: all.count() as u32,
                listed: shown.filter_map(|it| describe(it.1)).collect(),
            }
        });
        let (name, gate) = match name {
            Name::Text(name) | Name::Entity(name) => (name, false),
            Name::SharedGate(name) => (name, true),
            Name::Gate(..) => (claims[0].node.label().into(), true),
        };
        SharedToken { name, gate, group: group.map(|it| it.to_bits() as u32), holders, waiters }
    });
    Tokens { count, listed: listed.collect() }
}

fn gather<H: Host>(crowd: &Crowd<H>) -> BTreeMap<(Option<GroupId>, Name), Vec<Claim<'_>>> {
    let mut tokens = BTreeMap::<_, Vec<_>>::new();
    for agent in crowd.ids() {
        for TokenClaim { node, name, group, state, .. } in crowd.claims(agent).unwrap_or_default() {
            let name = match (node.data().kind, node.data().name_given("shared")) {
                (Kind::Guard, _) if let Value::String(text) = &name => Name::Text(text.to_string()),
                (Kind::Guard, _) => Name::Entity(crowd.registry().spell(&name)),
                (_, Some(shared)) => Name::SharedGate(shared.into()),
                (_, None) => Name::Gate(node.tree().id(), node.id()),
            };
            let waited = if let ClaimState::Waits(time) = state { Some(time) } else { None };
            let serial = crowd.agent(agent).map_or(0, |it| it.serial());
            tokens.entry((group, name)).or_default().push(Claim { agent, serial, node, waited });
        }
    }
    tokens
}

/// The nodes at which an agent holds a token, and those at which it waits.
pub fn part_of(tokens: &Tokens, agent: Option<AgentId>) -> BTreeSet<(u16, bool)> {
    let (id, sides) = (agent.map(|it| it.to_bits().to_string()), tokens.listed.iter());
    let claims = sides.flat_map(|it| it.holders.listed.iter().chain(&it.waiters.listed));
    let own = claims.filter(|it| Some(&it.agent) == id.as_ref());
    own.map(|it| (it.at.node.index, it.waited.is_some())).collect()
}
