//! A node's `weight` and those of its siblings, against a key that it reads.

use std::collections::{BTreeMap, BTreeSet};

use arbory_compiler::asset::{Literal, Setting};
use arbory_messages::{message, quote};
use arbory_runtime::blob::{Expr, Term};
use arbory_runtime::{Type, Value};
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::formula::{Formulas, number};
use crate::outline::Outline;
use crate::refused::{Result, refuse};
use crate::snapshot::Snapshot;

/// Into how many steps the axis is cut, at most.
const STEPS: u32 = 80;
const MOST_CURVES: usize = 8;

/// What to plot. Whatever is left out is chosen to fit.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlotRequest {
    /// The tree.
    pub tree: String,
    /// The node whose weight it is.
    pub node: u32,
    /// The weight as it is being typed.
    pub weight: Option<String>,
    /// The key for the axis.
    pub key: Option<String>,
    /// The ends of the axis, as typed.
    pub range: [Option<String>; 2],
    /// Values for the other keys, as typed.
    pub held: BTreeMap<String, String>,
}

/// Weights, each at the same values of one key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Plot {
    /// The key on the axis.
    pub key: String,
    /// All the keys that could be on it.
    pub keys: Vec<String>,
    /// Its values, in order. A bool has 0 and 1.
    pub xs: Vec<f64>,
    /// The node's own first. A sibling whose weight cannot be plotted is left out.
    pub curves: Vec<Curve>,
    /// The other keys that the curves read, each with its type and its default.
    pub held: Vec<(String, String, String)>,
}

/// One node's weight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Curve {
    /// The node.
    pub node: u32,
    /// One for each of [`Plot::xs`]; none where the weight is not a finite number.
    pub ys: Vec<Option<f64>>,
}

impl Snapshot {
    /// The plot of a weight; none if that reads no key at all.
    ///
    /// # Errors
    ///
    /// If the weight depends on chance or on the clock, or a typed value cannot be read.
    pub fn plot(&self, request: &PlotRequest) -> Result<Option<Plot>> {
        let catalogue = Catalogue::new(&self.files);
        let outline = Outline::new(catalogue.tree(&request.tree)?);
        let (mut formulas, entry) =
            (Formulas::new(&catalogue, outline.tree), outline.get(request.node)?);
        let typed = request.weight.clone().map(|it| Setting::from(Literal::Text(it)));
        let Some(weight) = typed.as_ref().or(entry.node.property("weight")) else {
            return Ok(None);
        };
        let own = formulas.compile(weight)?;
        let siblings =
            outline.children(outline.parent(entry)).into_iter().filter(|it| it.key != entry.key);
        let siblings = siblings.filter_map(|it| {
            let unset = Ok(Expr::constant(1.0_f32.into()));
            let weight = it.node.property("weight").map_or(unset, |it| formulas.compile(it));
            Some((it.key, weight.ok()?))
        });
        let exprs =
            Vec::from_iter([(entry.key, own)].into_iter().chain(siblings).take(MOST_CURVES));

        let (input, own) = (|it: u32| &formulas.inputs[it as usize], &exprs[0].1);
        let type_of =
            |it| input(it).ty.filter(|it| matches!(it, Type::Float | Type::Int | Type::Bool));
        let mut axes =
            Vec::from_iter(keys_in(own).into_iter().filter_map(|it| Some((it, type_of(it)?))));
        // A constant only tunes the curve, and a bool has no curve to show.
        axes.sort_by_key(|&(it, ty)| (input(it).is_constant, ty == Type::Bool));
        let chosen = axes.iter().find(|it| Some(&input(it.0).name) == request.key.as_ref());
        let Some(&(axis, ty)) = chosen.or(axes.first()) else {
            return if keys_in(own).is_empty() {
                Ok(None)
            } else {
                refuse(message!("plot-no-number"))
            };
        };
        let others: BTreeSet<u32> =
            exprs.iter().flat_map(|it| keys_in(&it.1)).filter(|&it| it != axis).collect();
        let value_of = |key: u32| {
            let typed = request.held.get(&input(key).name).filter(|_| key != axis);
            Ok((key, formulas.read(key, typed.map(String::as_str))?))
        };
        let given = [axis].into_iter().chain(others.iter().copied()).map(value_of);
        let given = given.collect::<Result<Vec<_>>>()?;
        let weight_at = |expr: &Expr, x: f64| {
            let x: Value = match ty {
                Type::Bool => (x > 0.0).into(),
                Type::Int => (x as i64).into(),
                _ => (x as f32).into(),
            };
            formulas.evaluate(expr, &[&[(axis, x)], &given[1..]].concat())
        };

        let xs = samples(ty, range(request, own, &given, |x| weight_at(own, x))?);
        let curve = |(node, expr): &(u32, Expr)| Curve {
            node: *node,
            ys: xs.iter().map(|&x| weight_at(expr, x)).collect(),
        };
        let held = others.iter().map(|&it| input(it));
        Ok(Some(Plot {
            key: input(axis).name.clone(),
            keys: axes.iter().map(|it| input(it.0).name.clone()).collect(),
            curves: exprs.iter().map(curve).collect(),
            held: held
                .map(|it| (it.name.clone(), it.type_name.clone(), it.default.clone()))
                .collect(),
            xs,
        }))
    }
}

fn keys_in(expr: &Expr) -> BTreeSet<u32> {
    expr.terms
        .iter()
        .filter_map(|it| if let Term::Key(key) = it { Some(*key) } else { None })
        .collect()
}

/// Unless its ends are typed, the axis spans 0, 1 and the numbers in the weight. Its curve bends among those,
/// or near a sum of them, so the axis is twice as long if the curve levels off within that.
fn range(
    request: &PlotRequest,
    weight: &Expr,
    given: &[(u32, Value)],
    weight_at: impl Fn(f64) -> Option<f64>,
) -> Result<[f64; 2]> {
    let numbers = weight.terms.iter().filter_map(|term| match term {
        Term::Constant(value) => number(value),
        Term::Key(key) => number(&given.iter().find(|it| it.0 == *key)?.1),
        _ => None,
    });
    let mut fitted =
        numbers.fold([0.0, 1.0], |[low, high]: [f64; 2], it| [low.min(it), high.max(it)]);
    let [at_end, further, far] = [1.0, 2.0, 4.0].map(|times| weight_at(times * fitted[1]));
    if at_end != further && further == far {
        fitted[1] *= 2.0;
    }
    let end = |side: usize| match &request.range[side] {
        None => Ok(fitted[side]),
        Some(text) => match text.trim().parse::<f64>() {
            Ok(end) if end.abs() < 1e15 => Ok(end),
            _ => refuse(message!("plot-bad-end", typed = quote(text))),
        },
    };
    match [end(0)?, end(1)?] {
        [from, to] if from < to => Ok([from, to]),
        _ => refuse(message!("plot-empty-range")),
    }
}

fn samples(ty: Type, [from, to]: [f64; 2]) -> Vec<f64> {
    if ty == Type::Bool {
        return vec![0.0, 1.0];
    }
    let all = (0..=STEPS).map(|step| from + (to - from) * f64::from(step) / f64::from(STEPS));
    let mut xs = Vec::from_iter(all.map(|x| if ty == Type::Int { x.round() } else { x }));
    xs.dedup();
    xs
}
