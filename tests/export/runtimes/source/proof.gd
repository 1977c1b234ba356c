extends SceneTree

const Portable := preload("ropelab_portable.gd")


func _initialize() -> void:
	var names: Array[String] = [WORLDS]
	for name in names:
		var world: Portable.World = load(name + ".gd").call(&"new_world")
		for t in roundi(2.0 * world.step_hz):
			if name == names[0]:
				_drive(world, t)
			world.step()
		var words := PackedStringArray()
		for rope in world.ropes:
			for i in rope.count:
				var node := PackedFloat64Array([rope.x[i], rope.y[i], rope.vx[i], rope.vy[i]])
				for bits in node.to_byte_array().to_int64_array():
					words.append("#%d" % bits)
			for i in rope.count - 1:
				words.append("intact" if rope.intact[i] else "torn")
		print(" ".join(words))
	await _run_snippet()


## The snippet that the export prints must draw, and its rope must swing.
func _run_snippet() -> void:
	var game := preload("game.gd").new()
	var draws: Array[bool] = []
	game.draw.connect(func() -> void: draws.append(true))
	root.add_child(game)
	var start := game.world.ropes[0].x[-1]
	for _frame in 30:
		await process_frame
	quit(0 if draws.size() > 20 and absf(game.world.ropes[0].x[-1] - start) > 5.0 else 1)


func _drive(world: Portable.World, t: int) -> void:
	world.ropes[0].pin(0, 2.0 * t + (0.0 if t < 80 else 300.0), 0.0)
	world.ropes[0].turn_root(1.0 if t < 20 else cos(PI / 2.0), float(t >= 20), t >= 50)
	for obstacle in world.obstacles:
		if not obstacle.is_wall:
			obstacle.move_to(t, -t, 1.0, 0.0)
	world.ropes[1].reel_speed = -30.0
	if t == 100:
		world.ropes[1].cut(2)
	world.ropes[2].pull(0, -450.0, -200.0)
