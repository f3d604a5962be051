extends "res://scene_case.gd"


func _level() -> Array:
	var agents := [spawn("moods"), spawn("moods")]
	agents[0].get_parent().add_to_group("squad_a")
	return agents


## What the agents do in the next second.
func _future(agents: Array) -> Array:
	var seen := []
	for _frame in 60:
		await frames()
		seen.append(
			agents.map(func(it): return [it.get_state(), it.get_key("done"), it.get_key("roll")])
		)
	return seen


func test_a_save_goes_on_in_a_new_scene_as_it_would_have() -> void:
	var agents := _level()
	await frames(4)
	agents[0].set_key("target", agents[1].get_parent())
	agents[0].set_key("alarm", 2)
	Arbory.set_global("total", 9)
	var state := Arbory.save_state()
	var future := await _future(agents)
	await tidy()

	agents = _level()
	check(Arbory.load_state(state))
	check(diary(), "resume at 4 with Body0, resume at 4 with Body1")
	check([agents[0].get_key("target"), Arbory.get_global("total")], [agents[1].get_parent(), 9])
	check(await _future(agents), future)
	check([agents[0].get_key("alarm"), agents[1].get_key("alarm")], [2, 0])


func test_a_load_exits_what_runs_and_copes_with_a_changed_scene() -> void:
	var agents := _level()
	await frames(4)
	agents[0].set_key("target", agents[1].get_parent())
	var state := Arbory.save_state()
	agents[1].get_parent().name = "Renamed"
	await frames(2)
	diary()
	check(Arbory.load_state(state))
	check_error("The save has an agent for `/root/Case/Body1`")
	check(diary(), "aborted, aborted, resume at 4 with Body0")
	await frames()
	check(
		[agents[0].get_key("done"), agents[0].get_key("target"), agents[1].get_key("done")],
		[5, null, 1]
	)


func test_the_game_can_name_nodes_whose_paths_change() -> void:
	var agents := _level()
	await frames(4)
	agents[0].set_key("target", agents[1])
	var bodies := agents.map(func(it): return it.get_parent())
	var state := Arbory.save_state(func(node): return bodies.find(node) if node in bodies else null)
	check(Arbory.load_state(state, func(number): return bodies[1 - number]))
	check([agents[1].get_key("target"), agents[0].get_key("target")], [agents[0], null])


func test_one_agent_is_saved_and_loaded_into_another() -> void:
	var agent := spawn("moods")
	await frames(4)
	agent.set_key("target", agent.get_parent())
	var state := agent.save_state()
	var future := await _future([agent])
	var heir := spawn("work")
	diary()
	check(heir.load_state(state))
	check([diary(), heir.get_key("target")], ["resume at 4 with Body1", heir.get_parent()])
	check(await _future([heir]), future)


func test_an_action_that_awaits_starts_again() -> void:
	var agent := spawn("linger")
	await frames(3)
	var state := Arbory.save_state()
	var snapshot := Arbory.snapshot()
	Arbory.load_state(state)
	await frames()
	Arbory.restore(snapshot)
	await frames()
	agent.get_parent().poked.emit()
	check(diary(), "began, aborted, began, aborted, began, poked")


func test_a_damaged_save_is_refused_and_changes_nothing() -> void:
	var agents := _level()
	await frames(4)
	var state := Arbory.save_state()
	var flipped := state.duplicate()
	flipped[-40] ^= 1
	var later := state.duplicate()
	later[4] = 2
	var hash_before := Arbory.state_hash()
	diary()
	var refusals := [
		[flipped, "it is damaged"],
		[state.slice(0, 100), "it is damaged"],
		[PackedByteArray(), "did not make these bytes"],
		[later, "a later release"],
		[agents[0].save_state(), "with that agent's `load_state`"],
	]
	for refusal in refusals:
		check(Arbory.load_state(refusal[0]), false)
		check_error(refusal[1])
	check([Arbory.state_hash(), diary()], [hash_before, ""])


func test_a_rollback_repeats_the_future_and_the_hash() -> void:
	var agents := _level()
	await frames(4)
	var snapshot := Arbory.snapshot()
	var future := await _future(agents)
	var hash_after := Arbory.state_hash()
	for _again in 2:
		diary()
		Arbory.restore(snapshot)
		check(diary(), "resume at 4 with Body0, resume at 4 with Body1")
		check(await _future(agents), future)
		check(Arbory.state_hash(), hash_after)


func test_a_rollback_copes_with_agents_that_have_come_and_gone() -> void:
	var agents := _level()
	await frames(4)
	agents[0].set_key("target", agents[1].get_parent())
	var snapshot := Arbory.snapshot()
	agents[1].get_parent().free()
	var newcomer := spawn("long_work")
	await frames(3)
	Arbory.restore(snapshot)
	await frames()
	check(
		[agents[0].get_key("done"), agents[0].evaluate("target == none"), newcomer.get_key("done")],
		[5, true, 1]
	)


func test_an_action_that_holds_an_object_starts_again_in_a_rollback() -> void:
	spawn("settle")
	await frames()
	var before := Arbory.snapshot()
	diary()
	Arbory.restore(before)
	await frames()
	check(diary(), "start at 800")


func test_a_save_of_version_1_goes_on() -> void:
	var body := Body.new()
	body.add_to_group("squad_red")
	var agent := spawn("stored", {}, body)
	var friend := add(Node.new(), "Friend")
	var text := FileAccess.get_file_as_string("res://save-1.txt")
	check(Arbory.load_state(Marshalls.base64_to_raw(text.strip_edges())))
	await frames()
	check(["done", "target", "alarm", "total"].map(agent.get_key), [5, friend, 2, 3])
	check(diary(), "resume at 4 with Body0")
