@tool
extends RefCounted
## A [RigidBody2D] that hangs from ropes.
##
## With the extension a body that turns stands for it, and each rope is attached to that. Otherwise each rope
## carries an equal share of its mass, and does not turn it.

@warning_ignore_start("unsafe_method_access")

const Engines := preload("engines.gd")
const Hanger := preload("hanger.gd")
const Level := preload("level.gd")

## A body that cannot turn is given this radius of gyration, in px.
const LOCKED_GYRATION := 1e5
## Tension is known only at the end of a step, so its impulse is allowed this many times over.
const TENSION_MARGIN := 1.5


## One rope that is tied to the body.
class Cord:
	## Where, in the body's own frame.
	var point: Vector2
	## The rope's own.
	var radius: float
	var gravity: float
	## Gives the sum of the tensions that meet there, in kg·px/s².
	var get_tension: Callable


## The engine's body that stands for it, if there is one.
var stand_in := Engines.NONE
## Its centre of mass, in its own frame.
var centre := Vector2.ZERO
## For each rope that carries it as a point mass: the point that it holds, in the body's own frame.
var hangers: Dictionary[Hanger, Vector2] = {}
var cords: Array[Cord] = []
## How far, in px, something kept it from going where the ropes last sent it.
var slip := 0.0

var _engine: Object
var _id: RID
var _mass := 1.0
var _is_near_level := false
var _glide := Vector2.ZERO
var _velocity := Vector2.ZERO
var _expected := Vector2.INF


func _init(engine: Object, body: RID, can_turn: bool) -> void:
	_engine = engine
	_id = body
	centre = PhysicsServer2D.body_get_param(_id, PhysicsServer2D.BODY_PARAM_CENTER_OF_MASS)
	if can_turn:
		stand_in = engine.add_stand_in(pose().translated_local(centre))


func pose() -> Transform2D:
	return PhysicsServer2D.body_get_state(_id, PhysicsServer2D.BODY_STATE_TRANSFORM)


func hand_in(seconds: float) -> void:
	var now := _state()
	_mass = PhysicsServer2D.body_get_param(_id, PhysicsServer2D.BODY_PARAM_MASS)
	var gravity := now.total_gravity
	centre = now.center_of_mass_local
	var at := now.transform.translated_local(centre)
	slip = at.origin.distance_to(_expected) if _expected.is_finite() else 0.0
	if not _expected.is_finite() and gravity == Vector2.ZERO:
		# Godot knows a new body's gravity only after its first step.
		gravity.y = cords[0].gravity * PhysicsServer2D.body_get_param(_id, PhysicsServer2D.BODY_PARAM_GRAVITY_SCALE)
	_velocity = now.linear_velocity * _kept(now.total_linear_damp, seconds) + gravity * seconds - _glide
	if stand_in != Engines.NONE:
		var inertia := _mass * LOCKED_GYRATION * LOCKED_GYRATION
		inertia = minf(1.0 / now.inverse_inertia, inertia) if now.inverse_inertia > 0.0 else inertia
		var spin := now.angular_velocity * _kept(now.total_angular_damp, seconds)
		_engine.hand_in_body(stand_in, _mass, inertia, at, Vector3(_velocity.x, _velocity.y, spin), seconds)
	for hanger in hangers:
		hanger.hand_in(_mass / hangers.size(), now.transform * hangers[hanger], _velocity, seconds)


## Sets the velocity that takes the body where the ropes have it, allowing for the damping that Godot adds.
func answer(seconds: float, level: Level) -> void:
	var now := _state()
	var kick := Vector2.ZERO
	var spin_kick := 0.0
	var glide := Vector2.ZERO
	if stand_in != Engines.NONE:
		var both: Vector3 = _engine.get_body_kick(stand_in)
		kick = Vector2(both.x, both.y)
		spin_kick = both.z
	for hanger in hangers:
		kick += hanger.answer(Vector2.ZERO, seconds) / hangers.size()
		glide += hanger.glide / hangers.size()
	var share := _share_from_ropes(kick, seconds, level)
	kick *= share
	if stand_in != Engines.NONE and now.inverse_inertia > 0.0:
		now.angular_velocity += share * spin_kick / _kept(now.total_angular_damp, seconds)
	# Not applied as an impulse: until a new body's first step, Godot takes its mass to be 1 kg.
	now.linear_velocity += (kick + glide - _glide) / _kept(now.total_linear_damp, seconds)
	now.sleeping = false
	_glide = glide
	_expected = now.transform * centre + (_velocity + kick + glide) * seconds


## Godot collides the body with the level, and the engine does the same to the rope's end: it stops it, bounces it and
## pushes it out. None of that must reach the body, so near the level the body gets no more than tension can give.
## A bounce shows in the frame after the contact, so the limit lasts through that too.
func _share_from_ropes(kick: Vector2, seconds: float, level: Level) -> float:
	var now := _state().transform
	var travel := _velocity.length() * seconds + 1.0
	var was_near := _is_near_level
	_is_near_level = level.is_near(now * centre, travel, _id)
	var tension := 0.0
	for cord in cords:
		_is_near_level = _is_near_level or level.is_near(now * cord.point, cord.radius + travel, _id)
		tension += cord.get_tension.call()
	var most := TENSION_MARGIN * tension * seconds / _mass
	return most / kick.length() if (was_near or _is_near_level) and kick.length() > most else 1.0


func _state() -> PhysicsDirectBodyState2D:
	return PhysicsServer2D.body_get_direct_state(_id)


## The share of its speed that damping leaves a body after a frame.
func _kept(damping: float, seconds: float) -> float:
	return maxf(1.0 - damping * seconds, 0.01)
