@tool
extends RefCounted
## What the inspector holds for one agent: overrides, bindings, and the signals that raise events.
##
## Each is a property of its own, so that an instanced scene can change one and inherit the rest.
## They are kept whatever the trees say, so a broken tree loses none.

const LeafReader := preload("leaf_reader.gd")

const SECTIONS: Array[String] = ["constants/", "keys/", "bindings/", "signals/"]
const SQUAD_PREFIX := "squad"
const TYPES: Dictionary[String, Variant.Type] = {
	"bool": TYPE_BOOL,
	"int": TYPE_INT,
	"float": TYPE_FLOAT,
	"vec2": TYPE_VECTOR2,
	"vec3": TYPE_VECTOR3,
	"entity": TYPE_NODE_PATH,
}

## Whether its agent has started with it.
var is_applied := false

var _values: Dictionary[StringName, Variant] = {}
## By key: the key, the node, the property, and the numbers of the property's enum by name.
var _bound: Dictionary[StringName, Array] = {}
## By property, the signal that it has connected.
var _heard: Dictionary[StringName, Signal] = {}


static func has_property(property: StringName) -> bool:
	return property.contains("/") and property.get_slice("/", 0) + "/" in SECTIONS


## Whether the agent has the property from a scene that the edited one instances or extends.
static func is_inherited(agent: Node, property: StringName) -> bool:
	var root := agent if agent.scene_file_path else agent.owner
	while root and ResourceLoader.exists(root.scene_file_path):
		var state := (load(root.scene_file_path) as PackedScene).get_state()
		if not root.owner:
			state = state.get_base_scene_state()
		while state:
			for node: int in state.get_node_count():
				if root.get_node_or_null(state.get_node_path(node)) != agent:
					continue
				for index: int in state.get_node_property_count(node):
					if state.get_node_property_name(node, index) == property:
						return true
			state = state.get_base_scene_state()
		root = root.owner
	return false


static func _name_in(property: String) -> String:
	return property.substr(property.find("/") + 1)


static func _is_override(property: String) -> bool:
	return property.begins_with("constants/") or property.begins_with("keys/")


## The key that has a name, or that had it.
static func _key_named(key_name: String, keys: Dictionary) -> String:
	if not keys.has(key_name):
		for key: String in keys:
			if key_name in keys[key].was:
				return key
	return key_name


static func _typed(property: String, key: Dictionary) -> Dictionary:
	var type: Variant.Type = TYPES.get(key.type, TYPE_STRING)
	var hint := PROPERTY_HINT_ENUM if key.members else PROPERTY_HINT_NONE
	if not key.is_list:
		return {"name": property, "type": type, "hint": hint, "hint_string": key.members}
	var items := "%d/%d:%s" % [type, hint, key.members]
	return {
		"name": property,
		"type": TYPE_ARRAY,
		"hint": PROPERTY_HINT_TYPE_STRING,
		"hint_string": items
	}


func holds(property: StringName) -> bool:
	return _values.has(property)


func read(property: StringName, describe: Callable) -> Variant:
	if _values.has(property):
		return _values[property]
	if not Engine.is_editor_hint():
		return null
	if not _is_override(property):
		return ""
	var key: Dictionary = describe.call().keys.get(_name_in(property), {})
	if not key:
		return null
	return NodePath() if key.type == "entity" and not key.is_list else key.default


## Null takes the property away, as an empty text does a binding or a signal.
func write(property: StringName, value: Variant) -> void:
	if value == null or (not _is_override(property) and str(value).is_empty()):
		_values.erase(property)
	else:
		_values[property] = value


func initial_value(key: String, described: Dictionary) -> Variant:
	var default: Variant = described.keys.get(key, {}).get("default")
	return _values.get("keys/" + key, _values.get("constants/" + key, default))


