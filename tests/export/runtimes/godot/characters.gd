extends "proof.gd"
## A CharacterBody2D with a grip.

const GRAVITY := 980.0
const MASS := 70.0


class Player:
	extends CharacterBody2D
	var grip := Grip.new()
	var run_speed := 0.0

	func _physics_process(delta: float) -> void:
		velocity.y += GRAVITY * delta
		if is_on_floor():
			velocity.x = run_speed
		move_and_slide()


func prove() -> void:
	await run([_swings, _climbs, _jumps_off, _grabs, _crosses_a_bridge, _is_stopped_by_a_wall, _loses_its_rope])
	await run([_runs_over_a_taut_bridge.bind(180.0), _runs_over_a_taut_bridge.bind(240.0)])
	await run([_runs_over_a_taut_bridge.bind(330.0)])
	await run([_is_reeled_round_a_corner.bind(false), _is_reeled_round_a_corner.bind(true), _is_wound_up])
	if not is_native:
		await run([_jams_within_a_frames_work])
	await run([_parts_a_vine.bind(false), _parts_a_vine.bind(true), _parts_all_vines_but_its_own])
	await run([_parts_any_rope.bind("knotted"), _parts_any_rope.bind("laden"), _parts_any_rope.bind("in a world")])
	if is_native:
		await run([_passes_through_its_own_net])


func _player(at: Vector2) -> Player:
	var player := Player.new()
	player.add_child(player.grip)
	return add_body(player, box(20.0, 40.0), at)


## A player on the end of a 300 px rope, so many degrees from straight down.
func _hanging(degrees: float, values: Dictionary[String, Variant] = {}) -> Player:
	var player := _player(Vector2(0.0, 300.0).rotated(deg_to_rad(degrees)))
	player.grip.hold(hang_rope(Vector2.ZERO, player.position, values))
	return player


## A bridge, through which characters pass, does not change that.
func _parts_a_vine(has_bridge: bool) -> void:
	add_body(StaticBody2D.new(), box(2000.0, 20.0), Vector2(0.0, 230.0))
	if has_bridge:
		hang_rope(Vector2(500.0, 0.0), Vector2(700.0, 0.0), {"platform_layer": 1})
	var vine := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0))
	var player := _player(Vector2(-50.0, 200.0))
	player.run_speed = 100.0
	while player.position.x < 20.0:
		await physics_frame
	expect(vine.get_node_position(-1).x > 29.0, "the vine is pushed ahead, to %s" % vine.get_node_position(-1))


## The character hangs on to another rope meanwhile, which is in the same world.
func _parts_any_rope(kind: String) -> void:
	var parent: Node = add(World.new()) if kind == "in a world" else root
	var other := hang_rope(Vector2(60.0, 0.0), Vector2(60.0, 300.0), {}, parent)
	if kind == "laden":
		other.end_target = add_body(RigidBody2D.new(), circle(1.0), Vector2(60.0, 300.0))
		other.end_target.collision_layer = 0
	elif kind == "knotted" and is_native:
		(add(Knot.new(), other) as Knot).other = hang_rope(Vector2(360.0, 300.0), Vector2(60.0, 300.0))
		other.get_child(1).other.get_child(0).free()
		other.get_child(1).other_node = -1
	var player := _player(Vector2(0.0, 250.0).rotated(0.7))
	player.grip.hold(hang_rope(Vector2.ZERO, player.position, {}, parent))
	var pushed := 0.0
	for _frame in 70:
		await physics_frame
		pushed = maxf(pushed, other.get_position_along(0.7).x - 60.0)
	expect(pushed > 30.0, "the other rope is pushed %d px" % pushed)


