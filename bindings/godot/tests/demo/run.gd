extends SceneTree


func _initialize() -> void:
	await process_frame
	var case: Node = load("res://cases.gd").new()
	root.add_child(case)
	var failures: int = await case.run_all()
	print("The demo's tests passed" if failures == 0 else "%d checks failed" % failures)
	quit(mini(failures, 1))
