extends "work.gd"


func _tick(_delta: float) -> Status:
	if body.deed:
		body.deed.call(self)
	return RUNNING
