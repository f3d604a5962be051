//! The library's own nodes: their names, their ports, and the versions that have them.

use std::ops::RangeInclusive;

use arbory_messages::Message;

use super::branch::Branch;
use super::convert::Use;
use super::{controls, decorators, leaves, loops};

/// Converts a node whose children have been. It takes them only if it succeeds.
type Convert = fn(&mut Use<'_, '_>) -> Result<Branch, Message>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Since {
    /// No game can have a node of this name.
    Always,
    /// Some releases lack it, so a game may have its own.
    Some,
    Version3Only,
    Version4,
}

pub(super) struct BuiltIn {
    pub since: Since,
    pub ports: &'static [&'static str],
    pub children: RangeInclusive<usize>,
    pub convert: Convert,
}

const SWITCH: &[&str] = &["variable", "case_1", "case_2", "case_3", "case_4", "case_5", "case_6"];
const PARALLEL: &[&str] =
    &["success_count", "failure_count", "success_threshold", "failure_threshold", "threshold"];
const CHECK: &[&str] = &["value_A", "value_B", "return_on_mismatch"];

pub(super) fn named(name: &str) -> Option<BuiltIn> {
    use Since::{Always, Version3Only, Version4};
    let (leaf, one, many) = (0..=0, 1..=1, 1..=usize::MAX);
    let (since, ports, children, convert): (_, &[&str], _, Convert) = match name {
        "Sequence" | "Fallback" | "ReactiveSequence" | "ReactiveFallback" => {
            (Always, &[], many, controls::ordered)
        }
        "AsyncSequence" | "AsyncFallback" | "SequenceWithMemory" => {
            (Version4, &[], many, controls::ordered)
        }
        "SequenceStar" => (Always, &["reset_on_failure"], many, controls::ordered),
        "FallbackStar" => (Version3Only, &[], many, controls::ordered),
        "Parallel" => (Always, PARALLEL, many, controls::parallel),
        "ParallelNode" => (Version3Only, &["threshold"], many, controls::parallel),
        "ParallelAll" => (Version4, &["max_failures"], many, controls::parallel_all),
        "IfThenElse" | "WhileDoElse" => (Always, &[], 2..=3, controls::if_then_else),
        "Switch2" | "Switch3" | "Switch4" | "Switch5" | "Switch6" => {
            let count = usize::from(name.as_bytes()[6] - b'0') + 1;
            (Always, &SWITCH[..count], count..=count, controls::switch)
        }
        "TryCatch" => (Version4, &["catch_on_halt"], 2..=usize::MAX, controls::try_catch),
        "Finally" => (Version4, &["halt_timeout_msec"], 2..=2, controls::finally),

        "Inverter" | "ForceSuccess" | "ForceFailure" => (Always, &[], one, decorators::result),
        "Timeout" => (Always, &["msec"], one, decorators::timeout),
        "Delay" => (Since::Some, &["delay_msec"], one, decorators::delay),
        "RunOnce" => (Version4, &["then_skip"], one, decorators::run_once),
        "Precondition" => (Version4, &["if", "else"], one, decorators::precondition),
        "BlackboardCheckInt"
        | "BlackboardCheckDouble"
        | "BlackboardCheckString"
        | "BlackboardCheckBool" => (Version3Only, CHECK, one, decorators::blackboard_check),
        "SkipUnlessUpdated" | "WaitValueUpdate" => (Version4, &["entry"], one, decorators::updated),

        "Repeat" => (Always, &["num_cycles"], one, loops::counted),
        "RetryUntilSuccessful" | "RetryUntilSuccesful" => {
            (Always, &["num_attempts"], one, loops::counted)
        }
        "KeepRunningUntilFailure" => (Always, &[], one, loops::until_failure),
        "LoopInt" | "LoopBool" | "LoopDouble" | "LoopString" => {
            (Version4, &["queue", "if_empty", "value"], one, loops::over_queue)
        }

        "AlwaysSuccess" | "AlwaysFailure" => (Always, &[], leaf, leaves::result),
        "SetBlackboard" => (Always, &["value", "output_key"], leaf, leaves::set),
        "UnsetBlackboard" => (Version4, &["key"], leaf, leaves::unset),
        "Script" | "ScriptCondition" => (Version4, &["code"], leaf, leaves::script),
        "Sleep" => (Version4, &["msec"], leaf, leaves::sleep),
        "WasEntryUpdated" => (Version4, &["entry"], leaf, leaves::was_updated),
        _ => return None,
    };
    Some(BuiltIn { since, ports, children, convert })
}

impl BuiltIn {
    pub fn is_in(&self, is_version_4: bool) -> bool {
        self.since != if is_version_4 { Since::Version3Only } else { Since::Version4 }
    }

    /// Whether a node of its name with these ports could be it.
    pub fn could_have<'a>(&self, mut ports: impl Iterator<Item = &'a str>) -> bool {
        self.since == Since::Always || ports.all(|port| self.ports.contains(&port))
    }
}
