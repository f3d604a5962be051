//! A hash of all that a snapshot holds. It is of facts, since what columns hold outside a run means nothing.

use crate::codec::{Chain, Writer};
use crate::facts::hash_agent;
use crate::population::{Population, Stage, window_and_index};

impl Population {
    pub fn state_hash(&self) -> u64 {
        let Stage { globals, pacing, seed, next_serial, .. } = &self.stage;
        // Added up, since their order tells only of the order in which trees were registered.
        let keys = globals
            .keys
            .records()
            .filter(|key| key.is_current)
            .map(|key| Writer::hash(|out| key.write(out)));
        let events = globals.events.records().map(|event| Writer::hash(|out| event.write(out)));
        let cooldowns =
            globals.cooldowns.records(globals.clock).map(|it| Writer::hash(|out| it.write(out)));
        let shared = keys.chain(events).chain(cooldowns).fold(0, u64::wrapping_add);
        Writer::hash(|out| {
            [*seed, *next_serial, globals.clock, globals.dt, shared]
                .into_iter()
                .for_each(|number| out.long(number));
            out.number(pacing.cursor);
            self.ids.write(out);
            self.groups.ids.write(out);
            for (window, index) in self.ids.iter().map(|id| window_and_index(id.index)) {
                let (layout, agent) = self.windows[window].agent(index, globals);
                let mut own = Writer(Chain(0));
                self.windows[window].arrears(index, pacing).write(&mut own);
                hash_agent(layout, agent, &mut own);
                out.long(own.0.0);
            }
        })
    }
}
