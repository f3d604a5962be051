extends Node2D

const GOBLIN := preload("goblin.tscn")

@onready var _agent: ArboryAgent = $Hero/Agent


func _process(_delta: float) -> void:
	$Status.text = (
		"Command: %s. Drag the orc with the mouse. Esc leaves." % _agent.get_key("command")
	)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		$Orc.position = event.position
	elif event.is_action_pressed(&"ui_cancel"):
		get_tree().change_scene_to_file("res://menu.tscn")


func _send_goblin() -> void:
	if get_tree().get_node_count_in_group(&"goblins") == 0:
		var goblin: Node2D = GOBLIN.instantiate()
		goblin.position = Vector2(randf_range(80, 880), randf_range(120, 520))
		add_child(goblin)
