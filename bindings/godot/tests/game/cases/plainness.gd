extends "res://scene_case.gd"

const Plainness := preload("res://addons/arbory/runtime/plainness.gd")
const LeafReader := preload("res://addons/arbory/runtime/leaf_reader.gd")

var _count := 0


func _is_plain(members: String, statement: String) -> bool:
	_count += 1
	var path := "user://plain_%d.gd" % _count
	var text := "extends ArboryAction\n@export var to: Vector2\n@export var whom: Node\n%s\n"
	write(path, text % members + "func _enter() -> void:\n\t%s\nfunc help():\n\tpass\n" % statement)
	var verdict := Plainness.new().judge(LeafReader.read(path))
	DirAccess.remove_absolute(path)
	return not verdict.is_empty()


func test_a_script_shares_an_instance_only_if_nothing_could_tell() -> void:
	for members in ["var a := 1e-3", "var a := Vector2(1, 2) # self", 'var a := ["await", true]']:
		check([members, _is_plain(members, "help()")], [members, true])
	for statement in ["whom.hp -= to.x", "if to == Vector2.ZERO: body.queue_free()"]:
		check([statement, _is_plain("", statement)], [statement, true])

	var odd_members := [
		"var a := randf()",
		"static var LEVEL := 1\nvar a := LEVEL",
		"var a := Time.get_ticks_msec()",
		"var a := RefCounted.new()",
		"var a := [\n\trandi()]",
		"var a: int:\n\tget: return 1",
		"var a: int: get = help",
		"@onready var a := 1",
		"@export var posts: Array[Vector2]",
		"func _process(_delta):\n\tpass",
	]
	for members in odd_members:
		check([members, _is_plain(members, "pass")], [members, false])
	var odd_statements := [
		"body.owner_of_work = self",
		"body.hit.connect(help)",
		"body.deed = func(): return to",
		"await body.poked",
		"create_tween()",
		"to.x += 1",
		"whom = null",
	]
	for statement in odd_statements:
		check([statement, _is_plain("", statement)], [statement, false])


func test_runs_that_share_an_instance_keep_their_own_variables() -> void:
	var first := spawn("work", {"constants/ticks": 9})
	await frames(2)
	var second := spawn("work")
	await frames(3)
	check([first.get_key("done"), second.get_key("done")], [5, 3])
	var state := first.save_state()
	diary()
	second.load_state(state)
	check(diary(), "resume at 5 with Body1")
