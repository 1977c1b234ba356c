extends "proof.gd"
## Many ropes: they share one world, scripts leave the quiet ones alone, and far ones wait. Also fields.

const Field := preload("addons/ropelab/field_2d.gd")


func prove() -> void:
	root.size = Vector2i(640, 360)
	for solver: Rope.Solver in [Rope.Solver.IMPLICIT, Rope.Solver.PORTABLE]:
		await run([_each_has_its_own_air.bind(solver), _passes_through_its_holder.bind(solver)])
	if is_native:
		await run([_each_has_its_own_air.bind(Rope.Solver.VERLET), _passes_through_its_holder.bind(Rope.Solver.VERLET)])
	await run([_rest_and_wake, _only_near_ropes_wake, _wait_off_screen, _go_on_off_screen])
	await run([_outlive_their_clock, _a_field_parts, _a_field_follows_the_camera, _a_field_is_changed])


func _row(count: int, values: Dictionary[String, Variant] = {}) -> Array[Rope]:
	var ropes: Array[Rope] = []
	for i in count:
		var at := Vector2(100.0 * i, 0.0)
		ropes.append(hang_rope(at, at + Vector2(0.0, 60.0), values.merged({"air_friction": 1.0})))
	return ropes


func _count_busy(ropes: Array[Rope]) -> int:
	return ropes.filter(func(rope: Rope) -> bool: return rope.get_binding().is_busy).size()


## A chain leans at tan θ = c·w/(m·g), in a world that all share.
func _each_has_its_own_air(solver: Rope.Solver) -> void:
	var ropes := _row(6, {"solver": solver})
	for frame in 300:
		for i in ropes.size():
			ropes[i].wind = 20.0 * i * minf(frame / 30.0, 1.0)
			ropes[i].gravity = 500.0 + 200.0 * i
		await physics_frame
	for rope in ropes:
		var lean := rope.get_node_position(-1) - rope.get_node_position(0)
		expect_near(lean.x / lean.y, rope.wind / (0.1 * rope.gravity), 0.002, "the lean")
		expect(rope.get_binding().simulation == ropes[0].get_binding().simulation, "they share a world")


func _passes_through_its_holder(solver: Rope.Solver) -> void:
	var body := add_body(CharacterBody2D.new(), box(40.0, 80.0), Vector2(5.0, 20.0))
	var ropes := _row(2, {"solver": solver})
	ropes[0].reparent(body)
	ropes[0].restart()
	for is_soft: bool in [false, true]:
		if is_soft:
			body.add_to_group(&"ropelab_soft")
		await frames(60)
		expect_near(ropes[0].get_node_position(2).x, 0.0, 0.01, "the offset of a node inside the body")


func _rest_and_wake() -> void:
	var changes := {
		"its anchor moves": func(rope: Rope) -> void: rope.get_child(0).position.x += 30.0,
		"its node moves": func(rope: Rope) -> void: rope.position.x += 30.0,
		"its anchor is freed": func(rope: Rope) -> void: rope.get_child(0).free(),
		"its anchor takes another node": func(rope: Rope) -> void: rope.get_child(0).node = 2,
		"its weight rises": func(rope: Rope) -> void: rope.get_child(1).gravity_scale = -9.0,
		"it is reeled": func(rope: Rope) -> void: rope.reel_speed = -100.0,
		"it is struck": func(rope: Rope) -> void: rope.apply_impulse(1.0, Vector2(400.0, 0.0)),
		"it is retuned": func(rope: Rope) -> void: rope.spring_equilibrium = 10.0,
		"the wind rises": func(rope: Rope) -> void: rope.wind = 900.0,
	}
	var ropes := _row(changes.size())
	var weights := ropes.map(hang.bind(-1, 0.5))
	await frames(240)
	expect(_count_busy(ropes) == 0, "no script tends a sleeping rope")
	var places := weights.map(func(weight: Weight) -> Vector2: return weight.global_position)
	for i in ropes.size():
		changes.values()[i].call(ropes[i])
	await frames(1)
	for i in ropes.size():
		var end := ropes[i].get_node_position(-1)
		expect(end != places[i] and weights[i].global_position == end, "it answers at once if " + changes.keys()[i])


func _only_near_ropes_wake() -> void:
	var ropes := _row(12)
	await frames(240)
	var body := add_body(CharacterBody2D.new(), circle(10.0), Vector2(-700.0, 50.0))
	while body.position.x < 5.0:
		body.position.x += 5.0
		await physics_frame
	var awake := ropes.filter(
		func(rope: Rope) -> bool: return not rope.get_binding().engine.is_asleep(rope.get_binding().id)
	)
	expect(awake == [ropes[0]] and ropes[0].get_node_position(-1).x > 5.0, "only the rope that is pushed wakes")
	expect(_count_busy(ropes) == int(not is_native), "the extension draws that by itself")
	var drawn := RenderingServer.debug_canvas_item_get_rect(ropes[0].get_canvas_item())
	expect_near(drawn.end.x, ropes[0].get_points()[-1].x, 4.0, "the right edge of its picture")


func _camera(at: Vector2) -> Camera2D:
	var camera := Camera2D.new()
	camera.position = at
	return add(camera)


func _moves(rope: Rope) -> bool:
	var before := rope.get_node_position(-1)
	await frames(3)
	return rope.get_node_position(-1) != before


