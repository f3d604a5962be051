extends RefCounted
## Reads and writes the properties that trees name, such as `hp`, `position:x` or `Sprite2D:flip_h`.


## The value, or `otherwise` if it has no such property or that is of another type.
static func read(of: Node, property: String, otherwise: Variant) -> Variant:
	var place := locate(of, property)
	var value: Variant = place[0].get_indexed(place[1]) if place else null
	if value == null:
		return otherwise
	if not _fit(typeof(value), typeof(otherwise) if otherwise != null else TYPE_OBJECT):
		push_error(
			(
				"`%s` of %s is a %s. Read it with another Get."
				% [property, of.name, type_string(typeof(value))]
			)
		)
		return otherwise
	return value if otherwise == null else type_convert(value, typeof(otherwise))


static func write(of: Node, property: String, value: Variant) -> bool:
	var place := locate(of, property)
	if not place:
		return false
	var held := typeof(place[0].get_indexed(place[1]))
	if held != TYPE_NIL and not _fit(typeof(value) if value != null else TYPE_OBJECT, held):
		push_error(
			(
				"`%s` of %s is a %s. Write it with another Set."
				% [property, of.name, type_string(held)]
			)
		)
		return false
	place[0].set_indexed(place[1], value)
	return true


## The node, and the path of the property within it. It is empty for none, or after an error.
static func locate(of: Node, property: String) -> Array:
	if not of:
		return []
	var first := property.get_slice(":", 0)
	if first in of:
		return [of, NodePath(property)]
	var node := of.get_node_or_null(first) if first else of
	if node and property.contains(":") and property.get_slice(":", 1) in node:
		return [node, NodePath(property.substr(first.length() + 1))]
	push_error("%s has no property `%s`." % [of.name, property])
	return []


static func _fit(given: int, wanted: int) -> bool:
	const KIN: Array[Array] = [
		[TYPE_INT, TYPE_FLOAT],
		[TYPE_VECTOR2, TYPE_VECTOR2I],
		[TYPE_VECTOR3, TYPE_VECTOR3I],
		[TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH],
	]
	return given == wanted or KIN.any(func(it: Array) -> bool: return given in it and wanted in it)
