extends RefCounted
## Lets one piece of code serve 2D and 3D. A point of the plane is a Vector3 whose z is 0.

const Crowd := preload("../../runtime/crowd.gd")


static func has_place(node: Variant) -> bool:
	return is_instance_valid(node) and (node is Node2D or node is Node3D) and node.is_inside_tree()


## Says so if the body is of another sort than the leaf needs.
static func suits(body: Node, wanted: StringName) -> bool:
	if not body.is_class(wanted):
		var message := "%s is not a %s. Use the leaves for its own dimension, or choose another body."
		Crowd.get_instance().library.report(message % [body.get_path(), wanted])
	return body.is_class(wanted)


static func are_together(body: Node, other: Variant) -> bool:
	return has_place(body) and has_place(other) and (body is Node2D) == (other is Node2D)


static func lift(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0.0)


static func flatten(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


static func position_of(node: Node) -> Vector3:
	if node is Node2D:
		return lift((node as Node2D).global_position)
	return (node as Node3D).global_position


## Godot's forward is +X in 2D, and -Z in 3D.
static func forward_of(node: Node) -> Vector3:
	if node is Node2D:
		return lift((node as Node2D).global_transform.x).normalized()
	return -(node as Node3D).global_basis.z.normalized()


## Turns by at most `most` radians, and says whether it now faces that way. A 3D node stays upright.
static func turn(node: Node, direction: Vector3, most := INF) -> bool:
	var flat := flatten(direction) if node is Node2D else Vector2(-direction.z, -direction.x)
	if flat.is_zero_approx():
		return true
	var angle: float = node.global_rotation if node is Node2D else node.global_rotation.y
	var left := angle_difference(angle, flat.angle())
	if node is Node2D:
		(node as Node2D).global_rotation += clampf(left, -most, most)
	else:
		(node as Node3D).global_rotate(Vector3.UP, clampf(left, -most, most))
	return absf(left) <= most
