@tool
extends RefCounted
## In the editor: plays a rope from its start whenever it, or what holds it, is changed.

const Binding := preload("binding.gd")
const Settings := preload("../tuning_2d.gd")
const World := preload("../world_2d.gd")

## Physics frames between looks for a change.
const CHECK_EVERY := 6

var _rope: Settings
var _binding: Binding
var _seen := []


func _init(rope: Settings, binding: Binding) -> void:
	_rope = rope
	_binding = binding


## A sentence for each physics key that a node uses and the script solver lacks.
static func what_tuning_needs_extension(node: Settings) -> PackedStringArray:
	var uses: Dictionary[String, bool] = {
		"It has no Classic, Verlet or Follow solver, so its own stands in.":
		node.solver in [Settings.Solver.CLASSIC, Settings.Solver.VERLET, Settings.Solver.FOLLOW],
		"It has no bend limit.": node.max_bend_degrees > 0.0,
		"It has no stretch limit.": node.stretch_limit_percent > 0.0,
		"It has no Spool, so reeling resizes every link.": node.reeling == Settings.Reeling.SPOOL,
		"It has no self collision.": node.self_collision,
	}
	return PackedStringArray(uses.keys().filter(func(sentence: String) -> bool: return uses[sentence]))


## The same for everything that a rope uses.
static func what_needs_extension(rope: Settings) -> PackedStringArray:
	var has_offset := func(end: String) -> bool:
		var target: Variant = rope.get(end + "_target")
		var body := target as RigidBody2D if is_instance_valid(target) else null
		return body != null and not body.lock_rotation and rope.get(end + "_offset") != Vector2.ZERO
	var sentences := what_tuning_needs_extension(rope)
	if has_offset.call("start") or has_offset.call("end"):
		sentences.append("Its ropes do not turn a body.")
	return sentences


func update() -> void:
	if Engine.get_physics_frames() % CHECK_EVERY != 0:
		return
	var world := World.above(_rope)
	var seen := _describe(_rope) + (_describe(world) if world != null else [])
	for node: Variant in _rope.get_children() + [_rope.get(&"start_target"), _rope.get(&"end_target")]:
		if is_instance_valid(node) and node is Node2D:
			seen += _describe(node)
	if seen == _seen:
		return
	_seen = seen
	_rope.update_configuration_warnings()
	_rope.queue_redraw()
	if world != null:
		# One restart serves all of its ropes.
		if world.simulation.made_in_frame != Engine.get_physics_frames() or _binding.simulation == null:
			world.restart()
	else:
		_binding.leave()
		_rope.call(&"join_world")


## A node's place, and a digest of each property that its script exports.
func _describe(node: Node2D) -> Array:
	var values := []
	for property in node.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.usage & PROPERTY_USAGE_EDITOR:
			values.append(node.get(property.name))
	return [node.global_transform, values.hash()]
