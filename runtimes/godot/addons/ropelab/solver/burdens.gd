@tool
extends RefCounted
## The weights, loads and steady forces on a rope of the script engine.

const Portable := preload("../portable/ropelab_portable.gd")


## A weight on a node, which may stand for a body of Godot's.
class Weight:
	var node: int
	var mass: float
	var radius: float
	var gravity_scale: float
	## By how much the rope changed that body's velocity in the latest frame.
	var kick := Vector2.ZERO
	## The body's position and velocity as they were handed in. INF if they have not been in this frame.
	var from := Vector2.INF
	var handed := Vector2.ZERO
	## The velocity that the body was left with in the last frame. INF if there was none.
	var expected := Vector2.INF


var weights: Dictionary[int, Weight] = {}
## The greatest radius of any node.
var reach := 0.0

var _solver: Portable.Rope
## A share of the length, and a mass.
var _loads: Dictionary[int, Vector2] = {}
## By node, in newtons.
var _forces: Dictionary[int, Vector2] = {}
## The nodes to which [method weigh] last gave anything.
var _burdened: Array[int] = []


func _init(solver: Portable.Rope) -> void:
	_solver = solver
	weigh()


func add_weight(id: int, node: int, mass: float, radius: float, gravity_scale: float) -> void:
	var weight := Weight.new()
	weight.node = posmod(node, _solver.count)
	weight.mass = mass
	weight.radius = radius
	weight.gravity_scale = gravity_scale
	weights[id] = weight
	weigh()
	_solver.restart()


func remove_weight(id: int) -> void:
	weights.erase(id)
	weigh()
	_solver.restart()


func set_load(number: int, along: float, mass: float) -> void:
	_loads[number] = Vector2(along, mass)
	if mass == 0.0:
		_loads.erase(number)
	var masses := _solver.mass.duplicate()
	var left := _burdened
	weigh()
	_carry_momentum(masses, left)


func set_force(node: int, force: Vector2) -> void:
	if force != _forces.get(node, Vector2.ZERO):
		_forces[node] = force
		weigh()


## Copies a body's position to its node, and the velocity that it would have in this frame with no rope.
func hand_in(id: int, mass: float, at: Vector2, velocity: Vector2, seconds: float) -> void:
	var weight := weights[id]
	var node := weight.node
	if weight.mass != mass:
		weight.mass = mass
		weigh()
	if not weight.expected.is_finite():
		weight.expected = Vector2(_solver.vx[node], _solver.vy[node])
	# Only the change from outside forces, so that the solver keeps a smooth history.
	var change := velocity - Vector2(0.0, _solver.tuning.gravity * seconds) - weight.expected
	_solver.add_velocity(node, change.x, change.y)
	_solver.shift(node, at.x - _solver.x[node], at.y - _solver.y[node])
	weight.handed = velocity
	weight.from = at


## Finds the velocity that takes each body to its node.
func end_frame(seconds: float) -> void:
	for id in weights:
		var weight := weights[id]
		var travel := Vector2(_solver.x[weight.node] - weight.from.x, _solver.y[weight.node] - weight.from.y)
		weight.expected = travel / seconds
		weight.kick = weight.expected - weight.handed if weight.from.is_finite() else Vector2.ZERO
		weight.from = Vector2.INF


## Gives the solver the sum of all that is on each node.
func weigh() -> void:
	var tuning := _solver.tuning
	# By node: the mass, the radius, and the mass times the gravity that it has beyond the usual.
	var sums: Dictionary[int, PackedFloat64Array] = {}
	for node: int in _burdened + _forces.keys():
		_add(sums, node, 0.0, 0.0, 1.0)
	for weight: Weight in weights.values():
		_add(sums, weight.node, weight.mass, weight.radius, weight.gravity_scale)
	for burden: Vector2 in _loads.values():
		var place := burden.x * (_solver.count - 1)
		_add(sums, floori(place), burden.y * (1.0 - place + floorf(place)), 0.0, 1.0)
		_add(sums, ceili(place), burden.y * (place - floorf(place)), 0.0, 1.0)
	_burdened = []
	reach = tuning.radius
	for node in sums:
		var force: Vector2 = _forces.get(node, Vector2.ZERO) * tuning.pixels_per_metre
		_solver.set_weight(node, sums[node][0], sums[node][1], 0.0)
		_solver.force_x[node] = force.x
		_solver.force_y[node] = force.y + sums[node][2] * tuning.gravity
		reach = maxf(reach, sums[node][1])
		if sums[node][0] > 0.0:
			_burdened.append(node)


## Gives the nodes that have gained mass the momentum of what others lost, or a whipping node would fling the load.
func _carry_momentum(old_masses: PackedFloat64Array, left: Array[int]) -> void:
	var momentum := Vector2.ZERO
	var moved := 0.0
	for node in left:
		var lost := maxf(old_masses[node] - _solver.mass[node], 0.0)
		momentum += Vector2(_solver.vx[node], _solver.vy[node]) * lost
		moved += lost
	for node in _burdened:
		var share := 1.0 - old_masses[node] / _solver.mass[node]
		if share > 0.0 and moved > 0.0:
			var change := (momentum / moved - Vector2(_solver.vx[node], _solver.vy[node])) * share
			_solver.add_velocity(node, change.x, change.y)


func _add(sums: Dictionary[int, PackedFloat64Array], node: int, mass: float, radius: float, scale: float) -> void:
	var sum: PackedFloat64Array = sums.get(node, PackedFloat64Array([0.0, 0.0, 0.0]))
	sums[node] = PackedFloat64Array([sum[0] + mass, maxf(sum[1], radius), sum[2] + mass * (scale - 1.0)])
