@tool
class_name RopelabAnchor2D
extends Node2D
## Holds one node of its parent [RopelabRope2D] wherever this is. Free it to let go.
##
## On a strand, its rotation and its mirroring turn and flip the rest shape.

const Child := preload("core/child.gd")
const Rooting := preload("core/rooting.gd")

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
## Its position in each frame of the nearest sprite above it. Frames count along the rows of the sprite's sheet.
## In any other frame it stays where it is.
@export var on_sprite := PackedVector2Array():
	set(value):
		on_sprite = value
		Child.report_change(self)
		_follow_frame()
## Of the ring that marks it in the editor. A game does not draw it.
@export var colour := Color(0.75, 0.78, 0.82):
	set(value):
		colour = value
		queue_redraw()

var _sprite: Node2D


func _enter_tree() -> void:
	_sprite = Rooting.sprite_over(self)
	for change in Rooting.frame_signals_of(_sprite):
		change.connect(_follow_frame)
	_follow_frame()


func _exit_tree() -> void:
	for change in Rooting.frame_signals_of(_sprite):
		change.disconnect(_follow_frame)
	_sprite = null


func _draw() -> void:
	if Engine.is_editor_hint():
		draw_circle(Vector2.ZERO, 6.0, colour, false, 2.0, true)


## For the add-on: whether it makes its rope a strand, which turns and flips with it.
func is_root() -> bool:
	return clamps or not on_sprite.is_empty()


func _follow_frame() -> void:
	if _sprite == null or on_sprite.is_empty():
		return
	var frame := Rooting.sheet_frame_of(_sprite)
	if frame >= 0 and frame < on_sprite.size():
		position = on_sprite[frame]
