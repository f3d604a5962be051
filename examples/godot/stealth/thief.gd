extends CharacterBody2D

signal made_noise(place: Vector2)
signal caught

const SPEED := 170.0

@onready var _start := position


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * SPEED
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		made_noise.emit(global_position)


func get_caught() -> void:
	position = _start
	caught.emit()
