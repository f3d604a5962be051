extends ArboryFunction
## Reads a property that is a Vector2.

const Properties := preload("parts/properties.gd")

## As in `hp`, `position:x` or `Sprite2D:flip_h`.
@export var property: String
## By default, the body.
@export var of: Node


func _evaluate() -> Vector2:
	return Properties.read(of, property, Vector2.ZERO)
