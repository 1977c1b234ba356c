@tool
class_name RopelabPhysics2D
extends Node2D
## The physics keys of a ropelab preset, as the properties of a [RopelabRope2D].
##
## It is only that node's base, and does nothing by itself. Each property takes effect in the next step,
## without stopping the motion. A value out of range is clamped.

#region Generated from the parameter table by runtimes/generate; do not edit.
enum Solver { IMPLICIT, CLASSIC, VERLET, FOLLOW, PORTABLE }
enum Accuracy { FAST, FINE }
enum Spring { SPRING, ELASTIC }
enum Reeling { SCALE, SPOOL }
enum Collide { LINKS, NODES, OFF }
#endregion

const Tuning := preload("tuning.gd")

## The keys of a preset's world in which the ropes of one world may still differ.
const AIR_KEYS: Array[StringName] = [&"gravity", &"wind", &"gust", &"gust_seconds", &"gust_size"]

## A tuning that many ropes can share. It sets each physics property, and sets it again whenever it changes.
@export var tuning: Tuning:
	set(value):
		if tuning != null:
			tuning.changed.disconnect(_follow_tuning)
		tuning = value
		_tuned = {}
		if tuning != null:
			tuning.changed.connect(_follow_tuning)
			tuning.follow_own_file()
		_follow_tuning()
		notify_property_list_changed()
## The keys in which this rope differs from its [member tuning], such as [code]{"stiffness": 500.0}[/code].
@export var overrides: Dictionary[String, Variant] = {}:
	set(value):
		overrides = value
		_follow_tuning()
## The rope's place in the preset that [member tuning] came from, or -1.
@export_storage var preset_rope := -1:
	set(value):
		preset_rope = value
		_follow_tuning()

@export_group("Physics")
#region Generated from the parameter table by runtimes/generate; do not edit.
## How the rope is stepped.
## Implicit holds at any setting, Classic is the textbook spring chain, Verlet is what most plug-ins use,
## Follow trails with no forces, and Portable exports as one file of source.
@export var solver: Solver = Solver.IMPLICIT:
	set(value):
		solver = _admit_choice(value, solver) as Solver
		_report(&"solver")
## Fine keeps quick motion alive and finds the true peak of a shock.
## Fast smooths both away, and costs less in quick motion.
@export var accuracy: Accuracy = Accuracy.FINE:
	set(value):
		accuracy = _admit_choice(value, accuracy) as Accuracy
		_report(&"accuracy")
## Mass of every node.
## A heavier rope stretches further and swings for longer.
@export_range(0.0001, 10000.0, 0.0001, "exp", "suffix:kg") var node_mass: float = 0.05:
	set(value):
		node_mass = _admit(value, node_mass, 0.0001, 10000.0)
		_report(&"node_mass")
## Air drag on each node.
## More makes the rope settle sooner, until it moves as if under water.
@export_range(0.0, 10000.0, 0.0001, "exp", "suffix:kg/s") var air_friction: float = 0.02:
	set(value):
		air_friction = _admit(value, air_friction, 0.0, 10000.0)
		_report(&"air_friction")
## Rest length of one link.
## More makes the rope longer; at 0 only its load holds it open.
@export_range(0.0, 10000.0, 0.0001, "suffix:px") var spring_equilibrium: float = 20.0:
	set(value):
		spring_equilibrium = _admit(value, spring_equilibrium, 0.0, 10000.0)
		_report(&"spring_equilibrium")
## Share of its speed that a node keeps when it hits a wall or an obstacle head on.
@export_range(0.0, 100.0, 0.0001, "suffix:%") var bounce_percent: float = 50.0:
	set(value):
		bounce_percent = _admit(value, bounce_percent, 0.0, 100.0)
		_report(&"bounce_percent")
## A link longer than this tears.
## The nearer it is to the equilibrium, the weaker the rope.
## 0 is off.
@export_range(0.0, 500.0, 0.0001, "or_greater", "exp", "suffix:px") var tear_distance: float = 0.0:
	set(value):
		tear_distance = _admit(value, tear_distance, 0.0, INF)
		_report(&"tear_distance")
## How hard one link resists stretching.
## Classic needs more substeps as it rises, and Verlet more iterations.
@export_range(0.001, 100000000.0, 0.0001, "exp", "suffix:N/m") var stiffness: float = 10000.0:
	set(value):
		stiffness = _admit(value, stiffness, 0.001, 100000000.0)
		_report(&"stiffness")
