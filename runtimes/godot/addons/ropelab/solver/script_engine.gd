# gdlint: disable=max-public-methods
@tool
extends RefCounted
## The engine that runs without the native extension. It has the calls that the two share.
##
## Its solver is the generated one in [code]portable[/code]. Each rope is solved by itself, so none can be joined to
## another. Points are global pixels.

const Look := preload("../core/look.gd")
const Outline := preload("../core/outline.gd")
const ScriptRope := preload("script_rope.gd")
const Settings := preload("../tuning_2d.gd")
const Shapes := preload("shapes.gd")
const Strips := preload("strips.gd")

## A frame that ends within this share of a step of a step's end is taken to end with it.
const ROUNDING := 1e-6

var ropes: Dictionary[int, ScriptRope] = {}

## The rope of each anchor and weight.
var _holding: Dictionary[int, ScriptRope] = {}
## The rope that the pointer holds, or null.
var _grabbed: ScriptRope
var _shapes := Shapes.new()
## By key: the ropes that are to be reported when they wake.
var _watched: Dictionary[int, PackedInt32Array] = {}
var _step_hz := 60.0
var _time := 0.0
## Time not yet stepped, as a share of a step.
var _owed := 0.0
var _carries_a_body := false
var _events := []
var _last_id := -1


func set_surroundings(node: Settings, walls: PackedFloat64Array) -> void:
	_step_hz = node.step_hz
	_shapes.set_walls(walls)
	for rope: ScriptRope in ropes.values():
		rope.retune(node if rope.is_in_shared_air else null)


func remove_unclaimed() -> void:
	pass


func advance(seconds: float) -> void:
	var changes := _shapes.take_changes()
	var awake: Array[ScriptRope] = []
	for rope: ScriptRope in ropes.values():
		for area in changes:
			if rope.solver.is_asleep and area.intersects(rope.bounds.grow(rope.burdens.reach + 1.0), true):
				rope.solver.wake()
		if rope.is_stirring or not rope.solver.is_asleep:
			awake.append(rope)
			rope.begin_frame(_shapes, seconds)
	var frame := seconds * _step_hz
	var blend := 1.0
	if _carries_a_body:
		# The ropes keep in step with the body.
		var steps := maxi(roundi(frame), 1)
		_owed = 0.0
		_take_steps(awake, steps, seconds / steps, steps)
	else:
		# Sixty frames of 1/60 s must be sixty steps, however the sum rounds.
		var steps := int(_owed + frame + ROUNDING)
		_owed = _owed + frame - steps
		if steps > 0 and _owed < ROUNDING:
			_owed = 0.0
		_take_steps(awake, steps, 1.0 / _step_hz, frame)
		# Drawing between steps is a step late, which frames of whole steps can do without.
		blend = 1.0 if steps > 0 and absf(frame - steps) < ROUNDING else _owed
	_carries_a_body = false
	_shapes.end_frame()
	for rope in awake:
		rope.end_frame(seconds, blend)
		if not rope.tears.is_empty():
			_report_tears(rope)


func get_solve_count() -> int:
	var solves := 0
	for rope: ScriptRope in ropes.values():
		solves += 0 if rope.solver.is_asleep else rope.solver.solves
	return solves


func take_events() -> Array:
	var events := _events
	_events = []
	return events


func add_rope(node: Settings, layout: Dictionary) -> int:
	ropes[_new_id()] = ScriptRope.new(node, layout)
	return _last_id


func add_copy_of(other: Object, rope: int) -> int:
	ropes[_new_id()] = other.get(&"ropes")[rope]
	ropes[_last_id].nearby.forget()
	return _last_id


func remove_rope(rope: int) -> void:
	ropes.erase(rope)


func retune(rope: int, node: Settings) -> void:
	ropes[rope].retune(node)


func set_air(rope: int, gravity: float, wind: float, gust: float, gust_seconds: float, gust_size: float) -> void:
	ropes[rope].set_air(gravity, wind, gust, gust_seconds, gust_size)


func set_rest_length(rope: int, length: float) -> void:
	ropes[rope].set_rest_length(length)


func reel(rope: int, speed: float) -> void:
	ropes[rope].reel_speed = speed
	ropes[rope].is_stirring = true


func cut(rope: int, link: int) -> void:
	ropes[rope].cut(link)
	_report_tears(ropes[rope])


func apply_impulse(rope: int, along: float, impulse: Vector2) -> void:
	ropes[rope].apply_impulse(along, impulse)


func set_node_force(rope: int, node: int, force: Vector2) -> void:
	ropes[rope].burdens.set_force(posmod(node, get_node_count(rope)), force)


func grab_node(rope: int, node: int, at: Vector2) -> void:
	let_go()
	_grabbed = ropes[rope]
	_grabbed.hands.grab(node, at)


func move_pointer(to: Vector2) -> void:
	_grabbed.hands.move_pointer(to)


func let_go() -> void:
	if _grabbed != null:
		_grabbed.hands.let_go()
	_grabbed = null


func teleport(rope: int, offset: Vector2) -> void:
	ropes[rope].teleport(offset)


func settle_rope(rope: int) -> void:
	ropes[rope].settle(_shapes, 1.0 / _step_hz, _time)


func set_load(rope: int, number: int, along: float, mass: float) -> void:
	ropes[rope].burdens.set_load(number, along, mass)


func get_node_count(rope: int) -> int:
	return ropes[rope].solver.count


func get_node_position(rope: int, node: int) -> Vector2:
	return Vector2(ropes[rope].solver.x[node], ropes[rope].solver.y[node])


