# gdlint: disable=max-public-methods
@tool
extends RefCounted
## A rope, a patch of a field, or one of a preset's other parts, as a simulation sees it.

const Region := preload("region.gd")

## The level is read this many px beyond where a member is heading.
const CLEARANCE := 16.0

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
## It is to be brought to rest once the level has been read.
var must_settle := false
## The crowd writes these two.
var is_busy := false
var busy_frames := 0


## Reads the node, and says whether it may now belong in another simulation.
func refresh() -> bool:
	return false


## Whether it can share a simulation at all.
func can_share() -> bool:
	return true


## Whether it can go on sharing its own, if that has its surroundings.
func may_stay() -> bool:
	return true


## Whether the game would not miss its motion while it is far off screen.
func may_pause() -> bool:
	return false


## Moves to a simulation that suits it.
func move_out() -> void:
	pass


## Moves to another simulation that suits it, and keeps its motion.
func join(_simulation: RefCounted) -> void:
	pass


## Whether its node gets frames with which to step the simulation.
func can_be_clock() -> bool:
	return false


func set_clock(_is_on: bool) -> void:
	pass


## Steps its simulation, unless that has been done in this frame.
func tick(_seconds: float) -> void:
	pass


func before_step(_seconds: float) -> void:
	pass


func after_step(_seconds: float) -> void:
	pass


## In place of [method before_step], for a call to [method settle] between frames.
func before_settling() -> void:
	pass


func settle() -> void:
	pass


func redraw() -> void:
	pass


## Hands itself to the engine to watch and to draw, if it can do without [method before_step] and [method after_step].
func rest() -> bool:
	return false


## The nodes whose moves must end a rest.
func get_holders() -> Array[Node2D]:
	return []


## Whether one of the engine's events may be its own.
func is_concerned(_event: Array) -> bool:
	return false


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
