extends ArboryFunction
## How far a node is from the body. It is infinite for none.

const Space := preload("parts/space.gd")

@export var target: Node


func _evaluate() -> float:
	if not Space.are_together(body, target):
		return INF
	return Space.position_of(body).distance_to(Space.position_of(target))
