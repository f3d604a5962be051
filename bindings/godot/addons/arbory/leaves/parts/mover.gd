@abstract extends ArboryAction
## Moves the body along its navigation agent's path, or straight if it has no such child.

const Space := preload("space.gd")

## A goal that has moved less than this share of its distance keeps its path.
const DRIFT := 0.05

## In pixels or metres a second. 0 is 100 pixels or 3 metres.
@export var speed := 0.0
## It succeeds this near. 0 is the navigation agent's Target Desired Distance, or exactly there.
@export var within := 0.0
## Whether the body turns to face where it goes.
@export var turns := false

var _navigation: Node
var _has_goal := false
var _goal := Vector3.ZERO
## What avoidance has made of the last tick's velocity.
var _safe_velocity := Vector3.ZERO


## Where to go, or null to fail.
@abstract func _find_goal() -> Variant


func _enter() -> void:
	for child: Node in body.get_children():
		if child.is_class("NavigationAgent2D") or child.is_class("NavigationAgent3D"):
			_navigation = child
			child.connect(&"velocity_computed", _hear_avoidance)
			return


func _resume() -> void:
	_has_goal = false
	_enter()


func _tick(delta: float) -> Status:
	var goal: Variant = _find_goal()
	if goal == null:
		return FAILURE
	var here := Space.position_of(body)
	var pace := speed if speed > 0.0 else (100.0 if body is Node2D else 3.0)
	var near: float = within if within > 0.0 or not _navigation else _navigation.target_desired_distance
	var left := _along_ground(goal - here).length()
	if left <= maxf(near, 1e-3) and absf(goal.y - here.y) <= _headroom(near):
		return SUCCESS

	var next: Vector3 = goal
	if _navigation:
		if not _is_map_ready():
			return RUNNING
		next = _follow_path(here, goal)
		if _navigation.is_navigation_finished():
			# The last stretch is the leaf's own, if the tree wants it nearer than the agent does.
			if not _navigation.is_target_reachable():
				return FAILURE
			next = goal
	var way := _along_ground(next - here)
	_move(way.normalized() * minf(pace, way.length() / delta), delta)
	return RUNNING


func _exit(_outcome: Status) -> void:
	if _navigation and _navigation.avoidance_enabled:
		_navigation.velocity = _native(Vector3.ZERO)
	if is_instance_valid(body):
		_set_velocity(Vector3.ZERO)


## Gravity takes care of the height of a body that walks.
func _walks() -> bool:
	if body is CharacterBody3D:
		return body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED
	return body is RigidBody3D and body.gravity_scale != 0.0


func _along_ground(way: Vector3) -> Vector3:
	return Vector3(way.x, 0.0, way.z) if _walks() else way


## A walker's origin may be above its feet, but a goal on another floor is not reached.
func _headroom(near: float) -> float:
	return near + 2.0 if _walks() else INF


func _native(vector: Vector3) -> Variant:
	if body is Node2D:
		return Space.flatten(vector)
	return vector


func _is_map_ready() -> bool:
	var server := Engine.get_singleton(&"NavigationServer2D" if body is Node2D else &"NavigationServer3D")
	var map: RID = _navigation.get_navigation_map()
	if server.map_get_iteration_id(map) == 0:
		return false
	# Regions are built on threads, and a path that is asked for before then is empty.
	var is_built := func(it: RID) -> bool: return server.region_get_iteration_id(it) > 0
	return _has_goal or server.map_get_regions(map).all(is_built)


func _follow_path(here: Vector3, goal: Vector3) -> Vector3:
	var drift := _goal.distance_to(goal)
	var is_stale: bool = drift > 0.0 and _navigation.is_navigation_finished()
	if not _has_goal or is_stale or drift > DRIFT * here.distance_to(goal):
		_has_goal = true
		_goal = goal
		_navigation.target_position = _native(goal)
	var next: Variant = _navigation.get_next_path_position()
	return Space.lift(next) if next is Vector2 else next


func _hear_avoidance(velocity: Variant) -> void:
	_safe_velocity = Space.lift(velocity) if velocity is Vector2 else velocity


## Returns whether the body has a velocity.
func _set_velocity(velocity: Vector3) -> bool:
	var is_character := body is CharacterBody2D or body is CharacterBody3D
	if not (is_character or body is RigidBody2D or body is RigidBody3D):
		return false
	var property := &"velocity" if is_character else &"linear_velocity"
	if _walks():
		velocity.y = body.get(property).y
	body.set(property, _native(velocity))
	return true


func _move(velocity: Vector3, delta: float) -> void:
	if _navigation and _navigation.avoidance_enabled:
		_navigation.velocity = _native(velocity)
		velocity = _safe_velocity
	if turns:
		Space.turn(body, velocity)
	if not _set_velocity(velocity):
		body.global_position += _native(velocity * delta)
	elif body.has_method(&"move_and_slide"):
		if _walks() and not body.is_on_floor():
			body.velocity += body.get_gravity() * delta
		# That moves by one frame, and the agent's tick may cover several.
		var frame := body.get_physics_process_delta_time() if Engine.is_in_physics_frame() else body.get_process_delta_time()
		var frames := delta / frame if frame > 0.0 else 1.0
		body.velocity *= frames
		body.move_and_slide()
		body.velocity /= frames
