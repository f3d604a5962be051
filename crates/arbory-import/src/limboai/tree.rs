//! From a tree's resources to its branches.

use std::collections::{HashMap, HashSet};
use std::{mem, ptr};

use arbory_messages::{Message, message};
use arbory_runtime::limits;

use super::document::Resource;
use super::markup::without_markup;
use super::plan::Plan;
use super::project::Project;
use super::scripts::Scripts;
use super::task::{Converted, Family, Task, short_number};
use super::variables::Scope;
use super::variant::Variant;
use crate::draft::{Draft, Node, Origin, Tree, append};
use crate::expr::Expr;
use crate::report::{list_if_any, quote};
use crate::{Problem, RemarkKind};

pub(super) struct Converter<'a> {
    pub project: &'a Project,
    pub scripts: Scripts<'a>,
    pub draft: &'a mut Draft,
    /// The position in the draft of the project's first tree.
    pub first_tree: usize,
    /// The trees that scopes have become. They follow the project's own.
    pub scope_trees: Vec<Tree>,
    /// For each tree's position in the draft, the variables that its cooldowns keep.
    pub cooldowns: HashMap<usize, HashSet<String>>,
    pub file: usize,
    /// That of the tree that is being converted.
    pub scope: Scope<'a>,
    /// The tasks above the one that is being converted.
    path: Vec<&'a Resource>,
    /// The bytes of this file's resources, each counted for every use.
    pub spent: usize,
}

/// A task's child, not yet converted, with the comments that stand before it.
struct Child<'a> {
    reference: &'a Variant,
    resource: Option<&'a Resource>,
    comment: String,
}

impl Child<'_> {
    fn is_enabled(&self) -> bool {
        self.resource.and_then(|it| it.get("_enabled")) != Some(&Variant::Bool(false))
    }
}

impl<'a> Converter<'a> {
    pub fn new(project: &'a Project, scripts: Scripts<'a>, draft: &'a mut Draft) -> Self {
        let (scope_trees, cooldowns, file, scope, path, spent) = Default::default();
        let first_tree = draft.trees.len();
        Self {
            project,
            scripts,
            draft,
            first_tree,
            scope_trees,
            cooldowns,
            file,
            scope,
            path,
            spent,
        }
    }

    pub fn add_trees(mut self, problems: &mut Vec<Problem>) {
        for position in 0..self.project.trees.len() {
            match self.tree(position) {
                Ok(tree) => self.draft.trees.push(tree),
                Err(problem) => problems.push(problem),
            }
        }
        self.draft.trees.append(&mut self.scope_trees);
        self.mark_mapped_cooldowns();
    }

    fn tree(&mut self, position: usize) -> Result<Tree, Problem> {
        let (file, resource) = self.project.tree(position);
        if mem::replace(&mut self.file, file) != file {
            self.spent = 0;
        }
        self.path.clear();
        let origin = Origin { file, line: resource.line, text: "".into() };
        let stem = self.draft.sources[file].stem();
        let name = match resource.text("resource_name") {
            _ if resource.id.is_empty() => stem.into(),
            "" if position > 0 && self.project.trees[position - 1].0 == file
                || !self.project.documents[&file].is_scene =>
            {
                format!("{stem}_{}", resource.id)
            }
            "" => stem.into(),
            name => name.into(),
        };
        if self.project.documents[&file].is_scene {
            self.draft.remark(RemarkKind::Changed, &origin, message!("import-limbo-scene"));
        }
        let is_called = self.project.called.contains(&self.project.trees[position]);
        self.scope = Scope::new(name, self.plan(file, resource, &origin), is_called);
        if let Some(names) = list_if_any(self.scope.plan.mappings.keys().copied()) {
            let message = message!("import-limbo-outer-scope", names = names);
            self.draft.remark(RemarkKind::Changed, &origin, message);
        }
        let root = resource.get("root_task").map(std::slice::from_ref);
        let (children, comment) = self.children(root.unwrap_or_default());
        let top = match self.branches(children, 1, false, &origin)?.pop() {
            Some(top) => top,
            None if root.is_some() => Node::fail(&origin),
            None => Node::unconverted(message!("import-b3-empty"), &origin),
        };
        let mut tree = self.finish_scope(top, &origin, self.first_tree + position);
        tree.note = without_markup(resource.text("description").trim());
        append(&mut tree.note, &comment);
        Ok(tree)
    }

