extends ArboryInstant
## Starts an animation. Follow it with AwaitAnimation to wait for its end.

const Animations := preload("parts/animations.gd")

@export var animation: StringName
## A path from the body. By default, its first AnimationPlayer or animated sprite.
@export var player := ^""
## A factor. Below 0, it plays backward.
@export var speed := 1.0
## The seconds of an AnimationPlayer's cross-fade. Below 0, the player decides.
@export var blend := -1.0
@export var from_end := false


func _perform() -> bool:
	var found := Animations.find(body, player)
	if not found or (animation and not Animations.has(found, animation)):
		return false
	if found is AnimationPlayer:
		found.play(animation, blend, speed, from_end)
	else:
		found.play(animation, speed, from_end)
	return true
