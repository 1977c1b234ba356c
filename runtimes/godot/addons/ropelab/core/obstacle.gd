@tool
extends RefCounted
## One collision shape of the level, kept in step with the engine's obstacles for it.

## The engine has new obstacles for it.
signal made

@warning_ignore_start("unsafe_method_access")

const Driver := preload("../driver_2d.gd")
const Engines := preload("engines.gd")
const Outline := preload("outline.gd")
const Placing := preload("placing.gd")

## What the level knows it by.
var key: Vector3i
## What it moves with: its own node, its tile map, or null for a body that only the physics server has.
var frame: Node2D
## The frame's global transform when it was last read.
var frame_pose := Transform2D.IDENTITY
## The shape's transform within the frame.
var local := Transform2D.IDENTITY
var has_frame := false
var description := []
## How many cells and groups have it.
var users := 0
## The driver of the preset that moves it, if the engine runs that.
var driver: Driver
## The body that it is part of, if any.
var body: RID
## The engine's obstacles for it.
var ids := PackedInt64Array()

var _engine: Object
var _stretch := Transform2D.IDENTITY
var _outlines: Array[Outline] = []
var _is_soft := false


func _init(engine: Object, new_key: Vector3i, new_frame: Node2D) -> void:
	key = new_key
	_engine = engine
	frame = new_frame
	has_frame = frame != null


## Makes the engine match a shape, unless it does already.
func describe(new_description: Array, new_local: Transform2D, is_soft: bool) -> void:
	if new_description != description or is_soft != _is_soft:
		remove()
		_is_soft = is_soft
		description = new_description
	elif new_local.is_equal_approx(local):
		return
	local = new_local
	follow()


## Follows a frame that has moved or gone. Returns whether its body may now have other shapes to be found.
func catch_up(is_there: bool) -> bool:
	if not is_there:
		var was_there := not description.is_empty()
		describe([], local, _is_soft)
		return was_there
	if not has_frame or frame.global_transform == frame_pose:
		return false
	follow()
	return body.is_valid() and key.z < 0 and frame.get_parent().get_shape_owners().size() > 1


## Sweeps the engine's obstacles to where the frame now is. A change of scale makes them anew.
func follow() -> void:
	if is_instance_valid(frame) and frame.is_inside_tree():
		frame_pose = frame.global_transform
	var whole := frame_pose * local
	if description.is_empty() or not Outline.can_place(whole):
		remove()
		return
	var pose := Outline.pose_of(whole)
	var stretch := Outline.stretch_of(whole)
	if not ids.is_empty() and stretch.is_equal_approx(_stretch):
		_release_driver()
		for i in ids.size():
			_engine.move_obstacle(ids[i], _outlines[i].placed(pose))
		return
	remove()
	_stretch = stretch
	var found := Driver.of_preset(frame.get_parent()) if has_frame else null
	for outline in Outline.of(description, _stretch):
		var id: int = _engine.add_obstacle(
			outline.kind, outline.points, outline.radius, outline.placed(pose), found != null, _is_soft
		)
		if id != Engines.NONE:
			_outlines.append(outline)
			ids.append(id)
	made.emit()
	if found != null and ids.size() == 1 and _engine.drives_obstacle(ids[0]):
		driver = found
		driver.is_run_by_engine = true


## Moves the body to where the engine has driven it, and says whether the engine still does.
func show_driven() -> bool:
	if not is_instance_valid(frame) or ids.is_empty():
		return false
	if not is_instance_valid(driver):
		follow()
		return false
	Placing.put(frame.get_parent(), _engine.get_obstacle_pose(ids[0]))
	frame_pose = frame.global_transform
	return true


func remove() -> void:
	for id in ids:
		_engine.remove_obstacle(id)
	forget()


## For when the engine has lost its obstacles already.
func forget() -> void:
	ids.clear()
	_outlines.clear()
	_release_driver()


func _release_driver() -> void:
	if is_instance_valid(driver):
		driver.is_run_by_engine = false
	driver = null
