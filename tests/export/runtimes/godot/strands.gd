extends "proof.gd"
## Hair and tails: a shape to return to, on a root that turns and mirrors. Also curves, air, water and winches.

const Zone := preload("addons/ropelab/zone_2d.gd")

const CURL: PackedVector2Array = [Vector2.ZERO, Vector2(-20, 0), Vector2(-38, -8), Vector2(-46, -26), Vector2(-36, -42)]


func prove() -> void:
	await run([_comes_back, _follows_a_bone, _flips.bind(false), _flips.bind(true), _starts_flipped, _starts_turned])
	await run([_a_plain_rope_does_not_flip, _keeps_its_turn_while_away, _dashes, _is_clamped, _tapers, _settles])
	await run([_sways_in_gusts, _is_brushed, _reels_between_limits, _holds_a_balloon, _floats])


## A curl with no weight, whose root is at [param at] in its parent.
func _curl(parent: Node, values: Dictionary[String, Variant] = {}, at := Vector2.ZERO) -> Rope:
	var all: Dictionary[String, Variant] = {"path": CURL, "node_count": 0, "rest": Rope.Rest.DRAWN, "position": at}
	all.merge({"shape_hz": 3.0, "shape_damping": 1.0, "gravity_scale": 0.0})
	all.merge(values, true)
	var rope := new_rope(Vector2.ZERO, Vector2.ONE, 2, all)
	add(Anchor.new(), rope)
	return add(rope, parent)


func _expect_curl(rope: Rope, pose: Transform2D, tolerance: float, when: String) -> void:
	var worst := 0.0
	for node in CURL.size():
		worst = maxf(worst, rope.get_node_position(node).distance_to(pose * CURL[node]))
	expect_near(worst, 0.0, tolerance, "the gap from its drawn shape " + when)


func _comes_back() -> void:
	var rope := _curl(root)
	await frames(90)
	rope.apply_impulse(1.0, Vector2(60.0, 20.0))
	await frames(4)
	expect(rope.get_node_position(-1).distance_to(CURL[-1]) > 3.0, "it is knocked aside")
	await frames(90)
	_expect_curl(rope, Transform2D.IDENTITY, 0.5, "after a knock")


func _follows_a_bone() -> void:
	var bone := Bone2D.new()
	bone.set_autocalculate_length_and_angle(false)
	bone.rotation = 1.0
	bone.rest = bone.transform
	add(bone, add(Skeleton2D.new()))
	var rope := _curl(bone, {}, Vector2(10.0, 5.0))
	await frames(90)
	_expect_curl(rope, rope.global_transform, 0.01, "at the start")
	for _frame in 60:
		bone.rotation += 0.1
		await physics_frame
	await frames(90)
	_expect_curl(rope, rope.global_transform, 0.5, "after a full turn")


func _sprite() -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.position = Vector2(100.0, 50.0)
	return add(sprite)


## The root is off the sprite's middle, so it jumps by 24 px as well.
func _flips(by_scale: bool) -> void:
	var sprite := _sprite()
	var rope := _curl(sprite, {}, Vector2(-12.0, -4.0))
	for side: float in [-1.0, 1.0, -1.0]:
		await frames(90)
		if by_scale:
			sprite.scale.x = side
		else:
			sprite.flip_h = side < 0.0
		var pose := Transform2D(0.0, Vector2(side, 1.0), 0.0, sprite.position).translated_local(rope.position)
		for _frame in 10:
			await physics_frame
			_expect_curl(rope, pose, 0.5, "at once")


func _starts_flipped() -> void:
	var sprite := _sprite()
	sprite.flip_h = true
	var rope := _curl(sprite, {}, Vector2(-12.0, 0.0))
	await frames(30)
	_expect_curl(rope, Transform2D(0.0, Vector2(-1.0, 1.0), 0.0, Vector2(112.0, 50.0)), 0.01, "flipped")
	sprite.flip_h = false
	await frames(2)
	_expect_curl(rope, rope.global_transform, 0.01, "flipped back")


