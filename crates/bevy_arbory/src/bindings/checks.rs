//! Finding bindings that miss their keys.
//!
//! A tree need not declare every bound key. So a binding is wrong only if no tree declares its key, or if
//! a tree that did has renamed the key or changed its scope.

use arbory::{Blob, Error};
use arbory_runtime::blob::KeyData;
use disqualified::ShortName;

use crate::Agents;

pub(super) struct BindingCheck {
    key: &'static str,
    component: ShortName<'static>,
    /// The fingerprint of the trees that it was last checked against.
    trees: u64,
    /// Those of them that declare the key.
    users: Vec<Blob>,
    /// Whether a report has been made since the key was last found.
    is_reported: bool,
    /// A report that waits for an agent with the component, since its tree may be loaded later.
    pending: Option<Error>,
}

fn agent_keys(blob: &Blob) -> impl Iterator<Item = &KeyData> {
    blob.tree().agent_keys()
}

fn agent_key<'a>(blob: &'a Blob, name: &str) -> Option<&'a KeyData> {
    agent_keys(blob).find(|key| key.name == name)
}

impl BindingCheck {
    pub fn new<C>(key: &'static str) -> Self {
        let component = ShortName::of::<C>();
        Self { key, component, trees: 0, users: Vec::new(), is_reported: false, pending: None }
    }

    /// `is_in_use` says whether an agent that runs has the component.
    pub fn run(&mut self, agents: &mut Agents, is_in_use: impl FnOnce(&Agents) -> bool) {
        if self.trees != agents.crowd.trees_fingerprint() && !agents.awaits_trees() {
            self.trees = agents.crowd.trees_fingerprint();
            self.review(agents);
        }
        let is_slip = |it: &Error| matches!(it, Error::UnboundKey { suggestion: Some(_), .. });
        if let Some(error) = self.pending.take_if(|it| is_slip(it) || is_in_use(agents)) {
            self.is_reported = true;
            agents.crowd.report(error);
        }
    }

    fn review(&mut self, agents: &mut Agents) {
        let trees = agents.registry().trees().cloned();
        let (users, others): (Vec<_>, Vec<_>) =
            trees.partition(|tree| agent_key(tree, self.key).is_some());
        let mut problems = others.iter().filter_map(|tree| {
            let before = self.users.iter().find(|it| it.name() == tree.name());
            let may_be_meant = before.is_some() || (users.is_empty() && !self.is_reported);
            self.renamed_in(tree, before).or_else(|| self.scope_in(tree).filter(|_| may_be_meant))
        });
        let problem = problems.next();
        self.is_reported = users.is_empty() && (self.is_reported || problem.is_some());
        self.pending = (users.is_empty() && !self.is_reported).then(|| {
            Error::unbound_key(self.key, others.iter().flat_map(agent_keys).map(|it| &*it.name))
        });
        self.users = users;
        problem.into_iter().for_each(|problem| self.complain(agents, problem));
    }

    /// The key says that it had the bound name, or a reload has put it in the bound key's place.
    fn renamed_in(&self, tree: &Blob, before: Option<&Blob>) -> Option<String> {
        let heir = agent_keys(tree).find(|key| key.was.iter().any(|it| it == self.key));
        let heir = heir.or_else(|| {
            let (before, ty) = (before?, agent_key(before?, self.key)?.ty);
            let new = || agent_keys(tree).filter(|it| agent_key(before, &it.name).is_none());
            let close = arbory_runtime::closest(self.key, new().map(|it| &*it.name));
            close.and_then(|name| agent_key(tree, name)).or_else(|| new().find(|it| it.ty == ty))
        })?;
        Some(format!(
            "tree `{}` no longer has that key; did you mean `{}`?",
            tree.name(),
            heir.name
        ))
    }

    fn scope_in(&self, tree: &Blob) -> Option<String> {
        let key = tree.tree().keys.iter().find(|key| key.name == self.key)?;
        Some(format!(
            "tree `{}` gives it {} scope; only a key with agent scope can be bound",
            tree.name(),
            key.scope
        ))
    }

    /// Reports a value that the key refused, or that the field cannot take.
    pub fn refuse(&self, agents: &mut Agents, error: Error) {
        self.complain(agents, format!("{error}; make the key and the component agree"));
    }

    fn complain(&self, agents: &mut Agents, problem: String) {
        let Self { key, component, .. } = self;
        agents.complain(format_args!(
            "the game binds the key `{key}` to `{component}`, but {problem}"
        ));
    }
}
