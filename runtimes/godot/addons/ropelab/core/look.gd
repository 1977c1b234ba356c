@tool
extends RefCounted
## How to draw ropes as triangles. The engines read it.

## The most rows in a texture that stands for a plain colour.
const MAX_ROWS := 64
const GRADIENT_STEPS := 16

## By their rows and colours.
static var _plain_textures: Dictionary[Array, WeakRef] = {}

## In px, where the rope's radius curve is 1.
var width := 1.0
## The px of rope that one copy of the texture covers. With 0 it covers all.
var tile_length := 0.0
var smoothing := 1
var whole_pixels := false
var texture: Texture2D
var colour := Color.WHITE


## Draws in plain colours, which run from node 0 to the last node.
##
## Godot does not smooth the edges of triangles. So the strip is a pixel wider on each side, where it fades out.
func make_plain(root: Color, tip: Color) -> void:
	var rows := clampi(roundi(width), 1, MAX_ROWS)
	var margin := 0 if whole_pixels else 1
	var colours := [Color.WHITE, Color.WHITE] if root == tip else [root, tip]
	colour = root if root == tip else Color.WHITE
	width *= float(rows + 2 * margin) / rows
	tile_length = 0.0
	var key := [rows, margin] + colours
	texture = _plain_textures[key].get_ref() if _plain_textures.has(key) else null
	if texture == null:
		texture = _draw_texture(rows, margin, colours[0], colours[1])
		for old: Array in _plain_textures.keys():
			if _plain_textures[old].get_ref() == null:
				_plain_textures.erase(old)
		_plain_textures[key] = weakref(texture)


## Sets whether a canvas repeats its textures. Godot forgets that when the canvas enters the tree.
func prepare(canvas: CanvasItem) -> void:
	var repeat := RenderingServer.CANVAS_ITEM_TEXTURE_REPEAT_DISABLED
	if tile_length > 0.0:
		repeat = RenderingServer.CANVAS_ITEM_TEXTURE_REPEAT_ENABLED
	RenderingServer.canvas_item_set_default_texture_repeat(canvas.get_canvas_item(), repeat)


## Adds an engine's strip to a canvas. [param to_local] takes its global points into the canvas's own space.
func draw(canvas: CanvasItem, strip: Dictionary, to_local: Transform2D) -> void:
	var indices: PackedInt32Array = strip.indices
	var positions: PackedVector2Array = strip.positions
	if not indices.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			canvas.get_canvas_item(), indices, to_local * positions, [colour], strip.uvs, [], [], texture.get_rid()
		)


static func _draw_texture(rows: int, margin: int, root: Color, tip: Color) -> Texture2D:
	var image := Image.create_empty(GRADIENT_STEPS, rows + 2 * margin, false, Image.FORMAT_RGBA8)
	for x in GRADIENT_STEPS:
		var shade := root.lerp(tip, x / (GRADIENT_STEPS - 1.0))
		image.fill_rect(Rect2i(x, 0, 1, image.get_height()), Color(shade, 0.0))
		image.fill_rect(Rect2i(x, margin, 1, rows), shade)
	return ImageTexture.create_from_image(image)
