@tool
extends RefCounted
## Gives an engine the collision shapes that are near its ropes, and those of a group.
##
## Godot's own broad phase finds what is near, so a far shape is never looked at. In each frame a cell asks
## only for bodies that are new to it, and the shapes that are known are checked only for a move.

const Cell := preload("cell.gd")
const Obstacles := preload("obstacles.gd")
const Region := preload("region.gd")
const Server := preload("server.gd")

## Everything is read afresh once in this many frames, which notices a shape that has been edited.
const FRAMES_PER_SEARCH := 20
## As many shapes as Godot's broad phase gives for one query.
const MAX_HITS := 2048

## Counts updates, so that cells can take turns.
var frame := 0
var obstacles: Obstacles

var _space: RID
var _mask := 0
var _group := &""
var _group_size := -1
var _group_keys: Dictionary[Vector3i, bool] = {}
var _cells: Dictionary[Vector3i, Cell] = {}
## Some cell may cover no region any more.
var _has_unused := false
var _probe := PhysicsShapeQueryParameters2D.new()


func _init(engine: Object) -> void:
	obstacles = Obstacles.new(engine)
	var dot := CircleShape2D.new()
	dot.radius = 0.01
	_probe.shape = dot


func choose(space: RID, mask: int, group: StringName) -> void:
	if [space, mask, group] != [_space, _mask, _group]:
		_space = space
		_mask = mask
		_group = group
		_make_all_stale()
		_read_group()


## Reads the level over a region from the next update on.
func cover(region: Region) -> void:
	if not region.is_stale:
		return
	release(region)
	region.is_stale = false
	region.cells = Cell.keys_over(region.rect)
	for key in region.cells:
		if not _cells.has(key):
			_cells[key] = Cell.new(key)
		_cells[key].users += 1


func release(region: Region) -> void:
	for key in region.cells:
		_cells[key].users -= 1
	region.cells = []
	region.is_stale = true
	_has_unused = true


func update() -> void:
	frame += 1
	for key in obstacles.follow_moves():
		_ask_again(key)
	if frame % FRAMES_PER_SEARCH == 0 or _tree().get_node_count_in_group(_group) != _group_size:
		_read_group()
	search()


## Looks for new shapes. If the server cannot be read now, it does so in the next physics frame.
func search() -> void:
	if _mask != 0 and not Server.is_readable():
		if not _tree().physics_frame.is_connected(search):
			_tree().physics_frame.connect(search, CONNECT_ONE_SHOT)
		return
	var state := _space_state()
	for cell: Cell in _cells.values():
		if cell.is_stale or (frame + cell.turn) % FRAMES_PER_SEARCH == 0:
			_search_afresh(cell, state)
		elif state != null and not state.intersect_shape(cell.query, 1).is_empty():
			_add_new_hits(cell, state)
	# Only now, so that a shape in both an old cell and a new one keeps its contacts.
	if _has_unused:
		_drop_unused()


## For an engine that has loaded a saved world, in which the old ids mean nothing.
func forget() -> void:
	obstacles.forget()
	_group_keys = {}
	for cell: Cell in _cells.values():
		cell.keys = {}
	_make_all_stale()


## After [method forget]: finds everything again.
func start_over() -> void:
	_read_group()
	obstacles.show_driven()
	_drop_unused()
	search()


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


func _tree() -> SceneTree:
	return Engine.get_main_loop() as SceneTree


func _make_all_stale() -> void:
	for cell: Cell in _cells.values():
		cell.is_stale = true


func _drop_unused() -> void:
	_has_unused = false
	for key: Vector3i in _cells.keys():
		if _cells[key].users == 0:
			obstacles.release(_cells[key].keys)
			_cells.erase(key)


## For a shape that has gone, or has moved with a body whose other shapes may now be near too.
func _ask_again(key: Vector3i) -> void:
	if _group_keys.has(key):
		_group_size = -1
	for cell: Cell in _cells.values():
		if cell.keys.has(key):
			cell.ask_again(obstacles.by_key[key].body)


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
				obstacles.use_node(node as Node2D, _group_keys)
	obstacles.release(before)


func _search_afresh(cell: Cell, state: PhysicsDirectSpaceState2D) -> void:
	var before := cell.keys
	cell.keys = {}
	cell.is_stale = false
	if state != null:
		cell.query.exclude = []
		cell.query.collision_mask = _mask
		_add_new_hits(cell, state)
	obstacles.release(before)


func _add_new_hits(cell: Cell, state: PhysicsDirectSpaceState2D) -> void:
	var known := cell.query.exclude
	for hit in state.intersect_shape(cell.query, MAX_HITS):
		known.append(hit.rid)
		obstacles.use_hit(hit.rid, hit.shape, hit.collider as Node2D, cell.keys)
	cell.query.exclude = known
