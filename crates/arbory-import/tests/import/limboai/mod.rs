//! LimboAI's trees. The samples are written as Godot saves them.

mod files;
mod scopes;
mod scripts;
mod tasks;

use crate::{Done, import_all};

/// A resource, with the resources that it holds.
#[derive(Clone)]
struct Resource {
    class: String,
    properties: String,
    /// Each with its property, and whether that is an array.
    held: Vec<(&'static str, bool, Vec<Resource>)>,
}

/// `properties` has ` | ` between its lines.
fn resource(class: &str, properties: &str) -> Resource {
    Resource { class: class.into(), properties: properties.replace(" | ", "\n"), held: Vec::new() }
}

impl Resource {
    fn with(mut self, property: &'static str, other: Self) -> Self {
        self.held.push((property, false, vec![other]));
        self
    }

    fn listing(mut self, property: &'static str, others: impl Into<Vec<Self>>) -> Self {
        self.held.push((property, true, others.into()));
        self
    }

    fn over(self, children: impl Into<Vec<Self>>) -> Self {
        self.listing("children", children)
    }

    fn and(mut self, property: &str) -> Self {
        self.properties += &format!("\n{property}");
        self
    }

    fn planning(self, plan: &str) -> Self {
        self.with("blackboard_plan", resource("BlackboardPlan", plan))
    }

    /// Its properties. What it holds is added to `sections`.
    fn body(&self, sections: &mut Vec<String>) -> String {
        let mut body = self.properties.clone();
        for (property, is_array, others) in &self.held {
            let references = others.iter().map(|other| {
                let (class, body, id) = (&other.class, other.body(sections), sections.len());
                sections.push(format!("[sub_resource type=\"{class}\" id=\"r{id}\"]\n{body}\n\n"));
                format!("SubResource(\"r{id}\")")
            });
            let value = references.collect::<Vec<_>>().join(", ");
            let value = if *is_array { format!("[{value}]") } else { value };
            body += &format!("\n{property} = {value}");
        }
        body.trim().into()
    }
}

/// A tree's file. Each `ExtResource("PATH")` in it stands for `res://PATH`.
fn tres(plan: &str, root: Resource) -> String {
    let mut sections = Vec::new();
    let own = resource("", "").planning(plan).with("root_task", root).body(&mut sections);
    let rest = format!("{}[resource]\n{own}\n", sections.concat());
    let paths = rest.split("ExtResource(\"").skip(1).filter_map(|it| it.split('"').next());
    let others: String =
        paths.map(|path| format!("[ext_resource path=\"res://{path}\" id=\"{path}\"]\n")).collect();
    format!("[gd_resource type=\"BehaviorTree\" format=3]\n\n{others}\n{rest}")
}

#[track_caller]
fn main(plan: &str, root: Resource) -> Done {
    import_all(&[("Main.tres", &tres(plan, root))])
}

/// A plan's lines for a variable, whose type is Godot's number for it.
fn var(name: &str, ty: u8, value: &str) -> String {
    format!("var/{name}/name = &\"{name}\"\nvar/{name}/type = {ty}\nvar/{name}/value = {value}\n")
}

/// An action whose script is not at hand.
fn act(stem: &str) -> Resource {
    resource("BTAction", &format!("script = ExtResource(\"{stem}.gd\")"))
}

fn sequence(children: impl Into<Vec<Resource>>) -> Resource {
    resource("BTSequence", "").over(children)
}

fn saved(value: &str) -> Resource {
    resource("BBVariant", &format!("saved_value = {value}"))
}

fn variable(name: &str) -> Resource {
    resource("BBVariant", &format!("value_source = 1 | variable = &\"{name}\""))
}

fn node(path: &str) -> Resource {
    resource("BBNode", &format!("saved_value = NodePath(\"{path}\")"))
}

fn set(name: &str, operation: u8, value: Resource) -> Resource {
    resource("BTSetVar", &format!("variable = &\"{name}\" | operation = {operation}"))
        .with("value", value)
}

fn check(name: &str, check: u8, value: Resource) -> Resource {
    resource("BTCheckVar", &format!("variable = &\"{name}\" | check_type = {check}"))
        .with("value", value)
}

fn call(method: &str, arguments: impl Into<Vec<Resource>>) -> Resource {
    resource("BTCallMethod", &format!("method = &\"{method}\""))
        .with("node", node("."))
        .listing("args", arguments)
}
