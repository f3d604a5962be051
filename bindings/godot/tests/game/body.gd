extends Node2D

signal hit(damage: float, by: Node)
signal poked

enum Mood { CALM, ANGRY }
enum Temper { ANGRY = 1, SULKY = 2, CALM = 4 }

static var diary := PackedStringArray()

var hp := 100.0
var mood := Mood.CALM
var temper := Temper.CALM
var friend: Node
var friends: Array[Node] = []
var label := ""
var count := 0
## What the `Do` and `Does` leaves call.
var deed: Callable


func hurt(by: Node, damage: float) -> float:
	friend = by
	hp -= damage
	return hp
