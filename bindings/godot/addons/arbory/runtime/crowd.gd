extends Node
## The one node that ticks all agents. It is made for the first of them, and outlives scenes.

const Crowd := preload("crowd.gd")
const Library := preload("library.gd")
const Settings := preload("settings.gd")

## Godot tells nobody when a node joins a group, so each tick looks at this many agents.
const GROUP_CHECKS := 16

static var _instance: Crowd

var library := Library.new()
var native: ArboryNativeCrowd
## In the order in which they were added.
var agents: Dictionary[ArboryAgent, bool] = {}

var _errors := ScriptErrors.new()
var _step := Settings.read(Settings.STEP) as Settings.Step
var _new_agents: Array = []
var _unchecked: Array = []
var _has_paused_game := false


## Lets the library fail the leaf that is running.
class ScriptErrors:
	extends Logger

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_notifies: bool,
		type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		if type == ERROR_TYPE_SCRIPT and OS.get_thread_caller_id() == OS.get_main_thread_id():
			ArboryNativeCrowd.note_script_error()


static func get_instance() -> Crowd:
	if not is_instance_valid(_instance):
		_instance = Crowd.new()
		_instance._open()
	return _instance


static func withdraw(agent: ArboryAgent) -> void:
	if is_instance_valid(_instance):
		_instance.agents.erase(agent)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		OS.remove_logger(_errors)


func _physics_process(delta: float) -> void:
	if _step == Settings.Step.PHYSICS:
		tick(delta)


func _process(delta: float) -> void:
	if library.follow_changes():
		start_agents()
	if _step == Settings.Step.IDLE:
		tick(delta)
	elif _step == Settings.Step.MANUAL:
		_follow_debugger()


func enrol(agent: ArboryAgent) -> ArboryNativeMind:
	agents[agent] = true
	_new_agents.append(agent)
	return native.mind(agent)


## Starts each agent that the crowd does not have. One outside the scene starts when it comes back.
func start_agents() -> void:
	for agent: Variant in agents.keys():
		if is_instance_valid(agent) and agent._mind.id() == 0:
			agent._setup.is_applied = false
			if agent.is_inside_tree():
				agent._start()


func tick(delta: float) -> void:
	_attach()
	if _follow_debugger() or delta <= 0.0:
		return
	if is_inside_tree() and get_tree().paused and not native.ticks_any():
		return
	_follow_groups()
	native.tick(delta)


func _open() -> void:
	name = "Arbory"
	process_mode = PROCESS_MODE_ALWAYS
	OS.add_logger(_errors)
	var random_seed: int = Settings.read(Settings.SEED)
	library.open(self, random_seed if random_seed else randi())
	native = library.native
	if Settings.read(Settings.DEBUGGER) and library.has_tools():
		library.use_tools(
			&"start_debugger", [ProjectSettings.get_setting("application/config/name")]
		)
	# The root takes no child while it is adding a scene.
	_attach.call_deferred()


func _attach() -> void:
	if not get_parent():
		(Engine.get_main_loop() as SceneTree).root.add_child(self, false, INTERNAL_MODE_FRONT)


## Pauses the whole game for as long as the debugger has paused the crowd.
func _follow_debugger() -> bool:
	var is_paused := native.is_paused()
	if is_paused != _has_paused_game and is_inside_tree() and get_tree().paused != is_paused:
		get_tree().paused = is_paused
		_has_paused_game = is_paused
	_has_paused_game = _has_paused_game and is_paused
	return is_paused


func _follow_groups() -> void:
	if _unchecked.is_empty():
		_unchecked = agents.keys()
	# A body often joins its groups in its own `_ready`, which comes after its agent's.
	var due := _new_agents + _unchecked.slice(-GROUP_CHECKS)
	_unchecked.resize(maxi(_unchecked.size() - GROUP_CHECKS, 0))
	_new_agents.clear()
	for agent: Variant in due:
		if is_instance_valid(agent) and agent.is_inside_tree():
			agent._follow_groups()
