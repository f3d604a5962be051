extends ArboryInstant
## Calls a method of a node. Fails if the node is gone.

const Finding := preload("parts/finding.gd")
const Formulas := preload("parts/formulas.gd")

@export var method: StringName
## As GDScript spells them, with commas between. They can name the agent's keys: `target, 10`.
@export var arguments := ""
## A path from `of`. By default, that node itself.
@export var node := ^""
## By default, the body.
@export var of: Node
## The name of a key that gets the result.
@export var into := &""

var _formulas := Formulas.new()


func _perform() -> bool:
	var callee := Finding.at(of, node)
	if not callee:
		return false
	if not callee.has_method(method):
		push_error("%s has no method `%s`." % [callee.name, method])
		return false
	var given := _formulas.run("[%s]" % arguments, agent, body) if arguments else [[]]
	if given.is_empty():
		return false
	# Unlike `callv`, this is a script error if the arguments do not fit.
	var result: Variant = Callable(callee, method).bindv(given[0]).call()
	if into:
		agent.set_key(into, result)
	return true
