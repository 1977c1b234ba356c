@tool
extends RefCounted
## One Newton iteration on a rope's nodes and links.
##
## Time is stepped by BDF2. With step h, and w its ratio to the one before (0 gives backward Euler):
## [codeblock]
## b = w²/(1 + 2w)    τ = h(1 + w)/(1 + 2w)    x̂ = x + b(x − x₋₁)    v̂ = v + b(v − v₋₁)
## m(y − x̂ − τv̂)/τ² = m·g − c(v′ − wind) + link forces(y)        v′ = (y − x̂)/τ
## [/codeblock]
## A link of direction n and stretch s pulls with T = k·s + d·(s − ŝ)/τ. With k′ = k + d/τ, its block
## in the matrix is k′·nnᵀ + max(T, 0)/length·(I − nnᵀ), where T is carried over from the last solve.

const RopeState := preload("rope_state.gd")
const Tridiagonal := preload("tridiagonal.gd")

## The allowed error between a link's measured and solved lengths, as a share of its length (at least 1 px).
const LENGTH_TOLERANCE := 0.002
## An Elastic link this near to taut, as a share of its rest length, starts a substep as taut.
const NEARLY_TAUT := 0.02

## 1/τ
var rate := 0.0
var rest := 0.0

# For each node: the current estimate of y, x̂, the forces that do not depend on y, and m/τ² + c/τ.
var x := PackedFloat64Array()
var y := PackedFloat64Array()
var base_x := PackedFloat64Array()
var base_y := PackedFloat64Array()
var push_x := PackedFloat64Array()
var push_y := PackedFloat64Array()
var inertia := PackedFloat64Array()

# For each link.
var stretch := PackedFloat64Array()
var tension := PackedFloat64Array()
var length := PackedFloat64Array()
var nx := PackedFloat64Array()
var ny := PackedFloat64Array()
## The sum of the squares of the links' length errors.
var squared_error := 0.0

var _rope: RopeState
var _effective_stiffness := 0.0
## Stretch is clamped to at least this: 0 for Elastic, which goes slack, and −∞ for Spring.
var _least := 0.0
## The length at which the link has no stretch.
var _rests := PackedFloat64Array()
## The stretch at which spring and damper together pull with no force.
var _neutral := PackedFloat64Array()
## 1, or 0 while the link is torn or slack.
var _taut := PackedFloat64Array()
## The pointer pulls its node with this stiffness, toward this offset from x̂.
var _pull_stiffness := 0.0
var _pull_offset := Vector2.ZERO


func _init(rope: RopeState) -> void:
	_rope = rope
	for column: PackedFloat64Array in [x, y, base_x, base_y, push_x, push_y, inertia]:
		column.resize(rope.count)
	for column: PackedFloat64Array in [stretch, tension, nx, ny, length, _rests, _neutral, _taut]:
		column.resize(rope.count - 1)


## Starts a solve, with each node at constant velocity as the first guess. [param ratio] is w.
func begin(ratio: float) -> void:
	var s := _rope
	var seconds := s.substep_seconds
	var carry := ratio * ratio / (1.0 + ratio + ratio)
	rate = (1.0 + ratio + ratio) / (seconds * (1.0 + ratio))
	rest = s.rest_at(s.substep_to)
	_effective_stiffness = s.tuning.stiffness + s.tuning.spring_damping * rate
	_least = s.least_stretch
	_rests.fill(rest)
	_begin_nodes(carry, seconds)
	_add_outside_forces(seconds)
	for node in s.pins:
		x[node] = s.pin_x_now(node)
		y[node] = s.pin_y_now(node)

	var damped_share := 1.0 - s.tuning.stiffness / _effective_stiffness
	var nearly_taut := _least - rest * NEARLY_TAUT
	var old_stretch := s.stretch
	var old_tension := s.tension
	var intact := s.intact
	for i in s.count - 1:
		tension[i] = old_tension[i]
		_taut[i] = 0.0 if old_stretch[i] < nearly_taut else intact[i]
		_neutral[i] = 0.0
		if damped_share > 0.0:
			var now := maxf(old_stretch[i], _least)
			_neutral[i] = maxf(now + (now - maxf(s.stretch_before[i], _least)) * carry, _least) * damped_share
	_measure()


