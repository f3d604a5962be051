extends ArboryFunction
## The nodes of a group, in the scene's order, without the body.

const Finding := preload("parts/finding.gd")

@export var group: StringName


func _evaluate() -> Array[Node]:
	return Finding.in_group(body, group)
