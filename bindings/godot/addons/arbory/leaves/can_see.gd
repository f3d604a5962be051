extends ArboryCondition
## Whether a node is in range, in the view cone, and hidden by no physics body.

const Space := preload("parts/space.gd")

@export var target: Node
## In pixels or metres. 0 is any distance.
@export var distance := 0.0
## The width of the cone, in degrees. It looks along +X in 2D, and -Z in 3D.
@export var angle := 360.0
## The physics layers that block the view, as bits.
@export var mask := 1
## In 3D, how far above both nodes the line runs, so that the floor hides nothing.
@export var height := 1.0


func _check() -> bool:
	if not Space.are_together(body, target):
		return false
	var from := Space.position_of(body)
	var to := Space.position_of(target)
	if distance > 0.0 and from.distance_to(to) > distance:
		return false
	if angle < 360.0 and rad_to_deg(Space.forward_of(body).angle_to(to - from)) > angle / 2.0:
		return false

	var own: Array[RID] = []
	if body is CollisionObject2D or body is CollisionObject3D:
		own.append(body.get_rid())
	var hit: Dictionary
	if body is Node2D:
		var ray := PhysicsRayQueryParameters2D.create(
			Space.flatten(from), Space.flatten(to), mask, own
		)
		hit = (body as Node2D).get_world_2d().direct_space_state.intersect_ray(ray)
	else:
		var ray := PhysicsRayQueryParameters3D.create(
			from + Vector3.UP * height, to + Vector3.UP * height, mask, own
		)
		hit = (body as Node3D).get_world_3d().direct_space_state.intersect_ray(ray)
	var met := hit.get("collider") as Node
	return (
		hit.is_empty()
		or (
			met != null
			and (met == target or target.is_ancestor_of(met) or body.is_ancestor_of(met))
		)
	)
