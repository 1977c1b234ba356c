extends "proof.gd"
## The solvers against textbook results. Ropes are advanced by hand, so no frames pass.

const GRAVITY := 981.0
const STEP := 1.0 / 60.0
const IMPLICIT: Dictionary[String, Variant] = {"solver": Rope.Solver.IMPLICIT}
## With enough substeps to be stable at the default stiffness and mass. The script engine runs its own solver so.
const CLASSIC: Dictionary[String, Variant] = {"solver": Rope.Solver.CLASSIC, "substeps": 16}

## What every rope in the running test starts from.
var _shared: Dictionary[String, Variant] = {}


func prove() -> void:
	var tests: Array[Callable] = [
		_pendulum,
		_spring,
		_hanging,
		_catenary,
		_cantilever,
		_drag,
		_bounce,
		_skid,
		_slope,
		_grip,
		_tiles,
		_pulley,
		_overlap
	]
	for solver: Dictionary[String, Variant] in [IMPLICIT, CLASSIC]:
		print(Rope.Solver.find_key(solver["solver"]))
		_shared = solver.merged({"air_friction": 0.0, "bounce_percent": 0.0})
		for test in tests:
			test.call()
			clear()


## Prints a result, and expects it within a share of its closed form.
func _compare(what: String, found: float, wanted: float, share: float) -> void:
	print("  %-40s %10.4f, theory %10.4f, %+.2f%%" % [what, found, wanted, 100.0 * (found / wanted - 1.0)])
	expect_near(found, wanted, share * absf(wanted), what)


func _rope(from: Vector2, to: Vector2, nodes: int, values: Dictionary[String, Variant]) -> Rope:
	var all := _shared.duplicate()
	all.merge(values, true)
	var rope: Rope = add(new_rope(from, to, nodes, all))
	if rope.solver == Rope.Solver.CLASSIC and not is_native:
		expect_complaint("no Classic")
	return rope


func _run(rope: Rope, seconds: float) -> void:
	for _step in roundi(seconds / STEP):
		rope.advance(STEP)


## The mean time between the moments when a signal rises through zero.
func _period(rope: Rope, seconds: float, read: Callable) -> float:
	var crossings: Array[float] = []
	for step in roundi(seconds / STEP):
		var before: float = read.call()
		rope.advance(STEP)
		var after: float = read.call()
		if before < 0.0 and after >= 0.0:
			crossings.append((step + before / (before - after)) * STEP)
	return (crossings[-1] - crossings[0]) / (crossings.size() - 1) if crossings.size() > 1 else NAN


func _slab(degrees: float) -> void:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(4000.0, 100.0)
	new_obstacle(shape, Vector2(0.0, 50.0).rotated(deg_to_rad(degrees))).rotation_degrees = degrees


## 2π√(L/g)·(1 + θ²/16). BDF2 lengthens a period by (ωh)²/3, which is under 0.1% here.
func _pendulum() -> void:
	var angle := deg_to_rad(10.0)
	for length: float in [100.0, 400.0]:
		var end := Vector2.DOWN.rotated(angle) * length
		var rope := _rope(Vector2.ZERO, end, 2, {"start_target": new_marker(Vector2.ZERO)})
		var period := _period(rope, 10.0, func() -> float: return rope.get_node_position(-1).x)
		_compare("pendulum period", period, TAU * sqrt(length / GRAVITY) * (1.0 + angle * angle / 16.0), 0.002)


## 2π√(m/k), which at 1 Hz BDF2 lengthens by 0.4%.
func _spring() -> void:
	var values: Dictionary[String, Variant] = {"node_mass": 1.0, "stiffness": 40.0}
	var rope := _rope(Vector2.ZERO, Vector2(0.0, 100.0), 2, values.merged({"start_target": new_marker(Vector2.ZERO)}))
	var period := _period(rope, 5.0, func() -> float: return rope.get_node_velocity(-1).y)
	_compare("spring period", period, TAU * sqrt(1.0 / 40.0), 0.005)


## N links with a load M on the end stretch by g·(m·N(N + 1)/2 + M·N)/k.
func _hanging() -> void:
	var values: Dictionary[String, Variant] = {"stiffness": 500.0, "air_friction": 1.0}
	var rope := _rope(Vector2.ZERO, Vector2(0.0, 200.0), 11, values.merged({"start_target": new_marker(Vector2.ZERO)}))
	hang(rope, -1, 0.5)
	_run(rope, 4.0)
	var stretch := GRAVITY * (rope.node_mass * 55.0 + 0.5 * 10.0) / 500.0
	_compare("hanging stretch", rope.get_node_position(-1).y - 200.0, stretch, 0.001)
	_compare("tension at the top", rope.get_tension(0), (rope.node_mass * 10.0 + 0.5) * GRAVITY / 100.0, 0.001)


