@tool
extends RefCounted
## One world of an engine, with the ropes, the bodies and the part of the level that are in it.
##
## Ropes share a simulation if they have the same [constant SURROUNDINGS]. Whichever of them is first to be processed
## in a frame steps them all.
##
## A body that holds a rope is solid to no rope of that simulation, since they all meet the same obstacles. So the
## ropes that are joined to nothing have a simulation of their own, in which it is solid.

@warning_ignore_start("unsafe_method_access")

const Engines := preload("engines.gd")
const HungBody := preload("hung_body.gd")
const Level := preload("level.gd")
const Member := preload("member.gd")
const Region := preload("region.gd")
const Server := preload("server.gd")
const Simulation := preload("simulation.gd")

const SURROUNDINGS := "gravity, wind, step rate, scale, self collision, walls, collision mask or obstacle group"
## Later than a game's own scripts, so that the ropes have the last word on the velocity of a body.
const PRIORITY := 1000
## The most time, in seconds, that one step makes up.
const MOST_CATCH_UP := 0.25
## How long the editor plays after a change.
const PREVIEW_SECONDS := 5.0

## The simulations of ropes that are under no [RopelabWorld2D].
static var _shared: Array[WeakRef] = []

var engine := Engines.create()
var is_native := Engines.is_native()
var level := Level.new(engine)
var surroundings := []
var ropes: Array[Member] = []
var parts: Array[Member] = []
var bodies: Dictionary[RID, HungBody] = {}
## It has one rope, which is paused, is advanced by hand, or could blow up and stop the rest.
var is_private := false
## It is shared by the ropes that are joined to nothing.
var is_for_free_ropes := false
## The [RopelabWorld2D] that it belongs to, if any.
var world: Node2D
## The instance id of the hold that has the engine's one pointer, or 0.
var pointer_owner := 0
var preview_left := PREVIEW_SECONDS
var pixels_per_metre := 100.0
var made_in_frame := Engine.get_physics_frames()

var _gravity := 0.0
var _frame := -1
var _regions: Array[Region] = []
var _has_unclaimed := true


static func shared_by(wanted: Array, for_free_ropes: bool) -> Simulation:
	_shared = _shared.filter(func(weak: WeakRef) -> bool: return weak.get_ref() != null)
	for weak in _shared:
		var simulation: Simulation = weak.get_ref()
		if simulation.surroundings == wanted and simulation.is_for_free_ropes == for_free_ropes:
			return simulation
	var made := new()
	made.is_for_free_ropes = for_free_ropes
	_shared.append(weakref(made))
	return made


func suits(rope: Member) -> bool:
	return ropes.is_empty() or rope.surroundings == surroundings


func add_rope(rope: Member) -> void:
	if ropes.is_empty():
		_take_surroundings(rope)
	ropes.append(rope)
	_regions.append(rope.region)


func add_part(part: Member) -> void:
	parts.append(part)
	_regions.append(part.region)


func remove(member: Member) -> void:
	ropes.erase(member)
	parts.erase(member)
	_regions.erase(member.region)
	level.release(member.region)


## Counts one more rope on a body. Only the extension, with every rope Implicit, can turn it.
func hang(body: RID, cord: HungBody.Cord) -> HungBody:
	if not bodies.has(body):
		bodies[body] = HungBody.new(engine, body, is_native)
	bodies[body].cords.append(cord)
	level.count_holder(body, 1)
	return bodies[body]


func unhang(body: RID, cord: HungBody.Cord, is_in_engine: bool) -> void:
	var hung := bodies[body]
	hung.cords.erase(cord)
	level.count_holder(body, -1)
	if hung.cords.is_empty():
		bodies.erase(body)
		if is_in_engine and hung.stand_in != Engines.NONE:
			engine.remove_body(hung.stand_in)