func _wait_off_screen() -> void:
	var camera := _camera(Vector2(-5000.0, 0.0))
	var ropes := _row(3, {"gust": 100.0})
	await frames(120)
	expect(not await _moves(ropes[0]) and _count_busy(ropes) == 0, "a far rope waits")
	ropes[1].get_child(0).position.y -= 5.0
	await frames(1)
	expect(ropes[1].get_node_position(0).y == -5.0, "it follows its anchor at once")
	ropes[2].cut(1)
	expect(await _moves(ropes[2]), "it falls when it is cut")
	camera.position.x = -500.0
	await frames(2)
	expect(await _moves(ropes[0]), "it goes on before it is seen")

	camera.position.x = -5000.0
	await frames(120)
	var second := SubViewport.new()
	second.world_2d = root.world_2d
	add(Camera2D.new(), add(second))
	await frames(2)
	expect(await _moves(ropes[0]), "the other half of a split screen counts too")


func _go_on_off_screen() -> void:
	_camera(Vector2(-5000.0, 0.0))
	var ropes := _row(3, {"gust": 100.0})
	ropes[0].pauses_off_screen = false
	hang(ropes[1], -1, 1.0)
	ropes[2].platform_layer = 2
	for parent: Node in [add(World.new()), add(CanvasLayer.new())]:
		ropes.append(hang_rope(Vector2(5000.0, 0.0), Vector2(5000.0, 60.0), {"gust": 100.0}, parent))
	await frames(120)
	for rope in ropes:
		expect(await _moves(rope), "rope %d goes on" % ropes.find(rope))


## The first rope's node steps them all, until it no longer gets frames.
func _outlive_their_clock() -> void:
	var ropes := _row(5, {"gust": 100.0})
	await frames(10)
	ropes[0].free()
	expect(await _moves(ropes[4]), "when it is freed")
	ropes[1].process_mode = Node.PROCESS_MODE_DISABLED
	expect(await _moves(ropes[4]) and not await _moves(ropes[1]), "when it is paused")
	root.remove_child(ropes[2])
	expect(await _moves(ropes[4]), "when it leaves the tree")
	ropes[2].free()
	ropes[3].set_physics_process(false)
	expect(await _moves(ropes[4]) and not await _moves(ropes[3]), "when it is stopped")
	paused = true
	expect(not await _moves(ropes[4]), "nothing moves in a paused game")
	paused = false
	expect(await _moves(ropes[4]), "and then it goes on")


func _field(length: float, values := {}) -> Field:
	var field := Field.new()
	field.path = [Vector2.ZERO, Vector2(length, 0.0)]
	field.spacing = 10.0
	for key: String in values:
		field.set(key, values[key])
	return add(field)


func _tips(field: Field) -> Array:
	return range(field.get_blade_count()).map(func(blade: int) -> Vector2: return field.get_blade_points(blade)[-1])


func _a_field_parts() -> void:
	add_body(StaticBody2D.new(), box(2000.0, 40.0), Vector2(0.0, 18.0))
	var field := _field(200.0, {"gust": 0.0})
	await frames(120)
	var rests := _tips(field)
	expect(rests.size() == 20 and rests.all(func(tip: Vector2) -> bool: return tip.y < -12.0), "the blades stand")
	var body := add_body(CharacterBody2D.new(), box(14.0, 28.0), Vector2(-40.0, -14.0))
	var bends := rests.map(func(_tip: Vector2) -> float: return 0.0)
	for _frame in 100:
		body.position.x += 3.0
		await physics_frame
		var tips := _tips(field)
		for i in tips.size():
			bends[i] = maxf(bends[i], tips[i].distance_to(rests[i]))
	expect(bends.min() > 3.0, "every blade bends, by at least %f px" % bends.min())
	await frames(120)
	for i in rests.size():
		expect_near(_tips(field)[i].distance_to(rests[i]), 0.0, 0.5, "a tip's gap from where it was")


func _a_field_follows_the_camera() -> void:
	var camera := _camera(Vector2.ZERO)
	var field := _field(10_000.0)
	for x: float in [0.0, 10_000.0]:
		camera.position.x = x
		await frames(5)
		var before := _tips(field)
		await frames(5)
		var after := _tips(field)
		expect([after[0] != before[0], after[-1] != before[-1]] == [x == 0.0, x != 0.0], "only near blades sway")
		var canvas: Node2D = field.get_child(-1 if x else 0, true)
		var drawn := RenderingServer.debug_canvas_item_get_rect(canvas.get_canvas_item())
		expect(drawn.grow(1.0).has_point(after[-1 if x else 0]), "they are drawn")


func _a_field_is_changed() -> void:
	var field := _field(100.0, {"gust": 0.0, "lean_variation": 0.0, "blade": [Vector2.ZERO, Vector2(0.0, -20.0)]})
	await frames(60)
	field.wind = 300.0
	field.position.y = 50.0
	await frames(120)
	var points := field.get_blade_points(3)
	expect(points[0].y == 50.0 and points[1].x > points[0].x + 1.0, "it moves, and leans in the wind: %s" % points)
	field.spacing = 20.0
	await frames(2)
	expect(field.get_blade_count() == 5, "it is planted again")
	field.spacing = 1e-6
	await frames(2)
	expect_complaint("at most 50000 blades")
	field.get_blade_points(0)
	expect_complaint("no blade 0")
