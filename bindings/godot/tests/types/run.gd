extends SceneTree
## Compiles the add-on and the demo, which `override.cfg` makes strict about types.


func _initialize() -> void:
	var paths := _scripts_in("res://")
	paths.map(load)
	print("%d scripts are typed" % paths.size())
	quit()


func _scripts_in(folder: String) -> Array[String]:
	var paths: Array[String] = []
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and file != "case.gd":
			paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_in(folder.path_join(inner)))
	return paths
