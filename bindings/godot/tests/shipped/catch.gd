extends ArboryAction

@export var whom: Node


func _run() -> Status:
	await wait(0.1)
	whom.queue_free()
	return SUCCESS
