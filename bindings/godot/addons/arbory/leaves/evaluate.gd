extends ArboryInstant
## Runs one of Godot's expressions on a node. It can name that node's members, and the agent's keys.

const Finding := preload("parts/finding.gd")
const Formulas := preload("parts/formulas.gd")

@export var expression: String
## A path from `of`. By default, that node itself.
@export var node := ^""
## By default, the body.
@export var of: Node
## The name of a key that gets the result.
@export var into := &""

var _formulas := Formulas.new()


func _perform() -> bool:
	var base := Finding.at(of, node)
	var result := _formulas.run(expression, agent, base) if base else []
	if result and into:
		agent.set_key(into, result[0])
	return not result.is_empty()
