@tool
extends EditorPlugin
## Keeps what the editor knows of the trees fresh, and adds the importer, the exporter and the menu.

const Exporter := preload("exporter.gd")
const Importer := preload("importer.gd")
const Command := preload("command.gd")
const Library := preload("../runtime/library.gd")
const Settings := preload("../runtime/settings.gd")

const OPEN := "Arbory: Open the Tree Editor"
const IMPORT := "Arbory: Import LimboAI Trees..."
const IMPORT_FOLDER := "res://trees"

var _importer := Importer.new()
var _exporter := Exporter.new()
var _command := Command.new()
## A hash of the leaves' scripts, as they were last read.
var _scripts: Variant = null
var _is_due := true


func _enter_tree() -> void:
	Settings.show_in_editor()
	_exporter.refresh = refresh
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	add_child(_command)
	add_tool_menu_item(OPEN, _command.edit.bind(""))
	add_tool_menu_item(IMPORT, _choose_import)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_note_change)
	resource_saved.connect(_note_change.unbind(1))


func _exit_tree() -> void:
	remove_tool_menu_item(IMPORT)
	remove_tool_menu_item(OPEN)
	remove_export_plugin(_exporter)
	remove_import_plugin(_importer)
	Library.edited.close()


func _process(_delta: float) -> void:
	# Until its first scan is over, Godot does not know the scripts' classes.
	if EditorInterface.get_resource_filesystem().is_scanning():
		return
	if _is_due:
		refresh()
	else:
		Library.edited.follow_changes()


func _handles(object: Object) -> bool:
	return object is ArboryTreeFile


func _edit(object: Object) -> void:
	if object:
		var trees := Library.edited.trees_in(object as ArboryTreeFile)
		_command.edit(trees[0] if trees else "")


## Godot calls this before it runs the project.
func _build() -> bool:
	refresh()
	return true


## Reads the leaves again if a script has changed, and declares them.
func refresh() -> void:
	_is_due = false
	var finder := Library.LeafFinder.new()
	var paths := finder.find()
	if finder.hashes == _scripts:
		Library.edited.follow_changes()
		return
	for path: String in paths:
		if (
			_scripts != null
			and _scripts.get(path) != finder.hashes[path]
			and ResourceLoader.has_cached(path)
		):
			ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	_scripts = finder.hashes
	Library.edited.open(self, 0)
	_write_declarations(Library.edited.use_tools(&"declarations", []))


func _note_change() -> void:
	_is_due = true


func _write_declarations(text: String) -> void:
	var path := Library.DECLARATIONS
	if (
		FileAccess.file_exists(path)
		and FileAccess.get_file_as_string(path).replace("\r", "") == text
	):
		return
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file or not file.store_string(text):
		push_error("Arbory cannot write %s, so its editor does not know your leaves." % path)


func _choose_import() -> void:
	var dialog := EditorFileDialog.new()
	dialog.title = "Choose the folder that holds the LimboAI trees"
	dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_DIR
	dialog.dir_selected.connect(import_trees)
	dialog.dir_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_file_dialog()


## Converts the trees in a folder, and prints the report.
func import_trees(folder: String) -> void:
	refresh()
	_command.run(
		[
			"import",
			ProjectSettings.globalize_path(folder),
			"--out",
			ProjectSettings.globalize_path(IMPORT_FOLDER)
		]
	)
	EditorInterface.get_resource_filesystem().scan()
