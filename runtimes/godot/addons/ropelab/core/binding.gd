@tool
extends "member.gd"
## Keeps a [RopelabRope2D] and its rope in an engine in step, and finds the simulation that it belongs in.

@warning_ignore_start("unsafe_method_access")

const Engines := preload("engines.gd")
const Hold := preload("hold.gd")
const Holds := preload("holds.gd")
const Settings := preload("../tuning_2d.gd")
const Simulation := preload("simulation.gd")
const World := preload("../world_2d.gd")

## The level is read this many px beyond where the rope is heading.
const CLEARANCE := 16.0
## Reeling in waits while a body on the rope is held back by this many px, as a winch would stall.
const STALL_SLIP := 2.0

var simulation: Simulation
var engine: Object
## The holds that come from the rope's children and targets.
var holds: Dictionary[int, Hold] = {}
## Those must be read again.
var are_holds_stale := false
## The walls, the mask or the group have changed.
var are_surroundings_stale := false

var _rope: Settings
## Every hold, those of characters included.
var _all: Array[Hold] = []
var _guests: Array[Hold] = []
var _start_count := 0
var _revision := -1
var _tuned_revision := -1
var _has_walls := false
var _reel_speed := 0.0
## It has a simulation to itself for a reason that may pass.
var _is_away := false


func _init(rope: Settings) -> void:
	node = rope
	_rope = rope


## Starts afresh along a global path. With a [param length], the links are resized to give that.
func start(path: PackedVector2Array, count: int, length: float) -> void:
	var before := simulation
	leave()
	_read_surroundings()
	_start_count = count
	holds = Holds.read(_rope, count, {})
	_all.assign(holds.values())
	var drawn := 0.0
	for i in path.size() - 1:
		drawn += path[i].distance_to(path[i + 1])
	var tuned := length if length >= 0.0 else _rope.spring_equilibrium * (count - 1)
	var places := Holds.start_places(holds, count, maxf(tuned, drawn))
	_enter(before if before != null and before.is_private and not can_share() else _find_simulation())
	id = engine.add_rope(_rope, path, places, _rope.preset_rope if length < 0.0 else Engines.NONE)
	if id == Engines.NONE:
		leave()
		return
	if length >= 0.0:
		engine.set_rest_length(id, length)
	simulation.preview_left = Simulation.PREVIEW_SECONDS
	_tuned_revision = _rope.revision
	_attach_holds()
	for hold in _all:
		hold.teleport(Vector2.ZERO)


func leave() -> void:
	if simulation == null:
		return
	for hold: Hold in holds.values() + _guests:
		hold.detach()
	_guests = []
	_all = []
	if id != Engines.NONE:
		engine.remove_rope(id)
	simulation.remove(self)
	is_knotted = false
	simulation = null
	engine = null
	id = Engines.NONE


func join(other: RefCounted) -> void:
	var old := simulation
	var next := other as Simulation
	if old == null or next == old or not next.suits(self):
		return
	for hold in _all:
		hold.detach()
	old.remove(self)
	_enter(next)
	var copy: int = engine.add_copy_of(old.engine, id)
	if copy == Engines.NONE:
		simulation.remove(self)
		_enter(_new_private())
		copy = engine.add_copy_of(old.engine, id)
	old.engine.remove_rope(id)
	id = copy
	engine.reel(id, 0.0)
	holds = Holds.read(_rope, engine.get_node_count(id), {})
	_attach_holds()


func move_out() -> void:
	join(_find_simulation())


## Steps the simulation if this is the first rope to ask, after moving to the simulation where it now belongs.
func tick(seconds: float) -> void:
	var may_return := simulation.is_private and (_is_away or _rope.revision != _revision)
	var is_misplaced := (
		not simulation.is_private and simulation.world == null and simulation.is_for_free_ropes != _is_free()
	)
	if (may_return or is_misplaced) and can_share():
		_is_away = false
		_read_surroundings()
		var shared := _find_simulation()
		# The rope must neither miss this frame's step nor take it twice.
		if shared.has_ticked() or simulation.has_ticked():
			shared.tick(seconds)
			simulation.tick(seconds)
		join(shared)
	if simulation == null:
		return
	var stepped := simulation
	stepped.tick(seconds)
	if simulation != stepped and simulation != null:
		simulation.tick(seconds)


func advance_alone(seconds: float) -> void:
	if not simulation.is_private:
		_read_surroundings()
		join(_new_private(true))
	simulation.advance(seconds)


## For an end whose target or offset has changed.
func release_end(end: int) -> void:
	if holds.has(end):
		holds[end].detach()
		_all.erase(holds[end])
		holds.erase(end)
	are_holds_stale = true


func add_guest(hold: Hold) -> void:
	_guests.append(hold)
	_all.append(hold)
	hold.attach(simulation, id)


func remove_guest(hold: Hold) -> void:
	_guests.erase(hold)
	_all.erase(hold)
	hold.detach()


func teleport(offset: Vector2) -> void:
	engine.teleport(id, offset)
	for hold in _all:
		hold.teleport(offset)


func refresh() -> bool:
	if _rope.revision != _revision or _has_walls or are_surroundings_stale:
		_read_surroundings()
		if surroundings != simulation.surroundings:
			return true
	return not simulation.is_private and not can_share()


