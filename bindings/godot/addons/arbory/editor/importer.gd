@tool
extends EditorImportPlugin
## Makes each tree file a resource. Trees call each other, so they are compiled together later.


func _get_importer_name() -> String:
	return "arbory.tree_file"


func _get_visible_name() -> String:
	return "Arbory Tree File"


func _get_recognized_extensions() -> PackedStringArray:
	# Godot 4.6 imports nothing for an extension of two parts.
	return ["kdl"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(
	_source: String,
	save_path: String,
	_options: Dictionary,
	_variants: Array[String],
	_generated: Array[String]
) -> Error:
	return ResourceSaver.save(ArboryTreeFile.new(), "%s.%s" % [save_path, _get_save_extension()])
