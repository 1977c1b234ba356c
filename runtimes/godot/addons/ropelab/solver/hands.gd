@tool
extends RefCounted
## The anchors and the pointer that hold a rope of the script engine.

const Portable := preload("../portable/ropelab_portable.gd")

## A node that is grabbed from a little way off comes to the pointer in about this many seconds.
const DRAW_IN := 0.05
## In 1/s.
const STEADYING := 10.0


class Hand:
	var node: int
	## Where it is at the start of the frame, and where it must be by the end.
	var from: Vector2
	var to: Vector2


## How the anchor on the first node turns and mirrors the rest shape.
var root_turn := Transform2D.IDENTITY

var _solver: Portable.Rope
var _anchors: Dictionary[int, Hand] = {}
## By node. Of several anchors on one, the oldest counts.
var _pins: Dictionary[int, Hand] = {}
var _pointer: Hand
## From the pointer to its node's target.
var _offset := Vector2.ZERO


func _init(solver: Portable.Rope) -> void:
	_solver = solver


func is_pinned(node: int) -> bool:
	return _pins.has(node)


func add_anchor(id: int, node: int, at: Vector2) -> void:
	var anchor := Hand.new()
	anchor.node = posmod(node, _solver.count)
	anchor.from = Vector2(_solver.x[node], _solver.y[node])
	anchor.to = at
	_anchors[id] = anchor
	_find_pins()


func move_anchor(id: int, to: Vector2) -> void:
	_anchors[id].to = to
	_solver.wake()


## Only the first node can be clamped.
func clamp_anchor(id: int, clamps: bool) -> void:
	if _anchors[id] == _pins.get(0):
		_solver.is_clamped = clamps


## Returns whether the anchor is the rope's root, which alone can turn it.
func turn_anchor(id: int, turn: Transform2D) -> bool:
	if _anchors[id] != _pins.get(0):
		return false
	root_turn = turn
	_solver.turn_root(turn.y.y, -turn.y.x, turn.determinant() < 0.0)
	return true


## Shortens the root's move in this frame to [param travel], and returns the rest of it.
func skip_jump(travel: Vector2) -> Vector2:
	if not is_pinned(0):
		return Vector2.ZERO
	var jump := _pins[0].to - _pins[0].from - travel
	_pins[0].from += jump
	return jump


func remove_anchor(id: int) -> void:
	_solver.release(_anchors[id].node)
	_anchors.erase(id)
	_find_pins()


func grab(node: int, at: Vector2) -> void:
	_pointer = Hand.new()
	_pointer.node = node
	_pointer.from = at
	_offset = Vector2(_solver.x[node], _solver.y[node]) - at
	move_pointer(at)


func move_pointer(to: Vector2) -> void:
	_pointer.to = to
	_solver.wake()


func let_go() -> void:
	if _pointer != null and not is_pinned(_pointer.node):
		_solver.release(_pointer.node)
	_pointer = null


func include_goals(bounds: Rect2) -> Rect2:
	for node in _pins:
		bounds = bounds.expand(_pins[node].to)
	return bounds if _pointer == null else bounds.expand(_pointer.to)


## Sends each held node to where its holder was a share of the way through the frame.
func plan(share: float, seconds: float) -> void:
	for node in _pins:
		var goal := _pins[node].to if share == 1.0 else _pins[node].from.lerp(_pins[node].to, share)
		_solver.pin(node, goal.x, goal.y)
	if _pointer != null:
		_offset *= DRAW_IN / (DRAW_IN + seconds)
		var goal := _pointer.from.lerp(_pointer.to, share) + _offset
		_solver.pull(_pointer.node, goal.x, goal.y)
		_steady(goal, seconds)


func end_frame() -> void:
	for id in _anchors:
		_anchors[id].from = _anchors[id].to
	if _pointer != null:
		_pointer.from = _pointer.to


## For a rope that is moved together with whatever holds it.
func teleport(offset: Vector2) -> void:
	for id in _anchors:
		_anchors[id].from += offset
		_anchors[id].to += offset


## Moves the point of each pinned node to its holder. The offset fades out along the rope, to nothing at the
## next pinned node or at the end of the piece.
func carry_to_pins(points: PackedVector2Array, pieces: Array[Vector2i]) -> void:
	for pinned in _pins:
		var offset := _pins[pinned].to - points[pinned]
		if offset == Vector2.ZERO:
			continue
		points[pinned] = _pins[pinned].to
		var piece := pieces[pieces.find_custom(func(it: Vector2i) -> bool: return pinned <= it.y)]
		for way: int in [-1, 1]:
			var end := pinned
			while end != (piece.x if way < 0 else piece.y) and (end == pinned or not _pins.has(end)):
				end += way
			for node in range(pinned + way, end, way):
				points[node] += offset * (float(end - node) / (end - pinned))


## The solver's pull has no damping, so a node that cannot reach the pointer would swing for ever.
func _steady(goal: Vector2, seconds: float) -> void:
	var node := _pointer.node
	var way := Vector2(_solver.x[node], _solver.y[node]).direction_to(goal).orthogonal()
	var change := -Vector2(_solver.vx[node], _solver.vy[node]).project(way) * minf(STEADYING * seconds, 1.0)
	if _pointer.from == _pointer.to and change.is_finite() and not is_pinned(node):
		_solver.add_velocity(node, change.x, change.y)


func _find_pins() -> void:
	_pins = {}
	for id in _anchors:
		_pins.get_or_add(_anchors[id].node, _anchors[id])
	_solver.wake()
