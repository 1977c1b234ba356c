@tool
extends RefCounted
## The energy budget: a substep is refused if the rope gains more energy than the work done on it.

const Bending := preload("bending.gd")
const Chain := preload("chain.gd")
const Contact := preload("contact.gd")
const Contacts := preload("contacts.gd")
const RopeState := preload("rope_state.gd")

## Forces are known only at the ends of a substep, so the estimate of their work is multiplied by this.
const WORK_MARGIN := 1.5
## BDF2's energy oscillates. Up to this share of the free energy (kinetic plus elastic) may be lost and regained.
const OSCILLATION := 0.05
## So may the potential energy of this many px of height, which contacts and friction store and return.
const OSCILLATION_HEIGHT := 0.05
## Headroom above that fades by this factor a substep, so that it lasts through the turn of a swing.
const FADE := 0.98

## Energy gained over the substep.
var gain := 0.0
var top_speed_squared := 0.0

var _rope: RopeState
var _chain: Chain
var _contacts: Contacts
var _bending: Bending
## The rope's headroom at the start of the substep.
var _headroom := 0.0
var _most_headroom := 0.0
## The most that pins, obstacles, wind, reeling and outside forces can have put in.
var _work := 0.0
var _rounding := 0.0


func _init(rope: RopeState, chain: Chain, contacts: Contacts, bending: Bending) -> void:
	_rope = rope
	_chain = chain
	_contacts = contacts
	_bending = bending


## Sums the energy gain and the work for the chain's result, and returns whether the gain is within budget.
func check() -> bool:
	var s := _rope
	_headroom = s.headroom
	var free_energy := _sum_nodes()
	var stored := 0.0
	var stored_more := 0.0
	var top_tension := 0.0
	var stretch := _chain.stretch
	var tension := _chain.tension
	var old_stretch := s.stretch
	var least := s.least_stretch
	for i in s.count - 1:
		var now := maxf(stretch[i], least)
		var before := maxf(old_stretch[i], least)
		stored += now * now
		stored_more += (now - before) * (now + before)
		top_tension = maxf(top_tension, absf(tension[i]))
	gain += 0.5 * s.tuning.stiffness * stored_more
	_work = WORK_MARGIN * (_work_done() + _chain.outside_work())
	free_energy += 0.5 * s.tuning.stiffness * stored + _sum_bending()

	var weight := s.total_mass * absf(s.tuning.gravity)
	var length_error := (s.count - 1) * Chain.LENGTH_TOLERANCE * maxf(s.rest_at(1.0), 1.0)
	_most_headroom = OSCILLATION_HEIGHT * weight + top_tension * length_error + OSCILLATION * free_energy
	# Adds the energy that the links' length errors hide, which comes back when they are corrected.
	_most_headroom += 0.5 * s.tuning.stiffness * _chain.squared_error
	var stiffness := s.tuning.stiffness + s.tuning.spring_damping / s.substep_seconds
	_rounding = 1e-9 * (weight + s.total_mass + free_energy) + 1e-18 * stiffness * (s.count - 1)
	_rounding += 1e-18 * _bending.stiffness * _bending.nodes.size()
	return spare() + _rounding >= 0.0 and is_finite(_rounding)


## How much more energy could have been gained. Negative or NaN if too much was.
func spare() -> float:
	return _headroom + _work - gain


## Stores the unused budget as headroom. It only comes from losses, so energy never exceeds its start plus work.
func commit() -> void:
	_rope.headroom = maxf(minf(spare(), maxf(_most_headroom, FADE * _headroom)), 0.0)


