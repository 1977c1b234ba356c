extends "proof.gd"
## A RigidBody2D on a stiff rope, and the demo.

const Grapple := preload("addons/ropelab/demo/grapple.gd")

const LENGTH := 500.0
const MASS := 100.0


func prove() -> void:
	await physics_frame
	for test: Callable in [_swings.bind(1.0, 60.0), _swings.bind(2.0, 120.0), _is_pushed, _lands, _grapples]:
		await test.call()
		clear()


## The wrecking ball's rope, let go level, with a body for its ball.
func _hang_body() -> Rope:
	var body := RigidBody2D.new()
	body.mass = MASS
	body.position = Vector2(LENGTH, 0.0)
	body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	(add(CollisionShape2D.new(), body) as CollisionShape2D).shape = circle(20.0)
	var values: Dictionary[String, Variant] = {"stiffness": 1e7, "node_mass": 0.02, "air_friction": 0.0}
	values.merge({"start_target": new_marker(Vector2.ZERO), "end_target": add(body)})
	return add(new_rope(Vector2.ZERO, body.position, 51, values))


func _swings(gravity_scale: float, step_hz: float) -> void:
	var rope := _hang_body()
	var body := rope.end_target as RigidBody2D
	body.gravity_scale = gravity_scale
	rope.step_hz = step_hz
	var longest := 0.0
	var highest := INF
	var highest_late := INF
	var top_tension := 0.0
	for frame in 600:
		await physics_frame
		longest = maxf(longest, body.position.length())
		highest = minf(highest, body.position.y)
		highest_late = body.position.y if frame < 420 else minf(highest_late, body.position.y)
		top_tension = maxf(top_tension, rope.get_tension(0))
	# At the bottom of a swing from level the rope bears three times the weight.
	var bottom_tension := 3.0 * MASS * 9.8 * gravity_scale
	var figures := [
		gravity_scale, step_hz, 100.0 * (longest / LENGTH - 1.0), 100.0 * highest_late / LENGTH, top_tension
	]
	print("a body at %.0f g, %.0f Hz: stretch %.2f%%, energy lost in 10 s %.2f%%, top tension %.0f N" % figures)
	expect(longest < 1.01 * LENGTH, "it stretches under 1%")
	expect(highest > -0.001 * LENGTH, "it gains no energy")
	expect(highest_late < 0.02 * LENGTH, "it loses under 2% of its energy")
	expect_near(top_tension, bottom_tension, 0.1 * bottom_tension, "the top tension")


## With Godot's own damping and a steady sideways force of its weight, it comes to rest at 45°.
func _is_pushed() -> void:
	var rope := _hang_body()
	var body := rope.end_target as RigidBody2D
	body.linear_damp = 3.0
	body.constant_force = Vector2(MASS * 980.0, 0.0)
	await frames(600)
	expect_near(rad_to_deg(body.position.angle()), 45.0, 0.5, "the angle")
	expect_near(body.position.length(), LENGTH, 0.005 * LENGTH, "the length")
	expect_near(rope.get_tension(0), sqrt(2.0) * MASS * 9.8, 0.05 * MASS * 9.8, "the tension")


## Ground that only Godot knows of stops the body, and the rope does not throw it.
func _lands() -> void:
	var ground := CollisionShape2D.new()
	ground.shape = WorldBoundaryShape2D.new()
	ground.position.y = 400.0
	add(ground, add(StaticBody2D.new()))
	var rope := _hang_body()
	rope.spring = Rope.Spring.ELASTIC
	await frames(480)
	var body := rope.end_target as RigidBody2D
	expect_near(body.position.y, 380.0, 1.0, "the resting body's height")
	expect(body.position.length() < 1.01 * LENGTH, "it is still on the rope")


func _grapples() -> void:
	var demo: Grapple = open("addons/ropelab/demo/grapple")
	var player: RigidBody2D = demo.get_node("Player")
	await frames(10)
	demo.grapple(Vector2(420.0, 110.0))
	Input.action_press("ui_up")
	await frames(30)
	Input.action_release("ui_up")
	var furthest := 0.0
	for _frame in 90:
		await physics_frame
		furthest = maxf(furthest, player.position.x)
	expect(furthest > 550.0 and player.position.y < 480.0, "the player swings out over the pit, to %d" % furthest)
