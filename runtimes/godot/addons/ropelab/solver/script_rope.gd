@tool
extends RefCounted
## One rope of the script engine: gives the portable solver a node's tuning, and says where to draw the rope.

const Burdens := preload("burdens.gd")
const Hands := preload("hands.gd")
const Layout := preload("../core/layout.gd")
const Nearby := preload("nearby.gd")
const Portable := preload("../portable/ropelab_portable.gd")
const Settings := preload("../tuning_2d.gd")
const Shapes := preload("shapes.gd")
const Strips := preload("strips.gd")

## Settling gives up after so many seconds, and is done once the rope no longer reaches this speed, in cm/s.
const MAX_SETTLING := 10.0
const SETTLED_SPEED := 0.5
## A substep gives up on being exact after this many solves of one node, so that a jam does not take a whole frame.
const MAX_WORK := 800
const MIN_SOLVES := 12
## On a rope that cannot tear, the winch stalls at a pull that would give all of it this acceleration, in m/s².
const STALL_ACCELERATION := 300.0

var solver: Portable.Rope
## In px/s. The solver's own is 0 while the winch stalls.
var reel_speed := 0.0
var hands: Hands
var burdens: Burdens
var nearby := Nearby.new()
var strips: Strips
## Where each node is drawn after the latest frame.
var points := PackedVector2Array()
## The first and the last node of each unbroken piece.
var pieces: Array[Vector2i] = []
## Where each link tore that has not been reported yet.
var tears: Dictionary[int, Vector2] = {}
## Whether it needs the next frame even if its solver sleeps.
var is_stirring := true
## It has no air of its own, as a blade of a field has not.
var is_in_shared_air := true
## Round the nodes as they are drawn.
var bounds := Rect2()

var _points_before := PackedVector2Array()
var _drawn_length := 0.0
var _has_flipped := false
## The furthest that a node has moved in the latest frame, along x or y, in px/s.
var _speed := 0.0


## The layout is that of the extension's [code]add_rope[/code].
func _init(node: Settings, layout: Dictionary) -> void:
	var start := Layout.spread(layout.path, layout.get("node_count", 0))
	var places: Dictionary[int, Vector2] = {}
	places.assign(layout.holds)
	Layout.bring_to(start, places)
	var tuning := Portable.Tuning.new()
	tuning.rests_as_drawn = layout.is_drawn
	_read(node, tuning)
	solver = Portable.Rope.new(tuning, start[0], start[1])
	solver.max_solves = clampi(floori(MAX_WORK / float(solver.count)), MIN_SOLVES, solver.max_solves)
	hands = Hands.new(solver)
	burdens = Burdens.new(solver)
	var velocity: Vector2 = layout.get("velocity", Vector2.ZERO)
	for i in solver.count:
		if not places.has(i):
			solver.add_velocity(i, velocity.x, velocity.y)
	for link: int in layout.get("breaks", []):
		if is_intact(link):
			solver.cut(link)
	strips = Strips.new(tuning)
	_find_pieces()
	_show_at_once()
	_speed = velocity.length()
	for link in solver.count - 1:
		_drawn_length += Vector2(solver.x[link + 1] - solver.x[link], solver.y[link + 1] - solver.y[link]).length()


## With no node, it only wakes.
func retune(node: Settings) -> void:
	if node != null:
		_read(node, solver.tuning)
		solver.retune()
		strips = Strips.new(solver.tuning)
		burdens.weigh()
	solver.wake()


func set_air(gravity: float, wind: float, gust: float, gust_seconds: float, gust_size: float) -> void:
	var tuning := solver.tuning
	is_in_shared_air = false
	tuning.gravity = gravity
	tuning.wind = wind
	tuning.gust = gust
	tuning.gust_seconds = gust_seconds
	tuning.gust_size = gust_size
	burdens.weigh()
	solver.wake()


func get_rest_length() -> float:
	return _get_tuned_length() * solver.reel_scale


func set_rest_length(length: float) -> void:
	if _get_tuned_length() > 0.0:
		solver.reel_scale = length / _get_tuned_length()
		solver.restart()


func is_intact(link: int) -> bool:
	return link >= 0 and link < solver.count - 1 and solver.intact[link]


func cut(link: int) -> void:
	if is_intact(link):
		solver.cut(link)
		_note_tears()


func begin_frame(shapes: Shapes, seconds: float) -> void:
	if _has_flipped:
		# A root that is off its character's middle jumps as that turns round, which is no part of its run.
		_has_flipped = false
		var jump := hands.skip_jump(Vector2(solver.vx[0], solver.vy[0]) * seconds)
		for node in solver.count:
			solver.shift(node, jump.x, jump.y)
		_show_at_once()
	solver.reel_speed = 0.0 if reel_speed < 0.0 and _is_jammed() else reel_speed
	if not shapes.is_empty() or not nearby.obstacles.is_empty():
		var area := hands.include_goals(get_bounds(2.0 * seconds))
		nearby.update(shapes, area.grow(burdens.reach), points)


## The step ends [param share] of the way through the frame.
func step(seconds: float, time: float, share: float) -> void:
	hands.plan(share, seconds)
	solver.step(seconds, time, nearby.obstacles)
	if solver.has_torn:
		_note_tears()


