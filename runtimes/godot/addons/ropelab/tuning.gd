@tool
class_name RopelabTuning
extends Resource
## The physics of a ropelab preset, for any number of ropes to share.
##
## Exporting again rewrites its file, and a game that was started from the editor takes the new values at once.

## [method watch] could not read its file. The old values stay in force.
signal watch_failed(why: String)

#region Generated from the parameter table by runtimes/generate; do not edit.
enum Solver { IMPLICIT, CLASSIC, VERLET, FOLLOW, PORTABLE }
enum Accuracy { FAST, FINE }
enum Spring { SPRING, ELASTIC }
enum Reeling { SCALE, SPOOL }
enum Collide { LINKS, NODES, OFF }

const MAX_CURVE_POINTS := 12
const MAX_CURVE_FACTOR := 100.0
const KEYS: Array[String] = [
	"solver",
	"accuracy",
	"node_mass",
	"air_friction",
	"spring_equilibrium",
	"bounce_percent",
	"tear_distance",
	"stiffness",
	"spring",
	"spring_damping",
	"tear_force",
	"stretch_limit_percent",
	"bend_stiffness",
	"reeling",
	"surface_friction",
	"radius",
	"collide",
	"substeps",
	"iterations",
	"follow_lag",
	"follow_distance",
	"shape_hz",
	"shape_damping",
	"max_bend_degrees",
	"inherit_motion",
	"teleport_distance",
	"gravity_scale",
	"relative_density",
	"reel_force",
	"min_length",
	"max_length",
	"gravity",
	"wind",
	"gust",
	"gust_seconds",
	"gust_size",
	"self_collision",
	"step_hz",
	"pixels_per_metre",
	"node_mass_curve",
	"radius_curve",
	"air_friction_curve",
	"bend_stiffness_curve",
	"shape_hz_curve",
]
#endregion

## Seconds between looks at its own file.
const CHECK_EVERY := 0.25
const LIVE_LINK := &"RopelabLiveLink"

#region Generated from the parameter table by runtimes/generate; do not edit.
## How the rope is stepped.
## Implicit holds at any setting, Classic is the textbook spring chain, Verlet is what most plug-ins use,
## Follow trails with no forces, and Portable exports as one file of source.
@export var solver: Solver = Solver.IMPLICIT:
	set(value):
		solver = _admit_choice(value, solver) as Solver
		emit_changed()
## Fine keeps quick motion alive and finds the true peak of a shock.
## Fast smooths both away, and costs less in quick motion.
@export var accuracy: Accuracy = Accuracy.FINE:
	set(value):
		accuracy = _admit_choice(value, accuracy) as Accuracy
		emit_changed()
## Mass of every node.
## A heavier rope stretches further and swings for longer.
@export_range(0.0001, 10000.0, 0.0001, "exp", "suffix:kg") var node_mass: float = 0.05:
	set(value):
		node_mass = _admit(value, node_mass, 0.0001, 10000.0)
		emit_changed()
## Air drag on each node.
## More makes the rope settle sooner, until it moves as if under water.
@export_range(0.0, 10000.0, 0.0001, "exp", "suffix:kg/s") var air_friction: float = 0.02:
	set(value):
		air_friction = _admit(value, air_friction, 0.0, 10000.0)
		emit_changed()
## Rest length of one link.
## More makes the rope longer; at 0 only its load holds it open.
@export_range(0.0, 10000.0, 0.0001, "suffix:px") var spring_equilibrium: float = 20.0:
	set(value):
		spring_equilibrium = _admit(value, spring_equilibrium, 0.0, 10000.0)
		emit_changed()
## Share of its speed that a node keeps when it hits a wall or an obstacle head on.
@export_range(0.0, 100.0, 0.0001, "suffix:%") var bounce_percent: float = 50.0:
	set(value):
		bounce_percent = _admit(value, bounce_percent, 0.0, 100.0)
		emit_changed()
