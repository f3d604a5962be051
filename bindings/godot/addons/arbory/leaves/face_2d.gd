extends "parts/facer.gd"
## Turns the body to face a point in 2D.

@export var point: Vector2


func _find_goal() -> Variant:
	if not Space.suits(body, &"Node2D"):
		return null
	return Space.lift(point)
