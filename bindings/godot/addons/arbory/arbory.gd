@abstract class_name Arbory
extends Object
## What all agents share: global keys and events, the tick, saves and rollback.

const _Crowd := preload("runtime/crowd.gd")
const _Saves := preload("runtime/saves.gd")


## A key with [code]scope=global[/code].
static func get_global(key: StringName) -> Variant:
	return _Crowd.get_instance().native.get_global(key)


## Writes a global key: at once, or at the end of the tick if leaves are running.
static func set_global(key: StringName, value: Variant) -> void:
	_Crowd.get_instance().native.set_global(key, value)


## Raises an event on every agent.
static func broadcast(event: StringName, value: Variant = null) -> void:
	_Crowd.get_instance().native.broadcast(event, value)


## Ticks all agents. Call it only if the project setting [code]arbory/step[/code] is Manual.
static func tick(delta: float) -> void:
	_Crowd.get_instance().tick(delta)


## Starts every agent again, as for a new game, and clears the shared keys and events. The agents'
## random numbers come from [param random_seed].
static func reset(random_seed: int = randi()) -> void:
	var crowd := _Crowd.get_instance()
	if crowd.native.reset(random_seed):
		crowd.start_agents()


## Every agent in mid-action, with the squads and the global keys.
## [br][br]
## A save knows nodes by their paths. If those change from run to run, give [param identify], which
## takes a [Node] and returns a number or a string for it.
static func save_state(identify := Callable()) -> PackedByteArray:
	return _Saves.new(_Crowd.get_instance(), identify).save_all()


## Gives the agents that are in the scene their saved state, and starts again any that it lacks. It
## returns false, and changes nothing, for a damaged save.
## [br][br]
## [param find] takes what [method save_state]'s [code]identify[/code] gave, and returns the [Node].
static func load_state(state: PackedByteArray, find := Callable()) -> bool:
	return _Saves.new(_Crowd.get_instance(), find).load_all(state)


## A quick copy of all agents, for rollback. Give an old one as [param into] to reuse its memory.
static func snapshot(into: ArborySnapshot = null) -> ArborySnapshot:
	var copy := into if into else ArborySnapshot.new()
	_Saves.new(_Crowd.get_instance(), Callable()).snapshot(copy)
	return copy


## Goes back to a snapshot. Agents that have been added since start again.
static func restore(from: ArborySnapshot) -> void:
	_Saves.new(_Crowd.get_instance(), Callable()).restore(from)


## A hash of the trees' state. Peers whose hashes differ have fallen out of step.
static func state_hash() -> int:
	return _Crowd.get_instance().native.state_hash()
