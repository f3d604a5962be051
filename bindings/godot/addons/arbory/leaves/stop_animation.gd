extends ArboryInstant
## Stops an animation, if it is playing.

const Animations := preload("parts/animations.gd")

## By default, whichever is playing.
@export var animation := &""
## A path from the body. By default, its first AnimationPlayer or animated sprite.
@export var player := ^""
## Whether an AnimationPlayer leaves its nodes as they are now.
@export var keep_state := false


func _perform() -> bool:
	var found := Animations.find(body, player)
	if Animations.is_playing(found, animation):
		found.callv(&"stop", [keep_state] if found is AnimationPlayer else [])
	return found != null
