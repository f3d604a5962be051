//! LimboAI's decorators.

use std::mem;

use arbory_messages::message;
use arbory_runtime::Type;

use super::task::{Converted, Task};
use super::tree::Converter;
use super::variables::key;
use crate::draft::{Kind, Node};
use crate::expr::{Expr, Operator};

/// The shortest wait that outlasts a tick.
const MOMENT: f64 = 0.000_001;

impl Converter<'_> {
    /// It leaves the child where it is if it gives no node.
    pub fn decorator(&mut self, task: &Task<'_>, child: &mut Vec<Node>) -> Converted {
        let seconds = |name, default| task.number(name, default).map(Expr::Float);
        let given = |test| task.node("Conditional").over([Node::check(test, &task.origin)]);
        let node = match task.class() {
            "BTAlwaysSucceed" if child.is_empty() => task.node("NoOp"),
            "BTAlwaysFail" if child.is_empty() => Node::fail(&task.origin),
            _ if child.is_empty() => {
                Node::fail(&task.origin).mark(message!("import-limbo-no-child"))
            }
            "BTAlwaysSucceed" => task.node("AlwaysSuccess"),
            "BTAlwaysFail" => task.node("AlwaysFail"),
            "BTInvert" => task.node("Invert"),
            "BTRepeatUntilFailure" => task.node("UntilFail"),
            "BTRepeatUntilSuccess" => task.node("UntilSuccess"),
            "BTTimeLimit" => task.node("Timeout").with("seconds", seconds("time_limit", 5.0)?),
            "BTProbability" => {
                given(Expr::Call("chance", Type::Bool, vec![seconds("run_chance", 0.5)?]))
            }
            "BTDelay" => {
                let seconds = Expr::Float(task.number("seconds", 1.0)?.max(MOMENT));
                self.differs(task, message!("import-limbo-delay"));
                task.node("Sequence").over([task.node("Wait").with("seconds", seconds)])
            }
            "BTRunLimit" => {
                let count = task.choice("count_policy", &["success", "failure", "any"])?;
                match task.int("run_limit", 1)? {
                    ..=0 => given(Expr::Bool(false)),
                    limit => return Ok(filter(task, count, child).with("limit", Expr::Int(limit))),
                }
            }
            "BTRepeat" => return repeat(task, child),
            "BTCooldown" => return self.cooldown(task, child),
            "BTForEach" => return self.for_each(task, child),
            // A `BTDecorator` without a script passes its child's result on.
            _ => task.node("Sequence"),
        };
        Ok(node.over(mem::take(child)))
    }

    fn cooldown(&mut self, task: &Task<'_>, child: &mut Vec<Node>) -> Converted {
        let (seconds, origin) = (task.number("duration", 10.0)?.max(0.0), &task.origin);
        let trigger = if task.flag("trigger_on_failure")? { "any" } else { "success" };
        let (starts_cooled, variable) =
            (task.flag("start_cooled")?, task.text("cooldown_state_var")?);
        if task.flag("process_pause")? {
            self.differs(task, message!("import-limbo-pause"));
        }
        if variable.is_empty() {
            let filter = filter(task, trigger, child).with("cooldown", Expr::Float(seconds));
            if !starts_cooled {
                return Ok(filter);
            }
            self.differs(task, message!("import-limbo-start-cooled"));
            let is_ready = Expr::Now.binary(Operator::GreaterOrEqual, Expr::Float(seconds));
            return Ok(task.node("Conditional").over([Node::check(is_ready, origin), filter]));
        }
        // Other tasks and the game may read the variable, or end the cooldown by clearing it.
        if starts_cooled {
            self.differs(task, message!("import-limbo-start-cooled"));
        }
        let until = self.scope.deadline(variable, starts_cooled.then_some(seconds));
        let end = Expr::Strict("+", Box::new([Expr::Now, Expr::Float(seconds)]));
        let start =
            [self.scope.set(variable, Expr::Bool(true), origin), Node::set(until, end, origin)];
        let watched = task.node("Monitor").word("on", trigger).over(mem::take(child));
        let is_ready = Node::check(Expr::Key(key(variable)).negated(), origin);
        let gate = task.node("Conditional").with("dynamic", Expr::Bool(true));
        let gate = gate.over([is_ready, watched.over([task.node("Sequence").over(start)])]);
        Ok(Node { name: Some("Cooldown".into()), ..gate })
    }

    /// Records its uses of variables, which come before its child's.
    pub fn begin_for_each(&mut self, task: &Task<'_>) {
        if let (Ok(list), Ok(item)) = (task.required("array_var"), task.required("save_var")) {
            self.scope.read(list);
            self.scope.write(item);
            self.scope.hint(item, self.scope.ty(list).map(Type::single));
        }
    }

    fn for_each(&mut self, task: &Task<'_>, child: &mut Vec<Node>) -> Converted {
        let (list, item) = (task.required("array_var")?, task.required("save_var")?);
        self.differs(task, message!("import-limbo-for-each"));
        let mut body = mem::take(child);
        if let Some(step) = self.scope.write_through(item, &task.origin) {
            body = vec![task.node("Sequence").over([step]).over(body)];
        }
        let (list, item) = (Expr::Key(key(list)), Expr::Key(key(item)));
        let has_items = Expr::Len(list.clone().into()).binary(Operator::Greater, Expr::Int(0));
        let walk =
            task.node("Iterator").with("list", list).with("item", item).word("until", "failure");
        let gate = task.node("Conditional").word("otherwise", "success");
        Ok(gate.over([Node::check(has_items, &task.origin), walk.over(body)]))
    }
}

/// A wrapper that is blocked starts no run of the `Filter` above it, where theirs fails. A
/// `Sequence` between the two makes that a failure that counts.
fn filter(task: &Task<'_>, count: &'static str, child: &mut Vec<Node>) -> Node {
    let is_wrapper =
        |it: &Node| matches!(it.kind, Kind::BuiltIn("Filter" | "Timeout") | Kind::Call(..));
    let (filter, child) = (task.node("Filter").word("count", count), mem::take(child));
    match count != "success" && child.iter().any(is_wrapper) {
        true => filter.over([task.node("Sequence").over(child)]),
        false => filter.over(child),
    }
}

fn repeat(task: &Task<'_>, child: &mut Vec<Node>) -> Converted {
    let counted = task.node("Repeat").with("times", Expr::Int(task.int("times", 1)?.max(1)));
    Ok(match (task.flag("forever")?, task.flag("abort_on_failure")?) {
        (true, _) => task.node("Repeat").over(mem::take(child)),
        (false, true) => counted.word("until", "failure").over(mem::take(child)),
        (false, false) => task.node("AlwaysSuccess").over([counted.over(mem::take(child))]),
    })
}