## A link longer than this tears.
## The nearer it is to the equilibrium, the weaker the rope.
## 0 is off.
@export_range(0.0, 500.0, 0.0001, "or_greater", "exp", "suffix:px") var tear_distance: float = 0.0:
	set(value):
		tear_distance = _admit(value, tear_distance, 0.0, INF)
		emit_changed()
## How hard one link resists stretching.
## Classic needs more substeps as it rises, and Verlet more iterations.
@export_range(0.001, 100000000.0, 0.0001, "exp", "suffix:N/m") var stiffness: float = 10000.0:
	set(value):
		stiffness = _admit(value, stiffness, 0.001, 100000000.0)
		emit_changed()
## A Spring link pulls and pushes.
## An Elastic link pulls when too long and otherwise goes slack.
@export var spring: Spring = Spring.SPRING:
	set(value):
		spring = _admit_choice(value, spring) as Spring
		emit_changed()
## Drag along each link.
## More stills bouncing along the rope without slowing its swing.
@export_range(0.0, 1000000.0, 0.0001, "exp", "suffix:kg/s") var spring_damping: float = 0.0:
	set(value):
		spring_damping = _admit(value, spring_damping, 0.0, 1000000.0)
		emit_changed()
## A link under more tension than this tears.
## It suits stiff ropes, which barely lengthen.
## 0 is off.
@export_range(0.0, 100000.0, 0.0001, "or_greater", "exp", "suffix:N") var tear_force: float = 0.0:
	set(value):
		tear_force = _admit(value, tear_force, 0.0, INF)
		emit_changed()
## A link stops dead this far past its rest length, as if a cord ran beside its spring.
## It does nothing at an equilibrium of 0.
## 0 is off.
@export_range(0.0, 500.0, 0.0001, "or_greater", "exp", "suffix:%") var stretch_limit_percent: float = 0.0:
	set(value):
		stretch_limit_percent = _admit(value, stretch_limit_percent, 0.0, INF)
		emit_changed()
## How hard each joint straightens.
## More turns a chain into a cable and then a rod, and takes longer to solve.
@export_range(0.0, 10000.0, 0.0001, "exp", "suffix:N·m/rad") var bend_stiffness: float = 0.0:
	set(value):
		bend_stiffness = _admit(value, bend_stiffness, 0.0, 10000.0)
		emit_changed()
## Scale reels by resizing every link.
## Spool winds rope on to the head and pays it out, with its mass, as a winch does.
@export var reeling: Reeling = Reeling.SCALE:
	set(value):
		reeling = _admit_choice(value, reeling) as Reeling
		emit_changed()
## Coulomb friction at contacts.
## At 0 the rope slides off anything; at 1 it stays on a 45° slope.
@export_range(0.0, 2.0, 0.0001) var surface_friction: float = 0.0:
	set(value):
		surface_friction = _admit(value, surface_friction, 0.0, 2.0)
		emit_changed()
## Half the rope's thickness.
## A node rests this far from a wall.
@export_range(0.0, 1000.0, 0.0001, "suffix:px") var radius: float = 2.0:
	set(value):
		radius = _admit(value, radius, 0.0, 1000.0)
		emit_changed()
## What touches obstacles.
## Links lets nothing through; Nodes is cheaper, but thin things slip between nodes.
## Walls always hold.
@export var collide: Collide = Collide.LINKS:
	set(value):
		collide = _admit_choice(value, collide) as Collide
		emit_changed()
## Parts into which each step is cut.
## More is more exact and keeps Classic stable; the cost grows in proportion.
@export_range(1.0, 1024.0, 1.0, "exp") var substeps: int = 1:
	set(value):
		substeps = int(_admit(value, substeps, 1.0, 1024.0))
		emit_changed()
## Sweeps along the rope in each Verlet substep.
## More stretches less; the cost grows in proportion.
@export_range(1.0, 1024.0, 1.0, "exp") var iterations: int = 8:
	set(value):
		iterations = int(_admit(value, iterations, 1.0, 1024.0))
		emit_changed()
