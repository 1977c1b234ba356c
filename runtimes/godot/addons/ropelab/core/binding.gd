# gdlint: disable=max-public-methods
@tool
extends "tenant.gd"
## Keeps a [RopelabRope2D] and its rope in an engine in step.

@warning_ignore_start("unsafe_method_access")

const Ball := preload("ball.gd")
const Engines := preload("engines.gd")
const Hold := preload("hold.gd")
const Holds := preload("holds.gd")
const Passes := preload("passes.gd")
const Pin := preload("pin.gd")
const Rooting := preload("rooting.gd")
const Screen := preload("screen.gd")

## Reeling in waits while a body on the rope is held back by this many px, as a winch would stall.
const STALL_SLIP := 2.0
## A rope is not paused off screen for this many frames after the game has done something to it.
const FRAMES_BEFORE_PAUSE := 60

## The holds that come from the rope's children and targets.
var holds: Dictionary[int, Hold] = {}

## Every hold, those of characters included.
var _all: Array[Hold] = []
var _guests: Array[Hold] = []
var _rooting := Rooting.new()
var _are_holds_stale := false
var _is_material_stale := false
var _start_count := 0
var _reel_speed := 0.0
## It passes through characters, since they can stand on it.
var _is_platform := false
## How far the rope and its holds stick out from its nodes, in px.
var _reach := 0.0


func _init(rope: Settings) -> void:
	node = rope
	_rope = rope


## Starts afresh along a path in the rope's own space. With a [param length], the links are resized to give that.
func start(path: PackedVector2Array, count: int, length: float) -> void:
	var before := simulation
	leave()
	_read_surroundings()
	_start_count = count
	_rooting.forget()
	_rooting.is_strand = _rope.call(&"is_strand")
	holds = Holds.read(_rope, count, _rooting, {})
	_all.assign(holds.values())
	# A path that lay_between has made is already where it must be.
	path = _rooting.lay(_rope, path, Holds.find_root(holds) if length < 0.0 else null)
	var drawn := 0.0
	for i in path.size() - 1:
		drawn += path[i].distance_to(path[i + 1])
	var layout: Dictionary = _rope.call(&"get_layout")
	var tuned := length if length >= 0.0 else 0.0 if layout.is_drawn else _rope.spring_equilibrium * (count - 1)
	var places := Holds.start_places(holds, count, maxf(tuned, drawn))
	_enter(before if before != null and before.is_private and not can_share() else _find_simulation())
	layout.merge({"path": path, "holds": places, "place": _rope.preset_rope if length < 0.0 else Engines.NONE})
	id = engine.add_rope(_rope, layout)
	if id == Engines.NONE:
		leave()
		return
	if length >= 0.0:
		engine.set_rest_length(id, length)
	simulation.preview_left = Simulation.PREVIEW_SECONDS
	_is_material_stale = false
	must_settle = _rope.get(&"starts_settled")
	stir()
	_send_air()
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
	_set_platform(false)
	simulation.remove(self)
	if id != Engines.NONE:
		engine.remove_rope(id)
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
	_set_platform(false)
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
	_send_air()
	holds = Holds.read(_rope, engine.get_node_count(id), _rooting, {})
	_attach_holds()
	if simulation.kind == Simulation.OFF_SCREEN:
		simulation.crowd.put_away(self)


## For a physics key that has changed. A new wind is cheap, since a game may set it on every rope in every frame.
func retune(key: StringName) -> void:
	if key not in Settings.AIR_KEYS:
		_is_material_stale = true
		change_surroundings()
	elif simulation != null:
		_send_air()


## For a child that has come, gone or changed.
func change_holds() -> void:
	_are_holds_stale = true
	stir()


## For an end whose target or offset has changed.
func release_end(end: int) -> void:
	if holds.has(end):
		holds[end].detach()
		_all.erase(holds[end])
		holds.erase(end)
	change_holds()


func add_guest(hold: Hold) -> void:
	come_back()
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


## Ends any pause off screen at once.
func come_back() -> void:
	stir()
	if simulation.kind == Simulation.OFF_SCREEN:
		move_out()


func before_step(seconds: float) -> void:
	_read_changes()
	var slip := 0.0
	_reach = _rope.radius
	for hold in _all:
		if not hold.before_step(seconds):
			hold.detach()
			_are_holds_stale = true
		slip = maxf(slip, hold.slip)
		_reach = maxf(_reach, hold.reach)
	_read_changes()
	var speed: float = _rope.get(&"reel_speed")
	if speed != _reel_speed or speed < 0.0:
		_reel_speed = speed if is_finite(speed) and (speed > 0.0 or slip < STALL_SLIP) else 0.0
		engine.reel(id, _reel_speed)
	var bounds: Rect2 = engine.get_bounds(id, 2.0 * seconds)
	for guest in _guests:
		bounds = guest.include_goal(bounds)
	var swing: float = engine.get_rest_length(id) if must_settle else 0.0
	region.cover(bounds.grow(_reach + CLEARANCE + swing))


