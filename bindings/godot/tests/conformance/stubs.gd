extends RefCounted
## What the leaves that `run.gd` writes are to give, and the calls that they have had.

static var results := {}
static var trace := PackedStringArray()


static func give(leaf: String, earlier_calls: int) -> ArboryLeaf.Status:
	var given: Array = results.get(leaf, [ArboryLeaf.SUCCESS])
	return given[mini(earlier_calls, given.size() - 1)]
