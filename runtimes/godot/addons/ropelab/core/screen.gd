@tool
extends RefCounted
## Which parts of a level are near what the game's cameras show.

## A rope goes on when it is within this many screens of the edge of one, and is paused beyond [constant FAR].
const NEAR := 0.5
const FAR := 1.0
## A camera may move by this many screens before paused ropes are looked at again.
const STRIDE := 0.125

## What each viewport shows, in global px. It is empty if there is no camera to go by.
var _views: Array[Rect2] = []
var _swept: Array[Rect2] = []
var _has_swept := false


## Finds every viewport that shows a node's level.
func look(node: Node2D) -> void:
	_views = []
	if Engine.is_editor_hint() or not node.is_inside_tree():
		return
	var is_filmed := false
	# Godot keeps its viewports in this group. A split screen has several on one level.
	for viewport: Viewport in node.get_tree().get_nodes_in_group(&"_viewports"):
		if viewport.find_world_2d() == node.get_world_2d():
			is_filmed = is_filmed or viewport.get_camera_2d() != null
			_views.append(viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect())
	if not is_filmed:
		_views = []


func has_camera() -> bool:
	return not _views.is_empty()


## Whether the views have changed much since this last returned true.
func has_moved() -> bool:
	var is_covered := _has_swept and _views.size() == _swept.size()
	_has_swept = true
	for i in _views.size() if is_covered else 0:
		is_covered = is_covered and _swept[i].encloses(_views[i])
	if not is_covered:
		_swept.assign(_views.map(_grown.bind(STRIDE)))
	return not is_covered


## Whether a rectangle is within so many screens of any view. With no camera, everything is.
func is_within(rect: Rect2, screens: float) -> bool:
	for view in _views:
		if _grown(view, screens).intersects(rect, true):
			return true
	return _views.is_empty()


## A camera does not move what is in a [CanvasLayer].
static func is_seen_by_cameras(node: Node2D) -> bool:
	return node.is_inside_tree() and node.get_canvas_layer_node() == null


func _grown(view: Rect2, screens: float) -> Rect2:
	return Rect2(view.position - view.size * screens, view.size * (1.0 + 2.0 * screens))
