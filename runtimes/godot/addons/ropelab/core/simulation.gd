@tool
extends RefCounted
## One world of an engine, with the ropes, the bodies and the part of the level that are in it.
##
## Ropes share a simulation if they have the same [constant SURROUNDINGS] and solver. The node of one of them is the
## clock that steps them all. In a frame, scripts run only for the members that are busy: see [code]crowd.gd[/code].

@warning_ignore_start("unsafe_method_access")

const Crowd := preload("crowd.gd")
const Engines := preload("engines.gd")
const HungBody := preload("hung_body.gd")
const Level := preload("level.gd")
const Member := preload("member.gd")
const Passes := preload("passes.gd")
const Screen := preload("screen.gd")
const Server := preload("server.gd")
const Simulation := preload("simulation.gd")
const Zones := preload("zones.gd")

const SURROUNDINGS := "step rate, scale, self collision, walls, collision mask or obstacle group"
## Later than a game's own scripts, so that the ropes have the last word on the velocity of a body.
const PRIORITY := 1000
## The most time, in seconds, that one step makes up.
const MOST_CATCH_UP := 0.25
## How long the editor plays after a change.
const PREVIEW_SECONDS := 5.0
## The [member kind] of the simulation that is never stepped, in which ropes wait while they are far off screen.
const OFF_SCREEN := -1
## Each rope is checked for being far off screen once in this many frames, and at most so many leave in one.
const FRAMES_PER_SWEEP := 30
const MAX_LEAVERS := 4

## The simulations of ropes that are under no [RopelabWorld2D].
static var _shared: Array[WeakRef] = []
static var _sent_back_in := -1

var engine := Engines.create()
var is_native := Engines.is_native()
var level := Level.new(engine)
var passes := Passes.new()
var crowd := Crowd.new(engine)
var surroundings := []
var ropes: Array[Member] = []
var parts: Array[Member] = []
var bodies: Dictionary[RID, HungBody] = {}
## It has one rope, which is paused, is advanced by hand, or could blow up and stop the rest. Or it has one field.
var is_private := false
## If it is shared: the solver of its ropes, or [constant OFF_SCREEN].
var kind := 0
## The [RopelabWorld2D] that it belongs to, if any.
var world: Node2D
## The instance id of the hold that has the engine's one pointer, or 0.
var pointer_owner := 0
var preview_left := PREVIEW_SECONDS
var pixels_per_metre := 100.0
var made_in_frame := Engine.get_physics_frames()

var _zones := Zones.new(engine)
var _screen := Screen.new()
var _clock: Member
var _frame := -1
var _swept := 0
var _has_unclaimed := true


static func shared_by(wanted: Array, wanted_kind: int) -> Simulation:
	_shared = _shared.filter(func(weak: WeakRef) -> bool: return weak.get_ref() != null)
	for weak in _shared:
		var simulation: Simulation = weak.get_ref()
		if simulation.surroundings == wanted and simulation.kind == wanted_kind:
			return simulation
	var made := new()
	made.kind = wanted_kind
	_shared.append(weakref(made))
	return made


func suits(rope: Member) -> bool:
	return ropes.is_empty() or rope.surroundings == surroundings


func add_rope(rope: Member) -> void:
	if ropes.is_empty():
		take_surroundings(rope)
	ropes.append(rope)
	crowd.stir(rope)
	choose_clock(rope)


func add_part(part: Member) -> void:
	parts.append(part)
	crowd.stir(part)


func remove(member: Member) -> void:
	ropes.erase(member)
	parts.erase(member)
	crowd.remove(member)
	level.release(member.region)
	if member == _clock:
		_replace_clock(null)
		choose_clock()


## Makes sure that the clock is a rope that gets frames, if any does. Only a [param candidate] may have begun to.
func choose_clock(candidate: Member = null) -> void:
	if _clock != null and _clock.can_be_clock():
		return
	for rope: Member in [candidate] if candidate != null and _clock == null else ropes:
		if rope.can_be_clock():
			_replace_clock(rope)
			return
	_replace_clock(null)


## Counts one more rope on a body. Only the extension, with every rope Implicit, can turn it.
func hang(body: RID, cord: HungBody.Cord) -> HungBody:
	if not bodies.has(body):
		bodies[body] = HungBody.new(engine, body, is_native)
	bodies[body].cords.append(cord)
	return bodies[body]


func unhang(body: RID, cord: HungBody.Cord, is_in_engine: bool) -> void:
	var hung := bodies[body]
	hung.cords.erase(cord)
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
	_send_all_back(seconds)
	if kind != OFF_SCREEN and preview_left > 0.0:
		advance(seconds)
		if world == null and not is_private:
			_send_off_screen()


func has_ticked() -> bool:
	return _frame == Engine.get_physics_frames()


func is_stepped_by_hand() -> bool:
	return is_instance_valid(world) and not world.is_physics_processing()


func advance(seconds: float) -> void:
	if not seconds > 0.0:
		return
	seconds = minf(seconds, MOST_CATCH_UP)
	crowd.stir_moved()
	crowd.stir_stopped()
	_regroup(seconds)
	for member in crowd.busy:
		member.before_step(seconds)
		level.cover(member.region)
	if not bodies.is_empty():
		if not Server.is_readable():
			push_error("ropelab: with physics on its own thread, advance a rope with a body in _physics_process")
			return
		Server.catch_up(surroundings[1])
	for body in bodies:
		bodies[body].hand_in(seconds)
	level.update()
	_finish_reading()
	engine.advance(seconds)
	level.obstacles.show_driven()
	for body in bodies:
		bodies[body].answer(seconds, level)
	crowd.end_frame(seconds)
	if not Engine.is_in_physics_frame():
		paint.call_deferred()
	report_events()


