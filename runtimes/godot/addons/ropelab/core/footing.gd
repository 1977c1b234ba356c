@tool
extends "hold.gd"
## A [CharacterBody2D] that stands on a rope. It weighs on the rope, and rises and sinks with it.

@warning_ignore_start("unsafe_method_access")

## Its legs soak up a rope's rebound at this rate, in 1/s. A dead weight would bounce on and on.
const GIVE := 20.0

static var _next_number := 0

var mass := 70.0
## Where it stands, from 0 at node 0 to 1 at the last node.
var along := 0.0

var _body: CharacterBody2D
var _number := 0
var _last_along := 0.0
var _point := Vector2.INF
## How fast the rope lifted it in the last frame, in px/s.
var _rise := 0.0


func _init(body: CharacterBody2D) -> void:
	_body = body
	_number = _next_number
	_next_number += 1


func before_step(seconds: float) -> bool:
	# Where its mass still is. The nodes ahead are light until the step, and the same impulse would fling them.
	if _rise > 0.0:
		engine.apply_impulse(rope, _last_along, -_body.up_direction * mass * _rise * minf(GIVE * seconds, 1.0))
	engine.set_load(rope, _number, along, mass)
	_last_along = along
	_point = _point_under_it()
	return true


func after_step(seconds: float) -> void:
	if _point.is_finite():
		var lift := (_point_under_it() - _point).dot(_body.up_direction)
		_body.global_position += _body.up_direction * lift
		_rise = lift / seconds


func save_state() -> Dictionary:
	return {"load": _number}


func _detach(is_in_engine: bool) -> void:
	if is_in_engine:
		engine.set_load(rope, _number, along, 0.0)


func _point_under_it() -> Vector2:
	var points: PackedVector2Array = engine.get_points(rope, 1.0)
	var place := along * (points.size() - 1)
	return points[floori(place)].lerp(points[ceili(place)], place - floorf(place))
