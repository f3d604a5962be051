extends ArboryAction


func _tick(_delta: float) -> Status:
	var diary_holder: Script = body.get_script()
	body.free()
	diary_holder.diary.append("left")
	return RUNNING