## Brings ropes to rest at once, in no time.
func settle(members: Array[Member]) -> void:
	for member in members:
		member.must_settle = true
		crowd.stir(member)
		member.before_settling()
		level.cover(member.region)
	level.search()
	_finish_reading()
	report_events()


## Draws the ropes that have moved. The clock calls this in each frame that is shown.
func paint() -> void:
	var is_smooth := (Engine.get_main_loop() as SceneTree).physics_interpolation and not is_stepped_by_hand()
	if is_smooth:
		for member in crowd.busy:
			member.redraw()
	engine.paint(Engine.get_physics_interpolation_fraction() if is_smooth else 1.0)


## It is called only between steps, so a listener may change anything.
func report_events() -> void:
	for event: Array in engine.take_events():
		for rope: Member in ropes.filter(func(it: Member) -> bool: return it.is_concerned(event)):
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
	level.forget()
	passes.forget()
	_zones.forget()
	for rope in ropes:
		rope.forget()
	for member: Member in ropes + parts:
		var saved: Dictionary = members.get(world.get_path_to(member.node), {})
		crowd.stir(member)
		member.region.move_to(saved.get("region", Rect2()))
		level.cover(member.region)
		member.load_state(saved)
	# One that restarts leaves the list and joins it again.
	for rope: Member in ropes.duplicate():
		rope.hold_again(members.get(world.get_path_to(rope.node), {}))
	if not ropes.is_empty():
		take_surroundings(ropes[0])
	level.frame = state.frame
	level.start_over()
	_has_unclaimed = true
	_finish_reading()
	return ""


## Lets each paused rope go on once a camera is near, or the game has done something to it. Returns those.
func send_back() -> Array[Member]:
	crowd.stir_moved()
	var wanted: Array[Member] = crowd.busy.duplicate()
	if _clock != null:
		_screen.look(_clock.node)
	for rope: Member in ropes if _screen.has_moved() else []:
		if not rope.is_busy and _screen.is_within(rope.region.rect, Screen.NEAR):
			wanted.append(rope)
	for rope: Member in wanted:
		rope.refresh()
		rope.move_out()
	return wanted


func take_surroundings(rope: Member) -> void:
	surroundings = rope.surroundings
	pixels_per_metre = rope.node.get(&"pixels_per_metre")
	engine.set_surroundings(rope.node, surroundings[0])
	if kind != OFF_SCREEN:
		level.choose(surroundings[1], surroundings[2], surroundings[3])


## Once the level has been read: gives the engine the rest of what it must know before it steps.
func _finish_reading() -> void:
	if is_native:
		var space: RID = surroundings[1] if not surroundings.is_empty() else world.get_world_2d().space
		_zones.update(space, level.frame % Level.FRAMES_PER_SEARCH == 0)
	passes.update(engine, level.obstacles)
	if _has_unclaimed:
		_has_unclaimed = false
		engine.remove_unclaimed()
	for member in crowd.busy:
		if member.must_settle:
			member.must_settle = false
			member.settle()


func _replace_clock(next: Member) -> void:
	if _clock != null:
		_clock.set_clock(false)
	_clock = next
	if _clock != null:
		_clock.set_clock(true)


## If all the ropes have changed their surroundings alike, so does the world. Otherwise those that differ leave.
func _regroup(seconds: float) -> void:
	var has_changed := false
	for member in crowd.busy:
		has_changed = member.refresh() or has_changed
	if not has_changed:
		return
	var stays := func(rope: Member) -> bool: return is_private or rope.may_stay()
	var staying := ropes.filter(stays)
	if not staying.is_empty() and not staying.any(suits):
		take_surroundings(staying[0])
	var leaving := ropes.filter(func(rope: Member) -> bool: return not (stays.call(rope) and suits(rope)))
	for rope: Member in leaving:
		rope.move_out()
	# A simulation that has just been made has missed this frame's call.
	for rope: Member in leaving if Engine.is_in_physics_frame() and not is_stepped_by_hand() else []:
		rope.tick(seconds)


## Looks at the next few ropes, and pauses those that nobody is near enough to see.
func _send_off_screen() -> void:
	if _clock == null:
		return
	_screen.look(_clock.node)
	var leavers := 0
	for _turn in ceili(ropes.size() / float(FRAMES_PER_SWEEP)) if _screen.has_camera() else 0:
		_swept = (_swept + 1) % ropes.size()
		var rope := ropes[_swept]
		if not _screen.is_within(rope.region.rect, Screen.FAR) and rope.may_pause():
			rope.join(shared_by(surroundings, OFF_SCREEN))
			leavers += 1
			if leavers == MAX_LEAVERS:
				return


## Once in a frame, before any rope is stepped, so that one that goes on does not miss that step.
static func _send_all_back(seconds: float) -> void:
	if _sent_back_in == Engine.get_physics_frames():
		return
	_sent_back_in = Engine.get_physics_frames()
	var returned: Array[Member] = []
	for weak: WeakRef in _shared.duplicate():
		var simulation: Simulation = weak.get_ref()
		if simulation != null and simulation.kind == OFF_SCREEN:
			returned += simulation.send_back()
	for rope in returned:
		rope.tick(seconds)
