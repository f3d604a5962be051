@abstract class_name ArboryFunction
extends ArboryLeaf
## A value that expressions ask for, without side effects.
##
## Write [code]func _evaluate() -> float[/code], with the type that it gives. All agents share one
## instance, and a call may be left out or repeated.