## In each step a ball closes its gap to the one ahead by one part in this many.
## More makes a lazier tail.
@export_range(1.0, 100.0, 0.0001, "exp") var follow_lag: float = 1.0:
	set(value):
		follow_lag = _admit(value, follow_lag, 1.0, 100.0)
		emit_changed()
## How far the head of a Follow rope stays from its target.
@export_range(0.0, 10000.0, 0.0001, "suffix:px") var follow_distance: float = 0.0:
	set(value):
		follow_distance = _admit(value, follow_distance, 0.0, 10000.0)
		emit_changed()
## Pulls each link toward its rest direction.
## It is the frequency of the slowest sway with no gravity, so more holds the shape more firmly.
@export_range(0.0, 30.0, 0.0001, "exp", "suffix:1/s") var shape_hz: float = 0.0:
	set(value):
		shape_hz = _admit(value, shape_hz, 0.0, 30.0)
		emit_changed()
## How soon that sway dies.
## At 1 the rope returns to its shape without passing it.
@export_range(0.0, 10.0, 0.0001) var shape_damping: float = 0.3:
	set(value):
		shape_damping = _admit(value, shape_damping, 0.0, 10.0)
		emit_changed()
## A joint stops this far from its rest angle, so a limp tail curls and never kinks.
## 0 is off.
@export_range(0.0, 180.0, 0.0001, "exp", "suffix:°") var max_bend_degrees: float = 0.0:
	set(value):
		max_bend_degrees = _admit(value, max_bend_degrees, 0.0, 180.0)
		emit_changed()
## The share of its root's move that the rope is given for nothing.
## At 1 a dash does not disturb it.
@export_range(0.0, 1.0, 0.0001) var inherit_motion: float = 0.0:
	set(value):
		inherit_motion = _admit(value, inherit_motion, 0.0, 1.0)
		emit_changed()
## A root that jumps further than this in one step takes the rope along, as a respawn should.
## 0 is off.
@export_range(0.0, 1000.0, 0.0001, "or_greater", "exp", "suffix:px") var teleport_distance: float = 0.0:
	set(value):
		teleport_distance = _admit(value, teleport_distance, 0.0, INF)
		emit_changed()
## Multiplies gravity for the rope's own mass.
## Less makes hair float, and below 0 it rises.
@export_range(-10.0, 10.0, 0.0001) var gravity_scale: float = 1.0:
	set(value):
		gravity_scale = _admit(value, gravity_scale, -10.0, 10.0)
		emit_changed()
## Against water.
## Below 1 the rope floats in a zone of water, and outside a zone it does nothing.
@export_range(0.001, 1000.0, 0.0001, "exp") var relative_density: float = 1.1:
	set(value):
		relative_density = _admit(value, relative_density, 0.001, 1000.0)
		emit_changed()
## A Spool winch stalls at this pull, and slips above it, reeling or not.
## 0 is off.
@export_range(0.0, 100000.0, 0.0001, "or_greater", "exp", "suffix:N") var reel_force: float = 0.0:
	set(value):
		reel_force = _admit(value, reel_force, 0.0, INF)
		emit_changed()
## Reeling in stops at this length of the whole rope.
## 0 is off.
@export_range(0.0, 2000.0, 0.0001, "or_greater", "exp", "suffix:px") var min_length: float = 0.0:
	set(value):
		min_length = _admit(value, min_length, 0.0, INF)
		emit_changed()
## Paying out stops at this length of the whole rope.
## 0 is off.
@export_range(0.0, 5000.0, 0.0001, "or_greater", "exp", "suffix:px") var max_length: float = 0.0:
	set(value):
		max_length = _admit(value, max_length, 0.0, INF)
		emit_changed()
## Downward acceleration.
## More gives a quicker, tauter swing; below 0 the rope floats up.
@export_range(-100000.0, 100000.0, 0.0001, "suffix:px/s²") var gravity: float = 981.0:
	set(value):
		gravity = _admit(value, gravity, -100000.0, 100000.0)
		emit_changed()
