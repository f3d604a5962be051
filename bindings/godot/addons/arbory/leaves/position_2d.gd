extends ArboryFunction
## Where a Node2D is in the world. It is zero for any other node.

## By default, the body.
@export var of: Node


func _evaluate() -> Vector2:
	return (of as Node2D).global_position if of is Node2D and of.is_inside_tree() else Vector2.ZERO
