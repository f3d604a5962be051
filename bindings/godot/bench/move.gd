extends ArboryAction

@export var speed: float
@export var ticks: int

var _done := 0


func _tick(delta: float) -> Status:
	body.place += body.heading * (speed * delta)
	_done += 1
	return SUCCESS if _done == ticks else RUNNING
