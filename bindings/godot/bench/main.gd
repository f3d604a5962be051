extends Node
## Times Godot's whole physics step, with the raider as a tree and as a state machine.
##
## Its arguments are the count of agents and of rounds. It fails if the two end differently.

const Machine := preload("machine.gd")
const Raider := preload("raider.gd")

const WARM_FRAMES := 120
const TIMED_FRAMES := 600


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var times := {"State machine": [], "Arbory": []}
	var checksums := {}
	for _round in int(arguments[1]):
		for contestant in times:
			var result := await _play(contestant == "Arbory", int(arguments[0]))
			times[contestant].append(result[0])
			checksums[result[1]] = true
	for contestant in times:
		times[contestant].sort()
		print("| %s | %.0f ns |" % [contestant, times[contestant][int(arguments[1]) >> 1]])
	if checksums.size() != 1:
		push_error("The checksums differ: %s" % [checksums.keys()])
	get_tree().quit(checksums.size() - 1)


func _play(is_tree: bool, agents: int) -> Array:
	await get_tree().process_frame
	var level := Node.new()
	for number in agents:
		var body: Raider = Raider.new() if is_tree else Machine.new()
		body.number = number
		body.heading = Vector2(1, number % 7)
		if is_tree:
			var agent := ArboryAgent.new()
			agent.tree_name = "raider"
			for key in ["hp", "distance", "stamina", "ammo"]:
				agent.set("bindings/" + key, key)
			body.add_child(agent)
		level.add_child(body)
	add_child(level)

	var micros := 0
	for frame in WARM_FRAMES + TIMED_FRAMES:
		await get_tree().physics_frame
		for body: Raider in level.get_children():
			body.sense(frame)
		var start := Time.get_ticks_usec()
		await get_tree().process_frame
		micros += Time.get_ticks_usec() - start if frame >= WARM_FRAMES else 0
	var checksum := level.get_children().map(func(it): return [it.place, it.shouts]).hash()
	level.free()
	return [micros * 1000.0 / agents / TIMED_FRAMES, checksum]
