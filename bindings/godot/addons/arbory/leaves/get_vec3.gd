extends ArboryFunction
## Reads a property that is a Vector3.

const Properties := preload("parts/properties.gd")

## As in `hp`, `position:x` or `Sprite2D:flip_h`.
@export var property: String
## By default, the body.
@export var of: Node


func _evaluate() -> Vector3:
	return Properties.read(of, property, Vector3.ZERO)