## A Spring link pulls and pushes.
## An Elastic link pulls when too long and otherwise goes slack.
@export var spring: Spring = Spring.SPRING:
	set(value):
		spring = _admit_choice(value, spring) as Spring
		_report(&"spring")
## Drag along each link.
## More stills bouncing along the rope without slowing its swing.
@export_range(0.0, 1000000.0, 0.0001, "exp", "suffix:kg/s") var spring_damping: float = 0.0:
	set(value):
		spring_damping = _admit(value, spring_damping, 0.0, 1000000.0)
		_report(&"spring_damping")
## A link under more tension than this tears.
## It suits stiff ropes, which barely lengthen.
## 0 is off.
@export_range(0.0, 100000.0, 0.0001, "or_greater", "exp", "suffix:N") var tear_force: float = 0.0:
	set(value):
		tear_force = _admit(value, tear_force, 0.0, INF)
		_report(&"tear_force")
## A link stops dead this far past its rest length, as if a cord ran beside its spring.
## It does nothing at an equilibrium of 0.
## 0 is off.
@export_range(0.0, 500.0, 0.0001, "or_greater", "exp", "suffix:%") var stretch_limit_percent: float = 0.0:
	set(value):
		stretch_limit_percent = _admit(value, stretch_limit_percent, 0.0, INF)
		_report(&"stretch_limit_percent")
## How hard each joint straightens.
## More turns a chain into a cable and then a rod, and takes longer to solve.
@export_range(0.0, 10000.0, 0.0001, "exp", "suffix:N·m/rad") var bend_stiffness: float = 0.0:
	set(value):
		bend_stiffness = _admit(value, bend_stiffness, 0.0, 10000.0)
		_report(&"bend_stiffness")
## Scale reels by resizing every link.
## Spool winds rope on to the head and pays it out, with its mass, as a winch does.
@export var reeling: Reeling = Reeling.SCALE:
	set(value):
		reeling = _admit_choice(value, reeling) as Reeling
		_report(&"reeling")
## Coulomb friction at contacts.
## At 0 the rope slides off anything; at 1 it stays on a 45° slope.
@export_range(0.0, 2.0, 0.0001) var surface_friction: float = 0.0:
	set(value):
		surface_friction = _admit(value, surface_friction, 0.0, 2.0)
		_report(&"surface_friction")
## Half the rope's thickness.
## A node rests this far from a wall.
@export_range(0.0, 1000.0, 0.0001, "suffix:px") var radius: float = 2.0:
	set(value):
		radius = _admit(value, radius, 0.0, 1000.0)
		_report(&"radius")
## What touches obstacles.
## Links lets nothing through; Nodes is cheaper, but thin things slip between nodes.
## Walls always hold.
@export var collide: Collide = Collide.LINKS:
	set(value):
		collide = _admit_choice(value, collide) as Collide
		_report(&"collide")
## Parts into which each step is cut.
## More is more exact and keeps Classic stable; the cost grows in proportion.
@export_range(1.0, 1024.0, 1.0, "exp") var substeps: int = 1:
	set(value):
		substeps = int(_admit(value, substeps, 1.0, 1024.0))
		_report(&"substeps")
## Sweeps along the rope in each Verlet substep.
## More stretches less; the cost grows in proportion.
@export_range(1.0, 1024.0, 1.0, "exp") var iterations: int = 8:
	set(value):
		iterations = int(_admit(value, iterations, 1.0, 1024.0))
		_report(&"iterations")
## In each step a ball closes its gap to the one ahead by one part in this many.
## More makes a lazier tail.
@export_range(1.0, 100.0, 0.0001, "exp") var follow_lag: float = 1.0:
	set(value):
		follow_lag = _admit(value, follow_lag, 1.0, 100.0)
		_report(&"follow_lag")
## How far the head of a Follow rope stays from its target.
@export_range(0.0, 10000.0, 0.0001, "suffix:px") var follow_distance: float = 0.0:
	set(value):
		follow_distance = _admit(value, follow_distance, 0.0, 10000.0)
		_report(&"follow_distance")
## Pulls each link toward its rest direction.
## It is the frequency of the slowest sway with no gravity, so more holds the shape more firmly.
@export_range(0.0, 30.0, 0.0001, "exp", "suffix:1/s") var shape_hz: float = 0.0:
	set(value):
		shape_hz = _admit(value, shape_hz, 0.0, 30.0)
		_report(&"shape_hz")
