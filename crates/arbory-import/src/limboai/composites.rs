//! LimboAI's composites.

use std::mem;

use arbory_messages::message;

use super::task::{Converted, Task};
use super::tree::Converter;
use crate::draft::{Node, helper};
use crate::expr::Expr;

impl Converter<'_> {
    /// It leaves the children where they are if it gives no node.
    pub fn composite(&mut self, task: &Task<'_>, children: &mut Vec<Node>) -> Converted {
        // The task that was running is aborted only after the one that takes over has ticked.
        let dynamic = |kind| {
            task.node(kind).with("dynamic", Expr::Bool(true)).with("overlap", Expr::Bool(true))
        };
        let (node, succeeds_if_empty) = match task.class() {
            "BTSequence" => (task.node("Sequence"), true),
            "BTSelector" => (task.node("Selector"), false),
            "BTDynamicSequence" => (dynamic("Sequence"), true),
            "BTDynamicSelector" => (dynamic("Selector"), true),
            "BTRandomSequence" => (task.node("RandomSequence"), true),
            "BTRandomSelector" => (task.node("RandomSelector"), false),
            "BTProbabilitySelector" if task.flag("abort_on_failure")? && !children.is_empty() => {
                return Ok(self.single_draw(task, mem::take(children)));
            }
            "BTProbabilitySelector" => (task.node("ProbabilitySelector"), false),
            "BTParallel" => return self.parallel(task, children),
            _ => return Err(task.lacks("script")),
        };
        Ok(match (children.is_empty(), succeeds_if_empty) {
            (false, _) => node.over(mem::take(children)),
            (true, true) => task.node("NoOp"),
            (true, false) => Node::fail(&task.origin),
        })
    }

    /// Ours draws again after a failure, so each child hides its failure in a key.
    fn single_draw(&mut self, task: &Task<'_>, children: Vec<Node>) -> Node {
        let note = "Whether the child that was drawn has failed.";
        let failed = helper(&mut self.scope.helpers, "draw_failed", note, None);
        let set = |value| Node::set(failed.clone(), Expr::Bool(value), &task.origin);
        let hiding = |mut child: Node| Node {
            weight: child.weight.take(),
            ..task.node("Selector").over([child, set(true)])
        };
        let draw = task.node("ProbabilitySelector").over(children.into_iter().map(hiding));
        let check = Node::check(Expr::Key(failed.clone()).negated(), &task.origin);
        task.node("Sequence").over([set(false), draw, check])
    }

    fn parallel(&mut self, task: &Task<'_>, children: &mut Vec<Node>) -> Converted {
        // A count is only looked at when a child gives that result.
        let successes = task.int("num_successes_required", 1)?.max(1);
        let failures = task.int("num_failures_required", 1)?.max(1);
        let (repeats, count) = (task.flag("repeat")?, children.len() as i64);
        if count == 0 {
            let for_ever = task.node("Repeat").over([task.node("NoOp")]);
            return Ok(if repeats { for_ever } else { Node::fail(&task.origin) });
        } else if count > 1 {
            self.differs(task, message!("import-limbo-parallel-abort"));
        }
        let (parallel, children) = (task.node("Parallel"), mem::take(children).into_iter());
        let first_finish = task.node("Parallel").word("policy", "first_finish");
        let counting = |successes| {
            task.node("Parallel")
                .with("successes", Expr::Int(successes))
                .with("failures", Expr::Int(failures))
        };
        let looping = |until: Option<&'static str>| {
            move |child| {
                until
                    .into_iter()
                    .fold(task.node("Repeat"), |it, word| it.word("until", word))
                    .over([child])
            }
        };
        Ok(match (successes, failures, repeats) {
            (1, 1, _) => first_finish.over(children),
            (_, 1, true) if successes > count => {
                first_finish.over(children.map(looping(Some("failure"))))
            }
            (1, _, true) if failures > count => {
                first_finish.over(children.map(looping(Some("success"))))
            }
            (_, _, true) if successes.min(failures) > count => {
                parallel.over(children.map(looping(None)))
            }
            (_, _, true) => counting(successes.min(count))
                .with("dynamic", Expr::Bool(true))
                .over(children)
                .mark(message!("import-limbo-parallel-repeat")),
            _ if successes > count => task
                .node("AlwaysFail")
                .over([parallel.with("failures", Expr::Int(failures)).over(children)]),
            (_, 1, _) if successes == count => parallel.over(children),
            (1, _, _) if failures >= count => {
                parallel.word("policy", "first_success").over(children)
            }
            _ if successes + failures <= count => {
                counting(successes).over(children).mark(message!("import-limbo-parallel-tie"))
            }
            _ if successes + failures > count + 1 => {
                counting(successes).over(children).mark(message!("import-limbo-parallel-early"))
            }
            _ => counting(successes).over(children),
        })
    }
}
