@tool
extends RefCounted
## The project's leaves and trees: from their sources in the editor, and from the pack in an export.

## The trees or the leaves have changed.
signal changed

const Library := preload("library.gd")
const LeafFinder := preload("leaf_finder.gd")
const LeafReader := preload("leaf_reader.gd")
const Plainness := preload("plainness.gd")

## The scripts' declarations, for the tree editor and the `arbory` command.
const DECLARATIONS := "res://arbory_nodes.bt.kdl"
## What an export has in place of the sources.
const PACKED := "res://addons/arbory/trees.bin"
const TOOLS := &"ArboryNativeTools"

## The one that the editor's plugin keeps up to date.
static var edited := Library.new()

var native: ArboryNativeCrowd
## By name, the script of each leaf.
var leaves: Dictionary[String, String] = {}
## What was wrong as the sources were last read.
var errors := PackedStringArray()

var _tools: RefCounted
var _files := {}
var _descriptions: Dictionary[PackedStringArray, Dictionary] = {}
var _reported: Dictionary[String, bool] = {}
var _plainness: Plainness
## By path, what that has found. An export has no sources to judge.
var _plain := {}
var _leaf_errors := PackedStringArray()
var _read_scripts: Dictionary[String, bool] = {}


static func _has_sources() -> bool:
	return OS.has_feature("editor")


## Reads everything afresh. The leaves' instances will be children of `holder`.
func open(holder: Node, random_seed: int) -> void:
	native = ArboryNativeCrowd.create(holder, random_seed)
	leaves.clear()
	_read_scripts.clear()
	_leaf_errors.clear()
	_plain.clear()
	if ClassDB.class_exists(TOOLS):
		var locale := TranslationServer.get_tool_locale()
		_tools = ClassDB.instantiate(TOOLS)
		use_tools(
			&"open",
			[
				native,
				ProjectSettings.globalize_path("res://"),
				DECLARATIONS,
				locale.begins_with("zh")
			]
		)
	if _has_sources():
		_plainness = Plainness.new()
		use_tools(&"sources_changed", [])
		read_sources()
	else:
		_read_pack()


func close() -> void:
	native = null
	_tools = null


func has_tools() -> bool:
	return _tools != null


## A release export has no such class, so no script may name it.
func use_tools(method: StringName, arguments: Array) -> Variant:
	if not _tools:
		report("`%s` needs the compiler, which a release export leaves out." % method)
	return _tools.callv(method, arguments) if _tools else null


## Loads the trees again if a file has been saved, and says whether one has.
func follow_changes() -> bool:
	if not (_has_sources() and _tools and use_tools(&"sources_changed", [])):
		return false
	read_sources()
	return true


func read_sources() -> void:
	_add_leaves(LeafFinder.new().find())
	var loaded: Dictionary = use_tools(&"load_sources", [])
	_files = loaded.get("files", {})
	errors = _leaf_errors + loaded.get("errors", PackedStringArray())
	_descriptions.clear()
	_reported.clear()
	changed.emit()


func pack() -> PackedByteArray:
	return var_to_bytes(
		{
			"leaves": leaves.values(),
			"plain": _plain,
			"files": _files,
			"blobs": use_tools(&"blobs", [])
		}
	)


func find_used_scripts() -> Array:
	return Array(use_tools(&"used_leaves", [])).map(func(it: String) -> String: return leaves[it])


func trees_in(file: ArboryTreeFile) -> PackedStringArray:
	return _files.get(file.resource_path if file else "", PackedStringArray())


## The `keys`, the `events` and the `missing` trees of an agent that runs these.
func describe(trees: PackedStringArray) -> Dictionary:
	if not native:
		return {"keys": {}, "events": {}, "missing": trees}
	if not _descriptions.has(trees):
		_descriptions[trees] = native.describe(trees)
	return _descriptions[trees]


## Why an agent cannot run these trees, or nothing if it can.
func find_trouble(file: ArboryTreeFile, trees: PackedStringArray) -> String:
	if not native:
		return "Turn on the Arbory plugin, in Project > Project Settings > Plugins."
	if trees.is_empty():
		return "`%s` has no tree." % file.resource_path if file else "Give it a tree file."
	for tree: String in describe(trees).missing:
		if _files.values().any(func(it: PackedStringArray) -> bool: return tree in it):
			return (
				"The tree `%s` has an error, or uses something that has one. See the output." % tree
			)
		return "No tree is called `%s`. Choose another, or empty the name." % tree
	return ""


## Says each thing once, until the sources change.
func report(message: String) -> void:
	if not _reported.has(message):
		_reported[message] = true
		push_error(message)


func _read_pack() -> void:
	if not FileAccess.file_exists(PACKED):
		report(
			"This export has no trees. Turn on the Arbory plugin, mend any errors, and export again."
		)
		return
	var packed: Dictionary = bytes_to_var(FileAccess.get_file_as_bytes(PACKED))
	_files = packed.files
	_plain = packed.plain
	# An export may leave out a leaf that no tree uses.
	_add_leaves(packed.leaves.filter(ResourceLoader.exists))
	native.load_blobs(packed.blobs)


func _add_leaves(paths: PackedStringArray) -> void:
	for path: String in paths:
		if _read_scripts.has(path):
			continue
		_read_scripts[path] = true
		var leaf := LeafReader.read(path)
		var error: String = leaf.get("error", "")
		if leaf.has("name") and leaves.has(leaf.name):
			# A game's own leaf comes first, and takes the place of one of the add-on's.
			if path.begins_with(LeafFinder.BUILT_IN):
				continue
			error = (
				"`%s` is also the name of %s; give one a `class_name`"
				% [leaf.name, leaves[leaf.name]]
			)
		elif leaf.has("name"):
			if _has_sources():
				_plain[path] = _plainness.judge(leaf)
			error = native.add_leaf(leaf, _plain[path])
		if error:
			ArboryNativeCrowd.print_error(path, 1, error)
			_leaf_errors.append("%s: %s" % [path, error])
		elif leaf.has("name"):
			leaves[leaf.name] = path
