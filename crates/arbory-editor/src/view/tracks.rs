//! The children of a `Timeline`, on its axis of time.

use arbory_compiler::asset::Literal;
use arbory_compiler::text::syntax::Node;
use arbory_runtime::kinds::Kind;
use serde::Serialize;

use crate::catalogue::Catalogue;
use crate::formula::Formulas;
use crate::outline::{Entry, Outline};
use arbory_runtime::Sort;

/// A `Timeline`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TimelineView {
    /// Its `seconds`.
    pub length: Option<Time>,
    /// One for each child.
    pub tracks: Vec<Track>,
}

/// A child of a `Timeline`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Track {
    /// Its key.
    pub node: u32,
    /// When it starts.
    pub starts: Time,
    /// When it is aborted.
    pub ends: Option<Time>,
    /// Whether it can be given an `ends`. A game's node may have a parameter of that name.
    pub may_end: bool,
    /// For how long it runs if it is left alone, where that is known: a test takes no time.
    pub lasts: Option<f64>,
}

/// A point on the axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Time {
    /// The seconds while all keys have their defaults; none if only the game can tell.
    pub seconds: Option<f64>,
    /// Whether another number can be written in its place without the loss of an expression.
    pub movable: bool,
}

pub(super) fn timeline<'a>(
    catalogue: &Catalogue<'a>,
    outline: &Outline<'a>,
    top: &Entry<'a>,
) -> TimelineView {
    let mut formulas = Formulas::new(catalogue, outline.tree);
    let mut time = |node: &Node, name| {
        let setting = node.property(name)?;
        Some(Time {
            seconds: formulas.usual(setting),
            movable: matches!(setting.value, Literal::Int(_) | Literal::Float(_)),
        })
    };
    let length = time(top.node, "seconds");
    let track = |&Entry { node, key, .. }: &Entry<'_>| {
        let [may_start, may_end] = ["starts", "ends"].map(|it| catalogue.is_time(node, it));
        let is_test = match catalogue.built_in(&node.name.value) {
            Some(info) => info.traits.testable && node.children().is_empty(),
            None => catalogue
                .declaration(&node.name.value)
                .is_some_and(|it| matches!(it.sort, Sort::Condition | Sort::Instant)),
        };
        let waits = time(node, "seconds").filter(|_| catalogue.is(node, Kind::Wait));
        Track {
            node: key,
            starts: time(node, "starts")
                .filter(|_| may_start)
                .unwrap_or(Time { seconds: Some(0.0), movable: may_start }),
            ends: time(node, "ends").filter(|_| may_end),
            may_end,
            lasts: if is_test { Some(0.0) } else { waits.and_then(|it| it.seconds) },
        }
    };
    TimelineView { length, tracks: outline.children(Some(top)).into_iter().map(track).collect() }
}
