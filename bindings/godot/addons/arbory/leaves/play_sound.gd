extends ArboryAction
## Plays a sound. If it waits for the end, an abort stops the sound.

const Finding := preload("parts/finding.gd")

const CLASSES: Array[String] = ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"]

## A path from the body. By default, its first audio player.
@export var player := ^""
## A resource's path, as in `res://shout.ogg`. By default, the player's own stream.
@export var stream := ""
@export var waits := false

var _found: Node


func _enter() -> void:
	_found = Finding.player(body, player, CLASSES)
	if _found and stream:
		_found.stream = load(stream)
	if _found and _found.stream:
		_found.play()


func _tick(_delta: float) -> Status:
	if not _found or not _found.stream:
		return FAILURE
	return RUNNING if waits and _found.playing else SUCCESS


func _exit(outcome: Status) -> void:
	if outcome == ABORTED and _found:
		_found.stop()
