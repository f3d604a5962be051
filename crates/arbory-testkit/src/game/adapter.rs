//! The scripts as the runtime's nodes.

use std::time::Duration;

use arbory_runtime::{
    Call, Change, Check, Decision, Exit, Nodes, RawNode, Signal, Sort, StateShape, Status, To,
    TreeEvent, Value,
};

use super::{Act, DECLARATIONS, Look, Script, World};

/// The game's nodes, for a registry.
///
/// They panic unless each action's calls come as one `enter`, any number of `execute`, one `exit`.
pub fn nodes() -> Nodes<World> {
    let mut nodes = Nodes::new();
    for declaration in DECLARATIONS.iter() {
        nodes.raw(declaration.clone(), Audited(Script::of(declaration)));
    }
    nodes
}

struct Audited(Script);

fn entry(cx: &Call<'_, '_, World>) -> Option<usize> {
    cx.host().entered.iter().position(|&run| run == cx.run_id())
}

impl RawNode<World> for Audited {
    fn state_shape(&self) -> StateShape {
        StateShape::new(self.0.state_size(), [])
    }

    fn check(&self, cx: &mut Check<'_, '_, World>) -> bool {
        match self.0.sort {
            Sort::Function => self.0.evaluate(cx).map(|result| cx.give(result)).is_some(),
            _ => self.0.check(cx),
        }
    }

    fn enter(&self, cx: &mut Call<'_, '_, World>) {
        assert_eq!(entry(cx), None, "an action was entered twice without an exit");
        let run = cx.host().is_audited.then(|| cx.run_id());
        cx.host_mut().entered.extend(run);
        self.0.enter(cx);
    }

    fn execute(&self, cx: &mut Call<'_, '_, World>) -> Status {
        let is_due = self.0.sort == Sort::Instant || entry(cx).is_some();
        assert!(is_due || !cx.host().is_audited, "an action was executed outside a run");
        self.0.execute(cx)
    }

    fn exit(&self, exit: Exit, cx: &mut Call<'_, '_, World>) {
        if cx.host().is_audited {
            let entry = entry(cx).expect("an action exited without being entered");
            cx.host_mut().entered.swap_remove(entry);
        }
        self.0.exit(exit, cx);
    }

    fn decide(&self, signal: Signal, cx: &mut Call<'_, '_, World>) -> Decision {
        self.0.decide(signal, cx)
    }
}

impl Look for Check<'_, '_, World> {
    fn facts(&self) -> u64 {
        self.host().facts
    }

    fn argument(&mut self, slot: usize) -> Option<Value> {
        Check::argument(self, slot)
    }
}

impl Look for Call<'_, '_, World> {
    fn facts(&self) -> u64 {
        self.host().facts
    }

    fn argument(&mut self, slot: usize) -> Option<Value> {
        Check::argument(self, slot)
    }
}

impl Act for Call<'_, '_, World> {
    fn world(&mut self) -> &mut World {
        self.host_mut()
    }

    fn state(&mut self) -> &mut [u8] {
        Call::state(self)
    }

    fn children(&self) -> usize {
        Check::children(self)
    }

    fn time(&self) -> (Duration, f32) {
        (self.now(), self.dt())
    }

    fn set_argument(&mut self, slot: usize, value: Value) {
        Call::set_argument(self, slot, value);
    }

    fn random(&mut self) -> f32 {
        Call::random(self)
    }

    fn send(&mut self, to: To, event: &'static str, value: Option<Value>) {
        self.send_to(to, TreeEvent::new(event, value));
    }

    fn request(&mut self, change: Change) {
        Call::request(self, change);
    }
}
