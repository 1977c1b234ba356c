@tool
extends "member.gd"
## The part of a rope's binding that finds the simulation in which it belongs, and takes its turn as the clock.

const Settings := preload("../tuning_2d.gd")
const Simulation := preload("simulation.gd")
const World := preload("../world_2d.gd")

var simulation: Simulation
var engine: Object

var _rope: Settings
## A physics key, the walls, the mask or the group have changed.
var _are_surroundings_stale := false
var _has_walls := false
## It has a simulation to itself for a reason that may pass.
var _is_away := false
## The physics frame in which the game last did something to it.
var _stirred_at := 0


## Makes its scripts run in the next frames. Call it after any change.
func stir() -> void:
	_stirred_at = Engine.get_physics_frames()
	if simulation != null:
		simulation.crowd.stir(self)


func change_surroundings() -> void:
	_are_surroundings_stale = true
	stir()


## For a node that has begun or ceased to get frames.
func change_processing() -> void:
	if simulation == null:
		return
	simulation.choose_clock(self)
	if simulation.kind != Simulation.OFF_SCREEN:
		simulation.crowd.stir(self)


func move_out() -> void:
	join(_find_simulation())


func can_be_clock() -> bool:
	return _rope.call(&"is_in_play") and _rope.can_process()


func set_clock(is_on: bool) -> void:
	_rope.set_physics_process_internal(is_on)
	_rope.set_process_internal(is_on)


## A rope that has been by itself first moves to the simulation where it now belongs.
func tick(seconds: float) -> void:
	if simulation.is_private and not (_rope.is_physics_processing() and can_be_clock()):
		return
	if simulation.is_private and (_is_away or _are_surroundings_stale) and can_share():
		_is_away = false
		_read_surroundings()
		var shared := _find_simulation()
		# The rope must neither miss this frame's step nor take it twice.
		if shared.has_ticked() or simulation.has_ticked():
			shared.tick(seconds)
			simulation.tick(seconds)
		join(shared)
	if simulation != null:
		simulation.tick(seconds)


func advance_alone(seconds: float) -> void:
	if not simulation.is_private:
		_read_surroundings()
		join(_new_private(true))
	stir()
	simulation.advance(seconds)


func refresh() -> bool:
	if _has_walls or _are_surroundings_stale:
		_read_surroundings()
		if surroundings != simulation.surroundings:
			return true
	return not simulation.is_private and not may_stay()


func can_share() -> bool:
	if not _rope.is_physics_processing() or not _rope.is_inside_tree():
		return false
	if not _rope.can_process() and not (simulation != null and simulation.is_stepped_by_hand()):
		return false
	return _rope.solver != Settings.Solver.CLASSIC or World.above(_rope) != null


func may_stay() -> bool:
	return can_share() and (simulation.world != null or is_knotted or _rope.solver == simulation.kind)


func _read_surroundings() -> void:
	_are_surroundings_stale = false
	if _rope.is_inside_tree():
		surroundings = _rope.call(&"get_surroundings")
		_has_walls = Array(surroundings[0]).any(is_finite)


func _find_simulation() -> Simulation:
	if not can_share():
		return _new_private()
	var world := World.above(_rope)
	if world != null and world.simulation.suits(self):
		return world.simulation
	if world != null and not Engine.is_editor_hint():
		var why := "It differs from the other ropes in %s." % Simulation.SURROUNDINGS
		push_warning("%s is not stepped or saved with %s. %s" % [_rope.name, world.name, why])
	if _rope.solver == Settings.Solver.CLASSIC:
		return _new_private()
	return Simulation.shared_by(surroundings, _rope.solver)


func _new_private(is_by_hand := false) -> Simulation:
	_is_away = not can_share() or is_by_hand
	var made := Simulation.new()
	made.is_private = true
	return made
