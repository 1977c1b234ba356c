@tool
extends RefCounted
## A rope, or one of a preset's other parts, as a simulation sees it.

const Region := preload("region.gd")

## The node that it stands for.
var node: Node2D
## Its id in the engine.
var id := -1
## The part of the level that it may touch.
var region := Region.new()
## What a rope must have in common with the others in its simulation.
var surroundings := []
## A knot of another rope has been tied to it since it started.
var is_knotted := false
## Characters can stand on it.
var is_platform := false


## Reads the node, and says whether it may now belong in another simulation.
func refresh() -> bool:
	return false


## Whether it can share a simulation at all.
func can_share() -> bool:
	return true


## Moves to a simulation that suits it.
func move_out() -> void:
	pass


func before_step(_seconds: float) -> void:
	pass


func after_step(_seconds: float) -> void:
	pass


## Takes one of the engine's events, which may be another member's.
func hear(_event: Array) -> void:
	pass


func save_state() -> Dictionary:
	return {}


## Finds its place in an engine that has just loaded a saved world. The state is empty if it was not in that.
func load_state(_state: Dictionary) -> void:
	pass


## Before [method load_state]: drops what it knows of the engine's old world.
func forget() -> void:
	pass


## After every member's [method load_state]: takes hold of the others again.
func hold_again(_state: Dictionary) -> void:
	pass


## Moves to another simulation that suits it, and keeps its motion.
func join(_simulation: RefCounted) -> void:
	pass