## y = a·cosh(x/a) over a span of 2a is 2a·sinh(1) long and sags a·(cosh(1) − 1). Twenty chords sag 0.1% more.
func _catenary() -> void:
	var a := 200.0
	var ends: Array[Vector2] = [Vector2(-a, 0.0), Vector2(a, 0.0)]
	var values: Dictionary[String, Variant] = {"node_mass": 0.01, "air_friction": 0.05, "stiffness": 8000.0}
	values.merge({"start_target": new_marker(ends[0]), "end_target": new_marker(ends[1])})
	values.merge({"spring_equilibrium": 2.0 * a * sinh(1.0) / 20.0})
	var rope := _rope(ends[0], ends[1], 21, values)
	rope.lay_between(ends[0], ends[1], 2.0 * a * sinh(1.0))
	_run(rope, 4.0)
	# The links' stretch adds another 0.2%.
	_compare("catenary sag", rope.get_node_position(10).y, a * (cosh(1.0) - 1.0), 0.005)


## A clamped rod droops by Σ M·r/B over its joints, for the moment M at a joint and its distance r from the tip.
func _cantilever() -> void:
	var values: Dictionary[String, Variant] = {"bend_stiffness": 20.0, "air_friction": 0.5}
	var rope := _rope(Vector2.ZERO, Vector2(100.0, 0.0), 6, values.merged({"start_target": new_marker(Vector2.ZERO)}))
	var clamp_anchor: Anchor = add(Anchor.new(), rope)
	clamp_anchor.node = 1
	clamp_anchor.position = Vector2(20.0, 0.0)
	_run(rope, 4.0)
	var metres := 0.0
	for links in range(1, 5):
		var moment := rope.node_mass * GRAVITY / 100.0 * 0.2 * links * (links + 1) / 2.0
		metres += moment / 20.0 * 0.2 * links
	# The formula is for small angles, and the tip turns by 0.1 rad.
	_compare("cantilever droop", rope.get_node_position(-1).y, 100.0 * metres, 0.01)


## A falling rope ends at m·g/c downward, and at the wind's speed sideways.
func _drag() -> void:
	var rope := _rope(Vector2.ZERO, Vector2(20.0, 0.0), 2, {"air_friction": 0.25, "wind": 300.0})
	_run(rope, 3.0)
	_compare("terminal speed", rope.get_node_velocity(0).y, rope.node_mass * GRAVITY / 0.25, 0.001)
	_compare("drift in wind", rope.get_node_velocity(0).x, 300.0, 0.001)


## Dropped from h, it rises to e²·h. The impact falls within a step, which moves the result by up to 3%.
func _bounce() -> void:
	for on_wall: bool in [true, false]:
		for percent: float in [50.0, 90.0]:
			if not on_wall:
				_slab(0.0)
			var values: Dictionary[String, Variant] = {"bounce_percent": percent, "wall_floor": 0.0 if on_wall else INF}
			var rope := _rope(Vector2(0.0, -402.0), Vector2(20.0, -402.0), 2, values)
			_run(rope, 1.0)
			var height := 0.0
			for _step in 60:
				rope.advance(STEP)
				height = maxf(height, -rope.get_node_position(0).y - rope.radius)
			_compare("bounce height", height, 400.0 * pow(percent / 100.0, 2.0), 0.03)
			clear()


## Sliding from the speed v, it stops after v²/2μg, give or take one step's travel of 2%.
func _skid() -> void:
	var values: Dictionary[String, Variant] = {"surface_friction": 0.4, "wall_floor": 2.0}
	var rope := _rope(Vector2.ZERO, Vector2(80.0, 0.0), 5, values.merged({"start_velocity": Vector2(600.0, 0.0)}))
	_run(rope, 2.0)
	_compare("skid length", rope.get_node_position(0).x, 600.0 * 600.0 / (2.0 * 0.4 * GRAVITY), 0.02)


