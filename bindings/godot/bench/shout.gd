extends ArboryInstant

@export var code: int


func _perform() -> bool:
	body.shouts += code
	return true
