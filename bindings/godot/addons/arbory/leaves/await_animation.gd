extends ArboryAction
## Runs for as long as an animation plays, and then succeeds.

const Animations := preload("parts/animations.gd")

## By default, whichever is playing.
@export var animation := &""
## A path from the body. By default, its first AnimationPlayer or animated sprite.
@export var player := ^""
## The most seconds to wait. 0 is no limit.
@export var limit := 0.0

var _found: Node
var _waited: Variant = null


func _enter() -> void:
	_found = Animations.find(body, player)
	if _found and animation and not Animations.has(_found, animation):
		_found = null


func _tick(delta: float) -> Status:
	# The first tick's time passed before the run began.
	_waited = 0.0 if _waited == null else _waited + delta
	if not _found:
		return FAILURE
	var is_over: bool = limit > 0.0 and _waited >= limit
	return RUNNING if Animations.is_playing(_found, animation) and not is_over else SUCCESS
