extends SceneTree
## Prints what ropes add to a frame. From a project that has the add-on:
##
##     godot --headless --import
##     godot --headless --fixed-fps 60 --script benchmark.gd
##
## The whole frame is timed, with and without the ropes, so each figure has the scripts and the drawing calls in it too.
## Words after [code]--[/code] choose the rows that have them.

const Anchor := preload("addons/ropelab/anchor_2d.gd")
const Field := preload("addons/ropelab/field_2d.gd")
const Rope := preload("addons/ropelab/rope_2d.gd")

const FRAMES := 300
## Each run has the same frames, so a frame's best time leaves out whatever else the machine was doing.
const RUNS := 5
## The cave is this many px long, and the runner crosses half of it in a run.
const CAVE := 3000.0
const GUST := 200.0

var _runner: CharacterBody2D
## The ropes whose wind is set in each frame.
var _blown: Array[Rope] = []


func _initialize() -> void:
	# Otherwise Godot, with no window to draw in, sleeps in each frame.
	OS.low_processor_usage_mode_sleep_usec = 0
	var rope := Rope.new()
	print("Engine: ", rope.engine_name)
	rope.free()
	var rows := {
		"30 swinging vines among 200 boxes": _swinging_vines,
		"a cave at rest": _cave.bind(0.0, false),
		"a cave in gusts, with a runner": _cave.bind(GUST, true),
		"a cave with a wind set on each rope in each frame": _cave_in_winds,
		"a cave in gusts, far off screen": _far_cave,
		"a field of 1,000 blades in gusts, with a runner": _field,
	}
	var words := " ".join(OS.get_cmdline_user_args())
	var level_alone := await _time(func(_level: Node2D) -> void: pass)
	for row: String in rows:
		if words.is_empty() or words in row:
			var times := await _time(rows[row]) - level_alone
			print("%-50s %6.2f ms, and at worst %6.2f" % [row, times.x, times.y])
	quit()


## The mean and the worst time of a frame, in ms. [param fill] adds the ropes to a level.
func _time(fill: Callable) -> Vector2:
	var best := PackedFloat64Array()
	best.resize(FRAMES)
	best.fill(INF)
	for _run in RUNS:
		await physics_frame
		var level := _level()
		fill.call(level)
		root.add_child(level)
		for frame in range(-int(level.get_meta("warm_up", 5)), FRAMES):
			var started := Time.get_ticks_usec()
			_play(frame)
			await physics_frame
			if frame >= 0:
				best[frame] = minf(best[frame], Time.get_ticks_usec() - started)
		_blown = []
		level.free()
	var times := Vector2.ZERO
	for micros in best:
		times = Vector2(times.x + micros / FRAMES, maxf(times.y, micros))
	return times / 1000.0


func _play(frame: int) -> void:
	if frame >= 0:
		_runner.position.x += _runner.velocity.x / 60.0
	for i in _blown.size():
		_blown[i].wind = GUST * sin(0.05 * frame + 0.2 * i)


## A floor of 200 boxes, whose top is at y = 410, and a character who stands to the left of everything.
func _level() -> Node2D:
	var level := Node2D.new()
	for i in 200:
		level.add_child(_body(StaticBody2D.new(), Vector2(40.0 * (i % 80), 430.0 + 40.0 * floorf(i / 80.0)), 40.0))
	_runner = _body(CharacterBody2D.new(), Vector2(-600.0, 389.0), 20.0)
	level.add_child(_runner)
	return level


## Vines of 21 nodes, let go at 30°. Six more boxes are in their way.
func _swinging_vines(level: Node2D) -> void:
	for i in 6:
		level.add_child(_body(StaticBody2D.new(), Vector2(500.0 * i - 130.0, 330.0), 40.0))
	for i in 30:
		_hang(level, Vector2(100.0 * i, 0.0), Vector2(0.0, 400.0).rotated(-PI / 6.0), 21).accuracy = Rope.Accuracy.FAST


## 100 vines of 11 nodes and 100 blades of 5, each a node of its own. The runner brushes through both.
func _cave(level: Node2D, gust: float, has_runner: bool) -> Array[Rope]:
	var ropes: Array[Rope] = []
	for i in 100:
		ropes.append(_hang(level, Vector2(CAVE * i / 100.0, 190.0), Vector2(0.0, 200.0), 11))
		var blade := _hang(level, Vector2(CAVE * (i + 0.5) / 100.0, 407.0), Vector2(4.0, -24.0), 5)
		blade.rest = Rope.Rest.DRAWN
		blade.shape_hz = 3.0
		blade.gravity_scale = 0.1
		ropes.append(blade)
	for rope in ropes:
		rope.gust = gust
		rope.starts_settled = true
	level.set_meta("warm_up", 180 if gust == 0.0 else 30)
	if has_runner:
		_run_through()
	return ropes


func _cave_in_winds(level: Node2D) -> void:
	_blown = _cave(level, 0.0, false)
	level.set_meta("warm_up", 30)


func _far_cave(level: Node2D) -> void:
	_cave(level, GUST, false)
	var camera := Camera2D.new()
	camera.position.y = -10_000.0
	level.add_child(camera)
	level.set_meta("warm_up", 180)


func _field(level: Node2D) -> void:
	var field := Field.new()
	field.path = [Vector2(0.0, 410.0), Vector2(CAVE, 410.0)]
	field.spacing = CAVE / 1000.0
	level.add_child(field)
	_run_through()


func _run_through() -> void:
	_runner.position.x = -30.0
	_runner.velocity.x = CAVE / 2.0 / (FRAMES / 60.0)
	_runner.add_to_group(&"ropelab_soft")


func _hang(level: Node2D, at: Vector2, end: Vector2, nodes: int) -> Rope:
	var rope := Rope.new()
	rope.position = at
	rope.path = [Vector2.ZERO, end]
	rope.node_count = nodes
	rope.collision_mask = 1
	rope.add_child(Anchor.new())
	level.add_child(rope)
	return rope


func _body(body: PhysicsBody2D, at: Vector2, width: float) -> PhysicsBody2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, 40.0)
	var holder := CollisionShape2D.new()
	holder.shape = shape
	body.position = at
	body.add_child(holder)
	return body
