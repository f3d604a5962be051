extends "res://case.gd"

const Body := preload("body.gd")


func tidy() -> void:
	get_tree().paused = false
	Engine.time_scale = 1.0
	await super()
	Body.diary.clear()
	Arbory.reset(1)


## Adds a body with an agent, whose properties are as the inspector would have set them.
func spawn(tree: String, properties := {}, body: Node = Body.new()) -> ArboryAgent:
	var agent := ArboryAgent.new()
	agent.name = "Agent"
	agent.tree_name = tree
	for property in properties:
		agent.set(property, properties[property])
	body.add_child(agent)
	if body.name.is_empty():
		body.name = "Body%d" % get_child_count()
	add_child(body)
	return agent


func add(node: Node, node_name: String, parent: Node = self) -> Node:
	node.name = node_name
	parent.add_child(node)
	return node


## What leaves have noted since this was last asked.
func diary() -> String:
	var text := ", ".join(Body.diary)
	Body.diary.clear()
	return text
