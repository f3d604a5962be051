@tool
extends EditorExportPlugin
## Compiles the trees into an export, and fails it if they have an error.

const Library := preload("../runtime/library.gd")

const ADDON := "res://addons/arbory/"

## Brings the edited library up to date.
var refresh: Callable

var _has_failed := false
var _path := ""


func _get_name() -> String:
	return "Arbory"


func _export_begin(_features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	var library := Library.edited
	refresh.call()
	library.use_tools(&"fill_in_ids", [])
	library.read_sources()
	_path = path
	_has_failed = not library.errors.is_empty()
	for error: String in library.errors:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Arbory", error)
	if _has_failed:
		return
	add_file(Library.PACKED, library.pack(), false)
	if get_export_preset().get_export_filter() in [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]:
		_add_scripts()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(ADDON + "editor/"):
		skip()


## Godot gives a plugin no way to stop an export, so this takes away what it made.
func _export_end() -> void:
	if not _has_failed:
		return
	for made: String in [_path, _path.get_basename() + ".pck"]:
		DirAccess.remove_absolute(ProjectSettings.globalize_path(made))
	push_error("The export failed, because the trees have errors.")
	if Array(OS.get_cmdline_args()).any(func(it: String) -> bool: return it.begins_with("--export-")):
		(Engine.get_main_loop() as SceneTree).quit.call_deferred(1)


## No scene names a leaf, so an export of chosen scenes would leave the leaves out.
func _add_scripts() -> void:
	var paths := Array(Library.LeafFinder.new().find())
	for folder: String in ["", "runtime", "leaves/parts"]:
		var files := Array(DirAccess.get_files_at(ADDON + folder)).filter(func(it: String) -> bool: return it.ends_with(".gd"))
		paths.append_array(files.map((ADDON + folder).path_join))
	for path: String in paths:
		add_file(path, FileAccess.get_file_as_bytes(path), false)
