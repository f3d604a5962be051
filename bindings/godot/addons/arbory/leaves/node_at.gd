extends ArboryFunction
## The node at a path, or none.

@export var path: NodePath
## Where the path starts. By default, the body.
@export var of: Node


func _evaluate() -> Node:
	return of.get_node_or_null(path) if of else null
