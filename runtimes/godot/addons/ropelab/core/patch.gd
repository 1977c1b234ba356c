@tool
extends "member.gd"
## Some neighbouring blades of a [RopelabField2D]. They are in the engine only while a camera is near.

@warning_ignore_start("unsafe_method_access")

const Engines := preload("engines.gd")
const Look := preload("look.gd")
const LookNode := preload("../look_2d.gd")
const Rooting := preload("rooting.gd")
const Screen := preload("screen.gd")
const Simulation := preload("simulation.gd")

## Of each blade, in the field's own space.
var poses: Array[Transform2D]
var canvas := Node2D.new()

var _field: LookNode
var _simulation: Simulation
var _engine: Object
var _blade: PackedVector2Array
## Holds all that the blades can reach, in the field's own space.
var _reach: Rect2
var _ropes := PackedInt32Array()
var _anchors := PackedInt32Array()
var _look: Look
var _is_material_stale := false
## The field's global transform when the blades were made, and in the latest frame.
var _made_at: Transform2D
var _pose: Transform2D


func _init(field: LookNode, simulation: Simulation, blade: PackedVector2Array, new_poses: Array[Transform2D]) -> void:
	node = field
	_field = field
	_simulation = simulation
	_engine = simulation.engine
	_blade = Transform2D(0.0, -blade[0]) * blade
	poses = new_poses
	var length := 0.0
	for i in blade.size() - 1:
		length += blade[i].distance_to(blade[i + 1])
	_reach = Rect2(poses[0].origin, Vector2.ZERO)
	for pose in poses:
		_reach = _reach.merge(Rect2(pose.origin, Vector2.ZERO).grow(length * pose.y.length()))
	canvas.use_parent_material = true
	canvas.draw.connect(_draw)
	field.add_child(canvas, false, Node.INTERNAL_MODE_FRONT)


## Puts the blades into the engine, or takes them out.
func follow(screen: Screen) -> void:
	var rect := _field.global_transform * _reach
	if _ropes.is_empty() and screen.is_within(rect, Screen.NEAR):
		_enter()
	elif not screen.is_within(rect, Screen.FAR):
		leave()


func leave() -> void:
	if _ropes.is_empty():
		return
	_simulation.remove(self)
	for i in range(_ropes.size() - 1, -1, -1):
		_engine.remove_anchor(_anchors[i])
		_engine.remove_rope(_ropes[i])
	_ropes = []
	_anchors = []


func retune(has_new_material: bool) -> void:
	_is_material_stale = _is_material_stale or has_new_material
	_look = null
	_simulation.preview_left = Simulation.PREVIEW_SECONDS
	if not _ropes.is_empty():
		_simulation.crowd.stir(self)


func get_points(blade: int) -> PackedVector2Array:
	if blade >= _ropes.size():
		return _field.global_transform * poses[blade] * _blade
	return _engine.get_points(_ropes[blade], 1.0)


func refresh() -> bool:
	surroundings = _field.call(&"get_surroundings")
	return surroundings != _simulation.surroundings


func before_step(_seconds: float) -> void:
	for rope in _ropes if _is_material_stale else PackedInt32Array():
		_engine.retune(rope, _field)
	_is_material_stale = false
	if _field.global_transform != _pose and _field.global_transform.is_finite():
		_pose = _field.global_transform
		var turn := Rooting.turn_of(_pose) * Rooting.turn_of(_made_at).affine_inverse()
		for i in _anchors.size():
			_engine.move_anchor(_anchors[i], _pose * poses[i].origin)
			_engine.turn_anchor(_anchors[i], turn)
	region.cover((_pose * _reach).grow(CLEARANCE))


func after_step(_seconds: float) -> void:
	_show()


func redraw() -> void:
	if not _simulation.is_native:
		canvas.queue_redraw()


func rest() -> bool:
	if _simulation.is_native:
		return true
	for rope in _ropes:
		if not _engine.is_asleep(rope):
			return false
	_engine.watch(get_instance_id(), _ropes, Rect2())
	return true


func _enter() -> void:
	_pose = _field.global_transform
	_made_at = _pose
	refresh()
	_simulation.add_rope(self)
	for pose in poses:
		var path := _pose * pose * _blade
		var rope: int = _engine.add_rope(_field, {"path": path, "is_drawn": true, "holds": {0: path[0]}})
		if rope == Engines.NONE:
			break
		_ropes.append(rope)
		_anchors.append(_engine.add_anchor(rope, 0, path[0]))
		_engine.clamp_anchor(_anchors[-1], true)
	_is_material_stale = false
	if _ropes.is_empty():
		_simulation.remove(self)


## The extension draws all the blades in one call, and goes on doing so while the patch rests.
func _show() -> void:
	if _look == null:
		_look = _field.make_look()
	_look.prepare(canvas)
	if not _simulation.is_native:
		canvas.queue_redraw()
	elif canvas.is_visible_in_tree() and _pose.determinant() != 0.0:
		var is_smooth := canvas.is_physics_interpolated()
		var item := canvas.get_canvas_item()
		_engine.set_picture(get_instance_id(), _ropes, item, _pose.affine_inverse(), _look, is_smooth)


func _draw() -> void:
	if _look == null or _pose.determinant() == 0.0:
		return
	var is_smooth := canvas.is_physics_interpolated_and_enabled() and _field.can_process()
	var fraction := Engine.get_physics_interpolation_fraction() if is_smooth else 1.0
	for rope in _ropes:
		_look.draw(canvas, _engine.get_strip(rope, _engine.get_points(rope, fraction), _look), _pose.affine_inverse())
