extends ArboryInstant
## Pauses whatever animation is playing. PlayAnimation goes on with it.

const Animations := preload("parts/animations.gd")

## A path from the body. By default, its first AnimationPlayer or animated sprite.
@export var player := ^""


func _perform() -> bool:
	var found := Animations.find(body, player)
	if found:
		found.pause()
	return found != null
