# gdlint: disable=max-file-lines,class-definitions-order
@tool
extends RefCounted
## The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
## implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
## collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

# A length in px that is nothing but rounding.
const TINY := 1e-9
# The stiffness of friction that holds, over that of its contact.
const STICKING := 0.3
# Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
const MAX_ATTEMPTS := 10
const SHORTEST_PART := 0.02
# The share of its length by which a link may differ from the length that its tension implies.
const LENGTH_TOLERANCE := 0.002
# A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
const FREE_HAND := 200000.0
const GENTLE_HAND := 30000.0
# In cm: the least radius that a rope has against obstacles.
const SKIN := 0.25
# An overlap closes at this rate, in 1/s.
const MEND_RATE := 20.0
# In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
const BURIED_DRAG := 400.0
const SOFT_DRAG := 12.0
const SOFT_RATE := 40.0


## The keys of a preset's physics, in the same units. A limit of 0 means none.
class Tuning:
	var node_mass := 0.05; var air_friction := 0.02; var spring_equilibrium := 20.0; var stiffness := 10000.0
	var spring_damping := 0.0
	## Links go slack, and never push.
	var is_elastic := false
	## The rope rests in the shape and at the length that it starts with, and not straight.
	var rests_as_drawn := false
	var tear_distance := 0.0; var tear_force := 0.0; var min_length := 0.0; var max_length := 0.0
	var bend_stiffness := 0.0; var shape_hz := 0.0
	var shape_damping := 0.3
	var inherit_motion := 0.0; var teleport_distance := 0.0
	var radius := 2.0; var bounce_percent := 50.0
	var surface_friction := 0.0
	var nodes_collide := true; var links_collide := true
	var substeps := 1
	var gravity := 981.0; var gravity_scale := 1.0
	var wind := 0.0; var gust := 0.0
	var gust_seconds := 2.0; var gust_size := 300.0; var pixels_per_metre := 100.0
	## Each curve is a flat list: along, factor, along, factor.
	var node_mass_curve: PackedFloat64Array; var radius_curve: PackedFloat64Array
	var air_friction_curve: PackedFloat64Array; var bend_stiffness_curve: PackedFloat64Array
	var shape_hz_curve: PackedFloat64Array

	## A curve's factor, where `along` runs from 0 at the first node to 1 at the last. With no points it is 1.
	func factor(curve: PackedFloat64Array, along: float) -> float:
		var value := 1.0 if curve.is_empty() else curve[1]; var k := 2
		while k < curve.size() and along > curve[k - 2]:
			var share := (along - curve[k - 2]) / maxf(curve[k] - curve[k - 2], 1e-12)
			value += (curve[k + 1] - value) * minf(share, 1.0)
			k += 2
		return value

	## The speed of the air at a place and a time. A gust is the mean of three waves that travel downwind.
	func wind_at(x: float, y: float, time: float) -> float:
		var u := (-x if wind < 0.0 else x) / gust_size; var v := y / gust_size; var age := time / gust_seconds
		var sum := _wave(u + 0.13 * v - age) + _wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37)
		return wind + gust * (sum + _wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) / 3.0

	## Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
	func _wave(cycles: float) -> float:
		var part := cycles - floorf(cycles + 0.5)
		return 8.0 * part * (1.0 - 2.0 * absf(part))


## A line of capsules through some corners. One corner makes a circle, and a closed line is a solid polygon.
class Obstacle:
	## It brushes ropes aside and lets them pass.
	var is_soft := false
	## It stops even a rope whose nodes do not collide.
	var is_wall := false
	var radius: float
	var is_closed: bool
	## The corners at the end of the next step, and at its start.
	var x: PackedFloat64Array; var y: PackedFloat64Array; var last_x: PackedFloat64Array; var last_y: PackedFloat64Array
	## The box that it sweeps in the next step.
	var left := 0.0; var top := 0.0; var right := 0.0; var bottom := 0.0
	var is_moving := false
	var _own_x: PackedFloat64Array; var _own_y: PackedFloat64Array

	func _init(xs: PackedFloat64Array, ys: PackedFloat64Array, corner_radius: float, closed: bool) -> void:
		radius = corner_radius; is_closed = closed; x = xs.duplicate(); y = ys.duplicate(); last_x = xs.duplicate()
		last_y = ys.duplicate(); _own_x = xs.duplicate(); _own_y = ys.duplicate()
		stop()

	## In the next step it sweeps to this pose: its corners as first given, turned by an angle and then shifted.
	func move_to(to_x: float, to_y: float, cosine: float, sine: float) -> void:
		for k in x.size():
			x[k] = to_x + (_own_x[k] * cosine - _own_y[k] * sine); y[k] = to_y + (_own_x[k] * sine + _own_y[k] * cosine)
			is_moving = is_moving or x[k] != last_x[k] or y[k] != last_y[k]
			_include(k)

	## Ends its move. A world calls this after each step. Call it straight after `move_to` to make the move a jump.
	func stop() -> void:
		left = x[0]; right = x[0]; top = y[0]; bottom = y[0]; is_moving = false
		for k in x.size():
			last_x[k] = x[k]; last_y[k] = y[k]
			_include(k)

	## A corner's x, a share of the way through the step.
	func x_at(corner: int, share: float) -> float:
		return last_x[corner] + (x[corner] - last_x[corner]) * share

	func y_at(corner: int, share: float) -> float:
		return last_y[corner] + (y[corner] - last_y[corner]) * share

	## The other end of the edge that starts at a corner. The last edge of an open line is a point.
	func after(corner: int) -> int:
		if corner < x.size() - 1:
			return corner + 1
		return 0 if is_closed else corner

	## Whether a point is inside the polygon: a ray from there crosses an odd number of edges.
	func encloses(px: float, py: float, share: float) -> bool:
		var is_inside := false; var ax := x_at(x.size() - 1, share); var ay := y_at(x.size() - 1, share)
		for k in x.size():
			var bx := last_x[k] + (x[k] - last_x[k]) * share; var by := last_y[k] + (y[k] - last_y[k]) * share
			if (ay > py) != (by > py) and px < ax + (bx - ax) * (py - ay) / (by - ay):
				is_inside = not is_inside
			ax = bx; ay = by
		return is_inside and is_closed

	func _include(k: int) -> void:
		left = minf(left, x[k] - radius); top = minf(top, y[k] - radius)
		right = maxf(right, x[k] + radius); bottom = maxf(bottom, y[k] + radius)