## Speed of the air, to the right.
## It pushes through air friction, so it does nothing when that is 0.
@export_range(-100000.0, 100000.0, 0.0001, "suffix:px/s") var wind: float = 0.0:
	set(value):
		wind = _admit(value, wind, -100000.0, 100000.0)
		emit_changed()
## How far the wind wavers to either side of its speed.
## Gusts travel, so a field ripples.
@export_range(0.0, 100000.0, 0.0001, "suffix:px/s") var gust: float = 0.0:
	set(value):
		gust = _admit(value, gust, 0.0, 100000.0)
		emit_changed()
## About how long a gust takes to pass.
@export_range(0.01, 10000.0, 0.0001, "exp", "suffix:s") var gust_seconds: float = 2.0:
	set(value):
		gust_seconds = _admit(value, gust_seconds, 0.01, 10000.0)
		emit_changed()
## About how wide a gust is.
## Ropes that are nearer together than this sway together.
@export_range(0.001, 10000000.0, 0.0001, "exp", "suffix:px") var gust_size: float = 300.0:
	set(value):
		gust_size = _admit(value, gust_size, 0.001, 10000000.0)
		emit_changed()
## Ropes keep off themselves and each other, so that they pile up.
## It costs time wherever they touch.
@export var self_collision: bool = false:
	set(value):
		self_collision = _admit_choice(value, self_collision)
		emit_changed()
## Fixed steps a second, whatever the frame rate.
## More keeps quick motion alive; the cost grows in proportion.
@export_range(10.0, 2000.0, 0.0001, "exp", "suffix:1/s") var step_hz: float = 60.0:
	set(value):
		step_hz = _admit(value, step_hz, 10.0, 2000.0)
		emit_changed()
## Turns pixels into metres wherever newtons or joules appear.
@export_range(0.01, 100000.0, 0.0001, "exp", "suffix:px/m") var pixels_per_metre: float = 100.0:
	set(value):
		pixels_per_metre = _admit(value, pixels_per_metre, 0.01, 100000.0)
		emit_changed()
## Multiplies [member node_mass]. In each point, x is a share of the length and y the factor there.
@export var node_mass_curve := PackedVector2Array():
	set(value):
		node_mass_curve = _admit_curve(value, node_mass_curve, 0.001)
		emit_changed()
## Multiplies [member radius]. In each point, x is a share of the length and y the factor there.
@export var radius_curve := PackedVector2Array():
	set(value):
		radius_curve = _admit_curve(value, radius_curve, 0.0)
		emit_changed()
## Multiplies [member air_friction]. In each point, x is a share of the length and y the factor there.
@export var air_friction_curve := PackedVector2Array():
	set(value):
		air_friction_curve = _admit_curve(value, air_friction_curve, 0.0)
		emit_changed()
## Multiplies [member bend_stiffness]. In each point, x is a share of the length and y the factor there.
@export var bend_stiffness_curve := PackedVector2Array():
	set(value):
		bend_stiffness_curve = _admit_curve(value, bend_stiffness_curve, 0.0)
		emit_changed()
## Multiplies [member shape_hz]. In each point, x is a share of the length and y the factor there.
@export var shape_hz_curve := PackedVector2Array():
	set(value):
		shape_hz_curve = _admit_curve(value, shape_hz_curve, 0.0)
		emit_changed()
#endregion

## For each of the preset's ropes, the keys in which it differs from the rest.
@export_storage var rope_overrides := []:
	set(value):
		rope_overrides = value
		emit_changed()
## The preset's own text, from which a [RopelabWorld2D] starts the extension.
@export_storage var preset := ""
## A sentence for each thing in the preset that the script solver cannot do.
@export_storage var needs_extension := PackedStringArray()

var _link: Object
var _checked_at := 0.0
var _digest := ""