func _starts_turned() -> void:
	var rope := _curl(root)
	var anchor: Anchor = rope.get_child(0)
	anchor.transform = Transform2D(0.5, Vector2(-1.0, 1.0), 0.0, Vector2.ZERO)
	rope.restart()
	await frames(30)
	_expect_curl(rope, anchor.transform, 0.01, "as its anchor is turned")
	anchor.rotation += 1.0
	await frames(120)
	_expect_curl(rope, anchor.transform, 0.5, "as it is turned further")


func _a_plain_rope_does_not_flip() -> void:
	var sprite := _sprite()
	var rope: Rope = add(new_rope(sprite.position, Vector2(300.0, 50.0), 6, {"start_target": sprite, "gravity": 0.0}))
	await frames(2)
	sprite.scale.x = -1.0
	await frames(5)
	expect_near(rope.get_node_position(-1).x, 300.0, 0.01, "the end's x")


## A paused rope moves to a world of its own, and back.
func _keeps_its_turn_while_away() -> void:
	var sprite := _sprite()
	var rope := _curl(sprite)
	_curl(root)
	sprite.transform = Transform2D(0.7, Vector2(-1.0, 1.0), 0.0, sprite.position)
	await frames(120)
	rope.set_physics_process(false)
	await frames(5)
	rope.set_physics_process(true)
	for _frame in 30:
		await physics_frame
		_expect_curl(rope, rope.global_transform, 0.5, "after a pause")


func _dashes() -> void:
	var sprite := _sprite()
	var carried := _curl(sprite, {"inherit_motion": 1.0, "air_friction": 0.0})
	var respawned := _curl(sprite, {"teleport_distance": 100.0})
	await frames(5)
	for _frame in 5:
		sprite.position.y += 30.0
		await physics_frame
		_expect_curl(carried, carried.global_transform, 0.1, "in a dash")
	expect(respawned.get_node_position(-1).distance_to(respawned.to_global(CURL[-1])) > 10.0, "the other trails")
	await frames(120)
	sprite.position.x += 1000.0
	await frames(2)
	_expect_curl(respawned, respawned.global_transform, 0.5, "after a respawn")


## A rod droops by Σ M·r/B over its joints, and the clamp is a joint that is twice as stiff.
func _is_clamped() -> void:
	var rope := new_rope(Vector2.ZERO, Vector2(80.0, 0.0), 5, {"bend_stiffness": 20.0, "air_friction": 0.5})
	var anchor: Anchor = add(Anchor.new(), rope)
	anchor.clamps = true
	add(rope)
	await frames(300)
	var metres := 0.0
	for links in range(1, 5):
		var moment := rope.node_mass * 9.81 * 0.2 * links * (links + 1) / 2.0
		metres += moment / (40.0 if links == 4 else 20.0) * 0.2 * links
	expect_near(rope.get_node_position(-1).y, 100.0 * metres, metres, "the droop")
	anchor.clamps = false
	await frames(300)
	expect_near(rope.get_node_position(-1).y, 80.0, 1.0, "the end's height with no clamp")


func _tapers() -> void:
	var taper := PackedVector2Array([Vector2(0.0, 1.0), Vector2(1.0, 0.2)])
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 80.0), {"node_mass_curve": taper, "radius_curve": taper})
	await frames(60)
	expect_near(rope.get_tension(0), 0.1 * (0.8 + 0.6 + 0.4 + 0.2) * 9.81, 0.001, "its weight")
	var corners: PackedVector2Array = rope.get_strip().positions
	expect_near(corners[0].distance_to(corners[1]), 4.0, 0.001, "its width at the root")
	expect_near(corners[-2].distance_to(corners[-1]), 0.8, 0.001, "its width at the tip")
	rope.radius_curve = [Vector2(0.0, NAN)]
	expect_complaint("point 0 of a curve")
	expect(rope.radius_curve == taper, "a bad curve changes nothing")


