extends RefCounted
## Treats an AnimationPlayer and an animated sprite alike.

const Finding := preload("finding.gd")

const CLASSES: Array[String] = ["AnimationPlayer", "AnimatedSprite2D", "AnimatedSprite3D"]


static func find(body: Node, path: NodePath) -> Node:
	return Finding.player(body, path, CLASSES)


## Says so if it lacks the animation.
static func has(player: Node, animation: StringName) -> bool:
	var holder: Object = player if player is AnimationPlayer else player.sprite_frames
	var has_it: bool = holder != null and holder.has_animation(animation)
	if not has_it:
		push_error("%s has no animation `%s`." % [player.get_path(), animation])
	return has_it


## An empty name stands for any animation.
static func is_playing(player: Variant, animation: StringName) -> bool:
	if not is_instance_valid(player) or not player.is_playing():
		return false
	var current: StringName = (
		player.assigned_animation if player is AnimationPlayer else player.animation
	)
	return animation.is_empty() or current == animation
