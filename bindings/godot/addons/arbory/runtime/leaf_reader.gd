@tool
extends RefCounted
## Reads a leaf's name, sort and parameters from its script.

const SORTS: Dictionary[StringName, String] = {
	&"ArboryAction": "action",
	&"ArboryInstant": "instant",
	&"ArboryCondition": "condition",
	&"ArboryFunction": "function",
}
const DOC_AND_ANNOTATIONS := r"((?:##.*\n)+)(?:@\w+(?:\([^@]*?\))?\s+)+"
## What is before a member's `var` in its line, and never before a local one's.
const MEMBER_START := r"(?m)^(?:@.*\s|[^#\n]*\)\s+)?"
const PACKED_ITEMS: Dictionary[Variant.Type, Variant.Type] = {
	TYPE_PACKED_INT32_ARRAY: TYPE_INT,
	TYPE_PACKED_INT64_ARRAY: TYPE_INT,
	TYPE_PACKED_FLOAT32_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_FLOAT64_ARRAY: TYPE_FLOAT,
	TYPE_PACKED_STRING_ARRAY: TYPE_STRING,
	TYPE_PACKED_VECTOR2_ARRAY: TYPE_VECTOR2,
	TYPE_PACKED_VECTOR3_ARRAY: TYPE_VECTOR3,
}


## Returns what the library's `add_leaf` takes, or an `error`, or nothing for an abstract script.
static func read(path: String) -> Dictionary:
	var script := load(path) as GDScript
	if not script or script.get_instance_base_type().is_empty():
		return {"error": "this script has an error, so trees cannot use it"}
	if script.is_abstract():
		return {}

	# From the add-on's class down to this one.
	var lineage: Array[Script] = [script]
	while not SORTS.has(lineage[0].get_global_name()):
		lineage.push_front(lineage[0].get_base_script())
	var base: Script = lineage.pop_front()
	var sort := SORTS[base.get_global_name()]
	var overrides := func(method: String) -> bool:
		return _methods_named(script, method).size() > _methods_named(base, method).size()

	var instance: Node = script.new()
	if not instance:
		return {"error": "its `_init` must take no arguments"}
	var leaf := {
		"name": script.get_global_name(),
		"path": path,
		"script": script,
		"sort": sort,
		"doc": _doc_of(script.source_code, "extends\\b.*\\n(?:class_name.*\\n)?((?:##.*\\n)+)"),
		"was": script.get_script_constant_map().get("WAS", ""),
		"has_enter": overrides.call("_enter"),
		"has_exit": overrides.call("_exit"),
		"awaits": overrides.call("_run"),
		"parameters": _parameters(lineage, instance),
	}
	leaf.initial = {}
	var own := script.get_script_property_list()
	for property: Dictionary in own.slice(0, own.size() - base.get_script_property_list().size()):
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			leaf.initial[StringName(property.name)] = instance.get(property.name)
	instance.free()
	if leaf.name.is_empty():
		leaf.name = path.get_file().get_basename().to_pascal_case()
		leaf.name = leaf.name.replace("2d", "2D").replace("3d", "3D")
	if sort == "function":
		var methods := _methods_named(script, "_evaluate")
		if methods.is_empty():
			return {"error": "a function needs `func _evaluate() -> float`, or another type"}
		leaf.result = _variable(methods[0].return.merged({"name": "_evaluate"}, true), script, null)
	return leaf


## The numbers by name of the script's enum that is a variable's type, if it has one.
static func enum_of(node: Node, variable: String) -> Dictionary:
	var script: Script = node.get_script()
	for property: Dictionary in script.get_script_property_list() if script else []:
		if property.name == variable and property.usage & PROPERTY_USAGE_CLASS_IS_ENUM:
			return _enum_called(property.class_name, script)
	return {}


static func _methods_named(script: Script, method: String) -> Array[Dictionary]:
	return script.get_script_method_list().filter(
		func(it: Dictionary) -> bool: return it.name == method
	)


static func _parameters(lineage: Array[Script], instance: Node) -> Array:
	var parameters := {}
	for script: Script in lineage:
		var is_output := false
		var inherited := script.get_base_script().get_script_property_list().size()
		var properties := script.get_script_property_list()
		for property: Dictionary in properties.slice(0, properties.size() - inherited):
			if property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY):
				is_output = property.name.to_lower() == "outputs"
			elif (
				property.usage & PROPERTY_USAGE_EDITOR
				and property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE
			):
				var variable := _variable(property, lineage.back(), instance.get(property.name))
				var declared := "var %s\\b" % property.name
				variable.is_output = is_output
				variable.doc = _doc_of(script.source_code, DOC_AND_ANNOTATIONS + declared)
				# An export may have no source. There, a default only helps an old save's trees.
				variable.has_default = (
					not script.has_source_code()
					or _search(script.source_code, MEMBER_START + declared + "[^#\\n]*=") != null
				)
				parameters[property.name] = variable
	return parameters.values()


static func _variable(property: Dictionary, script: Script, default: Variant) -> Dictionary:
	var type: Variant.Type = property.type
	var type_name: String = property.class_name
	var is_list := type == TYPE_ARRAY or PACKED_ITEMS.has(type)
	if type == TYPE_ARRAY and default != null:
		type = default.get_typed_builtin()
		type_name = default.get_typed_class_name()
	elif type == TYPE_ARRAY:
		type_name = property.hint_string
		type = _type_called(type_name)
	if type == TYPE_OBJECT and not _is_node(type_name):
		type = TYPE_NIL

	var members := {}
	var is_enum: bool = property.usage & PROPERTY_USAGE_CLASS_IS_ENUM
	var numbers := _enum_called(type_name, script) if is_enum else {}
	for member: String in numbers:
		members[member.to_lower()] = numbers[member]
	return {
		"name": StringName(property.name),
		"type": PACKED_ITEMS.get(type, type),
		"is_list": is_list,
		"enum": type_name.get_slice(".", type_name.get_slice_count(".") - 1),
		"members": members,
		"default": default,
	}


static func _type_called(type_name: String) -> Variant.Type:
	for type: int in TYPE_MAX:
		if type_string(type) == type_name:
			return type as Variant.Type
	return TYPE_OBJECT


static func _global_class(type_name: String) -> Dictionary:
	for known: Dictionary in ProjectSettings.get_global_class_list():
		if known.class == type_name:
			return known
	return {}


static func _is_node(type_name: String) -> bool:
	if ClassDB.class_exists(type_name):
		return ClassDB.is_parent_class(type_name, "Node")
	var known := _global_class(type_name)
	return not known.is_empty() and _is_node(known.base)


## Godot names an enum by its script's class or path, a dot, and its own name. One of the engine's
## own is left an int.
static func _enum_called(type_name: String, script: Script) -> Dictionary:
	var owner_name := type_name.get_basename()
	var path: String = _global_class(owner_name).get("path", owner_name)
	var holder: Script = load(path) if ResourceLoader.exists(path, "Script") else script
	var found: Variant = holder.get_script_constant_map().get(type_name.get_extension())
	return found if found is Dictionary else {}


static func _search(source: String, pattern: String) -> RegExMatch:
	return RegEx.create_from_string("(*UCP)" + pattern).search(source.replace("\r", ""))


## The first paragraph of the documentation comment that a pattern captures.
static func _doc_of(source: String, pattern: String) -> String:
	var found := _search(source, pattern)
	var lines := PackedStringArray()
	for line: String in found.get_string(1).split("\n") if found else PackedStringArray():
		if line.trim_prefix("##").strip_edges().is_empty():
			break
		lines.append(line.trim_prefix("##").strip_edges())
	return " ".join(lines)
