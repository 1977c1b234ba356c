extends "proof.gd"
## Saved states of a world that a game has built. hashes.gd saves each preset.


func prove() -> void:
	await run(
		(
			[_rolls_back, _keeps_a_wound_spool, _keeps_bodies_hanging, _refuses_damage, _ropes_differ]
			if is_native
			else [_is_refused]
		)
	)


## Two knotted ropes and a weight, which swing against a box.
func _world() -> World:
	var world: World = add(World.new())
	add_body(StaticBody2D.new(), box(40.0, 40.0), Vector2(-40.0, 150.0))
	var upper := hang_rope(Vector2.ZERO, Vector2(100.0, 0.0), {"name": "Upper"}, world)
	var lower := hang_rope(Vector2(100.0, 0.0), Vector2(200.0, 0.0), {"name": "Lower"}, world)
	lower.get_child(0).free()
	hang(lower, -1, 5.0)
	var knot := Knot.new()
	knot.name = "Knot"
	knot.other = lower
	add(knot, upper)
	return world


func _is_refused() -> void:
	var world: World = add(World.new())
	expect(world.save_state().is_empty() and world.load_state([1]) == ERR_UNAVAILABLE, "there is no saving")
	expect_complaint("needs the extension")


func _rolls_back() -> void:
	var world := _world()
	await frames(20)
	var saved := world.save_state()
	await frames(60)
	var first := world.get_hash()
	world.get_node("Upper").cut(1)
	world.get_node("Upper/Knot").is_tied = false
	await frames(5)
	expect(world.get_hash() != first and world.load_state(saved) == OK, "it loads")
	await frames(60)
	expect(world.get_hash() == first, "it goes on to the same bits")

	# As a game does that catches up within one frame.
	world.set_physics_process(false)
	world.load_state(saved)
	for _step in 60:
		world.advance(1.0 / 60.0)
	await frames(3)
	expect(world.get_hash() == first, "so it does when stepped by hand")
	clear()

	world = _world()
	await frames(1)
	world.load_state(saved)
	await frames(60)
	expect(world.get_hash() == first, "so does a new copy of the scene")


func _keeps_a_wound_spool() -> void:
	var world: World = add(World.new())
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 200.0), {"reeling": Rope.Reeling.SPOOL}, world)
	var weight := hang(rope, 10, 5.0)
	rope.reel_speed = -100.0
	await frames(50)
	var saved := world.save_state()
	await frames(10)
	var first := world.get_hash()
	world.load_state(saved)
	await frames(10)
	expect(world.get_hash() == first, "it goes on to the same bits")
	expect_near(weight.position.y, 100.0, 1.0, "the weight's height")


func _keeps_bodies_hanging() -> void:
	var world: World = add(World.new())
	var crate := add_body(RigidBody2D.new(), box(20.0, 20.0), Vector2(0.0, 200.0))
	hang_rope(Vector2.ZERO, crate.position, {"end_target": crate}, world)
	var player := add_body(CharacterBody2D.new(), box(20.0, 20.0), Vector2(300.0, 100.0))
	var grip: Grip = add(Grip.new(), player)
	var rope := hang_rope(Vector2(300.0, 0.0), Vector2(300.0, 200.0), {}, world)
	grip.hold(rope, 0.5)
	await frames(10)
	var saved := world.save_state()
	grip.let_go()
	world.load_state(saved)
	await frames(30)
	expect_near(crate.position.y, 200.0, 1.0, "the crate's height")
	expect(grip.get_rope() == rope and grip.get_along() == 0.5, "the player holds on again")


func _refuses_damage() -> void:
	var world := _world()
	await frames(5)
	var saved := world.save_state()
	await frames(5)
	var before := world.get_hash()
	var flipped := saved.duplicate()
	flipped[200] ^= 1
	for bytes: PackedByteArray in [PackedByteArray(), saved.slice(0, 16), saved.slice(0, -1), flipped]:
		expect(world.load_state(bytes) == ERR_INVALID_DATA and world.get_hash() == before, "damage changes nothing")
		expect_complaint("damaged")


func _ropes_differ() -> void:
	var world := _world()
	await frames(20)
	var saved := world.save_state()
	world.get_node("Lower").free()
	var late := hang_rope(Vector2(500.0, 0.0), Vector2(600.0, 0.0), {}, world)
	await frames(20)
	world.load_state(saved)
	expect(late.get_node_position(-1) == Vector2(600.0, 0.0), "a rope that was not saved restarts")
	await frames(120)
	expect(world.get_node("Upper").get_tension(0) < 20.0, "a rope that has been freed stays away")
	hang_rope(Vector2.ZERO, Vector2(0.0, 40.0), {"step_hz": 30.0}, world)
	expect_complaint("is not stepped or saved with")
