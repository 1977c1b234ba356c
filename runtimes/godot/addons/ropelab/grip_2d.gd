class_name RopelabGrip2D
extends Node2D
## Lets its parent [CharacterBody2D] hang from ropes, climb them and stand on them. Put it where the hands are.
##
## The parent's script adds gravity and calls [method CharacterBody2D.move_and_slide] as ever. Later in the same
## physics frame, the rope corrects its position and its velocity. So, to swing, add to the velocity and do not set it.

const Deck := preload("core/deck.gd")
const Footing := preload("core/footing.gd")
const Grasp := preload("core/grasp.gd")
const Passes := preload("core/passes.gd")
const Rope := preload("rope_2d.gd")
const Simulation := preload("core/simulation.gd")

## On a rope the parent snaps to the floor from at least this many px, since the rope gives way under it.
const SNAP := 8.0
## It can also walk up a slope of this many degrees, since a loaded bridge is steep at its ends.
const STEEPEST := 75.0
## For so many seconds after letting go, [method grab] passes over that rope, so that a jump gets clear of it.
const REGRAB_DELAY := 0.3

## What the ropes feel of the parent.
@export_range(0.001, 1000.0, 0.001, "or_greater", "exp", "suffix:kg") var mass := 70.0:
	set(value):
		if value > 0.0 and value <= 1e6:
			mass = value
		else:
			push_error("%s: mass must be above 0 and at most 1e6, and not %s" % [name, value])
## How near a rope must be for [method grab].
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var reach := 32.0

## Above 0 climbs up, and below 0 down, in px/s.
var climb_speed := 0.0

var _body: CharacterBody2D
var _held: Rope
var _grasp: Grasp
var _since_let_go := INF
var _stood_on: Rope
var _footing: Footing
var _own_snap := 0.0
var _own_steepest := 0.0


func _init() -> void:
	# After the parent has moved, and before the ropes are stepped.
	process_physics_priority = Simulation.PRIORITY - 1


func _enter_tree() -> void:
	_body = get_parent() as CharacterBody2D
	if _body == null:
		push_error("%s must be a child of a CharacterBody2D" % name)
		return
	_body.add_to_group(Passes.CHARACTER_GROUP)


func _exit_tree() -> void:
	let_go()
	_stand_on(null)
	if _body != null:
		_body.remove_from_group(Passes.CHARACTER_GROUP)


func _physics_process(delta: float) -> void:
	if _body == null:
		return
	_since_let_go += delta
	if is_holding():
		_grasp.mass = mass
		_grasp.climb_speed = climb_speed
	var hit := _body.move_and_collide(-_body.up_direction * SNAP, true) if _body.is_on_floor() else null
	var deck := hit.get_collider() as Deck if hit != null else null
	_stand_on(deck.get_parent() as Rope if deck != null else null)
	if _footing != null:
		_footing.mass = mass
		# Under its middle. The point of contact would jump from one corner of a box to the other.
		var drop := (hit.get_position() - _body.global_position).project(_body.up_direction)
		_footing.along = _stood_on.get_along(_body.global_position + drop)


## Takes hold of the nearest rope within [member reach], and says whether there was one.
## It passes over the rope that the parent stands on, and one that it has only just let go of.
func grab() -> bool:
	var nearest: Rope
	var least := reach
	for rope: Rope in get_tree().get_nodes_in_group(Rope.GROUP):
		if rope == get_floor_rope() or (is_same(rope, _held) and _since_let_go < REGRAB_DELAY):
			continue
		if rope.can_be_grabbed and rope.is_running() and rope.get_world_2d() == get_world_2d():
			var distance := rope.get_position_along(rope.get_along(global_position)).distance_to(global_position)
			if distance <= least:
				least = distance
				nearest = rope
	if nearest != null:
		hold(nearest, nearest.get_along(global_position))
	return nearest != null


## Takes hold of a rope, a share [param along] of the way from node 0. From afar the parent glides there.
func hold(rope: Rope, along := 1.0) -> void:
	let_go()
	if _body == null or rope == null or rope.get_binding() == null or not (along >= 0.0 and along <= 1.0):
		push_error("%s: cannot hold %s at %s of its length" % [name, rope, along])
		return
	_held = rope
	_grasp = Grasp.new(_body, self, rope, along)
	_grasp.mass = mass
	rope.get_binding().add_guest(_grasp)


## The parent keeps the velocity that it has. To jump off, add to that.
func let_go() -> void:
	if is_holding():
		_held.get_binding().remove_guest(_grasp)
		_since_let_go = 0.0
	_grasp = null


## It also lets go if the rope restarts or is freed, or if the parent is teleported.
func is_holding() -> bool:
	return _grasp != null and _grasp.simulation != null


## The rope that it holds, or null.
func get_rope() -> Rope:
	return _held if is_holding() else null


## Where it holds that rope, from 0 at node 0 to 1 at the last node.
func get_along() -> float:
	return _grasp.along if is_holding() else 0.0


## The rope that the parent stands on, or null.
func get_floor_rope() -> Rope:
	return _stood_on if _footing != null and _footing.simulation != null else null


func _stand_on(rope: Rope) -> void:
	if rope != null and rope == get_floor_rope():
		return
	if get_floor_rope() != null:
		_stood_on.get_binding().remove_guest(_footing)
	if _footing != null:
		_body.floor_snap_length = _own_snap
		_body.floor_max_angle = _own_steepest
	_footing = null
	_stood_on = rope
	if rope != null and rope.get_binding() != null:
		_own_snap = _body.floor_snap_length
		_body.floor_snap_length = maxf(_own_snap, SNAP)
		_own_steepest = _body.floor_max_angle
		_body.floor_max_angle = maxf(_own_steepest, deg_to_rad(STEEPEST))
		_footing = Footing.new(_body)
		rope.get_binding().add_guest(_footing)
