extends "res://scene_case.gd"


func _cleanups(agent: ArboryAgent) -> void:
	agent.get_parent().deed = func(leaf):
		if leaf is ArboryInstant:
			Body.diary.append("cleanup")


func test_a_pause_stops_an_agents_clock_unless_it_always_processes() -> void:
	var agents := [
		spawn("clock"), spawn("clock", {"process_mode": PROCESS_MODE_ALWAYS}), spawn("clock")
	]
	var times := func(): return agents.map(func(it): return roundi(it.get_key("time") * 60))
	await frames(2)
	get_tree().paused = true
	await frames(10)
	check(times.call(), [2, 12, 2])
	get_tree().paused = false
	agents[2].get_parent().process_mode = PROCESS_MODE_DISABLED
	await frames(3)
	check(times.call(), [5, 15, 2])
	agents[2].get_parent().process_mode = PROCESS_MODE_INHERIT
	await frames()
	check(times.call(), [6, 16, 3])


func test_a_pause_stops_an_actions_tweens() -> void:
	var body := spawn("linger").get_parent()
	await frames(5)
	get_tree().paused = true
	var reached: float = body.position.x
	await frames(5)
	check(body.position.x, reached)
	get_tree().paused = false
	await frames(5)
	check(body.position.x > reached)


func test_the_time_scale_scales_time_and_at_0_nothing_is_ticked() -> void:
	var clock := spawn("clock")
	var worker := spawn("long_work")
	Engine.time_scale = 0.5
	await frames(60)
	check_near(clock.get_key("time"), 0.5)
	Engine.time_scale = 0.0
	await frames(5)
	check(worker.get_key("done"), 60)


func test_an_agent_that_is_ticked_seldom_loses_no_time() -> void:
	var clock := spawn("clock", {"tick_every": 4})
	var worker := spawn("long_work", {"tick_every": 4})
	await frames(40)
	check(worker.get_key("done"), 10)
	check_near(clock.get_key("time"), 38.0 / 60.0, 2.1 / 60.0)


func test_each_way_to_go_gives_each_action_one_exit_and_runs_cleanups() -> void:
	var ways := [
		func(agent): agent.free(),
		func(agent): agent.queue_free(),
		func(agent): agent.get_parent().free(),
		func(agent): agent.get_parent().queue_free(),
		func(agent): agent.stop_tree("does"),
	]
	for way in ways:
		var agent := spawn("does")
		_cleanups(agent)
		await frames()
		way.call(agent)
		await frames(2)
		check(diary(), "enter, enter, aborted, aborted, cleanup")


func test_a_body_that_is_freed_in_the_middle_of_a_tick_gives_each_action_one_exit() -> void:
	for is_killed_first in [true, false]:
		var victim := spawn("long_work") if is_killed_first else null
		var killer := spawn("deed")
		victim = victim if victim else spawn("long_work")
		await frames()
		killer.get_parent().deed = func(leaf):
			leaf.body.deed = Callable()
			victim.get_parent().free()
		await frames(3)
		check(diary(), "enter, aborted")


func test_an_action_frees_its_own_body() -> void:
	var agent := spawn("suicide")
	var bystander := spawn("clock")
	await frames(3)
	check([diary(), is_instance_valid(agent)], ["enter, aborted, left", false])
	check_near(bystander.get_key("time"), 0.05)


func test_changing_the_scene_gives_each_action_one_exit() -> void:
	var empty := PackedScene.new()
	empty.pack(add(Node.new(), "Empty"))
	for tree in ["does", "linger"]:
		var body := spawn(tree).get_parent()
		body.reparent(get_tree().root)
		get_tree().current_scene = body
		await frames()
		body.deed = func(leaf):
			if leaf is ArboryAction:
				get_tree().change_scene_to_packed(empty)
		body.poked.emit()
		await frames(40)
		check(
			diary(), "enter, enter, aborted, aborted" if tree == "does" else "began, poked, aborted"
		)
		check(is_instance_valid(body), false)
	get_tree().unload_current_scene()


func test_an_agent_that_leaves_the_scene_keeps_its_keys_and_starts_again_on_its_return() -> void:
	var agent := spawn("work", {"constants/ticks": 50})
	var body := agent.get_parent()
	await frames(4)
	remove_child(body)
	await frames(4)
	check([diary(), agent.get_key("done")], ["enter, aborted", 4])
	add_child(body)
	await frames(2)
	check([diary(), agent.get_key("done"), agent.get_key("ticks")], ["enter", 2, 50])


func test_trees_are_started_and_swapped_on_one_blackboard() -> void:
	var agent := spawn("long_work", {"also_runs": ["clock"] as Array[String]})
	await frames(2)
	agent.swap_tree("long_work", "moods")
	check([diary(), agent.get_key("done")], ["enter, aborted", 2])
	await frames()
	check([agent.get_state(), agent.get_status("clock")], ["busy", ArboryLeaf.SUCCESS])


func test_a_pooled_agent_starts_when_it_comes_back_after_a_reset_or_a_load() -> void:
	for clear in [Arbory.reset, func(): Arbory.load_state(Arbory.save_state())]:
		var agent := spawn("work")
		var body := agent.get_parent()
		remove_child(body)
		clear.call()
		agent.set_key("ticks", 9)
		add_child(body)
		await frames(5)
		check(agent.get_key("done"), 5)


func test_an_action_stops_processing_as_soon_as_it_is_aborted() -> void:
	var agent := spawn("settle")
	await frames(2)
	await get_tree().physics_frame
	var count: int = agent.get_parent().count
	agent.stop_tree("settle")
	await frames(2)
	check(agent.get_parent().count, count)
