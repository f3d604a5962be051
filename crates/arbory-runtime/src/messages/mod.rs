//! Events and shared writes on their way to agents, and the events that wait on an agent.

mod inbox;
mod list;
mod outbox;

pub(crate) use inbox::{Inbox, Recipient, Waiting};
pub(crate) use list::{Delivery, HOST, Message};
pub(crate) use outbox::{Fault, Outbox};
