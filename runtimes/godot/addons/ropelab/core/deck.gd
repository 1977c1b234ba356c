@tool
extends StaticBody2D
## The top of a rope, as a one-way platform that Godot's own bodies can stand on.

const Obstacles := preload("obstacles.gd")

## A body that has sunk this many px into it is still lifted out.
const DEPTH := 12.0

var _shape := ConcavePolygonShape2D.new()
var _let_through := []


func _init() -> void:
	top_level = true
	collision_mask = 0
	add_to_group(Obstacles.IGNORED_GROUP)
	var holder := CollisionShape2D.new()
	holder.shape = _shape
	holder.one_way_collision = true
	holder.one_way_collision_margin = DEPTH
	add_child(holder)


## Takes the RIDs of the bodies that hang from ropes, which would otherwise catch on the rope that holds them.
func let_through(bodies: Array) -> void:
	if bodies != _let_through:
		for body: RID in _let_through:
			PhysicsServer2D.body_remove_collision_exception(get_rid(), body)
		for body: RID in bodies:
			PhysicsServer2D.body_add_collision_exception(get_rid(), body)
		_let_through = bodies


func lay(lines: Array[PackedVector2Array], radius: float) -> void:
	var segments := PackedVector2Array()
	for line in lines:
		for i in line.size() - 1:
			segments.append(line[i])
			segments.append(line[i + 1])
	_shape.segments = Transform2D(0.0, Vector2(0.0, -radius)) * segments
