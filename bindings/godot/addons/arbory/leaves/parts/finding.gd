extends RefCounted
## Finds the nodes that leaves work on.


## The node at a path from another. A tree's entity may be none, which is no mistake.
static func at(from: Variant, path: NodePath) -> Node:
	if not is_instance_valid(from):
		return null
	var node: Node = from.get_node_or_null(path) if path else from
	if not node:
		push_error("%s has no node at `%s`. Correct the path in the tree." % [from.name, path])
	return node


## The node at a path from the body or, without a path, the first of some classes beneath it.
static func player(body: Node, path: NodePath, classes: Array[String]) -> Node:
	var found: Array[Node] = [at(body, path)]
	if not path:
		for type: String in classes:
			found.append_array(body.find_children("*", type, true, false))
	for node: Node in found:
		if node and classes.any(node.is_class):
			return node
	if found[0]:
		push_error(
			"%s has no %s%s." % [body.name, " or ".join(classes), " at `%s`" % path if path else ""]
		)
	return null


## Leaves out the nodes that are about to be freed.
static func in_group(body: Node, group: StringName) -> Array[Node]:
	var nodes := (Engine.get_main_loop() as SceneTree).get_nodes_in_group(group)
	return nodes.filter(
		func(it: Node) -> bool: return it != body and not it.is_queued_for_deletion()
	)
