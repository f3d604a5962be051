extends SceneTree


class Body:
	extends Node

	var hp := 100.0

	func greet(damage: float) -> void:
		print("Greeted with %.1f at %.1f" % [damage, hp])


func _initialize() -> void:
	var body := Body.new()
	var agent := ArboryAgent.new()
	agent.file = load("res://trees/greeter.bt.kdl")
	body.add_child(agent)
	root.add_child(body)
	create_timer(0.2).timeout.connect(quit)