## Starts [member gain] with the nodes' part, and returns their kinetic energy.
## Energies are summed as differences, so that a far-off origin costs no precision.
func _sum_nodes() -> float:
	var x := _chain.x
	var y := _chain.y
	var base_x := _chain.base_x
	var base_y := _chain.base_y
	var rate := _chain.rate
	var old_y := _rope.y
	var old_vx := _rope.vx
	var old_vy := _rope.vy
	var mass := _rope.mass
	var movable := _rope.movable
	var gravity := _rope.tuning.gravity
	var twice_kinetic := 0.0
	gain = 0.0
	top_speed_squared = 0.0
	for i in _rope.count:
		if movable[i] > 0.0:
			var vx := (x[i] - base_x[i]) * rate
			var vy := (y[i] - base_y[i]) * rate
			var square := vx * vx + vy * vy
			var old_square := old_vx[i] * old_vx[i] + old_vy[i] * old_vy[i]
			gain += mass[i] * (0.5 * (square - old_square) - gravity * (y[i] - old_y[i]))
			twice_kinetic += mass[i] * square
			top_speed_squared = maxf(top_speed_squared, square)
	return 0.5 * twice_kinetic


## Adds the joints' part to the gain and the work, and returns the energy that they store.
func _sum_bending() -> float:
	var s := _rope
	var stored := 0.0
	for joint in _bending.nodes:
		var x := Bending.second_difference(_chain.x, joint)
		var y := Bending.second_difference(_chain.y, joint)
		var old_x := Bending.second_difference(s.x, joint)
		var old_y := Bending.second_difference(s.y, joint)
		stored += 0.5 * _bending.stiffness * (x * x + y * y)
		gain += 0.5 * _bending.stiffness * ((x - old_x) * (x + old_x) + (y - old_y) * (y + old_y))
		# The part of the second difference's change that is due to moving pins.
		var forced_x := 0.0
		var forced_y := 0.0
		for node in s.pins:
			if absi(node - joint) <= 1:
				forced_x += Bending.WEIGHTS[node - joint + 1] * (_chain.x[node] - s.x[node])
				forced_y += Bending.WEIGHTS[node - joint + 1] * (_chain.y[node] - s.y[node])
		var forcing := maxf(old_x * forced_x + old_y * forced_y, x * forced_x + y * forced_y)
		_work += WORK_MARGIN * _bending.stiffness * maxf(forcing, 0.0)
	return stored


func _work_done() -> float:
	var s := _rope
	# Drag's power on a node, c·(wind − v)·v, is greatest at half the wind's speed.
	var work := s.substep_seconds * s.count * s.tuning.air_friction * s.tuning.wind * s.tuning.wind / 4.0
	for node in s.pins:
		var dx := s.pin_x_now(node) - s.x[node]
		var dy := s.pin_y_now(node) - s.y[node]
		if dx != 0.0 or dy != 0.0:
			work += _work_on(node - 1, dx, dy) + _work_on(node, -dx, -dy)
	if s.reeled != s.reeled_before:
		var taken_in := s.rest_at(s.substep_from) - s.rest_at(s.substep_to)
		for link in s.count - 1:
			work += maxf(maxf(taken_in * s.tension[link], taken_in * _chain.tension[link]), 0.0)
	for contact: Contact in _contacts.active.values():
		var separation := contact.separation
		var driven := contact.work_over(separation.drift_x, separation.drift_y)
		for node in s.pins:
			var weight := (
				separation.weight_a if node == separation.a else separation.weight_b if node == separation.b else 0.0
			)
			driven += weight * contact.work_over(_chain.x[node] - s.x[node], _chain.y[node] - s.y[node])
		work += maxf(-driven, 0.0) + contact.normal_force * separation.lift
	return work


## The most work that moving a link's far end can have done, by its pull before the substep or after.
func _work_on(link: int, dx: float, dy: float) -> float:
	var s := _rope
	if not s.is_linked(link):
		return 0.0
	var before := (s.x[link + 1] - s.x[link]) * dx + (s.y[link + 1] - s.y[link]) * dy
	before *= s.tension[link] / maxf(s.length_of(link), RopeState.NO_LENGTH)
	return maxf(maxf(before, _chain.tension[link] * (_chain.nx[link] * dx + _chain.ny[link] * dy)), 0.0)
