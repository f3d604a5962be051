extends Node
## Times Godot's whole physics step, with the raider as a tree and as two state machines.
##
## Its arguments are the count of agents and of rounds. It fails if they end differently.

const Machine := preload("machine.gd")
const Raider := preload("raider.gd")
const States := preload("states.gd")
const CONTESTANTS := {"One `match`": Machine, "An object for each state": States, "Arbory": Raider}

const WARM_FRAMES := 120
const TIMED_FRAMES := 600


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var times := {}
	var checksums := {}
	for _round in int(arguments[1]):
		for contestant in CONTESTANTS:
			var result := await _play(CONTESTANTS[contestant], int(arguments[0]))
			times.get_or_add(contestant, []).append(result[0])
			checksums[result[1]] = true
	for contestant in times:
		times[contestant].sort()
		print("| %s | %.0f ns |" % [contestant, times[contestant][int(arguments[1]) >> 1]])
	if checksums.size() != 1:
		push_error("The checksums differ: %s" % [checksums.keys()])
	get_tree().quit(checksums.size() - 1)


func _play(script: GDScript, agents: int) -> Array:
	await get_tree().process_frame
	var level := Node.new()
	for number in agents:
		var body: Raider = script.new()
		body.number = number
		body.heading = Vector2(1, number % 7)
		if script == Raider:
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
	# A leaf's `delta` has 32 bits, so the places agree only nearly.
	var checksum := [0, 0.0]
	for body: Raider in level.get_children():
		checksum = [checksum[0] + body.shouts, checksum[1] + body.place.x / agents]
	checksum[1] = snappedf(checksum[1], 0.001)
	level.free()
	return [micros * 1000.0 / agents / TIMED_FRAMES, checksum]
