@tool
extends EditorPlugin


func _enter_tree() -> void:
	var case: Node = load("res://addons/tests/cases.gd").new()
	add_child(case)
	await case.until(func(): return not EditorInterface.get_resource_filesystem().is_scanning())
	await get_tree().create_timer(1.0).timeout
	var failures: int = await case.run_all()
	print("The editor's tests passed" if failures == 0 else "%d checks failed" % failures)
	get_tree().quit(mini(failures, 1))
