@abstract class_name ArboryAction
extends ArboryLeaf
## Work that can last several ticks. Each run has an instance of its own.
##
## Write either [method _tick], whose variables are saved, or [method _run], which can await.

## Comes in each tick of a [method _run] after the first. Await it to do something in every tick.
signal ticked(delta: float)

var _result: Variant = null


## Starts a run. Its first tick follows at once.
func _enter() -> void:
	pass


## Does one tick's work, and returns [constant SUCCESS], [constant FAILURE] or [constant RUNNING].
func _tick(delta: float) -> Status:
	if _result == null:
		_result = RUNNING
		_follow_run()
	else:
		ticked.emit(delta)
	return _result


## Does all the work, and returns [constant SUCCESS] or [constant FAILURE]. It may await anything.
## An abort cancels it, with the tweens that it has made.
func _run() -> Status:
	return SUCCESS


## Ends a run, with [constant SUCCESS], [constant FAILURE] or [constant ABORTED]. Each
## [method _enter] is followed by exactly one call of this.
func _exit(_outcome: Status) -> void:
	pass


## Takes the place of [method _enter] when a save or a snapshot has put the variables back.
func _resume() -> void:
	pass


## Await this in [method _run]. It counts the agent's own time, which stops when the agent does.
func wait(seconds: float) -> void:
	# A tick's length has 32 bits, so a sum of them can fall just short.
	while seconds > 1e-5:
		var delta: float = await ticked
		seconds -= delta


func _follow_run() -> void:
	@warning_ignore("redundant_await")
	var result: Variant = await _run()
	# A function that has an error gives nothing.
	_result = result if result == SUCCESS or result == FAILURE else Status.NONE
