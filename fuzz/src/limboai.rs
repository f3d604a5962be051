//! LimboAI's `.tres` files, as bytes or composed from choices.

use crate::import::{self, Choices};
use crate::seeds::{self, NEXT_FILE};

const VARIABLES: &str = "a b c a b now id 血 a-b";
const TYPES: &str = "0 1 2 3 4 5 6 9 20 22 24 27 28 34 35";
const VALUES: &str = r#"null true 0 3 -1 0.5 1e300 inf nan "" "text" "\u001b" &"a" NodePath("A") Vector2(1,2)
    Vector3(1,inf,3) Color(1,0,0,1) [] [1,2.5] ["a",1] [[1]] {"a":1} Array[Node]([]) PackedVector2Array(1,2)"#;

/// Each is a class, its usual count of children (`*` for any) and its properties, with colons between.
const TASKS: &str = "Sequence:* Selector:* DynamicSequence:* DynamicSelector:* RandomSequence:* \
    RandomSelector:* ProbabilitySelector:*:abort_on_failure Composite:*:script \
    Parallel:*:num_successes_required:num_failures_required:repeat AlwaysFail:1 AlwaysSucceed:1 Invert:1 \
    Cooldown:1:duration:start_cooled:trigger_on_failure:cooldown_state_var Delay:1:seconds \
    ForEach:1:array_var:save_var NewScope:1:blackboard_plan Probability:1:run_chance Decorator:1:script \
    Repeat:1:times:forever:abort_on_failure RepeatUntilFailure:1 RepeatUntilSuccess:1 \
    RunLimit:1:run_limit:count_policy TimeLimit:1:time_limit Subtree:0:subtree:blackboard_plan Comment:0 \
    CheckTrigger:0:variable CheckVar:0:variable:check_type:value SetVar:0:variable:operation:value \
    CheckAgentProperty:0:property:check_type:value SetAgentProperty:0:property:operation:value \
    PlayAnimation:0:animation_player:animation_name:await_completion StopAnimation:0:animation_player \
    CallMethod:0:node:method:args:result_var ConsolePrint:0:text:bb_format_parameters Fail:0 \
    EvaluateExpression:0:node:expression_string:input_names:input_values:result_var WaitTicks:0:num_ticks \
    Wait:0:duration RandomWait:0:min_duration Action:0:script:x:x_var:value Condition:0:script:x:x_var";

const SYNTAX: &str = r#"[gd_scene] [resource] [sub_resource [ext_resource SubResource("1") ExtResource("1")
    children= _enabled=false metadata/_weight_= var/a/type= mapping/a= binding/a= @export enum extends"#;

pub fn seed() {
    import::seed("limboai", compose);
    let names = TASKS.replace(':', " ");
    seeds::dictionary("limboai", &[SYNTAX, &names, VALUES, seeds::NUMBERS]);
}

pub fn check(input: &[u8]) {
    import::check(input, compose);
}

fn compose(it: &mut Choices<'_>) -> String {
    it.list(1..=3, file).join(&char::from(NEXT_FILE).to_string())
}

fn file(it: &mut Choices<'_>) -> String {
    let mut sections = Vec::new();
    let (plan, root) = (plan(it, &mut sections), task(it, &mut sections, 0));
    let other = |id| format!("[ext_resource path=\"res://{id}\" id=\"{id}\"]\n");
    let (others, sections) = ([0, 1, 2, 3].map(other).concat(), sections.concat());
    let own = format!("[resource]\nblackboard_plan = {plan}\nroot_task = {root}\n");
    format!("[gd_resource type=\"BehaviorTree\" format=3]\n{others}{sections}{own}")
}

/// Adds a resource, and gives a reference to it.
fn add(sections: &mut Vec<String>, class: &str, body: &str) -> String {
    let id = sections.len();
    sections.push(format!("[sub_resource type=\"{class}\" id=\"{id}\"]\n{body}\n"));
    format!("SubResource(\"{id}\")")
}