## A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a link.
class Contact:
	## The link's two nodes, or the same node twice.
	var first := 0; var second := 0
	## The edge or the corner at the end of the substep, and its velocity.
	var ax := 0.0; var ay := 0.0; var bx := 0.0; var by := 0.0; var vx := 0.0; var vy := 0.0
	## The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
	var _start_u := 0.0
	var start_w := 0.0; var u := 0.0; var w := 0.0
	var _start_x := 0.0; var _start_y := 0.0; var _start_length := 0.0; var _dir_x := 0.0; var _dir_y := 0.0
	var length := 0.0
	## The distance to keep, and a shorter one at which the point counts as passing through.
	var reach := 0.0; var core := 0.0
	## The unit vector along which the rope is pushed, and the place on the link where that acts.
	var nx := 0.0; var ny := 0.0; var share := 0.0; var start_gap := 0.0; var gap := 0.0
	var has_crossed := false
	var tolerance := 0.0; var normal_force := 0.0; var friction := 0.0
	## For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
	var stiffness := 0.0; var trial_normal := 0.0; var trial_friction := 0.0; var limit := 0.0
	## The correction's move along the normal and along the surface.
	var rise := 0.0; var slip := 0.0

	## Finds a point's place along a segment, u, and across it, w. Returns the distance between the two.
	func locate(px: float, py: float, x0: float, y0: float, x1: float, y1: float) -> float:
		length = sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))
		_dir_x = (x1 - x0) / length if length > TINY else 1.0; _dir_y = (y1 - y0) / length if length > TINY else 0.0
		u = (px - x0) * _dir_x + (py - y0) * _dir_y; w = (py - y0) * _dir_x - (px - x0) * _dir_y
		var beyond := u - clampf(u, 0.0, length)
		return sqrt(beyond * beyond + w * w)

	## Takes the place that was located last as the start of the substep.
	func begin(first_node: int, second_node: int) -> void:
		first = first_node; second = second_node; _start_u = u; start_w = w
		_start_x = _dir_x; _start_y = _dir_y; _start_length = length; normal_force = 0.0; friction = 0.0; limit = 0.0

	## Finds the normal and the gap. If the point has passed through the core, they are those of the side that it hit.
	func measure(xs: PackedFloat64Array, ys: PackedFloat64Array) -> void:
		if first == second:
			locate(xs[first], ys[first], ax, ay, bx, by)
		else:
			locate(ax, ay, xs[first], ys[first], xs[second], ys[second])
		var at_u := _start_u; var at_w := start_w
		has_crossed = true
		# Conservative advancement: each round goes as far toward the end as is sure to be clear.
		for _turn in 4:
			var clear := maxf(_face(at_u, at_w) - core, 0.0); var closing := nx * (at_u - u) + ny * (at_w - w)
			if closing <= clear:
				has_crossed = false
				_face(u, w)
				break
			at_u += (u - at_u) * clear / closing; at_w += (w - at_w) * clear / closing
		if not has_crossed and start_w * w < 0.0 and _crosses():
			has_crossed = true; nx = 0.0; ny = start_w / absf(start_w)
		gap = nx * (u - share * length) + ny * w - reach
		var side := 1.0 if first == second else -1.0
		var along := nx * side; var across := ny * side
		nx = along * _dir_x - across * _dir_y; ny = along * _dir_y + across * _dir_x
		if side > 0.0:
			share = 0.0
		elif along == 0.0 and length > TINY:
			share = clampf(u / length, 0.0, 1.0)

	## Whether a point that changed sides went through the segment. One that turns can seem to have been passed by.
	func _crosses() -> bool:
		var t := 0.5; var stride := 0.25; var place := 0.0
		for _turn in 10:
			var a := (1.0 - t) * _start_x; var b := (1.0 - t) * _start_y; var c := t * _dir_x; var d := t * _dir_y
			var ex := a * _start_length + c * length; var ey := b * _start_length + d * length
			var px := a * _start_u - b * start_w + c * u - d * w; var py := b * _start_u + a * start_w + d * u + c * w
			t += stride if (ex * py - ey * px) * start_w > 0.0 else -stride
			stride = 0.5 * stride; place = (ex * px + ey * py) / maxf(ex * ex + ey * ey, TINY)
		return place > 0.0 and place < 1.0

	## Points the normal, in the segment's frame, from the segment to a place. Returns their distance.
	func _face(at_u: float, at_w: float) -> float:
		var foot := clampf(at_u, 0.0, length)
		var distance := sqrt((at_u - foot) * (at_u - foot) + at_w * at_w)
		nx = (at_u - foot) / distance if distance > TINY else 0.0; ny = at_w / distance if distance > TINY else -1.0
		share = foot / maxf(length, TINY)
		return distance

	## The forces after a share of the correction.
	func normal_at(part: float) -> float:
		return maxf(trial_normal - stiffness * rise * part, 0.0)

	func friction_at(part: float) -> float:
		return clampf(trial_friction - STICKING * stiffness * slip * part, -limit, limit)

	## The slope of the contact's energy after a share of the correction, less the slope that the solve assumed.
	func surprise(part: float) -> float:
		var pressing := trial_normal - stiffness * rise * part
		var slope := (minf(pressing, 0.0) if trial_normal > 0.0 else -maxf(pressing, 0.0)) * rise
		if limit > 0.0:
			var kt := STICKING * stiffness if absf(trial_friction) < limit else 0.0
			slope += (friction_at(0.0) - kt * slip * part - friction_at(part)) * slip
		return slope

	## The value at the contact of something that each node has.
	func blend(values: PackedFloat64Array) -> float:
		return values[first] + (values[second] - values[first]) * share


