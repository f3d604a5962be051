//! Checks that the registry would still be whole after a set of edits.

use crate::limits;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::trees::{Index, Registered, Trees};
use crate::blob::{Blob, CallFault, CallProblem, Claims, TreeData, check_calls};
use crate::error::Error;
use crate::model::{Scope, TreeId};

/// By id: the new tree, or `None` to remove the one that is there.
type Edits = BTreeMap<TreeId, Option<Registered>>;

fn new_trees(edits: &Edits) -> impl Iterator<Item = &TreeData> {
    edits.values().flatten().map(|tree| tree.blob.tree())
}

impl Trees {
    pub(super) fn check(&self, edits: &Edits, errors: &mut Vec<Error>) {
        let find = |id: TreeId| match edits.get(&id) {
            Some(edit) => edit.as_ref().map(|tree| tree.blob.tree()),
            None => self.by_id(id).map(Blob::tree),
        };

        let mut names = BTreeSet::new();
        for tree in new_trees(edits) {
            let kept = self.names.get(&tree.name).is_some_and(|id| !edits.contains_key(id));
            if kept || !names.insert(&tree.name) {
                errors.push(Error::NameTaken { tree: tree.name.clone() });
            }
        }

        self.check_shared_keys(edits, errors);
        self.check_events(edits, errors);

        let mut newly_fitting: BTreeMap<&str, Vec<TreeId>> = BTreeMap::new();
        for (slot, id) in new_trees(edits).filter_map(|tree| Some((tree.fits.as_ref()?, tree.id))) {
            newly_fitting.entry(slot).or_default().push(id);
        }
        let fitting = |slot: &str| {
            let kept = self.fitting(slot).filter(|id| !edits.contains_key(id));
            kept.chain(newly_fitting.get(slot).into_iter().flatten().copied()).collect()
        };
        let name_of =
            |id: TreeId| find(id).map_or_else(|| self.label(id), |tree| tree.name.clone());
        for CallFault { tree, node, problem } in check_calls(self.affected_by(edits), find, fitting)
        {
            errors.push(match problem {
                CallProblem::KeyClash { key, trees } => {
                    let [first, second] = trees.map(name_of);
                    Error::KeyClash { key, first, second }
                }
                CallProblem::Misfit { tree: callee, parameter } => {
                    let slot = find(callee).and_then(|it| it.fits.clone()).unwrap_or_default();
                    Error::WrongSlotParameter {
                        tree: name_of(callee),
                        slot,
                        parameter,
                        caller: name_of(tree),
                    }
                }
                problem => Error::BadCall {
                    node: find(tree).map_or(0, |tree| tree.nodes[node].id),
                    tree: name_of(tree),
                    problem: describe(problem, name_of),
                },
            });
        }
    }

    /// The trees under a name in an index that the edits leave alone.
    fn kept<'a>(
        &'a self,
        index: &'a Index,
        name: &str,
        edits: &'a Edits,
    ) -> impl Iterator<Item = &'a TreeData> + use<'a> {
        index.get(name).filter(|id| !edits.contains_key(id)).map(|id| self.callee(id).blob.tree())
    }

    fn check_shared_keys(&self, edits: &Edits, errors: &mut Vec<Error>) {
        for scope in [Scope::Global, Scope::Group] {
            let mut claims = Claims::default();
            for (key, tree) in
                new_trees(edits).flat_map(|tree| tree.keys_in(scope).map(move |key| (key, tree)))
            {
                if !claims.has(&key.name) {
                    for kept in self.kept(&self.sharers, &key.name, edits) {
                        kept.keys_in(scope)
                            .find(|it| it.name == key.name)
                            .map(|it| claims.stake(it, kept));
                    }
                }
                errors.extend(
                    claims.stake(key, tree).map(|holder| Error::key_clash(key, holder, tree)),
                );
            }
        }
    }

    fn check_events(&self, edits: &Edits, errors: &mut Vec<Error>) {
        let mut first_uses = BTreeMap::new();
        for tree in new_trees(edits) {
            for event in &tree.events {
                let (first, holder) = *first_uses.entry(&event.name).or_insert_with(|| {
                    let kept = self.kept(&self.event_users, &event.name, edits).next();
                    let held =
                        kept.and_then(|kept| kept.events.iter().find(|it| it.name == event.name));
                    held.zip(kept).unwrap_or((event, tree))
                });
                if first.ty != event.ty {
                    let [event, first, second] =
                        [&event.name, &holder.name, &tree.name].map(String::clone);
                    errors.push(Error::EventClash { event, first, second });
                }
            }
        }
    }

    /// The edited trees, and all that call them or could choose them, directly or not.
    fn affected_by(&self, edits: &Edits) -> BTreeSet<TreeId> {
        let mut waiting: Vec<TreeId> = edits.keys().copied().collect();
        let mut affected: BTreeSet<TreeId> = waiting.iter().copied().collect();
        let mut slots = BTreeSet::new();
        while let Some(callee) = waiting.pop() {
            let callers =
                self.callers.range((callee, TreeId::MIN)..).take_while(|it| it.0 == callee);
            let edited = edits.get(&callee).map(|edit| edit.as_ref().map(|tree| &tree.blob));
            let slot =
                edited.unwrap_or_else(|| self.by_id(callee)).and_then(|it| it.tree().fits.as_ref());
            let choosers = slot
                .filter(|&slot| slots.insert(slot))
                .into_iter()
                .flat_map(|slot| self.choosers.get(slot));
            waiting.extend(
                callers.map(|it| it.1).chain(choosers).filter(|&caller| affected.insert(caller)),
            );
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
        CallProblem::Misfit { parameter, .. } => {
            format!("it does not bind `{parameter}`; {REBUILD}")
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
