//! The nodes that steer a child or change its result.

pub(super) mod always_fail;
pub(super) mod always_success;
pub(super) mod conditional;
pub(super) mod guard;
pub(super) mod interruptor;
pub(super) mod invert;
pub(super) mod iterator;
pub(super) mod monitor;
pub(super) mod optional;
pub(super) mod remapper;
pub(super) mod repeat;
pub(super) mod service;
pub(super) mod shared_guard;
pub(super) mod suspend;
pub(super) mod until_fail;
pub(super) mod until_success;
pub(super) mod wait_until;
