//! An expression that a stub works out for each call.

use std::collections::BTreeMap;

use arbory_runtime::blob::{Query, Term};
use arbory_runtime::{Check, Host, Value};

/// A call's inputs, by position.
pub(super) type Inputs = BTreeMap<usize, Value>;

/// An expression on a call's inputs and the agent's keys.
#[derive(Clone, Debug)]
pub(super) struct Formula {
    pub query: Query,
    /// For each of the query's keys, the position of the input that it stands for, if it is one.
    pub positions: Vec<Option<usize>>,
}

impl Formula {
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        self.positions.iter().flatten().copied()
    }

    /// `None` if a reload has taken away a key that it reads.
    pub fn value<H: Host>(&self, inputs: &Inputs, cx: &mut Check<'_, '_, H>) -> Option<Value> {
        let (mut keys, mut terms) = (Vec::new(), Vec::new());
        for (key, position) in self.query.keys.iter().zip(&self.positions) {
            terms.push(match position {
                Some(position) => Term::Constant(inputs.get(position)?.clone()),
                None => Term::Key(keys.len() as u32),
            });
            keys.extend(position.is_none().then(|| key.clone()));
        }
        let mut expr = self.query.expr.clone();
        for term in &mut expr.terms {
            if let Term::Key(key) = *term {
                *term = terms[key as usize].clone();
            }
        }
        cx.query(&Query { keys, game_nodes: Vec::new(), expr }).ok()
    }
}
