extends ArboryFunction
## A point straight away from a threat, within the arena.

const ARENA := Rect2(30, 70, 900, 500)

@export var threat: Node2D


func _evaluate() -> Vector2:
	var here := (body as Node2D).global_position
	if not threat:
		return here
	var away := here + threat.global_position.direction_to(here) * 120.0
	return away.clamp(ARENA.position, ARENA.end)
