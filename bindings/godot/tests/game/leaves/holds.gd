class_name IsHealthy extends ArboryCondition

@export var least := 50.0


func _check() -> bool:
	if body.deed:
		body.deed.call(self)
	return body.hp >= least