fn value(it: &mut Choices<'_>) -> &'static str {
    Some(it.word(VALUES).trim()).filter(|it| !it.is_empty()).unwrap_or("1")
}

fn variable(it: &mut Choices<'_>) -> String {
    format!("&\"{}\"", it.word(VARIABLES))
}

fn plan(it: &mut Choices<'_>, sections: &mut Vec<String>) -> String {
    let body = it.several(0..=3, |it| {
        let (name, ty, value) = (it.word(VARIABLES), it.word(TYPES), value(it));
        let link = match it.below(5) {
            1 => format!("mapping/{name} = {}\n", variable(it)),
            2 => format!("binding/{name} = NodePath(\".:hp\")\n"),
            _ => String::new(),
        };
        format!("var/{name}/type = {ty}\nvar/{name}/value = {value}\n{link}")
    });
    add(sections, "BlackboardPlan", &body)
}

fn parameter(it: &mut Choices<'_>, sections: &mut Vec<String>, class: &str) -> String {
    let body = match it.below(3) {
        0 if class == "BBNode" => "saved_value = NodePath(\"A\")".into(),
        1 => format!("value_source = 1\nvariable = {}", variable(it)),
        _ => format!("saved_value = {}", value(it)),
    };
    add(sections, class, &format!("type = {}\n{body}", it.word(TYPES)))
}

fn script(it: &mut Choices<'_>, sections: &mut Vec<String>) -> String {
    let source = it.several(0..=4, |it| {
        let name = it.word("x x_var value id");
        let class = it.word("int float Node Vector2 Array[int] BBFloat StringName Color ");
        match it.below(4) {
            0 => format!("@export var {name}: {class} = {}\n", value(it)),
            1 => format!("\tvar got: {class} = blackboard.get_var({name})\n"),
            2 => format!("\tblackboard.set_var({}, {})\n", variable(it), value(it)),
            _ => format!("class_name {}\n", it.word("Go Print Wait abs")),
        }
    });
    let source = source.replace('\\', r"\\").replace('"', "\\\"");
    add(sections, "GDScript", &format!("script/source = \"{source}\""))
}

fn task(it: &mut Choices<'_>, sections: &mut Vec<String>, depth: usize) -> String {
    let mut row = it.word(TASKS).split(':');
    let (class, count) = (row.next().unwrap_or_default(), row.next());
    let counts = match count {
        _ if depth > 3 => 0..=0,
        _ if it.below(12) == 1 => 0..=2,
        Some("*") => 1..=4,
        Some("1") => 1..=1,
        _ => 0..=0,
    };
    let children = it.list(counts, |it| task(it, sections, depth + 1)).join(", ");
    let mut body = format!("children = [{children}]\n_enabled = {}\n", it.below(10) != 1);
    for name in row {
        let given = match name {
            _ if it.below(8) == 1 => value(it).into(),
            "subtree" => format!("ExtResource(\"{}\")", it.below(4)),
            "script" if it.below(3) == 1 => "ExtResource(\"3\")".into(),
            "script" => script(it, sections),
            "blackboard_plan" => plan(it, sections),
            "value" => parameter(it, sections, "BBVariant"),
            "node" | "animation_player" => parameter(it, sections, "BBNode"),
            "args" | "input_values" => format!("[{}]", parameter(it, sections, "BBVariant")),
            "input_names" | "bb_format_parameters" => format!("[{}]", variable(it)),
            "x" => value(it).into(),
            "variable" | "property" | "method" | "text" | "animation_name" => variable(it),
            "repeat" | "forever" | "start_cooled" => it.word("false true").into(),
            _ if name.ends_with("_failure") => it.word("false true").into(),
            _ if name.ends_with("_var") || name.ends_with("_string") => variable(it),
            _ => it.below(8).to_string(),
        };
        body += &format!("{name} = {given}\n");
    }
    add(sections, &format!("BT{class}"), &body)
}
