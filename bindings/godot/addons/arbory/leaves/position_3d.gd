extends ArboryFunction
## Where a Node3D is in the world. It is zero for any other node.

## By default, the body.
@export var of: Node


func _evaluate() -> Vector3:
	return (of as Node3D).global_position if of is Node3D and of.is_inside_tree() else Vector3.ZERO