    /// The plan of a tree or a task in some file.
    pub fn plan(&mut self, file: usize, owner: &'a Resource, origin: &Origin) -> Plan<'a> {
        let reference = owner.get("blackboard_plan");
        let plan = reference.and_then(|it| self.project.resolve(file, it));
        self.spent += plan.map_or(0, |it| it.text.len());
        if let (None, Some(path)) = (plan, reference.and_then(|it| self.project.path(file, it))) {
            let message = message!("import-limbo-no-plan", path = quote(path));
            self.draft.remark(RemarkKind::Unconverted, origin, message);
        }
        Plan::new(plan, owner)
    }

    /// A resource of this file. A small file could use one very often, so past a limit there is none.
    pub fn follow(&mut self, reference: &Variant) -> Option<&'a Resource> {
        let resource = self.project.resolve(self.file, reference)?;
        self.spent += resource.text.len();
        (self.spent <= limits::FILE_BYTES).then_some(resource)
    }

    pub fn differs(&mut self, task: &Task<'_>, difference: Message) {
        self.draft.remark(RemarkKind::Changed, &task.origin, difference);
    }

    /// The children that are no comments, and the comments after the last of them.
    fn children(&mut self, references: &'a [Variant]) -> (Vec<Child<'a>>, String) {
        let (mut children, mut comment) = (Vec::new(), String::new());
        let mut pending: Vec<_> = references.iter().rev().map(|it| (it, false)).collect();
        while let Some((reference, is_in_comment)) = pending.pop() {
            match self.follow(reference) {
                Some(resource) if resource.class == "BTComment" => {
                    append(&mut comment, resource.text("custom_name"));
                    pending.extend(resource.items("children").iter().rev().map(|it| (it, true)));
                }
                _ if *reference == Variant::Null => {}
                // LimboAI drops all that is beneath a comment.
                _ if is_in_comment => {}
                resource => {
                    children.push(Child { reference, resource, comment: mem::take(&mut comment) })
                }
            }
        }
        (children, comment)
    }

    /// Converts children, of which `most` can run. The others are kept as drafts, or in their
    /// places if they are disabled and the parent `passes_over` such a child.
    fn branches(
        &mut self,
        children: Vec<Child<'a>>,
        most: usize,
        passes_over: bool,
        parent: &Origin,
    ) -> Result<Vec<Node>, Problem> {
        let passes_over = passes_over && children.iter().any(Child::is_enabled);
        let mut nodes = Vec::new();
        for child in children {
            let runs = child.is_enabled() && nodes.len() < most;
            let was_idle = self.scope.is_idle;
            self.scope.is_idle |= !runs;
            let mut node = self.branch(&child, parent)?;
            self.scope.is_idle = was_idle;
            let own = mem::replace(&mut node.note, child.comment);
            append(&mut node.note, &own);
            if runs {
                nodes.push(node);
            } else if passes_over {
                nodes.push(Node { enabled: Some(Expr::Bool(false)), ..node });
            } else {
                self.draft.remark(
                    RemarkKind::Changed,
                    &node.origin,
                    message!("import-limbo-draft"),
                );
                self.scope.drafts.push(Node { weight: None, ..node });
            }
        }
        self.check_size(parent)?;
        Ok(nodes)
    }