func list_properties(described: Dictionary) -> Array[Dictionary]:
	var listed: Dictionary[StringName, Dictionary] = {}
	var keys: Dictionary = described.get("keys", {})
	for section: String in SECTIONS:
		for item: String in described.get("events", {}) if section == "signals/" else keys:
			if section != "signals/" and keys[item].is_constant != (section == "constants/"):
				continue
			var example := "Area2D:body_entered" if section == "signals/" else "Node:property"
			var text := {
				"type": TYPE_STRING, "hint": PROPERTY_HINT_PLACEHOLDER_TEXT, "hint_string": example
			}
			listed[section + item] = (
				_typed(section + item, keys[item]) if _is_override(section) else text
			)
		for property: StringName in _values:
			if property.begins_with(section) and not listed.has(property):
				listed[property] = {"type": typeof(_values[property])}

	var properties: Array[Dictionary] = []
	for property: StringName in listed:
		var usage := (
			PROPERTY_USAGE_EDITOR | (PROPERTY_USAGE_STORAGE if _values.has(property) else 0)
		)
		properties.append(listed[property].merged({"name": property, "usage": usage}))
	return properties


## A warning for each property that the trees have no use for.
func find_strays(described: Dictionary) -> PackedStringArray:
	var warnings := PackedStringArray()
	for property: StringName in _values:
		var item := _name_in(property)
		if property.begins_with("signals/"):
			if not described.events.has(item):
				warnings.append("Its trees wait for no event `%s`. Clear `%s`." % [item, property])
		elif not described.keys.has(_key_named(item, described.keys)):
			warnings.append("Its trees have no key `%s`. Clear `%s`." % [item, property])
	return warnings


func find_body(agent: ArboryAgent) -> Node:
	return agent.body if is_instance_valid(agent.body) else agent.get_parent()


func find_squad(agent: ArboryAgent) -> String:
	var body := find_body(agent)
	var first := ""
	for group: String in agent.get_groups() + (body.get_groups() if body else []):
		# Godot gives groups in no set order.
		if group.begins_with(SQUAD_PREFIX) and (first.is_empty() or group < first):
			first = group
	return first


func bind(key: StringName, node: Node, property: String) -> void:
	var is_int := node.get(property) is int
	_bound[key] = [key, node, property, LeafReader.enum_of(node, property) if is_int else {}]


func bindings() -> Array:
	return _bound.values().filter(func(it: Array) -> bool: return is_instance_valid(it[1]))


func apply(agent: ArboryAgent) -> void:
	for property: StringName in _values:
		apply_one(agent, property)
	agent._mind.bind(bindings())


func apply_one(agent: ArboryAgent, property: StringName) -> void:
	var value: Variant = _values.get(property)
	var keys: Dictionary = agent._described().keys
	var key := _key_named(_name_in(property), keys)
	var heard: Signal = _heard.get(property, Signal())
	if is_instance_valid(heard.get_object()):
		heard.disconnect(agent._hear_signal.bind(StringName(_name_in(property))))
	_heard.erase(property)
	if value == null:
		if property.begins_with("bindings/") and _bound.erase(key):
			agent._mind.bind(bindings())
		return
	if _is_override(property):
		if not keys.has(key):
			# A key that has become a squad's must not be written by each agent that starts.
			var stray := "%s has no key `%s` of its own. Clear `%s`."
			agent._library().report(stray % [agent.get_path(), key, property])
			return
		if keys[key].type == "entity":
			var find := func(it: Variant) -> Variant: return _node_at(agent, property, it)
			value = value.map(find) if value is Array else find.call(value)
		agent.set_key(key, value)
		return

	# A path starts at the body. Without a colon, the text is the body's own property or signal.
	var text := str(value).strip_edges()
	var colon := text.find(":")
	var node := find_body(agent)
	if colon > 0:
		var is_own_part := not node.has_node(text.left(colon)) and text.left(colon) in node
		node = node if is_own_part else node.get_node_or_null(text.left(colon))
		colon = -1 if is_own_part else colon
	var member := text.substr(colon + 1)
	if not node or (property.begins_with("signals/") and not node.has_signal(member)):
		var message := "%s: `%s` names `%s`, which is not there. Give a path from the body."
		agent._library().report(message % [agent.get_path(), property, text])
	elif property.begins_with("signals/"):
		_heard[property] = Signal(node, member)
		agent.raise_on(_heard[property], _name_in(property))
	else:
		agent.bind_key(key, node, member)


func _node_at(agent: ArboryAgent, property: StringName, path: Variant) -> Variant:
	if path is not NodePath:
		return path
	var node := agent.get_node_or_null(path) if path else null
	if path and not node:
		var message := "%s: `%s` names the node `%s`, which is not there."
		agent._library().report(message % [agent.get_path(), property, path])
	return node
