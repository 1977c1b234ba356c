@tool
extends "hold.gd"
## Hangs a [RigidBody2D] from a rope, by a point of the body.

@warning_ignore_start("unsafe_method_access")

const Hanger := preload("hanger.gd")
const HungBody := preload("hung_body.gd")
const Member := preload("member.gd")
const Pin := preload("pin.gd")

var body: RigidBody2D
## The place on the rope: ["node", number] or ["slide", share of the length].
var end: Array
var break_force := 0.0
var friction := 0.0
var attachment := Engines.NONE

var _id: RID
var _offset: Vector2
var _hung: HungBody
var _cord := HungBody.Cord.new()
var _hanger: Hanger
var _centre: Vector2
## Where the point was drawn in the last two physics frames.
var _drawn_before: Vector2
var _drawn: Vector2


func _init(new_body: RigidBody2D, new_end: Array, offset: Vector2) -> void:
	body = new_body
	end = new_end
	_id = body.get_rid()
	_offset = offset
	_drawn = place()
	_drawn_before = _drawn


func place() -> Vector2:
	return body.global_transform * _offset


## Godot draws a body where it was before the latest physics frame, and so a frame behind the rope.
func get_drawn_point(fraction: float) -> Vector2:
	return _drawn_before.lerp(_drawn, fraction)


func before_step(_seconds: float) -> bool:
	if not is_instance_valid(body) or not body.is_inside_tree() or not Pin.hangs(body):
		return false
	_drawn_before = _drawn
	_drawn = place()
	slip = _hung.slip
	# A new body's centre of mass is known only after its first step.
	if attachment != Engines.NONE and not _centre.is_equal_approx(_hung.centre):
		engine.detach(attachment)
		_tie()
	return true


func carries_a_body() -> bool:
	return true


func teleport(offset: Vector2) -> void:
	_drawn += offset
	_drawn_before = _drawn


func _attach(_saved: Dictionary) -> void:
	_cord.point = _offset
	_cord.radius = _rope_node().get(&"radius")
	_cord.gravity = _rope_node().get(&"gravity")
	_cord.get_tension = _get_tension
	simulation.passes.add(_id, rope)
	_hung = simulation.hang(_id, _cord)
	if _hung.stand_in != Engines.NONE:
		_tie()
		return
	var last: int = engine.get_node_count(rope) - 1
	_hanger = Hanger.new(engine, rope, end[1] if end[0] == "node" else roundi(end[1] * last), _hung.pose() * _offset)
	_hung.hangers[_hanger] = _offset


func _detach(is_in_engine: bool) -> void:
	if _hanger != null:
		_hung.hangers.erase(_hanger)
		if is_in_engine:
			_hanger.remove()
	elif is_in_engine and attachment != Engines.NONE:
		engine.detach(attachment)
	_hanger = null
	attachment = Engines.NONE
	simulation.passes.remove(_id, rope)
	simulation.unhang(_id, _cord, is_in_engine)


func _rope_node() -> Node:
	return simulation.ropes[simulation.ropes.find_custom(func(member: Member) -> bool: return member.id == rope)].node


## The sum of the tensions on each side of its place on the rope, in kg·px/s².
func _get_tension() -> float:
	var newtons := 0.0
	if _hanger == null and end[0] == "slide":
		newtons = engine.get_attachment_force(attachment).length() if attachment != Engines.NONE else 0.0
	else:
		var node: int = (
			posmod(end[1], engine.get_node_count(rope)) if _hanger == null else engine.get_weight_node(_hanger.weight)
		)
		for link: int in [node - 1, node]:
			newtons += absf(engine.get_tension(rope, link)) if engine.is_intact(rope, link) else 0.0
	return newtons * simulation.pixels_per_metre


func _tie() -> void:
	_centre = _hung.centre
	var on_body := ["body", _hung.stand_in, _offset - _centre]
	attachment = engine.attach([end[0], rope, end[1]], on_body, break_force, friction)
