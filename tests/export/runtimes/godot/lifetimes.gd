extends "proof.gd"
## Ropes that are moved about the tree, paused, freed at awkward times, or given nonsense.


func prove() -> void:
	await run([_leaves_and_returns, _pauses, _changes_its_gravity, _is_freed_as_it_tears, _one_blows_up, _restarts])
	await run([_is_asked_too_early, _is_given_nonsense])


func _pair() -> Array[Rope]:
	return [hang_rope(Vector2.ZERO, Vector2(200.0, 0.0)), hang_rope(Vector2.ZERO, Vector2(200.0, 0.0))]


## The second rope waits while the first goes on, and later swings on from where it was.
func _expect_a_wait(stop: Callable, resume: Callable) -> void:
	var ropes := _pair()
	await frames(10)
	var place := ropes[1].get_node_position(-1)
	stop.call(ropes[1])
	await frames(10)
	var ahead := ropes[0].get_node_position(-1)
	expect(ropes[1].get_node_position(-1) == place and ahead != place, "only one rope waits")
	resume.call(ropes[1])
	await frames(10)
	expect_near(ropes[1].get_node_position(-1).distance_to(ahead), 0.0, 2.0, "the difference that waiting made")
	expect(ropes[0].get_binding().simulation == ropes[1].get_binding().simulation, "they share a world again")


func _leaves_and_returns() -> void:
	await _expect_a_wait(root.remove_child, root.add_child)


func _pauses() -> void:
	var set_mode := func(rope: Rope, mode: Node.ProcessMode) -> void: rope.process_mode = mode
	await _expect_a_wait(set_mode.bind(Node.PROCESS_MODE_DISABLED), set_mode.bind(Node.PROCESS_MODE_INHERIT))


func _changes_its_gravity() -> void:
	var ropes := _pair()
	await frames(2)
	ropes[0].gravity = -981.0
	await frames(30)
	expect(ropes[0].get_node_position(-1).y < -50.0 and ropes[1].get_node_position(-1).y > 50.0, "only one rises")


func _is_freed_as_it_tears() -> void:
	var ropes := _pair()
	hang(ropes[0], -1, 50.0)
	ropes[0].tear_force = 100.0
	ropes[0].torn.connect(func(_link: int, _at: Vector2) -> void: ropes[0].queue_free())
	await frames(60)
	expect(not is_instance_valid(ropes[0]) and ropes[1].get_lines().size() == 1, "the other rope goes on")


func _one_blows_up() -> void:
	var ropes := _pair()
	await frames(2)
	ropes[0].solver = Rope.Solver.CLASSIC
	await frames(30)
	if is_native:
		expect_complaint("diverged")
	expect(ropes[1].get_node_position(-1).y > 100.0, "the other rope goes on")


func _restarts() -> void:
	var world: World = open("zip_line_preset")
	ignore_complaints("script solver")
	var rope: Rope = world.get_node("Rope1")
	var ends := []
	for _start in 2:
		await frames(30)
		ends.append(rope.get_node_position(-1))
		world.restart()
	expect(ends[0] == ends[1] and ends[0] != rope.get_node_position(-1), "a world starts again as it did before")


func _is_asked_too_early() -> void:
	var rope := Rope.new()
	for call: Array in [
		["get_node_position", 0],
		["get_node_velocity", 0],
		["get_along", Vector2.ZERO],
		["get_position_along", 0.5],
		["get_tension", 0],
		["is_intact", 0],
		["get_rest_length"],
		["apply_impulse", 0.5, Vector2.ONE],
		["teleport", Vector2.ONE],
		["cut", 0],
		["cut_across", Vector2.ZERO, Vector2.ONE],
		["restart"],
		["lay_between", Vector2.ZERO, Vector2.ONE, 9.0],
	]:
		rope.callv(call[0], call.slice(1))
		expect_complaint("the tree")
	expect(rope.get_points().is_empty() and rope.get_lines().is_empty(), "there is nothing to draw")
	rope.free()


func _is_given_nonsense() -> void:
	var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 100.0))
	var grip: Grip = add(Grip.new(), add(CharacterBody2D.new()))
	var refusals := {
		"no node 6": rope.get_node_position.bind(6),
		"no node -7": rope.get_node_velocity.bind(-7),
		"cannot be NaN": rope.set.bind("stiffness", NAN),
		"cannot apply": rope.apply_impulse.bind(2.0, Vector2.ONE),
		"cannot teleport": rope.teleport.bind(Vector2.INF),
		"cannot lay": rope.lay_between.bind(Vector2.ZERO, Vector2.ONE, -1.0),
		"cannot hold": grip.hold.bind(rope, NAN),
		"must be a child of a CharacterBody2D": func() -> void: add(Grip.new()),
		"finite path": func() -> void: add(new_rope(Vector2.ZERO, Vector2.ONE, 2, {"path": [Vector2.INF]})),
		"mass must be": func() -> void: grip.mass = -1.0,
	}
	for words: String in refusals:
		refusals[words].call()
		expect_complaint(words)
	rope.reel_speed = NAN
	hang(rope, 99, 1.0)
	hang(rope, 1, NAN)
	await frames(30)
	expect(rope.get_tension(99) == 0.0 and not rope.is_intact(99), "there is no such link")
	expect_near(rope.get_node_position(-1).y, 100.0, 0.1, "the rope's end")
