//! A game and a client, over a loopback socket.

mod agent;
mod arming;
mod breakpoints;
mod crowd;
mod errors;
mod events;
mod flapping;
mod link;
mod recordings;
mod rig;
mod states;
mod timeline;
mod tokens;
mod unwatched;
mod why;
