//! Which running branches a node's condition can abort, within its own tree.

use arbory_runtime::Sort;
use arbory_runtime::kinds::{Family, Kind};

use crate::asset::Literal;
use crate::editing::catalogue::Catalogue;
use crate::editing::outline::{Entry, Outline};
use crate::text::syntax::Node;

pub(super) fn of(guard: &Entry<'_>, outline: &Outline<'_>, catalogue: &Catalogue<'_>) -> Vec<u32> {
    let node = guard.node;
    let varies = |name| node.property(name).is_some_and(|it| !matches!(it.value, Literal::Bool(_)));
    let is_check = match kind_of(node) {
        Some(kind) => {
            matches!(kind, Kind::CheckBlackboard | Kind::CheckDistance | Kind::CheckEvent)
        }
        None => {
            catalogue.declaration(&node.name.value).is_some_and(|it| it.sort == Sort::Condition)
        }
    };
    // Whether the change is to the answer that a node gives when asked, not to its result.
    let mut is_asked = ["when", "while", "enabled"].into_iter().any(varies)
        || matches!(kind_of(node), Some(Kind::CooldownGate | Kind::Filter));
    if !is_asked && !is_check {
        return Vec::new();
    }
    let keeps_running = if node.property("while").is_some() { "while" } else { "when" };
    let stops_itself = !is_check && (varies(keeps_running) || varies("enabled"));
    let mut tops: Vec<u32> = stops_itself.then_some(guard.key).into_iter().collect();

    for (child, parent) in outline.upwards(guard).zip(outline.upwards(guard).skip(1)) {
        let Some(info) = kind_of(parent.node).and_then(Kind::info) else { break };
        let siblings = parent.children.iter().map(|&it| outline.entries[it].key);
        let others = siblings.clone().filter(|&key| key != child.key);
        let later = siblings.clone().skip_while(|&key| key != child.key).skip(1);
        let is_first = siblings.clone().next() == Some(child.key);
        let dynamic = parent.node.property("dynamic");
        let dynamic = dynamic.is_some_and(|it| it.value != Literal::Bool(false));
        match info.kind {
            _ if info.family == Family::Gated && !is_asked => break,
            Kind::PrioritySelector => tops.extend(later),
            Kind::GatedParallel => tops.extend(others),
            Kind::Sequence | Kind::Selector if dynamic => tops.extend(later),
            Kind::UtilitySelector if dynamic => tops.extend(others),
            Kind::Conditional | Kind::BinarySelector if dynamic && is_first => tops.extend(others),
            Kind::Interruptor if is_first => tops.extend(others),
            _ if info.testable || info.family == Family::Gated || is_first => {}
            _ => break,
        }
        is_asked &= matches!(info.family, Family::Gated | Family::Wrapper);
    }
    tops
}

fn kind_of(node: &Node) -> Option<Kind> {
    Kind::named(&node.name.value).map(|info| info.kind)
}
