extends SceneTree


func _initialize() -> void:
	await process_frame
	var failures := 0
	for file in DirAccess.get_files_at("res://cases"):
		if file.ends_with(".gd"):
			var case: Node = load("res://cases/" + file).new()
			case.name = "Case"
			root.add_child(case)
			failures += await case.run_all()
			case.free()
	print("The game's tests passed" if failures == 0 else "%d checks failed" % failures)
	quit(mini(failures, 1))
