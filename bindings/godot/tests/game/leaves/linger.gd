extends ArboryAction


func _run() -> Status:
	body.diary.append("began")
	create_tween().tween_property(body, "position:x", 60.0, 1.0)
	await _helper()
	body.diary.append("poked")
	if body.deed:
		await body.deed.call(self)
	await wait(0.5)
	return SUCCESS


func _exit(outcome: Status) -> void:
	body.diary.append(Status.keys()[outcome].to_lower())


func _helper() -> void:
	await body.poked
