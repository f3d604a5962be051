@abstract class_name ArboryInstant
extends ArboryLeaf
## One call, which may change the world.
##
## All agents share one instance, so keep nothing about one agent in it.

## Does the work, and says whether it succeeded.
@abstract func _perform() -> bool
