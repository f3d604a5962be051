extends "res://scene_case.gd"

const Status := ArboryLeaf.Status


func test_an_action_has_inputs_outputs_and_one_exit() -> void:
	var agent := spawn("work")
	await frames(2)
	check([agent.get_key("done"), agent.get_status(), diary()], [2, Status.RUNNING, "enter"])
	await frames()
	check([agent.get_key("done"), agent.get_status(), diary()], [3, Status.SUCCESS, "success"])
	await frames()
	agent.set_key("ticks", 2)
	await frames()
	check(diary(), "enter, success")
	await frames()
	agent.set_key("stop", true)
	await frames()
	check(diary(), "enter, aborted")


func test_a_condition_and_a_function_serve_in_expressions() -> void:
	var agent := spawn("healthy")
	await frames()
	check(agent.get_key("result"), 8.0)
	agent.get_parent().hp = 49.0
	await frames()
	check(agent.get_status(), Status.FAILURE)


func test_enums_nodes_and_arrays_reach_a_script_as_it_typed_them() -> void:
	var agent := spawn("echo")
	await frames()
	check(diary(), '3 none [(1.0, 2.0)] ["守卫"] 0')
	check([agent.get_key("gait"), agent.get_key("points")], ["run", [Vector2(1, 2)]])
	agent.set_key("whom", add(Node2D.new(), "Ann"))
	agent.set_key("crowd", [self, agent])
	await frames()
	check(diary(), '7 Ann [(1.0, 2.0)] ["守卫"] 2')
	agent.set_key("whom", add(Node3D.new(), "Solid"))
	await frames()
	check([diary(), agent.get_status()], ["", Status.FAILURE])
	check_error("`Echo` (res://leaves/echo.gd) failed: its variable `whom` cannot hold Solid")


func test_an_action_awaits_a_signal_and_then_the_agents_time() -> void:
	var agent := spawn("linger")
	await frames(5)
	agent.get_parent().poked.emit()
	await frames(29)
	check(diary(), "began, poked")
	await frames()
	check([diary(), agent.get_status()], ["success", Status.SUCCESS])


func test_an_abort_cancels_an_await_and_the_actions_tweens() -> void:
	var agent := spawn("linger")
	var body := agent.get_parent()
	await frames(10)
	agent.set_key("stop", true)
	await frames()
	var reached: float = body.position.x
	body.poked.emit()
	await frames(10)
	check([diary(), body.position.x, reached > 5.0], ["began, aborted", reached, true])
	check(body.poked.get_connections(), [])


func test_cancelled_runs_leak_nothing() -> void:
	var agent := spawn("linger")
	var counts := []
	for _run in 20:
		await frames(2)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
		agent.get_parent().poked.emit()
		agent.swap_tree("linger", "linger")
	check(counts[-1], counts[5])


func test_a_script_error_fails_that_node_alone_and_names_it() -> void:
	var broken := {"deed": "`Do` (res://leaves/do.gd)", "healthy": "`IsHealthy`", "does": "`Does`"}
	var bystander := spawn("long_work")
	for tree in broken:
		var agent := spawn(tree)
		agent.get_parent().deed = func(leaf): leaf.body.friend.free()
		await frames()
		check(agent.get_status(), Status.FAILURE)
		check_error(broken[tree])
		check_error("in base 'Nil'")
		agent.free()
	check(bystander.get_key("done"), 3)


func test_an_error_after_an_await_fails_the_action() -> void:
	var agent := spawn("stumble")
	await frames()
	agent.get_parent().poked.emit()
	await frames()
	check(agent.get_status(), Status.FAILURE)
	check_error("res://leaves/stumble.gd:6")
	check_error("`Stumble` (res://leaves/stumble.gd) failed")


func test_a_leaf_reads_and_writes_keys_and_raises_events_in_its_own_tick() -> void:
	var agent := spawn("deed")
	var other := spawn("deed", {"keys/n": 5})
	Arbory.set_global("total", 30)
	agent.get_parent().deed = func(leaf):
		leaf.agent.set_key("n", other.get_key("n") + Arbory.get_global("total"))
		leaf.agent.send_event("ping")
		other.set_key("n", leaf.agent.get_key("n") + 1)
		Arbory.set_global("total", 0)
	await frames()
	check([agent.get_key("copy"), agent.get_key("heard")], [35, true])
	check([other.get_key("copy"), other.get_key("n"), agent.get_key("total")], [5, 36, 0])


func test_a_leaf_adds_an_agent_which_starts_in_the_next_tick() -> void:
	var agent := spawn("deed")
	var made := []
	agent.get_parent().deed = func(leaf):
		leaf.body.deed = Callable()
		made.append(spawn("work", {"constants/ticks": 7}))
		made[0].set_key("done", 40)
	await frames()
	check([made[0].get_key("ticks"), made[0].get_key("done")], [7, 40])
	await frames()
	check(made[0].get_key("done"), 1)


func test_what_cannot_wait_for_the_tick_is_refused_with_its_remedy() -> void:
	spawn("deed").get_parent().deed = func(_leaf): Arbory.save_state()
	await frames()
	check_error("cannot be called while leaves run. Use `call_deferred`.")


func test_onready_sees_the_body_the_inputs_and_a_default_below_its_annotation() -> void:
	var body := Body.new()
	body.position.x = 5.0
	spawn("settle", {}, body)
	await frames()
	check(diary(), "start at 805")


func test_an_action_without_its_method_fails_and_says_so() -> void:
	var agent := spawn("misspelt")
	await frames()
	check(agent.get_status(), ArboryLeaf.FAILURE)
	check_error("res://leaves/misspelt.gd needs `func _tick(delta)`")
