@tool
class_name RopelabAnchor2D
extends Node2D
## Holds one node of its parent [RopelabRope2D] wherever this is. Free it to let go.

## Which node, from 0. Below 0 counts from the end, so -1 is the last.
@export var node := 0
## Of the ring that marks it in the editor. A game does not draw it.
@export var colour := Color(0.75, 0.78, 0.82):
	set(value):
		colour = value
		queue_redraw()


func _draw() -> void:
	if Engine.is_editor_hint():
		draw_circle(Vector2.ZERO, 6.0, colour, false, 2.0, true)
