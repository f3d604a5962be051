extends "parts/facer.gd"
## Turns the body to face a point in 3D.

@export var point: Vector3


func _find_goal() -> Variant:
	if not Space.suits(body, &"Node3D"):
		return null
	return point
