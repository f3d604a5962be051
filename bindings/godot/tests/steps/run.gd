extends SceneTree


func _initialize() -> void:
	await process_frame
	ProjectSettings.set_setting("arbory/step", 1)
	var agent := ArboryAgent.new()
	agent.tree_name = "count"
	root.add_child(agent)
	# The idle step comes twice as often as the physics step here.
	while Engine.get_physics_frames() < 20:
		await process_frame
	var ticks: int = agent.get_key("ticks")
	print(
		"The idle step passed" if absi(ticks - 40) <= 3 else "The idle step gave %d ticks" % ticks
	)
	quit()
