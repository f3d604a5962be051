extends Control


func open(scene: String) -> void:
	get_tree().change_scene_to_file(scene)
