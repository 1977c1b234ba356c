@tool
extends RefCounted
## Gives an engine the collision shapes that are near its ropes, and those of a group.
##
## Godot's own broad phase finds what is near, so a far shape is never looked at. In each frame a region asks
## only for bodies that are new to it, and the shapes that are known are checked only for a move.

const Obstacle := preload("obstacle.gd")
const Outline := preload("outline.gd")
const Region := preload("region.gd")
const Server := preload("server.gd")

## Ropes pass through the bodies in this group, whatever their layers.
const IGNORED_GROUP := &"ropelab_ignored"
## The bodies that have a [RopelabGrip2D].
const CHARACTER_GROUP := &"ropelab_characters"
## Everything is read afresh once in this many frames, which notices a shape that has been edited.
const FRAMES_PER_SEARCH := 20
## As many obstacles as the native engine holds.
const MOST_SHAPES := 10_000

## Counts updates, so that regions can take turns.
var frame := 0
## Characters are not solid, because one of the ropes is a platform for them.
var ignores_characters := false:
	set(value):
		_is_stale = _is_stale or value != ignores_characters
		ignores_characters = value

var _engine: Object
var _space: RID
var _mask := 0
var _group := &""
var _group_size := -1
var _group_keys: Dictionary[Vector3i, bool] = {}
## By the id of the shape's node, or else by its body and its number there.
var _obstacles: Dictionary[Vector3i, Obstacle] = {}
var _driven: Array[Obstacle] = []
## How many holds each body has on a rope. It does not collide with them.
var _holders: Dictionary[RID, int] = {}
## Every region must be searched afresh.
var _is_stale := false
## Those that are to be searched in the next physics frame, since the server could not be read.
var _waiting: Array[Region] = []
var _probe := PhysicsShapeQueryParameters2D.new()


func _init(engine: Object) -> void:
	_engine = engine
	var dot := CircleShape2D.new()
	dot.radius = 0.01
	_probe.shape = dot


func choose(space: RID, mask: int, group: StringName) -> void:
	if [space, mask, group] != [_space, _mask, _group]:
		_space = space
		_mask = mask
		_group = group
		_is_stale = true
		_read_group()


## Adds 1 to the count of a body's holds, or -1.
func count_holder(body: RID, change: int) -> void:
	_holders[body] = _holders.get(body, 0) + change
	if _holders[body] <= 0:
		_holders.erase(body)
	_is_stale = true


func update(regions: Array[Region]) -> void:
	frame += 1
	var moved := _follow_moves()
	if frame % FRAMES_PER_SEARCH == 0 or _tree().get_node_count_in_group(_group) != _group_size:
		_read_group()
	if _must_wait(regions):
		return
	var state := _space_state()
	var turn := frame
	for region in regions:
		turn += 1
		if _is_stale or region.is_stale or turn % FRAMES_PER_SEARCH == 0:
			_search(region, state)
		elif state != null and (_has_any(region, moved) or not state.intersect_shape(region.query, 1).is_empty()):
			_search(region, state)
	_is_stale = false


## Moves the nodes of the obstacles that the engine drives.
func show_driven() -> void:
	if not _driven.is_empty():
		_driven = _driven.filter(func(obstacle: Obstacle) -> bool: return obstacle.show_driven())


func release(region: Region) -> void:
	_release(region.keys)
	region.keys = {}
	region.is_stale = true


## For an engine that has loaded a saved world, in which the old ids mean nothing.
func forget(regions: Array[Region]) -> void:
	for key: Vector3i in _obstacles:
		_obstacles[key].forget()
	_obstacles = {}
	_group_keys = {}
	_driven = []
	for region in regions:
		region.keys = {}


## After [method forget]: finds everything again.
func start_over(regions: Array[Region]) -> void:
	_read_group()
	show_driven()
	if not _must_wait(regions):
		_search_all(regions)


## Whether a shape that both the ropes and a body collide with is within a distance of a point.
func is_near(point: Vector2, distance: float, body: RID) -> bool:
	if _mask == 0:
		return false
	_probe.collision_mask = _mask & PhysicsServer2D.body_get_collision_mask(body)
	_probe.transform = Transform2D(0.0, point)
	_probe.margin = distance
	_probe.exclude = [body]
	return not PhysicsServer2D.space_get_direct_state(_space).intersect_shape(_probe, 1).is_empty()


func _space_state() -> PhysicsDirectSpaceState2D:
	if _mask == 0:
		return null
	Server.catch_up(_space)
	return PhysicsServer2D.space_get_direct_state(_space)


## If the server cannot be read now, puts off the search until it can, and returns true.
func _must_wait(regions: Array[Region]) -> bool:
	if _mask == 0 or Server.is_readable():
		return false
	_waiting = regions
	if not _tree().physics_frame.is_connected(_search_waiting):
		_tree().physics_frame.connect(_search_waiting, CONNECT_ONE_SHOT)
	return true