func after_step(seconds: float) -> void:
	for hold in _all:
		hold.after_step(seconds)
	_rope.get_view().end_frame()


func before_settling() -> void:
	if not _carries_a_body():
		before_step(0.0)


## Godot's own bodies would not come along, so a rope that carries one is left as it is.
func settle() -> void:
	if not _carries_a_body():
		engine.settle_rope(id)
		for hold in _all:
			hold.teleport(Vector2.ZERO)
		redraw()


func redraw() -> void:
	_rope.queue_redraw()


func rest() -> bool:
	if not _is_left_alone() or not _rope.get_view().is_still():
		return false
	var has_weight := _all.any(func(hold: Hold) -> bool: return hold is Ball)
	var is_followed: bool = has_weight or _is_platform or _rope.get_view().is_drawn_by_script()
	if is_followed and not engine.is_asleep(id):
		return false
	# With an empty rectangle, the engine reports it as soon as it wakes.
	engine.watch(get_instance_id(), [id], Rect2() if is_followed else region.rect.grow(-_reach - CLEARANCE))
	if not is_followed:
		_rope.get_view().hand_to_engine()
	return true


func may_pause() -> bool:
	if Engine.get_physics_frames() < _stirred_at + FRAMES_BEFORE_PAUSE or not _rope.get(&"pauses_off_screen"):
		return false
	var has_only_pins := not _all.is_empty() and _all.all(func(hold: Hold) -> bool: return hold is Pin)
	var is_alone := not (is_knotted or _is_platform or _rope.self_collision)
	return has_only_pins and is_alone and _is_left_alone() and Screen.is_seen_by_cameras(_rope)


func get_holders() -> Array[Node2D]:
	var holders: Array[Node2D] = []
	for hold in _all:
		if hold is Pin:
			holders.append((hold as Pin).holder)
	if _has_walls:
		holders.append(_rope)
	return holders


func is_concerned(event: Array) -> bool:
	return is_busy if event[0] == "broke" else event[1] == id


func hear(event: Array) -> void:
	if event[0] == "broke":
		for hold: Hold in _all.duplicate():
			hold.hear(event)
	elif event[0] == "torn":
		_rope.emit_signal(&"torn", event[2], event[3])
	else:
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
	_set_platform(false)
	_guests = []
	_all = []
	holds = {}


func load_state(state: Dictionary) -> void:
	id = state.id if state.has("id") and engine.claim_rope(state.id) else Engines.NONE
	_is_material_stale = true
	must_settle = false
	_reel_speed = state.get("reel_speed", 0.0)
	_start_count = state.get("count", 0)


func hold_again(state: Dictionary) -> void:
	if id == Engines.NONE:
		_rope.call(&"restart")
		return
	_send_air()
	var named: Dictionary = state.holds.duplicate()
	# A child keeps the number that its node had at the start, however much a spool has wound in since.
	holds = Holds.read(_rope, maxi(engine.get_node_count(id), _start_count), _rooting, {})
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


func _read_changes() -> void:
	if _is_material_stale or _are_holds_stale:
		_rooting.is_strand = _rope.call(&"is_strand")
	if _is_material_stale:
		_is_material_stale = false
		engine.retune(id, _rope)
	if _are_holds_stale:
		_read_holds()
	_set_platform(_rope.get(&"platform_layer") != 0)


func _send_air() -> void:
	engine.set_air(id, _rope.gravity, _rope.wind, _rope.gust, _rope.gust_seconds, _rope.gust_size)


func _set_platform(is_platform: bool) -> void:
	if is_platform and not _is_platform:
		simulation.passes.add(Passes.CHARACTERS, id)
	elif _is_platform and not is_platform:
		simulation.passes.remove(Passes.CHARACTERS, id)
	_is_platform = is_platform


func _carries_a_body() -> bool:
	return _all.any(func(hold: Hold) -> bool: return hold.carries_a_body())


func _is_left_alone() -> bool:
	return _rope.get(&"reel_speed") == 0.0 and _all.all(func(hold: Hold) -> bool: return hold.can_rest())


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
	_are_holds_stale = false
	for key: int in holds.keys():
		if holds[key].simulation == null:
			holds.erase(key)
	_guests = _guests.filter(func(guest: Hold) -> bool: return guest.simulation != null)
	var before := holds
	holds = Holds.read(_rope, engine.get_node_count(id), _rooting, before)
	for key: int in before:
		if not holds.has(key):
			before[key].detach()
	_attach_holds()
