extends ArboryFunction
## The node of a group that is nearest to the body, or none.

const Finding := preload("parts/finding.gd")
const Space := preload("parts/space.gd")

@export var group: StringName


func _evaluate() -> Node:
	var nearest: Node
	var least := INF
	for node: Node in Finding.in_group(body, group):
		if Space.are_together(body, node):
			var distance := Space.position_of(body).distance_squared_to(Space.position_of(node))
			if distance < least:
				nearest = node
				least = distance
	return nearest
