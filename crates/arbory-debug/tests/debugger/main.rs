//! A game and a client, over a loopback socket.

mod agent;
mod breakpoints;
mod crowd;
mod errors;
mod link;
mod recordings;
mod rig;
mod timeline;
mod why;
