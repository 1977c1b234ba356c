@tool
extends "hold.gd"
## A [CharacterBody2D] that hangs from a rope by hand.
##
## The character has already made its own move in this frame. The rope is stepped with that move, and the
## character is then moved by the difference that the rope makes.

@warning_ignore_start("unsafe_method_access")

const Hanger := preload("hanger.gd")

## A character that is put this many px further than its velocity takes it has been teleported, and lets go.
const TELEPORT := 64.0

var mass := 70.0
## Above 0 is up, in px/s.
var climb_speed := 0.0
## From 0 at node 0 to 1 at the last node.
var along := 0.0

var _body: CharacterBody2D
var _body_id: RID
var _hand: Node2D
var _rope_node: Node
var _hanger: Hanger
## How many links the hand is from the hanger's node, from -0.5 to 0.5.
var _offset := 0.0
## 1 if up is toward the last node, and -1 if it is toward node 0. It is kept for the whole of a climb.
var _up := 0.0
## Where the last frame left the body.
var _left_at := Vector2.INF


func _init(body: CharacterBody2D, hand: Node2D, rope_node: Node, start_along: float) -> void:
	_body = body
	_body_id = body.get_rid()
	_hand = hand
	_rope_node = rope_node
	along = start_along


func before_step(seconds: float) -> bool:
	var moved := _body.global_position - _left_at if _left_at.is_finite() else _body.velocity * seconds
	if moved.length() > _body.velocity.length() * seconds + TELEPORT:
		return false
	var hand := _hand.global_position - moved
	if _hanger == null:
		var place: float = along * (engine.get_node_count(rope) - 1)
		_hanger = Hanger.new(engine, rope, roundi(place), hand)
		_offset = place - roundf(place)
	elif absf(_offset) > 0.5:
		var next: int = engine.get_weight_node(_hanger.weight) + int(signf(_offset))
		_offset -= signf(_offset)
		_hanger.remove()
		_hanger = Hanger.new(engine, rope, next, hand)
	_hanger.hand_in(mass, hand, moved / seconds, seconds)
	return true


func after_step(seconds: float) -> void:
	if _hanger == null:
		return
	var node: int = engine.get_weight_node(_hanger.weight)
	var link := _bearing_link(node)
	var offset := _climbed(node, link, seconds)
	var kick := _hanger.answer(link * offset, seconds)
	_body.velocity += kick
	var hit := _body.move_and_collide((kick + _hanger.glide) * seconds)
	slip = 0.0
	if hit != null:
		var normal := hit.get_normal()
		slip = -hit.get_remainder().dot(normal)
		_body.move_and_collide(hit.get_remainder().slide(normal))
		_body.velocity -= normal * minf(_body.velocity.dot(normal), 0.0)
		var blocked := minf(_hanger.glide.dot(normal), 0.0)
		_hanger.gap -= normal * blocked * seconds
		offset = _offset if -blocked > 0.5 * _hanger.glide.length() else offset
	_offset = offset
	along = clampf((node + _offset) / maxi(engine.get_node_count(rope) - 1, 1), 0.0, 1.0)
	_left_at = _body.global_position


func carries_a_body() -> bool:
	return true


func teleport(_offset_px: Vector2) -> void:
	_left_at = Vector2.INF


func save_state() -> Dictionary:
	return {"grip": _rope_node.get_path_to(_hand), "along": along}


func _attach(_saved: Dictionary) -> void:
	simulation.passes.add(_body_id, rope)


func _detach(is_in_engine: bool) -> void:
	simulation.passes.remove(_body_id, rope)
	if is_in_engine and _hanger != null:
		_hanger.remove()
	_hanger = null
	_left_at = Vector2.INF


## The tauter of the links beside a node, as a vector toward the last node. The other may be flapping.
func _bearing_link(node: int) -> Vector2:
	var link := node - 1
	if not engine.is_intact(rope, link):
		link = node
	elif engine.is_intact(rope, node) and engine.get_tension(rope, node) > engine.get_tension(rope, link):
		link = node
	if not engine.is_intact(rope, link):
		return Vector2.ZERO
	return engine.get_node_position(rope, link + 1) - engine.get_node_position(rope, link)


## The offset after this frame's climb. It stops at an end and at a tear.
func _climbed(node: int, link: Vector2, seconds: float) -> float:
	if climb_speed == 0.0 or link == Vector2.ZERO or not is_finite(climb_speed):
		_up = 0.0
		return _offset
	if _up == 0.0:
		_up = 1.0 if link.dot(_body.up_direction) > 0.0 else -1.0
	var speed := clampf(climb_speed, -Hanger.FASTEST_GLIDE, Hanger.FASTEST_GLIDE)
	var offset := _offset + clampf(_up * speed * seconds / link.length(), -1.0, 1.0)
	var least := -1.5 if engine.is_intact(rope, node - 1) else 0.0
	return clampf(offset, least, 1.5 if engine.is_intact(rope, node) else 0.0)
