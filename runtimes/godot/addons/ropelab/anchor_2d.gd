@tool
class_name RopelabAnchor2D
extends Node2D
## Holds one node of its parent [RopelabRope2D] wherever this is. Free it to let go.
##
## On a strand, its rotation and its mirroring turn and flip the rest shape.

const Child := preload("core/child.gd")

## Which node, from 0. Below 0 counts from the end, so -1 is the last.
@export var node := 0:
	set(value):
		node = value
		Child.report_change(self)
## It holds the rope's direction as well as its node, through [code]bend_stiffness[/code] and
## [code]max_bend_degrees[/code].
@export var clamps := false:
	set(value):
		clamps = value
		Child.report_change(self)
## Of the ring that marks it in the editor. A game does not draw it.
@export var colour := Color(0.75, 0.78, 0.82):
	set(value):
		colour = value
		queue_redraw()


func _draw() -> void:
	if Engine.is_editor_hint():
		draw_circle(Vector2.ZERO, 6.0, colour, false, 2.0, true)
