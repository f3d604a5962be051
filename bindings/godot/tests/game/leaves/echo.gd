extends ArboryInstant

enum Gait { SLOW_WALK = 3, RUN = 7 }

@export var gait := Gait.RUN
@export var whom: Node2D
@export var points: Array[Vector2] = [Vector2(1, 2)]
@export var words := PackedStringArray(["守卫"])
@export var crowd: Array[Node] = []
@export_group("Outputs")
@export var next_gait: Gait
@export var reversed: Array[Vector2]


func _perform() -> bool:
	body.diary.append(
		"%d %s %s %s %d" % [gait, whom.name if whom else &"none", points, words, crowd.size()]
	)
	next_gait = Gait.SLOW_WALK if gait == Gait.RUN else Gait.RUN
	points.reverse()
	reversed = points
	return true
