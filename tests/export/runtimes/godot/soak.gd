extends "proof.gd"
## Random calls, in any order. None may print an error, or leave a rope that is not finite.

var _random := RandomNumberGenerator.new()
var _world: World
var _grip: Grip
var _camera: Camera2D
var _saved := PackedByteArray()


func prove() -> void:
	var seeds := OS.get_cmdline_user_args()
	await run(range(seeds[0].to_int() if seeds else 2).map(func(number: int) -> Callable: return _soak.bind(number)))


func _pick(items: Array) -> Variant:
	return items[_random.randi() % items.size()]


func _soak(number: int) -> void:
	_random.seed = number
	_saved = []
	_world = add(World.new())
	_camera = add(Camera2D.new())
	_grip = add(Grip.new(), add_body(CharacterBody2D.new(), box(20.0, 40.0), Vector2.ZERO))
	add_body(StaticBody2D.new(), box(4000.0, 400.0), Vector2(0.0, 500.0))
	var ropes := []
	var bodies := []
	for _frame in 1000:
		ropes = ropes.filter(is_instance_valid)
		bodies = bodies.filter(is_instance_valid)
		for rope: Rope in ropes:
			expect(rope.get_node_position(-1).is_finite(), "a rope is finite")
		var at := Vector2(_random.randf_range(-200.0, 200.0), _random.randf_range(0.0, 100.0))
		if ropes.size() < 3:
			ropes.append(hang_rope(at, at + Vector2(80.0, 40.0), {}, _pick([_world, _world, root])))
		if bodies.size() < 2:
			bodies.append(add_body(RigidBody2D.new(), box(20.0, 20.0), at))
		_pick(_calls(_pick(ropes), _pick(ropes), _pick(bodies))).call()
		await physics_frame
	for warning: String in ["holds nothing", "is not stepped or saved", "diverged"]:
		ignore_complaints(warning)
	if not is_native:
		ignore_complaints("neither slides nor breaks")


func _calls(rope: Rope, other: Rope, body: RigidBody2D) -> Array[Callable]:
	return [
		func() -> void: rope.free(),
		func() -> void: body.free(),
		func() -> void: _pick(rope.get_children() + [add(Node.new(), rope)]).free(),
		rope.set.bind(_pick(["start_target", "end_target"]), _pick([body, null])),
		rope.set.bind("reel_speed", _random.randf_range(-50.0, 50.0)),
		rope.set.bind("reeling", _pick([0, 1])),
		rope.set.bind("platform_layer", _pick([0, 1])),
		rope.set.bind("gravity", _pick([981.0, 981.0, 500.0])),
		rope.set.bind("step_hz", _pick([60.0, 60.0, 120.0])),
		rope.set.bind("shape_hz", _pick([0.0, 0.0, 2.0])),
		rope.set.bind("gust", _pick([0.0, 100.0])),
		rope.settle,
		_camera.set.bind("position", _pick([Vector2.ZERO, Vector2(9000.0, 0.0)])),
		rope.set_physics_process.bind(_pick([true, true, false])),
		rope.reparent.bind(_pick([_world, root])),
		rope.restart,
		rope.cut.bind(_random.randi() % 4),
		rope.advance.bind(0.02),
		rope.teleport.bind(Vector2(5.0, 0.0)),
		body.set.bind("freeze", not body.freeze),
		hang.bind(rope, -1, 2.0),
		_tie.bind(rope, _pick([body, other, null])),
		_grip.hold.bind(rope, _random.randf()),
		_grip.let_go,
		_world.restart,
		_save,
		_load,
	]


func _tie(rope: Rope, other: Node2D) -> void:
	var knot := Knot.new()
	knot.other = other
	knot.slides = other != rope and _random.randf() < 0.3
	add(knot, rope)


func _save() -> void:
	if is_native:
		_saved = _world.save_state()


func _load() -> void:
	if _saved:
		_world.load_state(_saved)