## Returns [param curve]. If that is not valid, it prints why and returns [param old].
static func checked_curve(curve: PackedVector2Array, old: PackedVector2Array, least: float) -> PackedVector2Array:
	if curve.size() > MAX_CURVE_POINTS:
		push_error("ropelab: a curve has at most %d points, and not %d" % [MAX_CURVE_POINTS, curve.size()])
		return old
	for i in curve.size():
		if not curve[i].is_finite():
			push_error("ropelab: point %d of a curve is %s" % [i, curve[i]])
			return old
	# Clamped, as a number is. The inspector adds a point as (0, 0), and could not add one that was refused.
	var checked := curve.duplicate()
	for i in checked.size():
		checked[i] = checked[i].clamp(
			Vector2(checked[i - 1].x if i > 0 else 0.0, least), Vector2(1.0, MAX_CURVE_FACTOR)
		)
	return checked


## Every key with its value, for the preset's rope at this place or for any other.
func get_values(preset_rope := -1) -> Dictionary:
	var values := {}
	for key in KEYS:
		values[key] = get(key)
	if preset_rope >= 0 and preset_rope < rope_overrides.size():
		values.merge(rope_overrides[preset_rope], true)
	return values


## The live link: takes the values of a preset's file now, and whenever the workbench saves it.
## It needs the extension. An empty path stops it.
func watch(path: String) -> void:
	_link = null
	if path.is_empty():
		return
	if not ClassDB.class_exists(LIVE_LINK):
		_fail("the live link needs the native extension; without it, export again to retune a running game")
		return
	_link = ClassDB.instantiate(LIVE_LINK)
	var fault: String = _link.call(&"watch", ProjectSettings.globalize_path(path))
	if not fault.is_empty():
		_fail("cannot watch %s: %s" % [path, fault])
	_call_in_each_frame(_poll_link)


## Starts taking new values from its own file, if the game is run from its project. A rope calls this.
func follow_own_file() -> void:
	var has_file := resource_path.ends_with(".tres") and FileAccess.file_exists(resource_path)
	if _digest.is_empty() and has_file and OS.has_feature("editor") and not Engine.is_editor_hint():
		_digest = FileAccess.get_md5(resource_path)
		_checked_at = Time.get_unix_time_from_system()
		_call_in_each_frame(_check_own_file)


func _call_in_each_frame(method: Callable) -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree != null and not tree.process_frame.is_connected(method):
		tree.process_frame.connect(method)


func _poll_link() -> void:
	var news: Variant = _link.call(&"poll") if _link != null else null
	if news is String:
		_fail(news)
	elif news is Dictionary:
		_take(news)


func _check_own_file() -> void:
	var now := Time.get_unix_time_from_system()
	if now < _checked_at + CHECK_EVERY or not FileAccess.file_exists(resource_path):
		return
	# A file's date is in whole seconds, so it cannot tell two quick saves apart.
	var is_recent := FileAccess.get_modified_time(resource_path) >= _checked_at - 2.0
	_checked_at = now
	if is_recent and FileAccess.get_md5(resource_path) != _digest:
		_digest = FileAccess.get_md5(resource_path)
		var fresh := ResourceLoader.load(resource_path, "", ResourceLoader.CACHE_MODE_IGNORE)
		if fresh != null and fresh.get_script() == get_script():
			var values := {}
			for key: String in KEYS + ["rope_overrides", "preset", "needs_extension"]:
				values[key] = fresh.get(key)
			_take(values)


func _take(values: Dictionary) -> void:
	set_block_signals(true)
	for key: String in values:
		set(key, values[key])
	set_block_signals(false)
	emit_changed()


func _fail(why: String) -> void:
	push_warning("ropelab: " + why)
	watch_failed.emit(why)


## Returns [param value] clamped, or [param old] if it is NaN.
func _admit(value: float, old: float, least: float, most: float) -> float:
	return old if is_nan(value) else clampf(value, least, most)


func _admit_curve(value: PackedVector2Array, old: PackedVector2Array, least: float) -> PackedVector2Array:
	return checked_curve(value, old, least)


func _admit_choice(value: Variant, _old: Variant) -> Variant:
	return value