## [param blend] runs from the state before the latest step (0) to the latest state (1).
func end_frame(seconds: float, blend: float) -> void:
	_points_before = points
	_show(blend)
	_speed /= seconds
	var limit := solver.tuning.teleport_distance
	if limit > 0.0 and points[0].distance_to(_points_before[0]) > limit:
		_show_at_once()
	hands.end_frame()
	burdens.end_frame(seconds)
	is_stirring = not solver.is_asleep or points != _points_before


func apply_impulse(along: float, impulse: Vector2) -> void:
	var place := along * (solver.count - 1)
	var share := place - int(place) if is_intact(int(place)) else roundf(place) - int(place)
	for node: int in [int(place), int(place) + 1] if share > 0.0 else [int(place)]:
		var change := impulse * (1.0 - share if node == int(place) else share) / solver.mass[node]
		if not hands.is_pinned(node):
			solver.add_velocity(node, change.x, change.y)
			_speed = maxf(_speed, change.length())


func turn_anchor(anchor: int, turn: Transform2D) -> void:
	if solver.tuning.shape_hz == 0.0 and solver.tuning.bend_stiffness == 0.0:
		return
	var flips := turn.determinant() * hands.root_turn.determinant() < 0.0
	if hands.turn_anchor(anchor, turn) and flips:
		_has_flipped = true


func teleport(offset: Vector2) -> void:
	for node in solver.count:
		solver.shift(node, offset.x, offset.y)
	hands.teleport(offset)
	solver.wake()
	_show_at_once()


## Lets it move in the air of one moment, and stops it whenever its speed has peaked, which is near its place of rest.
func settle(shapes: Shapes, seconds: float, time: float) -> void:
	nearby.update(shapes, bounds.grow(get_rest_length() + burdens.reach), points)
	solver.reel_speed = 0.0
	var peak := 0.0
	for _step in ceili(MAX_SETTLING / seconds):
		step(seconds, time, 1.0)
		var energy := 0.0
		var mass := 0.0
		for node in solver.count:
			energy += solver.mass[node] * Vector2(solver.vx[node], solver.vy[node]).length_squared()
			mass += solver.mass[node]
		var speed := sqrt(energy / mass) * 100.0 / solver.tuning.pixels_per_metre
		if speed > peak:
			peak = speed
		elif peak < SETTLED_SPEED:
			break
		else:
			peak = 0.0
			_stop()
	_stop()
	hands.end_frame()
	_show_at_once()


## A box round each node, and round where it may be if it keeps its speed for so long.
func get_bounds(seconds: float) -> Rect2:
	return bounds.grow(_speed * seconds)


## Each node, a fraction of the way from the frame before to the latest.
func get_points(fraction: float) -> PackedVector2Array:
	var between := points.duplicate()
	for i in between.size() if fraction < 1.0 else 0:
		between[i] = _points_before[i].lerp(points[i], fraction)
	return between


static func _read(node: Settings, tuning: Portable.Tuning) -> void:
	for key: String in Settings.Tuning.KEYS:
		if key.ends_with("_curve"):
			var curve := PackedFloat64Array()
			for point: Vector2 in node.get(key):
				curve.append_array([point.x, point.y])
			tuning.set(key, curve)
		elif key in tuning:
			tuning.set(key, node.get(key))
	tuning.is_elastic = node.spring == Settings.Spring.ELASTIC
	tuning.nodes_collide = node.collide != Settings.Collide.OFF
	tuning.links_collide = node.collide == Settings.Collide.LINKS


func _is_jammed() -> bool:
	var mass := 0.0
	for kilograms in solver.mass:
		mass += kilograms
	var can_tear := solver.tuning.tear_force + solver.tuning.tear_distance > 0.0
	return solver.tension[0] > STALL_ACCELERATION * solver.tuning.pixels_per_metre * mass and not can_tear


func _stop() -> void:
	solver.vx.fill(0.0)
	solver.vy.fill(0.0)
	solver.restart()


func _get_tuned_length() -> float:
	return _drawn_length if solver.tuning.rests_as_drawn else solver.tuning.spring_equilibrium * (solver.count - 1)


func _note_tears() -> void:
	for piece in pieces:
		for link in range(piece.x, piece.y):
			if not solver.intact[link]:
				tears[link] = Vector2(solver.x[link] + solver.x[link + 1], solver.y[link] + solver.y[link + 1]) / 2.0
	_find_pieces()


func _find_pieces() -> void:
	pieces = []
	var first := 0
	for node in solver.count:
		if not is_intact(node):
			pieces.append(Vector2i(first, node))
			first = node + 1


func _show_at_once() -> void:
	_show(1.0)
	_points_before = points
	_speed = 0.0
	is_stirring = true


## Leaves in [member _speed] how far the nodes have moved.
func _show(blend: float) -> void:
	var x := solver.x
	var y := solver.y
	var before := points
	points = PackedVector2Array()
	points.resize(solver.count)
	before = before if not before.is_empty() else points
	var travel := 0.0
	bounds = Rect2(x[0], y[0], 0.0, 0.0)
	for i in points.size():
		var point := Vector2(x[i], y[i])
		bounds = bounds.expand(point)
		points[i] = point if blend == 1.0 else Vector2(solver.last_x[i], solver.last_y[i]).lerp(point, blend)
		travel = maxf(travel, points[i].distance_squared_to(before[i]))
	_speed = sqrt(travel)
	hands.carry_to_pins(points, pieces)
