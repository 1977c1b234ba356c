@tool
extends RefCounted
## The moving state of one rope, in global pixels with y down. Forces are in kg·px/s².
##
## Vector2 holds 32-bit floats, too coarse for a stiff rope, so x and y are kept apart throughout.

const Obstacle := preload("obstacle.gd")
const Pointer := preload("pointer.gd")
const Tuning := preload("../tuning_2d.gd")

## A link shorter than this, in px, is taken to point down.
const NO_LENGTH := 1e-12

var tuning: Tuning
var count := 0

# For each node.
var x := PackedFloat64Array()
var y := PackedFloat64Array()
var vx := PackedFloat64Array()
var vy := PackedFloat64Array()
## The node's mass, plus that of any weight or body on it.
var mass := PackedFloat64Array()
## The rope's radius, or that of the weight it carries.
var radius := PackedFloat64Array()
## 1, or 0 while it is pinned.
var movable := PackedFloat64Array()

# The same one substep ago.
var x_before := PackedFloat64Array()
var y_before := PackedFloat64Array()
var vx_before := PackedFloat64Array()
var vy_before := PackedFloat64Array()

# Where each node was at the start of the latest step, and where it must be at the end if it is pinned.
var x_shown := PackedFloat64Array()
var y_shown := PackedFloat64Array()
var pin_x := PackedFloat64Array()
var pin_y := PackedFloat64Array()
var pins := PackedInt32Array()

## Each link's length less its rest length, as the solver has it. On a stiff rope the distance between
## the nodes differs from this by the solver's tolerance, which would swamp the true tension.
var stretch := PackedFloat64Array()
var stretch_before := PackedFloat64Array()
var tension := PackedFloat64Array()
## 1, or 0 once it is torn.
var intact := PackedFloat64Array()

## Stretch is clamped to at least this: 0 for Elastic, which goes slack, and −∞ for Spring.
var least_stretch := -INF
var total_mass := 0.0
## The largest radius of any node.
var reach := 0.0
## A link's rest length over the equilibrium, which reeling changes, at the start of this step and at its end.
var reeled_before := 1.0
var reeled := 1.0
## Length of the last substep, or 0 if a sudden change has made BDF2's history invalid.
var smooth_seconds := 0.0
## Energy lately lost to numerical error, which the energy budget allows the rope to regain.
var headroom := 0.0
## Time spent nearly still.
var still_seconds := 0.0
## Where each link that has torn, and not yet been reported, had its middle.
var tears: Dictionary[int, Vector2] = {}
## The steady force on each node that has one, in N.
var forces: Dictionary[int, Vector2] = {}
## Null unless it holds a node.
var pointer: Pointer
var obstacles: Array[Obstacle] = []
var wall_left := -INF
var wall_right := INF
var wall_floor := INF
var wall_ceiling := -INF

# This step, and the substep that is being solved, whose ends are shares of the step from 0 to 1.
var time := 0.0
var step_seconds := 0.0
var substep_from := 0.0
var substep_to := 1.0
var substep_seconds := 0.0

var _equilibrium := 0.0
var _solver := Tuning.Solver.IMPLICIT
## A link does not tear before its time here: see [method tear].
var _spared_until := PackedFloat64Array()


func _init(values: Tuning, start_x: PackedFloat64Array, start_y: PackedFloat64Array, velocity: Vector2) -> void:
	tuning = values
	count = start_x.size()
	x = start_x
	y = start_y
	for column: PackedFloat64Array in [vx, vy, mass, radius, movable, pin_x, pin_y]:
		column.resize(count)
	for column: PackedFloat64Array in [stretch, stretch_before, tension, intact, _spared_until]:
		column.resize(count - 1)
	vx.fill(velocity.x)
	vy.fill(velocity.y)
	movable.fill(1.0)
	intact.fill(1.0)
	remember_nodes()
	show_nodes()


func remember_nodes() -> void:
	x_before = x.duplicate()
	y_before = y.duplicate()
	vx_before = vx.duplicate()
	vy_before = vy.duplicate()


func show_nodes() -> void:
	x_shown = x.duplicate()
	y_shown = y.duplicate()


## Moves a node and its history, so that its velocity is unchanged.
func shift(node: int, dx: float, dy: float) -> void:
	for column: PackedFloat64Array in [x, x_before, x_shown]:
		column[node] += dx
	for column: PackedFloat64Array in [y, y_before, y_shown]:
		column[node] += dy


## Changes a node's velocity and its history, so that BDF2 can go on. For small pushes that come every step.
func nudge(node: int, dx: float, dy: float) -> void:
	vx[node] += dx
	vy[node] += dy
	vx_before[node] += dx
	vy_before[node] += dy
	x_before[node] -= dx * smooth_seconds
	y_before[node] -= dy * smooth_seconds
	still_seconds = 0.0


