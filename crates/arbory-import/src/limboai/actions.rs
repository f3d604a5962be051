//! LimboAI's own actions and conditions.

use arbory_messages::{Message, message};
use arbory_runtime::Type;

use super::parameters::Parameter;
use super::properties::{get_property, set_property};
use super::task::{Converted, Task, short_number, unsuitable};
use super::tree::Converter;
use super::variant::Variant;
use crate::RemarkKind;
use crate::draft::Node;
use crate::expr::{Expr, Operator};
use crate::report::quote;

/// In the order of `LimboUtility::CheckType`.
const CHECKS: [Operator; 6] = {
    use Operator::*;
    [Equal, Less, LessOrEqual, Greater, GreaterOrEqual, NotEqual]
};

/// In the order of `LimboUtility::Operation`.
const OPERATIONS: [&str; 12] = ["=", "+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^"];

/// A float of 32 bits holds every int up to this.
const EXACT_INTS: u64 = 1 << 24;

impl<'a> Converter<'a> {
    pub fn action(&mut self, task: &Task<'a>) -> Converted {
        let origin = &task.origin;
        Ok(match task.class() {
            "BTFail" => Node::fail(origin),
            "BTWait" => {
                task.node("Wait").with("seconds", Expr::Float(task.number("duration", 1.0)?))
            }
            "BTRandomWait" => random_wait(task)?,
            "BTWaitTicks" => {
                let times = Expr::Int(task.int("num_ticks", 1)?.max(0) + 1);
                task.node("Repeat").with("times", times).over([task.node("NoOp")])
            }
            "BTCheckTrigger" => {
                let name = task.required("variable")?;
                let is_set = Node::check(self.scope.read(name), origin);
                task.node("Sequence")
                    .over([is_set, self.scope.set(name, Expr::Bool(false), origin)])
            }
            "BTCheckVar" => {
                let held = self.scope.read(task.required("variable")?);
                check(task, held, self.value(task)?.0)?
            }
            "BTSetVar" => {
                let (name, (value, ty)) = (task.required("variable")?, self.value(task)?);
                let value = operate(task, value, || Ok(self.scope.read(name)))?;
                if !matches!(value, Expr::Strict(..)) && ty != Some(Type::Int) {
                    self.scope.hint(name, ty);
                }
                self.scope.set(name, value, origin)
            }
            "BTCheckAgentProperty" => {
                let (name, value, ty) = self.property(task, true)?;
                check(task, get_property(name, ty)?, value)?
            }
            "BTSetAgentProperty" => {
                let is_read = !["=", "%"].contains(&task.choice("operation", &OPERATIONS)?);
                let (name, value, ty) = self.property(task, is_read)?;
                set_property(name, ty, operate(task, value, || get_property(name, ty))?, origin)?
            }
            "BTPlayAnimation" => self.play(task)?,
            "BTAwaitAnimation" => {
                let (player, name) = (self.player(task)?, task.required("animation_name")?);
                let limit = task.number("max_time", 1.0)?;
                wait_for(task, &player, name, limit).unwrap_or_else(|| task.node("NoOp"))
            }
            "BTPauseAnimation" => self.player(task)?.leaf("PauseAnimation", task, ""),
            "BTStopAnimation" => {
                let stop =
                    self.player(task)?.leaf("StopAnimation", task, task.text("animation_name")?);
                with_flag(stop, task, "keep_state")?
            }
            "BTCallMethod" => self.call_method(task)?,
            "BTEvaluateExpression" => self.evaluate(task)?,
            "BTConsolePrint" => self.print(task)?,
            "BTSubtree" => self.subtree(task)?,
            _ => return Err(task.lacks("script")),
        })
    }

    /// The name, the value and the type of an agent's property. Only the value shows the type.
    fn property(
        &mut self,
        task: &Task<'a>,
        is_read: bool,
    ) -> Result<(&'a str, Expr, Type), Message> {
        let (name, (value, ty)) = (task.required("property")?, self.value(task)?);
        let ty = match (&value, ty) {
            (Expr::Null, _) => Type::Entity,
            (Expr::List(_), _) => return Err(message!("import-limbo-no-accessor")),
            (Expr::Int(large), _) if large.unsigned_abs() > EXACT_INTS => Type::Int,
            // A whole number is often given for a float, which `GetInt` would cut.
            (_, Some(Type::Int)) if is_read => Type::Float,
            (_, Some(ty)) => ty,
            (_, None) => Type::Float,
        };
        if matches!(value, Expr::Key(_)) || is_read && task.class() == "BTSetAgentProperty" {
            let message =
                message!("import-limbo-property", name = quote(name), ty = ty.to_string());
            self.draft.remark(RemarkKind::Inferred, &task.origin, message);
        }
        Ok((name, value, ty))
    }

