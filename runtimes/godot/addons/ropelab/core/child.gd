@tool
extends RefCounted
## What the children of a rope have in common.

@warning_ignore_start("unsafe_method_access")


## A resting rope does not look at its children, so each tells it of a new value.
static func report_change(child: Node) -> void:
	var rope := child.get_parent()
	if rope != null and rope.has_method(&"get_binding") and rope.get_binding() != null:
		rope.get_binding().change_holds()
