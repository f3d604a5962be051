extends RefCounted
## Saves and snapshots: the crowd's own bytes, which node has which agent, and actions' variables.

const Crowd := preload("crowd.gd")

const MAGIC := "ARBG"
const VERSION := 1
## The magic, the version and a checksum.
const HEADER_BYTES := 24
## Variables that hold each other would never end.
const DEEPEST := 32
const NOT_SAVED: Array[String] = ["agent", "body", "_result", "_awaiting", "_waits"]

var _crowd: Crowd
## The game's `identify` or `find`, if it gave one.
var _naming: Callable
## The body of an agent that is saved alone. It is saved as null, since its path may change.
var _own_body: Node
var _is_snapshot := false
## Whether all that the present action holds has been kept or found.
var _is_whole := true


func _init(crowd: Crowd, naming: Callable) -> void:
	_crowd = crowd
	_naming = naming


func save_all() -> PackedByteArray:
	var saved := _crowd.native.save()
	var seats := []
	for agent: ArboryAgent in _started() if saved else []:
		if agent.is_inside_tree():
			var body := agent._setup.find_body(agent)
			seats.append(
				_seat_of(agent).merged({"body": _identify(body), "path": body.get_path_to(agent)})
			)
	return _seal(saved, {"seats": seats})


func save_one(agent: ArboryAgent) -> PackedByteArray:
	if not _is_ready(agent):
		return PackedByteArray()
	_own_body = agent._setup.find_body(agent)
	return _seal(agent._mind.save(), {"runs": _seat_of(agent).runs})


func load_all(state: PackedByteArray) -> bool:
	var saved := _unseal(state, "seats")
	if not saved:
		return false
	var seats: Array[Dictionary] = []
	for seat: Dictionary in saved.seats:
		var body := _find(seat.body)
		var agent := _agent_of(body, seat.path) if body else null
		if agent and agent._mind:
			seats.append(seat.merged({"agent": agent}))
		else:
			var known_as: Variant = seat.body[1] if seat.body[0] == null else seat.body[0]
			push_warning("The save has an agent for `%s`, but the scene has none." % [known_as])
	if not _crowd.native.load(saved.bytes, _find_all(saved.nodes), seats.map(_for_library)):
		return false
	_resume_all(seats)
	return true


func load_one(agent: ArboryAgent, state: PackedByteArray) -> bool:
	if not _is_ready(agent):
		return false
	_own_body = agent._setup.find_body(agent)
	var saved := _unseal(state, "runs")
	if not saved or not agent._mind.load(saved.bytes, _find_all(saved.nodes)):
		return false
	_resume(agent, saved.runs)
	return true


func snapshot(into: ArborySnapshot) -> void:
	_is_snapshot = true
	if _crowd.native.snapshot(into._copy):
		into._seats.assign(
			_started().map(
				func(it: ArboryAgent) -> Dictionary: return _seat_of(it).merged({"agent": it})
			)
		)


func restore(from: ArborySnapshot) -> void:
	_is_snapshot = true
	var seats := from._seats.filter(
		func(it: Dictionary) -> bool: return is_instance_valid(it.agent)
	)
	if _crowd.native.restore(from._copy, seats.map(_for_library)):
		_resume_all(seats)


func _is_ready(agent: ArboryAgent) -> bool:
	if not agent._mind or not agent.is_inside_tree():
		push_error("Add the agent to the scene before you save or load it.")
	return agent._mind and agent.is_inside_tree()


func _started() -> Array:
	return _crowd.agents.keys().filter(func(it: ArboryAgent) -> bool: return it._mind.id() != 0)


## A patch may have renamed or moved a body's only agent.
func _agent_of(body: Node, path: NodePath) -> ArboryAgent:
	var agents := body.get_children().filter(func(it: Node) -> bool: return it is ArboryAgent)
	var agent := body.get_node_or_null(path) as ArboryAgent
	return agents[0] if not agent and agents.size() == 1 else agent


func _for_library(seat: Dictionary) -> Array:
	return [seat.agent._mind, seat.id, seat.squad]


func _seat_of(agent: ArboryAgent) -> Dictionary:
	var runs := []
	for run: Array in agent._mind.runs():
		var action: ArboryAction = run[2]
		var variables := {}
		_is_whole = true
		for property: Dictionary in action.get_script().get_script_property_list():
			if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.name not in NOT_SAVED:
				variables[property.name] = _pack(action.get(property.name), 0)
		if _is_whole:
			runs.append({"node": run[0], "action": run[1], "variables": variables})
	return {"id": agent._mind.id(), "squad": agent._mind.squad(), "runs": runs}


func _resume_all(seats: Array) -> void:
	for seat: Dictionary in seats:
		if seat.agent._mind.id() == seat.id:
			_resume(seat.agent, seat.runs)
	_crowd.start_agents()


