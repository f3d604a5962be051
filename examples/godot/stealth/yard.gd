extends Node2D

const SAVE := "user://yard.save"


func _ready() -> void:
	$Ground.bake_navigation_polygon()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		get_tree().change_scene_to_file("res://menu.tscn")
	elif event.is_pressed() and event.keycode == KEY_S:
		save_game()
	elif event.is_pressed() and event.keycode == KEY_L and FileAccess.file_exists(SAVE):
		load_game()


func save_game() -> void:
	var places: Dictionary[NodePath, Transform2D] = {}
	for person: Node2D in get_tree().get_nodes_in_group(&"people"):
		places[person.get_path()] = person.transform
	FileAccess.open(SAVE, FileAccess.WRITE).store_var([places, Arbory.save_state()])
	$Message.text = "Saved."


func load_game() -> void:
	var saved: Array = FileAccess.open(SAVE, FileAccess.READ).get_var()
	if Arbory.load_state(saved[1]):
		for path: NodePath in saved[0]:
			get_node(path).transform = saved[0][path]
		$Message.text = "Loaded."


func _on_caught() -> void:
	$Message.text = "Caught!"


func _on_loot_body_entered(person: Node2D) -> void:
	if person == $Thief:
		$Message.text = "You have the gold."
