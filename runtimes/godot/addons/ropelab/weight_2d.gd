@tool
class_name RopelabWeight2D
extends Node2D
## A heavy ball on one node of its parent [RopelabRope2D]. It goes where that node goes, and so do its children.

const Child := preload("core/child.gd")

## Which node, from 0. Below 0 counts from the end, so -1 is the last.
@export var node := -1:
	set(value):
		node = value
		Child.report_change(self)
@export_range(0.0001, 1000.0, 0.0001, "or_greater", "exp", "suffix:kg") var mass := 1.0:
	set(value):
		mass = value
		Child.report_change(self)
## It keeps this far from walls and obstacles.
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:px") var radius := 10.0:
	set(value):
		radius = value
		queue_redraw()
		Child.report_change(self)
## Multiplies gravity for it. Below 0 it rises, as a balloon does.
@export_range(-10.0, 10.0, 0.001) var gravity_scale := 1.0:
	set(value):
		gravity_scale = value
		Child.report_change(self)
## Against water. It matters only in a [RopelabZone2D].
@export_range(0.001, 10.0, 0.001, "or_greater", "exp") var relative_density := 1.1:
	set(value):
		relative_density = value
		Child.report_change(self)
@export var colour := Color(0.55, 0.6, 0.68):
	set(value):
		colour = value
		queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, radius, colour, true, -1.0, true)
