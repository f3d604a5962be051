//! The built-in nodes without children.

pub(super) mod check_blackboard;
pub(super) mod check_distance;
pub(super) mod check_event;
pub(super) mod end;
pub(super) mod no_op;
pub(super) mod pick_best;
pub(super) mod send_event;
pub(super) mod set_blackboard;
pub(super) mod wait;
pub(super) mod wait_event;