    fn check_size(&self, origin: &Origin) -> Result<(), Problem> {
        let problem = if self.spent > limits::FILE_BYTES {
            let message = message!("import-limbo-many-uses", limit = limits::FILE_BYTES >> 20);
            Problem::new("limit", message, message!("import-split"))
        } else if self.path.len() > limits::DEPTH {
            let message = message!("import-deep-tree", limit = limits::DEPTH);
            Problem::new("limit", message, message!("import-nest-less"))
        } else {
            return Ok(());
        };
        Err(self.draft.place(problem, origin))
    }

    fn branch(&mut self, child: &Child<'a>, parent: &Origin) -> Result<Node, Problem> {
        self.check_size(parent)?;
        let Some(resource) = child.resource else {
            let text = self.project.path(self.file, child.reference).unwrap_or_default().into();
            return Ok(Node::unconverted(
                message!("import-limbo-no-task"),
                &Origin { text, ..*parent },
            ));
        };
        let task = Task::new(resource, self.file);
        if self.path.iter().any(|it| ptr::eq(*it, resource)) {
            let (message, help) = (message!("import-limbo-cycle"), message!("import-limbo-mend"));
            return Err(self.draft.place(Problem::new("malformed", message, help), &task.origin));
        }
        self.path.push(resource);
        let (children, comment) = self.children(resource.items("children"));
        let mut node = self.task(&task, children)?;
        self.path.pop();
        let name = resource.text("custom_name");
        if !name.is_empty() {
            node.name = Some(name.into());
        }
        append(&mut node.note, &comment);
        // A task keeps its weight when it is moved to a parent that has no use for it.
        if self.path.last().is_some_and(|it| it.class == "BTProbabilitySelector") {
            let weight = resource.get("metadata/_weight_").and_then(short_number);
            node.weight = Some(Expr::Float(weight.unwrap_or(1.0)));
        }
        Ok(node)
    }

    fn task(&mut self, task: &Task<'a>, children: Vec<Child<'a>>) -> Result<Node, Problem> {
        let (class, origin) = (task.class(), &task.origin);
        let script = task.get("script").map(|it| self.script(task, it));
        let family = Family::of(class);
        // A script that extends a working task, and does not tick, only adds to that task.
        let is_custom = match (&script, family) {
            (_, None) => true,
            (Some(script), _) => BASES.contains(&class) || script.ticks(),
            (None, _) => false,
        };
        let most = match family {
            Some(Family::Leaf) => 0,
            Some(Family::Decorator) if !is_custom => 1,
            _ => usize::MAX,
        };
        if is_custom {
            let children = self.branches(children, most, false, origin)?;
            return Ok(self.custom(task, family, script.as_deref(), children));
        }
        let converted = if class == "BTNewScope" {
            let outer = self.enter_scope(task);
            let child = self.branches(children, 1, false, origin)?.pop();
            Ok(self.leave_scope(task, outer, child))
        } else {
            let passes_over = class.ends_with("Sequence")
                || class.ends_with("Selector") && class != "BTProbabilitySelector";
            if class == "BTForEach" {
                self.begin_for_each(task);
            }
            let mut children = self.branches(children, most, passes_over, origin)?;
            let converted: Converted = match family {
                Some(Family::Composite) => self.composite(task, &mut children),
                Some(Family::Decorator) => self.decorator(task, &mut children),
                _ => self.action(task),
            };
            converted.map_err(|why| Node::unconverted(why, origin).over(children))
        };
        Ok(match (converted, script) {
            (Err(stand_in), _) => stand_in,
            (Ok(node), Some(script)) => node.mark(message!(
                "import-limbo-extended",
                path = quote(&script.path),
                class = quote(class)
            )),
            (Ok(node), None) => {
                let unread = list_if_any(task.others().into_iter().map(|it| it.0));
                let unread = unread.map(|it| message!("import-no-effect", names = it));
                unread.into_iter().fold(node, Node::mark)
            }
        })
    }
}

/// The classes that scripts are meant to extend.
const BASES: [&str; 5] = ["BTTask", "BTAction", "BTCondition", "BTDecorator", "BTComposite"];
