extends "raider.gd"
## The same behaviour with an object for each state, as Godot's own demo of a state machine has it.

const Raider := preload("raider.gd")

var _flee := Move.new(self, -4.0, 20, 1)
var _reload := Move.new(self, 0.5, 15)
var _lunge := Lunge.new(self, 6.0, 6)
var _strafe := Move.new(self, 1.5, 10)
var _back_off := Move.new(self, -1.0, 10)
var _chase := Chase.new(self, 3.0, 31)
var _walk := Move.new(self, 2.0, 30, 100)
var _rest := Rest.new(self, 0.0, 60)
var _state: Move
var _cooldown := 0


class Move:
	var body: Raider
	var speed: float
	var lasts: int
	var shout: int
	var ticks := 0

	func _init(raider: Raider, its_speed: float, its_ticks: int, its_shout := 0) -> void:
		body = raider
		speed = its_speed
		lasts = its_ticks
		shout = its_shout

	func enter() -> void:
		ticks = 0
		body.shouts += shout

	## Returns whether it has finished.
	func update(delta: float) -> bool:
		body.place += body.heading * (speed * delta)
		ticks += 1
		return ticks == lasts


class Lunge:
	extends Move

	func update(delta: float) -> bool:
		var has_finished := super(delta)
		if has_finished:
			body.shouts += 10
		return has_finished


class Chase:
	extends Move

	func update(delta: float) -> bool:
		ticks += 1
		if ticks < lasts:
			body.place += body.heading * (speed * delta)
		if ticks <= 12:
			body.place += body.heading * (0.25 * delta)
		return ticks == lasts


class Rest:
	extends Move

	func update(_delta: float) -> bool:
		ticks += 1
		return ticks == lasts


func _physics_process(delta: float) -> void:
	_cooldown -= 1
	var next := _choose()
	if next != _state:
		_state = next
		_state.enter()
		if _state == _reload:
			_cooldown = 120
	if _state.update(delta):
		_state = _rest if _state == _walk else null
		if _state:
			_state.enter()


func _choose() -> Move:
	if hp < (40.0 if _state == _flee else 25.0):
		return _flee
	if ammo == 0 and (_state == _reload or _cooldown <= 0):
		return _reload
	if distance < 10.0 and ammo > 0:
		var lunge := 1.0 - distance * 0.1 + (0.1 if _state == _lunge else 0.0)
		var strafe := stamina * 0.6 + (0.1 if _state == _strafe else 0.0)
		var back_off := 0.4 if _state == _back_off else 0.3
		if lunge >= strafe and lunge >= back_off:
			return _lunge
		return _strafe if strafe >= back_off else _back_off
	if distance < 20.0:
		return _chase
	return _rest if _state == _rest else _walk
