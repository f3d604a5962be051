//! Agent keys that are filled from the contexts, a column at a time, before each tick.

use alloc::string::String;

use super::group::Contexts;
use super::host::Host;
use crate::code::Env;
use crate::messages::Fault;
use crate::model::{FromValue, Name, Type, Value};
use crate::storage::each_row;

pub(crate) trait Binding<H: Host>: Send + Sync {
    fn name(&self) -> Name<'_>;

    fn ty(&self) -> Type;

    fn fill(&self, contexts: Contexts<'_, '_, '_, H>, env: Env<'_>, origin: usize, agents: &[u64]);
}

pub(crate) struct BoundKey<F> {
    pub name: String,
    pub hash: u64,
    pub read: F,
}

impl<H: Host, T: FromValue, F: Fn(&H::Context<'_>) -> T + Send + Sync> Binding<H> for BoundKey<F> {
    fn name(&self) -> Name<'_> {
        Name { text: &self.name, hash: self.hash }
    }

    fn ty(&self) -> Type {
        T::TYPE
    }

    fn fill(
        &self,
        mut contexts: Contexts<'_, '_, '_, H>,
        mut env: Env<'_>,
        origin: usize,
        agents: &[u64],
    ) {
        let setting = env.setting;
        let agents_at = (setting.first, setting.indices);
        let mut read = |row| contexts.of(agents_at, row).map(|context| (self.read)(context).into());
        match setting.board.quick_keys.find(self.hash, T::TYPE) {
            Some((offset, written)) => {
                env.columns.fill_plain((offset, written), origin, agents, read)
            }
            None => fill_any(&mut env, (&self.name, self.hash, T::TYPE), origin, agents, &mut read),
        }
    }
}

fn fill_any(
    env: &mut Env<'_>,
    (name, hash, given): (&str, u64, Type),
    origin: usize,
    agents: &[u64],
    read: &mut dyn FnMut(usize) -> Option<Value>,
) {
    let Some(place) = env.setting.board.key(hash).map(|key| key.place) else { return };
    if !place.ty.accepts(given) {
        return env.scratch.outbox.report(Fault::WrongBinding(name.into(), place.ty, given));
    }
    each_row(agents, origin, |row| {
        env.columns.write(place, row, Value::or_zero(read(row), place.ty))
    });
}
