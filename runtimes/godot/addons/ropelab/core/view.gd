@tool
extends RefCounted
## What the rest of the game sees of a rope: where it is drawn, and the platform on top of it.

@warning_ignore_start("unsafe_method_access")

const Binding := preload("binding.gd")
const Deck := preload("deck.gd")
const Holds := preload("holds.gd")
const Look := preload("look.gd")
const LookNode := preload("../look_2d.gd")
const Pin := preload("pin.gd")
const Tie := preload("tie.gd")
const Weight := preload("../weight_2d.gd")

## The width of the line between beads, in px.
const THREAD := 1.5

var _rope: LookNode
var _binding: Binding
## Null once a property has changed.
var _look: Look
var _look_scale := 1.0
var _deck: Deck
## The node's own transform after the last two physics frames. Godot draws it between them.
var _pose_before := Transform2D.IDENTITY
var _pose := Transform2D.IDENTITY


func _init(rope: LookNode, binding: Binding) -> void:
	_rope = rope
	_binding = binding


func end_frame() -> void:
	var platform_layer: int = _rope.get(&"platform_layer")
	_rope.queue_redraw()
	_pose_before = _pose
	_pose = _rope.global_transform
	if platform_layer != 0 or _deck != null:
		_lay_deck(platform_layer)


func restyle() -> void:
	_look = null
	_rope.queue_redraw()


## Whether the rope's own node has stayed where it is for a frame.
func is_still() -> bool:
	return _pose_before == _pose and _rope.is_inside_tree() and _pose == _rope.global_transform


## Whether the rope must go through [method CanvasItem._draw] in each frame that it moves.
func is_drawn_by_script() -> bool:
	return not _binding.simulation.is_native or _rope.colour.a == 0.0 or _rope.call(&"has_own_drawing")


## Lets the extension draw the rope whenever it moves, until it is next stirred.
func hand_to_engine() -> void:
	if _rope.is_visible_in_tree() and _pose.determinant() != 0.0:
		var item := _rope.get_canvas_item()
		var is_smooth := _rope.is_physics_interpolated()
		var key := _binding.get_instance_id()
		_binding.engine.set_picture(key, [_binding.id], item, _pose.affine_inverse(), _get_look(), is_smooth)


func reset_interpolation() -> void:
	if _rope.is_inside_tree():
		_pose = _rope.global_transform
		_pose_before = _pose


func get_points() -> PackedVector2Array:
	if _binding.simulation == null:
		return []
	var points: PackedVector2Array = _binding.engine.get_points(_binding.id, _fraction())
	for end: int in Holds.ENDS if not _binding.simulation.bodies.is_empty() else []:
		_carry_to_body(points, end)
	return points


func get_lines() -> Array[PackedVector2Array]:
	if _binding.simulation == null:
		return []
	return _binding.engine.get_lines(_binding.id, get_points())


func get_strip() -> Dictionary:
	return _binding.engine.get_strip(_binding.id, get_points(), _rope.make_look())


func get_pose_along(along: float) -> Transform2D:
	return _binding.engine.get_pose(_binding.id, get_points(), along)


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


## The transform from which the rope's points are measured in this frame.
##
## A strand that hangs from its one anchor goes with its node until the next step, so that hair stays on a head
## that is animated between steps. Any other rope stays where it is in the level.
func get_drawn_pose() -> Transform2D:
	var pose := _pose if _is_carried() else _rope.global_transform
	var fraction := _fraction()
	if fraction == 1.0:
		return pose
	if pose.determinant() * _pose_before.determinant() <= 0.0:
		# Godot does not turn a node through a flip.
		return Transform2D(pose.x, pose.y, _pose_before.origin.lerp(pose.origin, fraction))
	return _pose_before.interpolate_with(pose, fraction)


## [param bead_radius] is 0 for no beads.
func draw(bead_radius: float) -> void:
	var pose := get_drawn_pose()
	if _rope.colour.a == 0.0 or pose.determinant() == 0.0:
		return
	var points := get_points()
	var look := _get_look()
	look.prepare(_rope)
	look.draw(_rope, _binding.engine.get_strip(_binding.id, points, look), pose.affine_inverse())
	for point in (
		pose.affine_inverse() * points if bead_radius > 0.0 and _rope.texture == null else PackedVector2Array()
	):
		_rope.draw_circle(point, bead_radius, _rope.colour, true, -1.0, true)


func _get_look() -> Look:
	var scale := absf(_rope.global_transform.determinant())
	if _look == null or not is_equal_approx(scale, _look_scale):
		_look = _rope.make_look()
		_look_scale = scale
		if _rope.texture == null:
			_look.width = THREAD if _rope.get(&"beads") else _look.width
			_look.make_plain(_rope.colour, _rope.colour)
	return _look


func _is_carried() -> bool:
	if _binding.holds.size() != 1 or Engine.is_editor_hint() or not _rope.call(&"is_strand"):
		return false
	var pin := _binding.holds.values()[0] as Pin
	return pin != null and is_instance_valid(pin.holder) and pin.holder.get_parent() == _rope


func _fraction() -> float:
	if not _rope.is_physics_interpolated_and_enabled() or not _rope.is_physics_processing():
		return 1.0
	if not _rope.can_process() or _binding.simulation == null or _binding.simulation.is_stepped_by_hand():
		return 1.0
	return Engine.get_physics_interpolation_fraction()


## Moves an end that carries a body to where Godot draws that. The offset fades out along the piece.
func _carry_to_body(points: PackedVector2Array, end: int) -> void:
	var tie := _binding.holds.get(end) as Tie
	if tie == null:
		return
	var first := posmod(end, points.size())
	var way := 1 if end == Holds.START else -1
	var links := 0
	while links + 1 < points.size() and _binding.engine.is_intact(_binding.id, links if way > 0 else first - links - 1):
		links += 1
	var offset := tie.get_drawn_point(_fraction()) - points[first]
	for i in maxi(links, 1):
		points[first + way * i] += offset * (1.0 - float(i) / maxi(links, 1))


func _lay_deck(layer: int) -> void:
	if Engine.is_editor_hint() or _binding.simulation == null:
		return
	if _deck == null:
		_deck = Deck.new()
		_rope.add_child(_deck, false, Node.INTERNAL_MODE_BACK)
	_deck.collision_layer = layer
	_deck.let_through(_binding.simulation.bodies.keys())
	var points: PackedVector2Array = _binding.engine.get_points(_binding.id, 1.0)
	_deck.lay(_binding.engine.get_lines(_binding.id, points), _rope.radius)
