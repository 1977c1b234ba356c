# gdlint: disable=class-definitions-order
@tool
extends RefCounted
## The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
## implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
## collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

const ROUNDER := 6e15  # Adding this and taking it away again rounds a number to a whole one.
const TINY := 1e-9  # A length in px that is nothing but rounding.
const STICKING := 0.3  # The stiffness of friction that holds, over that of its contact.
const MAX_ATTEMPTS := 10  # If Newton's method needs more solves than this, the substep is halved.
const SHORTEST_PART := 0.02  # A part of a substep that is not halved again.
const LENGTH_TOLERANCE := 0.002  # How far a link may miss the length that its tension implies.
const FREE_HAND := 200000.0  # In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
const GENTLE_HAND := 30000.0  # The same near an obstacle.
const SKIN := 0.25  # In cm: the least radius that a rope has against obstacles.
const NUDGE := 1e-6  # In px. A sweep starts this far up, so that a node right on an edge has a side.
const MEND_RATE := 20.0  # An overlap closes at this rate, in 1/s.
const BURIED_DRAG := 400.0  # In 1/s: the drag that takes a node out of a solid obstacle.
const SOFT_DRAG := 12.0  # In 1/s: the drag of a soft obstacle.
const SOFT_RATE := 40.0  # In 1/s: the natural frequency of a node in a soft obstacle.


## The keys of a preset's physics, in the same units. A limit of 0 means none.
class Tuning:
	var node_mass := 0.05; var air_friction := 0.02; var spring_equilibrium := 20.0; var stiffness := 10000.0
	var spring_damping := 0.0; var tear_distance := 0.0; var tear_force := 0.0; var min_length := 0.0
	var max_length := 0.0; var bend_stiffness := 0.0; var shape_hz := 0.0; var shape_damping := 0.3
	var inherit_motion := 0.0; var teleport_distance := 0.0; var radius := 2.0; var bounce_percent := 50.0
	var surface_friction := 0.0; var gravity := 981.0; var gravity_scale := 1.0; var wind := 0.0; var gust := 0.0
	var gust_seconds := 2.0; var gust_size := 300.0; var pixels_per_metre := 100.0
	var substeps := 1
	var nodes_collide := true; var links_collide := true
	var is_elastic := false  # Links go slack, and never push.
	var rests_as_drawn := false  # It rests in the shape and at the length that it starts with, and not straight.
	## Each curve is a flat list: along, factor, along, factor.
	var node_mass_curve: PackedFloat64Array; var radius_curve: PackedFloat64Array
	var air_friction_curve: PackedFloat64Array; var bend_stiffness_curve: PackedFloat64Array
	var shape_hz_curve: PackedFloat64Array

	## A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1.
	func factor(curve: PackedFloat64Array, along: float) -> float:
		var value := 1.0 if curve.is_empty() else curve[1]; var k := 2
		while k < curve.size() and along > curve[k - 2]:
			var share := (along - curve[k - 2]) / maxf(curve[k] - curve[k - 2], 1e-12)
			value += (curve[k + 1] - value) * minf(share, 1.0); k += 2
		return value

	## A node's own mass.
	func mass_at(along: float) -> float:
		return node_mass * maxf(factor(node_mass_curve, along), 0.001)

	## The speed of the air at a place and a time.
	func wind_at(x: float, y: float, time: float) -> float:
		var u := (-x if wind < 0.0 else x) / gust_size; var v := y / gust_size
		return wind + gust * _gust_at(u, v, time / gust_seconds)

	## The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat.
	func _gust_at(u: float, v: float, age: float) -> float:
		var sum := _wave(u + 0.13 * v - age) + _wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
		return (sum + _wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1.0 / 3.0)

	## Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
	func _wave(cycles: float) -> float:
		var part := cycles - (cycles + ROUNDER - ROUNDER)
		return 8.0 * part * (1.0 - 2.0 * absf(part))


## Capsules through some corners. One corner makes a circle, and a closed line a solid polygon.
class Obstacle:
	var radius: float
	var is_closed: bool
	var is_soft := false  # It brushes ropes aside and lets them pass.
	var is_wall := false  # It stops even a rope whose nodes do not collide.
	var before_first: int  # The last corner, or in an open line the first.
	## The corners at the end of the next step, at its start, and as first given.
	var x: PackedFloat64Array; var y: PackedFloat64Array; var last_x: PackedFloat64Array; var last_y: PackedFloat64Array
	var _own_x: PackedFloat64Array; var _own_y: PackedFloat64Array
	## The box that it sweeps, and its furthest move.
	var left := 0.0; var top := 0.0; var right := 0.0; var bottom := 0.0; var travel := 0.0

	## An obstacle at rest.
	func _init(xs: PackedFloat64Array, ys: PackedFloat64Array, rounding: float, closed: bool) -> void:
		radius = rounding; is_closed = closed; before_first = xs.size() - 1 if closed else 0
		x = xs.duplicate(); y = ys.duplicate(); last_x = xs.duplicate(); last_y = ys.duplicate()
		_own_x = xs.duplicate(); _own_y = ys.duplicate()
		stop()

	## In the next step it sweeps to this pose: its corners as first given, turned and then shifted.
	func move_to(to_x: float, to_y: float, cosine: float, sine: float) -> void:
		for k in x.size():
			x[k] = to_x + (_own_x[k] * cosine - _own_y[k] * sine)
			y[k] = to_y + (_own_x[k] * sine + _own_y[k] * cosine)
			_include(k)

	## Ends its move, as a world does after a step. Straight after `move_to`, it makes a jump.
	func stop() -> void:
		left = x[0]; right = x[0]; top = y[0]; bottom = y[0]; travel = 0.0
		for k in x.size():
			last_x[k] = x[k]; last_y[k] = y[k]
			_include(k)

	## Widens the box and the travel for a corner.
	func _include(k: int) -> void:
		var px := x[k]; var py := y[k]; var r := radius
		left = minf(left, px - r); right = maxf(right, px + r)
		top = minf(top, py - r); bottom = maxf(bottom, py + r)
		travel = maxf(travel, absf(px - last_x[k]) + absf(py - last_y[k]))