## Writes each node's equation for the next correction.
##
## A compressed link has no sideways stiffness, so a light one can buckle far in one iteration. When Newton's
## method is [param struggling], such a link is given the sideways stiffness of an equal tension.
func assemble(rows: Tridiagonal, struggling: bool) -> void:
	var xx := rows.xx
	var xy := rows.xy
	var yy := rows.yy
	var next_xx := rows.next_xx
	var next_xy := rows.next_xy
	var next_yy := rows.next_yy
	var value_x := rows.x
	var value_y := rows.y
	# With no rest length a link's force is linear, and it is as stiff sideways as lengthways.
	var least_sideways := 0.0 if rest > 0.0 else _rope.tuning.stiffness
	var links := _rope.count - 1
	var block_xx := 0.0
	var block_xy := 0.0
	var block_yy := 0.0
	var pull_x := 0.0
	var pull_y := 0.0
	for i in links + 1:
		var own := inertia[i]
		var sum_xx := block_xx + own
		var sum_xy := block_xy
		var sum_yy := block_yy + own
		var force_x := push_x[i] - (x[i] - base_x[i]) * own - pull_x
		var force_y := push_y[i] - (y[i] - base_y[i]) * own - pull_y
		var along := _effective_stiffness * _taut[i] if i < links else 0.0
		if along > 0.0:
			var dx := nx[i]
			var dy := ny[i]
			var bracing := absf(tension[i]) if struggling else tension[i]
			var sideways := clampf(bracing / maxf(length[i], RopeState.NO_LENGTH), least_sideways, along)
			var pull := along * (length[i] - _rests[i] - _neutral[i])
			along -= sideways
			block_xx = dx * dx * along + sideways
			block_xy = dx * dy * along
			block_yy = dy * dy * along + sideways
			pull_x = dx * pull
			pull_y = dy * pull
		else:
			block_xx = 0.0
			block_xy = 0.0
			block_yy = 0.0
			pull_x = 0.0
			pull_y = 0.0
		xx[i] = sum_xx + block_xx
		xy[i] = sum_xy + block_xy
		yy[i] = sum_yy + block_yy
		next_xx[i] = block_xx
		next_xy[i] = block_xy
		next_yy[i] = block_yy
		value_x[i] = force_x + pull_x
		value_y[i] = force_y + pull_y


## Applies the solved correction, and says whether the links have converged.
##
## A compressed Elastic link goes slack only while [param may_release], so that the active set of taut
## links cannot cycle.
func correct(rows: Tridiagonal, may_release: bool) -> bool:
	var move_x := rows.x
	var move_y := rows.y
	var intact := _rope.intact
	var links := _rope.count - 1
	x[links] += move_x[links]
	y[links] += move_y[links]
	for i in links:
		x[i] += move_x[i]
		y[i] += move_y[i]
		# Until the loop below, this holds the length that the linear solve predicts.
		stretch[i] = length[i] + nx[i] * (move_x[i + 1] - move_x[i]) + ny[i] * (move_y[i + 1] - move_y[i])
	_measure()

	var least_length := maxf(rest, 1.0)
	var converged := true
	squared_error = 0.0
	for i in links:
		var solved := stretch[i]
		var tolerance := maxf(solved, least_length) * LENGTH_TOLERANCE
		if _taut[i] > 0.0:
			var pull := _effective_stiffness * (solved - _rests[i] - _neutral[i])
			stretch[i] = solved - _rests[i]
			squared_error += (length[i] - solved) * (length[i] - solved)
			tension[i] = maxf(pull, _least)
			if not absf(length[i] - solved) <= tolerance:
				converged = false
			if may_release and pull < _least:
				_taut[i] = 0.0
				converged = false
		else:
			stretch[i] = (length[i] - _rests[i]) * intact[i]
			tension[i] = 0.0
			# A slack link turns taut once its stretch would store more energy than an allowed length error.
			var over := maxf(stretch[i] - _neutral[i], 0.0)
			if tolerance * tolerance * minf(inertia[i], _effective_stiffness) < over * over * _effective_stiffness:
				_taut[i] = 1.0
				converged = false
	return converged


## Counts a share of each link's length error as part of its rest length. Correcting the whole error within
## a halved substep would add more speed, and so energy, the shorter the substep.
func overlook_errors(share: float) -> void:
	var s := _rope
	for i in s.count - 1:
		_rests[i] = rest + (s.length_of(i) - s.rest_at(s.substep_from) - s.stretch[i]) * share * s.intact[i]


## How stiffly a node resists being moved across the rope.
func stiffness_at(node: int) -> float:
	var stiffness := inertia[node]
	for link in range(maxi(node - 1, 0), mini(node + 1, _rope.count - 1)):
		stiffness += absf(tension[link]) / maxf(length[link], 1.0)
	return stiffness / _rope.movable[node]


