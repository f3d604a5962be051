//! Bounds the copying of the game's defaults.
//!
//! A blob holds a parameter's default at each use that leaves it out, and its name too, and the
//! members of each enum that it uses. So a small file with many uses of one wordy declaration
//! could otherwise ask for gigabytes.

use arbory_messages::{Message, message, quote};
use arbory_runtime::{Declaration, EnumDefinition, Parameter, Value};

use crate::asset::Span;
use crate::report::Report;

/// The values that each use may have for nothing. No ordinary node needs more.
const FOR_EACH_USE: usize = 32;
/// The values that all of a project's uses may have beyond that.
const SHARED: usize = 1 << 20;
/// Text counts as one more value for each so many bytes.
const BYTES_IN_A_VALUE: usize = 64;

pub(crate) fn help() -> Message {
    message!("check-copies-help")
}

/// How much of its limit a project has used.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    spent: usize,
    refused: bool,
}

/// Why a use cannot have its defaults.
pub(crate) enum Refusal {
    /// It is the first past the limit; this is the message.
    First(Message),
    /// An earlier use was, and has the error.
    Repeat,
}

impl Refusal {
    pub fn report(self, span: Span, report: &mut Report) {
        match self {
            Self::First(message) => report.error("limit", span, message, help()),
            Self::Repeat => report.excuse(),
        }
    }
}

impl Allowance {
    /// How much has been used. Compare it before and after a check.
    pub fn spent(&self) -> usize {
        self.spent
    }

    /// Counts again what an earlier check used, unless that leaves no room.
    pub fn spend_again(&mut self, amount: usize) -> bool {
        let has_room = self.spent + amount < SHARED;
        self.spent += if has_room { amount } else { 0 };
        has_room
    }

    /// Whether it has run out, so that what a check finds depends on the checks before it.
    pub fn is_spent(&self) -> bool {
        self.spent >= SHARED
    }
    /// Counts what one use of `node` copies. `given` is asked of each parameter, with its position.
    pub fn take(
        &mut self,
        node: &Declaration,
        given: impl Fn(usize, &Parameter) -> bool,
    ) -> Result<(), Refusal> {
        let parameters = node.parameters.iter().enumerate();
        let omitted = parameters.filter(|&(slot, it)| !given(slot, it)).map(|(_, it)| it);
        let names = node.parameters.iter().map(|it| it.name.len() / BYTES_IN_A_VALUE);
        let earlier = node.was.iter().map(|it| 1 + it.len() / BYTES_IN_A_VALUE);
        self.spend(omitted.flat_map(sizes).chain(names).chain(earlier), "parameters", &node.name)
    }

    /// Counts what one tree that uses an enum copies. `renames` are members with earlier names.
    pub fn take_enum<'a>(
        &mut self,
        definition: &EnumDefinition,
        renames: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Refusal> {
        let renames = renames.map(|(new, old)| 1 + (new.len() + old.len()) / BYTES_IN_A_VALUE);
        let members = definition.members.iter().map(|it| 1 + it.len() / BYTES_IN_A_VALUE);
        self.spend(
            members.chain(renames).chain([definition.name.len() / BYTES_IN_A_VALUE]),
            "members",
            &definition.name,
        )
    }

    fn spend(
        &mut self,
        mut sizes: impl Iterator<Item = usize>,
        parts: &str,
        owner: &str,
    ) -> Result<(), Refusal> {
        let room = FOR_EACH_USE + SHARED - self.spent;
        // Stops once it is past the room, so that a refusal is quick.
        let total = sizes
            .try_fold(0, |total, size| Some(total + size).filter(|&total: &usize| total <= room));
        if let Some(total) = total {
            self.spent += total.saturating_sub(FOR_EACH_USE);
            return Ok(());
        }
        self.spent = SHARED;
        if std::mem::replace(&mut self.refused, true) {
            return Err(Refusal::Repeat);
        }
        Err(Refusal::First(message!(
            "check-copies",
            parts = parts,
            owner = quote(owner),
            limit = SHARED
        )))
    }
}

/// The size of a parameter's default, and then of each item in it.
fn sizes(parameter: &Parameter) -> impl Iterator<Item = usize> {
    let size = |value: Option<&Value>| match value {
        Some(Value::String(text)) => 1 + text.len() / BYTES_IN_A_VALUE,
        _ => 1,
    };
    let items = match &parameter.default {
        Some(Value::List(_, items)) => &items[..],
        _ => &[],
    };
    [parameter.default.as_ref()].into_iter().chain(items.iter().map(Some)).map(size)
}