## A chain of point masses. Lengths are px, and y points down unless gravity is below 0.
class Rope:
	var tuning: Tuning
	var count: int
	## Each node's position and velocity. Read them, and change them through the calls below.
	var x: PackedFloat64Array; var y: PackedFloat64Array; var vx: PackedFloat64Array; var vy: PackedFloat64Array
	## Each node's position before the latest step.
	var last_x: PackedFloat64Array; var last_y: PackedFloat64Array
	## With the weight that the node carries.
	var mass: PackedFloat64Array; var radius: PackedFloat64Array; var drag: PackedFloat64Array
	## A steady force on each node, in kg px/s². Call `wake` after a change.
	var force_x: PackedFloat64Array; var force_y: PackedFloat64Array
	## Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `pixels_per_metre` for newtons.
	var tension: PackedFloat64Array
	var intact: Array[bool]
	## Each link as it was drawn, which gives the rest shape. Call `retune` after a change.
	var drawn_x: PackedFloat64Array; var drawn_y: PackedFloat64Array
	## In px/s. Reeling changes `reel_scale`, which multiplies each link's rest length.
	var reel_speed := 0.0
	var reel_scale := 1.0
	## A pin on the first node holds the rope's direction too, through `bend_stiffness`.
	var is_clamped := false
	## Whether a link tore in the latest step, and which.
	var has_torn := false
	var torn_link := 0
	var is_asleep := false
	## The linear solves of the latest step, and whether it had to stop the rope short of an obstacle.
	var solves := 0
	var was_held_back := false
	## After this many solves for each substep, the rest of a step is taken in one piece.
	var max_solves := 100
	var _is_pinned: Array[bool]; var _is_pulled: Array[bool]
	var _goal_x: PackedFloat64Array; var _goal_y: PackedFloat64Array; var _weight_mass: PackedFloat64Array
	var _weight_radius: PackedFloat64Array; var _weight_drag: PackedFloat64Array; var _rest_x: PackedFloat64Array
	var _rest_y: PackedFloat64Array; var _rest_length: PackedFloat64Array; var _kink_stiffness: PackedFloat64Array
	var _shape_stiffness: PackedFloat64Array; var _shape_drag: PackedFloat64Array
	var _total_length := 0.0; var _cm := 0.0
	## The root's frame, the one that it takes in the next step, and its turn in radians a second.
	var _root_cos := 1.0
	var _root_sin := 0.0
	var _root_flip := 1.0; var _goal_cos := 1.0
	var _goal_sin := 0.0; var _root_spin := 0.0
	## The state one substep ago, and that substep's length, which is 0 after a sudden change.
	var _before_x: PackedFloat64Array; var _before_y: PackedFloat64Array; var _before_vx: PackedFloat64Array
	var _before_vy: PackedFloat64Array; var _stretch: PackedFloat64Array; var _stretch_before: PackedFloat64Array
	var _smooth_seconds := 0.0; var _calm_seconds := 0.0; var _spared_seconds := 0.0
	## The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
	var _h := 0.0; var _rate := 0.0; var _share_from := 0.0; var _share_to := 0.0; var _next_scale := 0.0
	var _next_x: PackedFloat64Array; var _next_y: PackedFloat64Array; var _base_x: PackedFloat64Array
	var _base_y: PackedFloat64Array; var _aim_x: PackedFloat64Array; var _aim_y: PackedFloat64Array
	var _inertia: PackedFloat64Array; var _next_stretch: PackedFloat64Array; var _next_tension: PackedFloat64Array
	var _neutral: PackedFloat64Array; var _length: PackedFloat64Array; var _dir_x: PackedFloat64Array
	var _dir_y: PackedFloat64Array
	var _is_taut: Array[bool]
	## Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
	var _dxx: PackedFloat64Array; var _dxy: PackedFloat64Array; var _dyy: PackedFloat64Array
	var _uxx: PackedFloat64Array; var _uxy: PackedFloat64Array; var _uyx: PackedFloat64Array
	var _uyy: PackedFloat64Array; var _far_re: PackedFloat64Array; var _far_im: PackedFloat64Array
	var _rx: PackedFloat64Array; var _ry: PackedFloat64Array
	## Only the first `contact_count` are in use, so that a step makes no garbage.
	var _contacts: Array[Contact]
	var _contact_count := 0
	var _leeway := 0.0
	var _warm_x: PackedFloat64Array; var _warm_y: PackedFloat64Array; var _from_x: PackedFloat64Array
	var _from_y: PackedFloat64Array
	var _is_buried: Array[bool]

	## A rope at rest, with a node at each of these points.
	func _init(rope_tuning: Tuning, xs: PackedFloat64Array, ys: PackedFloat64Array) -> void:
		var n := xs.size()
		tuning = rope_tuning; count = n; x = xs.duplicate(); y = ys.duplicate(); last_x = xs.duplicate()
		last_y = ys.duplicate()
		vx.resize(n); vy.resize(n); mass.resize(n); radius.resize(n); drag.resize(n); force_x.resize(n)
		force_y.resize(n); tension.resize(n); intact.resize(n); drawn_x.resize(n); drawn_y.resize(n)
		_is_pinned.resize(n); _is_pulled.resize(n); _goal_x.resize(n); _goal_y.resize(n); _weight_mass.resize(n)
		_weight_radius.resize(n); _weight_drag.resize(n); _rest_x.resize(n); _rest_y.resize(n); _rest_length.resize(n)
		_kink_stiffness.resize(n); _shape_stiffness.resize(n); _shape_drag.resize(n); _before_x.resize(n)
		_before_y.resize(n); _before_vx.resize(n); _before_vy.resize(n); _stretch.resize(n); _stretch_before.resize(n)
		_next_x.resize(n); _next_y.resize(n); _base_x.resize(n); _base_y.resize(n); _aim_x.resize(n); _aim_y.resize(n)
		_inertia.resize(n); _next_stretch.resize(n); _next_tension.resize(n); _neutral.resize(n); _length.resize(n)
		_dir_x.resize(n); _dir_y.resize(n); _is_taut.resize(n); _dxx.resize(n + 2); _dxy.resize(n + 2)
		_dyy.resize(n + 2); _uxx.resize(n + 2); _uxy.resize(n + 2); _uyx.resize(n + 2); _uyy.resize(n + 2)
		_far_re.resize(n); _far_im.resize(n); _rx.resize(n + 2); _ry.resize(n + 2); _warm_x.resize(2 * n)
		_warm_y.resize(2 * n); _from_x.resize(n); _from_y.resize(n); _is_buried.resize(n)
		for i in n - 1:
			drawn_x[i] = xs[i + 1] - xs[i]; drawn_y[i] = ys[i + 1] - ys[i]; intact[i] = true
		retune(); restart()

	## Call this after a change to `tuning`.
	func retune() -> void:
		_cm = tuning.pixels_per_metre / 100.0; _total_length = 0.0
		for i in count - 1:
			var model := i if tuning.rests_as_drawn else 0
			var ex := drawn_x[model]; var ey := drawn_y[model]
			var drawn := sqrt(ex * ex + ey * ey)
			var rest := drawn if tuning.rests_as_drawn else tuning.spring_equilibrium
			_rest_x[i] = ex / drawn * rest if drawn > TINY else 0.0
			_rest_y[i] = ey / drawn * rest if drawn > TINY else rest; _rest_length[i] = rest
			_total_length += rest
			var metres := maxf(rest / tuning.pixels_per_metre, 0.01)
			var bending := tuning.bend_stiffness * tuning.factor(tuning.bend_stiffness_curve, _along(float(i)))
			_kink_stiffness[i] = minf(bending / (metres * metres), 1e9)
		if tuning.shape_hz > 0.0 and count > 1:
			_tune_shape()
		for i in count:
			set_weight(i, _weight_mass[i], _weight_radius[i], _weight_drag[i])

	## Call this after writing to positions or velocities, so that the solver does not extrapolate across the change.
	func restart() -> void:
		for i in count - 1:
			var ex := x[i + 1] - x[i]; var ey := y[i + 1] - y[i]
			var extra := sqrt(ex * ex + ey * ey) - _rest_length[i] * reel_scale
			_stretch[i] = extra if intact[i] else 0.0
			tension[i] = tuning.stiffness * _acting(_stretch[i])
		_smooth_seconds = 0.0
		wake()

	func wake() -> void:
		is_asleep = false; _calm_seconds = 0.0

	## Hangs a weight on a node, in place of any other. All zeros take it off.
	func set_weight(node: int, kg: float, ball_radius: float, ball_drag: float) -> void:
		var place := _along(float(node))
		_weight_mass[node] = kg; _weight_radius[node] = ball_radius; _weight_drag[node] = ball_drag
		mass[node] = tuning.node_mass * maxf(tuning.factor(tuning.node_mass_curve, place), 0.001) + kg
		radius[node] = maxf(ball_radius, tuning.radius * tuning.factor(tuning.radius_curve, place))
		drag[node] = tuning.air_friction * tuning.factor(tuning.air_friction_curve, place) + ball_drag
		wake()

	## Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move it.
	func pin(node: int, to_x: float, to_y: float) -> void:
		if not _is_pinned[node]:
			release(node)
		_is_pinned[node] = true
		_set_goal(node, to_x, to_y)

	## Draws a node to a point as a hand would: with limited force, so never through an obstacle.
	func pull(node: int, to_x: float, to_y: float) -> void:
		if not _is_pinned[node]:
			_is_pulled[node] = true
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
		_before_x[node] -= dvx * _smooth_seconds; _before_y[node] -= dvy * _smooth_seconds
		wake()

	## Moves a node and its pin at once, and keeps its velocity.
	func shift(node: int, dx: float, dy: float) -> void:
		x[node] = x[node] + dx; y[node] = y[node] + dy
		last_x[node] = last_x[node] + dx; last_y[node] = last_y[node] + dy
		_before_x[node] = _before_x[node] + dx; _before_y[node] = _before_y[node] + dy
		_set_goal(node, _goal_x[node] + dx, _goal_y[node] + dy)

	## The part of a stretch that gives a force.
	func _acting(extra: float) -> float:
		return maxf(extra, 0.0) if tuning.is_elastic else extra

	func _set_goal(node: int, to_x: float, to_y: float) -> void:
		if to_x != _goal_x[node] or to_y != _goal_y[node]:
			wake()
		_goal_x[node] = to_x; _goal_y[node] = to_y

	func _along(links: float) -> float:
		return links / maxf(float(count) - 1.0, 1.0)

	## Finds the springs that make the slowest sway equal `shape_hz`, by inverse iteration on a trial sway in `rx`.
	func _tune_shape() -> void:
		var omega := 2.0 * PI * tuning.shape_hz; var tip := 1.0
		for i in count:
			_rx[i] = _along(float(i))
			_ry[i] = tuning.node_mass * maxf(tuning.factor(tuning.node_mass_curve, _rx[i]), 0.001)
		for _turn in 8:
			var shear := 0.0; var sway := 0.0
			for i in range(count - 1, 0, -1):
				shear += _ry[i] * _rx[i] / tip
				_rx[i] = shear
			for i in range(1, count):
				sway += _rx[i]
				_rx[i] = sway
			tip = sway
		for i in count - 1:
			var factor := tuning.factor(tuning.shape_hz_curve, _along(float(i) + 0.5))
			_shape_stiffness[i] = omega * omega * tip * factor * factor
			_shape_drag[i] = 2.0 * tuning.shape_damping * omega * tip * factor

	## Says how the root already stands, for a rope that was made turned or mirrored from how it was drawn.
	func set_root(cosine: float, sine: float, mirrored: bool) -> void:
		_root_cos = cosine; _root_sin = sine; _goal_cos = cosine; _goal_sin = sine
		_root_flip = -1.0 if mirrored else 1.0

	## In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at once.
	func turn_root(cosine: float, sine: float, mirrored: bool) -> void:
		if mirrored != (_root_flip < 0.0):
			var c := _root_cos; var s := _root_sin
			if tuning.shape_hz + tuning.bend_stiffness > 0.0:
				_carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0)
			_root_flip = -_root_flip
			wake()
		if cosine != _goal_cos or sine != _goal_sin:
			wake()
		_goal_cos = cosine; _goal_sin = sine

	## Gives the rope its share of the root's move and turn in this step.
	func _follow_root(seconds: float) -> void:
		var dx := _goal_x[0] - x[0]; var dy := _goal_y[0] - y[0]
		var turn_cos := _goal_cos * _root_cos + _goal_sin * _root_sin
		var turn_sin := _goal_sin * _root_cos - _goal_cos * _root_sin
		var jumps := tuning.teleport_distance > 0.0 and sqrt(dx * dx + dy * dy) > tuning.teleport_distance
		var share := 1.0 if jumps else tuning.inherit_motion
		_root_cos = _goal_cos; _root_sin = _goal_sin; _root_spin = (1.0 - share) * turn_sin / seconds
		if share > 0.0 and _is_pinned[0]:
			var c := 1.0 - share + share * turn_cos + TINY; var s := share * turn_sin
			var size := sqrt(c * c + s * s)
			_carry(c / size, s / size, 1.0, share * dx, share * dy)
			if jumps:
				for i in count:
					last_x[i] = x[i]; last_y[i] = y[i]; vx[i] = 0.0; vy[i] = 0.0
				_smooth_seconds = 0.0

	## Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
	func _carry(c: float, s: float, flip: float, dx: float, dy: float) -> void:
		var x0 := x[0]; var y0 := y[0]
		for i in count:
			if i == 0 or not _is_pinned[i]:
				var px := x[i] - x0; var py := (y[i] - y0) * flip
				x[i] = x0 + dx + (c * px - s * py); y[i] = y0 + dy + (s * px + c * py)
				px = _before_x[i] - x0; py = (_before_y[i] - y0) * flip
				_before_x[i] = x0 + dx + (c * px - s * py); _before_y[i] = y0 + dy + (s * px + c * py)
				px = vx[i]; py = vy[i] * flip
				vx[i] = c * px - s * py; vy[i] = s * px + c * py; px = _before_vx[i]; py = _before_vy[i] * flip
				_before_vx[i] = c * px - s * py; _before_vy[i] = s * px + c * py
			if not intact[i]:
				break

	## Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
	func step(seconds: float, time: float, obstacles: Array[Obstacle]) -> void:
		has_torn = false; was_held_back = false; solves = 0
		if reel_speed != 0.0 or tuning.gust > 0.0:
			wake()
		if is_asleep:
			_begin_sweep()
			_leeway = _cm
			_find_contacts(obstacles)
			if _calm_seconds > 0.0:
				return
			wake()
		last_x = x.duplicate(); last_y = y.duplicate()
		_follow_root(seconds)
		var scale_from := reel_scale; var scale_to := _reeled(seconds)
		var done := 0.0; var part := 1.0; var whole := float(tuning.substeps)
		while done < whole:
			var is_spent := solves >= max_solves * tuning.substeps
			part = whole - done if is_spent else minf(part, whole - done)
			_share_from = done / whole; _share_to = (done + part) / whole; _h = seconds * part / whole
			_next_scale = scale_from + (scale_to - scale_from) * _share_to
			var converged := _try_substep(time + seconds * _share_to, obstacles)
			if not converged and not is_spent and part > SHORTEST_PART:
				part = 0.5 * part; _smooth_seconds = 0.0
			elif not converged or not _tear():
				_commit(converged)
				done = done + part; part = minf(2.0 * part, 1.0)
		_spared_seconds = maxf(_spared_seconds - seconds, 0.0)
		if _calm_seconds >= 1.0:
			is_asleep = true; _smooth_seconds = 0.0
			for i in count:
				last_x[i] = x[i]; last_y[i] = y[i]; vx[i] = 0.0; vy[i] = 0.0

	## The reel scale at the end of this step.
	func _reeled(seconds: float) -> float:
		if reel_speed == 0.0 or _total_length == 0.0:
			return reel_scale
		var low := minf(maxf(tuning.min_length / _total_length, 0.02), reel_scale)
		var high := tuning.max_length / _total_length if tuning.max_length > 0.0 else 1000.0
		return clampf(reel_scale + reel_speed * seconds / _total_length, low, maxf(high, reel_scale))

	## Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it.
	func _begin_sweep() -> void:
		_contact_count = 0
		_from_x = (last_x if _share_from == 0.0 else x).duplicate()
		_from_y = (last_y if _share_from == 0.0 else y).duplicate()

	## The furthest that any node moves in the substep being tried.
	func _travel() -> float:
		var square := 0.0
		for i in count:
			var dx := _next_x[i] - _from_x[i]; var dy := _next_y[i] - _from_y[i]
			square = maxf(square, dx * dx + dy * dy)
		return sqrt(square)

	## Solves a substep, and again with a wider search if a node went further than the search for contacts allowed.
	func _try_substep(time: float, obstacles: Array[Obstacle]) -> bool:
		_leeway = 0.0
		for _turn in 3:
			_predict(time); _begin_sweep()
			if obstacles.is_empty():
				_leeway = INF
				return _iterate()
			_leeway = maxf(_leeway, 1.25 * _travel() + 3.0 * _cm)
			_find_contacts(obstacles)
			_warm_x.fill(0.0); _warm_y.fill(0.0)
			if not _iterate():
				return false
			if _travel() <= _leeway:
				return true
			_leeway = 2.0 * _travel()
		_leeway = 0.0
		return false

	## Newton's method. Returns whether it converged, which usually takes one solve.
	func _iterate() -> bool:
		for i in count:
			if _is_pulled[i]:
				_hold(i)
		for attempt in MAX_ATTEMPTS:
			_assemble_links(attempt > 2)
			if tuning.bend_stiffness > 0.0:
				_assemble_bending()
			if tuning.shape_hz > 0.0:
				for i in count - 1:
					_assemble_shape(i, _shape_stiffness[i], _shape_drag[i])
			_assemble_contacts(attempt > 2)
			var work := _solve_band()
			var share := _search_line(work) if _contact_count > 0 else 1.0
			solves += 1
			var links_agree := _check_links(share, attempt < 6)
			if _check_contacts(share == 1.0, attempt > 2) and links_agree:
				_keep_forces()
				return true
		return false

	## The last resort. The rope goes only so far that it passes through nothing, and no node gains speed.
	func _hold_back() -> void:
		var share := minf(_leeway / maxf(_travel(), TINY), 1.0)
		for attempt in 6:
			for i in count:
				if not _is_pinned[i]:
					_next_x[i] = _from_x[i] + (_next_x[i] - _from_x[i]) * share
					_next_y[i] = _from_y[i] + (_next_y[i] - _from_y[i]) * share
				_next_stretch[i] = _stretch[i] + (_next_stretch[i] - _stretch[i]) * share
			share = 1.0
			for c in _contact_count:
				_contacts[c].measure(_next_x, _next_y)
				if _contacts[c].has_crossed:
					share = 0.4 if attempt < 4 else 0.0
		for i in count:
			var dx := _next_x[i] - x[i]; var dy := _next_y[i] - y[i]; var speed := sqrt(vx[i] * vx[i] + vy[i] * vy[i])
			var kept := minf(speed / maxf(sqrt(dx * dx + dy * dy), TINY), 1.0 / _h) / _rate
			_base_x[i] = _next_x[i] - dx * kept; _base_y[i] = _next_y[i] - dy * kept
		_contact_count = 0; was_held_back = true

	## Tears the link that is furthest over its limit, and returns whether there was one.
	func _tear() -> bool:
		if _spared_seconds > 0.0 or tuning.tear_distance + tuning.tear_force == 0.0:
			return false
		var max_length := tuning.tear_distance if tuning.tear_distance > 0.0 else INF
		var max_force := tuning.tear_force * 100.0 * _cm if tuning.tear_force > 0.0 else INF; var worst := 1.0
		for i in count - 1:
			var size := _rest_length[i] + _next_stretch[i] / _next_scale
			var strain := maxf(size / max_length, _next_tension[i] / max_force)
			if intact[i] and strain > worst:
				worst = strain; torn_link = i; has_torn = true
		if has_torn:
			# The other links are spared until a wave could have told them that the load has gone.
			var links := float(count) + 1.0
			var slowing := (0.25 * links * links * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
			_spared_seconds = 1.5 * links * sqrt(tuning.node_mass / tuning.stiffness) + slowing
			cut(torn_link)
		return has_torn

	## Makes the substep that was tried the rope's state.
	func _commit(converged: bool) -> void:
		if not converged:
			_hold_back()
		_before_x = x.duplicate(); _before_y = y.duplicate()
		_before_vx = vx.duplicate(); _before_vy = vy.duplicate()
		_stretch_before = _stretch.duplicate(); x = _next_x.duplicate()
		y = _next_y.duplicate(); _stretch = _next_stretch.duplicate()
		tension = _next_tension.duplicate()
		var fastest := 0.0
		for i in count:
			var ux := (x[i] - _base_x[i]) * _rate; var uy := (y[i] - _base_y[i]) * _rate
			if _is_pinned[i]:
				ux = (x[i] - _before_x[i]) / _h; uy = (y[i] - _before_y[i]) / _h
			vx[i] = ux; vy[i] = uy; fastest = maxf(fastest, ux * ux + uy * uy)
		reel_scale = _next_scale; _smooth_seconds = _h if converged else 0.0
		_bounce()
		# In cm/s. A rope that touches something never quite stops.
		var calm := 0.02 if _contact_count > 0 else 0.001
		_calm_seconds = _calm_seconds + _h if sqrt(fastest) < calm * _cm else 0.0

	## Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
	## contacts the node would end at `aim`, and `inertia` is the stiffness with which it is drawn there.
	func _predict(time: float) -> void:
		var ratio := _h / _smooth_seconds if _h <= 2.0 * _smooth_seconds else 0.0
		var past := ratio * ratio / (1.0 + 2.0 * ratio)
		_rate = (1.0 + 2.0 * ratio) / (_h * (1.0 + ratio))
		var damped := 1.0 - tuning.stiffness / (tuning.stiffness + tuning.spring_damping * _rate)
		var lift := tuning.gravity * (tuning.gravity_scale - 1.0)
		var gravity := tuning.gravity + lift; var gusty := tuning.gust > 0.0; var elastic := tuning.is_elastic
		var wind := tuning.wind
		for i in count:
			var px := x[i]; var py := y[i]; var ux := vx[i]; var uy := vy[i]; var m := mass[i]
			if gusty:
				wind = tuning.wind_at(px, py, time)
			var fx := m * (ux + (ux - _before_vx[i]) * past) * _rate + drag[i] * wind
			var fy := m * ((uy + (uy - _before_vy[i]) * past) * _rate + gravity) - _weight_mass[i] * lift
			var bx := px + (px - _before_x[i]) * past; var by := py + (py - _before_y[i]) * past
			var k := (m * _rate + drag[i]) * _rate
			_base_x[i] = bx; _base_y[i] = by; _inertia[i] = k
			_aim_x[i] = bx + (fx + force_x[i]) / k; _aim_y[i] = by + (fy + force_y[i]) / k
			_next_x[i] = px + ux * _h; _next_y[i] = py + uy * _h
			if _is_pinned[i]:
				_hold(i)
			# Damping acts as a stiffer spring whose rest length is shifted by `neutral`.
			if damped > 0.0:
				var now := _acting(_stretch[i])
				_neutral[i] = _acting(now + (now - _acting(_stretch_before[i])) * past) * damped
			else:
				_neutral[i] = 0.0
			_next_tension[i] = tension[i]
			_is_taut[i] = intact[i] and not (elastic and _stretch[i] < -0.02 * _rest_length[i])

	## Adds a spring from a node to a point, for this substep.
	func _attract(i: int, to_x: float, to_y: float, k: float) -> void:
		_inertia[i] += k
		_aim_x[i] += (to_x - _aim_x[i]) * k / _inertia[i]; _aim_y[i] += (to_y - _aim_y[i]) * k / _inertia[i]

	func _total_mass() -> float:
		var total := 0.0
		for i in count:
			total += mass[i]
		return total

	## Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing. Once
	## Newton's method is `struggling`, a link that pushes gets that too, so that it cannot buckle far.
	func _assemble_links(struggling: bool) -> void:
		var k := tuning.stiffness + tuning.spring_damping * _rate
		var kxx := 0.0; var kxy := 0.0; var kyy := 0.0; var fx := 0.0; var fy := 0.0
		for i in count:
			var px := _next_x[i]; var py := _next_y[i]; var m := _inertia[i]
			var sxx := m + kxx; var sxy := kxy; var syy := m + kyy
			var sx := (_aim_x[i] - px) * m - fx; var sy := (_aim_y[i] - py) * m - fy
			if _is_taut[i]:
				var ex := _next_x[i + 1] - px; var ey := _next_y[i + 1] - py
				var size := maxf(sqrt(ex * ex + ey * ey), TINY); var rest := _rest_length[i] * _next_scale
				var nx := ex / size; var ny := ey / size if size > TINY else 1.0
				var pulling := absf(_next_tension[i]) if struggling else _next_tension[i]
				var sideways := clampf(pulling / size, 0.0, k) if rest > 0.0 else tuning.stiffness
				var lengthways := k - sideways; var force := k * (size - rest - _neutral[i])
				kxx = sideways + lengthways * nx * nx; kxy = lengthways * nx * ny
				kyy = sideways + lengthways * ny * ny; fx = force * nx; fy = force * ny
				_length[i] = size; _dir_x[i] = nx; _dir_y[i] = ny
			else:
				kxx = 0.0; kxy = 0.0; kyy = 0.0; fx = 0.0; fy = 0.0
			_dxx[i] = sxx + kxx; _dxy[i] = sxy + kxy; _dyy[i] = syy + kyy
			_uxx[i] = -kxx; _uxy[i] = -kxy; _uyx[i] = -kxy; _uyy[i] = -kyy; _rx[i] = sx + fx; _ry[i] = sy + fy

	## Takes each link's tension from the solve, and returns whether every link's length agrees with it.
	func _check_links(share: float, may_release: bool) -> bool:
		var k := tuning.stiffness + tuning.spring_damping * _rate; var agrees := true
		for i in count - 1:
			var j := i + 1
			var ex := _next_x[j] - _next_x[i]; var ey := _next_y[j] - _next_y[i]
			var size := sqrt(ex * ex + ey * ey); var rest := _rest_length[i] * _next_scale
			var tolerance := LENGTH_TOLERANCE * maxf(size, _cm)
			if _is_taut[i]:
				var dx := _rx[j] - _rx[i]; var dy := _ry[j] - _ry[i]
				var solved := _length[i] + _dir_x[i] * dx + _dir_y[i] * dy
				var force := k * (solved - rest - _neutral[i])
				_next_stretch[i] = solved - rest
				_next_tension[i] += (force - _next_tension[i]) * share
				agrees = agrees and absf(size - solved) <= tolerance
				if _next_tension[i] < 0.0 and tuning.is_elastic:
					_next_tension[i] = 0.0; _is_taut[i] = not may_release; agrees = agrees and not may_release
			else:
				_next_stretch[i] = size - rest if intact[i] else 0.0; _next_tension[i] = 0.0
				var over := _next_stretch[i] - _neutral[i]
				if intact[i] and over > tolerance * sqrt(minf(_inertia[i] / k, 1.0)):
					_is_taut[i] = true; agrees = false
		return agrees

	## A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
	## ratio at rest. That is linear in the positions.
	func _assemble_bending() -> void:
		for i in range(1, count - 1):
			var g := i - 1
			var k := _kink_stiffness[i] if intact[g] and intact[i] else 0.0
			var ax := _rest_x[g]; var ay := _rest_y[g]; var bx := _rest_x[i]; var by := _rest_y[i]
			var square := ax * ax + ay * ay
			var re := (ax * bx + ay * by) / square if square > TINY else 1.0
			var im := (ax * by - ay * bx) / square * _root_flip if square > TINY else 0.0
			var ex := _next_x[i] - _next_x[g]; var ey := _next_y[i] - _next_y[g]
			var fx := k * (re * ex - im * ey - (_next_x[i + 1] - _next_x[i]))
			var fy := k * (re * ey + im * ex - (_next_y[i + 1] - _next_y[i])); var turned := k * (re * re + im * im)
			_add_spring(i, -1.0, 1.0, fx, fy, k, 0.0, k)
			_add_spring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned)
			# The terms that join the two links.
			_far_re[g] = k * re; _far_im[g] = -k * im
			_dxx[i] = _dxx[i] + 2.0 * k * re; _dyy[i] = _dyy[i] + 2.0 * k * re
			for j in range(g, i + 1):
				_uxx[j] = _uxx[j] - k * re; _uxy[j] = _uxy[j] - k * im
				_uyx[j] = _uyx[j] + k * im; _uyy[j] = _uyy[j] - k * re
		if is_clamped and _is_pinned[0]:
			_assemble_shape(0, 2.0 * _kink_stiffness[0], 0.0)

	## A damped spring from a link to its rest vector in the root's frame.
	func _assemble_shape(i: int, k: float, damping: float) -> void:
		if intact[i]:
			var ax := _rest_x[i] * _root_flip * _next_scale; var ay := _rest_y[i] * _next_scale
			var gx := ax * _root_cos - ay * _root_sin; var gy := ax * _root_sin + ay * _root_cos
			var ex := _next_x[i + 1] - _next_x[i]; var ey := _next_y[i + 1] - _next_y[i]
			var ux := (ex - (_base_x[i + 1] - _base_x[i])) * _rate + _root_spin * gy
			var uy := (ey - (_base_y[i + 1] - _base_y[i])) * _rate - _root_spin * gx
			var fx := k * (gx - ex) - damping * ux; var fy := k * (gy - ey) - damping * uy
			_add_spring(i, -1.0, 1.0, fx, fy, k + damping * _rate, 0.0, k + damping * _rate)

	## Takes a pinned node its share of the way to its goal, or draws a pulled one there.
	func _hold(i: int) -> void:
		var remaining := (1.0 - _share_to) / (1.0 - _share_from)
		var dx := _goal_x[i] - x[i]; var dy := _goal_y[i] - y[i]
		var to_x := _goal_x[i] - dx * remaining; var to_y := _goal_y[i] - dy * remaining
		if _is_pinned[i]:
			_next_x[i] = to_x; _next_y[i] = to_y
		else:
			var by_length := tuning.stiffness * (tuning.tear_distance - tuning.spring_equilibrium)
			var to_tear := tuning.tear_force * 100.0 * _cm if tuning.tear_force > 0.0 else by_length
			var strength := GENTLE_HAND if _contact_count > 0 else FREE_HAND
			var limit := maxf(strength * _cm * _total_mass(), 3.0 * to_tear)
			_attract(i, to_x, to_y, limit / maxf(sqrt(dx * dx + dy * dy) * (1.0 - remaining), _cm))

	## Adds a force and a stiffness that act on `a` times one node's position plus `b` times the next one's.
	func _add_spring(i: int, a: float, b: float, fx: float, fy: float, kxx: float, kxy: float, kyy: float) -> void:
		for j in range(i, i + 2):
			var weight := a if j == i else b
			_rx[j] = _rx[j] + weight * fx; _ry[j] = _ry[j] + weight * fy
			_dxx[j] += weight * weight * kxx; _dxy[j] += weight * weight * kxy
			_dyy[j] += weight * weight * kyy
		_uxx[i] = _uxx[i] + a * b * kxx; _uxy[i] = _uxy[i] + a * b * kxy
		_uyx[i] = _uyx[i] + a * b * kxy; _uyy[i] = _uyy[i] + a * b * kyy

	## Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
	## Returns the work of the forces over that correction, if there are contacts.
	func _solve_band() -> float:
		var bends := tuning.bend_stiffness > 0.0; var work := 0.0
		for i in count:
			# The diagonal block gives way to its inverse, which is 0 for a pinned node.
			var a := _dxx[i]; var b := _dxy[i]; var d := _dyy[i]
			var inverse := 0.0 if _is_pinned[i] else 1.0 / maxf(a * d - b * b, 1e-16 * a * d)
			var ixx := d * inverse; var ixy := -b * inverse; var iyy := a * inverse
			_dxx[i] = ixx; _dxy[i] = ixy; _dyy[i] = iyy
			var pxx := _uxx[i]; var pxy := _uxy[i]; var pyx := _uyx[i]; var pyy := _uyy[i]
			var gxx := ixx * pxx + ixy * pyx; var gxy := ixx * pxy + ixy * pyy
			var gyx := ixy * pxx + iyy * pyx; var gyy := ixy * pxy + iyy * pyy; var fx := _rx[i]; var fy := _ry[i]
			if _contact_count > 0:
				work += ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy
			var j := i + 1
			_dxx[j] -= pxx * gxx + pyx * gyx; _dxy[j] -= pxx * gxy + pyx * gyy
			_dyy[j] -= pxy * gxy + pyy * gyy; _rx[j] -= gxx * fx + gyx * fy
			_ry[j] -= gxy * fx + gyy * fy
			if bends:
				var re := _far_re[i]; var im := _far_im[i]
				var hxx := ixx * re + ixy * im; var hxy := ixy * re - ixx * im
				var hyx := ixy * re + iyy * im; var hyy := iyy * re - ixy * im
				_uxx[j] -= pxx * hxx + pyx * hyx; _uxy[j] -= pxx * hxy + pyx * hyy
				_uyx[j] -= pxy * hxx + pyy * hyx; _uyy[j] -= pxy * hxy + pyy * hyy
				_dxx[j + 1] -= re * hxx + im * hyx; _dxy[j + 1] -= re * hxy + im * hyy
				_dyy[j + 1] -= re * hyy - im * hxy
				_rx[j + 1] -= hxx * fx + hyx * fy; _ry[j + 1] -= hxy * fx + hyy * fy
		var dx := 0.0; var dy := 0.0
		for i in range(count - 1, -1, -1):
			var fx := _rx[i] - _uxx[i] * dx - _uxy[i] * dy; var fy := _ry[i] - _uyx[i] * dx - _uyy[i] * dy
			if bends:
				fx -= _far_re[i] * _rx[i + 2] - _far_im[i] * _ry[i + 2]
				fy -= _far_im[i] * _rx[i + 2] + _far_re[i] * _ry[i + 2]
			dx = _dxx[i] * fx + _dxy[i] * fy; dy = _dxy[i] * fx + _dyy[i] * fy
			_rx[i] = dx; _ry[i] = dy
			_next_x[i] += dx; _next_y[i] += dy
		return work

	## Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
	func _find_contacts(obstacles: Array[Obstacle]) -> void:
		var left := x[0]; var right := x[0]; var top := y[0]; var bottom := y[0]; var margin := 0.0
		for i in count:
			var px := _from_x[i]; var py := _from_y[i]
			left = minf(left, px); right = maxf(right, px); top = minf(top, py); bottom = maxf(bottom, py)
			margin = maxf(margin, radius[i])
		margin += _leeway
		left = left - margin; right = right + margin; top = top - margin; bottom = bottom + margin
		for obstacle in obstacles:
			var is_near := obstacle.top < bottom and obstacle.left < right and obstacle.right > left
			if is_near and obstacle.bottom > top and (tuning.nodes_collide or obstacle.is_wall):
				if not is_asleep:
					_meet(obstacle, margin + obstacle.radius)
				elif obstacle.is_moving:
					_calm_seconds = 0.0

	## Lists the contacts with one obstacle.
	func _meet(obstacle: Obstacle, margin: float) -> void:
		for i in count:
			var px := _from_x[i]; var py := _from_y[i]; var own := radius[i]
			var may_be_in := py + own > obstacle.top and py - own < obstacle.bottom and px + own > obstacle.left
			_is_buried[i] = may_be_in and px - own < obstacle.right and _expel(i, obstacle)
		if obstacle.is_soft:
			return
		var links := tuning.links_collide and not obstacle.is_wall
		for k in obstacle.x.size():
			var other := obstacle.after(k)
			var ax := obstacle.x[k]; var ay := obstacle.y[k]; var bx := obstacle.x[other]; var by := obstacle.y[other]
			var swept_a := absf(ax - obstacle.last_x[k]) + absf(ay - obstacle.last_y[k])
			var swept := swept_a + absf(bx - obstacle.last_x[other]) + absf(by - obstacle.last_y[other])
			var near := margin + swept; var mid_x := 0.5 * (ax + bx); var mid_y := 0.5 * (ay + by)
			var half_x := 0.5 * absf(bx - ax) + near; var half_y := 0.5 * absf(by - ay) + near
			for i in count:
				var px := _from_x[i]; var py := _from_y[i]
				var is_near := absf(py - mid_y) < half_y and absf(px - mid_x) < half_x
				if is_near and not _is_buried[i] and not _is_pinned[i] and (other != k or k == 0):
					_add_contact(i, i, obstacle, k, swept)
				if links and intact[i] and absf(py - ay) < near + absf(_from_y[i + 1] - py):
					var is_clear := not _is_buried[i] and not _is_buried[i + 1]
					if is_clear and absf(px - ax) < near + absf(_from_x[i + 1] - px):
						_add_contact(i, i + 1, obstacle, k, swept)

	## The first contact that is not in use.
	func _spare_contact() -> int:
		if _contact_count == _contacts.size():
			_contacts.append(Contact.new())
		return _contact_count

	func _add_contact(first: int, second: int, obstacle: Obstacle, corner: int, swept: float) -> void:
		var c := _spare_contact()
		var contact := _contacts[c]
		var other := obstacle.after(corner) if first == second else corner
		var ax := obstacle.x_at(corner, _share_from); var ay := obstacle.y_at(corner, _share_from)
		var bx := obstacle.x_at(other, _share_from); var by := obstacle.y_at(other, _share_from)
		var px := _from_x[first]; var py := _from_y[first]; var qx := _from_x[second]; var qy := _from_y[second]
		var own := minf(radius[first], radius[second])
		if first != second and minf(_weight_radius[first], _weight_radius[second]) > 0.0:
			own = minf(own, tuning.radius)
		own = maxf(own, SKIN * _cm)
		var distance := contact.locate(px, py, ax, ay, bx, by); var reach := own + obstacle.radius
		var apart := distance if first == second else contact.locate(ax, ay, px, py, qx, qy)
		# A link is not levered off a corner that its own pin overlaps.
		var at_first := _is_pinned[first] and (_is_pinned[second] or distance < reach)
		var at_second := _is_pinned[second] and (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach
		if apart > reach + _leeway + swept or (apart < TINY and first != second) or at_first or at_second:
			return
		contact.begin(first, second)
		if apart < TINY:
			# A node that starts right on an edge belongs on its open side.
			var is_behind := obstacle.encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, _share_from)
			contact.start_w = 1e-6 if is_behind else -1e-6
		contact.ax = obstacle.x_at(corner, _share_to); contact.ay = obstacle.y_at(corner, _share_to)
		contact.bx = obstacle.x_at(other, _share_to); contact.by = obstacle.y_at(other, _share_to)
		var share := clampf(contact.u / maxf(contact.length, TINY), 0.0, 1.0)
		contact.vx = ((contact.ax - ax) * (1.0 - share) + (contact.bx - bx) * share) / _h
		contact.vy = ((contact.ay - ay) * (1.0 - share) + (contact.by - by) * share) / _h
		contact.start_gap = apart - reach
		contact.reach = minf(reach, apart + MEND_RATE * _h * maxf(reach - apart, 3.0 * SKIN * _cm))
		contact.core = minf(apart, reach) - 0.75 * minf(apart, own)
		contact.tolerance = clampf(0.05 * own, 0.025 * _cm, 0.1 * _cm)
		contact.measure(_next_x, _next_y)
		if first == second and contact.reach > apart:
			# A node is moved out of an overlap and not pushed, which would give it speed and friction.
			var dx := contact.nx * (contact.reach - apart); var dy := contact.ny * (contact.reach - apart)
			_base_x[first] = _base_x[first] + dx; _base_y[first] = _base_y[first] + dy
			_aim_x[first] = _aim_x[first] + dx; _aim_y[first] = _aim_y[first] + dy
		if minf(contact.start_gap, contact.gap) < 2.0 * contact.tolerance and contact.gap < own:
			var slot := first + second
			var fx := _warm_x[slot]; var fy := _warm_y[slot]; var nx := contact.nx; var ny := contact.ny
			var normal := maxf(fx * nx + fy * ny, 0.0)
			var limit := tuning.surface_friction * normal
			contact.normal_force = normal; contact.friction = clampf(fy * nx - fx * ny, -limit, limit)
			_warm_x[slot] -= normal * nx - contact.friction * ny
			_warm_y[slot] -= normal * ny + contact.friction * nx
		_contact_count += 1

	## If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
	func _expel(i: int, obstacle: Obstacle) -> bool:
		var px := _from_x[i]; var py := _from_y[i]; var span := _share_to - _share_from
		var dx := obstacle.x[0] - obstacle.last_x[0]; var dy := obstacle.y[0] - obstacle.last_y[0]
		var swept := sqrt(dx * dx + dy * dy) + TINY; var when := _share_from
		if obstacle.is_soft:
			# The moment at which its middle is nearest, so that a fast one does not skip the node.
			var mid_x := 0.5 * (obstacle.left + obstacle.right); var mid_y := 0.5 * (obstacle.top + obstacle.bottom)
			when = clampf(0.5 + ((px - mid_x) * dx + (py - mid_y) * dy) / (swept * swept), when, _share_to)
		var side := -1.0 if obstacle.is_closed and obstacle.encloses(px, py, when) else 1.0
		if side > 0.0 and obstacle.radius == 0.0 and not obstacle.is_soft:
			return false
		var c := _spare_contact()
		var probe := _contacts[c]
		var nearest := INF; var out_x := 0.0; var out_y := 0.0
		for k in obstacle.x.size():
			var ax := obstacle.x_at(k, when); var ay := obstacle.y_at(k, when)
			var bx := obstacle.x_at(obstacle.after(k), when); var by := obstacle.y_at(obstacle.after(k), when)
			var distance := probe.locate(px, py, ax, ay, bx, by)
			if distance < nearest:
				var share := clampf(probe.u / maxf(probe.length, TINY), 0.0, 1.0)
				nearest = distance; out_x = (px - ax - (bx - ax) * share) * side / maxf(distance, TINY)
				out_y = (py - ay - (by - ay) * share) * side / distance if distance > TINY else -1.0
		var depth := obstacle.radius - side * nearest + radius[i]
		if obstacle.is_soft and depth > 0.0:
			var m := mass[i] * minf(2.0 * depth / (swept * span), 1.0); var pace := span / (_h * _rate)
			_attract(i, px + out_x * depth, py + out_y * depth, m * SOFT_RATE * SOFT_RATE)
			_attract(i, _base_x[i] + dx * pace, _base_y[i] + dy * pace, m * SOFT_DRAG * _rate)
		elif depth > radius[i] + TINY:
			var lead := minf(MEND_RATE * (depth + 0.5 * _cm), 200.0 * _cm) / _rate
			var firmness := mass[i] * BURIED_DRAG * _rate
			_attract(i, _base_x[i] + out_x * lead, _base_y[i] + out_y * lead, firmness)
		return depth > radius[i] + TINY

	## Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
	## stiffness follows its load, since a far stiffer one would make Newton's method erratic.
	func _assemble_contacts(struggling: bool) -> void:
		for c in _contact_count:
			var contact := _contacts[c]
			var i := contact.first
			var pulling := maxf(absf(_next_tension[i]), absf(_next_tension[i - 1]) if i > 0 else 0.0)
			var lever := maxf(_rest_length[i] * _next_scale, contact.reach)
			var sideways := contact.blend(_inertia) + pulling / lever
			var k := minf(maxf(20.0 * sideways, contact.normal_force / (0.05 * _cm)), 1e7 * _inertia[i])
			var nx := contact.nx; var ny := contact.ny
			contact.stiffness = k; contact.trial_normal = contact.normal_force - k * contact.gap
			contact.limit = tuning.surface_friction * contact.normal_force; contact.trial_friction = 0.0
			if contact.limit > 0.0:
				# The rope's velocity over the surface, times tau.
				var dx := contact.blend(_next_x) - contact.blend(_base_x) - contact.vx / _rate
				var dy := contact.blend(_next_y) - contact.blend(_base_y) - contact.vy / _rate
				contact.trial_friction = contact.friction - STICKING * k * (dy * nx - dx * ny)
			if contact.trial_normal > 0.0 or contact.limit > 0.0:
				var normal := contact.normal_at(0.0); var tangent := contact.friction_at(0.0)
				var kn := k if normal > 0.0 else 0.0
				# A link that slides to and fro over a corner can keep Newton's method from settling.
				var damper := 4.0 * contact.normal_force / maxf(contact.length, contact.reach) if struggling else 0.0
				var kt := STICKING * k if absf(tangent) < contact.limit else damper
				var fx := normal * nx - tangent * ny; var fy := normal * ny + tangent * nx; var share := contact.share
				var kxx := kn * nx * nx + kt * ny * ny; var kyy := kn * ny * ny + kt * nx * nx
				_add_spring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy)

	## The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
	## correction at which the energy is least, given the work that the whole correction was expected to do.
	func _search_line(work: float) -> float:
		for c in _contact_count:
			var contact := _contacts[c]
			var dx := contact.blend(_rx); var dy := contact.blend(_ry)
			contact.rise = dx * contact.nx + dy * contact.ny; contact.slip = dy * contact.nx - dx * contact.ny
		var low := 0.0; var high := 1.0; var share := 0.9
		for _turn in 8:
			var slope := (share - 1.0) * work
			for c in _contact_count:
				slope += _contacts[c].surprise(share)
			if slope > 0.0:
				high = share
			elif high == 1.0:
				return 1.0
			else:
				low = share
			share = 0.5 * (low + high)
		for i in count:
			_next_x[i] -= _rx[i] * (1.0 - high); _next_y[i] -= _ry[i] * (1.0 - high)
		return high

	## Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
	func _check_contacts(is_whole: bool, is_late: bool) -> bool:
		var agrees := is_whole
		for c in _contact_count:
			var contact := _contacts[c]
			if is_whole:
				var before := contact.friction; var was_unloaded := contact.limit == 0.0
				contact.normal_force = contact.normal_at(1.0)
				contact.limit = tuning.surface_friction * contact.normal_force
				contact.friction = contact.friction_at(1.0)
				var change := contact.limit if was_unloaded else absf(contact.friction - before)
				var allowed := 0.1 * contact.limit + 10.0 * _cm * mass[contact.first]
				agrees = agrees and (change <= allowed or is_late)
			contact.measure(_next_x, _next_y)
			var error := absf(contact.gap) if contact.normal_force > 0.0 else -contact.gap
			agrees = agrees and error <= contact.tolerance
		return agrees

	## Keeps the force on each node and link, from which the next substep's contacts start.
	func _keep_forces() -> void:
		for c in _contact_count:
			var contact := _contacts[c]
			var slot := contact.first + contact.second
			_warm_x[slot] += contact.normal_force * contact.nx - contact.friction * contact.ny
			_warm_y[slot] += contact.normal_force * contact.ny + contact.friction * contact.nx

	## Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap.
	func _bounce() -> void:
		var gravity := tuning.gravity * tuning.gravity_scale
		for c in _contact_count:
			var contact := _contacts[c]
			var nx := contact.nx; var ny := contact.ny
			var surface := nx * contact.vx + ny * contact.vy
			var closing := surface - nx * contact.blend(_before_vx) - ny * contact.blend(_before_vy)
			var is_impact := contact.normal_force > 0.0 and closing > 20.0 * _cm
			if is_impact or contact.start_gap < -2.0 * contact.tolerance:
				var impact := sqrt(maxf(closing * closing - 2.0 * gravity * ny * contact.start_gap, 0.0))
				var rebounds := is_impact and closing > 2.0 * absf(gravity) * _h
				var leaving := impact * tuning.bounce_percent / 100.0 if rebounds else 0.0
				var change := surface + leaving - nx * contact.blend(vx) - ny * contact.blend(vy)
				var share := contact.share
				var a := (1.0 - share) / mass[contact.first]; var b := share / mass[contact.second]
				var impulse := change / (a * (1.0 - share) + b * share)
				for i in range(contact.first, contact.second + 1):
					if not _is_pinned[i]:
						var gain := impulse * (a if i == contact.first else b)
						vx[i] = vx[i] + gain * nx; vy[i] = vy[i] + gain * ny
						# The node's past becomes that of a free flight, so that the impact is not extrapolated.
						_before_vx[i] = vx[i]; _before_vy[i] = vy[i] - gravity * _h; _before_x[i] = x[i] - vx[i] * _h
						_before_y[i] = y[i] - (vy[i] - 0.5 * gravity * _h) * _h


## Ropes and the obstacles that they meet. Add to either list, or take from it, between steps.
class World:
	var ropes: Array[Rope]
	var obstacles: Array[Obstacle]
	var step_hz: float
	var steps := 0.0
	## The time not yet stepped, as a share of a step. For smooth drawing, go this far from `last_x` to `x`.
	var blend := 0.0

	func _init(steps_a_second: float) -> void:
		step_hz = steps_a_second

	## Takes the steps that fit in a frame. Of a frame longer than a quarter of a second, the rest is dropped.
	func advance(seconds: float) -> void:
		blend += clampf(seconds, 0.0, 0.25) * step_hz
		while blend > 0.999999:
			step()
			blend = maxf(blend - 1.0, 0.0)

	func step() -> void:
		for rope in ropes:
			rope.step(1.0 / step_hz, steps / step_hz, obstacles)
		for obstacle in obstacles:
			if obstacle.is_moving:
				obstacle.stop()
		steps += 1.0
