//! `BTSubtree` and `BTNewScope`. Each gives its branch a scope, as a call of a tree does here.

use std::mem;

use arbory_messages::message;

use super::plan::Plan;
use super::properties::get_property;
use super::task::{Converted, Task, unsuitable};
use super::tree::Converter;
use super::values::literal;
use super::variables::Scope;
use crate::RemarkKind;
use crate::draft::{Node, Sharing};
use crate::expr::Expr;
use crate::report::{list_if_any, quote};

impl<'a> Converter<'a> {
    pub fn subtree(&mut self, task: &Task<'a>) -> Converted {
        let callee = self.project.callee(self.file, task.get("subtree"))?;
        let (file, tree) = self.project.tree(callee);
        let (base, own) = (self.plan(file, tree, &task.origin), self.plan_of(task));
        let mut call = Node::call(self.first_tree + callee, Sharing::Undeclared, &task.origin);
        // The task's plan holds what differs from the tree's. Early versions had only the task's.
        let is_early = task.resource.get("_blackboard_data").is_some();
        let variables = if is_early { &own.variables } else { &base.variables };
        for name in variables.iter().map(|it| it.name) {
            let changed = own.get(name).map(|it| it.value);
            let changed = changed.filter(|it| Some(*it) != base.get(name).map(|it| it.value));
            let value = if let Some(target) = own.mappings.get(name) {
                call = self.map(call, name, target);
                continue;
            } else if let (Some(path), Some(ty)) = (own.bindings.get(name), base.ty(name)) {
                call = call.mark(message!("import-limbo-bound-call", name = quote(name)));
                get_property(path, ty).unwrap_or_else(Expr::Unconverted)
            } else if let Some(value) = changed {
                match (base.prefetched(name), value.text()) {
                    (Some(_), Some(path)) => self.scope.node_at(path),
                    _ => literal(value).unwrap_or_else(|| Expr::Unconverted(unsuitable(name))),
                }
            } else {
                continue;
            };
            call = call.with(name, value);
        }
        Ok(call)
    }

    fn plan_of(&mut self, task: &Task<'a>) -> Plan<'a> {
        // Asked for, so that they are not reported as unread.
        _ = (task.get("blackboard_plan"), task.get("_blackboard_data"));
        self.plan(self.file, task.resource, &task.origin)
    }

    /// Makes a callee's variable stand for one of the current scope.
    fn map(&mut self, call: Node, name: &str, target: &str) -> Node {
        let call = call.with(name, self.scope.read(target));
        match self.scope.plan.bindings.contains_key(target) {
            true => call.mark(message!("import-limbo-not-through", name = quote(target))),
            false => call,
        }
    }

    /// Starts the tree that a `BTNewScope` becomes, and gives the scope to go back to.
    pub fn enter_scope(&mut self, task: &Task<'a>) -> Scope<'a> {
        let scope = Scope::new(format!("{}_scope", self.scope.name), self.plan_of(task), true);
        let mut outer = mem::replace(&mut self.scope, scope);
        outer.inner_scopes += 1;
        if outer.inner_scopes > 1 {
            self.scope.name += &format!("_{}", outer.inner_scopes);
        }
        outer
    }

    pub fn leave_scope(&mut self, task: &Task<'a>, outer: Scope<'a>, child: Option<Node>) -> Node {
        let origin = &task.origin;
        let top =
            child.unwrap_or_else(|| Node::fail(origin).mark(message!("import-limbo-no-child")));
        let position = self.first_tree + self.project.trees.len() + self.scope_trees.len();
        let mappings = self.scope.plan.mappings.clone();
        let tree = self.finish_scope(top, origin, position);
        self.scope_trees.push(tree);
        self.scope = outer;
        let call = Node::call(position, Sharing::Undeclared, origin);
        mappings.into_iter().fold(call, |call, (name, target)| self.map(call, name, target))
    }

    /// A cooldown's variable is cleared by its own tree, so a caller can miss the end.
    pub fn mark_mapped_cooldowns(&mut self) {
        for tree in &mut self.draft.trees[self.first_tree..] {
            tree.edit(|node, _| {
                let Some(kept) = node.callee().and_then(|it| self.cooldowns.get(&it)) else {
                    return;
                };
                let mapped =
                    node.arguments.iter().map(|it| it.0.as_str()).filter(|it| kept.contains(*it));
                if let Some(names) = list_if_any(mapped) {
                    let message = message!("import-limbo-mapped-cooldown", names = names);
                    node.marks.push((RemarkKind::Changed, message));
                }
            });
        }
    }
}
