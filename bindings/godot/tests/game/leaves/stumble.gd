extends ArboryAction


func _run() -> Status:
	await body.poked
	body.friend.free()
	return SUCCESS
