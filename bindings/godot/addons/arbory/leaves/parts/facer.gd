@abstract
extends ArboryAction
## Turns the body toward a point.

const Space := preload("space.gd")

## In degrees a second. 0 turns at once.
@export var speed := 0.0

## What to face, or null to fail.
@abstract func _find_goal() -> Variant


func _tick(delta: float) -> Status:
	var goal: Variant = _find_goal()
	if goal == null:
		return FAILURE
	var most := deg_to_rad(speed) * delta if speed > 0.0 else INF
	return SUCCESS if Space.turn(body, goal - Space.position_of(body), most) else RUNNING
