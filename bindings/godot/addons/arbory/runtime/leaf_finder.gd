@tool
extends RefCounted
## Finds the scripts that extend a leaf's class. It loads none, since most are not leaves.

const BUILT_IN := "res://addons/arbory/leaves/"
const CLASSES: Array[String] = [
	"ArboryAction", "ArboryInstant", "ArboryCondition", "ArboryFunction"
]

## By path: a hash of each leaf's text, once `find` has run.
var hashes: Dictionary[String, int] = {}

var _extends := RegEx.create_from_string(
	"(?m)^(?:[@c][^#\\n]*?\\s)?extends\\s+(?:[\"'](.+?)[\"']|([^\\s#;]+))"
)
var _class_name := RegEx.create_from_string("(?m)^(?:[@e][^#\\n]*?\\s)?class_name\\s+([^\\s#;]+)")
## By path: the path or the class that a script extends.
var _bases: Dictionary[String, String] = {}
var _classes: Dictionary[String, String] = {}


## The game's own come first.
func find() -> PackedStringArray:
	_read_folder("res://")
	var own := PackedStringArray()
	var built_in := PackedStringArray()
	for path: String in _bases:
		if not _is_leaf(path):
			hashes.erase(path)
		elif path.begins_with(BUILT_IN):
			built_in.append(path)
		else:
			own.append(path)
	return own + built_in


func _read_folder(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			_read_script(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			_read_folder(folder.path_join(inner))


func _read_script(path: String) -> void:
	var text := FileAccess.get_file_as_string(path)
	var base := _extends.search(text)
	var named := _class_name.search(text)
	if named:
		_classes[named.get_string(1)] = path
	if not base:
		return
	var base_path := ResourceUID.ensure_path(base.get_string(1))
	if base_path and base_path.is_relative_path():
		base_path = path.get_base_dir().path_join(base_path).simplify_path()
	_bases[path] = base_path if base_path else base.get_string(2)
	hashes[path] = text.hash()


func _is_leaf(path: String) -> bool:
	# Scripts that extend each other would never end.
	for _step: int in _bases.size():
		var base: String = _bases.get(path, "")
		if base.is_empty() or base in CLASSES:
			return base in CLASSES
		path = _classes.get(base, base)
	return false
