@tool
extends RefCounted
## The obstacles that one rope of the script engine may touch.

const Portable := preload("../portable/ropelab_portable.gd")
const Shapes := preload("shapes.gd")

## They are listed for this many px beyond where the rope is heading, so that the list lasts for some frames.
const PADDING := 32.0

var obstacles: Array[Portable.Obstacle] = []

var _area := Rect2()
var _revision := -1
## The ids of the shapes that the rope must pass through, and of those that it still does until it is clear of them.
var _ignored := []
var _passing := []


func ignore(ids: Array) -> void:
	if ids != _ignored:
		_passing += _ignored
		_ignored = ids
		_revision = -1


## For a rope that has moved to another engine.
func forget() -> void:
	_ignored = []
	_passing = []
	_revision = -1


## [param points] are the rope's nodes.
func update(shapes: Shapes, needed: Rect2, points: PackedVector2Array) -> void:
	for id: int in _passing.duplicate() if not _passing.is_empty() else _passing:
		if not shapes.by_id.has(id) or not _may_overlap(shapes.by_id[id].bounds, points):
			_passing.erase(id)
			_revision = -1
	if _revision == shapes.revision and _area.encloses(needed.grow(PADDING / 2.0)):
		return
	_revision = shapes.revision
	_area = needed.grow(PADDING)
	obstacles = shapes.walls.duplicate()
	for id in shapes.by_id:
		var shape := shapes.by_id[id]
		if (shape.roams or _area.intersects(shape.bounds, true)) and id not in _ignored and id not in _passing:
			obstacles.append(shape.obstacle)


func _may_overlap(bounds: Rect2, points: PackedVector2Array) -> bool:
	for i in points.size():
		if bounds.intersects(Rect2(points[i], Vector2.ZERO).expand(points[maxi(i - 1, 0)]), true):
			return true
	return false
