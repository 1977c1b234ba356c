@tool
extends RefCounted
## What the rest of the game sees of a rope: where it is drawn, and the platform on top of it.

@warning_ignore_start("unsafe_method_access")

const Binding := preload("binding.gd")
const Deck := preload("deck.gd")
const Holds := preload("holds.gd")
const Painter := preload("painter.gd")
const Tie := preload("tie.gd")
const Weight := preload("../weight_2d.gd")

## The width of the line between beads, in px.
const THREAD := 1.5

var _rope: Node2D
var _binding: Binding
var _painter: Painter
var _deck: Deck
## The node's own transform after the last two physics frames. Godot draws it between them.
var _pose_before := Transform2D.IDENTITY
var _pose := Transform2D.IDENTITY


func _init(rope: Node2D, binding: Binding) -> void:
	_rope = rope
	_binding = binding
	_painter = Painter.new(rope)


func end_frame(platform_layer: int) -> void:
	_pose_before = _pose
	_pose = _rope.global_transform
	if platform_layer != 0 or _deck != null:
		_lay_deck(platform_layer)


func reset_interpolation() -> void:
	if _rope.is_inside_tree():
		_pose = _rope.global_transform
		_pose_before = _pose


func get_points() -> PackedVector2Array:
	if _binding.simulation == null:
		return []
	var pieces: Array[PackedVector2Array] = [_binding.engine.get_points(_binding.id, _fraction())]
	_carry_to_bodies(pieces)
	return pieces[0]


func get_lines() -> Array[PackedVector2Array]:
	if _binding.simulation == null:
		return []
	var lines: Array[PackedVector2Array] = _binding.engine.get_lines(_binding.id, _fraction())
	if not _binding.simulation.bodies.is_empty():
		_carry_to_bodies(lines)
	return lines


func get_along(point: Vector2) -> float:
	var points: PackedVector2Array = _binding.engine.get_points(_binding.id, 1.0)
	var least := point.distance_to(points[0])
	var place := 0.0
	for link in points.size() - 1:
		var nearest := Geometry2D.get_closest_point_to_segment(point, points[link], points[link + 1])
		if point.distance_to(nearest) < least and _binding.engine.is_intact(_binding.id, link):
			least = point.distance_to(nearest)
			place = link + points[link].distance_to(nearest) / maxf(points[link].distance_to(points[link + 1]), 1e-6)
	return clampf(place / maxi(points.size() - 1, 1), 0.0, 1.0)


func get_position_along(along: float) -> Vector2:
	var points: PackedVector2Array = _binding.engine.get_points(_binding.id, 1.0)
	var place := clampf(along, 0.0, 1.0) * (points.size() - 1)
	return points[floori(place)].lerp(points[ceili(place)], place - floorf(place))


## The node for a pointer to hold, if the rope or a weight on it is within reach of a point. Otherwise -1.
func get_node_near(point: Vector2, reach: float) -> int:
	var count: int = _binding.engine.get_node_count(_binding.id)
	for child in _rope.get_children():
		var weight := child as Weight
		if weight != null and weight.global_position.distance_to(point) <= weight.radius + reach:
			return posmod(weight.node, count)
	var along := get_along(point)
	var distance: float = get_position_along(along).distance_to(point) - _rope.get(&"radius")
	return roundi(along * (count - 1)) if distance <= reach else -1


## The transform with which Godot draws the rope's node in this frame.
func get_drawn_pose() -> Transform2D:
	var fraction := _fraction()
	return (
		_rope.global_transform if fraction == 1.0 else _pose_before.interpolate_with(_rope.global_transform, fraction)
	)


func draw(colour: Color, width: float, bead_radius: float, texture: Texture2D) -> void:
	var lines := get_lines()
	var to_local := get_drawn_pose().affine_inverse()
	var has_ribbons := texture != null and colour.a > 0.0
	_painter.draw_ribbons(lines if has_ribbons else lines.slice(0, 0), to_local, texture, width, colour.a)
	if texture == null and colour.a > 0.0:
		_painter.draw_lines(lines, to_local, colour, THREAD if bead_radius > 0.0 else width)
		if bead_radius > 0.0:
			_painter.draw_beads(to_local * get_points(), colour, bead_radius)


func _fraction() -> float:
	if not _rope.is_physics_interpolated_and_enabled() or not _rope.is_physics_processing():
		return 1.0
	if not _rope.can_process() or _binding.simulation == null or _binding.simulation.is_stepped_by_hand():
		return 1.0
	return Engine.get_physics_interpolation_fraction()


## Moves each end that carries a body to where Godot draws that. The offset fades out along the piece.
func _carry_to_bodies(pieces: Array[PackedVector2Array]) -> void:
	for index in Holds.ENDS:
		var tie := _binding.holds.get(index) as Tie
		if tie == null:
			continue
		var piece := pieces[index]
		var offset := tie.get_drawn_point(_fraction()) - piece[index]
		var last := piece.size() - 1
		for i in piece.size():
			piece[i] += offset * (float(i if index < 0 else last - i) / last if last > 0 else 1.0)
		pieces[index] = piece


func _lay_deck(layer: int) -> void:
	if Engine.is_editor_hint() or _binding.simulation == null:
		return
	if _deck == null:
		_deck = Deck.new()
		_rope.add_child(_deck, false, Node.INTERNAL_MODE_BACK)
	_deck.collision_layer = layer
	_deck.let_through(_binding.simulation.bodies.keys())
	_deck.lay(_binding.engine.get_lines(_binding.id, 1.0), _rope.get(&"radius"))
