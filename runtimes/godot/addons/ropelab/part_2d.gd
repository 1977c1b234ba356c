@tool
class_name RopelabPart2D
extends Node2D
## Goes where one of a preset's bodies, its loose weights or its player goes, and so do its children.
##
## The extension simulates these itself, in the [RopelabWorld2D] above. Freeing the node removes the thing.
## With the script solver there is no such thing, and the node is hidden.

@warning_ignore_start("unsafe_method_access")

const Part := preload("core/part.gd")
const Simulation := preload("core/simulation.gd")
const World := preload("world_2d.gd")

@export var kind := Part.Kind.BODY
## Its place in the preset's list of bodies or of weights.
@export var number := 0
## How far it reaches from its origin. The level is read this far round it.
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var reach := 32.0

var _part: Part
var _simulation: Simulation


func _ready() -> void:
	join_world()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _part != null:
		_part.remove()
		_simulation.remove(_part)


## Finds its thing in a world that has just started. The world calls this.
func join_world() -> void:
	var world := World.above(self)
	if _part != null:
		_simulation.remove(_part)
	_part = null
	if world != null and world.simulation.is_native:
		_simulation = world.simulation
		_part = Part.new(self, _simulation.engine, kind, number, reach)
		_simulation.add_part(_part)
	# Not by [member visible], which the editor would save.
	RenderingServer.canvas_item_set_visible(get_canvas_item(), visible and _part != null and _part.is_there)


## Strikes a body at a global point, with an impulse in kg·px/s.
func apply_impulse(impulse: Vector2, at: Vector2) -> void:
	if _part != null and _part.is_there and kind == Part.Kind.BODY:
		_part.engine.push_body(number, impulse, at)


## Puts a steady force in newtons on a body or a weight, in place of its last. Only a body takes a torque, in N·m.
func set_force(force: Vector2, torque := 0.0) -> void:
	if _part == null or not _part.is_there:
		return
	if kind == Part.Kind.BODY:
		_part.engine.set_body_force(number, force, torque)
	elif kind == Part.Kind.WEIGHT:
		_part.engine.set_weight_force(number, force)
