use crate::model::{Status, TreeId, Value};

/// Names what a game lends to its nodes while an agent is ticked.
///
/// ```
/// # use arbory_runtime::Host;
/// // Nodes that need only the agent's own data:
/// struct Guard { hp: f32 }
/// impl Host for Guard {
///     type Context<'a> = Guard;
/// }
///
/// // A context may also borrow:
/// struct Level;
/// struct Game;
/// impl Host for Game {
///     type Context<'a> = (&'a mut Guard, &'a Level);
/// }
/// ```
pub trait Host: 'static {
    /// What every one of the game's nodes gets: how it reaches the agent's body and the world.
    type Context<'a>;

    /// Is told when one of an agent's trees finishes in a tick, but not when one is aborted.
    #[inline]
    fn tree_finished(_context: &mut Self::Context<'_>, _tree: TreeId, _status: Status) {}

    /// Is told when a `SendEvent` raises an event, given the hash of its name.
    #[doc(hidden)]
    #[inline(always)]
    fn event_sent(_context: &mut Self::Context<'_>, _event: u64, _value: &Option<Value>) {}

    /// Points a context at the agent that a node is about to be called for, given its
    /// [`AgentId::index`](crate::AgentId::index). It is for a context that
    /// [all agents share](crate::Crowd::tick_shared).
    #[inline(always)]
    fn select(_context: &mut Self::Context<'_>, _agent: usize) {}
}

/// For trees whose nodes need nothing but the blackboard.
impl Host for () {
    type Context<'a> = ();
}
