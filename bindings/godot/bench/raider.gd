extends Node
## A body whose senses change in every frame.

var number := 0
var hp := 0.0
var distance := 0.0
var stamina := 0.0
var ammo := 0
var heading := Vector2.ONE
var place := Vector2.ZERO
var shouts := 0


## Each goes down and up again, out of step with the others. None meets a threshold exactly, where
## floats of 32 and 64 bits could disagree.
func sense(frame: int) -> void:
	hp = 15.013 + 85.0 * _wave(frame + number * 7, 600)
	distance = 2.0137 + 38.0 * _wave(frame + number * 13, 240)
	stamina = 0.00031 + _wave(frame + number * 3, 110)
	ammo = floori((frame + number * 17) / 25.0) % 8


func _wave(frame: int, period: int) -> float:
	return absf(frame % period - period / 2.0) / (period / 2.0)