func strike(node: int, impulse: Vector2) -> void:
	vx[node] += impulse.x * movable[node] / mass[node]
	vy[node] += impulse.y * movable[node] / mass[node]
	disturb()


## Marks a sudden change: clears BDF2's history and the energy headroom, and wakes the rope.
func disturb() -> void:
	headroom = 0.0
	smooth_seconds = 0.0
	still_seconds = 0.0


## Computes stretches and tensions from the node positions.
func measure_links() -> void:
	_read_tuning()
	for i in count - 1:
		stretch[i] = (length_of(i) - rest_at(1.0)) * intact[i]
		tension[i] = tuning.stiffness * maxf(stretch[i], least_stretch)
	stretch_before = stretch.duplicate()
	disturb()


## Applies a changed tuning and keeps the motion.
func retune() -> void:
	# Only Implicit has stretches that are better than the distances between its nodes.
	if _solver == Tuning.Solver.CLASSIC or tuning.solver != _solver:
		measure_links()
		return
	var old_rest := rest_at(1.0)
	_read_tuning()
	for i in count - 1:
		stretch[i] += (old_rest - rest_at(1.0)) * intact[i]
		tension[i] = tuning.stiffness * maxf(stretch[i], least_stretch)
	_spared_until.fill(0.0)
	disturb()


func enter_substep(from: float, to: float, seconds: float) -> void:
	substep_from = from
	substep_to = to
	substep_seconds = seconds
	for obstacle in obstacles:
		obstacle.enter_substep(from, to)


## A link's rest length, a share of the way through this step.
func rest_at(share: float) -> float:
	return _equilibrium * (reeled_before + (reeled - reeled_before) * share)


func length_of(link: int) -> float:
	var dx := x[link + 1] - x[link]
	var dy := y[link + 1] - y[link]
	return sqrt(dx * dx + dy * dy)


func is_linked(link: int) -> bool:
	return link >= 0 and link < count - 1 and intact[link] > 0.0


## How far a force moves a node in this substep, as a share of how far it would in 1/60 s. At most 1.
func shortness() -> float:
	return minf(pow(60.0 * substep_seconds, 2.0), 1.0)


## Where a pin has got to at the end of this substep.
func pin_x_now(node: int) -> float:
	return pin_x[node] if substep_to == 1.0 else lerpf(x_shown[node], pin_x[node], substep_to)


func pin_y_now(node: int) -> float:
	return pin_y[node] if substep_to == 1.0 else lerpf(y_shown[node], pin_y[node], substep_to)


## The link furthest over its limit at the end of this substep, or -1.
func overloaded(stretches: PackedFloat64Array, tensions: PackedFloat64Array) -> int:
	if tuning.tear_distance == 0.0 and tuning.tear_force == 0.0:
		return -1
	# Reeling moves the tear distance with the rest length.
	var distance := tuning.tear_distance * reeled if tuning.tear_distance > 0.0 else INF
	var force := tuning.tear_force * tuning.pixels_per_metre if tuning.tear_force > 0.0 else INF
	var rest := rest_at(substep_to)
	var now := time + substep_to * step_seconds
	var worst := 1.0
	var found := -1
	for i in count - 1:
		var strain := maxf((rest + stretches[i]) / distance, tensions[i] / force)
		if strain > worst and intact[i] > 0.0 and now >= _spared_until[i]:
			worst = strain
			found = i
	return found


## Tears a link, and queues the tear to be reported.
##
## Its neighbours carry nearly the same load until the unloading wave reaches them, which takes √(m/k) a link.
## They may not tear until then, so that the rope snaps in one place.
func tear(link: int) -> void:
	if not is_linked(link):
		return
	part(link)
	for i in range(link + 1, count - 1):
		if movable[i] == 0.0:
			break
		_spare(i, i - link)
	for i in range(link - 1, -1, -1):
		if movable[i + 1] == 0.0:
			break
		_spare(i, link - i)
	tears[link] = Vector2(x[link] + x[link + 1], y[link] + y[link + 1]) / 2.0


## Removes a link without reporting a tear.
func part(link: int) -> void:
	for column: PackedFloat64Array in [stretch, stretch_before, tension, intact]:
		column[link] = 0.0
	disturb()


func _spare(link: int, links_away: int) -> void:
	var away := links_away + 2.0
	# Air drag makes the wave diffuse, and link damping delays it further.
	var delay := 1.5 * away * sqrt(tuning.node_mass / tuning.stiffness)
	delay += (0.25 * away * away * tuning.air_friction + tuning.spring_damping) / tuning.stiffness
	_spared_until[link] = maxf(_spared_until[link], time + substep_to * step_seconds + delay)


func _read_tuning() -> void:
	_equilibrium = tuning.spring_equilibrium
	_solver = tuning.solver
	least_stretch = 0.0 if tuning.spring == Tuning.Spring.ELASTIC else -INF