## It stays while μ > tan θ, and otherwise accelerates at g·(sin θ − μ·cos θ).
func _slope() -> void:
	var angle := deg_to_rad(30.0)
	for grip: float in [0.0, 0.3, 1.05 * tan(angle)]:
		_slab(30.0)
		var start := Vector2(0.0, -2.0).rotated(angle)
		var rope := _rope(start, Vector2(80.0, -2.0).rotated(angle), 5, {"surface_friction": grip})
		_run(rope, 0.5)
		var place := rope.get_node_position(0)
		var speed := rope.get_node_velocity(0).length()
		_run(rope, 1.0)
		if grip > tan(angle):
			expect_near(rope.get_node_position(0).distance_to(place), 0.0, 0.05, "the creep on a slope that holds")
		else:
			var gained := rope.get_node_velocity(0).length() - speed
			_compare("acceleration down a slope", gained, GRAVITY * (sin(angle) - grip * cos(angle)), 0.005)
		clear()


## A grip that holds does so however short the substep.
func _grip() -> void:
	var angle := deg_to_rad(20.0)
	for substeps: int in [16, 64]:
		_slab(20.0)
		var start := Vector2(0.0, -2.0).rotated(angle)
		var values: Dictionary[String, Variant] = {"surface_friction": 0.5, "substeps": substeps}
		var rope := _rope(start, Vector2(40.0, -2.0).rotated(angle), 3, values)
		_run(rope, 1.0)
		expect_near(rope.get_node_position(0).distance_to(start), 0.0, 0.1, "the creep at %d substeps" % substeps)
		clear()


## On tiles that abut it skids as on one slab, v·t − μ·g·t²/2, whatever its radius.
func _tiles() -> void:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(32.0, 32.0)
	for radius: float in [0.0, 0.02, 2.0]:
		for tile in 16:
			new_obstacle(shape, Vector2(16.0 + 32.0 * tile, 16.0))
		var values: Dictionary[String, Variant] = {
			"surface_friction": 0.1, "radius": radius, "start_velocity": Vector2(400.0, 0.0)
		}
		var rope := _rope(Vector2(5.0, -radius), Vector2(65.0, -radius), 4, values)
		_run(rope, 1.0)
		_compare("skid over tiles", rope.get_node_position(0).x - 5.0, 400.0 - 0.05 * GRAVITY, 0.02)
		clear()


## Atwood's machine accelerates at g·(m₁ − m₂)/(all the mass). Links cross the wheel as chords, so allow 1%.
func _pulley() -> void:
	new_obstacle(circle(60.0), Vector2.ZERO)
	var values: Dictionary[String, Variant] = {"node_mass": 0.004, "stiffness": 1e4, "spring_damping": 0.5}
	if _shared["solver"] == Rope.Solver.CLASSIC:
		values["substeps"] = 32
	var rope := _rope(Vector2.ZERO, Vector2.ONE, 2, values)
	var path: Array[Vector2] = [Vector2(-62.0, 150.0)]
	for degrees in range(180, 361, 5):
		path.append(Vector2.from_angle(deg_to_rad(degrees)) * 62.0)
	rope.path = path + [Vector2(62.0, 150.0)]
	rope.node_count = 51
	rope.spring_equilibrium = (300.0 + PI * 62.0) / 50.0
	rope.restart()
	hang(rope, 0, 0.2)
	hang(rope, -1, 0.3)
	_run(rope, 1.0)
	# The rope's own weight moves to the heavy side as it runs, so the travel is a cosh and not a parabola.
	var per_px := 2.0 * rope.node_mass / rope.spring_equilibrium
	var rate := sqrt(GRAVITY * per_px / (0.5 + 51.0 * rope.node_mass))
	var travel := (rope.get_node_position(-1).y - rope.get_node_position(0).y) / 2.0
	_compare("travel over a pulley", travel, 0.1 / per_px * (cosh(rate) - 1.0), 0.01)


## A rope that starts inside an obstacle comes out by the nearest side, and is not launched.
func _overlap() -> void:
	_slab(0.0)
	var rope := _rope(Vector2(0.0, 8.0), Vector2(80.0, 8.0), 5, {"gravity": 0.0})
	_run(rope, 2.0)
	expect(rope.get_node_position(2).y < 0.01 - rope.radius, "the rope comes out of an overlap")
	# Removing the 10 px overlap within one step, and keeping that speed, would give 600 px/s.
	expect_near(rope.get_node_velocity(2).length(), 0.0, 10.0, "the speed after an overlap")