    fn play(&mut self, task: &Task<'a>) -> Converted {
        let (player, name) = (self.player(task)?, task.text("animation_name")?);
        let mut play = player.leaf("PlayAnimation", task, name);
        if name.is_empty() {
            play = play.with("animation", Expr::Text(String::new()));
        }
        for (setting, default) in [("speed", 1.0), ("blend", -1.0)] {
            let value = task.number(setting, default)?;
            if value != default {
                play = play.with(setting, Expr::Float(value));
            }
        }
        let play = with_flag(play, task, "from_end")?;
        Ok(match wait_for(task, &player, name, task.number("await_completion", 0.0)?) {
            Some(wait) => task.node("Sequence").over([play, wait]),
            None => play,
        })
    }

    /// LimboAI finds the player once, as the tree is set up, so a plan's path is as good as its node.
    fn player(&mut self, task: &Task<'a>) -> Result<Player<'a>, Message> {
        let lacks = || task.lacks("animation_player");
        let path = match self.parameter(task.get("animation_player").ok_or_else(lacks)?) {
            Some(Parameter::Saved(Variant::Path(path) | Variant::Text(path)))
                if !path.is_empty() =>
            {
                path
            }
            Some(Parameter::Variable(name)) => {
                let planned = self.scope.plan.get(name).and_then(|it| it.value.text());
                match planned.filter(|it| !it.is_empty()) {
                    Some(path) => {
                        let (name, path) = (quote(name), quote(path));
                        self.differs(
                            task,
                            message!("import-limbo-planned-player", name = name, path = path),
                        );
                    }
                    None => return Ok(Player::Unknown(name)),
                }
                planned.unwrap_or_default()
            }
            _ => return Err(lacks()),
        };
        self.scope.has_paths = true;
        Ok(Player::At(path))
    }
}

enum Player<'a> {
    At(&'a str),
    /// The variable that holds it.
    Unknown(&'a str),
}

impl Player<'_> {
    fn leaf(&self, leaf: &'static str, task: &Task<'_>, animation: &str) -> Node {
        let mut node = Node::leaf(leaf, &task.origin);
        if !animation.is_empty() {
            node = node.with("animation", Expr::Text(animation.into()));
        }
        match *self {
            Self::At(path) => node.with("player", Expr::Text(path.into())),
            Self::Unknown(name) => node.mark(message!("import-limbo-player", name = quote(name))),
        }
    }
}

/// `None` if it would not wait. To the add-on, a limit of 0 is no limit.
fn wait_for(task: &Task<'_>, player: &Player<'_>, animation: &str, limit: f64) -> Option<Node> {
    let waits = limit > 0.0 && !animation.is_empty();
    waits.then(|| player.leaf("AwaitAnimation", task, animation).with("limit", Expr::Float(limit)))
}

fn with_flag(node: Node, task: &Task<'_>, name: &'static str) -> Converted {
    Ok(if task.flag(name)? { node.with(name, Expr::Bool(true)) } else { node })
}

fn random_wait(task: &Task<'_>) -> Converted {
    let bounds = match task.get("duration_min_max") {
        // As early versions have it.
        Some(Variant::Made(_, bounds))
            if let [Some(low), Some(high)] =
                bounds.iter().map(short_number).collect::<Vec<_>>()[..] =>
        {
            [low, high]
        }
        Some(_) => return Err(unsuitable("duration_min_max")),
        None => {
            // Setting either bound past the other moves the other too, and the upper is set last.
            let low = task.number("min_duration", 1.0)?;
            let high = task.number("max_duration", low.max(2.0))?;
            [low.min(high), high]
        }
    };
    Ok(task
        .node("Wait")
        .with("seconds", Expr::Call("random", Type::Float, bounds.map(Expr::Float).into())))
}

fn check(task: &Task<'_>, held: Expr, value: Expr) -> Converted {
    let operator = task.choice("check_type", &CHECKS)?;
    let test = match value {
        Expr::List(items) if items.is_empty() => {
            Expr::Len(held.into()).binary(operator, Expr::Int(0))
        }
        value => held.binary(operator, value),
    };
    Ok(Node::check(test, &task.origin))
}

/// The value that a task's `operation` gives.
fn operate(
    task: &Task<'_>,
    value: Expr,
    held: impl FnOnce() -> Result<Expr, Message>,
) -> Result<Expr, Message> {
    match task.choice("operation", &OPERATIONS)? {
        "=" => Ok(value),
        "<<" | ">>" | "&" | "|" | "^" => Err(message!("import-no-bits")),
        sign => Ok(Expr::Strict(sign, Box::new([held()?, value]))),
    }
}
