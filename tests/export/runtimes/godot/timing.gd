extends "proof.gd"
## Prints the mean time of one step of one rope, as a game pays it.

const STEPS := 600
## Each run takes the same steps, so a step's best time leaves out whatever else the machine was doing.
const RUNS := 4


func prove() -> void:
	_time("wrecking ball, 50 links", func() -> Rope: return open("wrecking_ball_preset").get_node("Rope0"))
	_time("swing, 20 links", _swing.bind({}, false))
	_time("the same with bending", _swing.bind({"bend_stiffness": 0.1}, false))
	_time("the same, wrapping round a peg", _swing.bind({"air_friction": 0.002}, true))
	_time("the same, Classic with 4 substeps", _swing.bind({"solver": 1, "stiffness": 100.0, "substeps": 4}, false))


func _swing(own_values: Dictionary, with_peg: bool) -> Rope:
	if with_peg:
		new_obstacle(circle(40.0), Vector2(60.0, 150.0))
	var values: Dictionary[String, Variant] = {"start_target": new_marker(Vector2.ZERO)}
	values.merge(own_values)
	return add(new_rope(Vector2.ZERO, Vector2(400.0, 0.0), 21, values))


func _time(scene: String, make: Callable) -> void:
	var best := PackedFloat64Array()
	best.resize(STEPS)
	best.fill(INF)
	for _run in RUNS:
		var rope: Rope = make.call()
		for step in STEPS:
			var started := Time.get_ticks_usec()
			rope.advance(1.0 / 60.0)
			best[step] = minf(best[step], Time.get_ticks_usec() - started)
		expect(rope.get_node_velocity(-1).length() > 0.0, scene + " was awake throughout")
		clear()
	var mean := 0.0
	for micros in best:
		mean += micros / STEPS
	print("%-40s %6.0f µs a step" % [scene, mean])