## The second rope hangs from the first, through the middle of the character.
func _passes_through_its_own_net() -> void:
	var player := _hanging(0.0)
	var tassel := hang_rope(Vector2(0.0, 260.0), Vector2(0.0, 360.0))
	tassel.get_child(0).free()
	var knot: Knot = add(Knot.new(), player.grip.get_rope())
	knot.node = 13
	knot.other = tassel
	await frames(60)
	expect_near(tassel.get_node_position(2).distance_to(player.position), 0.0, 1.0, "its gap from the character")


func _parts_all_vines_but_its_own() -> void:
	var other := hang_rope(Vector2(40.0, 0.0), Vector2(40.0, 300.0))
	var player := _hanging(30.0)
	var own := player.grip.get_rope()
	var pushed := 0.0
	for _frame in 100:
		await physics_frame
		pushed = maxf(pushed, other.get_node_position(-1).x - 40.0)
		expect_near(own.get_node_position(-1).distance_to(player.position), 0.0, 1.0, "the gap from its own rope")
	expect(pushed > 50.0, "the other vine is pushed %d px" % pushed)
	player.grip.let_go()
	player.set_physics_process(false)
	player.position = Vector2(-50.0, 280.0)
	player.collision_layer = 0
	own.air_friction = 1.0
	await frames(600)
	player.collision_layer = 1
	for _frame in 40:
		player.position.x += 2.0
		await physics_frame
	expect(own.get_node_position(-1).x > 30.0, "the rope that it has let go of parts for it")


## From 60° it reaches the bottom at √(g·L), where the rope bears twice its weight.
func _swings() -> void:
	var player := _hanging(60.0, {"air_friction": 0.0})
	var fastest := 0.0
	var tautest := 0.0
	var widest := 0.0
	for frame in 480:
		await physics_frame
		expect_near(player.position.length(), 300.0, 3.0, "the distance from the anchor")
		fastest = maxf(fastest, player.velocity.length())
		tautest = maxf(tautest, player.grip.get_rope().get_tension(-1))
		widest = maxf(widest, absf(player.position.angle_to(Vector2.DOWN))) if frame > 360 else 0.0
	expect_near(fastest, sqrt(GRAVITY * 300.0), 10.0, "the top speed")
	expect_near(tautest, 2.0 * MASS * 9.8, 0.1 * MASS * 9.8, "the top tension")
	expect_near(rad_to_deg(widest), 60.0, 2.0, "the swing after 6 s")


func _climbs() -> void:
	var player := _hanging(0.0)
	await frames(30)
	player.grip.climb_speed = 100.0
	for _frame in 120:
		var before := player.position.y
		await physics_frame
		expect_near(before - player.position.y, 100.0 / 60.0, 0.5, "the climb in a frame")
	expect_near(player.position.y, 100.0, 3.0, "the height after 2 s")
	expect_near(player.grip.get_along(), 1.0 / 3.0, 0.01, "its place on the rope")
	expect_near(player.grip.get_rope().get_tension(0), (MASS + 1.5) * 9.8, 70.0, "the tension above it")
	await frames(90)
	expect_near(player.position.length(), 0.0, 2.0, "its distance from the top, where it stops")
	player.grip.climb_speed = -200.0
	await frames(150)
	expect_near(player.position.y, 300.0, 4.0, "its height at the end, where it stops")


func _jumps_off() -> void:
	var player := _hanging(60.0)
	while player.position.x < 0.0:
		await physics_frame
	var rope := player.grip.get_rope()
	var speed := player.velocity.x
	player.grip.let_go()
	player.velocity.y -= 300.0
	expect(not player.grip.grab(), "it does not catch the same rope at once")
	await frames(30)
	expect(speed > 500.0 and player.velocity.x == speed, "it flies on at %d px/s" % speed)
	expect(player.position.length() > 330.0 and rope.get_tension(0) < 100.0, "it has left the rope")


