@tool
extends RefCounted
## The textbook spring chain, by semi-implicit Euler. Every force comes from the old state.
## [codeblock]
## F = m·g − c·(v − wind) + Σ T·n        T = k·(length − rest) + d·(rate of lengthening)
## v += F/m·h        x += v·h
## [/codeblock]
## Overlaps at the end of a substep are then resolved by projection, one pair at a time.

const Bending := preload("bending.gd")
const Collision := preload("collision.gd")
const RopeState := preload("rope_state.gd")
const Separation := preload("separation.gd")

## Rounds of finding and resolving overlaps. Resolving one can cause another.
const ROUNDS := 6
## Overlaps under this many px are left.
const SLOP := 1e-6
## Past its stable limit, a rope has blown up once a node's move changes in one substep by this many px,
## or twice the rest length if that is more.
const DIVERGED_CHANGE := 40.0

var _rope: RopeState
var _collision: Collision
var _bending: Bending
var _force_x := PackedFloat64Array()
var _force_y := PackedFloat64Array()


func _init(rope: RopeState, collision: Collision) -> void:
	_rope = rope
	_collision = collision
	_bending = Bending.new(rope)
	_force_x.resize(rope.count)
	_force_y.resize(rope.count)


## Returns false if the rope diverged, and then leaves the nodes as they were.
func substep(from: float, to: float, seconds: float) -> bool:
	var s := _rope
	s.enter_substep(from, to, seconds)
	s.remember_nodes()
	_pull(s.rest_at(from))
	_bending.begin()
	_bending.push(s.x, _force_x)
	_bending.push(s.y, _force_y)
	var tuning := s.tuning
	for node in s.forces:
		_force_x[node] += s.forces[node].x * tuning.pixels_per_metre
		_force_y[node] += s.forces[node].y * tuning.pixels_per_metre
	var limit := INF if is_stable(tuning.substeps) else maxf(DIVERGED_CHANGE, 2.0 * s.rest_at(1.0)) / seconds
	var sound := true
	for i in s.count:
		if s.movable[i] > 0.0:
			var dx := (_force_x[i] - (s.vx[i] - tuning.wind) * tuning.air_friction) / s.mass[i] * seconds
			var dy := ((_force_y[i] - s.vy[i] * tuning.air_friction) / s.mass[i] + tuning.gravity) * seconds
			s.vx[i] += dx
			s.vy[i] += dy
			s.x[i] += s.vx[i] * seconds
			s.y[i] += s.vy[i] * seconds
			sound = sound and dx * dx + dy * dy <= limit * limit and absf(s.x[i]) + absf(s.y[i]) < 1e12
		else:
			s.x[i] = s.pin_x_now(i)
			s.y[i] = s.pin_y_now(i)
			s.vx[i] = (s.x[i] - s.x_before[i]) / seconds
			s.vy[i] = (s.y[i] - s.y_before[i]) / seconds
	if not sound:
		s.x = s.x_before.duplicate()
		s.y = s.y_before.duplicate()
		s.vx = s.vx_before.duplicate()
		s.vy = s.vy_before.duplicate()
		return false
	_pull(s.rest_at(to))
	_keep_inside_walls()
	if not s.obstacles.is_empty() and _keep_out_of_obstacles():
		_keep_inside_walls()
	_tear()
	return true


## The stability limit of the chain's fastest mode: 4·(k + 4·κ)·h²/m + 2·h·(c + 4·d)/m < 4.
func is_stable(substeps: int) -> bool:
	var tuning := _rope.tuning
	var h := 1.0 / (tuning.step_hz * substeps)
	var drag := tuning.air_friction + 4.0 * tuning.spring_damping
	return 4.0 * (tuning.stiffness + 4.0 * _bending.stiffness) * h * h + 2.0 * h * drag < 4.0 * tuning.node_mass


## Finds each link's stretch and tension, and their force on each node.
func _pull(rest: float) -> void:
	var s := _rope
	var reel_rate := (s.rest_at(s.substep_to) - s.rest_at(s.substep_from)) / s.substep_seconds
	_force_x.fill(0.0)
	_force_y.fill(0.0)
	for i in s.count - 1:
		if s.intact[i] > 0.0:
			var length := s.length_of(i)
			var nx := (s.x[i + 1] - s.x[i]) / length if length > RopeState.NO_LENGTH else 0.0
			var ny := (s.y[i + 1] - s.y[i]) / length if length > RopeState.NO_LENGTH else 1.0
			var rate := nx * (s.vx[i + 1] - s.vx[i]) + ny * (s.vy[i + 1] - s.vy[i]) - reel_rate
			var pull := s.tuning.stiffness * (length - rest) + s.tuning.spring_damping * rate
			pull = maxf(pull, s.least_stretch) if length - rest > s.least_stretch else 0.0
			s.stretch[i] = length - rest
			s.tension[i] = pull
			_force_x[i] += nx * pull
			_force_y[i] += ny * pull
			_force_x[i + 1] -= nx * pull
			_force_y[i + 1] -= ny * pull


