@tool
extends RefCounted
## Reading Godot's physics server directly, when that may have a thread of its own.

static var _is_threaded: bool = ProjectSettings.get_setting_with_override(&"physics/2d/run_on_separate_thread")


## Whether its spaces and bodies can be read now. With a thread, that is only during a physics frame.
static func is_readable() -> bool:
	return not _is_threaded or Engine.is_in_physics_frame()


## Changes wait in a queue for the thread, and a direct read does not see them. Any call with an answer empties it.
static func catch_up(space: RID) -> void:
	if _is_threaded and space.is_valid():
		PhysicsServer2D.space_is_active(space)
