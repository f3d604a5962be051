@tool
extends EditorExportPlugin
## Compiles the trees into an export, and fails it if they have an error.

const Library := preload("../runtime/library.gd")

const ADDON := "res://addons/arbory/"

## Brings the edited library up to date.
var refresh: Callable

var _has_failed := false
var _path := ""
## The files that the game needs, and that Godot has yet to export.
var _wanted: Array[String] = []


func _get_name() -> String:
	return "Arbory"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, path: String, _flags: int
) -> void:
	var library := Library.edited
	refresh.call()
	library.use_tools(&"fill_in_ids", [])
	library.read_sources()
	_path = path
	_has_failed = false
	for error: String in library.errors:
		_fail(error)
	if not _has_failed:
		add_file(Library.PACKED, library.pack(), false)
	_wanted.assign(
		[ADDON + "arbory.gdextension", ADDON + "runtime/crowd.gd"] + library.find_used_scripts()
	)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	_wanted.erase(path)
	# A filter for the whole add-on would also put its programs into the pack.
	if path.begins_with(ADDON + "editor/") or path.begins_with(ADDON + "bin/"):
		skip()


## Godot gives a plugin no way to stop an export, so this takes away what it made.
func _export_end() -> void:
	# No scene names a leaf, so an export of chosen scenes leaves them out.
	if _wanted:
		var filters := PackedStringArray([ADDON.trim_prefix("res://") + "*"])
		for path: String in _wanted.filter(
			func(it: String) -> bool: return not it.begins_with(ADDON)
		):
			filters.append(path.trim_prefix("res://"))
		_fail(
			(
				"The export leaves out what the trees need. Add this to the files that it includes: "
				+ ", ".join(filters)
			)
		)
	if not _has_failed:
		return
	for made: String in [_path, _path.get_basename() + ".pck"]:
		DirAccess.remove_absolute(ProjectSettings.globalize_path(made))
	if Array(OS.get_cmdline_args()).any(
		func(it: String) -> bool: return it.begins_with("--export-")
	):
		(Engine.get_main_loop() as SceneTree).quit.call_deferred(1)


func _fail(message: String) -> void:
	_has_failed = true
	get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Arbory", message)
