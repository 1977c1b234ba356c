@tool
extends RefCounted
## The rectangle of the level that one rope may touch.

## The rectangle is this many px larger than it need be, so that a swinging rope seldom leaves it.
const PADDING := 64.0

var rect := Rect2()
## Whether [member cells] is out of date.
var is_stale := true
## The keys of the level's cells that cover it.
var cells: Array[Vector3i] = []


func cover(needed: Rect2) -> void:
	if not rect.encloses(needed):
		move_to(needed.grow(PADDING))


func move_to(new_rect: Rect2) -> void:
	rect = new_rect
	is_stale = true
