//! Agent keys that are filled from the contexts, a column at a time, before each tick.

use alloc::string::String;

use super::group::Contexts;
use super::host::Host;
use crate::code::Env;
use crate::messages::Fault;
use crate::model::{FromValue, Name, Type, Value};
use crate::storage::Listed;

pub(crate) trait Binding<H: Host>: Send + Sync {
    fn name(&self) -> Name<'_>;

    fn ty(&self) -> Type;

    fn fill(
        &self,
        contexts: Contexts<'_, '_, '_, H>,
        env: Env<'_>,
        agents: Listed<'_>,
        mask: (&[u64], usize),
    );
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
        agents: Listed<'_>,
        mask: (&[u64], usize),
    ) {
        let setting = env.setting;
        let first = setting.first;
        let read = |contexts: &mut Contexts<'_, '_, '_, H>, index| {
            contexts.of(first, index).map(|context| (self.read)(context).into())
        };
        match setting.board.quick_keys.find(self.hash, T::TYPE) {
            Some(place) => {
                // A copy, which can stay in registers.
                let (mut key, mut contexts) =
                    (env.columns.plain_key(T::TYPE, place), contexts.reborrow());
                for (row, index) in agents.iter() {
                    let Some(value) = read(&mut contexts, index) else { break };
                    key.set(row, value);
                }
                key.mark_all(mask);
            }
            None => fill_any(&mut env, (&self.name, self.hash, T::TYPE), agents, &mut |index| {
                read(&mut contexts, index)
            }),
        }
    }
}

fn fill_any(
    env: &mut Env<'_>,
    (name, hash, given): (&str, u64, Type),
    agents: Listed<'_>,
    read: &mut dyn FnMut(usize) -> Option<Value>,
) {
    let Some(place) = env.setting.board.key(hash).map(|key| key.place) else { return };
    if !place.ty.accepts(given) {
        return env.scratch.outbox.report(Fault::WrongBinding(name.into(), place.ty, given));
    }
    for (row, index) in agents.iter() {
        env.columns.write(place, row, Value::or_zero(read(index), place.ty));
    }
}
