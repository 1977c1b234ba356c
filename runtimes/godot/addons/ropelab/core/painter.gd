@tool
extends RefCounted
## Draws a rope as a line, as beads, or with a texture.

var _canvas: Node2D
## One for each piece of a textured rope.
var _ribbons: Array[Line2D] = []


func _init(canvas: Node2D) -> void:
	_canvas = canvas


## The points are in the canvas's own space, once they have been through [param to_local].
func draw_lines(lines: Array[PackedVector2Array], to_local: Transform2D, colour: Color, width: float) -> void:
	for line in lines:
		if line.size() > 1:
			_canvas.draw_polyline(to_local * line, colour, width, true)


func draw_beads(points: PackedVector2Array, colour: Color, radius: float) -> void:
	for point in points:
		_canvas.draw_circle(point, radius, colour, true, -1.0, true)


## Repeats a texture along each line. With no lines it draws nothing.
func draw_ribbons(
	lines: Array[PackedVector2Array], to_local: Transform2D, texture: Texture2D, width: float, opacity: float
) -> void:
	while _ribbons.size() > lines.size():
		(_ribbons.pop_back() as Line2D).queue_free()
	for i in lines.size():
		if i == _ribbons.size():
			_ribbons.append(_new_ribbon())
		_ribbons[i].points = to_local * lines[i]
		_ribbons[i].texture = texture
		_ribbons[i].width = width
		_ribbons[i].default_color.a = opacity


func _new_ribbon() -> Line2D:
	var ribbon := Line2D.new()
	ribbon.texture_mode = Line2D.LINE_TEXTURE_TILE
	ribbon.texture_repeat = CanvasItem.TEXTURE_REPEAT_ENABLED
	ribbon.joint_mode = Line2D.LINE_JOINT_BEVEL
	ribbon.use_parent_material = true
	_canvas.add_child(ribbon, false, Node.INTERNAL_MODE_FRONT)
	return ribbon
