extends ArboryInstant
## Prints to Godot's output.

const Formulas := preload("parts/formulas.gd")

@export var text: String
## What fills each `%s` of the text, with commas between. They can name the agent's keys.
@export var arguments := ""

var _formulas := Formulas.new()


func _perform() -> bool:
	var given := _formulas.run("[%s]" % arguments, agent, body) if arguments else []
	print(text % given[0] if given else text)
	return true
