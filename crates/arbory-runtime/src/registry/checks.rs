//! Checks that the registry would still be whole after a set of edits.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::{Registered, Registry};
use crate::blob::{Blob, CallFault, CallProblem, KeyData, TreeData, check_calls};
use crate::error::Error;
use crate::limits;
use crate::model::{Scope, TreeId};
use crate::nodes::Host;

/// By id: the new tree, or `None` to remove the one that is there.
type Edits<H> = BTreeMap<TreeId, Option<Registered<H>>>;

impl<H: Host> Registry<H> {
    pub(super) fn check(&self, edits: &Edits<H>, errors: &mut Vec<Error>) {
        let find = |id: TreeId| match edits.get(&id) {
            Some(edit) => edit.as_ref().map(|tree| tree.blob.tree()),
            None => self.get(id).map(Blob::tree),
        };
        let new_trees = || edits.values().flatten().map(|tree| tree.blob.tree());

        let mut names = BTreeSet::new();
        for tree in new_trees() {
            let kept = self.names.get(&tree.name).is_some_and(|id| !edits.contains_key(id));
            if kept || !names.insert(&tree.name) {
                errors.push(Error::NameTaken { tree: tree.name.clone() });
            }
        }

        let mut claims: BTreeMap<&str, (&KeyData, &TreeData)> = BTreeMap::new();
        for tree in new_trees() {
            for key in tree.keys_in(Scope::Global) {
                let (held, holder) = claims.entry(&key.name).or_insert_with(|| {
                    let kept = self.globals.get(&key.name).into_iter().flatten();
                    let kept = kept.filter(|(id, _)| !edits.contains_key(id));
                    let fullest = kept.max_by_key(|(_, key)| key.default.is_some());
                    fullest.and_then(|(id, key)| Some((key, find(*id)?))).unwrap_or((key, tree))
                });
                if held.clashes_with(key) {
                    errors.push(Error::key_clash(key, holder, tree));
                } else if held.default.is_none() {
                    (*held, *holder) = (key, tree);
                }
            }
        }

        let name_of =
            |id: TreeId| find(id).map_or_else(|| self.label(id), |tree| tree.name.clone());
        for CallFault { tree, node, problem } in check_calls(self.affected_by(edits), find) {
            errors.push(match problem {
                CallProblem::KeyClash { key, trees } => {
                    let [first, second] = trees.map(name_of);
                    Error::KeyClash { key, first, second }
                }
                problem => Error::BadCall {
                    node: find(tree).map_or(0, |tree| tree.nodes[node].id),
                    tree: name_of(tree),
                    problem: describe(problem, name_of),
                },
            });
        }
    }

    /// The edited trees, and all that call them, directly or not.
    fn affected_by(&self, edits: &Edits<H>) -> BTreeSet<TreeId> {
        let mut waiting: Vec<TreeId> = edits.keys().copied().collect();
        let mut affected: BTreeSet<TreeId> = waiting.iter().copied().collect();
        while let Some(callee) = waiting.pop() {
            let callers =
                self.callers.range((callee, TreeId::MIN)..).take_while(|it| it.0 == callee);
            waiting.extend(callers.map(|it| it.1).filter(|&caller| affected.insert(caller)));
        }
        affected
    }
}

fn describe(problem: CallProblem, name_of: impl Fn(TreeId) -> String) -> String {
    const REBUILD: &str = "build the tree and its subtrees together";
    let past = |limit: usize, what: &str| {
        format!("with its subtrees it is past the limit of {limit} {what}; make it smaller")
    };
    match problem {
        CallProblem::MissingTree(callee) => format!(
            "it calls tree `{}`, which would not be registered; register or unregister the two together",
            name_of(callee)
        ),
        CallProblem::Cycle(trees) => {
            let names: Vec<String> =
                trees.iter().chain(trees.first()).map(|&it| name_of(it)).collect();
            format!("it closes a cycle of calls, {}; remove one of them", names.join(" -> "))
        }
        CallProblem::UnknownParameter(name) => {
            format!("it binds `{name}`, which is not a `param` key of its subtree; {REBUILD}")
        }
        CallProblem::WrongBinding { parameter, wanted, given } => {
            format!(
                "it binds `{parameter}`, of type {wanted}, to a value of type {given}; {REBUILD}"
            )
        }
        CallProblem::NotATest => {
            "it must be a test, but could give running or end the tree; `arbory check` says more"
                .to_string()
        }
        CallProblem::KeyClash { key, .. } => format!("its subtrees disagree on `{key}`; {REBUILD}"),
        CallProblem::TooManyNodes => past(limits::NODES, "nodes"),
        CallProblem::TooDeep => past(limits::DEPTH, "levels"),
        CallProblem::TooManyTerms => past(limits::TERMS, "keys and terms"),
    }
}
