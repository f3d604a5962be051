//! Scripts as nodes, and the pre- and post-conditions that any node can have.

use arbory_messages::{Message, message};

use super::branch::Branch;
use super::convert::Use;
use super::script::{self, Statement};
use crate::draft::{Node, Origin};
use crate::expr::Expr;

/// The attributes that hold them.
pub(super) const SCRIPTS: [&str; 8] = [
    "_failureIf",
    "_successIf",
    "_skipIf",
    "_while",
    "_onHalted",
    "_onSuccess",
    "_onFailure",
    "_post",
];

/// How a skip differs for a node that is tested as it starts.
pub(super) fn tested_afresh() -> Message {
    message!("import-tested-afresh")
}

/// The script in one of a node's attributes.
pub(super) struct Script<'a> {
    statements: Vec<Statement<'a>>,
    /// Its text is the attribute.
    pub origin: Origin,
}

impl<'a> Script<'a> {
    pub fn new(it: &mut Use<'a, '_>, attribute: &str) -> Option<Self> {
        let text = it.text(attribute)?;
        let statements = script::parse(text, &|name| it.converter.project.key(name));
        let origin = Origin { text: format!("{attribute}=\"{text}\"").into(), ..it.origin };
        if statements.iter().any(|statement| statement.was_regrouped) {
            it.infer(message!("import-regrouped"));
        }
        Some(Self { statements, origin })
    }

    /// A *test* that makes its assignments, and succeeds.
    pub fn effects(self) -> Branch {
        let steps = self.statements.into_iter().map(|it| step(it, &self.origin));
        Branch::in_turn(steps.collect(), &self.origin)
    }

    /// A *test* that makes its assignments, and succeeds if its last value is as wanted.
    pub fn test(mut self, wanted: bool) -> Branch {
        let last = self.statements.pop_if(|it| it.target.is_none());
        let value = match (last, self.statements.last()) {
            (Some(last), _) => last.value,
            (None, Some(Statement { target: Some(key), .. })) => Expr::Key(key.clone()),
            (None, _) => Expr::Unconverted(message!("import-empty-script")),
        };
        // A stand-in is for the script as it was written, not for its opposite.
        let check = Branch::from(Node::check(value, &self.origin));
        let check = match wanted {
            true => check,
            false => check.under(Node::built_in("Invert", &self.origin)),
        };
        let steps = self.statements.into_iter().map(|it| step(it, &self.origin));
        Branch::in_turn(steps.chain([check]).collect(), &self.origin)
    }

    /// Its value, if it is no more than one.
    fn expression(&self) -> Option<Expr> {
        match &self.statements[..] {
            [Statement { target: None, value, .. }] => Some(value.clone()),
            _ => None,
        }
    }
}

fn step(statement: Statement<'_>, script: &Origin) -> Branch {
    let origin = Origin { text: statement.text.into(), ..*script };
    let node = match (statement.target, statement.value) {
        (_, Expr::Unconverted(why)) => Node::unconverted(why, &origin),
        (Some(key), value) => Node::set(key, value, &origin),
        (None, _) => Node::built_in("NoOp", &origin).mark(message!("import-no-assignment")),
    };
    node.into()
}

/// Puts a node's conditions round it. The outermost is the one that the library looks at first.
pub(super) fn apply(it: &mut Use<'_, '_>, mut branch: Branch) -> Branch {
    let skips_beneath = branch.traits.may_skip;
    if let Some(script) = Script::new(it, "_onHalted") {
        branch = on_abort(it, branch, script.effects());
    }
    if let Some(script) = Script::new(it, "_while") {
        let origin = script.origin.clone();
        branch = match script.expression() {
            Some(test) => branch.enabled(test, &origin),
            None => {
                let mut branch = branch.only_if(script.test(true), "optional", &origin);
                branch.node = branch.node.with("dynamic", Expr::Bool(true));
                branch
            }
        };
    }
    for (attribute, result) in
        [("_skipIf", "optional"), ("_successIf", "success"), ("_failureIf", "failure")]
    {
        let Some(script) = Script::new(it, attribute) else { continue };
        let origin = script.origin.clone();
        it.differs_if(skips_beneath, tested_afresh());
        // A test is asked only once a run, and stays a test in these forms.
        let (is_test, is_plain) = (branch.traits.is_test, !branch.traits.may_skip);
        branch = match (result, script.expression()) {
            ("optional", Some(test)) if is_test => branch.enabled(test.negated(), &origin),
            ("success", _) if is_test && is_plain => {
                Branch::new(Node::built_in("Selector", &origin), [script.test(true), branch])
            }
            ("failure", _) if is_test && is_plain => {
                script.test(false).followed_by(branch, &origin)
            }
            _ => branch.only_if(script.test(false), result, &origin),
        };
    }
    for (attribute, result) in
        [("_onSuccess", "success"), ("_onFailure", "failure"), ("_post", "any")]
    {
        if let Some(script) = Script::new(it, attribute) {
            branch = branch.then_on(result, script.effects(), &it.origin);
        }
    }
    branch
}

/// Ticks a test if a branch is aborted, but not if it finishes.
fn on_abort(it: &mut Use<'_, '_>, branch: Branch, cleanup: Branch) -> Branch {
    let key = it.helper("finished", "Tells a finish from an abort.", None);
    let (origin, may_skip) = (&it.origin, branch.traits.may_skip);
    let body = branch.then_on("any", Branch::set(&key, Expr::Bool(true), origin), origin);
    let finished = Branch::from(Node::check(Expr::Key(key.clone()), origin));
    let finished = finished.followed_by(Branch::set(&key, Expr::Bool(false), origin), origin);
    let cleanup = Branch::new(it.node("Selector"), [finished, cleanup]);
    Branch::new(it.node("Finally"), [body, cleanup])
        .skipping(may_skip)
        .mark_if(may_skip, message!("import-halted-and-skipped"))
}
