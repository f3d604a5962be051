@tool
@icon("icon.svg")
class_name ArboryAgent
extends Node
## Runs a behaviour tree for its parent.
##
## The inspector lists the tree's constants, keys and events. An agent is in a squad if it or its
## [member body] is in a group whose name starts with [code]squad[/code].

## One of its trees has finished. The tree starts again in the next tick.
signal tree_finished(tree: String, status: ArboryLeaf.Status)
## One of its trees has run a [code]SendEvent[/code]. This comes after the tick.
signal event_sent(event: StringName, value: Variant)

const _Crowd := preload("runtime/crowd.gd")
const _Library := preload("runtime/library.gd")
const _Saves := preload("runtime/saves.gd")
const _Setup := preload("runtime/setup.gd")

## The file that holds its tree.
@export var file: ArboryTreeFile:
	set(value):
		file = value
		_trees_changed()
## The tree or the variant to run. If this is empty, it is the file's first.
@export var tree_name := "":
	set(value):
		tree_name = value
		_trees_changed()
## More trees, which share the blackboard and are ticked after the first.
@export var also_runs: Array[String] = []:
	set(value):
		also_runs = value
		_trees_changed()
## The node that leaves act on, and that trees know as [code]self[/code]. By default, the parent.
@export var body: Node
## It is ticked once in so many frames, and loses no time.
@export_range(1, 60, 1, "or_greater") var tick_every := 1:
	set(value):
		tick_every = value
		if _mind:
			_mind.set_tick_every(value)

var _setup := _Setup.new()
var _mind: ArboryNativeMind
## Those that it had as it started. Any other may be its squad's.
var _own_keys := {}
## Calls that came before it was ready.
var _early: Array[Callable] = []


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_READY:
			_Library.edited.changed.connect(_trees_changed)
	elif what == NOTIFICATION_READY and not _mind:
		_mind = _Crowd.get_instance().enrol(self)
		_enter_scene()
		_start()
	elif not _mind:
		return
	elif what == NOTIFICATION_POST_ENTER_TREE:
		_enter_scene()
		if not _setup.is_applied:
			_start()
	elif what == NOTIFICATION_EXIT_TREE:
		_mind.leave_scene()
	elif what == NOTIFICATION_PAUSED or what == NOTIFICATION_UNPAUSED:
		_mind.set_paused(what == NOTIFICATION_PAUSED)
	elif what == NOTIFICATION_PREDELETE:
		# This comes before a freed node leaves the scene, and its actions must still find it whole.
		_mind.leave_scene()
		_mind.despawn()
		_Crowd.withdraw(self)
		_mind = null


func _get(property: StringName) -> Variant:
	return _setup.read(property, _described) if _Setup.has_property(property) else null


func _set(property: StringName, value: Variant) -> bool:
	if not _Setup.has_property(property):
		return false
	_setup.write(property, value)
	if Engine.is_editor_hint():
		if value == null:
			notify_property_list_changed()
		update_configuration_warnings()
	elif _has_started():
		_setup.apply_one(self, property)
	return true


func _get_property_list() -> Array[Dictionary]:
	return _setup.list_properties(_described() if Engine.is_editor_hint() else {})


# Reverting writes null, which takes the property away. Godot reverts an inherited one by itself.
func _property_can_revert(property: StringName) -> bool:
	return _setup.holds(property) and not _Setup.is_inherited(self, property)


func _validate_property(property: Dictionary) -> void:
	if property.name == "tree_name" and Engine.is_editor_hint():
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_library().trees_in(file))


func _get_configuration_warnings() -> PackedStringArray:
	var trouble := _library().find_trouble(file, _trees())
	return [trouble] if trouble else _setup.find_strays(_described())


## A key of the agent, of its squad or of the world. An entity is a [Node], and a member of an enum
## or a tree is its name.
func get_key(key: StringName) -> Variant:
	if _has_started():
		if not _own_keys.has(key):
			_follow_groups()
		return _mind.get_key(key)
	for index: int in range(_early.size() - 1, -1, -1):
		var arguments := _early[index].get_bound_arguments()
		if _early[index].get_method() == &"set_key" and arguments[0] == key:
			return arguments[1]
	return _setup.initial_value(key, _described())


## Whether [method get_key] would find a key.
func has_key(key: StringName) -> bool:
	return _mind.has_key(key) if _has_started() else _described().keys.has(key)


## Writes a key, or overrides a constant. While leaves run, only this agent's own action or instant
## writes at once. Any other write lands at the end of the tick.
func set_key(key: StringName, value: Variant) -> void:
	if _has_started():
		if not _own_keys.has(key):
			_follow_groups()
		_mind.set_key(key, value)
	else:
		_put_off(set_key.bind(key, value))


## Lets a constant follow the tree or the variant again.
func clear_override(constant: StringName) -> void:
	if _has_started():
		_mind.clear_override(constant)
	else:
		_put_off(clear_override.bind(constant))


