extends "proof.gd"
## Where a rope is drawn, with three frames to each physics frame.


## Calls back once the other nodes have been processed, as drawing does.
class Late:
	extends Node
	signal processed

	func _process(_delta: float) -> void:
		processed.emit()


func prove() -> void:
	Engine.physics_ticks_per_second = 20
	physics_interpolation = true
	await frames(2)
	await run([_moves_evenly.bind(false), _moves_evenly.bind(true), _meets_its_body, _has_a_texture, _has_no_rings])


## Godot draws a node a fraction of the way from its last two places. So must a rope be drawn, even one whose own
## node moves.
func _moves_evenly(is_carried: bool) -> void:
	var late: Late = add(Late.new())
	var hand := new_marker(Vector2.ZERO)
	var values: Dictionary[String, Variant] = {"start_target": hand, "start_velocity": Vector2(60.0, 0.0)}
	values.merge({"air_friction": 0.0, "texture": PlaceholderTexture2D.new(), "gravity": 0.0})
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0), 6, values), hand if is_carried else root)
	var move := func() -> void: hand.position.x += 3.0
	await late.processed
	physics_frame.connect(move)
	await frames(10)
	var before := Vector2.INF
	for _frame in 30:
		await late.processed
		var fraction := Engine.get_physics_interpolation_fraction()
		var drawn_hand := hand.position - Vector2(3.0 * (1.0 - fraction), 0.0)
		# The ribbon's points are set as the frame is drawn.
		await _drawn()
		var ribbon: Line2D = rope.get_child(0, true)
		var points := Transform2D(0.0, drawn_hand if is_carried else Vector2.ZERO) * ribbon.points
		expect_near(points[0].distance_to(drawn_hand), 0.0, 0.01, "the gap from the hand")
		if before.is_finite():
			expect_near(points[-1].x - before.x, 1.0, 0.05, "the end's move in a frame")
		before = points[-1]
	physics_frame.disconnect(move)


## Godot moves a RigidBody2D's node at the start of the next physics frame.
func _meets_its_body() -> void:
	var late: Late = add(Late.new())
	var body := add_body(RigidBody2D.new(), circle(5.0), Vector2(200.0, 0.0))
	var rope := hang_rope(Vector2.ZERO, body.position, {"end_target": body})
	var places: Array[Vector2] = [body.position]
	var note := func() -> void: places.append(body.position)
	physics_frame.connect(note)
	await frames(2)
	for _frame in 60:
		await late.processed
		var drawn := places[-2].lerp(places[-1], Engine.get_physics_interpolation_fraction())
		expect_near(rope.get_lines()[0][-1].distance_to(drawn), 0.0, 0.01, "the gap from the body")
	physics_frame.disconnect(note)
	await physics_frame


func _has_a_texture() -> void:
	var texture := PlaceholderTexture2D.new()
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 100.0), {"texture": texture, "width": 9.0})
	var ribbons := func() -> Array: return rope.get_children(true).filter(func(it: Node) -> bool: return it is Line2D)
	rope.cut(1)
	await frames(3)
	expect(ribbons.call().map(func(it: Line2D) -> int: return it.points.size()) == [2, 4], "each piece has a ribbon")
	expect(ribbons.call().all(func(it: Line2D) -> bool: return it.texture == texture and it.width == 9.0), "its look")
	rope.colour.a = 0.0
	await frames(3)
	expect(ribbons.call().is_empty(), "a transparent colour hides the texture")
	rope.colour.a = 0.5
	await frames(3)
	expect(ribbons.call().map(func(it: Line2D) -> float: return it.default_color.a) == [0.5, 0.5], "it fades")
	rope.texture = null
	await frames(3)
	expect(ribbons.call().is_empty(), "the ribbons go with the texture")


func _has_no_rings() -> void:
	var anchor: Anchor = hang_rope(Vector2.ZERO, Vector2(0.0, 100.0)).get_child(0)
	await frames(3)
	expect(
		not RenderingServer.debug_canvas_item_get_rect(anchor.get_canvas_item()).has_area(), "an anchor is not drawn"
	)


## Waits for the redraws that have been asked for in this frame.
func _drawn() -> void:
	await create_timer(0.0).timeout
