extends Node2D


func _ready() -> void:
	await get_tree().create_timer(0.5).timeout
	Arbory.load_state(Arbory.save_state())
	await $Prey.tree_exited
	var facts := [
		$Enemy.position.distance_to(Vector2(200, 40)) <= 5.0,
		OS.is_debug_build(),
		ClassDB.class_exists("ArboryNativeTools"),
		FileAccess.file_exists("res://chaser.bt.kdl"),
	]
	print("caught: %s, debug: %s, tools: %s, sources: %s" % facts)
	get_tree().quit()
