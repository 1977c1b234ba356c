@tool
extends "hold.gd"
## Holds a node of a rope on a point of any [Node2D]: an anchor, or the target of an end.

@warning_ignore_start("unsafe_method_access")

const Anchor := preload("../anchor_2d.gd")
const Driver := preload("../driver_2d.gd")
const Placing := preload("placing.gd")
const Rooting := preload("rooting.gd")

var holder: Node2D
var node: int

var _offset: Vector2
var _rooting: Rooting
var _id := Engines.NONE
var _sent := Vector2.INF
var _turn := Transform2D.IDENTITY
var _clamps := false
var _anchor: Anchor
var _rigid: RigidBody2D
## The sprite whose flips it follows, if the rope is a strand.
var _sprite: Node2D
## The driver of the preset that moves the holder, if the engine runs that.
var _driver: Driver
var _is_driven := false
## The moving body that the holder is, or is part of.
var _body := RID()


func _init(new_holder: Node2D, new_node: int, rooting: Rooting, offset := Vector2.ZERO) -> void:
	holder = new_holder
	node = new_node
	_rooting = rooting
	_offset = offset
	_sprite = Rooting.sprite_over(holder)


## Whether the target of an end hangs from the rope, and does not hold it.
static func hangs(target: Node2D) -> bool:
	var rigid := target as RigidBody2D
	return rigid != null and not rigid.freeze and rigid.can_process() and not Engine.is_editor_hint()


func place() -> Vector2:
	return _pose() * _offset


func before_step(_seconds: float) -> bool:
	if not is_instance_valid(holder) or not holder.is_inside_tree():
		return false
	if (_anchor != null and (_anchor.node != node or _anchor.clamps != _clamps)) or (_rigid != null and hangs(_rigid)):
		return false
	var pose := _pose()
	var at := pose * _offset
	if _rooting.is_strand and _id != Engines.NONE and pose.is_finite():
		_follow_turn(pose)
	if (at != _sent or (_is_driven and not is_instance_valid(_driver))) and at.is_finite():
		_release_driver()
		if _id == Engines.NONE:
			_id = engine.add_anchor(rope, node, at)
			_start_turned()
		else:
			engine.move_anchor(_id, at)
		_sent = at
	return true


func after_step(_seconds: float) -> void:
	if _is_driven:
		Placing.put_at(holder, engine.get_anchor_point(_id) if _id != Engines.NONE else engine.get_points(rope, 1.0)[0])
		_sent = place()


func can_rest() -> bool:
	var may_flip := _rooting.is_strand and _sprite != null
	return not (_is_driven or may_flip or _rigid != null) and is_instance_valid(holder) and place() == _sent


func teleport(offset: Vector2) -> void:
	_sent += offset


## Makes it follow a child of the rope, whose number for the node may change.
func for_anchor() -> void:
	_anchor = holder as Anchor
	_clamps = _anchor.clamps


func save_state() -> Dictionary:
	return {"anchor": _id, "node": node, "sent": _sent} if _id != Engines.NONE else {}


func _attach(saved: Dictionary) -> void:
	_sent = place()
	_rigid = holder as RigidBody2D
	_driver = Driver.of_preset(holder) if _anchor != null else null
	# The engine leads such a head by hand. The anchor is there for the script solver, which cannot.
	var is_led: bool = _driver != null and _driver.leads_head and engine.drives_head(rope)
	var is_claimed: bool = saved.get("node") == node and engine.claim_anchor(saved.anchor)
	if is_claimed:
		_id = saved.anchor
	else:
		_id = engine.add_anchor(rope, node, _sent) if _sent.is_finite() and not is_led else Engines.NONE
	_is_driven = is_led or (_driver != null and _id != Engines.NONE and engine.drives_anchor(_id))
	if _is_driven:
		_driver.is_run_by_engine = true
	elif is_claimed:
		_sent = saved.sent
	_start_turned()
	var owner := holder as Node
	while owner != null and not (owner is CharacterBody2D or owner is RigidBody2D):
		owner = owner.get_parent()
	_body = (owner as PhysicsBody2D).get_rid() if owner != null else RID()
	if _body.is_valid():
		simulation.passes.add(_body, rope)


func _detach(is_in_engine: bool) -> void:
	_release_driver()
	if _body.is_valid():
		simulation.passes.remove(_body, rope)
	if is_in_engine and _id != Engines.NONE:
		engine.remove_anchor(_id)


func _pose() -> Transform2D:
	if _rooting.is_strand and is_instance_valid(_sprite):
		return Rooting.flip_of(_sprite) * holder.global_transform
	return holder.global_transform


## Notes how the engine has a new anchor turned, which is how a holder that is new too stands.
func _start_turned() -> void:
	if _id == Engines.NONE:
		return
	_turn = engine.get_anchor_turn(_id)
	if not _rooting.knows(holder):
		_rooting.start(holder, _pose(), _turn)
	engine.clamp_anchor(_id, _clamps)


func _follow_turn(pose: Transform2D) -> void:
	var turn := _rooting.get_turn(holder, pose)
	if _is_driven or turn.is_equal_approx(_turn) or pose.determinant() == 0.0:
		return
	_turn = turn
	engine.turn_anchor(_id, turn)


func _release_driver() -> void:
	if _is_driven and is_instance_valid(_driver):
		_driver.is_run_by_engine = false
	_is_driven = false
