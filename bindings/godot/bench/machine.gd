extends "raider.gd"
## The raider's behaviour as a programmer would write it, in the body's own script.

enum State { IDLE, FLEEING, RELOADING, LUNGING, STRAFING, BACKING_OFF, CHASING, WALKING, RESTING }

const SPEEDS: Array[float] = [0.0, -4.0, 0.5, 6.0, 1.5, -1.0, 3.0, 2.0, 0.0]
const TICKS: Array[int] = [0, 20, 15, 6, 10, 10, 31, 30, 60]

var _state := State.IDLE
var _ticks := 0
var _cooldown := 0


func _physics_process(delta: float) -> void:
	_cooldown -= 1
	var next := _choose()
	if next != _state:
		match next:
			State.FLEEING:
				shouts += 1
			State.RELOADING:
				_cooldown = 120
			State.WALKING:
				shouts += 100
		_state = next
		_ticks = 0

	_ticks += 1
	if _state == State.CHASING:
		if _ticks <= 30:
			place += heading * (3.0 * delta)
		if _ticks <= 12:
			place += heading * (0.25 * delta)
	elif _state != State.RESTING:
		place += heading * (SPEEDS[_state] * delta)
	if _ticks == TICKS[_state]:
		if _state == State.LUNGING:
			shouts += 10
		_state = State.RESTING if _state == State.WALKING else State.IDLE
		_ticks = 0


func _choose() -> State:
	if hp < (40.0 if _state == State.FLEEING else 25.0):
		return State.FLEEING
	if ammo == 0 and (_state == State.RELOADING or _cooldown <= 0):
		return State.RELOADING
	if distance < 10.0 and ammo > 0:
		var lunge := 1.0 - distance * 0.1 + (0.1 if _state == State.LUNGING else 0.0)
		var strafe := stamina * 0.6 + (0.1 if _state == State.STRAFING else 0.0)
		var back_off := 0.4 if _state == State.BACKING_OFF else 0.3
		if lunge >= strafe and lunge >= back_off:
			return State.LUNGING
		return State.STRAFING if strafe >= back_off else State.BACKING_OFF
	if distance < 20.0:
		return State.CHASING
	return State.RESTING if _state == State.RESTING else State.WALKING