func _search_waiting() -> void:
	_search_all(_waiting)


func _search_all(regions: Array[Region]) -> void:
	var state := _space_state()
	for region in regions:
		_search(region, state)
	_is_stale = false


func _tree() -> SceneTree:
	return Engine.get_main_loop() as SceneTree


## Returns the keys of the shapes that have gone, or have moved with a body whose other shapes may now be near too.
func _follow_moves() -> Array:
	var moved := []
	for obstacle: Obstacle in _obstacles.values():
		if not obstacle.has_frame:
			continue
		var node: Node2D = obstacle.frame if is_instance_valid(obstacle.frame) else null
		if node == null or not node.is_inside_tree() or node.get(&"disabled"):
			obstacle.describe([], obstacle.local)
			moved.append(obstacle.key)
			_group_size = -1
		elif node.global_transform != obstacle.frame_pose:
			obstacle.follow()
			moved.append(obstacle.key)
	return moved


func _has_any(region: Region, keys: Array) -> bool:
	for key: Vector3i in keys:
		if region.keys.has(key):
			return true
	return false


func _read_group() -> void:
	var before := _group_keys
	_group_keys = {}
	var members := _tree().get_nodes_in_group(_group)
	_group_size = members.size()
	for member in members:
		var item := member as CanvasItem
		if item != null and item.get_world_2d().space != _space:
			continue
		for node: Node in [member] + member.get_children():
			if (node is CollisionShape2D or node is CollisionPolygon2D) and not node.get(&"disabled"):
				_use_node(node as Node2D, _group_keys)
	_release(before)


func _search(region: Region, state: PhysicsDirectSpaceState2D) -> void:
	var before := region.keys
	region.keys = {}
	region.is_stale = false
	if state != null:
		var known: Array[RID] = []
		region.query.exclude = known
		region.query.collision_mask = _mask
		for hit in state.intersect_shape(region.query, MOST_SHAPES):
			known.append(hit.rid)
			_use_hit(hit.rid, hit.shape, hit.collider as Node2D, region.keys)
		region.query.exclude = known
	_release(before)


func _use_hit(body: RID, index: int, collider: Node2D, keys: Dictionary[Vector3i, bool]) -> void:
	if _holders.has(body) or (collider != null and _ignores(collider)):
		return
	var object := collider as CollisionObject2D
	var holder := object.shape_owner_get_owner(object.shape_find_owner(index)) if object != null else null
	if holder is CollisionShape2D or holder is CollisionPolygon2D:
		_use_node(holder as Node2D, keys)
		return
	var obstacle := _use(_key_of(body.get_id(), index), collider, keys)
	# The server learns of a tile map's move later than this does, so a shape's place in one is read only once.
	var local := obstacle.local
	if collider == null or obstacle.description.is_empty():
		var pose: Transform2D = PhysicsServer2D.body_get_state(body, PhysicsServer2D.BODY_STATE_TRANSFORM)
		local = pose * PhysicsServer2D.body_get_shape_transform(body, index)
		local = local if collider == null else collider.global_transform.affine_inverse() * local
	obstacle.describe(Outline.describe_shape(PhysicsServer2D.body_get_shape(body, index)), local)


func _ignores(collider: Node) -> bool:
	return collider.is_in_group(IGNORED_GROUP) or (ignores_characters and collider.is_in_group(CHARACTER_GROUP))


func _use_node(node: Node2D, keys: Dictionary[Vector3i, bool]) -> void:
	var key := _key_of(node.get_instance_id(), -1)
	if keys.has(key):
		return
	var obstacle := _use(key, node, keys)
	obstacle.describe(Outline.describe_node(node), Transform2D.IDENTITY)
	if obstacle.driver != null and obstacle not in _driven:
		_driven.append(obstacle)


func _key_of(id: int, index: int) -> Vector3i:
	return Vector3i(id >> 32, id & 0xFFFFFFFF, index)


func _use(key: Vector3i, obstacle_frame: Node2D, keys: Dictionary[Vector3i, bool]) -> Obstacle:
	var obstacle: Obstacle = _obstacles.get(key)
	if obstacle == null:
		obstacle = Obstacle.new(_engine, key, obstacle_frame)
		_obstacles[key] = obstacle
	keys[key] = true
	obstacle.users += 1
	return obstacle


func _release(keys: Dictionary[Vector3i, bool]) -> void:
	for key: Vector3i in keys:
		var obstacle := _obstacles[key]
		obstacle.users -= 1
		if obstacle.users == 0:
			obstacle.remove()
			_obstacles.erase(key)
