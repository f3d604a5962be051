//! Works out a tree's numbers without a game, on the real interpreter.

use std::cell::{OnceCell, RefCell};

use arbory_compiler::asset::Setting;
use arbory_compiler::expression::Keys;
use arbory_compiler::report::Report;
use arbory_compiler::testing::{AgentTag, CrowdDriver};
use arbory_messages::message;
use arbory_runtime::blob::{Expr, Op, Query, Term};
use arbory_runtime::{AgentId, Crowd, Declaration, Nodes, Registry, Scope, TreeId, Type, Value};

use crate::catalogue::Catalogue;
use crate::outline::{Key, Tree};
use crate::refused::{Refused, Result, refuse};
use crate::spelling::{shown_default, typed_any};

pub(crate) struct Formulas<'a, 'c> {
    catalogue: &'c Catalogue<'a>,
    /// The tree's keys, and then the calls that have been met. A compiled expression reads each as a key, by its
    /// position here.
    pub inputs: Vec<Input>,
    names: Keys<'a>,
    bench: OnceCell<Option<RefCell<Bench>>>,
}

/// A key, or a call of one of the game's conditions or functions.
pub(crate) struct Input {
    pub name: String,
    pub ty: Option<Type>,
    pub type_name: String,
    /// As a form shows it.
    pub default: String,
    pub is_constant: bool,
    /// A call's node and arguments.
    call: Option<(String, Vec<Term>)>,
}

/// An agent that runs nothing, and its crowd.
type Bench = (Crowd<CrowdDriver>, AgentId);

impl<'a, 'c> Formulas<'a, 'c> {
    pub fn new(catalogue: &'c Catalogue<'a>, tree: Tree<'a>) -> Self {
        let names = catalogue.key_names(tree.keys());
        let input = |key: Key<'_>| Input {
            name: key.name.into(),
            ty: catalogue.type_of(key),
            type_name: key.type_name(),
            default: shown_default(key, tree.source.text()),
            is_constant: key.scope() == Scope::Const,
            call: None,
        };
        Self { catalogue, inputs: tree.keys().map(input).collect(), names, bench: OnceCell::new() }
    }

    /// Compiles a number that depends on nothing but its inputs.
    pub fn compile(&mut self, setting: &Setting) -> Result<Expr> {
        let (mut environment, mut report) =
            (self.catalogue.environment(&self.names), Report::default());
        let expr = environment.parameter("weight", Type::Float, setting, &mut report);
        let mut expr = expr.ok_or_else(|| Refused(message!("plot-broken")))?;
        let nodes = environment.into_game_nodes();
        expr.terms = self.without_calls(&expr.terms, &nodes);
        let reads_clock = |it: &Term| matches!(it, Term::Op(Op::Now | Op::WorldTime));
        if expr.draws() || expr.terms.iter().any(reads_clock) {
            return refuse(message!("plot-unsteady"));
        }
        Ok(expr)
    }

    /// A number with the keys' defaults; `None` if only the game can tell.
    pub fn usual(&mut self, setting: &Setting) -> Option<f64> {
        let expr = self.compile(setting).ok()?;
        let calls =
            |it: &Term| matches!(*it, Term::Key(key) if self.inputs[key as usize].call.is_some());
        self.evaluate(&expr, &[]).filter(|_| !expr.terms.iter().any(calls))
    }

    fn without_calls(&mut self, terms: &[Term], nodes: &[Declaration]) -> Vec<Term> {
        // With where each value that awaits a user starts.
        let (mut kept, mut starts) = (Vec::new(), Vec::new());
        for term in terms {
            let arity = match *term {
                Term::Op(op) => op.arity(),
                Term::Call(node) => nodes[node as usize].parameters.len(),
                _ => 0,
            };
            let start = starts.drain(starts.len() - arity..).next().unwrap_or(kept.len());
            let term = match *term {
                Term::Call(node) => {
                    Term::Key(self.input_for(&nodes[node as usize], kept.split_off(start)))
                }
                _ => term.clone(),
            };
            kept.push(term);
            starts.push(start);
        }
        kept
    }

    fn input_for(&mut self, node: &Declaration, arguments: Vec<Term>) -> u32 {
        let vocabulary = self.catalogue.vocabulary();
        let spell = |term: &Term| match term {
            Term::Constant(value) => Some(vocabulary.spell(value)),
            Term::Key(key) => Some(self.inputs[*key as usize].name.clone()),
            Term::Op(Op::OwnEntity) => Some("self".into()),
            _ => None,
        };
        let spelt: Option<Vec<String>> = arguments.iter().map(spell).collect();
        let mut name = format!("{}({})", node.name, spelt.map_or("…".into(), |it| it.join(", ")));
        let call = Some((node.name.clone(), arguments));
        let known = self.inputs.iter().position(|it| it.call == call);
        known.unwrap_or_else(|| {
            while self.inputs.iter().any(|it| it.name == name) {
                name.push('′');
            }
            let (ty, default) = (node.result(), String::new());
            let type_name = ty.map(|it| vocabulary.spell_type(it)).unwrap_or_default();
            self.inputs.push(Input { name, ty, type_name, default, is_constant: false, call });
            self.inputs.len() - 1
        }) as u32
    }

    /// Reads what was typed for an input, or else its default.
    pub fn read(&self, input: u32, typed: Option<&str>) -> Result<Value> {
        let Input { ty, default, .. } = &self.inputs[input as usize];
        let ty = ty.ok_or_else(|| Refused(message!("plot-broken")))?;
        typed_any(self.catalogue.vocabulary(), ty, typed.unwrap_or(default))
    }

    /// The number, if it is finite. The keys that are not `given` have their defaults.
    pub fn evaluate(&self, expr: &Expr, given: &[(u32, Value)]) -> Option<f64> {
        let mut expr = expr.clone();
        for term in &mut expr.terms {
            if let Term::Key(key) = *term {
                let value = given.iter().find(|it| it.0 == key).map(|it| it.1.clone());
                *term = Term::Constant(value.or_else(|| self.read(key, None).ok())?);
            }
        }
        if let [Term::Constant(value)] = &expr.terms[..] {
            return number(value);
        }
        let bench = self.bench.get_or_init(|| {
            let mut crowd = Crowd::new(Registry::new(Nodes::new()));
            let agent = crowd.spawn_with([] as [TreeId; 0]).ok()?;
            Some((crowd, agent).into())
        });
        let (crowd, agent) = &mut *bench.as_ref()?.borrow_mut();
        let query = Query { keys: Vec::new(), game_nodes: Vec::new(), expr };
        number(&crowd.evaluate(*agent, &query, &mut AgentTag(0)).ok()?)
    }
}

/// A finite int or float, with no more digits than the value has.
pub(crate) fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(it) => Some(it as f64),
        Value::Float(it) if it.is_finite() => it.to_string().parse().ok(),
        _ => None,
    }
}
