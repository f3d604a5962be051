extends SceneTree
## Runs the tests in the project's tree files through the add-on, with a script for each of the
## game's nodes. It knows only the steps that the conformance cases use.

const Stubs := preload("stubs.gd")

const LEAVES := {
	"condition": "func _check() -> bool:\n\treturn Stubs.give(NAME, 0) == SUCCESS",
	"instant":
	"""func _perform() -> bool:
	Stubs.trace.append("run " + NAME)
	return Stubs.give(NAME, 0) == SUCCESS""",
	"action":
	"""var calls := 0
func _enter() -> void:
	Stubs.trace.append("enter " + NAME)
func _tick(_delta: float) -> Status:
	Stubs.trace.append("run " + NAME)
	calls += 1
	return Stubs.give(NAME, calls - 1)
func _exit(outcome: Status) -> void:
	Stubs.trace.append(("abort " if outcome == ABORTED else "exit ") + NAME)""",
}

var _word := RegEx.create_from_string('(?:(\\w+)=)?(?:"([^"]*)"|([^\\s{}]+))')
var _agent: ArboryAgent
var _trees := []
var _dt := 0.0
var _failures := 0


func _initialize() -> void:
	await process_frame
	ProjectSettings.set_setting("arbory/step", 2)
	var lines := []
	for file in DirAccess.get_files_at("res://"):
		if file.ends_with(".bt.kdl") and file != "arbory_nodes.bt.kdl":
			lines.append_array(FileAccess.get_file_as_string(file).split("\n"))
	var statements := lines.map(_parse).filter(func(it): return it.words)
	for it in statements.filter(func(it): return it.is_top and LEAVES.has(it.words[0])):
		_write_leaf(it.words)

	var tests := 0
	var test := {}
	for it in statements:
		if it.is_top:
			test = it if it.words[0] == "test" else {}
			tests += 1 if test else 0
			_begin(it)
		elif test:
			var trouble := _step(it)
			if trouble:
				_failures += 1
				print("%s: %s" % [test.words[1], trouble])
	print(
		"%d conformance cases passed" % tests if _failures == 0 else "%d steps failed" % _failures
	)
	quit(mini(_failures, 1))


func _parse(line: String) -> Dictionary:
	var statement := {"words": [], "is_top": not line.begins_with(" ")}
	for it in _word.search_all(line) if not line.strip_edges().begins_with("//") else []:
		if it.get_string(1):
			statement[it.get_string(1)] = it.get_string(2) + it.get_string(3)
		else:
			statement.words.append(it.get_string(2) + it.get_string(3))
	return statement


func _write_leaf(words: Array) -> void:
	var text := 'extends Arbory%s\nconst Stubs := preload("stubs.gd")\n' % words[0].capitalize()
	text += 'const NAME := "%s"\n' % words[1]
	text += "@export var %s: %s\n" % words.slice(3) if words.size() > 2 else ""
	var file := FileAccess.open("res://%s.gd" % words[1].to_snake_case(), FileAccess.WRITE)
	file.store_string(text + LEAVES[words[0]] + "\n")


func _begin(test: Dictionary) -> void:
	if _agent:
		_agent.free()
	Arbory.reset(int(test.get("seed", 0)))
	Stubs.results.clear()
	_trees.clear()
	_dt = float(test.get("dt", 1.0 / 60.0))
	_agent = ArboryAgent.new()
	root.add_child(_agent)


## Returns what went wrong, if anything did.
func _step(step: Dictionary) -> String:
	var words: Array = step.words
	var status := func(word): return ArboryLeaf.Status[word.to_upper()]
	Stubs.trace.clear()
	match words[0]:
		"start":
			_trees.append(words[1])
			_agent.start_tree(words[1])
		"stop":
			_trees.map(_agent.stop_tree)
		"stub":
			Stubs.results[words[1]] = words.slice(2).map(status)
		"set":
			var spelt: String = (
				"Vector3(%s, %s, %s)" % words.slice(2) if words.size() == 5 else words[2]
			)
			_agent.set_key(words[1], str_to_var(spelt.trim_prefix("#")))
		"send":
			_agent.send_event(words[1])
		"tick":
			for _frame in int(words[1]) if words.size() > 1 else 1:
				Stubs.trace.clear()
				Arbory.tick(_dt)
		"expect":
			return "" if _agent.evaluate(words[1]) == true else "`%s` is not true" % words[1]
		_:
			return "there is no step `%s` here" % words[0]
	if step.has("trace") and step.trace != ", ".join(Stubs.trace):
		return "wanted `%s`, got `%s`" % [step.trace, ", ".join(Stubs.trace)]
	if step.has("status") and status.call(step.status) != _agent.get_status(_trees[-1]):
		return "wanted %s, got %d" % [step.status, _agent.get_status(_trees[-1])]
	return ""
