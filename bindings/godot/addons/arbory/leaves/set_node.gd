extends ArboryInstant
## Writes a Node to a property.

const Properties := preload("parts/properties.gd")

## As in `hp`, `position:x` or `Sprite2D:flip_h`.
@export var property: String
@export var value: Node
## By default, the body.
@export var of: Node


func _perform() -> bool:
	return Properties.write(of, property, value)
