extends SceneTree
## Godot has no processor clock, so each step counts with its best time of three runs.

const Portable := preload("ropelab_portable.gd")
const NODES := 51
const STEPS := 180

var _substeps := int(OS.get_environment("SUBSTEPS"))
var _rope: Portable.Rope
var _level: Array[Portable.Obstacle] = []
var _x: PackedFloat64Array
var _y: PackedFloat64Array
var _old_x: PackedFloat64Array
var _old_y: PackedFloat64Array
var _inverse: PackedFloat64Array


func _initialize() -> void:
	print(_measure(_step_portable), " ", _measure(_step_verlet))
	quit()


func _start() -> void:
	_x = PackedFloat64Array(range(0, 10 * NODES, 10))
	_y = _x.duplicate()
	_y.fill(0.0)
	_old_x = _x.duplicate()
	_old_y = _y.duplicate()
	_inverse = _y.duplicate()
	for i in range(1, NODES):
		_inverse[i] = 1.0 / (100.02 if i == NODES - 1 else 0.02)
	var tuning := Portable.Tuning.new()
	tuning.node_mass = 0.02
	tuning.air_friction = 0.0
	tuning.spring_equilibrium = 10.0
	tuning.stiffness = 4e6
	_rope = Portable.Rope.new(tuning, _x, _y)
	_rope.pin(0, 0.0, 0.0)
	_rope.set_weight(NODES - 1, 100.0, 0.0, 0.0)


func _step_portable() -> void:
	_rope.step(1.0 / 60.0, 0.0, _level)
	_x = _rope.x
	_y = _rope.y


func _step_verlet() -> void:
	var fall := 981.0 / pow(60.0 * _substeps, 2.0)
	for _substep in _substeps:
		for i in range(1, NODES):
			var px := _x[i]
			var py := _y[i]
			_x[i] = px + (px - _old_x[i])
			_y[i] = py + (py - _old_y[i] + fall)
			_old_x[i] = px
			_old_y[i] = py
		for i in NODES - 1:
			var dx := _x[i + 1] - _x[i]
			var dy := _y[i + 1] - _y[i]
			var length := sqrt(dx * dx + dy * dy)
			var a := _inverse[i]
			var b := _inverse[i + 1]
			var pull := (length - 10.0) / (length * (a + b))
			_x[i] += dx * pull * a
			_y[i] += dy * pull * a
			_x[i + 1] -= dx * pull * b
			_y[i + 1] -= dy * pull * b


func _measure(step: Callable) -> String:
	var longest := 0.0
	var best: Array[float] = []
	best.resize(STEPS)
	best.fill(INF)
	for _run in 3:
		_start()
		for n in STEPS:
			var before := Time.get_ticks_usec()
			step.call()
			best[n] = minf(best[n], Time.get_ticks_usec() - before)
			var length := 0.0
			for i in NODES - 1:
				length += Vector2(_x[i + 1] - _x[i], _y[i + 1] - _y[i]).length()
			longest = maxf(longest, length)
	var total: float = best.reduce(func(sum: float, micros: float) -> float: return sum + micros)
	return "%f %f" % [longest / 5.0 - 100.0, total / STEPS]
