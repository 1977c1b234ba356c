# gdlint: disable=max-public-methods
@tool
extends RefCounted
## The engine that runs without the native extension. It has the calls that the two share.
##
## Each of its ropes is solved by itself, so none can be joined to another. Points are global pixels.

const Outline := preload("../core/outline.gd")
const ScriptRope := preload("script_rope.gd")
const Shapes := preload("shapes.gd")
const Tuning := preload("../tuning_2d.gd")

var ropes: Dictionary[int, ScriptRope] = {}

## The rope of each anchor and weight.
var _holding: Dictionary[int, ScriptRope] = {}
## The rope that the pointer holds, or null.
var _grabbed: ScriptRope
var _shapes := Shapes.new()
var _walls := PackedFloat64Array([-INF, INF, INF, -INF])
var _last_id := -1


func set_surroundings(_rope: Object, walls: PackedFloat64Array) -> void:
	_walls = walls


func remove_unclaimed() -> void:
	pass


func advance(seconds: float) -> void:
	for id in ropes:
		ropes[id].advance(seconds, _walls, _shapes)
	_shapes.end_frame()


func get_solve_count() -> int:
	var solves := 0
	for id in ropes:
		solves += ropes[id].get_solve_count()
	return solves


func take_events() -> Array:
	var events := []
	for id in ropes:
		ropes[id].take_events(id, events)
	return events


func add_rope(node: Tuning, path: PackedVector2Array, holds: Dictionary, _preset_rope: int) -> int:
	ropes[_new_id()] = ScriptRope.new(node, path, holds)
	return _last_id


func add_copy_of(other: Object, rope: int) -> int:
	ropes[_new_id()] = other.get(&"ropes")[rope]
	ropes[_last_id].obstacles.forget()
	return _last_id


func remove_rope(rope: int) -> void:
	ropes.erase(rope)


## Each step reads the node's properties for itself.
func retune(_rope: int, _node: Object) -> void:
	pass


func set_rest_length(rope: int, length: float) -> void:
	ropes[rope].set_rest_length(length)


func reel(rope: int, speed: float) -> void:
	ropes[rope].reel_speed = speed


func cut(rope: int, link: int) -> void:
	ropes[rope].state.tear(link)


func apply_impulse(rope: int, along: float, impulse: Vector2) -> void:
	ropes[rope].apply_impulse(along, impulse)


func set_node_force(rope: int, node: int, force: Vector2) -> void:
	ropes[rope].set_force(posmod(node, ropes[rope].state.count), force)


func grab_node(rope: int, node: int, at: Vector2) -> void:
	let_go()
	_grabbed = ropes[rope]
	_grabbed.grab(node, at)


func move_pointer(to: Vector2) -> void:
	_grabbed.move_pointer(to)


func let_go() -> void:
	if _grabbed != null:
		_grabbed.let_go()
	_grabbed = null


func teleport(rope: int, offset: Vector2) -> void:
	ropes[rope].teleport(offset)


func set_load(rope: int, number: int, along: float, mass: float) -> void:
	ropes[rope].attachments.set_load(number, along, mass)


func get_node_count(rope: int) -> int:
	return ropes[rope].state.count


func get_node_position(rope: int, node: int) -> Vector2:
	return Vector2(ropes[rope].state.x[node], ropes[rope].state.y[node])


func get_node_velocity(rope: int, node: int) -> Vector2:
	return Vector2(ropes[rope].state.vx[node], ropes[rope].state.vy[node])


func get_tension(rope: int, link: int) -> float:
	var state := ropes[rope].state
	link += state.count - 1 if link < 0 else 0
	return state.tension[link] / state.tuning.pixels_per_metre if state.is_linked(link) else 0.0


func is_intact(rope: int, link: int) -> bool:
	return ropes[rope].state.is_linked(link)


func get_rest_length(rope: int) -> float:
	return ropes[rope].state.rest_at(1.0) * (ropes[rope].state.count - 1)


func get_bounds(rope: int, seconds: float) -> Rect2:
	return ropes[rope].get_bounds(seconds)


func get_points(rope: int, fraction: float) -> PackedVector2Array:
	return ropes[rope].get_points(fraction)


func get_lines(rope: int, fraction: float) -> Array[PackedVector2Array]:
	return ropes[rope].get_lines(fraction)


func add_anchor(rope: int, node: int, at: Vector2) -> int:
	_holding[_new_id()] = ropes[rope]
	ropes[rope].attachments.add_anchor(_last_id, node, at)
	return _last_id


func move_anchor(anchor: int, to: Vector2) -> void:
	_holding[anchor].attachments.move_anchor(anchor, to)


func remove_anchor(anchor: int) -> void:
	_holding[anchor].attachments.remove_anchor(anchor)
	_holding.erase(anchor)


func add_weight(rope: int, node: int, mass: float, radius: float) -> int:
	_holding[_new_id()] = ropes[rope]
	ropes[rope].attachments.add_weight(_last_id, node, mass, radius)
	return _last_id


func remove_weight(weight: int) -> void:
	_holding[weight].attachments.remove_weight(weight)
	_holding.erase(weight)


func get_weight_point(weight: int) -> Vector2:
	return _holding[weight].points[get_weight_node(weight)]


func get_weight_node(weight: int) -> int:
	return _holding[weight].attachments.weights[weight].node


func hand_in(weight: int, mass: float, at: Vector2, velocity: Vector2, seconds: float) -> void:
	_holding[weight].attachments.hand_in(weight, mass, at, velocity, seconds)


func get_kick(weight: int) -> Vector2:
	return _holding[weight].attachments.weights[weight].kick


func add_obstacle(
	kind: Outline.Kind, points: PackedVector2Array, radius: float, pose: Transform2D, _driven: bool
) -> int:
	_shapes.add(_new_id(), kind, points, radius, pose)
	return _last_id


func move_obstacle(obstacle: int, to: Transform2D) -> void:
	_shapes.move(obstacle, to)


func remove_obstacle(obstacle: int) -> void:
	_shapes.remove(obstacle)


## The nodes' own [RopelabDriver2D]s do all the driving.
func drives_head(_rope: int) -> bool:
	return false


func drives_anchor(_anchor: int) -> bool:
	return false


func drives_obstacle(_obstacle: int) -> bool:
	return false


func _new_id() -> int:
	_last_id += 1
	return _last_id
