@tool
extends RefCounted
## Finds the plain leaves: those that are no more than their variables.
##
## One instance can serve every run of such an action, if it is given that run's variables for each
## call. That is several times as quick as a node for each. Any doubt counts against a script.

## What gives a script a life outside its calls.
const ESCAPES := "self super await signal onready wait ticked _init"
const PROSE := r"(?s)\x22{3}.*?\x22{3}|\x22(\\.|[^\x22\n])*\x22|'(\\.|[^'\n])*'|#[^\n]*"
const DOUBTS: Array[String] = [
	# A first value that may differ from run to run, or that goes on in the next line.
	r"(?m)^(@.*)?var [^=\n]*=(.*\b(?!true|false|null)[^\WA-Z\d]|.*[\[({,\\]\s*$)",
	# A variable that looks like a constant.
	r"\bstatic var [A-Z]",
	# A lambda or an inner class's method, a path to a node, and a getter or a setter.
	r"\bfunc\s*\(|(?<!abstract|static)[ \t]func\s|\$|(?m)^(@.*)?var .*:\s*($|[gs]et\b)",
]

var _prose := RegEx.create_from_string(PROSE)
var _doubt := RegEx.create_from_string("(*UCP)" + "|".join(DOUBTS))
var _word := RegEx.create_from_string(r"(*UCP)(?<![.\w])(\w+)(\s*\()?")
var _forbidden: Dictionary[String, bool] = {}


func _init() -> void:
	var members := ClassDB.class_get_method_list("Node") + ClassDB.class_get_property_list("Node")
	for member: Dictionary in members + ClassDB.class_get_signal_list("Node"):
		_forbidden[member.name] = true
	for word: String in ESCAPES.split(" "):
		_forbidden[word] = true


## Takes what `leaf_reader.gd` has read. Returns nothing unless it is plain, and otherwise whether
## it uses `agent` and `body`.
func judge(leaf: Dictionary) -> Array:
	var code := ""
	var script: Script = leaf.script
	while not script.resource_path.get_base_dir() == "res://addons/arbory":
		if not script.has_source_code():
			return []
		code += _prose.sub(script.source_code, "0", true) + "\n"
		script = script.get_base_script()
	if _doubt.search(code) or leaf.parameters.any(_may_change.bind(code)):
		return []

	var methods: Array = leaf.script.get_script_method_list()
	var names := methods.map(func(it: Dictionary) -> String: return it.name)
	var words: Dictionary[String, bool] = {}
	for word: RegExMatch in _word.search_all(code):
		var text := word.get_string(1)
		if _forbidden.has(text) or (text in names and word.get_string(2).is_empty()):
			return []
		words[text] = true
	return [words.has("agent"), words.has("body")]


func _may_change(parameter: Dictionary, code: String) -> bool:
	# To change a part of a vector is to change the input, but a node's parts are its own.
	var parts := "" if parameter.type == TYPE_OBJECT else r"[\w.\[\]]*"
	var assigned := r"(*UCP)(?<![.\w]|var )%s\b%s\s*([-+*/%%|&^]|\*\*|<<|>>)?=(?!=)"
	var found := RegEx.create_from_string(assigned % [parameter.name, parts]).search(code)
	return not parameter.is_output and (parameter.is_list or found != null)
