extends "proof.gd"
## What a game does to a rope, against known answers.

const GRAVITY := 981.0


func prove() -> void:
	await run(
		[
			_thin_things_hold,
			_a_fast_obstacle_carries_the_rope,
			_ends_follow,
			_reeling,
			_tearing,
			_cutting,
			_cutting_a_bent_link,
			_sleeping_and_waking,
			_teleporting,
			_classic_stops_and_resumes,
			_crushing,
		]
	)


func _crosses(rope: Rope, from: Vector2, to: Vector2) -> bool:
	for points in rope.get_lines():
		for i in points.size() - 1:
			if Geometry2D.segment_intersects_segment(from, to, points[i], points[i + 1]) != null:
				return true
	return false


## Links of 40 px, with 1 kg on each end of the rope, land on a peg or a blade between two nodes.
func _thin_things_hold() -> void:
	var blade := RectangleShape2D.new()
	blade.size = Vector2(1.0, 60.0)
	var capsule := CapsuleShape2D.new()
	capsule.radius = 1.0
	capsule.height = 60.0
	for shape: Shape2D in [circle(1.0), blade, capsule]:
		for speed: float in [100.0, 1000.0, 5000.0]:
			for collide: int in [Rope.Collide.LINKS, Rope.Collide.NODES]:
				new_obstacle(shape, Vector2(0.0, 100.0 + shape.get_rect().size.y / 2.0))
				var values: Dictionary[String, Variant] = {
					"stiffness": 1e6, "surface_friction": 0.5, "collide": collide, "start_velocity": Vector2(0.0, speed)
				}
				var rope: Rope = add(new_rope(Vector2(-180.0, 0.0), Vector2(180.0, 0.0), 10, values))
				hang(rope, 0, 1.0)
				hang(rope, -1, 1.0)
				await frames(60)
				var held := _crosses(rope, Vector2(0.0, 100.0), Vector2(0.0, -1e4))
				expect(held == (collide == Rope.Collide.LINKS), "%s at %d px/s, collide %d" % [shape, speed, collide])
				clear()


func _a_fast_obstacle_carries_the_rope() -> void:
	var peg := new_obstacle(circle(1.0), Vector2(-50.0, 110.0))
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 800.0), 21, {"start_target": new_marker(Vector2.ZERO)}))
	for _frame in 8:
		await physics_frame
		peg.position.x += 2000.0 / 60.0
	await physics_frame
	expect(_crosses(rope, peg.position, peg.position + Vector2(1e4, 0.0)), "the rope is still ahead of the peg")


func _ends_follow() -> void:
	var ends: Array[Node2D] = [new_marker(Vector2.ZERO), new_marker(Vector2(300.0, 0.0))]
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2.DOWN, 2, {"spring_equilibrium": 20.0, "step_hz": 180.0}))
	rope.start_target = ends[0]
	rope.end_target = ends[1]
	rope.lay_between(ends[0].position, ends[1].position, 385.0)
	expect(rope.get_points().size() == 20, "the node count follows from the length")
	expect_near(rope.get_rest_length(), 385.0, 1e-6, "the length")
	var middle: Anchor = add(Anchor.new(), rope)
	middle.node = 10
	middle.position = rope.get_node_position(10)
	for _frame in 30:
		for held: Node2D in [ends[0], ends[1], middle]:
			held.position += Vector2(3.0, -2.0)
		await physics_frame
		var points := rope.get_points()
		expect(
			[points[0], points[10], points[-1]] == [ends[0].position, middle.position, ends[1].position], "following"
		)
	var height := ends[1].position.y
	ends[1].free()
	await frames(30)
	expect(rope.get_node_position(-1).y > height + 50.0, "an end falls once its target is freed")


## Shortened slowly, a pendulum's angle grows as its length to the power -3/4.
func _reeling() -> void:
	var end := Vector2.DOWN.rotated(deg_to_rad(5.0)) * 200.0
	var values: Dictionary[String, Variant] = {
		"stiffness": 1e6, "node_mass": 0.001, "air_friction": 0.0, "start_target": new_marker(Vector2.ZERO)
	}
	var rope: Rope = add(new_rope(Vector2.ZERO, end, 6, values))
	var weight := hang(rope, -1, 10.0)
	rope.reel_speed = -5.0
	await frames(1200)
	rope.reel_speed = 0.0
	var widest := 0.0
	for _frame in 150:
		await physics_frame
		widest = maxf(widest, absf(rad_to_deg(weight.position.angle_to(Vector2.DOWN))))
	expect_near(weight.position.length(), 100.0, 0.1, "the reeled length")
	expect_near(widest, 5.0 * pow(2.0, 0.75), 0.25, "the swing")


func _tearing() -> void:
	for share: float in [0.98, 1.02]:
		var values: Dictionary[String, Variant] = {
			"tear_force": 500.0, "spring_damping": 2000.0, "start_target": new_marker(Vector2.ZERO)
		}
		var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0), 6, values))
		var tears: Array[int] = []
		rope.torn.connect(func(link: int, _at: Vector2) -> void: tears.append(link))
		var weight := hang(rope, -1, 0.001)
		var full_mass := share * 500.0 / (GRAVITY / 100.0) - 5.0 * rope.node_mass
		for frame in 360:
			weight.mass = maxf(full_mass * smoothstep(0.0, 300.0, frame), 0.001)
			await physics_frame
		expect(tears == ([0] if share > 1.0 else []), "at %.2f of the limit the tears are %s" % [share, tears])
		if share < 1.0:
			expect_near(rope.get_tension(0), share * 500.0, 1.0, "the tension")


