@tool
extends "res://case.gd"

const Library := preload("res://addons/arbory/runtime/library.gd")
const GUARD := "res://guard.bt.kdl"
const DECLARED := "res://arbory_nodes.bt.kdl"


func _save(path: String, text: String) -> void:
	write(path, text)
	EditorInterface.get_resource_filesystem().scan()


func _declares(text: String) -> void:
	await until(func(): return text in FileAccess.get_file_as_string(DECLARED))


func _hears(text: String) -> void:
	await until(func(): return _errors.seen.any(func(it): return text in it))
	check_error(text)


func _listed(agent: Node) -> Dictionary:
	var listed := {}
	for property in agent.get_property_list():
		if "/" in property.name and not property.name.begins_with("metadata"):
			listed[property.name] = property
	return listed


func _guard() -> ArboryAgent:
	var agent := ArboryAgent.new()
	agent.file = load(GUARD)
	add_child(agent)
	return agent


func test_a_leaf_is_declared_by_itself_and_again_when_it_is_edited() -> void:
	var script := "extends ArboryAction\r\n## Jumps.\r\n\r\n## In metres.\r\n@export var 高度 := 2.5\r\n"
	_save("res://high_jump.gd", "\ufeff" + script)
	await _declares('action HighJump doc="Jumps." { param 高度 float 2.5 doc="In metres." }')
	script = "class_name Leap\n" + script + 'const WAS := "HighJump"\n@export var onto: Node3D\n'
	_save("res://high_jump.gd", script + '@export_group("Outputs")\n@export var landed := false\n')
	await _declares('action Leap was=HighJump doc="Jumps." {')
	await _declares("    param onto entity\n    output landed bool\n")


func test_a_leaf_that_trees_cannot_use_is_an_error_that_names_its_script() -> void:
	_save("res://paint.gd", "extends ArboryAction\n@export var tint := Color.RED\n")
	await _hears("res://paint.gd:1: trees have no type for `tint`")
	_save("res://paint.gd", "extends ArboryAction\n@export var weight := 1.0\n")
	await _hears("every node of a tree has a property `weight`")
	_save("res://paint.gd", "extends ArboryAction\n@export var coats := 1\n")
	await _declares("action Paint { param coats int 1 }")


func test_a_trees_error_shows_with_its_place() -> void:
	write("res://typo.bt.kdl", "tree typo {\n    Root { Wiat seconds=1 }\n}\n")
	await _hears("res://typo.bt.kdl:2: there is no node `Wiat`")
	DirAccess.remove_absolute("res://typo.bt.kdl")
	await until(func(): return Library.edited.errors.is_empty())


func test_the_inspector_lists_typed_constants_keys_and_events() -> void:
	var agent := _guard()
	var listed := _listed(agent)
	var types := ["constants/sight", "keys/mood", "keys/target", "keys/posts"].map(
		func(it): return listed[it].type
	)
	check(types, [TYPE_FLOAT, TYPE_STRING, TYPE_NODE_PATH, TYPE_ARRAY])
	check([listed["keys/mood"].hint_string, listed.has("keys/hidden")], ["calm,angry", false])
	check([listed.has("bindings/spot"), listed.has("signals/noise")], [true, true])
	check(
		[agent.get("constants/sight"), agent._get_configuration_warnings()],
		[7.0, PackedStringArray()]
	)
	agent.tree_name = "sniper"
	check(agent.get("constants/sight"), 30.0)


func test_a_scene_keeps_only_overrides_even_while_its_tree_is_missing() -> void:
	var agent := _guard()
	agent.set("constants/sight", 7.0)
	agent.set("keys/mood", "angry")
	agent.set("keys/mood", null)
	agent.set("keys/gone", 1)
	check(
		agent._get_configuration_warnings()[0], "Its trees have no key `gone`. Clear `keys/gone`."
	)
	agent.tree_name = "nobody"
	check("No tree is called `nobody`" in agent._get_configuration_warnings()[0])
	var scene := PackedScene.new()
	scene.pack(agent)
	ResourceSaver.save(scene, "res://saved.tscn")
	var text := FileAccess.get_file_as_string("res://saved.tscn")
	check(
		["constants/sight = 7.0" in text, "keys/gone = 1" in text, text.count("keys/")],
		[true, true, 1]
	)


func test_an_override_reverts_to_the_tree_unless_an_instanced_scene_has_it() -> void:
	var body := Node.new()
	var agent := _guard()
	body.name = "Body"
	agent.name = "Agent"
	agent.reparent(body)
	agent.owner = body
	check(agent.property_can_revert("constants/sight"), false)
	agent.set("constants/sight", 9.0)
	check(agent.property_can_revert("constants/sight"))
	var scene := PackedScene.new()
	scene.pack(body)
	ResourceSaver.save(scene, "res://inherited.tscn")
	agent.set("constants/sight", agent.property_get_revert("constants/sight"))
	check(agent.get("constants/sight"), 7.0)

	var instance: Node = load("res://inherited.tscn").instantiate()
	body.add_child(instance)
	instance.owner = body
	agent = instance.get_child(0)
	agent.set("keys/mood", "angry")
	check(["constants/sight", "keys/mood"].map(agent.property_can_revert), [false, true])
	body.free()


func test_a_limboai_tree_is_imported_from_the_menu_and_uses_the_add_ons_leaves() -> void:
	# The importer has its own copy of the leaves' declarations, which must agree with the scripts.
	check(Library.edited.errors, PackedStringArray())
	check(FileAccess.file_exists("res://leaves.bt.kdl"))
	for plugin in get_parent().get_parent().get_children():
		if plugin.has_method("import_trees"):
			plugin.import_trees("res://limboai")
	await until(func(): return ResourceLoader.exists("res://trees/greeter.bt.kdl"))
	var agent := _guard()
	agent.file = load("res://trees/greeter.bt.kdl")
	await until(func(): return agent._get_configuration_warnings().is_empty())
	check(agent.get("keys/damage"), 12.5)


func test_a_double_click_opens_the_tree_editor_at_that_tree() -> void:
	# The test's own `xdg-open` copies the page that it is given to there.
	var opened := OS.get_environment("OPENED_PAGE")
	for _click in 2:
		DirAccess.remove_absolute(opened)
		EditorInterface.edit_node(self)
		EditorInterface.edit_resource(load(GUARD))
		await until(
			func():
				return (
					FileAccess.file_exists(opened)
					and "#tree=%E5%AE%88%E5%8D%AB" in FileAccess.get_file_as_string(opened)
				)
		)
