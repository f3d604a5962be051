//! The tasks whose leaves run Godot's own expressions, in which agent keys are variables.

use std::collections::HashMap;

use arbory_messages::{Message, message};
use arbory_runtime::{Type, limits};

use super::parameters::Parameter;
use super::task::{Converted, Task, unsuitable};
use super::tree::Converter;
use super::values::spelt;
use super::variables::in_turn;
use super::variant::{Cursor, Variant};
use crate::draft::Node;
use crate::expr::{Expr, Key};
use crate::report::quote;

/// The nearest that an expression has to a tick's `delta`.
const DELTA: &str = "get_physics_process_delta_time()";
/// `BTConsolePrint` ignores any more.
const MOST_PRINTED: usize = 5;

fn text(text: &str) -> Expr {
    Expr::Text(text.into())
}

impl<'a> Converter<'a> {
    pub fn call_method(&mut self, task: &Task<'a>) -> Converted {
        let leaf =
            Node::leaf("CallMethod", &task.origin).with("method", text(task.required("method")?));
        let mut steps = Vec::new();
        let mut arguments = Vec::from_iter(self.delta(task, "args_include_delta")?);
        for value in task.items("args")? {
            arguments.push(self.operand(task, value, &mut steps)?);
        }
        self.run_on_node(task, with_arguments(leaf, arguments), steps)
    }

    pub fn print(&mut self, task: &Task<'a>) -> Converted {
        let leaf = Node::leaf("Print", &task.origin).with("text", text(task.text("text")?));
        // The second is its name in early versions.
        let names =
            task.items("bb_format_parameters")?.iter().chain(task.items("format_var_args")?);
        let mut steps = Vec::new();
        let names = names.filter_map(Variant::text).take(MOST_PRINTED);
        let arguments = names.map(|name| self.variable(task, name, &mut steps)).collect();
        steps.push(with_arguments(leaf, arguments));
        Ok(in_turn(steps, &task.origin))
    }

    pub fn evaluate(&mut self, task: &Task<'a>) -> Converted {
        let (mut steps, mut inputs) = (Vec::new(), HashMap::new());
        inputs.extend(self.delta(task, "input_include_delta")?.map(|it| ("delta", it)));
        let mut values = task.items("input_values")?.iter();
        for name in task.items("input_names")?.iter().filter_map(Variant::text) {
            let input =
                match self.operand(task, values.next().unwrap_or(&Variant::Null), &mut steps)? {
                    Expr::Text(literal) => Expr::Text(format!("({literal})")),
                    key => key,
                };
            inputs.entry(name).or_insert(input);
        }
        let formula = self.substitute(task.required("expression_string")?, &inputs)?;
        self.run_on_node(
            task,
            Node::leaf("Evaluate", &task.origin).with("expression", formula),
            steps,
        )
    }

    /// An expression with its inputs' values in place of their names.
    fn substitute(
        &mut self,
        expression: &str,
        inputs: &HashMap<&str, Expr>,
    ) -> Result<Expr, Message> {
        let (mut cursor, mut parts) = (Cursor::new(expression), Vec::new());
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        while !cursor.rest().is_empty() && self.spent <= limits::FILE_BYTES {
            let start = cursor.at;
            let between = cursor.take_while(|c| !is_in_name(c) && c != '"' && c != '\'');
            if cursor.rest().starts_with(['"', '\'']) {
                cursor.string().map_err(|_| unsuitable("expression_string"))?;
                parts.push(text(&expression[start..cursor.at]));
                continue;
            }
            let name = cursor.take_while(is_in_name);
            let is_variable =
                !between.trim_end().ends_with('.') && !cursor.rest().trim_start().starts_with('(');
            let part = match inputs.get(name) {
                Some(input) if is_variable => input.clone(),
                // A key would hide the node's member of that name.
                None if is_variable && self.scope.knows(name) => text(&format!("self.{name}")),
                _ => text(name),
            };
            self.spent += if let Expr::Text(part) = &part { part.len() } else { 0 };
            parts.extend([text(between), part]);
        }
        Ok(Expr::Formula(parts))
    }

    fn delta(&mut self, task: &Task<'a>, flag: &'static str) -> Result<Option<Expr>, Message> {
        Ok(task.flag(flag)?.then(|| {
            self.differs(task, message!("import-limbo-delta"));
            text(DELTA)
        }))
    }

    /// A part of a formula. What must happen before the leaf runs goes into `steps`.
    fn operand(
        &mut self,
        task: &Task<'a>,
        value: &'a Variant,
        steps: &mut Vec<Node>,
    ) -> Result<Expr, Message> {
        let resource = || message!("import-limbo-value", value = quote("Resource"));
        Ok(match self.parameter(value).ok_or_else(resource)? {
            Parameter::Variable(name) => self.variable(task, name, steps),
            Parameter::Saved(value) => Expr::Text(spelt(value).ok_or_else(resource)?),
            Parameter::Zero(ty) => text(match ty {
                Type::Bool => "false",
                Type::Int => "0",
                Type::Float => "0.0",
                Type::Vec2 => "Vector2()",
                Type::Vec3 => "Vector3()",
                Type::String => "\"\"",
                _ => "[]",
            }),
        })
    }

    /// The agent key that carries a subtree's variable, which may be a local key or a parameter.
    fn carrier(&self, name: &str) -> Option<Key> {
        self.scope.is_called.then(|| Key::Root(format!("{}_{name}", self.scope.name)))
    }

    fn variable(&mut self, task: &Task<'a>, name: &str, steps: &mut Vec<Node>) -> Expr {
        let value = self.scope.read(name);
        let Some(carrier) = self.carrier(name) else { return value };
        steps.push(Node::set(carrier.clone(), value, &task.origin));
        Expr::Key(carrier)
    }

    /// Gives a leaf the task's `node` and `result_var`, and puts it after the steps.
    fn run_on_node(&mut self, task: &Task<'a>, mut leaf: Node, mut steps: Vec<Node>) -> Converted {
        let node = task.get("node").and_then(|it| self.parameter(it));
        leaf = match node {
            Some(Parameter::Variable(name)) => {
                let is_path = self.scope.plan.ty(name) == Some(Type::String);
                leaf.with(if is_path { "node" } else { "of" }, self.scope.read(name))
            }
            Some(Parameter::Saved(Variant::Path(path) | Variant::Text(path)))
                if !path.is_empty() =>
            {
                self.scope.has_paths = true;
                if path == "." { leaf } else { leaf.with("node", text(path)) }
            }
            _ => return Err(task.lacks("node")),
        };
        let into = |leaf: Node, key| leaf.with("into", Expr::Formula(vec![Expr::Key(key)]));
        let result = task.text("result_var")?;
        match self.carrier(result) {
            _ if result.is_empty() => steps.push(leaf),
            Some(carrier) => {
                steps.push(into(leaf, carrier.clone()));
                steps.push(self.scope.set(result, Expr::Key(carrier), &task.origin));
            }
            None => {
                steps.push(into(leaf, self.scope.write(result)));
                steps.extend(self.scope.write_through(result, &task.origin));
            }
        }
        Ok(in_turn(steps, &task.origin))
    }
}

fn with_arguments(leaf: Node, arguments: Vec<Expr>) -> Node {
    let parts: Vec<Expr> = arguments.into_iter().flat_map(|it| [text(", "), it]).skip(1).collect();
    if parts.is_empty() { leaf } else { leaf.with("arguments", Expr::Formula(parts)) }
}
