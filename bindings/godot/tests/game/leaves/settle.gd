extends ArboryAction

## In pixels.
@export_range(0, 500) var speed := 400.0
@export var factor := 1

var dice := RandomNumberGenerator.new()

@onready var start: float = body.position.x + speed * factor


func _physics_process(_delta: float) -> void:
	body.count += 1


func _enter() -> void:
	body.diary.append("start at %d" % start)


func _tick(_delta: float) -> Status:
	return RUNNING
