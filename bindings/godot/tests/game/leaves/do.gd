extends ArboryInstant


func _perform() -> bool:
	if body.deed:
		body.deed.call(self)
	return true
