extends "res://scene_case.gd"

const Status := ArboryLeaf.Status


## Ticks until the tree finishes, and returns its result and each frame's position.
func _finish(agent: ArboryAgent) -> Array:
	var places := []
	while places.size() < 20_000 and (places.is_empty() or agent.get_status() == Status.RUNNING):
		# Navigation is built on threads, in real time.
		OS.delay_usec(200)
		await frames()
		places.append(agent.get_parent().get("global_position"))
	return [agent.get_status(), places]


func _place(node: Node, node_name: String, at: Variant, parent: Node = self) -> Node:
	add(node, node_name, parent).position = at
	return node


func _solid(body: Node, size: Variant) -> Node:
	var collision: Node = CollisionShape2D.new() if size is Vector2 else CollisionShape3D.new()
	collision.shape = RectangleShape2D.new() if size is Vector2 else BoxShape3D.new()
	collision.shape.size = size
	body.add_child(collision)
	return body


## A corridor in the shape of a U, of squares with this side.
func _corridor(mesh: Resource, corner: Callable) -> Resource:
	var vertices := []
	for index in 16:
		@warning_ignore("integer_division")
		vertices.append(corner.call(index % 4, index / 4))
	mesh.vertices = vertices
	for first in [0, 4, 8, 9, 10, 6, 2]:
		mesh.add_polygon([first, first + 1, first + 5, first + 4])
	return mesh


func test_a_2d_body_goes_round_a_wall_and_fails_where_no_path_leads() -> void:
	var region := NavigationRegion2D.new()
	region.navigation_polygon = _corridor(
		NavigationPolygon.new(), func(x, y): return Vector2(x, y) * 100
	)
	add(region, "Region")
	for avoids in [false, true]:
		var body := _solid(CharacterBody2D.new(), Vector2(8, 8))
		body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		body.position = Vector2(50, 50)
		var navigation := add(NavigationAgent2D.new(), "Navigation", body)
		navigation.avoidance_enabled = avoids
		navigation.max_speed = 600
		var agent := spawn("go_2d", {"keys/goal": Vector2(250, 50)}, body)
		var trip := await _finish(agent)
		check(
			[trip[0], trip[1].any(func(it): return it.y > 175), body.velocity],
			[Status.SUCCESS, true, Vector2.ZERO]
		)
		check_near(body.position, Vector2(250, 50), 10)
		check(body.rotation < -0.5)
		agent.set_key("goal", Vector2(900, 50))
		check((await _finish(agent))[0], Status.FAILURE)
		body.free()


func test_a_3d_body_walks_round_a_wall_on_the_floor() -> void:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = _corridor(
		NavigationMesh.new(), func(x, y): return Vector3(x, 0, y) * 4
	)
	add(region, "Region")
	_place(_solid(StaticBody3D.new(), Vector3(40, 1, 40)), "Floor", Vector3(0, -0.5, 0))
	var body := _solid(CharacterBody3D.new(), Vector3(0.5, 2, 0.5))
	body.position = Vector3(2, 1.5, 2)
	body.add_child(NavigationAgent3D.new())
	var trip := await _finish(spawn("go_3d", {"keys/goal": Vector3(10, 0, 2)}, body))
	check([trip[0], trip[1].any(func(it): return it.z > 7)], [Status.SUCCESS, true])
	check_near(body.position, Vector3(10, 1, 2), 0.25)


func test_a_body_without_navigation_chases_the_nearest_straight() -> void:
	for x in [-500, 70]:
		_place(Node2D.new(), "Prey%d" % x, Vector2(x, 0)).add_to_group("prey")
	var agent := spawn("chase")
	var trip := await _finish(agent)
	check([trip[0], trip[1].size()], [Status.SUCCESS, 61])
	get_tree().call_group("prey", "free")
	await frames()
	check(agent.get_status(), Status.FAILURE)


func test_a_body_faces_a_point_or_a_node() -> void:
	var agent := spawn("face_2d")
	check_near(float((await _finish(agent))[1].size()), 60.5, 0.5)
	check_near(agent.get_parent().rotation, PI / 2)
	var body := Node3D.new()
	spawn("face_3d", {}, body)
	await frames()
	check_near(-body.basis.z, Vector3.BACK)
	_place(Node3D.new(), "Prey", Vector3(-4, 2, 0)).add_to_group("prey")
	await frames()
	check_near(-body.basis.z, Vector3.LEFT)


