extends "proof.gd"
## With physics on its own thread: what a game does outside a physics frame.


func prove() -> void:
	expect(ProjectSettings.get_setting("physics/2d/run_on_separate_thread"), "physics has its own thread")
	await run([_falls_on_a_floor.bind(false), _falls_on_a_floor.bind(true), _gets_a_body_between_steps])


func _falls_on_a_floor(is_stepped_by_hand: bool) -> void:
	await process_frame
	add_body(StaticBody2D.new(), box(2000.0, 20.0), Vector2(0.0, 410.0))
	var values: Dictionary[String, Variant] = {"collision_mask": 1, "bounce_percent": 0.0}
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(200.0, 0.0), 11, values))
	rope.set_physics_process(not is_stepped_by_hand)
	for _frame in 180:
		await process_frame
		if is_stepped_by_hand:
			rope.advance(1.0 / 60.0)
	expect_near(rope.get_node_position(5).y, 400.0 - rope.radius, 1.0, "the height at which it rests")


func _gets_a_body_between_steps() -> void:
	await process_frame
	var body := add_body(RigidBody2D.new(), circle(10.0), Vector2(200.0, 0.0))
	var rope := hang_rope(Vector2.ZERO, body.position, {"end_target": body})
	await frames(40)
	expect(body.position.y > 150.0 and body.position.length() < 202.0, "it swings, at %s" % body.position)
	await process_frame
	rope.advance(1.0 / 60.0)
	expect_complaint("in _physics_process")
