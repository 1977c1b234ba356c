extends "proof.gd"
## A RigidBody2D on a stiff rope.

const LENGTH := 500.0
const MASS := 100.0


## A player whose script sets its velocity outright.
class Steered:
	extends RigidBody2D

	func _physics_process(_delta: float) -> void:
		linear_velocity = Vector2(300.0, linear_velocity.y)


func prove() -> void:
	await run([_swings.bind(1.0, 60.0), _swings.bind(2.0, 120.0), _is_pushed, _lands, _is_steered, _starts_far_away])
	for height: float in [60.0, 68.0, 75.0, 300.0, 900.0]:
		await run([_is_cut_loose.bind(height, 0.0), _is_cut_loose.bind(height, -8.0), _is_cut_loose.bind(height, 8.0)])
	await run([_hangs_by_a_corner, _hangs_from_two_ropes, _is_frozen_and_freed])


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


## A small crate falls on a floor that the rope meets too. The rope would bounce there, and the crate would not.
func _is_cut_loose(height: float, tied_at: float) -> void:
	var floor_top := 208.0 - tied_at + height
	add_body(StaticBody2D.new(), box(2000.0, 200.0), Vector2(0.0, floor_top + 100.0))
	var crate := RigidBody2D.new()
	crate.mass = 40.0
	crate.lock_rotation = true
	add_body(crate, box(16.0, 16.0), Vector2(0.0, 200.0 - tied_at))
	var values: Dictionary[String, Variant] = {"end_target": crate, "end_offset": Vector2(0.0, tied_at)}
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0), values.merged({"bounce_percent": 50.0}))
	await frames(30)
	rope.cut(3)
	var has_landed := false
	var highest := INF
	for _frame in 180:
		await physics_frame
		has_landed = has_landed or crate.position.y > floor_top - 9.0
		highest = minf(highest, crate.position.y) if has_landed else INF
	expect_near(highest, floor_top - 8.0, 1.5, "the highest that it gets after landing")
	expect_near(crate.position.y, floor_top - 8.0, 1.0, "where it rests")


func _crate(at: Vector2) -> RigidBody2D:
	var crate := RigidBody2D.new()
	crate.mass = MASS
	crate.linear_damp = 2.0
	crate.angular_damp = 4.0
	return add_body(crate, box(120.0, 60.0), at)


## The body is later in the tree than the rope, so only the rope's priority gives it the last word.
func _is_steered() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 400.0))
	var body := add_body(Steered.new(), circle(10.0), Vector2(0.0, 400.0))
	rope.end_target = body
	var furthest := 0.0
	for _frame in 300:
		await physics_frame
		furthest = maxf(furthest, body.position.length())
	expect_near(furthest, 400.0, 4.0, "the furthest that it gets")
	expect(body.position.x > 100.0, "it is steered aside")


func _starts_far_away() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0))
	await frames(5)
	var body := _crate(Vector2(900.0, 300.0))
	rope.end_target = body
	var fastest := 0.0
	for _frame in 300:
		await physics_frame
		fastest = maxf(fastest, body.linear_velocity.length())
	expect(fastest < 1200.0, "it is drawn in, at up to %d px/s" % fastest)
	expect_near(body.position.length(), 200.0, 3.0, "its distance from the anchor")


## It turns until its centre is under that corner. The script solver does not turn it, and says so.
func _hangs_by_a_corner() -> void:
	var corner := Vector2(-60.0, -30.0)
	var crate := _crate(Vector2(0.0, 200.0) - corner)
	hang_rope(Vector2.ZERO, Vector2(0.0, 200.0), {"end_target": crate, "end_offset": corner})
	await frames(480)
	expect_near((crate.transform * corner).distance_to(Vector2(0.0, 200.0)), 0.0, 3.0, "the corner's offset")
	expect_near(crate.rotation, (-corner).angle_to(Vector2.DOWN) if is_native else 0.0, 0.02, "the angle")
	if not is_native:
		expect_complaint("do not turn a body")


## By the lever rule, ropes at 20 and 60 px from the centre bear three quarters and one quarter.
## The script solver gives each half.
func _hangs_from_two_ropes() -> void:
	var crate := _crate(Vector2(0.0, 230.0))
	var ropes: Array[Rope] = []
	for x: float in [-20.0, 60.0]:
		ropes.append(
			hang_rope(Vector2(x, 0.0), Vector2(x, 200.0), {"end_target": crate, "end_offset": Vector2(x, -30)})
		)
	await frames(240)
	expect_near(crate.position.distance_to(Vector2(0.0, 230.0)), 0.0, 3.0, "how far it has sunk")
	expect_near(ropes[0].get_tension(-1), MASS * 9.8 * (0.75 if is_native else 0.5), 10.0, "one tension")
	expect_near(ropes[1].get_tension(-1), MASS * 9.8 * (0.25 if is_native else 0.5), 10.0, "the other")
	ropes[0].cut(3)
	await frames(240)
	expect_near(ropes[1].get_tension(-1), MASS * 9.8, 0.05 * MASS * 9.8, "the tension once the first is cut")
	if not is_native:
		expect_complaint("do not turn a body")


func _is_frozen_and_freed() -> void:
	var crate := _crate(Vector2(200.0, 0.0))
	crate.freeze = true
	var rope := hang_rope(Vector2.ZERO, crate.position, {"end_target": crate})
	await frames(30)
	expect(rope.get_node_position(-1) == Vector2(200.0, 0.0), "a frozen body holds the rope")
	crate.freeze = false
	await frames(30)
	expect(crate.position.y > 50.0 and crate.position.length() < 203.0, "then it swings, at %s" % crate.position)
	crate.free()
	await frames(60)
	expect(rope.get_tension(0) < 100.0, "the rope is rid of its weight")
