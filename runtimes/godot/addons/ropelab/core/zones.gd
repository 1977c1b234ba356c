@tool
extends RefCounted
## Gives an engine the shapes of every [RopelabZone2D].

@warning_ignore_start("unsafe_method_access")

const Engines := preload("engines.gd")
const Outline := preload("outline.gd")
const Zone := preload("../zone_2d.gd")

var _engine: Object
var _revision := -1
## By the instance id of a shape's node: the engine's zone for it, and what that was made from.
var _ids: Dictionary[int, int] = {}
var _sources: Dictionary[int, Array] = {}


func _init(engine: Object) -> void:
	_engine = engine


## A zone's own changes count at once. Those of its shapes are seen only with [param looks_closely].
func update(space: RID, looks_closely: bool) -> void:
	if _revision == Zone.revision and not looks_closely:
		return
	_revision = Zone.revision
	var gone := _ids.duplicate()
	for zone: Zone in (Engine.get_main_loop() as SceneTree).get_nodes_in_group(Zone.GROUP):
		for child in zone.get_children() if zone.get_world_2d().space == space else []:
			if _read(zone, child as Node2D):
				gone.erase(child.get_instance_id())
	for key: int in gone:
		if _ids[key] != Engines.NONE:
			_engine.remove_zone(_ids[key])
		_ids.erase(key)
		_sources.erase(key)


## For an engine that has loaded a saved world.
func forget() -> void:
	_ids = {}
	_sources = {}
	_revision = -1


## Returns whether the node is a shape with an inside.
func _read(zone: Zone, node: Node2D) -> bool:
	var description := Outline.describe_node(node)
	if description.is_empty() or node.get(&"disabled") or not Outline.can_place(node.global_transform):
		return false
	var key := node.get_instance_id()
	var source := [description, node.global_transform, zone.density, zone.drag, zone.flow]
	if source == _sources.get(key):
		return true
	var pose := Outline.pose_of(node.global_transform)
	var outlines := Outline.of(description, Outline.stretch_of(node.global_transform))
	if outlines.size() != 1 or outlines[0].kind == Outline.Kind.POLYLINE:
		return false
	var outline := outlines[0]
	_sources[key] = source
	_ids[key] = _engine.put_zone(
		_ids.get(key, Engines.NONE), outline.kind, outline.points, outline.radius, outline.placed(pose), zone
	)
	return true
