@tool
class_name RopelabField2D
extends RopelabLook2D
## Grass, reeds or hanging moss: many small strands along a line, which sway in gusts and part for bodies that move.
##
## Its physics keys are those of every blade. It starts with a tuning for grass at the scale of 16 px tiles.
## Blades that are far off screen are not simulated.

const Engines := preload("core/engines.gd")
const Patch := preload("core/patch.gd")
const Preview := preload("core/preview.gd")
const Screen := preload("core/screen.gd")
const Simulation := preload("core/simulation.gd")

const MAX_BLADES := 50_000
## Blades are woken, paused and drawn in patches of this many.
const PATCH_BLADES := 64
const GRASS := {
	"accuracy": Accuracy.FAST,
	"node_mass": 0.002,
	"air_friction": 0.02,
	"stiffness": 100.0,
	"radius": 1.0,
	"bounce_percent": 0.0,
	"shape_hz": 3.0,
	"shape_damping": 0.15,
	"gravity_scale": 0.05,
	"gust": 200.0,
	"gust_size": 160.0,
}

@export_group("Blades")
## The line on which the blades stand, in this node's own space.
@export var path := PackedVector2Array([Vector2.ZERO, Vector2(400.0, 0.0)]):
	set(value):
		path = value
		_replant()
## The mean distance from one blade to the next.
@export_range(0.5, 100.0, 0.1, "or_greater", "suffix:px") var spacing := 4.0:
	set(value):
		spacing = value
		_replant()
## The shape of a blade, from its root, with a node on each point. Every other blade or so is its mirror image.
@export
var blade := PackedVector2Array([Vector2.ZERO, Vector2(0, -6), Vector2(1, -12), Vector2(3, -17), Vector2(6, -21)]):
	set(value):
		blade = value
		_replant()
## A blade is up to this share larger or smaller.
@export_range(0.0, 0.9, 0.01) var size_variation := 0.3:
	set(value):
		size_variation = clampf(value, 0.0, 0.9)
		_replant()
## A blade leans by up to this much to either side.
@export_range(0.0, 180.0, 0.1, "suffix:°") var lean_variation := 12.0:
	set(value):
		lean_variation = value
		_replant()
## Another number gives other sizes and leans.
@export var random_seed := 0:
	set(value):
		random_seed = value
		_replant()
## A blade fades from [member colour] at its root to this at its tip.
@export var tip_colour := Color(0.62, 0.82, 0.35):
	set(value):
		tip_colour = value
		_restyle()
## The blades part for the characters, rigid bodies and animatable bodies on these layers, and never hold them back.
@export_flags_2d_physics var collision_mask := 1:
	set(value):
		collision_mask = value
		_retune(&"collision_mask")

var _simulation: Simulation
var _patches: Array[Patch] = []
var _screen := Screen.new()
var _is_planted := false


func _init() -> void:
	process_physics_priority = Simulation.PRIORITY
	colour = Color(0.16, 0.42, 0.2)
	var grass := Tuning.new()
	for key: String in GRASS:
		grass.set(key, GRASS[key])
	grass.radius_curve = [Vector2(0.0, 1.0), Vector2(1.0, 0.3)]
	tuning = grass
	set_notify_transform(true)


func _ready() -> void:
	_plant()
	if not Engine.is_editor_hint():
		Engines.warn(self, _get_configuration_warnings())


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_ENTER_TREE:
			_screen = Screen.new()
			_restyle()
		NOTIFICATION_PREDELETE:
			for patch in _patches:
				patch.leave()


func _physics_process(delta: float) -> void:
	if not _is_planted:
		_plant()
	if Screen.is_seen_by_cameras(self):
		_screen.look(self)
	if _screen.has_moved():
		for patch in _patches:
			patch.follow(_screen)
	if not _simulation.ropes.is_empty():
		_simulation.tick(delta)


func _process(_delta: float) -> void:
	if _simulation != null:
		_simulation.paint()


func _get_configuration_warnings() -> PackedStringArray:
	return Engines.warnings_for(Preview.what_tuning_needs_extension(self))


func get_blade_count() -> int:
	return (_patches.size() - 1) * PATCH_BLADES + _patches[-1].poses.size() if not _patches.is_empty() else 0


## Where each node of a blade is, in global px. Blades are numbered along [member path].
func get_blade_points(number: int) -> PackedVector2Array:
	if number < 0 or number >= get_blade_count():
		push_error("%s has %d blades, and so no blade %d" % [name, get_blade_count(), number])
		return []
	return _patches[floori(number / float(PATCH_BLADES))].get_points(number % PATCH_BLADES)


## For the add-on: what the blades have in common.
func get_surroundings() -> Array:
	var walls := PackedFloat64Array([-INF, INF, INF, -INF])
	return [walls, get_world_2d().space, collision_mask, &"", get_air() + [step_hz, pixels_per_metre, self_collision]]


func make_look() -> Look:
	var look := super()
	if texture == null:
		look.make_plain(colour, tip_colour)
	return look


func _retune(key: StringName) -> void:
	for patch in _patches:
		patch.retune(key not in AIR_KEYS)


func _restyle() -> void:
	for patch in _patches:
		patch.retune(false)


func _replant() -> void:
	_is_planted = false


func _plant() -> void:
	for patch in _patches:
		patch.leave()
		patch.canvas.free()
	_patches = []
	_is_planted = true
	_screen = Screen.new()
	_simulation = Simulation.new()
	_simulation.is_private = true
	_simulation.level.obstacles.is_for_foliage = true
	var poses := _find_poses()
	for first in range(0, poses.size(), PATCH_BLADES):
		_patches.append(Patch.new(self, _simulation, blade, poses.slice(first, first + PATCH_BLADES)))


## Where each blade stands, with its lean, its size and its mirroring.
func _find_poses() -> Array[Transform2D]:
	var poses: Array[Transform2D] = []
	var is_sound := (
		blade.size() > 1 and path.size() > 1 and spacing > 0.0 and is_finite(lean_variation + size_variation)
	)
	var length := 0.0
	for point in blade + path:
		is_sound = is_sound and point.is_finite()
	for i in path.size() - 1:
		length += path[i].distance_to(path[i + 1])
	if not is_sound or length / spacing > MAX_BLADES:
		var needs := "a finite path and blade of two points or more, and a spacing that gives at most %d blades"
		push_error("%s: a field needs %s" % [name, needs % MAX_BLADES])
		return poses
	var random := RandomNumberGenerator.new()
	random.seed = random_seed
	var count := roundi(length / spacing)
	var segment := 0
	var passed := 0.0
	for i in count:
		var distance := (i + random.randf_range(0.1, 0.9)) * length / count
		while segment + 2 < path.size() and passed + path[segment].distance_to(path[segment + 1]) < distance:
			passed += path[segment].distance_to(path[segment + 1])
			segment += 1
		var size := 1.0 + size_variation * random.randf_range(-1.0, 1.0)
		var lean := deg_to_rad(lean_variation) * random.randf_range(-1.0, 1.0)
		var at := path[segment].move_toward(path[segment + 1], distance - passed)
		poses.append(Transform2D(lean, Vector2(size if random.randf() < 0.5 else -size, size), 0.0, at))
	return poses