## How soon that sway dies.
## At 1 the rope returns to its shape without passing it.
@export_range(0.0, 10.0, 0.0001) var shape_damping: float = 0.3:
	set(value):
		shape_damping = _admit(value, shape_damping, 0.0, 10.0)
		_report(&"shape_damping")
## A joint stops this far from its rest angle, so a limp tail curls and never kinks.
## 0 is off.
@export_range(0.0, 180.0, 0.0001, "exp", "suffix:°") var max_bend_degrees: float = 0.0:
	set(value):
		max_bend_degrees = _admit(value, max_bend_degrees, 0.0, 180.0)
		_report(&"max_bend_degrees")
## The share of its root's move that the rope is given for nothing.
## At 1 a dash does not disturb it.
@export_range(0.0, 1.0, 0.0001) var inherit_motion: float = 0.0:
	set(value):
		inherit_motion = _admit(value, inherit_motion, 0.0, 1.0)
		_report(&"inherit_motion")
## A root that jumps further than this in one step takes the rope along, as a respawn should.
## 0 is off.
@export_range(0.0, 1000.0, 0.0001, "or_greater", "exp", "suffix:px") var teleport_distance: float = 0.0:
	set(value):
		teleport_distance = _admit(value, teleport_distance, 0.0, INF)
		_report(&"teleport_distance")
## Multiplies gravity for the rope's own mass.
## Less makes hair float, and below 0 it rises.
@export_range(-10.0, 10.0, 0.0001) var gravity_scale: float = 1.0:
	set(value):
		gravity_scale = _admit(value, gravity_scale, -10.0, 10.0)
		_report(&"gravity_scale")
## Against water.
## Below 1 the rope floats in a zone of water, and outside a zone it does nothing.
@export_range(0.001, 1000.0, 0.0001, "exp") var relative_density: float = 1.1:
	set(value):
		relative_density = _admit(value, relative_density, 0.001, 1000.0)
		_report(&"relative_density")
## A Spool winch stalls at this pull, and slips above it, reeling or not.
## 0 is off.
@export_range(0.0, 100000.0, 0.0001, "or_greater", "exp", "suffix:N") var reel_force: float = 0.0:
	set(value):
		reel_force = _admit(value, reel_force, 0.0, INF)
		_report(&"reel_force")
## Reeling in stops at this length of the whole rope.
## 0 is off.
@export_range(0.0, 2000.0, 0.0001, "or_greater", "exp", "suffix:px") var min_length: float = 0.0:
	set(value):
		min_length = _admit(value, min_length, 0.0, INF)
		_report(&"min_length")
## Paying out stops at this length of the whole rope.
## 0 is off.
@export_range(0.0, 5000.0, 0.0001, "or_greater", "exp", "suffix:px") var max_length: float = 0.0:
	set(value):
		max_length = _admit(value, max_length, 0.0, INF)
		_report(&"max_length")
## Downward acceleration.
## More gives a quicker, tauter swing; below 0 the rope floats up.
@export_range(-100000.0, 100000.0, 0.0001, "suffix:px/s²") var gravity: float = 981.0:
	set(value):
		gravity = _admit(value, gravity, -100000.0, 100000.0)
		_report(&"gravity")
## Speed of the air, to the right.
## It pushes through air friction, so it does nothing when that is 0.
@export_range(-100000.0, 100000.0, 0.0001, "suffix:px/s") var wind: float = 0.0:
	set(value):
		wind = _admit(value, wind, -100000.0, 100000.0)
		_report(&"wind")
## How far the wind wavers to either side of its speed.
## Gusts travel, so a field ripples.
@export_range(0.0, 100000.0, 0.0001, "suffix:px/s") var gust: float = 0.0:
	set(value):
		gust = _admit(value, gust, 0.0, 100000.0)
		_report(&"gust")
## About how long a gust takes to pass.
@export_range(0.01, 10000.0, 0.0001, "exp", "suffix:s") var gust_seconds: float = 2.0:
	set(value):
		gust_seconds = _admit(value, gust_seconds, 0.01, 10000.0)
		_report(&"gust_seconds")
## About how wide a gust is.
## Ropes that are nearer together than this sway together.
@export_range(0.001, 10000000.0, 0.0001, "exp", "suffix:px") var gust_size: float = 300.0:
	set(value):
		gust_size = _admit(value, gust_size, 0.001, 10000000.0)
		_report(&"gust_size")
