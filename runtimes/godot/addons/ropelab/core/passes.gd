@tool
extends RefCounted
## Which ropes pass through which of Godot's bodies.
##
## A rope passes through a body that holds it or hangs from it, and a platform through any character. The engine
## lets whatever is knotted to such a rope pass too.

@warning_ignore_start("unsafe_method_access")

const Obstacle := preload("obstacle.gd")
const Obstacles := preload("obstacles.gd")

## The bodies that have a [RopelabGrip2D].
const CHARACTER_GROUP := &"ropelab_characters"
## Stands for every one of those.
const CHARACTERS := RID()

## For each body, a rope's id for each hold that it has on one.
var _ropes: Dictionary[RID, Array] = {}
var _is_stale := false
var _seen := Vector2i.ZERO


func add(body: RID, rope: int) -> void:
	_ropes.get_or_add(body, []).append(rope)
	_is_stale = true


func remove(body: RID, rope: int) -> void:
	_ropes[body].erase(rope)
	if _ropes[body].is_empty():
		_ropes.erase(body)
	_is_stale = true


## For an engine that has loaded a saved world.
func forget() -> void:
	_is_stale = true


## Tells the engine, if anything has changed.
func update(engine: Object, obstacles: Obstacles) -> void:
	if _ropes.is_empty() and not _is_stale:
		return
	var tree := Engine.get_main_loop() as SceneTree
	var seen := Vector2i(obstacles.revision, tree.get_node_count_in_group(CHARACTER_GROUP))
	if seen == _seen and not _is_stale:
		return
	_seen = seen
	_is_stale = false
	var ropes := _ropes.duplicate()
	ropes.erase(CHARACTERS)
	for character: CollisionObject2D in tree.get_nodes_in_group(CHARACTER_GROUP):
		ropes[character.get_rid()] = ropes.get(character.get_rid(), []) + _ropes.get(CHARACTERS, [])
	var pairs: Array[Vector2i] = []
	for obstacle: Obstacle in obstacles.by_key.values():
		for rope: int in ropes.get(obstacle.body, []):
			for id in obstacle.ids:
				pairs.append(Vector2i(rope, id))
	engine.set_passes(pairs)