func can_share() -> bool:
	if not _rope.is_physics_processing() or not _rope.is_inside_tree():
		return false
	if not _rope.can_process() and not (simulation != null and simulation.is_stepped_by_hand()):
		return false
	return _rope.solver == Settings.Solver.IMPLICIT or World.above(_rope) != null


func before_step(seconds: float) -> void:
	if _rope.revision != _tuned_revision:
		_tuned_revision = _rope.revision
		engine.retune(id, _rope)
	if are_holds_stale:
		_read_holds()
	var slip := 0.0
	var reach := _rope.radius
	for hold in _all:
		if not hold.before_step(seconds):
			hold.detach()
			are_holds_stale = true
		slip = maxf(slip, hold.slip)
		reach = maxf(reach, hold.reach)
	if are_holds_stale:
		_read_holds()
	var speed: float = _rope.get(&"reel_speed")
	if speed != _reel_speed or speed < 0.0:
		_reel_speed = speed if is_finite(speed) and (speed > 0.0 or slip < STALL_SLIP) else 0.0
		engine.reel(id, _reel_speed)
	var bounds: Rect2 = engine.get_bounds(id, 2.0 * seconds)
	for guest in _guests:
		bounds = guest.include_goal(bounds)
	region.cover(bounds.grow(reach + CLEARANCE))


func after_step(seconds: float) -> void:
	for hold in _all:
		hold.after_step(seconds)
	_rope.queue_redraw()


func hear(event: Array) -> void:
	if event[0] == "broke":
		for hold: Hold in _all.duplicate():
			hold.hear(event)
	elif event[1] == id and event[0] == "torn":
		_rope.emit_signal(&"torn", event[2], event[3])
	elif event[1] == id:
		push_warning("%s diverged: %s" % [_rope.name, event[2]])
		_rope.emit_signal.call_deferred(&"diverged", event[2])


func save_state() -> Dictionary:
	var named := {}
	for key: int in holds:
		if key not in Holds.ENDS and is_instance_id_valid(key):
			named[(instance_from_id(key) as Node).name] = holds[key].save_state()
	var guests := _guests.map(func(guest: Hold) -> Dictionary: return guest.save_state())
	return {"id": id, "holds": named, "guests": guests, "reel_speed": _reel_speed, "count": _start_count}


func forget() -> void:
	for hold in _all:
		hold.detach(false)
	_guests = []
	_all = []
	holds = {}


func load_state(state: Dictionary) -> void:
	id = state.id if state.has("id") and engine.claim_rope(state.id) else Engines.NONE
	_tuned_revision = -1
	_reel_speed = state.get("reel_speed", 0.0)
	_start_count = state.get("count", 0)


func hold_again(state: Dictionary) -> void:
	if id == Engines.NONE:
		_rope.call(&"restart")
		return
	var named: Dictionary = state.holds.duplicate()
	# A child keeps the number that its node had at the start, however much a spool has wound in since.
	holds = Holds.read(_rope, maxi(engine.get_node_count(id), _start_count), {})
	_all.assign(holds.values())
	for key: int in holds:
		var child_name := (instance_from_id(key) as Node).name if key not in Holds.ENDS else &""
		holds[key].attach(simulation, id, named.get(child_name, {}))
		holds[key].teleport(Vector2.ZERO)
		named.erase(child_name)
	# What is left was saved for nodes that have gone, for characters and for the pointer.
	for saved: Dictionary in named.values() + state.guests:
		if saved.get("attachment", Engines.NONE) != Engines.NONE:
			engine.detach(saved.attachment)
		elif saved.has("load"):
			engine.set_load(id, saved.load, 0.0, 0.0)
		elif saved.has("pointer"):
			engine.let_go()
		elif saved.has("grip") and _rope.has_node(saved.grip):
			_rope.get_node(saved.grip).hold(_rope, saved.along)
	_rope.queue_redraw()


func _read_surroundings() -> void:
	_revision = _rope.revision
	are_surroundings_stale = false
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
	return (
		Simulation.shared_by(surroundings, _is_free()) if _rope.solver == Settings.Solver.IMPLICIT else _new_private()
	)


## Whether it has nothing to do with any body or other rope, but for meeting the level.
func _is_free() -> bool:
	if is_knotted or is_platform or _rope.self_collision:
		return false
	for hold in _all:
		if hold.joins_something():
			return false
	return true


func _new_private(is_by_hand := false) -> Simulation:
	_is_away = not can_share() or is_by_hand
	var made := Simulation.new()
	made.is_private = true
	return made


func _enter(next: Simulation) -> void:
	simulation = next
	engine = next.engine
	_reel_speed = 0.0
	next.add_rope(self)


func _attach_holds() -> void:
	_all.assign(holds.values() + _guests)
	for hold in _all:
		if hold.simulation == null:
			hold.attach(simulation, id)


## Makes again the holds that have been detached as outdated, and keeps the rest.
func _read_holds() -> void:
	are_holds_stale = false
	for key: int in holds.keys():
		if holds[key].simulation == null:
			holds.erase(key)
	_guests = _guests.filter(func(guest: Hold) -> bool: return guest.simulation != null)
	var before := holds
	holds = Holds.read(_rope, engine.get_node_count(id), before)
	for key: int in before:
		if not holds.has(key):
			before[key].detach()
	_attach_holds()
