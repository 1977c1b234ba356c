@tool
extends RefCounted
## A square of the level, and the shapes that were found in it. All the ropes near it share its one query.

## The side of the smallest cell, in px. A long rope gets larger cells, each twice the size of the last.
const SIZE := 512.0

## How many regions it covers.
var users := 0
## Whether it must be searched afresh.
var is_stale := true
## Staggers the searches of neighbours.
var turn: int
## The keys of the obstacles in it.
var keys: Dictionary[Vector3i, bool] = {}
## It leaves out the bodies that are known already.
var query := PhysicsShapeQueryParameters2D.new()

var _box := RectangleShape2D.new()


## The key is its column, its row, and how many times its size is doubled.
func _init(key: Vector3i) -> void:
	_box.size = Vector2.ONE * SIZE * (1 << key.z)
	query.shape = _box
	query.transform = Transform2D(0.0, Vector2(key.x + 0.5, key.y + 0.5) * _box.size)
	turn = absi(3 * key.x + 7 * key.y)


## The keys of at most nine cells that cover a rectangle.
static func keys_over(rect: Rect2) -> Array[Vector3i]:
	var found: Array[Vector3i] = []
	if not rect.has_area() or not rect.is_finite():
		return found
	var doublings := maxi(ceili(log(maxf(rect.size.x, rect.size.y) / (2.0 * SIZE)) / log(2.0)), 0)
	var first := Vector2i((rect.position / (SIZE * (1 << doublings))).floor())
	var last := Vector2i((rect.end / (SIZE * (1 << doublings))).floor())
	for row in range(first.y, last.y + 1):
		for column in range(first.x, last.x + 1):
			found.append(Vector3i(column, row, doublings))
	return found


## Makes the next query find a body again.
func ask_again(body: RID) -> void:
	var known := query.exclude
	known.erase(body)
	query.exclude = known
