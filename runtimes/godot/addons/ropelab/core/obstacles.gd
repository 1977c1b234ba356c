@tool
extends RefCounted
## The collision shapes that an engine has, each for as long as some cell or group uses it.

const Obstacle := preload("obstacle.gd")
const Outline := preload("outline.gd")

## Ropes pass through the bodies in this group, whatever their layers.
const IGNORED_GROUP := &"ropelab_ignored"
## The bodies and shapes in this group brush ropes aside, and let them slip past.
const SOFT_GROUP := &"ropelab_soft"

## By the id of the shape's node, or else by its body and its number there.
var by_key: Dictionary[Vector3i, Obstacle] = {}
## Counts the times that the engine has been given a shape.
var revision := 0
## For a field, which grows out of the ground: only bodies that move count, and they are soft.
var is_for_foliage := false

var _engine: Object
var _driven: Array[Obstacle] = []
## The nodes that the shapes move with, and for each its last pose and its shapes. A tile map has many shapes.
var _frames: Array[Node2D] = []
var _poses: Array[Transform2D] = []
var _carried: Array[Array] = []
var _are_frames_stale := false


func _init(engine: Object) -> void:
	_engine = engine


## Returns the keys of the shapes whose bodies must be searched for again.
func follow_moves() -> Array[Vector3i]:
	if _are_frames_stale:
		_list_frames()
	var changed: Array[Vector3i] = []
	for i in _frames.size():
		var is_there: bool = (
			is_instance_valid(_frames[i]) and _frames[i].is_inside_tree() and not _frames[i].get(&"disabled")
		)
		if is_there and _frames[i].get_global_transform() == _poses[i]:
			continue
		_poses[i] = (
			_frames[i].get_global_transform() if is_there else Transform2D(Vector2.INF, Vector2.INF, Vector2.INF)
		)
		for obstacle: Obstacle in _carried[i]:
			if obstacle.catch_up(is_there):
				changed.append(obstacle.key)
	return changed


## Moves the nodes of the obstacles that the engine drives.
func show_driven() -> void:
	if not _driven.is_empty():
		_driven = _driven.filter(func(obstacle: Obstacle) -> bool: return obstacle.show_driven())


## Takes a shape that a query has found, and adds its key to [param keys].
func use_hit(body: RID, index: int, collider: Node2D, keys: Dictionary[Vector3i, bool]) -> void:
	if (collider != null and collider.is_in_group(IGNORED_GROUP)) or (is_for_foliage and not _parts_foliage(collider)):
		return
	var object := collider as CollisionObject2D
	var holder := object.shape_owner_get_owner(object.shape_find_owner(index)) if object != null else null
	if holder is CollisionShape2D or holder is CollisionPolygon2D:
		use_node(holder as Node2D, keys)
		return
	var obstacle := _use(_key_of(body.get_id(), index), collider, keys)
	obstacle.body = body
	# The server learns of a tile map's move later than this does, so a shape's place in one is read only once.
	var local := obstacle.local
	if collider == null or obstacle.description.is_empty():
		var pose: Transform2D = PhysicsServer2D.body_get_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM)
		local = pose * PhysicsServer2D.body_get_shape_transform(body, index)
		local = local if collider == null else collider.global_transform.affine_inverse() * local
	obstacle.describe(Outline.describe_shape(PhysicsServer2D.body_get_shape(body, index)), local, _is_soft(collider))


## The same for a [CollisionShape2D] or a [CollisionPolygon2D].
func use_node(node: Node2D, keys: Dictionary[Vector3i, bool]) -> void:
	var obstacle := _use(_key_of(node.get_instance_id(), -1), node, keys)
	var parent := node.get_parent()
	obstacle.body = (parent as CollisionObject2D).get_rid() if parent is CollisionObject2D else RID()
	obstacle.describe(Outline.describe_node(node), Transform2D.IDENTITY, _is_soft(node) or _is_soft(parent))
	if obstacle.driver != null and obstacle not in _driven:
		_driven.append(obstacle)


func release(keys: Dictionary[Vector3i, bool]) -> void:
	for key: Vector3i in keys:
		var obstacle := by_key[key]
		obstacle.users -= 1
		if obstacle.users == 0:
			obstacle.remove()
			by_key.erase(key)
			_are_frames_stale = true


## For an engine that has lost its obstacles already.
func forget() -> void:
	for obstacle: Obstacle in by_key.values():
		obstacle.forget()
	by_key = {}
	_driven = []
	_are_frames_stale = true


func _is_soft(node: Node) -> bool:
	return is_for_foliage or (node != null and node.is_in_group(SOFT_GROUP))


func _parts_foliage(collider: Node) -> bool:
	var moves := collider is CharacterBody2D or collider is RigidBody2D or collider is AnimatableBody2D
	return moves or (collider != null and collider.is_in_group(SOFT_GROUP))


func _key_of(id: int, index: int) -> Vector3i:
	return Vector3i(id >> 32, id & 0xFFFFFFFF, index)


func _use(key: Vector3i, frame: Node2D, keys: Dictionary[Vector3i, bool]) -> Obstacle:
	var obstacle: Obstacle = by_key.get(key)
	if obstacle == null:
		obstacle = Obstacle.new(_engine, key, frame)
		obstacle.made.connect(_count_revision)
		by_key[key] = obstacle
		_are_frames_stale = true
	if not keys.has(key):
		keys[key] = true
		obstacle.users += 1
	return obstacle


func _count_revision() -> void:
	revision += 1


func _list_frames() -> void:
	_are_frames_stale = false
	_frames.clear()
	_poses.clear()
	_carried.clear()
	var places: Dictionary[Node2D, int] = {}
	for obstacle: Obstacle in by_key.values():
		if not is_instance_valid(obstacle.frame):
			obstacle.catch_up(not obstacle.has_frame)
			continue
		if not places.has(obstacle.frame):
			places[obstacle.frame] = _frames.size()
			_frames.append(obstacle.frame)
			_poses.append(obstacle.frame_pose)
			_carried.append([])
		_carried[places[obstacle.frame]].append(obstacle)
