extends "proof.gd"
## Prints the time of one step of one rope, as a game pays it.

const STEPS := 600


func prove() -> void:
	_time("wrecking ball, 50 links", open("wrecking_ball_preset").get_node("Rope0") as Rope)
	_time("swing, 20 links", _swing({}))
	_time("swing, 20 links, Classic with 4 substeps", _swing({"solver": 1, "stiffness": 100.0, "substeps": 4}))
	new_obstacle(circle(40.0), Vector2(60.0, 150.0))
	_time("swing, 20 links, wrapping round a peg", _swing({"air_friction": 0.002}))


func _swing(values: Dictionary[String, Variant]) -> Rope:
	values["start_target"] = new_marker(Vector2.ZERO)
	return add(new_rope(Vector2.ZERO, Vector2(400.0, 0.0), 21, values))


func _time(scene: String, rope: Rope) -> void:
	var started := Time.get_ticks_usec()
	for _step in STEPS:
		rope.advance(1.0 / 60.0)
	print("%-45s %6.0f µs a step" % [scene, float(Time.get_ticks_usec() - started) / STEPS])
	expect(rope.get_node_velocity(-1).length() > 0.0, scene + " was awake throughout")
	clear()
