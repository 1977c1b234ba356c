@tool
extends RefCounted
## Something that holds a rope or weighs on it. It outlives a move of the rope to another simulation.

const Engines := preload("engines.gd")
const Simulation := preload("simulation.gd")

## Null while it is not attached.
var simulation: Simulation
var engine: Object
var rope := Engines.NONE
## How far, in px, something kept the body that it carries from going where the rope last sent it.
var slip := 0.0
## How far it sticks out from the rope, in px.
var reach := 0.0


## [param saved] is what [method save_state] gave, if the engine has just loaded a saved world.
func attach(new_simulation: Simulation, new_rope: int, saved := {}) -> void:
	simulation = new_simulation
	engine = simulation.engine
	rope = new_rope
	_attach(saved)


## [param is_in_engine] is false if the engine has lost its part already.
func detach(is_in_engine := true) -> void:
	if simulation != null:
		_detach(is_in_engine)
	simulation = null
	engine = null


## Returns false if its node has changed or gone, and it must be made again.
func before_step(_seconds: float) -> bool:
	return true


func after_step(_seconds: float) -> void:
	pass


## Whether it can do without [method before_step] until its node moves or changes.
func can_rest() -> bool:
	return false


## Whether one of Godot's bodies hangs by it.
func carries_a_body() -> bool:
	return false


## Grows the rope's bounding box to where this may take the rope in the coming frame.
func include_goal(bounds: Rect2) -> Rect2:
	return bounds


func hear(_event: Array) -> void:
	pass


## The rope has been moved, together with whatever holds it.
func teleport(_offset: Vector2) -> void:
	pass


func save_state() -> Dictionary:
	return {}


func _attach(_saved: Dictionary) -> void:
	pass


func _detach(_is_in_engine: bool) -> void:
	pass