## The most work that steady forces and the pointer can have done in this substep.
func outside_work() -> float:
	var s := _rope
	var work := 0.0
	for node in s.forces:
		work += maxf(s.forces[node].dot(_travel(node)), 0.0) * s.tuning.pixels_per_metre
	if s.pointer != null:
		var node := s.pointer.node
		var stretched := _pull_offset - Vector2(x[node] - base_x[node], y[node] - base_y[node])
		work += maxf(stretched.dot(_travel(node)), 0.0) * _pull_stiffness
	return work


## Computes stretches and tensions from the node positions, without a solve.
func remeasure() -> void:
	var s := _rope
	squared_error = 0.0
	_measure()
	for i in s.count - 1:
		stretch[i] = (length[i] - _rests[i]) * s.intact[i]
		tension[i] = s.tuning.stiffness * maxf(stretch[i], _least)


## Stores the result in the rope's state.
func commit() -> void:
	var s := _rope
	s.remember_nodes()
	s.x = x.duplicate()
	s.y = y.duplicate()
	var vx := s.vx
	var vy := s.vy
	for i in s.count:
		vx[i] = (x[i] - base_x[i]) * rate
		vy[i] = (y[i] - base_y[i]) * rate
	for node in s.pins:
		vx[node] = (x[node] - s.x_before[node]) / s.substep_seconds
		vy[node] = (y[node] - s.y_before[node]) / s.substep_seconds
	s.stretch_before = s.stretch
	s.stretch = stretch.duplicate()
	s.tension = tension.duplicate()
	s.smooth_seconds = s.substep_seconds


func _begin_nodes(carry: float, seconds: float) -> void:
	var s := _rope
	var from_x := s.x
	var from_y := s.y
	var vx := s.vx
	var vy := s.vy
	var x_before := s.x_before
	var y_before := s.y_before
	var vx_before := s.vx_before
	var vy_before := s.vy_before
	var mass := s.mass
	var gravity := s.tuning.gravity
	var drag_rate := s.tuning.air_friction * rate
	var wind_force := s.tuning.air_friction * s.tuning.wind
	for i in s.count:
		x[i] = from_x[i] + vx[i] * seconds
		y[i] = from_y[i] + vy[i] * seconds
		base_x[i] = from_x[i] + (from_x[i] - x_before[i]) * carry
		base_y[i] = from_y[i] + (from_y[i] - y_before[i]) * carry
		push_x[i] = (vx[i] + (vx[i] - vx_before[i]) * carry) * rate * mass[i] + wind_force
		push_y[i] = ((vy[i] + (vy[i] - vy_before[i]) * carry) * rate + gravity) * mass[i]
		inertia[i] = mass[i] * rate * rate + drag_rate


func _add_outside_forces(seconds: float) -> void:
	var s := _rope
	for node in s.forces:
		push_x[node] += s.forces[node].x * s.tuning.pixels_per_metre
		push_y[node] += s.forces[node].y * s.tuning.pixels_per_metre
	if s.pointer == null:
		return
	var held := s.pointer.node
	var target := s.pointer.from.lerp(s.pointer.to, s.substep_to)
	var travel := target - s.pointer.from.lerp(s.pointer.to, s.substep_from)
	var distance := Vector2(target.x - s.x[held], target.y - s.y[held]).length()
	_pull_stiffness = s.pointer.stiffness(s.tuning, distance, s.total_mass, rest)
	# Halfway between reaching the target and moving as fast as the target does: a spring and a damper.
	_pull_offset = 0.5 * (Vector2(target.x - base_x[held], target.y - base_y[held]) + travel / (seconds * rate))
	push_x[held] += _pull_stiffness * _pull_offset.x
	push_y[held] += _pull_stiffness * _pull_offset.y
	inertia[held] += _pull_stiffness


func _travel(node: int) -> Vector2:
	return Vector2(x[node] - _rope.x[node], y[node] - _rope.y[node])


## Finds each link's length and direction. One of no length points down.
func _measure() -> void:
	for i in _rope.count - 1:
		var dx := x[i + 1] - x[i]
		var dy := y[i + 1] - y[i]
		var distance := sqrt(dx * dx + dy * dy)
		length[i] = distance
		if distance < RopeState.NO_LENGTH:
			nx[i] = 0.0
			ny[i] = 1.0
		else:
			nx[i] = dx / distance
			ny[i] = dy / distance