func _resume(agent: ArboryAgent, runs: Array) -> void:
	for run: Dictionary in runs:
		var action: ArboryAction = agent._mind.resume(run.node, run.action)
		if not action:
			continue
		for variable: String in run.variables:
			var value: Variant = _unpack(run.variables[variable])
			var held: Variant = action.get(variable)
			# Only this keeps the type of an array or a dictionary.
			if typeof(held) == typeof(value) and (held is Array or held is Dictionary):
				held = held.duplicate()
				held.assign(value)
				value = held
			action.set(variable, value)
		action._resume()


## Wraps what is not plain data in an array whose first item says what it is.
func _pack(value: Variant, depth: int) -> Variant:
	var inner := _pack.bind(depth + 1)
	if depth > DEEPEST or typeof(value) in [TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
		_is_whole = false
	elif typeof(value) == TYPE_OBJECT:
		return _pack_object(value) if is_instance_valid(value) else null
	elif value is Array:
		return ["array", value.map(inner)]
	elif value is Dictionary:
		return ["dictionary", value.keys().map(inner), value.values().map(inner)]
	else:
		return value.duplicate() if typeof(value) > TYPE_ARRAY else value
	return null


func _pack_object(object: Object) -> Variant:
	# Any other object could change after the snapshot, and would not go back.
	if _is_snapshot and (object is Node or (object is Resource and object.resource_path)):
		return ["object", object]
	if object is Node and object.is_inside_tree():
		return ["node", _identify(object)]
	if object is Resource and object.resource_path:
		return ["resource", object.resource_path]
	_is_whole = false
	return null


func _unpack(value: Variant) -> Variant:
	match value:
		["array", var items]:
			return items.map(_unpack)
		["dictionary", var keys, var values]:
			var unpacked := {}
			for index: int in keys.size():
				unpacked[_unpack(keys[index])] = _unpack(values[index])
			return unpacked
		["object", var object]:
			return object if is_instance_valid(object) else null
		["node", var identity]:
			return _find(identity)
		["resource", var path]:
			# A save may come from anywhere, and a resource can hold a script.
			var is_the_games: bool = path.begins_with("res://") and not path.contains("..")
			return load(path) if is_the_games and ResourceLoader.exists(path) else null
	return value.duplicate() if typeof(value) > TYPE_ARRAY else value


## A node that the game does not name is known by its path from the nearest named node above it.
func _identify(node: Node) -> Array:
	var named := node
	while named:
		var identity: Variant = (
			_naming.call(named) if _naming.is_valid() and named != _own_body else null
		)
		if named == _own_body or identity != null:
			return [identity, named.get_path_to(node)]
		named = named.get_parent()
	return [null, node.get_path()]


func _find(identity: Array) -> Node:
	var path: NodePath = identity[1]
	var named: Node = (
		(Engine.get_main_loop() as SceneTree).root if path.is_absolute() else _own_body
	)
	if identity[0] != null:
		named = _naming.call(identity[0]) if _naming.is_valid() else null
	return named.get_node_or_null(path) if named else null


func _find_all(identities: Dictionary) -> Dictionary:
	var nodes := {}
	for handle: int in identities:
		nodes[handle] = _find(identities[handle])
	return nodes


func _checksum(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(bytes)
	return context.finish()


func _seal(saved: Dictionary, rest: Dictionary) -> PackedByteArray:
	if not saved:
		return PackedByteArray()
	var nodes := {}
	for handle: int in saved.nodes:
		if saved.nodes[handle].is_inside_tree():
			nodes[handle] = _identify(saved.nodes[handle])
	var contents := var_to_bytes(rest.merged({"bytes": saved.bytes, "nodes": nodes}))
	return (
		MAGIC.to_ascii_buffer()
		+ PackedInt32Array([VERSION]).to_byte_array()
		+ _checksum(contents)
		+ contents
	)


## Returns nothing, after an error, unless it is a whole save that has `part`.
func _unseal(state: PackedByteArray, part: String) -> Dictionary:
	var contents := state.slice(HEADER_BYTES)
	var trouble := "it is damaged"
	if contents.is_empty() or state.slice(0, 4) != MAGIC.to_ascii_buffer():
		trouble = "`save_state` did not make these bytes"
	elif state.decode_s32(4) > VERSION:
		trouble = "a later release of Arbory made it"
	elif state.slice(8, HEADER_BYTES) == _checksum(contents):
		var saved: Dictionary = bytes_to_var(contents)
		if saved.has(part):
			return saved
		trouble = "load one agent's save with that agent's `load_state`, and all agents' with Arbory's"
	push_error("The save was not loaded: %s." % trouble)
	return {}
