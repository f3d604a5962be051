extends "parts/mover.gd"
## Moves the body to a point in 2D, with its NavigationAgent2D if it has one.

@export var to: Vector2


func _find_goal() -> Variant:
	if not Space.suits(body, &"Node2D"):
		return null
	return Space.lift(to)
