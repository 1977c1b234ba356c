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
	await run([_is_smooth_and_on_whole_pixels, _gives_poses, _a_resting_rope_moves_evenly])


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
		await _drawn()
		var picture := Transform2D(0.0, drawn_hand if is_carried else Vector2.ZERO) * _picture(rope)
		var corners: PackedVector2Array = rope.get_strip().positions
		var strip := Rect2(corners[0], Vector2.ZERO)
		for corner in corners:
			strip = strip.expand(corner)
		expect_near(picture.get_center().distance_to(strip.get_center()), 0.0, 0.05, "the picture's gap from the strip")
		var points := rope.get_points()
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
	texture.size = Vector2(20.0, 10.0)
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 100.0), {"texture": texture, "width": 10.0, "gravity": 0.0})
	rope.cut(1)
	await frames(90)
	var strip := rope.get_strip()
	expect([strip.positions.size(), strip.uvs.size(), strip.indices.size()] == [12, 12, 24], "the cut has no triangles")
	expect(strip.uvs[-1].is_equal_approx(Vector2(5.0, 1.0)), "the texture repeats, and keeps its proportions")
	expect(_picture(rope).is_equal_approx(Rect2(-5.0, 0.0, 10.0, 100.0)), "it is drawn over %s" % _picture(rope))
	rope.stretches_texture = true
	expect(rope.get_strip().uvs[-1].is_equal_approx(Vector2.ONE), "or it is stretched")
	rope.colour.a = 0.0
	await frames(3)
	expect(not _picture(rope).has_area(), "a transparent colour hides the texture")
	rope.colour.a = 0.5
	rope.hide()
	await frames(10)
	rope.show()
	await frames(3)
	expect(_picture(rope).has_area(), "it is drawn again")


func _bent() -> Rope:
	var values: Dictionary[String, Variant] = {"gravity": 0.0, "rest": Rope.Rest.DRAWN, "node_count": 0}
	values["path"] = [Vector2(0.3, 0.3), Vector2(40.3, 0.3), Vector2(70.3, 30.3)]
	return add(new_rope(Vector2.ZERO, Vector2.ONE, 2, values))


func _is_smooth_and_on_whole_pixels() -> void:
	var rope := _bent()
	rope.smoothing = 4
	var corners: PackedVector2Array = rope.get_strip().positions
	expect(corners.size() == 18 and corners[4].lerp(corners[5], 0.5).y < -1.0, "the first link bows outward")
	rope.whole_pixels = true
	expect(Array(rope.get_strip().positions).all(func(it: Vector2) -> bool: return it == it.round()), "whole pixels")


func _gives_poses() -> void:
	var rope := _bent()
	expect(rope.get_pose_along(0.0).is_equal_approx(Transform2D(0.0, Vector2(0.3, 0.3))), "the pose at the root")
	expect(rope.get_pose_along(1.0).is_equal_approx(Transform2D(PI / 4.0, Vector2(70.3, 30.3))), "at the tip")


## The extension draws such a rope by itself.
func _a_resting_rope_moves_evenly() -> void:
	var late: Late = add(Late.new())
	var values: Dictionary[String, Variant] = {
		"start_velocity": Vector2(60.0, 0.0), "air_friction": 0.0, "gravity": 0.0
	}
	var rope: Rope = add(new_rope(Vector2.ZERO, Vector2(0.0, 100.0), 6, values))
	await frames(10)
	var before := INF
	for _frame in 120:
		await late.processed
		await _drawn()
		if is_finite(before):
			expect_near(_picture(rope).position.x - before, 1.0, 0.05, "the move in a frame")
		before = _picture(rope).position.x


func _picture(rope: Rope) -> Rect2:
	return RenderingServer.debug_canvas_item_get_rect(rope.get_canvas_item())


func _has_no_rings() -> void:
	var anchor: Anchor = hang_rope(Vector2.ZERO, Vector2(0.0, 100.0)).get_child(0)
	await frames(3)
	expect(
		not RenderingServer.debug_canvas_item_get_rect(anchor.get_canvas_item()).has_area(), "an anchor is not drawn"
	)


## Waits for the redraws that have been asked for in this frame.
func _drawn() -> void:
	await create_timer(0.0).timeout
