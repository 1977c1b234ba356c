@tool
extends "hold.gd"
## Carries out a [RopelabKnot2D].

@warning_ignore_start("unsafe_method_access")

const KnotNode := preload("../knot_2d.gd")
const Member := preload("member.gd")
const Pin := preload("pin.gd")
const Placing := preload("placing.gd")
const Tie := preload("tie.gd")

var _knot: KnotNode
var _revision: int
var _attachment := Engines.NONE
## It does the work if the other end is a [RigidBody2D].
var _tie: Tie
var _has_warned := false


func _init(knot: KnotNode) -> void:
	_knot = knot
	_revision = knot.revision


func before_step(seconds: float) -> bool:
	if not is_instance_valid(_knot) or _knot.revision != _revision:
		return false
	if _tie != null:
		slip = _tie.slip
		return _tie.before_step(seconds)
	if _attachment != Engines.NONE and is_instance_valid(_knot.other) and Pin.hangs(_knot.other):
		# The body was a fixed point while it was frozen.
		return false
	if _attachment == Engines.NONE or not engine.has_attachment(_attachment):
		_join()
	return true


func after_step(_seconds: float) -> void:
	var attachment := _tie.attachment if _tie != null else _attachment
	_knot.force = Vector2.ZERO
	if attachment != Engines.NONE and engine.has_attachment(attachment):
		_knot.force = engine.get_attachment_force(attachment)
		if _knot.has_other:
			Placing.put_at(_knot, engine.get_attachment_point(attachment))


func carries_a_body() -> bool:
	return _tie != null


func hear(event: Array) -> void:
	if event[0] == "broke" and event[1] == (_tie.attachment if _tie != null else _attachment):
		_knot.is_tied = false
		_knot.broke.emit(event[2])


func save_state() -> Dictionary:
	return {"attachment": _attachment, "is_tied": _knot.is_tied}


func _attach(saved: Dictionary) -> void:
	_knot.is_tied = saved.get("is_tied", _knot.is_tied)
	_revision = _knot.revision
	_attachment = saved.get("attachment", Engines.NONE)
	if _attachment == Engines.NONE:
		_join()


func _detach(is_in_engine: bool) -> void:
	if _tie != null:
		_tie.detach(is_in_engine)
	elif is_in_engine and _attachment != Engines.NONE:
		engine.detach(_attachment)
	_tie = null
	_attachment = Engines.NONE


func _join() -> void:
	_attachment = Engines.NONE
	var other := _knot.other if is_instance_valid(_knot.other) else null
	if not _knot.is_tied or (_knot.has_other and (other == null or not other.is_inside_tree())):
		return
	var end := ["slide", _knot.along] if _knot.slides else ["node", _knot.node]
	if Pin.hangs(other):
		_tie = Tie.new(other as RigidBody2D, end, _knot.other_offset)
		_tie.break_force = _knot.break_force
		_tie.friction = _knot.friction
		_tie.attach(simulation, rope)
		if _tie.attachment == Engines.NONE and (_knot.slides or _knot.break_force > 0.0):
			push_warning("%s neither slides nor breaks. That needs the extension, and Implicit ropes." % _knot.name)
		return
	var far_end := _find(other)
	if not far_end.is_empty():
		_attachment = engine.attach([end[0], rope, end[1]], far_end, _knot.break_force, _knot.friction)
		# The engine has printed why, and would do so in every frame.
		_knot.is_tied = _attachment != Engines.NONE or Engine.is_editor_hint()


## The other end as the engine names it, or nothing if it cannot be reached yet.
func _find(other: Node2D) -> Array:
	if not simulation.is_native:
		return _give_up(Engines.why_not_native())
	if other == null:
		return ["world", _knot.global_position]
	if not other.has_method(&"get_binding"):
		return ["world", other.global_transform * _knot.other_offset]
	return _find_on_rope(other.get_binding())


func _find_on_rope(binding: Member) -> Array:
	if binding == null or binding.id == Engines.NONE:
		return []
	binding.is_knotted = true
	if binding in simulation.ropes:
		return ["node", binding.id, _knot.other_node]
	if binding.surroundings != simulation.surroundings:
		return _give_up("Its two ropes differ in %s." % Simulation.SURROUNDINGS)
	if not simulation.is_private and binding.can_share():
		binding.join.call_deferred(simulation)
	return []


func _give_up(why: String) -> Array:
	if not _has_warned and not Engine.is_editor_hint():
		push_warning("%s holds nothing. %s" % [_knot.name, why])
	_has_warned = true
	return []
