extends ArboryAction
## Runs until a node emits a signal, and then succeeds. Fails if the node is gone.

const Finding := preload("parts/finding.gd")

@export var signal_name: StringName
## A path from `of`. By default, that node itself.
@export var node := ^""
## By default, the body.
@export var of: Node

var _source: Node
var _has_come := false


func _enter() -> void:
	_source = Finding.at(of, node)
	if _source and not _source.has_signal(signal_name):
		push_error("%s has no signal `%s`." % [_source.name, signal_name])
		_source = null
	_resume()


func _resume() -> void:
	if _source:
		_source.connect(signal_name, _hear)


func _tick(_delta: float) -> Status:
	if _has_come:
		return SUCCESS
	return RUNNING if is_instance_valid(_source) else FAILURE


func _hear(..._arguments: Array) -> void:
	_has_come = true
