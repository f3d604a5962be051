extends "parts/mover.gd"
## Moves the body to a node, with its navigation agent if it has one. Fails if the node is gone.

@export var target: Node


func _find_goal() -> Variant:
	if not Space.are_together(body, target):
		return null
	return Space.position_of(target)