## A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's, and either
## is a segment from p to q that must keep away from the origin.
class Contact:
	var first := 0; var second := 0  # The link's nodes, or one node twice.
	## The corner, the edge that leads back from it, and their velocity.
	var x := 0.0; var y := 0.0; var ex := 0.0; var ey := 0.0; var vx := 0.0; var vy := 0.0
	## The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
	var xs: PackedFloat64Array; var ys: PackedFloat64Array
	## Its nearest point: how far along, how far away and in which direction, and where it was at the start.
	var share := 0.0; var distance := 0.0; var nx := 0.0; var ny := 0.0; var start_x := 0.0; var start_y := 0.0
	## The distance to keep, a shorter one that counts as passing through, and the distance to spare.
	var reach := 0.0; var core := 0.0; var gap := 0.0; var start_gap := 0.0; var tolerance := 0.0
	var has_crossed := false
	## The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
	var normal_force := 0.0; var friction := 0.0; var limit := 0.0; var stiffness := 0.0; var trial_normal := 0.0
	var trial_friction := 0.0
	var rise := 0.0; var slip := 0.0  # The correction's move along the normal and along the surface.

	func _init() -> void:
		xs.resize(4)
		ys.resize(4)

	## Takes corner `b` and the edge back to `a`, a share of the way through the step.
	func place(obstacle: Obstacle, a: int, b: int, when: float) -> void:
		var x0 := obstacle.last_x; var y0 := obstacle.last_y; var x1 := obstacle.x; var y1 := obstacle.y
		x = x0[b] + (x1[b] - x0[b]) * when; y = y0[b] + (y1[b] - y0[b]) * when
		ex = x0[a] + (x1[a] - x0[a]) * when - x; ey = y0[a] + (y1[a] - y0[a]) * when - y

	## Finds the segment and its nearest point, for nodes at these places.
	func locate(node_x: PackedFloat64Array, node_y: PackedFloat64Array) -> void:
		var qx := node_x[second] - x; var qy := node_y[second] - y
		var px := node_x[first] - x - (ex if first == second else 0.0)
		var py := node_y[first] - y - (ey if first == second else 0.0)
		var dx := qx - px; var dy := qy - py
		share = clampf(-(px * dx + py * dy) / maxf(dx * dx + dy * dy, TINY), 0.0, 1.0)
		var rx := px + dx * share; var ry := py + dy * share
		xs[0] = px; ys[0] = py; distance = maxf(sqrt(rx * rx + ry * ry), TINY)
		xs[1] = qx; ys[1] = qy; nx = rx / distance; ny = ry / distance

	## Finds the normal and the gap. After passing through, they are those of the side that was hit.
	func measure(node_x: PackedFloat64Array, node_y: PackedFloat64Array) -> void:
		locate(node_x, node_y)
		var px := xs[0]; var py := ys[0]; var qx := xs[1]; var qy := ys[1]; var x0 := start_x; var y0 := start_y
		var dx := nx * distance - x0; var dy := ny * distance - y0; var far := x0 * x0 + y0 * y0
		# However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
		var is_behind := px * x0 + py * y0 <= 0.0 or qx * x0 + qy * y0 <= 0.0
		has_crossed = is_behind and (cuts(0, 1) != cuts(1, 2)) != (cuts(2, 3) != cuts(3, 0))
		# Or else its nearest point may have met the core on the way.
		var closing := -x0 * dx - y0 * dy; var clear := far - core * core
		var square := closing * closing - (dx * dx + dy * dy) * clear
		if has_crossed:
			var ux := qx - px; var uy := qy - py; var side := -1.0 if px * qy > py * qx else 1.0
			var size := maxf(sqrt(ux * ux + uy * uy), TINY) * side
			nx = uy / size; ny = -ux / size
		elif square > 0.0 and closing + sqrt(square) > clear:
			var hit := clear / (closing + sqrt(square))
			nx = (x0 + dx * hit) / core; ny = (y0 + dy * hit) / core; has_crossed = true
		gap = nx * (x0 + dx) + ny * (y0 + dy) - reach
		share = share if first < second else 0.0

	## Whether a side cuts the +x axis, as an odd number do if they enclose the origin.
	func cuts(a: int, b: int) -> bool:
		var ya := ys[a]; var yb := ys[b]
		return (ya > 0.0) != (yb > 0.0) and (xs[a] * yb > xs[b] * ya) == (yb > 0.0)

	## The friction after a share of the correction.
	func friction_at(part: float) -> float:
		return clampf(trial_friction - STICKING * stiffness * slip * part, -limit, limit)

	## The value at the contact of something that each node has.
	func blend(values: PackedFloat64Array) -> float:
		return values[first] + (values[second] - values[first]) * share


