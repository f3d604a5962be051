class_name ArborySnapshot
extends RefCounted
## A copy of all agents between two ticks, for rollback. See [method Arbory.snapshot].

var _copy := ArboryNativeCopy.new()
var _seats: Array[Dictionary] = []
