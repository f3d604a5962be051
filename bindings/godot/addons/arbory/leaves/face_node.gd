extends "parts/facer.gd"
## Turns the body to face a node. Fails if the node is gone.

@export var target: Node


func _find_goal() -> Variant:
	if not Space.are_together(body, target):
		return null
	return Space.position_of(target)
