@tool
extends RefCounted
## The pointer's pull on a node: a damped spring so stiff that the node seems pinned, but whose force is limited.

## The greatest pull, as an acceleration of the whole rope in m/s².
const MAX_ACCELERATION := 2000.0
## The pull can always be this many times what it takes to tear the rope.
const OVER_TEAR := 3.0
## The pull reaches its limit this many metres from its target.
const GIVE := 0.01
## A node that is grabbed from a little way off comes to the pointer in about this many seconds.
const DRAW_IN := 0.05

const Tuning := preload("../tuning_2d.gd")

var node: int
## Where the pointer is at the end of the frame.
var goal: Vector2
## Where the node should be at the start of this step, and at its end.
var from: Vector2
var to: Vector2

var _frame_start: Vector2
## From the pointer to the node's target.
var _offset: Vector2


func _init(held: int, held_at: Vector2, at: Vector2) -> void:
	node = held
	goal = at
	from = held_at
	to = held_at
	_frame_start = at
	_offset = held_at - at


## Sets the target for a step that ends a share of the way through the frame.
func plan(share: float, seconds: float) -> void:
	_offset *= DRAW_IN / (DRAW_IN + seconds)
	from = to
	to = _frame_start.lerp(goal, share) + _offset


func end_frame() -> void:
	_frame_start = goal


## The spring's stiffness for a node that is so far from its target, on a rope with this mass and link length.
func stiffness(tuning: Tuning, distance: float, mass: float, rest: float) -> float:
	var scale := tuning.pixels_per_metre
	var to_tear := tuning.tear_force * scale if tuning.tear_force > 0.0 else INF
	if tuning.tear_distance > 0.0:
		to_tear = minf(to_tear, tuning.stiffness * (tuning.tear_distance - rest))
	var limit := maxf(MAX_ACCELERATION * scale * mass, OVER_TEAR * to_tear if is_finite(to_tear) else 0.0)
	return 2.0 * limit / maxf(distance, GIVE * scale)
