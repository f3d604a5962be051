extends "parts/mover.gd"
## Moves the body to a point in 3D, with its NavigationAgent3D if it has one.

@export var to: Vector3


func _find_goal() -> Variant:
	if not Space.suits(body, &"Node3D"):
		return null
	return to
