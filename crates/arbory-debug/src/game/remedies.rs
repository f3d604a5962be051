//! What may cure flapping, from how the agents left their branches.

use arbory_runtime::kinds::Kind;

use crate::outline::Outline;
use crate::protocol::Remedy;

#[derive(Clone, Copy, Default)]
pub struct Evidence {
    /// A running branch that closed, so that a lesser one took over.
    pub gave_way: Option<u16>,
    /// Whether a running branch was aborted for one that ranked higher.
    pub was_outranked: bool,
}

impl Evidence {
    pub fn and(self, other: Self) -> Self {
        Self {
            gave_way: self.gave_way.or(other.gave_way),
            was_outranked: self.was_outranked || other.was_outranked,
        }
    }
}

/// The branches are in written order.
pub fn for_flapping(outline: &Outline, branches: [u16; 2], evidence: Evidence) -> Remedy {
    let parent = outline.parent(branches[0]).unwrap_or(0);
    let (kind, at) = (outline.kind(parent), outline.branch(parent));
    if matches!(kind, Kind::Switch | Kind::Slot | Kind::BinarySelector) {
        return Remedy::Steadier { at };
    }
    if let Some(remedy) = between_states(outline, branches).filter(|_| kind == Kind::StateMachine) {
        return remedy;
    }
    if let Some(branch) = evidence.gave_way {
        return hold_on(outline, branch).unwrap_or(Remedy::Cooldown { at: outline.branch(branch) });
    }
    if kind != Kind::UtilitySelector {
        // The first has priority, and finishes by itself, so it must learn to stay away.
        return Remedy::Cooldown { at: outline.branch(branches[0]) };
    }
    let weight = |it| outline.expression(it, "weight").map_or(Ok(1.0), str::parse::<f64>);
    match branches.map(weight) {
        [Ok(first), Ok(second)] => {
            Remedy::Cooldown { at: outline.branch(branches[usize::from(second > first)]) }
        }
        // Only a branch that runs has inertia.
        _ if evidence.was_outranked => Remedy::Inertia { at },
        _ => Remedy::Steadier { at },
    }
}

fn between_states(outline: &Outline, [first, second]: [u16; 2]) -> Option<Remedy> {
    let has = |go, parameter| outline.expression(go, parameter).is_some();
    let way = |from, to| {
        let ways =
            outline.transitions(from).filter(|&go| outline.leads_to(go, to) && !has(go, "after"));
        ways.min_by_key(|&go| !has(go, "when"))
    };
    Some(match (way(first, second), way(second, first)) {
        (Some(there), Some(back)) if has(there, "when") && has(back, "when") => {
            Remedy::Margin { at: outline.branch(there), back: outline.branch(back) }
        }
        // The first state is the usual one to rest in, so the way back to it is the one to delay.
        (there, back) => Remedy::Interval { at: outline.branch(back.or(there)?) },
    })
}

fn hold_on(outline: &Outline, branch: u16) -> Option<Remedy> {
    let mut fickle =
        outline.wrapped(branch).filter(|&it| outline.expression(it, "while").is_none());
    let (node, when) = fickle.find_map(|node| Some((node, outline.expression(node, "when")?)))?;
    Some(Remedy::LooserWhile { at: outline.branch(node), when: when.into() })
}
