@tool
extends RefCounted
## The walls and the obstacles of the script engine.

const Portable := preload("../portable/ropelab_portable.gd")

## A wall is a box that reaches this many px each way, and as deep.
const WALL_REACH := 1e7


class Shape:
	var obstacle: Portable.Obstacle
	## Its pose at the start of the frame, and at the end.
	var from: Transform2D
	var to: Transform2D
	## Round its corners, in its own frame.
	var box: Rect2
	## It has moved at some time, so every rope keeps an eye on it.
	var roams := false
	## Round all that it sweeps in the frame.
	var bounds: Rect2


var by_id: Dictionary[int, Shape] = {}
var walls: Array[Portable.Obstacle] = []
## Counts the changes after which each rope must look again for what is near it.
var revision := 0

## Those that have not yet reached their poses.
var _moving: Array[Shape] = []
## Where shapes have come or gone since the last frame.
var _changed: Array[Rect2] = []


func is_empty() -> bool:
	return by_id.is_empty() and walls.is_empty()


## Takes the left, right, floor and ceiling walls.
func set_walls(places: PackedFloat64Array) -> void:
	walls = []
	revision += 1
	for side in 4:
		if is_finite(places[side]):
			var beyond := places[side] + (WALL_REACH if side == 1 or side == 2 else -WALL_REACH)
			var across := PackedFloat64Array([places[side], places[side], beyond, beyond])
			var along := PackedFloat64Array([-WALL_REACH, WALL_REACH, WALL_REACH, -WALL_REACH])
			walls.append(Portable.Obstacle.new(across if side < 2 else along, along if side < 2 else across, 0.0, true))
			walls[-1].is_wall = true


func add(id: int, points: PackedVector2Array, radius: float, is_closed: bool, pose: Transform2D, is_soft: bool) -> void:
	var shape := Shape.new()
	var x := PackedFloat64Array()
	var y := PackedFloat64Array()
	shape.box = Rect2(points[0], Vector2.ZERO)
	for point in points:
		x.append(point.x)
		y.append(point.y)
		shape.box = shape.box.expand(point)
	shape.box = shape.box.grow(radius)
	shape.obstacle = Portable.Obstacle.new(x, y, radius, is_closed)
	shape.obstacle.is_soft = is_soft
	shape.from = pose
	shape.to = pose
	shape.bounds = pose * shape.box
	_send(shape, pose)
	shape.obstacle.stop()
	by_id[id] = shape
	_note_change(shape)


func move(id: int, to: Transform2D) -> void:
	var shape := by_id[id]
	shape.to = to
	shape.bounds = (shape.from * shape.box).merge(to * shape.box)
	revision += int(not shape.roams)
	shape.roams = true
	if shape not in _moving:
		_moving.append(shape)


func remove(id: int) -> void:
	_note_change(by_id[id])
	_moving.erase(by_id[id])
	by_id.erase(id)


## Where shapes are moving, or have come or gone since this was last called.
func take_changes() -> Array[Rect2]:
	var areas := _changed
	_changed = []
	for shape in _moving:
		areas.append(shape.bounds)
	return areas


## Sends each shape to where it was a share of the way through the frame.
func plan(share: float) -> void:
	for shape in _moving:
		_send(shape, shape.to if share == 1.0 else shape.from.interpolate_with(shape.to, share))
	if share == 1.0:
		for shape in _moving:
			shape.from = shape.to


func end_step() -> void:
	for shape in _moving:
		shape.obstacle.stop()


## A frame that ends between steps leaves a part of each move for the next.
func end_frame() -> void:
	var unfinished := _moving.filter(func(shape: Shape) -> bool: return shape.from != shape.to)
	for shape in _moving:
		shape.from = shape.to
	_moving.assign(unfinished)


func _send(shape: Shape, pose: Transform2D) -> void:
	shape.obstacle.move_to(pose.origin.x, pose.origin.y, pose.x.x, pose.x.y)


func _note_change(shape: Shape) -> void:
	revision += 1
	_changed.append(shape.bounds)