func test_sight_needs_range_the_cone_and_a_clear_line() -> void:
	for is_flat in [true, false]:
		var vector := func(ahead, aside):
			return Vector2(ahead, aside) if is_flat else Vector3(aside, 0, -ahead)
		var size: Variant = Vector2(4, 4) if is_flat else Vector3(4, 4, 4)
		var make := func():
			return _solid(StaticBody2D.new() if is_flat else StaticBody3D.new(), size)
		var target := add(make.call(), "Target")
		_place(make.call(), "Wall", vector.call(30, 15))
		var agent := spawn("watch", {"keys/target": ^"../../Target"}, make.call())
		var seen := []
		for place in [[60, 0], [120, 0], [20, -40], [60, 30], [60, -30]]:
			target.position = vector.call(place[0], place[1])
			await frames(3)
			seen.append(agent.get_status() == Status.SUCCESS)
		check(seen, [true, false, false, false, true])
		await tidy()


func _animated(is_sprite: bool) -> Node:
	var player: Node = AnimatedSprite2D.new() if is_sprite else AnimationPlayer.new()
	if is_sprite:
		player.sprite_frames = SpriteFrames.new()
		player.sprite_frames.add_animation("wave")
		player.sprite_frames.set_animation_loop("wave", false)
		player.sprite_frames.add_frame("wave", null, 2.5)
	else:
		player.add_animation_library("", AnimationLibrary.new())
		player.get_animation_library("").add_animation("wave", Animation.new())
		player.get_animation("wave").length = 0.5
	var body := Node.new()
	add(player, "Player", body)
	return body


func test_an_animation_is_played_awaited_paused_and_stopped() -> void:
	for is_sprite in [false, true]:
		var trip := await _finish(spawn("animate", {}, _animated(is_sprite)))
		check(trip[0], Status.SUCCESS)
		check_near(float(trip[1].size()), 31.0, 2.0)
		var agent := spawn("hush", {}, _animated(is_sprite))
		var player := agent.get_node("../Player")
		await frames(3)
		check(player.is_playing())
		await frames(7)
		check([player.is_playing(), agent.get_status()], [false, Status.RUNNING])
		check([(await _finish(agent))[0], player.is_playing()], [Status.SUCCESS, false])
	var bare := spawn("animate")
	await frames()
	check(bare.get_status(), Status.FAILURE)
	check_error("has no AnimationPlayer or AnimatedSprite2D")


func test_an_abort_stops_a_sound() -> void:
	var body := Node.new()
	var player := add(AudioStreamPlayer.new(), "Player", body)
	player.stream = AudioStreamGenerator.new()
	var agent := spawn("sound", {}, body)
	await frames(2)
	check([player.playing, agent.get_status()], [true, Status.RUNNING])
	agent.stop_tree("sound")
	check(player.playing, false)


func test_a_method_is_called_with_keys_and_gives_its_result() -> void:
	var agent := spawn("calls")
	await frames()
	check([agent.get_status(), agent.get_parent().hp], [Status.FAILURE, 100.0])
	var victim := add(Body.new(), "Victim")
	agent.set_key("目标", victim)
	await frames()
	check(
		[victim.friend, agent.get_key("left"), agent.get_key("sum")],
		[agent.get_parent(), 70.0, 240.0]
	)
	var clumsy := spawn("miscalls")
	await frames()
	check(clumsy.get_status(), Status.FAILURE)
	check_error("`CallMethod`")
	check_error("hurt")


func test_properties_of_each_type_are_read_and_written() -> void:
	var body := Body.new()
	var part := _place(Body.new(), "Part", Vector2(2, 0), body)
	part.count = 5
	part.friend = self
	var solid := _place(Node3D.new(), "Solid", Vector3(1, 2, 3), body)
	var prey := _place(Node2D.new(), "Prey", Vector2(3, 20))
	prey.add_to_group("prey")
	var agent := spawn("properties", {}, body)
	await frames()
	check([body.hp, body.count, part.visible, body.label], [105.0, 3, false, "Body1"])
	check([body.position, solid.scale, body.friend], [Vector2(3, 8), Vector3(2, 3, 4), self])
	check([agent.get_key("prey"), agent.get_key("gap")], [[prey], 12.0])


func test_a_signal_is_awaited_across_a_load() -> void:
	var source := add(Body.new(), "Source")
	var agent := spawn("expects", {"keys/source": ^"../../Source"})
	await frames(2)
	Arbory.load_state(Arbory.save_state())
	source.hit.emit(1.0, self)
	await frames()
	check(agent.get_status(), Status.SUCCESS)
	await frames()
	source.free()
	await frames()
	check(agent.get_status(), Status.FAILURE)
