//! Which trees call which. Trees are known by their positions in the project.

use std::collections::{BTreeSet, HashMap};

use arbory_runtime::TreeId;
use arbory_runtime::blob::{NodeData, Target};

use super::catalogue::Catalogue;
use super::unit::Unit;

pub(super) struct Graph<'a> {
    ids: &'a [TreeId],
    positions: HashMap<TreeId, usize>,
    /// The trees that say that they fit each slot.
    fitting: HashMap<&'a str, Vec<usize>>,
    /// The trees that have each slot.
    hosts: HashMap<String, Vec<usize>>,
    callees: Vec<Vec<usize>>,
    callers: Vec<Vec<usize>>,
}

impl<'a> Graph<'a> {
    pub fn new(catalogue: &'a Catalogue<'_>, units: &[Unit]) -> Self {
        let ids = &catalogue.trees.working_ids;
        let positions: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let (mut fitting, mut hosts) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for position in 0..units.len() {
            catalogue
                .fits(position)
                .iter()
                .for_each(|slot| fitting.entry(&*slot.value).or_default().push(position));
        }
        let (mut callees, mut callers) = (Vec::new(), vec![Vec::new(); units.len()]);
        for (caller, unit) in units.iter().enumerate() {
            let mut own: Vec<usize> = unit.calls.iter().map(|id| positions[id]).collect();
            for slot in unit.slots().map(|it| it.1).collect::<BTreeSet<_>>() {
                own.extend(fitting.get(slot).into_iter().flatten());
                hosts.entry(slot.into()).or_default().push(caller);
            }
            own.iter().for_each(|&callee| callers[callee].push(caller));
            callees.push(own);
        }
        Self { ids, positions, fitting, hosts, callees, callers }
    }

    pub fn position(&self, id: TreeId) -> usize {
        self.positions[&id]
    }

    fn fitting(&self, slot: &str) -> &[usize] {
        self.fitting.get(slot).map_or(&[], |trees| trees)
    }

    pub fn ids(&self, slot: &str) -> Vec<TreeId> {
        self.fitting(slot).iter().map(|&tree| self.ids[tree]).collect()
    }

    /// The trees that a `SubTree` or a `Slot` may run.
    pub fn callees(&self, node: &NodeData) -> Vec<usize> {
        match &node.target {
            Target::Tree { id, .. } => vec![self.position(*id)],
            Target::Slot { name, .. } => self.fitting(name).into(),
            Target::None | Target::Game(_) => Vec::new(),
        }
    }

    /// The trees that any of a tree's nodes may run.
    pub fn callees_of(&self, tree: usize) -> &[usize] {
        &self.callees[tree]
    }

    /// For each tree, whether it is one of these or is called by one, however indirectly.
    pub fn beneath(&self, trees: impl IntoIterator<Item = usize>) -> Vec<bool> {
        reached(trees, &self.callees)
    }

    /// For each tree, whether it is one of these or calls one, however indirectly.
    pub fn above(&self, trees: impl IntoIterator<Item = usize>) -> Vec<bool> {
        reached(trees, &self.callers)
    }

    /// Marks the callers of outdated trees as outdated, and the trees whose slots have lost a tree.
    pub fn outdate_callers(&self, units: &mut [Unit], gone: &[Unit]) {
        let slots = gone.iter().filter_map(|unit| self.hosts.get(unit.data.fits.as_ref()?));
        let outdated = (0..units.len()).filter(|&tree| units[tree].is_outdated);
        let outdated = self.above(outdated.chain(slots.flatten().copied()));
        for (unit, _) in units.iter_mut().zip(outdated).filter(|it| it.1) {
            (unit.is_outdated, unit.has_call_fault, unit.traps) = (true, false, None);
        }
    }

    /// Passes unsoundness on to callers, and gives the trees that are still sound, callees first.
    pub fn sound_order(&self, units: &mut [Unit]) -> Vec<usize> {
        let mut awaited: Vec<usize> = self.callees.iter().map(Vec::len).collect();
        let mut ready: Vec<usize> = (0..units.len()).filter(|&tree| awaited[tree] == 0).collect();
        let mut order = Vec::new();
        while let Some(tree) = ready.pop() {
            if units[tree].sound {
                order.push(tree);
                for &caller in &self.callers[tree] {
                    awaited[caller] -= 1;
                    ready.extend((awaited[caller] == 0).then_some(caller));
                }
            }
        }
        units.iter_mut().zip(awaited).for_each(|(unit, awaited)| unit.sound &= awaited == 0);
        order
    }
}

fn reached(starts: impl IntoIterator<Item = usize>, edges: &[Vec<usize>]) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; edges.len()], Vec::from_iter(starts));
    while let Some(tree) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[tree], true) {
            waiting.extend(&edges[tree]);
        }
    }
    is_reached
}
