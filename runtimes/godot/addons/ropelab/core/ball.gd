@tool
extends "hold.gd"
## Puts a [RopelabWeight2D] on its node, and keeps it there.

@warning_ignore_start("unsafe_method_access")

const Placing := preload("placing.gd")
const Weight := preload("../weight_2d.gd")

var _weight: Weight
var _id := Engines.NONE
## The values with which it was made.
var _made_with: Array


func _init(weight: Weight) -> void:
	_weight = weight
	_made_with = _read()
	reach = weight.radius


func before_step(_seconds: float) -> bool:
	return is_instance_valid(_weight) and _read() == _made_with


func after_step(_seconds: float) -> void:
	if _id != Engines.NONE:
		Placing.put_at(_weight, engine.get_weight_point(_id))


func can_rest() -> bool:
	return true


func teleport(_offset: Vector2) -> void:
	if is_instance_valid(_weight):
		after_step(0.0)
		_weight.reset_physics_interpolation()


func save_state() -> Dictionary:
	return {"weight": [_id] + _made_with} if _id != Engines.NONE else {}


func _attach(saved: Dictionary) -> void:
	_id = Engines.NONE
	# An earlier add-on saved only the first few of the values.
	var values: Array = saved.get("weight", [])
	if values and values.slice(1) == _made_with.slice(0, values.size() - 1) and engine.claim_weight(values[0]):
		_id = values[0]
	elif _weight.mass > 0.0 and is_finite(_weight.mass + reach):
		_id = engine.callv(&"add_weight", [rope] + _made_with)


func _detach(is_in_engine: bool) -> void:
	if is_in_engine and _id != Engines.NONE:
		engine.remove_weight(_id)


func _read() -> Array:
	return [_weight.node, _weight.mass, _weight.radius, _weight.gravity_scale, _weight.relative_density]
