@tool
extends "hold.gd"
## Puts a [RopelabWeight2D] on its node, and keeps it there.

@warning_ignore_start("unsafe_method_access")

const Placing := preload("placing.gd")
const Weight := preload("../weight_2d.gd")

var _weight: Weight
var _id := Engines.NONE
var _node: int
var _mass: float


func _init(weight: Weight) -> void:
	_weight = weight
	_node = weight.node
	_mass = weight.mass
	reach = weight.radius


func before_step(_seconds: float) -> bool:
	return is_instance_valid(_weight) and _weight.node == _node and _weight.mass == _mass and _weight.radius == reach


func after_step(_seconds: float) -> void:
	if _id != Engines.NONE:
		Placing.put_at(_weight, engine.get_weight_point(_id))


func joins_something() -> bool:
	return false


func teleport(_offset: Vector2) -> void:
	if is_instance_valid(_weight):
		after_step(0.0)
		_weight.reset_physics_interpolation()


func save_state() -> Dictionary:
	return {"weight": [_id, _node, _mass, reach]} if _id != Engines.NONE else {}


func _attach(saved: Dictionary) -> void:
	_id = Engines.NONE
	if saved.has("weight") and saved.weight.slice(1) == [_node, _mass, reach] and engine.claim_weight(saved.weight[0]):
		_id = saved.weight[0]
	elif _mass > 0.0 and is_finite(_mass + reach):
		_id = engine.add_weight(rope, _node, _mass, reach)


func _detach(is_in_engine: bool) -> void:
	if is_in_engine and _id != Engines.NONE:
		engine.remove_weight(_id)
