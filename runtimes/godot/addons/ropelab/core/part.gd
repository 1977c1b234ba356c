@tool
extends "member.gd"
## Keeps a [RopelabPart2D] on its body, loose weight or player.

@warning_ignore_start("unsafe_method_access")

enum Kind { BODY, WEIGHT, PLAYER }

const Placing := preload("placing.gd")

var engine: Object
var is_there := false

var _kind: Kind
var _reach: float
var _at := Vector2.ZERO
var _travel := Vector2.ZERO


func _init(new_node: Node2D, new_engine: Object, kind: Kind, number: int, reach: float) -> void:
	node = new_node
	engine = new_engine
	id = number
	_kind = kind
	_reach = reach
	load_state({})


func before_step(_seconds: float) -> void:
	region.cover(Rect2(_at, Vector2.ZERO).expand(_at + 2.0 * _travel).grow(_reach + CLEARANCE))


func after_step(_seconds: float) -> void:
	if not is_there:
		return
	var pose := _pose()
	Placing.put(node, pose)
	_travel = pose.origin - _at
	_at = pose.origin


func load_state(_state: Dictionary) -> void:
	match _kind:
		Kind.BODY:
			is_there = engine.has_body(id)
		Kind.WEIGHT:
			is_there = engine.claim_weight(id)
		Kind.PLAYER:
			is_there = engine.get_player_point().is_finite()
	_at = _pose().origin if is_there else Vector2.ZERO
	after_step(0.0)
	node.reset_physics_interpolation()


func remove() -> void:
	if is_there and _kind == Kind.BODY:
		engine.remove_body(id)
	elif is_there and _kind == Kind.WEIGHT:
		engine.remove_weight(id)
	is_there = false


func _pose() -> Transform2D:
	if _kind == Kind.BODY:
		return engine.get_body_pose(id)
	return Transform2D(0.0, engine.get_weight_point(id) if _kind == Kind.WEIGHT else engine.get_player_point())
