extends ArboryAction


func tick(_delta: float) -> Status:
	return RUNNING
