@abstract class_name ArboryCondition
extends ArboryLeaf
## A check without side effects. Trees use it as a node, or call it in an expression.
##
## All agents share one instance, and a call may be left out or repeated.

## Whether it holds.
@abstract func _check() -> bool
