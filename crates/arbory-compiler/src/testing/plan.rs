//! A test that has passed its checks, and how it is run.

use arbory_runtime::blob::{Expr, KeyData, Op, Query, Term};
use arbory_runtime::{Blob, Declaration, Error, Observer, Registry, Status, TreeId, Value};

use super::{Coverage, Driver, Failure, Stubs, Trace};
use crate::asset::{Span, Spanned, TestAsset};

#[derive(Debug, Default)]
pub(super) struct Plan<'a> {
    /// The trees that it starts, and all that they call. Only these are registered, so that a test
    /// takes no longer in a larger project.
    pub blobs: Vec<&'a Blob>,
    pub acts: Vec<Spanned<Act<'a>>>,
}

/// A step with its names looked up.
#[derive(Debug)]
pub(super) enum Act<'a> {
    Start(TreeId),
    Stub(&'a Declaration, Vec<Status>),
    Set(&'a KeyData, Value),
    Send(&'a str),
    Tick { count: u64, status: Option<&'a Spanned<Status>>, trace: Option<Spanned<Trace>> },
    Expect(Query),
    Stop { trees: Vec<TreeId>, trace: Option<Spanned<Trace>> },
}

impl Plan<'_> {
    pub fn run<D: Driver>(
        &self,
        test: &TestAsset,
        coverage: Option<&mut Coverage>,
    ) -> Result<(), Failure> {
        let stubs = Stubs::new(self.declarations());
        let mut registry = Registry::new(stubs.nodes());
        let driver = registry
            .register_all(self.blobs.iter().copied().cloned())
            .and_then(|()| D::new(registry, test.seed))
            .map_err(|error| Failure::refusal(test.name.span, &error))?;
        let mut run = Run { test, driver, stubs, coverage, ticks: 0 };
        for Spanned { value: act, span } in &self.acts {
            let failure =
                run.act(act, *span).unwrap_or_else(|it| Some(Failure::refusal(*span, &it)));
            if let Some(failure) = failure {
                return Err(Failure { tick: run.ticks, ..failure });
            }
        }
        Ok(())
    }

    fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        let of_steps = self.acts.iter().flat_map(|act| match &act.value {
            Act::Stub(declaration, _) => std::slice::from_ref(*declaration),
            Act::Expect(query) => &query.game_nodes,
            _ => &[],
        });
        self.blobs.iter().flat_map(|blob| &blob.tree().game_nodes).chain(of_steps)
    }
}

struct Run<'a, D> {
    test: &'a TestAsset,
    driver: D,
    stubs: Stubs,
    coverage: Option<&'a mut Coverage>,
    ticks: u64,
}

impl<D: Driver> Run<'_, D> {
    /// Carries out a step, and says how it did not hold if it did not.
    fn act(&mut self, act: &Act<'_>, span: Span) -> Result<Option<Failure>, Error> {
        match act {
            Act::Start(tree) => self.driver.start(*tree)?,
            Act::Stub(node, results) => {
                self.stubs.set(&node.name, results).expect("the test's check allowed this stub");
            }
            Act::Set(key, value) => self.driver.set(key, value.clone())?,
            Act::Send(event) => self.driver.send(event)?,
            Act::Tick { count, status, trace } => {
                return self.tick(*count, *status, trace.as_ref());
            }
            Act::Expect(query) => return self.expect(query, span),
            Act::Stop { trees, trace } => {
                let Self { driver, stubs, coverage, .. } = self;
                let (stopped, got) = stubs.trace(|| driver.stop(trees, observer(coverage)));
                stopped?;
                return Ok(trace.as_ref().and_then(|it| Failure::trace(it.span, &it.value, &got)));
            }
        }
        Ok(None)
    }

    fn tick(
        &mut self,
        count: u64,
        status: Option<&Spanned<Status>>,
        trace: Option<&Spanned<Trace>>,
    ) -> Result<Option<Failure>, Error> {
        let Self { test, driver, stubs, coverage, ticks } = self;
        let mut tick = || {
            *ticks += 1;
            driver.tick(test.dt, observer(coverage))
        };
        (1..count).try_for_each(|_| tick().map(drop))?;
        let (given, calls) = stubs.trace(tick);
        let given = given?;

        let wrong_status = status.filter(|wanted| Some(wanted.value) != given);
        let wrong_status = wrong_status.map(|it| Failure::status(it.span, it.value, given));
        let wrong_trace = trace.and_then(|it| Failure::trace(it.span, &it.value, &calls));
        Ok(match (wrong_trace, wrong_status) {
            (Some(failure), Some(Failure { wanted, got, .. })) => {
                Some(failure.note(format!("also wanted {wanted}, got {got}")))
            }
            (None, Some(failure)) => Some(failure.note(format!("the tick's trace: {calls}"))),
            (failure, None) => failure,
        })
    }

    fn expect(&mut self, query: &Query, span: Span) -> Result<Option<Failure>, Error> {
        if self.driver.evaluate(query)? == Value::Bool(true) {
            return Ok(None);
        }
        let mut read = |keys: Vec<KeyData>, term: Term| {
            let expr = Expr { terms: vec![term], text: String::new() };
            self.driver.evaluate(&Query { keys, game_nodes: Vec::new(), expr })
        };
        let mut values = Vec::new();
        if query.expr.terms.contains(&Term::Op(Op::Now)) {
            values.push((Op::Now.word(), read(Vec::new(), Term::Op(Op::Now))?));
        }
        for key in query.keys.iter().take(Failure::MOST_KEYS + 1) {
            values.push((&key.name, read(vec![key.clone()], Term::Key(0))?));
        }
        Ok(Some(Failure::expectation(span, &query.expr.text, &values)))
    }
}

fn observer<'a>(coverage: &'a mut Option<&mut Coverage>) -> Option<&'a mut dyn Observer> {
    coverage.as_deref_mut().map(|coverage| coverage as _)
}