func _settles() -> void:
	add_body(StaticBody2D.new(), box(2000.0, 20.0), Vector2(0.0, 612.0))
	var early := hang_rope(Vector2.ZERO, Vector2(200.0, 0.0), {"starts_settled": true})
	var long := hang_rope(Vector2.ZERO, Vector2(800.0, 0.0), {"surface_friction": 0.5})
	await frames(1)
	expect_near(early.get_node_position(-1).distance_to(Vector2(0.0, 200.0)), 0.0, 1.0, "the gap from hanging")
	expect(long.get_node_position(-1).y < 5.0, "the other has only begun to fall")
	long.settle()
	expect_near(long.get_points()[-1].y, 600.0, 0.5, "the height of the end, on the floor")
	await frames(10)
	expect_near(long.get_node_velocity(20).length(), 0.0, 5.0, "its speed")


func _sways_in_gusts() -> void:
	var values: Dictionary[String, Variant] = {"gust": 200.0, "air_friction": 0.2}
	var ropes: Array[Rope] = [hang_rope(Vector2.ZERO, Vector2(0.0, 100.0), {"air_friction": 0.2})]
	for x: float in [0.0, 400.0]:
		ropes.append(hang_rope(Vector2(x, 0.0), Vector2(x, 100.0), values))
	var widest := Vector3.ZERO
	for _frame in 360:
		await physics_frame
		var sways := ropes.map(func(it: Rope) -> float: return it.get_node_position(-1).x - it.get_node_position(0).x)
		widest = widest.max(Vector3(sways[0], sways[1], sways[1] - sways[2]).abs())
	expect(widest.x == 0.0 and widest.y > 10.0 and widest.z > 10.0, "each sways by its own gusts: %s" % widest)


func _is_brushed() -> void:
	var rope := _curl(root, {"collision_mask": 1, "tear_distance": 30.0, "shape_hz": 2.0})
	var body := add_body(CharacterBody2D.new(), box(80.0, 20.0), Vector2(-30.0, -140.0))
	body.add_to_group(&"ropelab_soft")
	var furthest := 0.0
	for _frame in 60:
		body.position.y += 4.0
		await physics_frame
		furthest = maxf(furthest, rope.get_node_position(-1).distance_to(CURL[-1]))
	expect(furthest > 3.0 and rope.get_lines().size() == 1, "it bends by %f px, and does not tear" % furthest)
	await frames(120)
	_expect_curl(rope, Transform2D.IDENTITY, 0.5, "afterwards")


func _reels_between_limits() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0), {"min_length": 120.0, "max_length": 260.0})
	for speed: float in [-200.0, 200.0]:
		rope.reel_speed = speed
		await frames(90)
		expect_near(rope.get_rest_length(), 120.0 if speed < 0.0 else 260.0, 0.01, "the length")


func _holds_a_balloon() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, -100.0), {"air_friction": 0.5})
	hang(rope, -1, 1.0).gravity_scale = -2.0
	await frames(120)
	expect_near(rope.get_tension(0), (2.0 - 0.5) * 9.81, 0.01, "the tension")


## At half of water's density it lies half under.
func _floats() -> void:
	var zone := Zone.new()
	zone.position.y = 200.0
	(add(CollisionShape2D.new(), zone) as CollisionShape2D).shape = box(4000.0, 200.0)
	add(zone)
	if not is_native:
		expect_complaint("no zones")
		return
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(100.0, 0.0), 6, {"relative_density": 0.5, "radius": 5.0}))
	await frames(360)
	expect_near(rope.get_node_position(2).y, 100.0, 0.5, "its height")
	zone.position.y += 50.0
	zone.flow.x = 40.0
	await frames(360)
	expect_near(rope.get_node_position(2).y, 150.0, 0.5, "its height once the water has sunk")
	expect(rope.get_node_velocity(2).x > 30.0, "it drifts, at %s" % rope.get_node_velocity(2))
	zone.free()
	await frames(30)
	expect(rope.get_node_position(2).y > 200.0, "it falls once the water has gone")
