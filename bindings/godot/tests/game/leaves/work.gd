extends ArboryAction
## Takes some ticks.
##
## This paragraph is not for designers.

## How many.
@export var ticks := 1000
@export_group("Outputs")
@export var done := 0

var met: Array[Node] = []


func _enter() -> void:
	met.append(body)
	body.diary.append("enter")


func _resume() -> void:
	body.diary.append("resume at %d with %s" % [done, met[0].name])


func _tick(_delta: float) -> Status:
	done += 1
	return SUCCESS if done >= ticks else RUNNING


func _exit(outcome: Status) -> void:
	body.diary.append(Status.keys()[outcome].to_lower())
