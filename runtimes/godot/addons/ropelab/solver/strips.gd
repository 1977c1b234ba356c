@tool
extends RefCounted
## A rope of the script engine as triangles, and the pose of any place on it.
##
## Each node has one rung across the rope, which is mitred. Only the rungs' positions change from frame to frame.

const Look := preload("../core/look.gd")
const Portable := preload("../portable/ropelab_portable.gd")

## A mitre is at most this many times as wide as the rope.
const MAX_MITRE := 2.0

var _tuning: Portable.Tuning
## What the three arrays below were made for.
var _made_for := []
var _widths := PackedFloat32Array()
var _uvs := PackedVector2Array()
var _indices := PackedInt32Array()


func _init(tuning: Portable.Tuning) -> void:
	_tuning = tuning


## On a torn link, it is the pose of the nearer end.
static func pose_at(points: PackedVector2Array, pieces: Array[Vector2i], along: float) -> Transform2D:
	var place := clampf(along, 0.0, 1.0) * (points.size() - 1)
	var piece := pieces[pieces.find_custom(func(it: Vector2i) -> bool: return place < it.y + 0.5)]
	if piece.x == piece.y:
		return Transform2D(0.0, points[piece.x])
	var link := clampi(int(place + 1e-9), piece.x, piece.y - 1)
	var at := points[link].lerp(points[link + 1], clampf(place - link, 0.0, 1.0))
	return Transform2D(points[link].angle_to_point(points[link + 1]), at)


## [param length] is that of the whole rope at rest.
func lay(points: PackedVector2Array, pieces: Array[Vector2i], length: float, look: Look) -> Dictionary:
	var tiles := length / look.tile_length if look.tile_length > 0.0 else 1.0
	var wanted := [pieces, tiles, look.width, look.smoothing]
	if wanted != _made_for:
		_made_for = wanted
		_prepare(pieces, points.size() - 1, tiles, look)
	var positions := PackedVector2Array()
	positions.resize(_uvs.size())
	var rung := 0
	for piece in pieces:
		if piece.x == piece.y:
			continue
		var line := _smoothed(points.slice(piece.x, piece.y + 1), look.smoothing)
		var before := line[0].direction_to(line[1])
		var last := line.size() - 1
		for i in line.size():
			var after := line[i].direction_to(line[i + 1]) if i < last else before
			var mitre := ((before + after) / maxf(1.0 + before.dot(after), 1e-6)).limit_length(MAX_MITRE)
			var across := Vector2(-mitre.y, mitre.x) * _widths[rung]
			var corner := line[i] - across * 0.5
			if look.whole_pixels:
				across = (Vector2(-mitre.y, mitre.x) * maxf(roundf(_widths[rung]), 1.0) + Vector2(0.5, 0.5)).floor()
				corner = (line[i] - across * 0.5 + Vector2(0.5, 0.5)).floor()
			positions[2 * rung] = corner
			positions[2 * rung + 1] = corner + across
			before = after
			rung += 1
	return {"positions": positions, "uvs": _uvs.duplicate(), "indices": _indices.duplicate()}


func _prepare(pieces: Array[Vector2i], links: int, tiles: float, look: Look) -> void:
	_widths.clear()
	_uvs.clear()
	_indices.clear()
	for piece in pieces:
		for i in (piece.y - piece.x) * look.smoothing + 1 if piece.x != piece.y else 0:
			var along := (piece.x + float(i) / look.smoothing) / links
			var corner := _uvs.size()
			_widths.append(look.width * _tuning.factor(_tuning.radius_curve, along))
			_uvs.append_array([Vector2(along * tiles, 0.0), Vector2(along * tiles, 1.0)])
			if i > 0:
				_indices.append_array([corner - 2, corner, corner - 1, corner - 1, corner, corner + 1])


## A Catmull-Rom curve through the points, with so many parts to a link.
func _smoothed(line: PackedVector2Array, parts: int) -> PackedVector2Array:
	if parts == 1:
		return line
	var curve := PackedVector2Array()
	for i in line.size() - 1:
		var behind := line[i - 1] if i > 0 else 2.0 * line[0] - line[1]
		var ahead := line[i + 2] if i + 2 < line.size() else 2.0 * line[i + 1] - line[i]
		for part in parts:
			curve.append(line[i].cubic_interpolate(line[i + 1], behind, ahead, float(part) / parts))
	curve.append(line[-1])
	return curve
