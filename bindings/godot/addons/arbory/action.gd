@abstract class_name ArboryAction
extends ArboryLeaf
## Work that can last several ticks. Each run has an instance of its own.
##
## Write either [method _tick], whose variables are saved, or [method _run], which can await.

## Comes in each tick of a [method _run] after the first. Await it to do something in every tick.
signal ticked(delta: float)

const _Crowd := preload("runtime/crowd.gd")

var _result: Variant = null
## Godot leaks what an awaiting function holds, unless something else holds that function as its
## object is freed.
var _awaiting: Variant = null
var _waits: Array[_Wait] = []


class _Wait:
	signal over

	var seconds: float


## Starts a run. Its first tick follows at once.
func _enter() -> void:
	pass


## Does one tick's work, and returns [constant SUCCESS], [constant FAILURE] or [constant RUNNING].
func _tick(delta: float) -> Status:
	if _result == null:
		_result = RUNNING
		_awaiting = call(&"_follow_run")
		return _result

	var earlier := _waits.duplicate()
	ticked.emit(delta)
	for it: _Wait in earlier:
		it.seconds -= delta
		# A tick's length has 32 bits, so a sum of them can fall just short.
		if it.seconds < 1e-5:
			_waits.erase(it)
			it.over.emit()
	return _result


## Does all the work, and returns [constant SUCCESS] or [constant FAILURE]. It may await anything.
## An abort cancels it, with the tweens that it has made.
func _run() -> Status:
	var path: String = get_script().resource_path
	_Crowd.get_instance().library.report("%s needs `func _tick(delta)` or `func _run()`." % path)
	return FAILURE


## Ends a run, with [constant SUCCESS], [constant FAILURE] or [constant ABORTED]. Each
## [method _enter] is followed by exactly one call of this.
func _exit(_outcome: Status) -> void:
	pass


## Takes the place of [method _enter] when a save or a snapshot has put the variables back.
func _resume() -> void:
	pass


## Await this in [method _run]. It counts the agent's own time, which stops when the agent does.
func wait(seconds: float) -> Signal:
	_waits.append(_Wait.new())
	_waits[-1].seconds = seconds
	return _waits[-1].over


func _follow_run() -> void:
	@warning_ignore("redundant_await")
	var result: Variant = await _run()
	# A function that has an error gives nothing.
	_result = result if result == SUCCESS or result == FAILURE else Status.NONE