func _tear() -> void:
	var s := _rope
	if s.tuning.tear_distance > 0.0:
		# Walls and obstacles may have moved the nodes since the links were measured.
		for i in s.count - 1:
			s.stretch[i] = (s.length_of(i) - s.rest_at(s.substep_to)) * s.intact[i]
	s.tear(s.overloaded(s.stretch, s.tension))


func _keep_inside_walls() -> void:
	var s := _rope
	_keep_off_wall(s.wall_left, 1.0, s.x, s.vx, s.y, s.vy)
	_keep_off_wall(s.wall_right, -1.0, s.x, s.vx, s.y, s.vy)
	_keep_off_wall(s.wall_floor, -1.0, s.y, s.vy, s.x, s.vx)
	_keep_off_wall(s.wall_ceiling, 1.0, s.y, s.vy, s.x, s.vx)


## A node past a wall is put back on it, and its speed into the wall is reversed and scaled.
func _keep_off_wall(
	at: float,
	inward: float,
	across: PackedFloat64Array,
	speed_across: PackedFloat64Array,
	along: PackedFloat64Array,
	speed_along: PackedFloat64Array
) -> void:
	if is_inf(at):
		return
	var s := _rope
	for i in s.count:
		var depth := s.radius[i] - (across[i] - at) * inward
		if depth > 0.0 and s.movable[i] > 0.0:
			var kick := maxf(-speed_across[i] * inward, 0.0) * (1.0 + s.tuning.bounce_percent / 100.0)
			var braking := _friction_limited(speed_along[i], kick * s.tuning.surface_friction)
			across[i] += depth * inward
			speed_across[i] += kick * inward
			along[i] -= braking * s.substep_seconds
			speed_along[i] -= braking


## Says whether anything was moved.
func _keep_out_of_obstacles() -> bool:
	var s := _rope
	for turn in ROUNDS:
		var broken: Array[Separation] = []
		for separation in _collision.find(s.x_before, s.y_before, s.x, s.y, false):
			if separation.distance < -SLOP and (turn == 0 or separation.kind != Separation.Kind.DEPENETRATION):
				broken.append(separation)
		if turn == 0:
			_collision.escaping = Collision.NO_OBSTACLE
		if broken.is_empty():
			return turn > 0
		broken.sort_custom(_is_earlier)
		for separation in broken:
			_resolve(separation)
	return true


func _is_earlier(one: Separation, other: Separation) -> bool:
	return (
		one.time_of_impact < other.time_of_impact
		or (one.time_of_impact == other.time_of_impact and one.key < other.key)
	)


## Resolves one overlap, with restitution and friction. The lighter node moves more.
func _resolve(separation: Separation) -> void:
	var s := _rope
	var depth := -separation.measure(s.x_before, s.y_before, s.x, s.y)
	# A link pressed right beside its pinned end would have to swing without limit.
	var inverse_mass := separation.inverse_mass(s.movable, s.mass, 0.01)
	if depth <= 0.0 or inverse_mass == 0.0:
		return
	_collision.note_pressed(separation)
	var vx := separation.relative(s.vx) + separation.drift_x / s.substep_seconds
	var vy := separation.relative(s.vy) + separation.drift_y / s.substep_seconds
	var kick := maxf(-(separation.nx * vx + separation.ny * vy), 0.0)
	var lands := (
		separation.kind == Separation.Kind.DEPENETRATION
		or kick < 2.0 * absf(separation.ny * s.tuning.gravity) * s.step_seconds
	)
	kick *= 1.0 if lands else 1.0 + s.tuning.bounce_percent / 100.0
	_spread(
		separation,
		s.vx,
		s.vy,
		kick / inverse_mass,
		-_friction_limited(separation.nx * vy - separation.ny * vx, kick * separation.friction) / inverse_mass
	)
	var slip := _friction_limited(
		separation.nx * separation.moved_y - separation.ny * separation.moved_x, depth * separation.friction
	)
	_spread(separation, s.x, s.y, depth / inverse_mass, -slip / inverse_mass)


func _spread(
	separation: Separation, x: PackedFloat64Array, y: PackedFloat64Array, normal: float, surface: float
) -> void:
	separation.spread_by_mass(x, separation.nx * normal - separation.ny * surface, _rope.movable, _rope.mass)
	separation.spread_by_mass(y, separation.ny * normal + separation.nx * surface, _rope.movable, _rope.mass)


## The part of a slip that friction cancels.
func _friction_limited(slide: float, most: float) -> float:
	return clampf(slide, -most, most)
