extends ArboryFunction
## Reads a property that is a float.

const Properties := preload("parts/properties.gd")

## As in `hp`, `position:x` or `Sprite2D:flip_h`.
@export var property: String
## By default, the body.
@export var of: Node


func _evaluate() -> float:
	return Properties.read(of, property, 0.0)
