@tool
extends RefCounted
## One rope of the script engine: fits its steps into frames, and says where to draw it.

const Attachments := preload("attachments.gd")
const Layout := preload("layout.gd")
const Obstacles := preload("obstacles.gd")
const Pointer := preload("pointer.gd")
const RopeState := preload("rope_state.gd")
const Shapes := preload("shapes.gd")
const Stepper := preload("stepper.gd")
const Tuning := preload("../tuning_2d.gd")

## A frame that ends within this share of a step of a step's end is taken to end with it.
const ROUNDING := 1e-6
## Obstacles are looked for this many px beyond where the rope is heading.
const CLEARANCE := 32.0
## The id of the anchor that stands for the pointer with Classic, which cannot solve its spring.
const POINTER_ANCHOR := -1

var state: RopeState
var attachments: Attachments
var obstacles: Obstacles
var reel_speed := 0.0
## Where each node is drawn after the latest frame.
var points := PackedVector2Array()

var _stepper: Stepper
var _points_before := PackedVector2Array()
## Time not yet stepped, as a share of a step.
var _owed := 0.0
var _cure := ""


## [param holds] has a point for each node that is held.
func _init(node: Tuning, path: PackedVector2Array, holds: Dictionary) -> void:
	state = Layout.spread(node, path, node.get(&"node_count"), node.get(&"start_velocity"))
	_stepper = Stepper.new(state)
	attachments = Attachments.new(state)
	obstacles = Obstacles.new(state)
	for link: int in node.get(&"breaks"):
		if state.is_linked(link):
			state.part(link)
	var places: Dictionary[int, Vector2] = {}
	places.assign(holds)
	Layout.bring_to(state, places)
	_show(1.0)
	_points_before = points


func set_rest_length(length: float) -> void:
	if state.tuning.spring_equilibrium > 0.0 and state.count > 1:
		state.reeled = length / (state.count - 1) / state.tuning.spring_equilibrium
		state.reeled_before = state.reeled
		state.measure_links()


func advance(seconds: float, walls: PackedFloat64Array, shapes: Shapes) -> void:
	attachments.weigh()
	if state.tuning.collide == Tuning.Collide.OFF or shapes.is_empty():
		obstacles.forget()
	else:
		obstacles.read(shapes, attachments.include_goals(get_bounds(2.0 * seconds)).grow(state.reach + CLEARANCE))
	_stepper.set_walls(walls[0], walls[1], walls[2], walls[3])
	_points_before = points
	var frame := seconds * state.tuning.step_hz
	if attachments.carries_a_body():
		# The rope keeps in step with the body.
		var steps := maxi(roundi(frame), 1)
		_take_steps(steps, seconds / steps, steps, 0.0)
		_show(1.0)
	else:
		# Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
		var steps := int(_owed + frame + ROUNDING)
		_owed = _owed + frame - steps
		if steps > 0 and _owed < ROUNDING:
			_owed = 0.0
		_take_steps(steps, 1.0 / state.tuning.step_hz, frame, _owed)
		# Drawing between steps is a step late, which frames of whole steps can do without.
		_show(1.0 if steps > 0 and absf(frame - steps) < ROUNDING else _owed)
	attachments.end_frame(seconds)
	if state.pointer != null:
		state.pointer.end_frame()


func get_solve_count() -> int:
	return _stepper.get_solve_count()


func take_events(id: int, events: Array) -> void:
	for link in state.tears:
		events.append(["torn", id, link, state.tears[link]])
	state.tears.clear()
	if not _cure.is_empty():
		events.append(["diverged", id, _cure])
	_cure = ""


func apply_impulse(along: float, impulse: Vector2) -> void:
	attachments.weigh()
	var place := along * (state.count - 1)
	if state.is_linked(int(place)):
		state.strike(int(place), impulse * (1.0 - place + int(place)))
		state.strike(int(place) + 1, impulse * (place - int(place)))
	else:
		state.strike(roundi(place), impulse)


func set_force(node: int, force: Vector2) -> void:
	if state.forces.get(node, Vector2.ZERO) != force:
		state.still_seconds = 0.0
	state.forces[node] = force
	if force == Vector2.ZERO:
		state.forces.erase(node)


func grab(node: int, at: Vector2) -> void:
	state.pointer = Pointer.new(node, Vector2(state.x[node], state.y[node]), at)
	state.disturb()
	if state.tuning.solver == Tuning.Solver.CLASSIC:
		attachments.add_anchor(POINTER_ANCHOR, node, at)


func move_pointer(to: Vector2) -> void:
	state.pointer.goal = to
	if attachments.has_anchor(POINTER_ANCHOR):
		attachments.move_anchor(POINTER_ANCHOR, to)


func let_go() -> void:
	state.pointer = null
	attachments.remove_anchor(POINTER_ANCHOR)


func teleport(offset: Vector2) -> void:
	_stepper.teleport(offset)
	attachments.teleport(offset)
	_show(1.0)
	_points_before = points


## A box round each node, and round where it will be if it keeps its speed for so long.
func get_bounds(seconds: float) -> Rect2:
	var s := state
	var bounds := Rect2(s.x[0], s.y[0], 0.0, 0.0)
	for i in s.count:
		var at := Vector2(s.x[i], s.y[i])
		bounds = bounds.expand(at).expand(at + Vector2(s.vx[i], s.vy[i]) * seconds)
	return bounds


## Each node, a fraction of the way from the frame before to the latest.
func get_points(fraction: float) -> PackedVector2Array:
	var between := points.duplicate()
	for i in between.size() if fraction < 1.0 else 0:
		between[i] = _points_before[i].lerp(points[i], fraction)
	return between


func get_lines(fraction: float) -> Array[PackedVector2Array]:
	var all := get_points(fraction)
	var lines: Array[PackedVector2Array] = []
	var first := 0
	while first < all.size():
		var tear := state.intact.find(0.0, first)
		var end := all.size() if tear < 0 else tear + 1
		lines.append(all.slice(first, end))
		first = end
	return lines


## The frame is [param frame] steps long, and ends [param owed] of a step after the last of these. Each step sees
## the anchors and obstacles where they were at its own end, so a steady motion stays steady.
func _take_steps(steps: int, seconds: float, frame: float, owed: float) -> void:
	for left in range(steps - 1, -1, -1):
		var share := 1.0 - (left + owed) / frame
		attachments.plan(share)
		obstacles.plan(share)
		if state.pointer != null:
			state.pointer.plan(share, seconds)
			if state.pointer.from != state.pointer.to:
				state.still_seconds = 0.0
		_cure += _stepper.step(seconds, reel_speed)


## [param blend] runs from the state before the latest step (0) to the latest state (1).
func _show(blend: float) -> void:
	var s := state
	points = PackedVector2Array()
	points.resize(s.count)
	for i in s.count:
		points[i] = Vector2(lerpf(s.x_shown[i], s.x[i], blend), lerpf(s.y_shown[i], s.y[i], blend))
	attachments.carry_to_pins(points)
