//! Who holds each shared token, and who waits for it.

use alloc::vec::Vec;
use core::time::Duration;

use super::whole::Crowd;
use crate::error::Error;
use crate::model::Value;
use crate::nodes::Host;
use crate::population::{AgentId, AgentRef, GroupId};
use crate::storage::Row;
use crate::walk::NodeRef;

/// One agent's part in a token or a cooldown that agents share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TokenClaim<'a> {
    /// The `Guard` or the `CooldownGate`.
    pub node: NodeRef<'a>,
    /// The token's name, which is a string or an entity. A gate's is its `shared` name, or empty.
    pub name: Value,
    /// The group that shares it, or `None` if all agents do.
    pub group: Option<GroupId>,
    /// How far the claim has come.
    pub state: ClaimState,
}

/// How far a claim has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClaimState {
    /// It has waited this long.
    Waits(Duration),
    /// The agent holds the token, and uses it in its next tick or loses it.
    Granted,
    /// The agent holds the token, and the node's child runs.
    Holds,
}

impl<H: Host> Crowd<H> {
    /// The shared tokens that an agent holds or waits for, in the order of their nodes.
    ///
    /// # Errors
    /// The agent is gone.
    pub fn claims(&self, agent: AgentId) -> Result<Vec<TokenClaim<'_>>, Error> {
        let (AgentRef { layout, row: held, .. }, group) =
            (self.agent(agent)?, self.group_of(agent)?);
        let Row { columns, row, globals } = held;
        let mut found = Vec::new();
        for program in &layout.programs {
            for claim in &program.root.claims {
                let state = match claim.flags().map(|(bit, _)| columns.bit(bit, row)) {
                    [_, true, ..] => ClaimState::Granted,
                    [true, ..] => ClaimState::Waits(Duration::from_nanos(claim.waited(
                        columns,
                        row,
                        globals.clock,
                    ))),
                    [.., false, true] if claim.is_exclusive => ClaimState::Holds,
                    _ => continue,
                };
                let node = program.node_ref(claim.node);
                let literal = || node.data().literal_token().or(node.data().name_given("shared"));
                let name = match claim.name.place() {
                    Some(place) => held.value(place),
                    None => literal().unwrap_or_default().into(),
                };
                found.push(TokenClaim {
                    node,
                    name,
                    group: (!claim.is_global).then_some(group),
                    state,
                });
            }
        }
        Ok(found)
    }
}
