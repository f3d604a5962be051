//! `Slot`: runs a tree that is chosen at run time. It has a child for each tree that fits.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::cases::{ByCase, Cases};
use crate::blob::Target;
use crate::code::Env;
use crate::linker::NodeLinker;
use crate::messages::Fault;
use crate::model::{TreeId, Type};

pub(crate) struct Slot {
    name: Arc<str>,
    /// In the order of their ids, as its children are.
    trees: Box<[TreeId]>,
}

pub(crate) fn link(it: &mut NodeLinker<'_, '_>) -> ByCase<Slot> {
    let Target::Slot { name, .. } = &it.data.target else {
        unreachable!("the loader checked its target")
    };
    let slot = Slot { name: name.as_str().into(), trees: it.linker.trees.fitting(name).collect() };
    ByCase::link(it, slot)
}

impl Cases for Slot {
    const PARAMETER: (&'static str, Type) = ("run", Type::Tree);

    #[inline]
    fn pick(&self, case: i64) -> Option<u16> {
        self.trees.binary_search(&TreeId::new(case as u64)?).ok().map(|position| position as u16)
    }

    fn missed(&self, env: &mut Env<'_>, case: i64) {
        if let Some(tree) = TreeId::new(case as u64) {
            env.scratch.outbox.report(Fault::Misfit(self.name.clone(), tree));
        }
    }
}
