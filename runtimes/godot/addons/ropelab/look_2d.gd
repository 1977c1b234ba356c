@tool
class_name RopelabLook2D
extends RopelabPhysics2D
## How a [RopelabRope2D] or a [RopelabField2D] is drawn.
##
## It is only the base of those nodes, and does nothing by itself.

const Look := preload("core/look.gd")

@export_group("Look")
## A texture takes only its opacity. Make it transparent to draw a rope yourself.
@export var colour := Color(1.0, 0.72, 0.3):
	set(value):
		colour = value
		_restyle()
## Runs along the rope in place of the line, with its top and bottom on the rope's edges.
@export var texture: Texture2D:
	set(value):
		texture = value
		_restyle()
## One copy of the texture covers the whole rope, as for a tail. Otherwise it repeats.
@export var stretches_texture := false:
	set(value):
		stretches_texture = value
		_restyle()
## How wide it is drawn. 0 is twice its [member radius]. Either tapers with [member radius_curve].
@export_range(0.0, 100.0, 0.1, "or_greater", "suffix:px") var width := 0.0:
	set(value):
		width = value
		_restyle()
## How many pieces each link is drawn as, along a curve through the nodes.
@export_range(1, 32) var smoothing := 1:
	set(value):
		smoothing = clampi(value, 1, 32)
		_restyle()
## For pixel art: every corner is on a whole pixel, and the edges are hard.
@export var whole_pixels := false:
	set(value):
		whole_pixels = value
		_restyle()


## For the add-on: these properties as the engines take them, with no colours yet.
func make_look() -> Look:
	var look := Look.new()
	look.width = width if width > 0.0 and is_finite(width) else maxf(2.0 * radius, 1.0)
	look.width *= sqrt(absf(global_transform.determinant())) if is_inside_tree() else 1.0
	look.smoothing = smoothing
	look.whole_pixels = whole_pixels
	look.texture = texture
	look.colour = Color(Color.WHITE, colour.a)
	if texture != null and not stretches_texture and texture.get_height() > 0:
		look.tile_length = look.width * texture.get_size().aspect()
	return look


## Called when a property above has changed.
func _restyle() -> void:
	pass
