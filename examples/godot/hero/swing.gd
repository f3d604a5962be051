extends ArboryAction
## Swings the sword, and fells its target. An aborted swing does no harm.

@export var whom: Node2D
## How long the swing takes.
@export var seconds := 0.4


func _run() -> Status:
	var sword: Node2D = body.get_node("Sword")
	await create_tween().tween_property(sword, "rotation", 1.0, seconds).from(-1.5).finished
	if not whom:
		return FAILURE
	whom.queue_free()
	return SUCCESS


func _exit(_outcome: Status) -> void:
	body.get_node("Sword").rotation = 0.6
