extends "res://scene_case.gd"


func test_the_inspectors_overrides_are_applied() -> void:
	var ann := add(Node.new(), "Ann")
	var overrides := {
		"keys/life": 7,
		"keys/mood": "angry",
		"keys/target": ^"../../Ann",
		"keys/targets": [^"..", ^"."]
	}
	var agent := spawn("keys", overrides)
	check(
		[agent.get_key("health"), agent.get_key("mood"), agent.get_key("target")],
		[7.0, "angry", ann]
	)
	check(agent.get_key("targets"), [agent.get_parent(), agent])


func test_a_file_gives_its_first_tree_and_a_variant_has_its_own_constants() -> void:
	var agent := spawn("", {"file": load("res://trees.bt.kdl")})
	check(agent.get_key("ticks"), 3)
	agent.tree_name = "long_work"
	agent.set_key("ticks", 5)
	agent.clear_override("ticks")
	check(agent.get_key("ticks"), 1000)


func test_keys_can_be_written_before_the_agent_is_in_the_scene() -> void:
	var agent := ArboryAgent.new()
	agent.tree_name = "listens"
	agent.set_key("pokes", 1)
	agent.set_key("pokes", 4)
	agent.send_event("poke")
	check([agent.get_key("pokes"), agent.get_key("damage")], [4, 0.0])
	add(agent, "Agent", add(Node.new(), "Body"))
	await frames()
	check(agent.get_key("pokes"), 5)


func test_each_type_goes_in_and_comes_out() -> void:
	var agent := spawn("keys")
	var values := {
		"spot": Vector3(1, 2, 3), "word": "卫兵", "job": "work", "mood": "angry", "lost": true
	}
	for key in values:
		agent.set_key(key, values[key])
		check(agent.get_key(key), values[key])


func test_a_wrong_key_value_or_tree_is_named_and_changes_nothing() -> void:
	var agent := spawn("keys")
	agent.set_key("mood", "angyr")
	check_error('Case/Body0: The key `mood` takes one of calm, angry, and cannot take "angyr".')
	agent.set_key("spot", Vector2.ONE)
	check_error("takes a Vector3, and cannot take Vector2")
	agent.set_key("targets", [1])
	check_error("each a Node or null")
	agent.set_key("helth", 1)
	check_error("`helth`")
	check([agent.get_key("helth"), agent.get_key("mood")], [null, "calm"])
	check_error("has no key `helth`")
	spawn("wrok")
	check_error("No tree is called `wrok`")
	spawn("keys", {"bindings/health": "hpp", "signals/hit": "Nothing:hit"})
	await frames()
	check_error("`Body2` has no property `hpp`")
	check_error("names `Nothing:hit`, which is not there")


func test_a_bound_key_follows_its_property_both_ways() -> void:
	var bindings := {
		"bindings/health": "hp",
		"bindings/mood": "mood",
		"bindings/targets": "friends",
		"bindings/x": "position:x"
	}
	var agent := spawn("mends", bindings)
	var body := agent.get_parent()
	body.position.x = 4.0
	await frames()
	check([agent.get_key("health"), agent.get_key("x"), body.hp], [100.0, 4.0, 100.0])
	body.hp = 10.0
	await frames()
	check(
		[body.hp, body.mood, body.friends, body.position],
		[70.0, Body.Mood.ANGRY, [body], Vector2(9, 0)]
	)
	agent.set_key("health", 55)
	check(body.hp, 55.0)


func test_a_key_is_bound_to_another_node() -> void:
	var gauge := add(Body.new(), "Gauge")
	gauge.hp = 12.0
	var agent := spawn("keys", {"bindings/health": "../Gauge:hp"})
	await frames()
	gauge.free()
	await frames()
	check(agent.get_key("health"), 12.0)


func test_a_freed_node_becomes_none_and_leaves_its_lists() -> void:
	var agent := spawn("keys")
	var ann := add(Node.new(), "Ann")
	agent.set_key("target", ann)
	agent.set_key("targets", [ann, self])
	await frames()
	check(agent.get_key("lost"), false)
	ann.free()
	check([agent.get_key("target"), agent.get_key("targets")], [null, [self]])
	var namesake := add(Node.new(), "Ann")
	agent.set_key("targets", [namesake])
	await frames()
	check([agent.get_key("lost"), agent.get_key("targets")], [true, [namesake]])


func test_a_signal_raises_an_event_and_an_event_is_a_signal() -> void:
	var agent := spawn("listens", {"signals/hit": "hit", "signals/poke": ".:poked"})
	var body := agent.get_parent()
	var heard := []
	agent.event_sent.connect(func(event, value): heard.append([event, value]))
	agent.tree_finished.connect(func(tree, status): heard.append([tree, status]))
	body.hit.emit(12.5, self)
	body.poked.emit()
	await frames()
	check(heard, [[&"shout", body], [&"ouch", null], ["listens", ArboryLeaf.SUCCESS]])
	await frames()
	Arbory.broadcast("poke")
	await frames()
	check([agent.get_key("damage"), agent.get_key("pokes")], [12.5, 2])


func test_groups_make_squads() -> void:
	var agents := [
		spawn("listens"), spawn("listens"), spawn("listens"), spawn("keys"), spawn("keys")
	]
	for index in 5:
		agents[index].get_parent().add_to_group("squad_blue" if index == 2 else "squad_red")
	agents[0].send_event("hit", 1)
	await frames(2)
	check(
		[agents[1].get_key("caller"), agents[2].get_key("caller")], [agents[0].get_parent(), null]
	)
	agents[3].set_key("alarm", 2)
	check(agents[4].get_key("alarm"), 2)
	agents[4].get_parent().remove_from_group("squad_red")
	agents[2].send_to_squad("poke")
	await frames()
	check(
		[agents[4].get_key("alarm"), agents[1].get_key("pokes"), agents[2].get_key("pokes")],
		[0, 0, 1]
	)


func test_a_squad_forgets_its_keys_with_its_last_member() -> void:
	for _level in 2:
		var body := Body.new()
		body.add_to_group("squad")
		var agent := spawn("keys", {}, body)
		check(agent.get_key("alarm"), 0)
		agent.set_key("alarm", 3)
		body.free()


func test_a_key_goes_to_a_squad_that_has_just_been_joined() -> void:
	var member := spawn("keys")
	var loner := spawn("keys", {"keys/alarm": 5})
	check_error("has no key `alarm` of its own")
	member.get_parent().add_to_group("squad_new")
	member.set_key("alarm", 7)
	await frames()
	check([member.get_key("alarm"), loner.get_key("alarm")], [7, 0])


func test_a_bound_enum_goes_by_its_members_names() -> void:
	var agent := spawn("mends", {"bindings/mood": "temper", "keys/health": 100.0})
	await frames()
	check(agent.get_key("mood"), "calm")
	agent.set_key("health", 1.0)
	await frames()
	check(agent.get_parent().temper, Body.Temper.ANGRY)
	agent.get_parent().temper = Body.Temper.SULKY
	await frames()
	check_error("takes one of calm, angry")


func test_a_binding_and_a_signal_can_be_cleared_in_the_game() -> void:
	var agent := spawn("listens", {"bindings/damage": "hp", "signals/poke": "poked"})
	await frames()
	agent.set("bindings/damage", "")
	agent.set("signals/poke", "")
	agent.get_parent().hp = 3.0
	agent.get_parent().poked.emit()
	await frames()
	check([agent.get_key("damage"), agent.get_key("pokes")], [100.0, 0])
