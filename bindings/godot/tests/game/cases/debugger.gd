extends "res://scene_case.gd"

var _editor := {}
var _port := 0
var _token := ""
var _events: HTTPClient
var _heard := ""


func tidy() -> void:
	OS.kill(_editor.pid)
	await super()


func _request(method: HTTPClient.Method, path: String, body := "") -> HTTPClient:
	var client := HTTPClient.new()
	client.connect_to_host("127.0.0.1", _port)
	await until(
		func(): return client.poll() == OK and client.get_status() == HTTPClient.STATUS_CONNECTED
	)
	client.request(
		method, path, ["Authorization: Bearer " + _token, "Content-Type: application/json"], body
	)
	await until(func(): return client.poll() == OK and client.has_response())
	check(client.get_response_code() < 300)
	return client


func _order(command: Dictionary) -> void:
	await _request(HTTPClient.METHOD_POST, "/api/debug", JSON.stringify(command))


func _hear(pattern: String) -> RegExMatch:
	var wanted := RegEx.create_from_string(pattern)
	var listen := func():
		_events.poll()
		_heard += _events.read_response_body_chunk().get_string_from_ascii()
		return wanted.search(_heard)
	await until(listen)
	return wanted.search(_heard)


func test_the_editor_finds_the_game_lists_agents_by_path_and_pauses_it() -> void:
	var agent := spawn("clock")
	var command := "res://addons/arbory/bin/linux-%s/arbory" % Engine.get_architecture_name()
	var arguments := ["edit", "--no-open", ProjectSettings.globalize_path("res://")]
	_editor = OS.execute_with_pipe(ProjectSettings.globalize_path(command), arguments)
	var address: String = _editor.stdio.get_line()
	_port = address.get_slice(":", 2).get_slice("/", 0).to_int()
	_token = address.get_slice("token=", 1)

	_events = await _request(HTTPClient.METHOD_GET, "/api/events?debug")
	var game := await _hear(
		'"id":"(\\w+)","name":"Arbory\'s tests","process":%d' % OS.get_process_id()
	)
	await _order({"command": "attach", "game": game.get_string(1)})
	await _order(
		{"command": "ask", "request": {"ask": "agents", "search": "", "among": null, "from": 0}}
	)
	await _hear('"/root/Case/Body0"')

	await _order({"command": "ask", "request": {"ask": "pause"}})
	await until(func(): return get_tree().paused)
	var time: float = agent.get_key("time")
	await frames(30)
	check(agent.get_key("time"), time)
	await _order({"command": "ask", "request": {"ask": "resume"}})
	await until(func(): return not get_tree().paused)
	await frames()
	check_near(agent.get_key("time"), time + 2.0 / 60.0, 1.1 / 60.0)
