extends "res://case.gd"


func _open(scene: String) -> Node:
	Arbory.reset(1)
	add_child(load(scene).instantiate())
	return get_child(0)


func _within(seconds: float, is_done: Callable) -> void:
	for _frame in int(seconds * 60):
		if not is_done.call():
			await frames()
	check(is_done.call())


func test_the_hero_fells_the_goblin_and_runs_from_the_orc() -> void:
	var arena := _open("res://hero/arena.tscn")
	var hero: Node2D = arena.get_node("Hero")
	await _within(3.0, func(): return not arena.has_node("Goblin"))
	var orc: Node2D = arena.get_node("Orc")
	orc.position = hero.position + Vector2(20, 0)
	await _within(3.5, func(): return hero.position.distance_to(orc.position) > 200)


func test_a_guard_hears_the_thief_catches_her_and_is_loaded_as_he_was() -> void:
	var yard := _open("res://stealth/yard.tscn")
	var guard: Node2D = yard.get_node("Rookie")
	var agent: ArboryAgent = guard.get_node("Agent")
	await until(func(): return guard.position.x > 320)
	check(agent.get_state(), "patrol")
	yard.save_game()
	var place := guard.position

	var thief: Node2D = yard.get_node("Thief")
	thief.position = Vector2(100, 450)
	thief.made_noise.emit(thief.position)
	await frames(2)
	check(agent.get_state(), "search")
	await _within(10.0, func(): return yard.get_node("Message").text == "Caught!")
	yard.load_game()
	await frames(30)
	check([agent.get_state(), guard.position.x > place.x + 30], ["patrol", true])
