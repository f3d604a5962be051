//! One task of a tree, and its properties.

use std::cell::RefCell;
use std::collections::HashSet;

use arbory_messages::{Message, message};

use super::document::Resource;
use super::variant::Variant;
use crate::draft::{Node, Origin};
use crate::report::quote;

/// A node, or why there is none.
pub(super) type Converted = Result<Node, Message>;

pub(super) struct Task<'a> {
    pub resource: &'a Resource,
    pub origin: Origin,
    /// The properties that have been asked for, so that any other can be reported.
    asked: RefCell<HashSet<&'static str>>,
}

impl<'a> Task<'a> {
    pub fn new(resource: &'a Resource, file: usize) -> Self {
        let origin = Origin { file, line: resource.line, text: resource.text.clone() };
        Self { resource, origin, asked: RefCell::default() }
    }

    pub fn class(&self) -> &'a str {
        &self.resource.class
    }

    pub fn node(&self, kind: &'static str) -> Node {
        Node::built_in(kind, &self.origin)
    }

    pub fn get(&self, name: &'static str) -> Option<&'a Variant> {
        self.asked.borrow_mut().insert(name);
        self.resource.get(name)
    }

    /// A property as `read` takes it, or its default if the file leaves it out.
    fn read<T>(
        &self,
        name: &'static str,
        default: T,
        read: impl Fn(&'a Variant) -> Option<T>,
    ) -> Result<T, Message> {
        self.get(name).map_or(Some(default), read).ok_or_else(|| unsuitable(name))
    }

    pub fn text(&self, name: &'static str) -> Result<&'a str, Message> {
        self.read(name, "", Variant::text)
    }

    /// A text without which the task fails.
    pub fn required(&self, name: &'static str) -> Result<&'a str, Message> {
        Some(self.text(name)?).filter(|it| !it.is_empty()).ok_or_else(|| self.lacks(name))
    }

    pub fn lacks(&self, name: &str) -> Message {
        message!("import-lacks-port", node = quote(self.class()), port = name)
    }

    pub fn flag(&self, name: &'static str) -> Result<bool, Message> {
        self.read(name, false, |it| if let Variant::Bool(flag) = *it { Some(flag) } else { None })
    }

    pub fn number(&self, name: &'static str, default: f64) -> Result<f64, Message> {
        self.read(name, default, short_number)
    }

    pub fn int(&self, name: &'static str, default: i32) -> Result<i64, Message> {
        self.read(name, default, |it| Some(it.number()? as i32)).map(i64::from)
    }

    /// The choice that a property numbers. The first is its default.
    pub fn choice<T: Copy>(&self, name: &'static str, choices: &[T]) -> Result<T, Message> {
        let position = usize::try_from(self.int(name, 0)?).ok();
        position.and_then(|it| choices.get(it).copied()).ok_or_else(|| unsuitable(name))
    }

    pub fn items(&self, name: &'static str) -> Result<&'a [Variant], Message> {
        self.read(name, &[][..], Variant::items)
    }

    /// Its properties, apart from those that every task has and those that have been asked for.
    pub fn others(&self) -> Vec<(&'a str, &'a Variant)> {
        let all = self.resource.properties.iter().map(|(name, value)| (name.as_str(), value));
        let is_common = |name: &str| {
            ["script", "children", "custom_name", "_enabled"].contains(&name)
                || name.starts_with("resource_")
                || name.starts_with("metadata/")
        };
        all.filter(|it| !is_common(it.0) && !self.asked.borrow().contains(it.0)).collect()
    }
}

/// The inspector's steps leave tails such as `0.30000000000000004`, which nobody meant.
pub(super) fn short_number(value: &Variant) -> Option<f64> {
    let number = Some(value.number()?).filter(|it| !it.is_nan())?;
    (number as f32).clamp(f32::MIN, f32::MAX).to_string().parse().ok()
}

pub(super) fn unsuitable(name: &str) -> Message {
    message!("import-limbo-unsuitable", name = quote(name))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Composite,
    Decorator,
    Leaf,
}

impl Family {
    /// `None` for a class that LimboAI does not have, or that says nothing of its children.
    pub fn of(class: &str) -> Option<Self> {
        Some(match class.strip_prefix("BT")? {
            "Composite"
            | "Sequence"
            | "Selector"
            | "DynamicSequence"
            | "DynamicSelector"
            | "RandomSequence"
            | "RandomSelector"
            | "ProbabilitySelector"
            | "Parallel" => Self::Composite,
            "Decorator" | "AlwaysFail" | "AlwaysSucceed" | "Cooldown" | "Delay" | "ForEach"
            | "Invert" | "NewScope" | "Probability" | "Repeat" | "RepeatUntilFailure"
            | "RepeatUntilSuccess" | "RunLimit" | "TimeLimit" => Self::Decorator,
            "Action" | "Condition" | "Subtree" | "CheckTrigger" | "CheckVar" | "SetVar"
            | "CheckAgentProperty" | "SetAgentProperty" | "AwaitAnimation" | "PauseAnimation"
            | "PlayAnimation" | "StopAnimation" | "CallMethod" | "ConsolePrint"
            | "EvaluateExpression" | "Fail" | "RandomWait" | "Wait" | "WaitTicks" => Self::Leaf,
            _ => return None,
        })
    }
}
