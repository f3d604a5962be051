extends ArboryFunction

@export var number: float


func _evaluate() -> float:
	return number * 2.0