## Fills a key from a node's property before each tick, and writes the property if a tree changes
## the key. [param property] may name a part, as in [code]position:x[/code].
func bind_key(key: StringName, node: Node, property: String) -> void:
	_setup.bind(key, node, property)
	if _mind:
		_mind.bind(_setup.bindings())


## Raises an event on this agent.
func send_event(event: StringName, value: Variant = null) -> void:
	if _has_started():
		_mind.send(event, value, false)
	else:
		_put_off(send_event.bind(event, value))


## Raises an event on each agent of this one's squad.
func send_to_squad(event: StringName, value: Variant = null) -> void:
	if _has_started():
		_follow_groups()
		_mind.send(event, value, true)
	else:
		_put_off(send_to_squad.bind(event, value))


## Raises an event whenever a signal is emitted. The signal's first argument is the event's value.
func raise_on(source: Signal, event: StringName) -> void:
	var hear := _hear_signal.bind(event)
	if not source.is_connected(hear):
		source.connect(hear)


## Starts another tree, after those that it runs.
func start_tree(tree: String) -> void:
	_change("", tree)


## Aborts a tree, and takes it off the agent. The keys stay.
func stop_tree(tree: String) -> void:
	_change(tree, "")


## Stops a tree, and starts another in its place. The keys stay.
func swap_tree(from: String, to: String) -> void:
	_change(from, to)


## A tree's last result. Without a name, it is the first tree's.
func get_status(tree := "") -> ArboryLeaf.Status:
	return (_mind.status(tree) if _mind else 0) as ArboryLeaf.Status


## The current state of a tree's [code]StateMachine[/code]. Without a name, it is the first tree's.
func get_state(tree := "") -> String:
	return _mind.state(tree) if _mind else ""


## The value of one of Arbory's expressions, for tests and consoles. A release export lacks this.
func evaluate(expression: String) -> Variant:
	return _library().use_tools(&"evaluate", [_mind, expression])


## Shows this agent in the debugger. It does nothing in a release export.
func select_in_debugger() -> void:
	if _library().has_tools():
		_library().use_tools(&"select", [_mind])


## This agent in mid-action, without what it shares with others. See [method Arbory.save_state].
func save_state(identify := Callable()) -> PackedByteArray:
	return _Saves.new(_Crowd.get_instance(), identify).save_one(self)


## Takes on the state of a saved agent. Add this agent to the scene first.
func load_state(state: PackedByteArray, find := Callable()) -> bool:
	return _Saves.new(_Crowd.get_instance(), find).load_one(self, state)


func _library() -> _Library:
	return _Library.edited if Engine.is_editor_hint() else _Crowd.get_instance().library


func _trees() -> PackedStringArray:
	var first := (
		PackedStringArray([tree_name]) if tree_name else _library().trees_in(file).slice(0, 1)
	)
	return first + PackedStringArray(also_runs)


func _described() -> Dictionary:
	return _library().describe(_trees())


func _trees_changed() -> void:
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()
	elif _mind and is_inside_tree():
		_start()


func _enter_scene() -> void:
	_mind.enter_scene(_setup.find_body(self))
	_mind.set_paused(not can_process())


## While leaves run, the crowd keeps the calls for an agent that it has yet to spawn.
func _has_started() -> bool:
	return _mind != null and _setup.is_applied


func _put_off(call_later: Callable) -> void:
	# One whose tree is broken may wait for long, and only the latest write of a key counts.
	var is_same := func(it: Callable) -> bool:
		var keys := [it.get_bound_arguments()[0], call_later.get_bound_arguments()[0]]
		return (
			it.get_method() == &"set_key"
			and call_later.get_method() == &"set_key"
			and keys[0] == keys[1]
		)
	_early.assign(_early.filter(func(it: Callable) -> bool: return not is_same.call(it)))
	_early.append(call_later)


func _start() -> void:
	var trees := _trees()
	var trouble := _library().find_trouble(file, trees) if file or trees else ""
	if trouble:
		_library().report("%s cannot start. %s" % [get_path(), trouble])
		_mind.despawn()
		_setup.is_applied = false
		return
	_mind.spawn(trees)
	_setup.is_applied = true
	_own_keys = _described().keys
	_mind.join(_setup.find_squad(self))
	if tick_every > 1:
		_mind.set_tick_every(tick_every)
	_setup.apply(self)
	var early := _early
	_early = []
	for call_later: Callable in early:
		call_later.call()


func _follow_groups() -> void:
	var squad := _setup.find_squad(self)
	if squad != _mind.squad():
		_mind.join(squad)


func _change(from: String, to: String) -> void:
	if _has_started():
		_mind.change(from, to)
	else:
		_put_off(_change.bind(from, to))


func _hear_signal(...arguments: Array) -> void:
	var event: StringName = arguments.pop_back()
	send_event(event, arguments[0] if arguments else null)