func _grabs() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 300.0))
	var player := _player(Vector2(-100.0, 150.0))
	player.velocity = Vector2(400.0, -100.0)
	expect(not player.grip.grab(), "the rope is out of reach")
	while not player.grip.grab():
		await physics_frame
	expect(player.grip.get_rope() == rope, "it holds the rope")
	var furthest := 0.0
	for _frame in 60:
		await physics_frame
		furthest = maxf(furthest, player.position.x)
		expect(player.velocity.length() < 500.0, "it is not thrown")
	expect(furthest > 80.0, "its run becomes a swing, to %d" % furthest)
	expect_near(player.position.length(), 150.0, 12.0, "its distance from the anchor")


## Its light nodes shiver as the character passes, and must not fling it. It goes there and back.
func _runs_over_a_taut_bridge(speed: float) -> void:
	for x: float in [-100.0, 412.0]:
		add_body(StaticBody2D.new(), box(192.0, 40.0), Vector2(x, 18.0))
	var hemp: Dictionary[String, Variant] = {"node_mass": 0.4, "stiffness": 5e5, "spring_damping": 2000.0}
	hemp.merge({"platform_layer": 1, "node_count": 17})
	var bridge := hang_rope(Vector2.ZERO, Vector2(312.0, 0.0), hemp)
	bridge.end_target = new_marker(Vector2(312.0, 0.0))
	bridge.lay_between(Vector2.ZERO, Vector2(312.0, 0.0), 314.0)
	var player := _player(Vector2(-20.0, -23.0))
	await frames(30)
	var furthest := 0.0
	for way: float in [1.0, -1.0]:
		player.run_speed = way * speed
		for _frame in int(340.0 / speed * 60.0):
			await physics_frame
			furthest = maxf(furthest, absf(player.position.y + 22.0))
	# Its weight alone sinks it by about half of this.
	expect(furthest < 70.0, "at %d px/s it keeps within %d px of the banks' height" % [speed, furthest])


func _crosses_a_bridge() -> void:
	for x: float in [-100.0, 500.0]:
		add_body(StaticBody2D.new(), box(192.0, 40.0), Vector2(x, 18.0))
	var bridge := hang_rope(Vector2.ZERO, Vector2(400.0, 0.0), {"platform_layer": 1, "air_friction": 0.5})
	bridge.end_target = new_marker(Vector2(400.0, 0.0))
	bridge.lay_between(Vector2.ZERO, Vector2(400.0, 0.0), 408.0)
	var player := _player(Vector2(-40.0, -23.0))
	await frames(30)
	player.run_speed = 200.0
	var airborne := 0
	for _frame in 72:
		await physics_frame
		airborne += int(not player.is_on_floor())
	player.run_speed = 0.0
	await frames(90)
	expect(player.is_on_floor() and player.grip.get_floor_rope() == bridge, "it stands on the bridge")
	# A load in the middle pulls the rope into a V, whose two halves each bear half of it.
	var dip := bridge.get_position_along(0.5).y
	expect_near(player.position.y + 20.0 + bridge.radius, dip, 3.0, "the height of its feet")
	expect_near(2.0 * bridge.get_tension(0) * dip / 204.0, (MASS + 2.0) * 9.8, 70.0, "the load on the bridge")
	player.velocity.y = -400.0
	await frames(20)
	expect(player.grip.get_floor_rope() == null and player.position.y < dip - 80.0, "it jumps")
	await frames(60)
	player.run_speed = 200.0
	for _frame in 90:
		await physics_frame
		airborne += int(not player.is_on_floor())
	expect(player.position.x > 420.0 and player.position.y < -20.0, "it reaches the far bank: %s" % player.position)
	expect(airborne <= 6, "it keeps its footing, but for %d frames" % airborne)


func _is_stopped_by_a_wall() -> void:
	add_body(StaticBody2D.new(), box(100.0, 400.0), Vector2(60.0, 300.0))
	var player := _hanging(60.0)
	for _frame in 120:
		await physics_frame
		expect(player.position.x < 0.2, "it stays out of the wall")
	expect_near(player.position.distance_to(Vector2(0.0, 300.0)), 0.0, 3.0, "its distance from where it should hang")


