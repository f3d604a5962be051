//! The game's own tasks.

use arbory_import::RemarkKind::{Changed, Inferred, Renamed, Unconverted};

use super::*;

const CHASE: &str = r#"@tool
extends BTAction
## Runs after someone.

enum Gait { WALK, TROT = 4, RUN }
const SEEN = &"last_seen"

## Whom to chase.
@export var target_var := &"target"
@export var gap_var: StringName = &"gap" # Written.
@export_group("Tuning")
@export_range(0, 9, 0.5, "suffix:m (2)")
var reach: float = 2
@export var gait: Gait = Gait.RUN
@export var offset := Vector2.UP
@export var speed: BBFloat
var _hidden := 1

func _tick(_delta: float) -> Status:
	var target := blackboard.get_var(target_var) as Node2D
	var gap: float = target.position.x
	blackboard.set_var(gap_var, gap)
	# blackboard.set_var(target_var, null)
	var seen: Vector2 = blackboard.get_var(SEEN)
	target.blackboard.set_var("chased", true)
	return RUNNING
"#;

#[test]
fn a_script_gives_types_defaults_and_directions() {
    let chase = act("ai/chase").and(r#"gap_var = &"left""#).with("speed", variable("pace"));
    import_all(&[("Main.tres", &tres(&var("pace", 3, "3.0"), chase)), ("chase.gd", CHASE)])
        .holds(&[
            "action Chase doc=\"Runs after someone.\"",
            "param target entity doc=\"Whom to chase.\"",
            "output gap float",
            "param last_seen vec2",
        ])
        .marks(Inferred, "now sets through `gap`")
        .never_reports("chased")
        .passes(
            r#"set target 0; stub Chase success gap=1.5; tick; expect "left == 1.5"
            called Chase target=self reach=2 gait=5 offset="vec2(0, -1)" speed=3"#,
        );
}

#[test]
fn a_task_without_its_script_is_declared_from_its_uses() {
    let task =
        act("move_to_spot_2d").and("range = 4.5\nspeed_var = &\"pace\"\ntint = Color(1, 1, 1, 1)");
    main(&var("pace", 3, "3.0"), task)
        .marks(Changed, "`res://move_to_spot_2d.gd` was not read")
        .passes(r#"tick; called MoveToSpot2D range=4.5 speed=3 tint="Color(1, 1, 1, 1)""#);
}

#[test]
fn a_class_name_and_an_ancestors_exports_count() {
    let base = "class_name Timed extends BTCondition\n@export var seconds := 1.5\n@export var turn: float = deg_to_rad(9)";
    let tree = tres("", resource("BTCondition", r#"script = ExtResource("x.gd")"#));
    import_all(&[
        ("Main.tres", &tree),
        ("x.gd", "class_name IsLate\r\nextends Timed\r\n"),
        ("timed.gd", base),
    ])
    .holds(&["condition IsLate", "param seconds float 1.5"])
    .marks(Unconverted, "`deg_to_rad(9)`");
}

#[test]
fn an_embedded_script_is_read() {
    let script = resource(
        "GDScript",
        "script/source = \"extends BTAction\n@export var word := \\\"hi\\\"\n\"",
    );
    main("", resource("BTAction", "").with("script", script))
        .passes("tick; called MainTask word=hi");
}

#[test]
fn namesakes_and_the_add_ons_names_are_kept_apart() {
    main("", sequence([act("a/go"), act("b/go"), act("play_sound")]))
        .marks(Renamed, "`PlaySound` is now `PlaySound_2`")
        .passes("tick; called Go times=1; called Go_2 times=1; called PlaySound_2 times=1");
}

#[test]
fn scripted_branches_are_reported() {
    let scripted = |class| resource(class, r#"script = ExtResource("mine.gd")"#).over([act("a")]);
    main("", scripted("BTDecorator"))
        .holds(&["decorator Mine"])
        .marks(Changed, "no scripted decorators");
    main("", scripted("BTCooldown"))
        .marks(Changed, "extends `BTCooldown`")
        .passes("tick 2; called A times=1");
}