func get_node_velocity(rope: int, node: int) -> Vector2:
	return Vector2(ropes[rope].solver.vx[node], ropes[rope].solver.vy[node])


func get_tension(rope: int, link: int) -> float:
	var solver := ropes[rope].solver
	link += solver.count - 1 if link < 0 else 0
	return solver.tension[link] / solver.tuning.pixels_per_metre if is_intact(rope, link) else 0.0


func is_intact(rope: int, link: int) -> bool:
	return ropes[rope].is_intact(link)


func is_asleep(rope: int) -> bool:
	return ropes[rope].solver.is_asleep and not ropes[rope].is_stirring


func get_rest_length(rope: int) -> float:
	return ropes[rope].get_rest_length()


func get_bounds(rope: int, seconds: float) -> Rect2:
	return ropes[rope].get_bounds(seconds)


func get_points(rope: int, fraction: float) -> PackedVector2Array:
	return ropes[rope].get_points(fraction)


func get_lines(rope: int, points: PackedVector2Array) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = []
	for piece in ropes[rope].pieces:
		lines.append(points.slice(piece.x, piece.y + 1))
	return lines


func get_strip(rope: int, points: PackedVector2Array, look: Look) -> Dictionary:
	return ropes[rope].strips.lay(points, ropes[rope].pieces, get_rest_length(rope), look)


func get_pose(rope: int, points: PackedVector2Array, along: float) -> Transform2D:
	return Strips.pose_at(points, ropes[rope].pieces, along)


## Scripts draw every rope of this engine while it moves, so they ask only to hear when one wakes.
func watch(key: int, watched: PackedInt32Array, _within: Rect2) -> void:
	_watched[key] = watched


func stop_watching(key: int) -> void:
	_watched.erase(key)


func find_strays(_seconds: float) -> PackedInt64Array:
	var keys := PackedInt64Array()
	for key in _watched:
		for rope in _watched[key]:
			if ropes[rope].is_stirring:
				keys.append(key)
				break
	return keys


func paint(_fraction: float) -> void:
	pass


func add_anchor(rope: int, node: int, at: Vector2) -> int:
	_holding[_new_id()] = ropes[rope]
	ropes[rope].hands.add_anchor(_last_id, node, at)
	return _last_id


func move_anchor(anchor: int, to: Vector2) -> void:
	_holding[anchor].hands.move_anchor(anchor, to)


func clamp_anchor(anchor: int, clamps: bool) -> void:
	_holding[anchor].hands.clamp_anchor(anchor, clamps)


func turn_anchor(anchor: int, turn: Transform2D) -> void:
	_holding[anchor].turn_anchor(anchor, turn)


func get_anchor_turn(anchor: int) -> Transform2D:
	return _holding[anchor].hands.root_turn


func remove_anchor(anchor: int) -> void:
	_holding[anchor].hands.remove_anchor(anchor)
	_holding.erase(anchor)


func add_weight(rope: int, node: int, mass: float, radius: float, gravity_scale: float, _density: float) -> int:
	_holding[_new_id()] = ropes[rope]
	ropes[rope].burdens.add_weight(_last_id, node, mass, radius, gravity_scale)
	return _last_id


func remove_weight(weight: int) -> void:
	_holding[weight].burdens.remove_weight(weight)
	_holding.erase(weight)


func get_weight_point(weight: int) -> Vector2:
	return _holding[weight].points[get_weight_node(weight)]


func get_weight_node(weight: int) -> int:
	return _holding[weight].burdens.weights[weight].node


func hand_in(weight: int, mass: float, at: Vector2, velocity: Vector2, seconds: float) -> void:
	_carries_a_body = true
	_holding[weight].burdens.hand_in(weight, mass, at, velocity, seconds)


func get_kick(weight: int) -> Vector2:
	return _holding[weight].burdens.weights[weight].kick


func add_obstacle(
	kind: Outline.Kind, points: PackedVector2Array, radius: float, pose: Transform2D, _driven: bool, is_soft: bool
) -> int:
	_shapes.add(_new_id(), points, radius, kind == Outline.Kind.POLYGON, pose, is_soft)
	return _last_id


func move_obstacle(obstacle: int, to: Transform2D) -> void:
	_shapes.move(obstacle, to)


func remove_obstacle(obstacle: int) -> void:
	_shapes.remove(obstacle)


func set_passes(pairs: Array[Vector2i]) -> void:
	var ignored: Dictionary[int, Array] = {}
	for pair in pairs:
		ignored[pair.x] = ignored.get(pair.x, []) + [pair.y]
	for id in ropes:
		ropes[id].nearby.ignore(ignored.get(id, []))


## The nodes' own [RopelabDriver2D]s do all the driving.
func drives_head(_rope: int) -> bool:
	return false


func drives_anchor(_anchor: int) -> bool:
	return false


func drives_obstacle(_obstacle: int) -> bool:
	return false


## The frame is [param frame] steps long. Each step sees the anchors and obstacles where they were at its own end,
## so a steady motion stays steady.
func _take_steps(awake: Array[ScriptRope], steps: int, seconds: float, frame: float) -> void:
	for left in range(steps - 1, -1, -1):
		var share := 1.0 - (left + _owed) / frame
		_shapes.plan(share)
		for rope in awake:
			rope.step(seconds, _time, share)
		_shapes.end_step()
		_time += seconds


func _report_tears(rope: ScriptRope) -> void:
	for link in rope.tears:
		_events.append(["torn", ropes.find_key(rope), link, rope.tears[link]])
	rope.tears.clear()


func _new_id() -> int:
	_last_id += 1
	return _last_id