func _cutting() -> void:
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0), 6, {"start_target": new_marker(Vector2.ZERO)}))
	var tears: Array[Variant] = []
	rope.torn.connect(func(link: int, at: Vector2) -> void: tears.append([link, at]))
	expect(rope.cut_across(Vector2(-9.0, 45.0), Vector2(9.0, 45.0)) == 1, "one link crosses the line")
	rope.cut(4)
	rope.cut(4)
	rope.cut(99)
	expect(tears == [[2, Vector2(0.0, 50.0)], [4, Vector2(0.0, 90.0)]], "the cuts are %s" % [tears])
	await frames(30)
	expect(rope.get_node_position(2).y < 41.0 and rope.get_node_position(3).y > 150.0, "the cut piece falls")


## A hanging rope of N links extends by m·g·N(N + 1)/2k.
## Only the extension bends links. The second link is drawn over a peg that the line between its nodes misses.
func _cutting_a_bent_link() -> void:
	if not is_native:
		return
	var peg := AnimatableBody2D.new()
	add_body(peg, box(10.0, 10.0), Vector2(300.0, 40.0))
	var end := Vector2(400.0, 0.0)
	var ends: Dictionary[String, Variant] = {"start_target": new_marker(Vector2.ZERO), "end_target": new_marker(end)}
	var rope: Rope = add(new_rope(Vector2.ZERO, end, 3, ends.merged({"gravity": 0.0, "collision_mask": 1})))
	for frame in 120:
		peg.position.y = 40.0 - frame
		await physics_frame
	var bent := end.lerp(peg.position + Vector2(5.0, -7.0), 0.5)
	var chord := rope.get_node_position(1).lerp(rope.get_node_position(2), 0.5)
	var down := Vector2(0.0, 10.0)
	expect(rope.cut_across(chord - down, chord + down) == 0, "the line between its nodes cuts nothing")
	expect(rope.cut_across(bent - down, bent + down) == 1, "it is cut where it is drawn")
	expect(rope.is_intact(0) and not rope.is_intact(1), "the bent link is the one that is cut")


func _sleeping_and_waking() -> void:
	var values: Dictionary[String, Variant] = {"air_friction": 1.0, "start_target": new_marker(Vector2.ZERO)}
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 200.0), 11, values))
	for stiffness: float in [200.0, 400.0]:
		rope.stiffness = stiffness
		await frames(300)
		var extension := rope.node_mass * GRAVITY * 10.0 * 11.0 / (2.0 * stiffness)
		expect_near(rope.get_node_position(-1).y, 200.0 + extension, 0.001 * extension, "the hanging end")
		expect(rope.get_node_velocity(-1) == Vector2.ZERO, "it sleeps")
	rope.apply_impulse(0.95, Vector2(10.0, 0.0))
	expect_near(rope.get_node_velocity(-1).x, 5.0 / rope.node_mass, 1e-3, "the struck end's speed")
	await frames(5)
	expect(rope.get_node_position(-1).x > 1.0, "it wakes")


func _teleporting() -> void:
	var ropes: Array[Rope] = []
	for _twin in 2:
		ropes.append(add(new_rope(Vector2.ZERO, Vector2(100.0, 100.0), 8, {"start_target": new_marker(Vector2.ZERO)})))
	var offset := Vector2(10000.0, 0.0)
	await frames(20)
	ropes[1].start_target.position += offset
	ropes[1].teleport(offset)
	await frames(20)
	var apart := ropes[1].get_node_position(-1) - ropes[0].get_node_position(-1)
	expect_near(apart.distance_to(offset), 0.0, 0.01, "the difference that teleporting made")


## Only the extension has Classic.
func _classic_stops_and_resumes() -> void:
	var values: Dictionary[String, Variant] = {"solver": Rope.Solver.CLASSIC, "start_target": new_marker(Vector2.ZERO)}
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0), 6, values))
	if not is_native:
		expect_complaint("no Classic")
		return
	var cures: Array[String] = []
	rope.diverged.connect(func(cure: String) -> void: cures.append(cure))
	await frames(30)
	var stopped := rope.get_node_position(-1)
	# It is stable once k·h² < m, near enough: √(10000/0.05)/60 is 7.5.
	expect(cures.size() == 1 and " 8," in cures[0] and stopped.length() < 200.0, "it stops: %s" % [cures])
	expect_complaint("diverged")
	rope.solver = Rope.Solver.IMPLICIT
	await frames(30)
	expect(rope.get_node_position(-1) != stopped and rope.get_node_position(-1).is_finite(), "it resumes")


## A piston leaves the rope nowhere to go, which takes the solver to its last resort.
func _crushing() -> void:
	var slab := RectangleShape2D.new()
	slab.size = Vector2(400.0, 40.0)
	new_obstacle(slab, Vector2(0.0, 22.0))
	var piston := new_obstacle(circle(15.0), Vector2(0.0, -20.0))
	var values: Dictionary[String, Variant] = {"surface_friction": 1.0, "tear_force": 1e6}
	var rope: Rope = add(new_rope(Vector2(-40.0, 0.0), Vector2(40.0, 0.0), 5, values))
	var tears: Array[int] = []
	rope.torn.connect(func(link: int, _at: Vector2) -> void: tears.append(link))
	for _frame in 12:
		piston.position.y += 1.0
		await physics_frame
	for node in 5:
		expect(rope.get_node_position(node).length() < 1000.0, "a crushed rope is not thrown far")
	expect(not (is_native and tears.is_empty()), "with the extension, a crushed rope tears")
