@tool
extends "hold.gd"
## A mouse or a finger that has hold of a node. It gives way to any later one in its simulation.

@warning_ignore_start("unsafe_method_access")

var at: Vector2

var _node: int


func _init(node: int, start: Vector2) -> void:
	_node = node
	at = start


func before_step(_seconds: float) -> bool:
	if _has_pointer():
		engine.move_pointer(at)
	return _has_pointer()


func include_goal(bounds: Rect2) -> Rect2:
	return bounds.expand(at)


func save_state() -> Dictionary:
	return {"pointer": true}


func _attach(_saved: Dictionary) -> void:
	simulation.pointer_owner = get_instance_id()
	# A spool may have wound nodes in since the grab.
	engine.grab_node(rope, mini(_node, engine.get_node_count(rope) - 1), at)


func _detach(is_in_engine: bool) -> void:
	if is_in_engine and _has_pointer():
		engine.let_go()


func _has_pointer() -> bool:
	return simulation.pointer_owner == get_instance_id()
