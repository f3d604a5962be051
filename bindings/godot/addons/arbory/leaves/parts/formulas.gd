extends RefCounted
## Runs Godot's own expressions, in which the agent's keys are variables.

var _words := RegEx.create_from_string("(*UCP)\\w+")
## By text and keys. A tree has few different texts, unless it computes them.
var _parsed: Dictionary[Array, Expression] = {}


## Returns the result in an array, or an empty one after an error. Other names are those of `base`.
func run(text: String, agent: ArboryAgent, base: Object) -> Array:
	var keys := PackedStringArray()
	for word: RegExMatch in _words.search_all(text):
		if word.get_string() not in keys and agent.has_key(word.get_string()):
			keys.append(word.get_string())
	if _parsed.size() > 1000:
		_parsed.clear()
	var expression: Expression = _parsed.get([text, keys])
	if not expression:
		expression = Expression.new()
		if expression.parse(text, keys) != OK:
			push_error("`%s` is no expression of Godot's: %s" % [text, expression.get_error_text()])
			return []
		_parsed[[text, keys]] = expression
	var result: Variant = expression.execute(Array(keys).map(agent.get_key), base, false)
	if expression.has_execute_failed():
		push_error("`%s` failed: %s" % [text, expression.get_error_text()])
		return []
	return [result]