## A chain of point masses. Lengths are px, and y points down unless gravity is below 0.
class Rope:
	var tuning: Tuning
	var count: int
	## Each node's position and velocity. Change them through the calls below.
	var x: PackedFloat64Array; var y: PackedFloat64Array; var vx: PackedFloat64Array; var vy: PackedFloat64Array
	var last_x: PackedFloat64Array; var last_y: PackedFloat64Array  # Each node's position before the latest step.
	## With the weight that the node carries.
	var mass: PackedFloat64Array; var radius: PackedFloat64Array; var drag: PackedFloat64Array
	var force_x: PackedFloat64Array; var force_y: PackedFloat64Array  # Steady, in kg px/s². Call `wake` after a change.
	## Link i joins nodes i and i + 1. Its tension is in kg px/s².
	var tension: PackedFloat64Array
	var intact: Array[bool]
	## Each link as drawn. Call `retune` after a change.
	var drawn_x: PackedFloat64Array; var drawn_y: PackedFloat64Array
	var reel_speed := 0.0; var reel_scale := 1.0  # In px/s, and the factor on each link's rest length.
	var is_asleep := false  # A rope that has been still for a second is not stepped.
	var is_clamped := false  # A pin on the first node holds its direction too, by `bend_stiffness`.
	## Whether a link tore in the latest step, and which.
	var has_torn := false
	var torn_link := 0
	## The latest step's linear solves, and whether they ran out.
	var solves := 0
	var was_held_back := false
	var max_solves := 100  # After this many for each substep, the rest of a step is taken in one piece.
	## What holds each node and where, and the weight on it.
	var _is_pinned: Array[bool]; var _is_pulled: Array[bool]
	var _goal_x: PackedFloat64Array; var _goal_y: PackedFloat64Array; var _weight_mass: PackedFloat64Array
	var _weight_radius: PackedFloat64Array; var _weight_drag: PackedFloat64Array
	## Each link at rest, and its springs.
	var _rest_x: PackedFloat64Array; var _rest_y: PackedFloat64Array; var _rest_length: PackedFloat64Array
	var _kink_stiffness: PackedFloat64Array; var _shape_rate: PackedFloat64Array
	## A shape spring's mass, a taut link's least pull, and a cm in px.
	var _sway_mass := 0.0; var _slack_below := 0.0; var _cm := 0.0; var _total_length := 0.0
	## The root's frame, now and next.
	var _root_cos := 1.0; var _root_sin := 0.0; var _root_flip := 1.0; var _goal_cos := 1.0; var _goal_sin := 0.0
	## The rope's share of the root's turn and move, and the spin that is left.
	var _turn_cos := 0.0; var _turn_sin := 0.0; var _inherited := 0.0; var _root_spin := 0.0
	## The state one substep ago, and that substep's length, which is 0 after a sudden change.
	var _before_x: PackedFloat64Array; var _before_y: PackedFloat64Array; var _before_vx: PackedFloat64Array
	var _before_vy: PackedFloat64Array; var _stretch_before: PackedFloat64Array; var _stretch: PackedFloat64Array
	var _smooth_seconds := 0.0; var _calm_seconds := 0.0; var _spared_seconds := 0.0
	## The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
	var _duration := 0.0; var _start_time := 0.0; var _h := 0.0; var _rate := 0.0; var _share_from := 0.0
	var _share_to := 0.0; var _next_scale := 0.0; var _link_stiffness := 0.0
	var _next_x: PackedFloat64Array; var _next_y: PackedFloat64Array; var _base_x: PackedFloat64Array
	var _base_y: PackedFloat64Array; var _push_x: PackedFloat64Array; var _push_y: PackedFloat64Array
	var _inertia: PackedFloat64Array; var _next_stretch: PackedFloat64Array; var _next_tension: PackedFloat64Array
	var _neutral: PackedFloat64Array; var _length: PackedFloat64Array; var _dir_x: PackedFloat64Array
	var _dir_y: PackedFloat64Array
	var _is_taut: Array[bool]
	## Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
	var _dxx: PackedFloat64Array; var _dxy: PackedFloat64Array; var _dyy: PackedFloat64Array
	var _uxx: PackedFloat64Array; var _uxy: PackedFloat64Array; var _uyx: PackedFloat64Array
	var _uyy: PackedFloat64Array; var _far_re: PackedFloat64Array; var _far_im: PackedFloat64Array
	var _rx: PackedFloat64Array; var _ry: PackedFloat64Array
	var _work := 0.0; var _taken := 0.0  # The forces' work over a correction, and the share of it that was taken.
	## Used again in each substep, so as to make no garbage. One is always spare.
	var _contacts: Array[Contact]
	var _contact_count := 0
	var _leeway := 0.0  # How far a node may move before `contacts` is out of date.
	## The latest contact force on each node and link in turn, and where each node's sweep starts.
	var _warm_x: PackedFloat64Array; var _warm_y: PackedFloat64Array; var _from_x: PackedFloat64Array
	var _from_y: PackedFloat64Array

	## A rope at rest, with a node at each of these points.
	func _init(rope_tuning: Tuning, xs: PackedFloat64Array, ys: PackedFloat64Array) -> void:
		var n := xs.size()
		tuning = rope_tuning; count = n; x = xs.duplicate(); y = ys.duplicate()
		last_x = xs.duplicate(); last_y = ys.duplicate()
		_resize([_warm_x, _warm_y], 2 * n)
		_resize([vx, vy, mass, radius, drag, force_x, force_y, tension, intact, drawn_x, drawn_y, _is_pinned], n)
		_resize([_is_pulled, _goal_x, _goal_y, _weight_mass, _weight_radius, _weight_drag, _rest_x, _rest_y], n)
		_resize([_rest_length, _kink_stiffness, _shape_rate, _before_x, _before_y, _before_vx, _before_vy], n)
		_resize([_stretch_before, _stretch, _next_x, _next_y, _base_x, _base_y, _push_x, _push_y, _inertia], n)
		_resize([_next_stretch, _next_tension, _neutral, _length, _dir_x, _dir_y, _is_taut, _from_x, _from_y], n)
		_resize([_dxx, _dxy, _dyy, _uxx, _uxy, _uyx, _uyy, _far_re, _far_im, _rx, _ry], n + 2)
		for i in n - 1:
			drawn_x[i] = xs[i + 1] - xs[i]; drawn_y[i] = ys[i + 1] - ys[i]; intact[i] = true
		_contacts.append(Contact.new())
		retune()
		restart()

	## Call this after a change to `tuning`.
	func retune() -> void:
		for i in count:
			set_weight(i, _weight_mass[i], _weight_radius[i], _weight_drag[i])
		var links := float(count) - 1.0; var omega := TAU * tuning.shape_hz
		_cm = tuning.pixels_per_metre / 100.0; _total_length = 0.0; _sway_mass = 1e20
		_slack_below = 0.0 if tuning.is_elastic else -INF
		for i in count - 1:
			var model := i if tuning.rests_as_drawn else 0
			var ex := drawn_x[model]; var ey := drawn_y[model]
			var size := maxf(sqrt(ex * ex + ey * ey), TINY)
			var rest := size if tuning.rests_as_drawn else tuning.spring_equilibrium
			_rest_x[i] = ex / size * rest; _rest_y[i] = ey / size * rest if size > TINY else rest
			_rest_length[i] = rest; _total_length += rest
			var metres := maxf(rest / tuning.pixels_per_metre, 0.01)
			var bending := tuning.bend_stiffness * tuning.factor(tuning.bend_stiffness_curve, float(i) / links)
			_kink_stiffness[i] = minf(bending / (metres * metres), 1e9)
			_shape_rate[i] = omega * tuning.factor(tuning.shape_hz_curve, (float(i) + 0.5) / links)
		# Shooting finds springs whose slowest sway is `shape_hz`: with 1 at the tip, the sway must be 0 at the root.
		for _turn in (12 if omega > 0.0 else 0):
			var shear := 0.0; var fall := 0.0
			for i in range(count - 1, 0, -1):
				shear += tuning.mass_at(float(i) / links) * (1.0 - fall)
				fall += shear / _sway_mass
			_sway_mass *= fall

	## Call this after writing to positions or velocities, so that the change is not extrapolated.
	func restart() -> void:
		for i in count - 1:
			var ex := x[i + 1] - x[i]; var ey := y[i + 1] - y[i]
			var extra := sqrt(ex * ex + ey * ey) - _rest_length[i] * reel_scale
			_stretch[i] = extra if intact[i] else 0.0
			tension[i] = tuning.stiffness * maxf(_stretch[i], _slack_below)
		_smooth_seconds = 0.0
		wake()

	func wake() -> void:
		is_asleep = false; _calm_seconds = 0.0

	## Hangs a weight on a node, in place of any other. All zeros take it off.
	func set_weight(node: int, kg: float, ball_radius: float, ball_drag: float) -> void:
		var place := float(node) / maxf(float(count) - 1.0, 1.0)
		_weight_mass[node] = kg; _weight_radius[node] = ball_radius; _weight_drag[node] = ball_drag
		mass[node] = tuning.mass_at(place) + kg
		radius[node] = maxf(ball_radius, tuning.radius * tuning.factor(tuning.radius_curve, place))
		drag[node] = tuning.air_friction * tuning.factor(tuning.air_friction_curve, place) + ball_drag
		wake()

	## Holds a node at a point, which it reaches in the next step. Call it again to move it.
	func pin(node: int, to_x: float, to_y: float) -> void:
		if not _is_pinned[node]:
			release(node)
		_set_goal(node, to_x, to_y)
		_is_pinned[node] = true

	## Draws a node to a point as a hand would: with limited force, so never through an obstacle.
	func pull(node: int, to_x: float, to_y: float) -> void:
		_is_pulled[node] = not _is_pinned[node]
		if _is_pulled[node]:
			_set_goal(node, to_x, to_y)

	## Ends a pin or a pull.
	func release(node: int) -> void:
		_is_pinned[node] = false; _is_pulled[node] = false; _smooth_seconds = 0.0
		wake()

	func cut(link: int) -> void:
		intact[link] = false; tension[link] = 0.0; _stretch[link] = 0.0; _smooth_seconds = 0.0
		wake()

	## Changes a node's velocity and its past alike, so that a change in every step damps nothing.
	func add_velocity(node: int, dvx: float, dvy: float) -> void:
		vx[node] += dvx; vy[node] += dvy
		_before_vx[node] += dvx; _before_vy[node] += dvy
		_before_x[node] -= dvx * _smooth_seconds
		_before_y[node] -= dvy * _smooth_seconds
		wake()

	## Moves a node and its pin at once, and keeps its velocity.
	func shift(node: int, dx: float, dy: float) -> void:
		x[node] += dx; y[node] += dy
		last_x[node] += dx; last_y[node] += dy
		_before_x[node] += dx; _before_y[node] += dy
		_set_goal(node, _goal_x[node] + dx, _goal_y[node] + dy)

	func _set_goal(node: int, to_x: float, to_y: float) -> void:
		if to_x != _goal_x[node] or to_y != _goal_y[node]:
			wake()
		_goal_x[node] = to_x; _goal_y[node] = to_y

	## Says how the root already stands, for a rope that was made turned or mirrored.
	func set_root(cosine: float, sine: float, mirrored: bool) -> void:
		_root_cos = cosine; _root_sin = sine; _root_flip = -1.0 if mirrored else 1.0
		_goal_cos = cosine; _goal_sin = sine

	## In the next step the rest shape turns to this angle. Mirroring flips the rope at once.
	func turn_root(cosine: float, sine: float, mirrored: bool) -> void:
		var c := _root_cos; var s := _root_sin; var flips := mirrored != (_root_flip < 0.0)
		if flips and tuning.shape_hz + tuning.bend_stiffness > 0.0:
			_turn_cos = s * s - c * c; _turn_sin = -2.0 * c * s; _inherited = 0.0
			_carry(true)
		if flips or cosine != _goal_cos or sine != _goal_sin:
			wake()
		_goal_cos = cosine; _goal_sin = sine; _root_flip = -1.0 if mirrored else 1.0

	## Gives the rope its share of the root's move and turn in this step.
	func _follow_root() -> void:
		var dx := _goal_x[0] - x[0]; var dy := _goal_y[0] - y[0]; var limit := tuning.teleport_distance
		var jumps := _is_pinned[0] and limit > 0.0 and dx * dx + dy * dy > limit * limit
		var share := 1.0 if jumps else tuning.inherit_motion
		var c := 1.0 - share + share * (_goal_cos * _root_cos + _goal_sin * _root_sin) + TINY
		var s := _goal_sin * _root_cos - _goal_cos * _root_sin
		var size := sqrt(c * c + share * s * share * s)
		_turn_cos = c / size; _turn_sin = share * s / size; _inherited = share
		_root_cos = _goal_cos; _root_sin = _goal_sin; _root_spin = (1.0 - share) * s / _duration
		if share > 0.0 and _is_pinned[0]:
			_carry(false)
		if jumps:
			_halt()

	## Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
	func _carry(flips: bool) -> void:
		var c := _turn_cos; var s := _turn_sin; var flip := -1.0 if flips else 1.0; var x0 := x[0]; var y0 := y[0]
		var x1 := x0 + (_goal_x[0] - x0) * _inherited; var y1 := y0 + (_goal_y[0] - y0) * _inherited
		for i in count:
			if i == 0 or not _is_pinned[i]:
				var px := x[i] - x0; var py := (y[i] - y0) * flip; var ux := vx[i]; var uy := vy[i] * flip
				var qx := _before_x[i] - x0; var qy := (_before_y[i] - y0) * flip
				var wx := _before_vx[i]; var wy := _before_vy[i] * flip
				x[i] = x1 + (c * px - s * py); y[i] = y1 + (s * px + c * py)
				vx[i] = c * ux - s * uy; vy[i] = s * ux + c * uy
				_before_x[i] = x1 + (c * qx - s * qy); _before_y[i] = y1 + (s * qx + c * qy)
				_before_vx[i] = c * wx - s * wy; _before_vy[i] = s * wx + c * wy
			if not intact[i]:
				break

	## Stops the rope where it is.
	func _halt() -> void:
		for i in count:
			last_x[i] = x[i]; last_y[i] = y[i]; vx[i] = 0.0; vy[i] = 0.0
		_smooth_seconds = 0.0

	## Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
	func step(seconds: float, time: float, obstacles: Array[Obstacle]) -> void:
		_duration = seconds; _start_time = time
		_take_step(obstacles)

	func _take_step(obstacles: Array[Obstacle]) -> void:
		has_torn = false; was_held_back = false; solves = 0; _leeway = 0.0
		if is_asleep:
			_find_contacts(obstacles)
		if _calm_seconds == 0.0 or reel_speed != 0.0 or tuning.gust > 0.0:
			wake()
		elif is_asleep:
			return
		last_x = x.duplicate()
		last_y = y.duplicate()
		_follow_root()
		var scale := reel_scale; var total := _total_length if _total_length > 0.0 else INF
		var low := minf(maxf(tuning.min_length / total, 0.02), scale)
		var high := maxf(tuning.max_length / total if tuning.max_length > 0.0 else 1000.0, scale)
		var reeled := clampf(scale + reel_speed * _duration / total, low, high) - scale
		var whole := float(tuning.substeps)
		var done := 0.0; var part := 1.0
		while done < whole:
			var is_spent := solves >= max_solves * tuning.substeps
			part = whole - done if is_spent else minf(part, whole - done)
			_share_from = done / whole; _share_to = (done + part) / whole
			_h = _duration * part / whole; _next_scale = scale + reeled * _share_to
			var converged := _try_substep(obstacles) or (_leeway > 0.0 and _try_substep(obstacles))
			if not converged and not is_spent and part > SHORTEST_PART:
				part = 0.5 * part; _smooth_seconds = 0.0
			elif not converged or not _tear():
				_commit(converged)
				done += part; part = minf(2.0 * part, 1.0)
		_spared_seconds = maxf(_spared_seconds - _duration, 0.0); is_asleep = _calm_seconds >= 1.0
		if is_asleep:
			_halt()

	## Returns whether it converged within `leeway`. If a node went further, that is left wider for another try.
	func _try_substep(obstacles: Array[Obstacle]) -> bool:
		_predict()
		if obstacles.is_empty():
			return _iterate()
		_find_contacts(obstacles)
		var converged := _iterate(); var allowed := _leeway; var square := 0.0
		for i in count:
			var dx := _next_x[i] - _from_x[i]; var dy := _next_y[i] - _from_y[i]
			square = maxf(square, dx * dx + dy * dy)
		_leeway = 2.0 * sqrt(square) if converged and sqrt(square) > allowed else 0.0
		return converged and _leeway == 0.0

	## Newton's method, which usually takes one solve and is more cautious after three. Returns whether it converged.
	func _iterate() -> bool:
		_warm_x.fill(0.0)
		_warm_y.fill(0.0)
		for i in count:
			if _is_pulled[i]:
				_draw_node(i)
		for attempt in MAX_ATTEMPTS:
			_assemble_links(attempt > 2)
			if tuning.bend_stiffness > 0.0:
				_assemble_bending()
			_assemble_contacts(attempt > 2)
			_solve_band()
			_search_line()
			var links_agree := _check_links(attempt < 6)
			if _check_contacts(attempt > 2) and links_agree:
				return true
		return false

	## The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle.
	func _hold_back() -> void:
		for i in count:
			var dx := _next_x[i] - x[i]; var dy := _next_y[i] - y[i]; var ux := vx[i]; var uy := vy[i]
			var limit := sqrt(ux * ux + uy * uy) * _h + _cm
			var share := 1.0 if _is_pinned[i] else limit / maxf(sqrt(dx * dx + dy * dy), limit)
			_next_x[i] = x[i] + dx * share; _next_y[i] = y[i] + dy * share
		# Each node that is put back may make a neighbour cross.
		var turn := 0; var turns := 1
		while turn < turns and turn < count:
			for n in _contact_count:
				var c := _contacts[n]
				c.measure(_next_x, _next_y)
				for i in range(c.first, c.second + 1):
					var px := _from_x[i] + c.vx * _h; var py := _from_y[i] + c.vy * _h
					var is_put_back := _is_pinned[i] or (px == _next_x[i] and py == _next_y[i])
					if c.has_crossed and not is_put_back:
						_next_x[i] = px; _next_y[i] = py; turns = turn + 2
			turn += 1
		_contact_count = 0; was_held_back = true

	## Tears the link that is furthest over its limit, and returns whether there was one.
	func _tear() -> bool:
		var strength := tuning.tear_force * 100.0 * _cm; var links := float(count) + 1.0; var worst := 1.0
		if _spared_seconds > 0.0 or tuning.tear_distance + strength == 0.0:
			return false
		for i in count - 1:
			var size := _rest_length[i] + _next_stretch[i] / _next_scale
			var by_length := size / tuning.tear_distance if tuning.tear_distance > 0.0 else 0.0
			var strain := maxf(by_length, _next_tension[i] / strength if strength > 0.0 else 0.0)
			if intact[i] and strain > worst:
				worst = strain; torn_link = i; has_torn = true
		if has_torn:
			# The other links are spared until a wave could have told them that the load has gone.
			var slowing := (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
			_spared_seconds = 1.5 * links * sqrt(tuning.node_mass / tuning.stiffness) + slowing
			cut(torn_link)
		return has_torn

	## Makes the substep that was tried the rope's state.
	func _commit(converged: bool) -> void:
		if not converged:
			_hold_back()
		_before_x = x.duplicate()
		_before_y = y.duplicate()
		_before_vx = vx.duplicate()
		_before_vy = vy.duplicate()
		_stretch_before = _stretch.duplicate()
		_stretch = _next_stretch.duplicate()
		tension = _next_tension.duplicate()
		var fastest := 0.0
		for i in count:
			var px := _next_x[i]; var py := _next_y[i]; var is_free := converged and not _is_pinned[i]
			var ux := (px - _base_x[i]) * _rate if is_free else (px - x[i]) / _h
			var uy := (py - _base_y[i]) * _rate if is_free else (py - y[i]) / _h
			x[i] = px; y[i] = py; vx[i] = ux; vy[i] = uy; fastest = maxf(fastest, ux * ux + uy * uy)
		reel_scale = _next_scale; _smooth_seconds = _h if converged else 0.0
		_finish_contacts()
		# In cm/s. A rope that touches something never quite stops.
		var calm := 0.02 if _contact_count > 0 else 0.001
		_calm_seconds = _calm_seconds + _h if sqrt(fastest) < calm * _cm else 0.0

	## Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and contacts,
	## the force on the node is `push`, less `inertia` times its way from `base`.
	func _predict() -> void:
		var time := _start_time + _duration * _share_to; var low := _slack_below
		var ratio := _h / _smooth_seconds if _h <= 2.0 * _smooth_seconds else 0.0
		var past := ratio * ratio / (1.0 + 2.0 * ratio); var steady := tuning.wind; var gust := tuning.gust
		_rate = (1.0 + 2.0 * ratio) / (_h * (1.0 + ratio)); _contact_count = 0
		var gravity := tuning.gravity * tuning.gravity_scale; var lift := tuning.gravity * (tuning.gravity_scale - 1.0)
		# Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
		_link_stiffness = tuning.stiffness + tuning.spring_damping * _rate
		var damped := 1.0 - tuning.stiffness / _link_stiffness; var remaining := (1.0 - _share_to) / (1.0 - _share_from)
		for i in count:
			var px := x[i]; var py := y[i]; var ux := vx[i]; var uy := vy[i]; var m := mass[i]
			var wind := tuning.wind_at(px, py, time) if gust > 0.0 else steady
			var fx := force_x[i] + drag[i] * wind; var fy := force_y[i] - _weight_mass[i] * lift
			_push_x[i] = fx + m * (ux + (ux - _before_vx[i]) * past) * _rate
			_push_y[i] = fy + m * ((uy + (uy - _before_vy[i]) * past) * _rate + gravity)
			_inertia[i] = (m * _rate + drag[i]) * _rate
			_base_x[i] = px + (px - _before_x[i]) * past; _base_y[i] = py + (py - _before_y[i]) * past
			_next_x[i] = px + ux * _h; _next_y[i] = py + uy * _h
			if _is_pinned[i]:
				var gx := _goal_x[i]; var gy := _goal_y[i]
				_next_x[i] = gx - (gx - px) * remaining; _next_y[i] = gy - (gy - py) * remaining
			var now := _stretch[i]; var old := _stretch_before[i]
			var trend := maxf(now, low) * (1.0 + past) - maxf(old, low) * past if damped > 0.0 else 0.0
			_neutral[i] = maxf(trend, low) * damped; _next_tension[i] = tension[i]
			_is_taut[i] = intact[i] and (low < 0.0 or now >= -0.02 * _rest_length[i])

	## Draws a pulled node its share of the way to its goal, by a spring of limited force.
	func _draw_node(i: int) -> void:
		var share := (_share_to - _share_from) / (1.0 - _share_from); var kg := 0.0
		for j in count:
			kg += mass[j]
		var limit := kg * _cm * (GENTLE_HAND if _contact_count > 0 else FREE_HAND)
		var by_length := tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
		var to_tear := tuning.tear_force * 100.0 * _cm if tuning.tear_force > 0.0 else by_length
		var dx := (_goal_x[i] - x[i]) * share; var dy := (_goal_y[i] - y[i]) * share
		var k := maxf(limit, 3.0 * to_tear) / maxf(sqrt(dx * dx + dy * dy), _cm)
		_push_x[i] += k * (x[i] + dx - _base_x[i])
		_push_y[i] += k * (y[i] + dy - _base_y[i])
		_inertia[i] += k

	## Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing.
	func _assemble_links(is_late: bool) -> void:
		var k := _link_stiffness; var hz := tuning.shape_hz
		var clamped := 2.0 * _kink_stiffness[0] if is_clamped and _is_pinned[0] else 0.0
		var kxx := 0.0; var kxy := 0.0; var kyy := 0.0; var fx := 0.0; var fy := 0.0
		for i in count:
			var px := _next_x[i]; var py := _next_y[i]; var m := _inertia[i]
			var sxx := m + kxx; var sxy := kxy; var syy := m + kyy; var sx := _push_x[i] - fx; var sy := _push_y[i] - fy
			if _is_taut[i]:
				var ex := _next_x[i + 1] - px; var ey := _next_y[i + 1] - py
				var size := maxf(sqrt(ex * ex + ey * ey), TINY); var rest := _rest_length[i] * _next_scale
				var nx := ex / size; var ny := ey / size if size > TINY else 1.0
				# Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
				var pulling := absf(_next_tension[i]) if is_late else _next_tension[i]
				var sideways := clampf(pulling / size, 0.0, k) if rest > 0.0 else tuning.stiffness
				var along := k - sideways; var force := k * (size - rest - _neutral[i])
				kxx = sideways + along * nx * nx; kxy = along * nx * ny; kyy = sideways + along * ny * ny
				fx = force * nx; fy = force * ny; _length[i] = size; _dir_x[i] = nx; _dir_y[i] = ny
			else:
				kxx = 0.0; kxy = 0.0; kyy = 0.0; fx = 0.0; fy = 0.0
			if (hz > 0.0 or i == 0) and intact[i]:
				# A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
				var ax := _rest_x[i] * _root_flip * _next_scale; var ay := _rest_y[i] * _next_scale
				var gx := ax * _root_cos - ay * _root_sin; var gy := ax * _root_sin + ay * _root_cos
				var ex := _next_x[i + 1] - px; var ey := _next_y[i + 1] - py; var omega := _shape_rate[i]
				var ux := (ex - (_base_x[i + 1] - _base_x[i])) * _rate + _root_spin * gy
				var uy := (ey - (_base_y[i + 1] - _base_y[i])) * _rate - _root_spin * gx
				var spring := _sway_mass * omega * omega + (clamped if i == 0 else 0.0)
				var damper := 2.0 * tuning.shape_damping * _sway_mass * omega
				fx += spring * (ex - gx) + damper * ux; fy += spring * (ey - gy) + damper * uy
				kxx += spring + damper * _rate; kyy += spring + damper * _rate
			_dxx[i] = sxx + kxx; _dxy[i] = sxy + kxy; _dyy[i] = syy + kyy
			_uxx[i] = -kxx; _uxy[i] = -kxy; _uyx[i] = -kxy; _uyy[i] = -kyy
			_rx[i] = sx + fx - m * (px - _base_x[i]); _ry[i] = sy + fy - m * (py - _base_y[i])

	## A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
	## ratio at rest. That is linear in the positions.
	func _assemble_bending() -> void:
		for i in range(1, count - 1):
			var g := i - 1; var j := i + 1
			var k := _kink_stiffness[i] if intact[g] and intact[i] else 0.0
			var ax := _rest_x[g]; var ay := _rest_y[g]; var bx := _rest_x[i]; var by := _rest_y[i]
			var square := maxf(ax * ax + ay * ay, TINY)
			var re := (ax * bx + ay * by) / square if square > TINY else 1.0
			var im := (ax * by - ay * bx) / square * _root_flip
			var ex := _next_x[i] - _next_x[g]; var ey := _next_y[i] - _next_y[g]
			var fx := k * (re * ex - im * ey - (_next_x[j] - _next_x[i]))
			var fy := k * (re * ey + im * ex - (_next_y[j] - _next_y[i]))
			var tx := re * fx + im * fy; var ty := re * fy - im * fx; var turned := k * (re * re + im * im)
			var before := turned + k * re; var after := k + k * re
			_rx[g] += tx; _ry[g] += ty
			_rx[i] -= tx + fx; _ry[i] -= ty + fy
			_rx[j] += fx; _ry[j] += fy
			_dxx[g] += turned; _dyy[g] += turned
			_dxx[i] += before + after; _dyy[i] += before + after
			_dxx[j] += k; _dyy[j] += k
			_uxx[g] -= before; _uyy[g] -= before
			_uxx[i] -= after; _uyy[i] -= after
			_uxy[g] -= k * im; _uyx[g] += k * im
			_uxy[i] -= k * im; _uyx[i] += k * im
			_far_re[g] = k * re; _far_im[g] = -k * im

	## Takes each link's tension from the solve, and returns whether every link's length agrees with it.
	func _check_links(may_slacken: bool) -> bool:
		var agrees := true
		for i in count - 1:
			var ex := _next_x[i + 1] - _next_x[i]; var ey := _next_y[i + 1] - _next_y[i]
			var size := sqrt(ex * ex + ey * ey); var rest := _rest_length[i] * _next_scale
			var tolerance := LENGTH_TOLERANCE * maxf(size, _cm)
			if _is_taut[i]:
				var dx := _rx[i + 1] - _rx[i]; var dy := _ry[i + 1] - _ry[i]
				var solved := _length[i] + _dir_x[i] * dx + _dir_y[i] * dy
				var whole := _link_stiffness * (solved - rest - _neutral[i])
				var force := _next_tension[i] + (whole - _next_tension[i]) * _taken
				_next_stretch[i] = solved - rest; _next_tension[i] = maxf(force, _slack_below)
				if force < _slack_below and may_slacken:
					_is_taut[i] = false
				agrees = agrees and _is_taut[i] and absf(size - solved) <= tolerance
			else:
				_next_stretch[i] = size - rest if intact[i] else 0.0; _next_tension[i] = 0.0
				var allowed := _neutral[i] + tolerance * sqrt(minf(_inertia[i] / _link_stiffness, 1.0))
				_is_taut[i] = intact[i] and size - rest > allowed
				agrees = agrees and not _is_taut[i]
		return agrees

	## Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
	func _solve_band() -> void:
		var bends := tuning.bend_stiffness > 0.0; var sum := 0.0
		for i in count:
			# The diagonal block gives way to its inverse, which is 0 for a pinned node.
			var a := _dxx[i]; var b := _dxy[i]; var d := _dyy[i]; var fx := _rx[i]; var fy := _ry[i]
			var inverse := 0.0 if _is_pinned[i] else 1.0 / maxf(a * d - b * b, 1e-16 * a * d)
			var ixx := d * inverse; var ixy := -b * inverse; var iyy := a * inverse
			var pxx := _uxx[i]; var pxy := _uxy[i]; var pyx := _uyx[i]; var pyy := _uyy[i]
			var gxx := ixx * pxx + ixy * pyx; var gxy := ixx * pxy + ixy * pyy
			var gyx := ixy * pxx + iyy * pyx; var gyy := ixy * pxy + iyy * pyy
			var zx := ixx * fx + ixy * fy; var zy := ixy * fx + iyy * fy
			var j := i + 1; var k := i + 2
			_dxx[i] = ixx; _dxy[i] = ixy; _dyy[i] = iyy; sum += fx * zx + fy * zy
			_dxx[j] -= pxx * gxx + pyx * gyx; _dyy[j] -= pxy * gxy + pyy * gyy
			_dxy[j] -= pxx * gxy + pyx * gyy
			_rx[j] -= pxx * zx + pyx * zy; _ry[j] -= pxy * zx + pyy * zy
			if bends:
				var re := _far_re[i]; var im := _far_im[i]
				var hxx := ixx * re + ixy * im; var hxy := ixy * re - ixx * im
				var hyx := ixy * re + iyy * im; var hyy := iyy * re - ixy * im
				_uxx[j] -= pxx * hxx + pyx * hyx; _uxy[j] -= pxx * hxy + pyx * hyy
				_uyx[j] -= pxy * hxx + pyy * hyx; _uyy[j] -= pxy * hxy + pyy * hyy
				_dxx[k] -= re * hxx + im * hyx; _dyy[k] -= re * hyy - im * hxy
				_dxy[k] -= re * hxy + im * hyy
				_rx[k] -= re * zx + im * zy; _ry[k] -= re * zy - im * zx
		var dx := 0.0; var dy := 0.0
		for i in range(count - 1, -1, -1):
			var fx := _rx[i] - _uxx[i] * dx - _uxy[i] * dy
			var fy := _ry[i] - _uyx[i] * dx - _uyy[i] * dy
			if bends:
				fx -= _far_re[i] * _rx[i + 2] - _far_im[i] * _ry[i + 2]
				fy -= _far_im[i] * _rx[i + 2] + _far_re[i] * _ry[i + 2]
			dx = _dxx[i] * fx + _dxy[i] * fy; dy = _dxy[i] * fx + _dyy[i] * fy
			_rx[i] = dx; _ry[i] = dy
			_next_x[i] += dx; _next_y[i] += dy
		_work = sum; _taken = 1.0; solves += 1

	## Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
	func _find_contacts(obstacles: Array[Obstacle]) -> void:
		var left := x[0]; var right := x[0]; var top := y[0]; var bottom := y[0]; var margin := 0.0; var square := 0.0
		var start := _share_from; var up := NUDGE if tuning.gravity < 0.0 else -NUDGE
		for i in count:
			# The first substep sweeps from where the rope was before its root carried it.
			var px := x[i] if start > 0.0 else last_x[i]; var py := y[i] if start > 0.0 else last_y[i]
			var dx := _next_x[i] - px; var dy := _next_y[i] - py
			_from_x[i] = px + 0.3 * NUDGE; _from_y[i] = py + up
			left = minf(left, px); right = maxf(right, px); top = minf(top, py); bottom = maxf(bottom, py)
			margin = maxf(margin, radius[i]); square = maxf(square, dx * dx + dy * dy)
		_leeway = 0.0 if is_asleep else maxf(_leeway, 1.25 * sqrt(square) + 3.0 * _cm)
		margin += maxf(_leeway, _cm)
		for obstacle in obstacles:
			var is_level := obstacle.top < bottom + margin and obstacle.bottom > top - margin
			var is_near := is_level and obstacle.left < right + margin and obstacle.right > left - margin
			if is_near and not is_asleep and (tuning.nodes_collide or obstacle.is_wall):
				_meet(obstacle)
			elif is_near and tuning.nodes_collide and obstacle.travel > 0.0:
				_calm_seconds = 0.0

	## Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so far.
	func _meet(obstacle: Obstacle) -> void:
		var xs := obstacle.x; var ys := obstacle.y; var margin := _leeway + obstacle.radius + obstacle.travel
		var span := 1 if tuning.links_collide and not obstacle.is_wall else 0; var clear := 0
		for i in count:
			var g := i - span if i > clear and intact[i - 1] else i
			var px := _from_x[g]; var py := _from_y[g]; var qx := _from_x[i]; var qy := _from_y[i]
			var r := radius[i] + margin
			var x0 := minf(px, qx) - r; var x1 := maxf(px, qx) + r; var y0 := minf(py, qy) - r
			var y1 := maxf(py, qy) + r
			var is_near := y0 < obstacle.bottom and y1 > obstacle.top and x0 < obstacle.right and x1 > obstacle.left
			clear = i + 1 if is_near and _expel(i, obstacle) else clear
			if is_near and i >= clear and not obstacle.is_soft:
				for b in xs.size():
					var a := b - 1 if b > 0 else obstacle.before_first
					var is_beside := (xs[a] < x1 or xs[b] < x1) and (xs[a] > x0 or xs[b] > x0)
					var is_level := (ys[a] < y1 or ys[b] < y1) and (ys[a] > y0 or ys[b] > y0)
					if is_beside and is_level and (a != b or xs.size() == 1):
						_add_contact(i, i, obstacle, a, b)
					if g < i and xs[b] > x0 and xs[b] < x1 and ys[b] > y0 and ys[b] < y1:
						_add_contact(g, i, obstacle, a, b)

	func _add_contact(first: int, second: int, obstacle: Obstacle, a: int, b: int) -> void:
		var c := _contacts[_contact_count]
		c.first = first; c.second = second
		c.place(obstacle, a, b, _share_from)
		c.locate(_from_x, _from_y)
		var is_between_balls := first != second and minf(_weight_radius[first], _weight_radius[second]) > 0.0
		var thinner := tuning.radius if is_between_balls else minf(radius[first], radius[second])
		var own := maxf(thinner, SKIN * _cm); var px := c.xs[0]; var py := c.ys[0]; var qx := c.xs[1]; var qy := c.ys[1]
		var apart := c.distance; var reach := own + obstacle.radius; var x0 := c.x; var y0 := c.y
		var ex := c.ex; var ey := c.ey
		# A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
		var u := px * ey - py * ex; var v := qx * ey - qy * ex; var w := px * qy - py * qx
		var is_across := first != second and u * v < 0.0 and w * (w - u + v) < 0.0
		var at_first := _is_pinned[first] and (_is_pinned[second] or px * px + py * py < reach * reach)
		var at_second := _is_pinned[second] and qx * qx + qy * qy < reach * reach
		if is_across or at_first or at_second or apart > reach + _leeway + obstacle.travel:
			return
		c.xs[2] = qx; c.ys[2] = qy; c.start_x = c.nx * apart; c.start_y = c.ny * apart
		c.xs[3] = px; c.ys[3] = py; c.start_gap = apart - reach; c.core = minf(reach - 0.75 * own, 0.999 * apart)
		c.place(obstacle, a, b, _share_to)
		var back := 1.0 - c.share if first == second else 0.0
		c.vx = (c.x - x0 + (c.ex - ex) * back) / _h; c.vy = (c.y - y0 + (c.ey - ey) * back) / _h
		c.reach = minf(reach, apart + MEND_RATE * _h * maxf(reach - apart, 3.0 * SKIN * _cm))
		c.tolerance = clampf(0.05 * own, 0.025 * _cm, 0.1 * _cm)
		# A node is moved out of an overlap and not pushed, which would give it speed and friction.
		var mend := maxf(c.reach - apart, 0.0) if first == second else 0.0
		_base_x[first] += c.nx * mend; _base_y[first] += c.ny * mend
		c.measure(_next_x, _next_y)
		# A contact that touches takes over the force that its node or link had.
		var slot := first + second; var touches := minf(c.start_gap, c.gap) < 2.0 * c.tolerance and c.gap < own
		var fx := _warm_x[slot]; var fy := _warm_y[slot]; var grip := tuning.surface_friction
		c.normal_force = maxf(fx * c.nx + fy * c.ny, 0.0) if touches else 0.0
		c.friction = clampf(fy * c.nx - fx * c.ny, -grip * c.normal_force, grip * c.normal_force)
		_warm_x[slot] -= c.normal_force * c.nx - c.friction * c.ny
		_warm_y[slot] -= c.normal_force * c.ny + c.friction * c.nx
		_contact_count += 1
		if _contact_count == _contacts.size():
			_contacts.append(Contact.new())

	## If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
	func _expel(i: int, obstacle: Obstacle) -> bool:
		var px := _from_x[i]; var py := _from_y[i]; var r := radius[i] if obstacle.is_soft else 0.0
		var is_level := py + r >= obstacle.top and py - r <= obstacle.bottom
		if not is_level or px + r < obstacle.left or px - r > obstacle.right:
			return false
		var dx := obstacle.x[0] - obstacle.last_x[0]; var dy := obstacle.y[0] - obstacle.last_y[0]
		var probe := _contacts[_contact_count]
		# A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
		var ex := px - 0.5 * (obstacle.left + obstacle.right); var ey := py - 0.5 * (obstacle.top + obstacle.bottom)
		var swept := sqrt(dx * dx + dy * dy) + TINY; var latest := _share_to if obstacle.is_soft else _share_from
		var when := minf(maxf(0.5 + (ex * dx + ey * dy) / (swept * swept), _share_from), latest)
		var nearest := INF; var nx := 0.0; var ny := 0.0; var side := 1.0
		probe.first = i; probe.second = i
		for b in obstacle.x.size():
			probe.place(obstacle, b - 1 if b > 0 else obstacle.before_first, b, when)
			probe.locate(_from_x, _from_y)
			side = -side if obstacle.is_closed and probe.cuts(0, 1) else side
			if probe.distance < nearest:
				nearest = probe.distance; nx = probe.nx; ny = probe.ny
		var depth := obstacle.radius - side * nearest + radius[i]
		if obstacle.is_soft and depth > 0.0:
			var m := mass[i] * minf(2.0 * depth / (swept * (_share_to - _share_from)), 1.0)
			var k := m * SOFT_RATE * SOFT_RATE; var damper := m * SOFT_DRAG
			_push_x[i] += k * (px + side * nx * depth - _base_x[i]) + damper * dx / _duration
			_push_y[i] += k * (py + side * ny * depth - _base_y[i]) + damper * dy / _duration
			_inertia[i] += k + damper * _rate
		elif depth > radius[i]:
			var force := side * mass[i] * BURIED_DRAG * MEND_RATE * minf(depth + 0.5 * _cm, 10.0 * _cm)
			_push_x[i] += force * nx; _push_y[i] += force * ny
			_inertia[i] += mass[i] * BURIED_DRAG * _rate
		return depth > radius[i]

	## Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
	## stiffness follows its load, since a far stiffer one would make Newton's method erratic.
	func _assemble_contacts(is_late: bool) -> void:
		for n in _contact_count:
			var c := _contacts[n]
			var i := c.first
			var pulling := maxf(absf(_next_tension[i]), absf(_next_tension[i - 1]) if i > 0 else 0.0)
			var lever := maxf(_rest_length[i] * _next_scale, c.reach); var nx := c.nx; var ny := c.ny
			var sideways := c.blend(_inertia) + pulling / lever
			var k := minf(maxf(20.0 * sideways, c.normal_force / (0.05 * _cm)), 1e7 * _inertia[i])
			c.stiffness = k; c.trial_normal = c.normal_force - k * c.gap
			c.limit = tuning.surface_friction * c.normal_force; c.trial_friction = 0.0
			if c.trial_normal > 0.0 or c.limit > 0.0:
				# The rope's velocity over the surface, times tau.
				var dx := c.blend(_next_x) - c.blend(_base_x) - c.vx / _rate
				var dy := c.blend(_next_y) - c.blend(_base_y) - c.vy / _rate
				c.trial_friction = c.friction - STICKING * k * (dy * nx - dx * ny)
				var normal := maxf(c.trial_normal, 0.0); var tangent := c.friction_at(0.0)
				# A link that slides to and fro over a corner can keep Newton's method from settling.
				var damper := 4.0 * c.normal_force / lever if is_late else 0.0
				var kn := k if normal > 0.0 else 0.0; var kt := STICKING * k if absf(tangent) < c.limit else damper
				var fx := normal * nx - tangent * ny; var fy := normal * ny + tangent * nx
				var both := c.share * (1.0 - c.share)
				var kxx := kn * nx * nx + kt * ny * ny
				var kxy := (kn - kt) * nx * ny; var kyy := kn * ny * ny + kt * nx * nx
				for j in range(i, c.second + 1):
					var w := 1.0 - c.share if j == i else c.share
					_rx[j] += w * fx; _ry[j] += w * fy; _dxy[j] += w * w * kxy
					_dxx[j] += w * w * kxx; _dyy[j] += w * w * kyy
				_uxx[i] += both * kxx; _uxy[i] += both * kxy
				_uyx[i] += both * kxy; _uyy[i] += both * kyy

	## The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
	## correction at which the energy is least, by bisection on the energy's slope, and takes the rest back.
	func _search_line() -> void:
		for n in _contact_count:
			var c := _contacts[n]
			var dx := c.blend(_rx); var dy := c.blend(_ry)
			c.rise = dx * c.nx + dy * c.ny; c.slip = dy * c.nx - dx * c.ny
		var low := 0.0; var share := 0.9
		for _turn in 8:
			var slope := (share - 1.0) * _work
			for n in _contact_count:
				var c := _contacts[n]
				var pressing := c.trial_normal - c.stiffness * c.rise * share
				slope += (minf(pressing, 0.0) if c.trial_normal > 0.0 else -maxf(pressing, 0.0)) * c.rise
				if c.limit > 0.0:
					var kt := STICKING * c.stiffness if absf(c.trial_friction) < c.limit else 0.0
					slope += (c.friction_at(0.0) - kt * c.slip * share - c.friction_at(share)) * c.slip
			if slope > 0.0:
				_taken = share
			elif _taken == 1.0:
				return
			else:
				low = share
			share = 0.5 * (low + _taken)
		for i in count:
			_next_x[i] -= _rx[i] * (1.0 - _taken)
			_next_y[i] -= _ry[i] * (1.0 - _taken)

	## Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
	func _check_contacts(is_late: bool) -> bool:
		var agrees := _taken == 1.0
		for n in _contact_count:
			var c := _contacts[n]
			if _taken == 1.0:
				var old_friction := c.friction; var old_limit := c.limit
				var normal := maxf(c.trial_normal - c.stiffness * c.rise, 0.0)
				c.normal_force = normal; c.limit = tuning.surface_friction * normal
				c.friction = c.friction_at(1.0)
				var change := absf(c.friction - old_friction) if old_limit > 0.0 else c.limit
				agrees = agrees and (change <= 0.1 * c.limit + 10.0 * _cm * mass[c.first] or is_late)
			c.measure(_next_x, _next_y)
			agrees = agrees and not c.has_crossed and (absf(c.gap) if c.normal_force > 0.0 else -c.gap) <= c.tolerance
		return agrees

	## Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an overlap.
	func _finish_contacts() -> void:
		var gravity := tuning.gravity * tuning.gravity_scale; var bounce := tuning.bounce_percent / 100.0
		for n in _contact_count:
			var c := _contacts[n]
			var slot := c.first + c.second
			var nx := c.nx; var ny := c.ny; var surface := c.nx * c.vx + c.ny * c.vy; var fall := gravity * _h
			_warm_x[slot] += c.normal_force * nx - c.friction * ny
			_warm_y[slot] += c.normal_force * ny + c.friction * nx
			var closing := surface - nx * c.blend(_before_vx) - ny * c.blend(_before_vy)
			var is_impact := c.normal_force > 0.0 and closing > 20.0 * _cm
			if is_impact or c.start_gap < -2.0 * c.tolerance:
				var impact := sqrt(maxf(closing * closing - 2.0 * gravity * ny * c.start_gap, 0.0))
				var leaving := impact * bounce if is_impact and closing > 2.0 * absf(fall) else 0.0
				var change := surface + leaving - nx * c.blend(vx) - ny * c.blend(vy)
				var a := (1.0 - c.share) / mass[c.first]; var b := c.share / mass[c.second]
				for i in range(c.first, c.second + 1):
					if not _is_pinned[i]:
						var gain := change * (a if i == c.first else b) / (a * (1.0 - c.share) + b * c.share)
						var ux := vx[i] + gain * nx; var uy := vy[i] + gain * ny
						# The node's past becomes that of a free flight, so that the impact is not extrapolated.
						vx[i] = ux; vy[i] = uy; _before_vx[i] = ux; _before_vy[i] = uy - fall
						_before_x[i] = x[i] - ux * _h; _before_y[i] = y[i] - (uy - 0.5 * fall) * _h

	func _resize(lists: Array, size: int) -> void:
		for list: Variant in lists:
			@warning_ignore("unsafe_method_access")
			list.resize(size)


## Ropes and the obstacles that they meet. Add to either list, or take from it, between steps.
class World:
	var ropes: Array[Rope]
	var obstacles: Array[Obstacle]
	var step_hz: float; var steps := 0.0
	var blend := 0.0  # For smooth drawing, go this share of the way from `last_x` to `x`.

	func _init(steps_a_second: float) -> void:
		step_hz = steps_a_second

	## Takes the steps that fit in a frame, or in its first quarter of a second.
	func advance(seconds: float) -> void:
		blend += clampf(seconds, 0.0, 0.25) * step_hz
		while blend > 0.999999:
			step()
			blend = maxf(blend - 1.0, 0.0)

	func step() -> void:
		for rope in ropes:
			rope.step(1.0 / step_hz, steps / step_hz, obstacles)
		for obstacle in obstacles:
			if obstacle.travel > 0.0:
				obstacle.stop()
		steps += 1.0
