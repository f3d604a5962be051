extends "res://scene_case.gd"

const FILE := "res://edited.bt.kdl"
const TREE := """tree edited id=77 {
    blackboard { int version %s scope=const; int done }
    Root id=1 { %s id=2 done=done }
}"""


func _save(text: String) -> void:
	var library: RefCounted = get_tree().root.get_node("Arbory").library
	var changes := []
	library.changed.connect(changes.append.bind(0), CONNECT_ONE_SHOT)
	write(FILE + ".new", text)
	DirAccess.rename_absolute(FILE + ".new", FILE)
	await until(func(): return changes)


func test_saving_a_tree_reloads_it_and_a_broken_one_stops_nothing() -> void:
	var agent := spawn("edited")
	check_error("No tree is called `edited`")
	await _save(TREE % [1, "Work"])
	await frames()
	check([agent.get_key("version"), diary()], [1, "enter"])

	get_tree().paused = true
	await _save(TREE % [2, "Work"])
	await _save(TREE % [3, "Wrok"])
	check_error("res://edited.bt.kdl:3: there is no node `Wrok`; did you mean `Work`?")
	await _save("action Unwritten { output done int }\n" + TREE % [4, "Unwritten"])
	check_error("res://edited.bt.kdl:1: no script defines `Unwritten`")
	get_tree().paused = false
	await frames()
	check([agent.get_key("version"), agent.get_status(), diary()], [2, ArboryLeaf.RUNNING, ""])
	agent.free()
	await _save("")
