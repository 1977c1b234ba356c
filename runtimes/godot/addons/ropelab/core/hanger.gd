@tool
extends RefCounted
## Hangs a body of Godot's from one node of a rope, as a point mass.
##
## Reading the rope's force and applying it a frame later explodes on a stiff rope. So a weight stands for the
## body in the rope's own solve, and the body gets the change of velocity that takes it to the same place.
## A body that is not on its node glides there, since a rope that was stretched to reach it would throw it.

@warning_ignore_start("unsafe_method_access")

## In px/s.
const FASTEST_GLIDE := 400.0

var weight: int
## From the node to the body.
var gap: Vector2
## The velocity at which the gap changes in this frame. The body must move by it too.
var glide := Vector2.ZERO

var _engine: Object


func _init(engine: Object, rope: int, node: int, at: Vector2) -> void:
	_engine = engine
	weight = engine.add_weight(rope, node, 1.0, 0.0, 1.0, 1.0)
	gap = at - engine.get_node_position(rope, node)


## Before a step. [param velocity] is what the body would have in it with no rope, and no glide.
func hand_in(mass: float, at: Vector2, velocity: Vector2, seconds: float) -> void:
	_engine.hand_in(weight, mass, at - gap, velocity, seconds)


## After a step: returns the change in that velocity, and plans a glide toward a gap.
func answer(wanted_gap: Vector2, seconds: float) -> Vector2:
	glide = ((wanted_gap - gap) / seconds).limit_length(FASTEST_GLIDE)
	gap += glide * seconds
	return _engine.get_kick(weight)


func remove() -> void:
	_engine.remove_weight(weight)