## Ropes keep off themselves and each other, so that they pile up.
## It costs time wherever they touch.
@export var self_collision: bool = false:
	set(value):
		self_collision = _admit_choice(value, self_collision)
		_report(&"self_collision")
## Fixed steps a second, whatever the frame rate.
## More keeps quick motion alive; the cost grows in proportion.
@export_range(10.0, 2000.0, 0.0001, "exp", "suffix:1/s") var step_hz: float = 60.0:
	set(value):
		step_hz = _admit(value, step_hz, 10.0, 2000.0)
		_report(&"step_hz")
## Turns pixels into metres wherever newtons or joules appear.
@export_range(0.01, 100000.0, 0.0001, "exp", "suffix:px/m") var pixels_per_metre: float = 100.0:
	set(value):
		pixels_per_metre = _admit(value, pixels_per_metre, 0.01, 100000.0)
		_report(&"pixels_per_metre")
## Multiplies [member node_mass]. In each point, x is a share of the length and y the factor there.
@export var node_mass_curve := PackedVector2Array():
	set(value):
		node_mass_curve = _admit_curve(value, node_mass_curve, 0.001)
		_report(&"node_mass_curve")
## Multiplies [member radius]. In each point, x is a share of the length and y the factor there.
@export var radius_curve := PackedVector2Array():
	set(value):
		radius_curve = _admit_curve(value, radius_curve, 0.0)
		_report(&"radius_curve")
## Multiplies [member air_friction]. In each point, x is a share of the length and y the factor there.
@export var air_friction_curve := PackedVector2Array():
	set(value):
		air_friction_curve = _admit_curve(value, air_friction_curve, 0.0)
		_report(&"air_friction_curve")
## Multiplies [member bend_stiffness]. In each point, x is a share of the length and y the factor there.
@export var bend_stiffness_curve := PackedVector2Array():
	set(value):
		bend_stiffness_curve = _admit_curve(value, bend_stiffness_curve, 0.0)
		_report(&"bend_stiffness_curve")
## Multiplies [member shape_hz]. In each point, x is a share of the length and y the factor there.
@export var shape_hz_curve := PackedVector2Array():
	set(value):
		shape_hz_curve = _admit_curve(value, shape_hz_curve, 0.0)
		_report(&"shape_hz_curve")
#endregion

## Counts changes to the properties above.
var revision := 0

## The values that the tuning last gave.
var _tuned := {}
var _reported_revision := 0


## For the add-on: the values of [constant AIR_KEYS].
func get_air() -> Array:
	return [gravity, wind, gust, gust_seconds, gust_size]


## What a tuning sets is shown, but is neither edited nor saved here.
func _validate_property(property: Dictionary) -> void:
	if tuning != null and property.name in Tuning.KEYS:
		property.usage = (property.usage | PROPERTY_USAGE_READ_ONLY) & ~PROPERTY_USAGE_STORAGE


## Sets only the keys that have changed, so that one that a script has set lasts until then.
func _follow_tuning() -> void:
	if tuning == null:
		return
	var values := tuning.get_values(preset_rope)
	for key in overrides:
		if key in Tuning.KEYS:
			values[key] = overrides[key]
		else:
			push_error("%s: overrides has the unknown key '%s'" % [name, key])
	for key: String in values:
		if not is_same(values[key], _tuned.get(key)):
			set(key, values[key])
	_tuned = values


## Called when a key has a new value.
func _retune(_key: StringName) -> void:
	pass


func _report(key: StringName) -> void:
	if revision != _reported_revision:
		_reported_revision = revision
		_retune(key)


## Returns [param value], or [param old] if that is no valid curve.
func _admit_curve(value: PackedVector2Array, old: PackedVector2Array, least: float) -> PackedVector2Array:
	return _admit_choice(Tuning.checked_curve(value, old, least), old)


## Returns [param value] clamped, or [param old] if it is NaN, and counts any change in [member revision].
func _admit(value: float, old: float, least: float, most: float) -> float:
	if is_nan(value):
		push_error("%s: a physics property cannot be NaN" % name)
		return old
	value = clampf(value, least, most)
	revision += int(value != old)
	return value


func _admit_choice(value: Variant, old: Variant) -> Variant:
	revision += int(value != old)
	return value
