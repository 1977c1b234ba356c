extends "proof.gd"
## Steady forces, and the pointer.

const Part := preload("addons/ropelab/part_2d.gd")


func prove() -> void:
	for solver: Rope.Solver in [Rope.Solver.IMPLICIT, Rope.Solver.CLASSIC] if is_native else [Rope.Solver.IMPLICIT]:
		await run([_leans.bind(solver), _follows_the_pointer.bind(solver)])
	await run([_keeps_its_swing, _is_dragged_too_far, _is_held_back_by_a_wall, _has_one_pointer])
	if is_native:
		await run([_drags_a_presets_body])


## One link of 100 px, with 1 kg on its end.
func _pendulum(degrees: float, values: Dictionary[String, Variant]) -> Rope:
	values.merge({"node_mass": 1.0, "stiffness": 1e5, "substeps": 8, "start_target": new_marker(Vector2.ZERO)})
	return add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0).rotated(deg_to_rad(-degrees)), 2, values))


## A sideways force of its weight holds it at 45°, even once it has moved to another simulation.
func _leans(solver: Rope.Solver) -> void:
	var rope := _pendulum(0.0, {"solver": solver, "air_friction": 4.0})
	await frames(120)
	rope.set_force(-1, Vector2(9.81, 0.0))
	await frames(30)
	rope.platform_layer = 2
	await frames(300)
	expect_near(rad_to_deg(rope.get_node_position(1).angle()), 45.0, 0.1, "the angle")
	rope.set_force(1, Vector2.ZERO)
	await frames(300)
	expect_near(rope.get_node_position(1).x, 0.0, 0.1, "its offset with no force")
	rope.set_force(2, Vector2.ONE)
	expect_complaint("no node 2")


func _keeps_its_swing() -> void:
	var rope := _pendulum(12.0, {"air_friction": 0.0, "substeps": 1})
	var widest := 0.0
	for frame in 600:
		rope.set_force(1, Vector2(0.0, 0.01 * (frame % 2)))
		await physics_frame
		widest = maxf(widest, rope.get_node_position(1).x) if frame > 470 else 0.0
	expect_near(widest, 100.0 * sin(deg_to_rad(12.0)), 0.5, "the swing after 8 s")


func _follows_the_pointer(solver: Rope.Solver) -> void:
	var rope := _pendulum(0.0, {"solver": solver, "spring": Rope.Spring.ELASTIC})
	expect(not rope.grab(Vector2(40.0, 100.0)), "it is out of reach")
	expect(rope.grab(Vector2(10.0, 100.0)), "it is within reach")
	for frame in 60:
		rope.move_pointer(Vector2(10.0 + 0.5 * frame, 90.0 - frame))
		await physics_frame
	expect_near(rope.get_node_position(1).distance_to(Vector2(39.5, 31.0)), 0.0, 0.1, "the gap from the pointer")
	rope.let_go()
	await frames(2)
	expect_near(rope.get_node_velocity(1).x, 30.0, 1.0, "the speed that it keeps")
	await frames(20)
	expect(rope.get_node_position(1).y > 60.0, "it falls")


## The pull stops at 2,000 m/s² times the mass of the rope and its lamp, or at 300 m/s² with the script solver.
func _is_dragged_too_far() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0))
	hang(rope, -1, 2.0).radius = 20.0
	await frames(2)
	expect(rope.grab(Vector2(30.0, 200.0)), "the lamp is within reach")
	for frame in 240:
		rope.move_pointer(Vector2(0.0, 200.0).lerp(Vector2(400.0, 0.0), minf(frame / 30.0, 1.0)))
		await physics_frame
	var limit := 2000.0
	expect_near(rope.get_tension(5), limit * 3.1, 0.03 * limit, "the tension")
	expect(
		rope.get_node_position(-1).distance_to(Vector2(200.0, 0.0)) < 6000.0 / limit,
		"it is straight, and hardly stretched"
	)
	expect(rope.get_node_velocity(-1).length() < 1.0, "it is still, at %s" % rope.get_node_velocity(-1))


func _is_held_back_by_a_wall() -> void:
	add_body(StaticBody2D.new(), box(20.0, 2000.0), Vector2(110.0, 0.0))
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0))
	rope.grab(Vector2(0.0, 200.0))
	rope.move_pointer(Vector2(150.0, 100.0))
	await frames(60)
	expect_near(rope.get_node_position(-1).x, 100.0 - rope.radius, 1.0, "the end's x")


func _has_one_pointer() -> void:
	var first := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0))
	var second := hang_rope(Vector2(300.0, 0.0), Vector2(300.0, 200.0))
	first.grab(Vector2(0.0, 200.0))
	second.grab(Vector2(300.0, 200.0))
	first.let_go()
	second.move_pointer(Vector2(350.0, 150.0))
	await frames(30)
	expect(second.get_node_position(-1).distance_to(Vector2(350.0, 150.0)) < 0.1, "the later grab holds")
	expect_near(first.get_node_position(-1).x, 0.0, 0.01, "the first rope's offset")
	second.restart()
	second.move_pointer(Vector2(400.0, 100.0))
	await frames(5)
	expect_near(second.get_node_position(-1).x, 300.0, 0.01, "the end's x after a restart")


func _drags_a_presets_body() -> void:
	var world := World.new()
	world.tuning = Tuning.new()
	world.tuning.preset = "(physics: (gravity: 0), scene: (bodies: [(shape: Rect(size: (40, 40)), mass: 2, at: (0, 0))]))"
	var part: Part = add(Part.new(), world)
	add(world)
	part.set_force(Vector2(2.0, 0.0))
	await frames(60)
	expect_near(part.position.x, 50.0, 2.0, "how far 1 m/s² takes it in a second")
	expect(world.grab(part.position, 0.0), "the pointer is on it")
	world.move_pointer(Vector2(0.0, 90.0))
	await frames(30)
	expect_near(part.position.distance_to(Vector2(0.0, 90.0)), 0.0, 0.1, "the gap from the pointer")
	world.let_go()
	await frames(30)
	expect(part.position.x > 10.0, "the force takes it away again")
