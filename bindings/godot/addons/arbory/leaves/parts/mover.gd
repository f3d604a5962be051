@abstract
extends ArboryAction
## Moves the body along its navigation agent's path, or straight if it has no such child.

const Space := preload("space.gd")

## A goal that has moved less than this share of its distance keeps its path.
const DRIFT := 0.05
## In metres.
const HEADROOM := 2.0
const MAP_MILLISECONDS := 10_000

## In pixels or metres a second. 0 is 100 pixels or 3 metres.
@export var speed := 0.0
## It succeeds this near. 0 is the navigation agent's Target Desired Distance, or exactly there.
@export var within := 0.0
## Whether the body turns to face where it goes.
@export var turns := false

var _navigation: Node
var _has_goal := false
var _goal := Vector3.ZERO
var _corner := 0
var _began := 0
## What avoidance has made of the last tick's velocity.
var _safe_velocity := Vector3.ZERO

## Where to go, or null to fail.
@abstract func _find_goal() -> Variant


func _enter() -> void:
	_began = Time.get_ticks_msec()
	for child: Node in body.get_children():
		if child.is_class("NavigationAgent2D") or child.is_class("NavigationAgent3D"):
			_navigation = child
			child.connect(&"velocity_computed", _hear_avoidance)
			child.connect(&"path_changed", _start_path)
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
	var near: float = (
		within if within > 0.0 or not _navigation else _navigation.target_desired_distance
	)
	if _is_near(here, goal, near):
		return SUCCESS
	if _navigation and not _has_goal and not _is_map_ready(here):
		return _await_map()

	var next: Variant = _follow_path(here, goal) if _navigation else goal
	if next == null:
		return FAILURE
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


## A walker's origin may be above its feet, but a point on another floor is not near.
func _is_near(here: Vector3, point: Vector3, distance: float) -> bool:
	var is_level := not _walks() or absf(point.y - here.y) <= distance + HEADROOM
	return is_level and _along_ground(point - here).length() <= maxf(distance, 1e-3)


func _native(vector: Vector3) -> Variant:
	if body is Node2D:
		return Space.flatten(vector)
	return vector


## Godot builds a map on threads as a level starts, and until then it has no paths.
func _is_map_ready(here: Vector3) -> bool:
	var server := Engine.get_singleton(
		&"NavigationServer2D" if body is Node2D else &"NavigationServer3D"
	)
	var map: RID = _navigation.get_navigation_map()
	return (
		server.map_get_iteration_id(map) > 0
		and server.map_get_closest_point_owner(map, _native(here)).is_valid()
	)


func _await_map() -> Status:
	if Time.get_ticks_msec() < _began + MAP_MILLISECONDS:
		return RUNNING
	push_error("%s has no navigation mesh. Bake one, or remove that node." % _navigation.get_path())
	return FAILURE


## Where to head for now, or null if no path leads to the goal.
func _follow_path(here: Vector3, goal: Vector3) -> Variant:
	var drift := _goal.distance_to(goal)
	if not _has_goal or drift > DRIFT * here.distance_to(goal):
		_has_goal = true
		_goal = goal
		_navigation.target_position = _native(goal)
	_navigation.get_next_path_position()
	var path: Variant = _navigation.get_current_navigation_path()
	if path.is_empty():
		return null

	# The navigation agent measures from the body's origin, so it may never pass a corner by itself.
	_corner = maxi(_corner, _navigation.get_current_navigation_path_index())
	while _corner < path.size() and _is_near(here, _lifted(path[_corner]), 0.05):
		_corner += 1
	if _corner < path.size() and not _navigation.is_navigation_finished():
		return _lifted(path[_corner])
	# The tree may want it nearer than the navigation agent does.
	var reach: float = _navigation.target_desired_distance
	if _is_near(_lifted(path[-1]), _goal, reach) or _is_near(here, _goal, reach):
		return goal
	return null


func _lifted(point: Variant) -> Vector3:
	return Space.lift(point) if point is Vector2 else point


func _start_path() -> void:
	_corner = 0


func _hear_avoidance(velocity: Variant) -> void:
	_safe_velocity = _lifted(velocity)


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
	# It avoids nothing once it thinks that it is there.
	if _navigation and _navigation.avoidance_enabled and not _navigation.is_navigation_finished():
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
		var frame := (
			body.get_physics_process_delta_time()
			if Engine.is_in_physics_frame()
			else body.get_process_delta_time()
		)
		var frames := delta / frame if frame > 0.0 else 1.0
		body.velocity *= frames
		body.move_and_slide()
		body.velocity /= frames
