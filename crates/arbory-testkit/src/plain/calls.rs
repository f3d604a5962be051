//! Calling the game's nodes.

use std::collections::BTreeSet;
use std::time::Duration;

use arbory_runtime::blob::{Argument, Target};
use arbory_runtime::{Change, Decision, Signal, Sort, Status, To, Value};

use super::evaluate::seconds;
use super::log::AbortCause;
use super::turn::{Outcome, Turn};
use crate::game::{Act, Look, Script, World};

impl Turn<'_> {
    pub fn tick_game_node(&mut self, node: usize, starts: bool) -> Outcome {
        let script = self.node(node).script.expect("a kind without a row is the game's");
        if starts {
            self.run(node).state = vec![0; script.state_size()];
        }
        if starts && script.sort == Sort::Action {
            for (old, challenger) in self.threatened.clone().into_iter().rev() {
                self.abort(old, AbortCause::Sibling(challenger));
            }
            script.enter(&mut Caller { turn: self, node });
        }
        match script.sort {
            Sort::Condition => Ok(script.check(&mut Caller { turn: self, node }).into()),
            Sort::Instant | Sort::Action => Ok(script.execute(&mut Caller { turn: self, node })),
            Sort::Decorator | Sort::Composite => {
                self.obey(node, script, if starts { Signal::Start } else { Signal::Tick })
            }
            sort => unreachable!("no script is a {sort}"),
        }
    }

    fn obey(&mut self, node: usize, script: Script, mut signal: Signal) -> Outcome {
        let (children, mut ticked) = (self.children(node), BTreeSet::new());
        for _ in 0..3 * children.len() + 1 {
            signal = match script.decide(signal, &mut Caller { turn: self, node }) {
                Decision::Tick(it) | Decision::Abort(it) if it >= children.len() => {
                    return Ok(Status::Failure);
                }
                Decision::Tick(it) if ticked.insert(it) => {
                    Signal::Gave(it, self.ask_and_tick(children[it])?)
                }
                Decision::Abort(it) if self.spare(children[it]) => {
                    if !ticked.contains(&it) {
                        self.ask_and_tick(children[it])?;
                    }
                    break;
                }
                Decision::Abort(it) => {
                    self.abort(children[it], AbortCause::Decision);
                    Signal::Aborted(it)
                }
                Decision::Finish(status) => return Ok(status),
                Decision::Tick(_) | Decision::Running => break,
                other => unreachable!("no script decides {other:?}"),
            };
        }
        Ok(Status::Running)
    }
}

/// One of the game's nodes while it is called.
pub(super) struct Caller<'a, 't> {
    pub turn: &'a mut Turn<'t>,
    pub node: usize,
}

impl Look for Caller<'_, '_> {
    fn facts(&self) -> u64 {
        self.turn.world.facts
    }

    fn argument(&mut self, slot: usize) -> Option<Value> {
        let data = self.turn.node(self.node).data.clone();
        let (Some(Argument::Expr(expr)), Target::Game(game)) =
            (data.arguments.get(slot)?, &data.target)
        else {
            return None;
        };
        let ty = self.turn.source(self.node).tree().game_nodes[*game as usize].parameters[slot].ty;
        self.turn.evaluate(self.node, expr).narrowed().coerce(ty)
    }
}

impl Act for Caller<'_, '_> {
    fn world(&mut self) -> &mut World {
        self.turn.world
    }

    fn state(&mut self) -> &mut [u8] {
        &mut self.turn.run(self.node).state
    }

    fn children(&self) -> usize {
        self.turn.children(self.node).len()
    }

    fn time(&self) -> (Duration, f32) {
        (Duration::from_nanos(self.turn.board.clock), seconds(self.turn.dt))
    }

    fn set_argument(&mut self, slot: usize, value: Value) {
        if let Some(Argument::Key(key)) = self.turn.node(self.node).data.arguments[slot] {
            self.turn.write(self.node, key, value);
        }
    }

    fn random(&mut self) -> f32 {
        self.turn.board.random.unit()
    }

    fn send(&mut self, to: To, event: &'static str, value: Option<Value>) {
        self.turn.send(to, event, value);
    }

    fn request(&mut self, change: Change) {
        self.turn.board.requests.push(change);
    }
}