## Steps once in each physics frame, however many ropes ask.
func tick(seconds: float) -> void:
	if has_ticked() or is_stepped_by_hand():
		return
	_frame = Engine.get_physics_frames()
	if Engine.is_editor_hint():
		preview_left -= seconds
	if preview_left > 0.0:
		advance(seconds)


func has_ticked() -> bool:
	return _frame == Engine.get_physics_frames()


func is_stepped_by_hand() -> bool:
	return is_instance_valid(world) and not world.is_physics_processing()


func advance(seconds: float) -> void:
	if not seconds > 0.0:
		return
	seconds = minf(seconds, MOST_CATCH_UP)
	_regroup()
	var has_platform := false
	for rope in ropes:
		rope.before_step(seconds)
		has_platform = has_platform or rope.is_platform
	level.ignores_characters = has_platform
	for part in parts:
		part.before_step(seconds)
	if not bodies.is_empty():
		if not Server.is_readable():
			push_error("ropelab: with physics on its own thread, advance a rope with a body in _physics_process")
			return
		Server.catch_up(surroundings[1])
	for body in bodies:
		bodies[body].hand_in(seconds, _gravity)
	level.update(_regions)
	if _has_unclaimed:
		_has_unclaimed = false
		engine.remove_unclaimed()
	engine.advance(seconds)
	level.show_driven()
	for body in bodies:
		bodies[body].answer(seconds, level)
	for rope in ropes:
		rope.after_step(seconds)
	for part in parts:
		part.after_step(seconds)
	report_events()


## It is called only between steps, so a listener may change anything.
func report_events() -> void:
	for event: Array in engine.take_events():
		for rope: Member in ropes.duplicate():
			if rope in ropes:
				rope.hear(event)


## The engine's bytes, and what the nodes need in order to find their things in them again.
func save_state() -> Dictionary:
	var members := {}
	for member: Member in ropes + parts:
		members[world.get_path_to(member.node)] = member.save_state().merged({"region": member.region.rect})
	var stand_ins := bodies.values().map(func(body: HungBody) -> int: return body.stand_in)
	return {"engine": engine.to_bytes(), "members": members, "stand_ins": stand_ins, "frame": level.frame}


## Returns what is wrong with the state, or nothing. If anything is, it changes nothing.
func load_state(state: Dictionary) -> String:
	var fault: String = engine.load_bytes(state.engine)
	if not fault.is_empty():
		return fault
	for stand_in: int in state.stand_ins:
		if stand_in != Engines.NONE:
			engine.remove_body(stand_in)
	var members: Dictionary = state.members
	level.forget(_regions)
	for rope in ropes:
		rope.forget()
	for member: Member in ropes + parts:
		var saved: Dictionary = members.get(world.get_path_to(member.node), {})
		member.region.move_to(saved.get("region", Rect2()))
		member.load_state(saved)
	# One that restarts leaves the list and joins it again.
	for rope: Member in ropes.duplicate():
		rope.hold_again(members.get(world.get_path_to(rope.node), {}))
	if not ropes.is_empty():
		_take_surroundings(ropes[0])
	level.frame = state.frame
	level.start_over(_regions)
	engine.remove_unclaimed()
	return ""


## If all the ropes have changed their surroundings alike, so does the world. Otherwise those that differ leave.
func _regroup() -> void:
	var has_changed := false
	for rope in ropes:
		has_changed = rope.refresh() or has_changed
	if not has_changed:
		return
	var staying := ropes.filter(func(rope: Member) -> bool: return is_private or rope.can_share())
	if not staying.is_empty() and not staying.any(suits):
		_take_surroundings(staying[0])
	for rope: Member in ropes.duplicate():
		if rope not in staying or rope.surroundings != surroundings:
			rope.move_out()


func _take_surroundings(rope: Member) -> void:
	surroundings = rope.surroundings
	_gravity = rope.node.get(&"gravity")
	pixels_per_metre = rope.node.get(&"pixels_per_metre")
	engine.set_surroundings(rope.node, surroundings[0])
	level.choose(surroundings[1], surroundings[2], surroundings[3])
