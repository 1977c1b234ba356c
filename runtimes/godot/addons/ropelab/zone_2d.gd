@tool
class_name RopelabZone2D
extends Area2D
## Water or moving air, which lifts and drags the ropes inside its collision shapes.
##
## It acts on every rope and field, whatever their layers, and on a preset's own bodies. It does not act on Godot's
## bodies. It needs the extension.

const Engines := preload("core/engines.gd")

const GROUP := &"ropelab_zones"

## Counts changes to any zone.
static var revision := 0

## 0 is air and 1 is water. A rope floats if its [code]relative_density[/code] is less.
@export_range(0.0, 10.0, 0.001, "or_greater") var density := 1.0:
	set(value):
		density = value
		revision += 1
## The rate at which a rope inside takes on the velocity of [member flow].
@export_range(0.0, 100.0, 0.001, "or_greater", "suffix:1/s") var drag := 4.0:
	set(value):
		drag = value
		revision += 1
## The velocity of its water or air. It does not turn with the zone.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var flow := Vector2.ZERO:
	set(value):
		flow = value
		revision += 1


func _init() -> void:
	add_to_group(GROUP)
	set_notify_transform(true)


func _ready() -> void:
	if not Engine.is_editor_hint():
		Engines.warn(self, _get_configuration_warnings())


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE, NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_CHILD_ORDER_CHANGED:
			revision += 1


func _get_configuration_warnings() -> PackedStringArray:
	return Engines.warnings_for(["The script solver has no zones."])