func _loses_its_rope() -> void:
	for lose: Callable in [
		func(player: Player) -> void: player.grip.get_rope().free(),
		func(player: Player) -> void: player.grip.get_rope().restart(),
		func(player: Player) -> void: player.position.x += 1000.0,
		func(player: Player) -> void: player.grip.get_rope().cut(3),
	]:
		var player := _hanging(0.0)
		await frames(10)
		lose.call(player)
		await frames(30)
		expect_near(player.velocity.y, GRAVITY / 2.0, 30.0, "its speed after half a second")
		clear()


## The rope runs over a ledge, and the body jams under the ledge's lip. The winch stalls, and does not tighten
## the rope until the solver labours.
func _is_reeled_round_a_corner(is_rigid: bool) -> void:
	add_body(StaticBody2D.new(), box(300.0, 40.0), Vector2(-150.0, 24.0))
	var rope := hang_rope(Vector2(-100.0, 0.0), Vector2(200.0, 0.0))
	rope.path = [Vector2(-100.0, 0.0), Vector2(4.0, 0.0), Vector2(4.0, 196.0)]
	rope.restart()
	var body: PhysicsBody2D
	if is_rigid:
		body = add_body(RigidBody2D.new(), box(60.0, 40.0), Vector2(4.0, 196.0))
		body.mass = MASS
		body.lock_rotation = true
		rope.end_target = body
	else:
		body = _player(Vector2(4.0, 196.0))
		body.grip.hold(rope)
	rope.reel_speed = -160.0
	var most_solves := 0
	var fastest := 0.0
	for _frame in 240:
		var before := body.position
		await physics_frame
		most_solves = maxi(most_solves, rope.get_binding().engine.get_solve_count())
		fastest = maxf(fastest, 60.0 * before.distance_to(body.position))
	print("reeled to %s: at most %d solves in a step, and %d px/s" % [body.position, most_solves, fastest])
	expect(most_solves < 150 and fastest < 600.0 and body.position.y < 70.0, "it is reeled in calmly")
	expect(rope.get_lines().size() == 1, "the rope is whole")


## A heavy ball is hauled over a rough corner, and no script watches for a jam. A frame has time for about 2,500 solves
## of one node in GDScript.
func _jams_within_a_frames_work() -> void:
	add_body(StaticBody2D.new(), box(600.0, 40.0), Vector2(-300.0, 24.0))
	var rope := hang_rope(Vector2(-400.0, 0.0), Vector2(400.0, 0.0), {"surface_friction": 0.5, "reel_speed": -160.0})
	rope.path = [Vector2(-400.0, 0.0), Vector2(4.0, 0.0), Vector2(4.0, 396.0)]
	rope.restart()
	hang(rope, -1, MASS).radius = 12.0
	var most_solves := 0
	for _frame in 240:
		await physics_frame
		most_solves = maxi(most_solves, rope.get_binding().engine.get_solve_count())
	expect(most_solves * 41 < 2500, "a step takes at most %d solves" % most_solves)
	expect(rope.get_node_position(-1).y < 60.0, "the ball is hauled up, to %s" % rope.get_node_position(-1))


## A spool renumbers the nodes under the player's hand.
func _is_wound_up() -> void:
	var player := _hanging(0.0, {"reeling": Rope.Reeling.SPOOL})
	var rope := player.grip.get_rope()
	for speed: float in [-100.0, 100.0, 100.0]:
		var goal := player.position.y + 1.5 * speed
		rope.reel_speed = speed
		await frames(90)
		expect_near(player.position.y, goal, 6.0, "its height")
		expect_near(player.grip.get_along(), 1.0, 0.001, "its place on the rope")
	expect((rope.get_points().size() > 16) == is_native, "the spool has paid out nodes")
	if not is_native:
		expect_complaint("no Spool")
