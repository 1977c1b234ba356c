@tool
extends RefCounted
## A rope's attachments: the anchors that pin its nodes, and the weights and loads that they carry.

const Body := preload("body.gd")
const RopeState := preload("rope_state.gd")


class Anchor:
	var node: int
	## Where it is at the start of the frame, and where it must be by the end.
	var from: Vector2
	var to: Vector2


var weights: Dictionary[int, Body] = {}

var _rope: RopeState
var _anchors: Dictionary[int, Anchor] = {}
## By node. Of several anchors on one, the oldest counts.
var _pins: Dictionary[int, Anchor] = {}
## A share of the length, and a mass.
var _loads: Dictionary[int, Vector2] = {}
## The tuning's revision when the nodes were last weighed, or -1 if anything else has changed since.
var _weighed_revision := -1


func _init(rope: RopeState) -> void:
	_rope = rope


func add_anchor(id: int, node: int, at: Vector2) -> void:
	var anchor := Anchor.new()
	anchor.node = posmod(node, _rope.count)
	anchor.from = Vector2(_rope.x[node], _rope.y[node])
	anchor.to = at
	_anchors[id] = anchor
	_find_pins()


func has_anchor(id: int) -> bool:
	return _anchors.has(id)


func move_anchor(id: int, to: Vector2) -> void:
	_anchors[id].to = to


func remove_anchor(id: int) -> void:
	_anchors.erase(id)
	_find_pins()


func add_weight(id: int, node: int, mass: float, radius: float) -> void:
	weights[id] = Body.new(posmod(node, _rope.count), mass, radius)
	_weighed_revision = -1


func remove_weight(id: int) -> void:
	weights.erase(id)
	_weighed_revision = -1


func hand_in(id: int, mass: float, at: Vector2, velocity: Vector2, seconds: float) -> void:
	if weights[id].mass != mass:
		weights[id].mass = mass
		_weighed_revision = -1
	weights[id].hand_in(_rope, at, velocity, seconds)


func set_load(number: int, along: float, mass: float) -> void:
	_loads[number] = Vector2(along, mass)
	if mass == 0.0:
		_loads.erase(number)
	_weighed_revision = -1


func carries_a_body() -> bool:
	for id in weights:
		if weights[id].is_handed_in:
			return true
	return false


func include_goals(bounds: Rect2) -> Rect2:
	for node in _pins:
		bounds = bounds.expand(_pins[node].to)
	return bounds if _rope.pointer == null else bounds.expand(_rope.pointer.goal)


## Sends each pinned node to where its holder was a share of the way through the frame.
func plan(share: float) -> void:
	var s := _rope
	for node in _pins:
		var from := _pins[node].from
		var to := _pins[node].to
		s.pin_x[node] = to.x if share == 1.0 else lerpf(from.x, to.x, share)
		s.pin_y[node] = to.y if share == 1.0 else lerpf(from.y, to.y, share)
		if s.pin_x[node] != s.x[node] or s.pin_y[node] != s.y[node]:
			s.still_seconds = 0.0


func end_frame(seconds: float) -> void:
	for id in _anchors:
		_anchors[id].from = _anchors[id].to
	for id in weights:
		weights[id].end_frame(_rope, seconds)


## For a rope that is moved together with whatever holds it.
func teleport(offset: Vector2) -> void:
	for id in _anchors:
		_anchors[id].from += offset
		_anchors[id].to += offset


## Moves the point of each pinned node to its holder. The offset fades out along the rope, to nothing at the
## next pinned node or at the end of the piece.
func carry_to_pins(points: PackedVector2Array) -> void:
	for pinned in _pins:
		var offset := _pins[pinned].to - points[pinned]
		points[pinned] = _pins[pinned].to
		for way: int in [-1, 1] if offset != Vector2.ZERO else []:
			var end := pinned
			while _rope.is_linked(mini(end, end + way)) and (end == pinned or not _pins.has(end)):
				end += way
			for node in range(pinned + way, end, way):
				points[node] += offset * (float(end - node) / (end - pinned))


## Sets the mass and radius of every node, if they may have changed.
func weigh() -> void:
	var s := _rope
	if _weighed_revision == s.tuning.revision:
		return
	_weighed_revision = s.tuning.revision
	var mass_before := s.mass.duplicate()
	var radius_before := s.radius.duplicate()
	s.mass.fill(s.tuning.node_mass)
	s.radius.fill(s.tuning.radius)
	s.total_mass = s.tuning.node_mass * s.count
	s.reach = s.tuning.radius
	for id in weights:
		_load(weights[id].node, weights[id].mass, weights[id].radius)
	for number in _loads:
		var place := _loads[number].x * (s.count - 1)
		_load(floori(place), _loads[number].y * (1.0 - place + floorf(place)), 0.0)
		_load(ceili(place), _loads[number].y * (place - floorf(place)), 0.0)
	if s.mass != mass_before or s.radius != radius_before:
		s.disturb()


func _find_pins() -> void:
	_pins = {}
	for id in _anchors:
		_pins.get_or_add(_anchors[id].node, _anchors[id])
	_rope.pins = PackedInt32Array(_pins.keys())
	_rope.movable.fill(1.0)
	for node in _pins:
		_rope.movable[node] = 0.0
	_rope.disturb()


func _load(node: int, mass: float, radius: float) -> void:
	_rope.mass[node] += mass
	_rope.total_mass += mass
	_rope.radius[node] = maxf(_rope.radius[node], radius)
	_rope.reach = maxf(_rope.reach, radius)
