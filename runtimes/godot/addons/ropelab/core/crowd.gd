@tool
extends RefCounted
## Keeps the scripts of a simulation away from the members that need none.
##
## A member is busy while a script must tend it in each frame: something on it moves, or the game has just touched it.
## Otherwise it rests. It may still sway, but the engine then draws it, and says when it leaves the part of the level
## that has been read for it.

@warning_ignore_start("unsafe_method_access")

const Member := preload("member.gd")
const Watch := preload("watch.gd")

## A member stays busy for this many frames, so that a pause in a move does not send it back and forth.
const BUSY_FRAMES := 3

var busy: Array[Member] = []

var _engine: Object
var _watch := Watch.new()


func _init(engine: Object) -> void:
	_engine = engine


func stir(member: Member) -> void:
	member.busy_frames = BUSY_FRAMES
	if not member.is_busy:
		_stop_watching(member)
		member.is_busy = true
		busy.append(member)


func remove(member: Member) -> void:
	if member.is_busy:
		busy.erase(member)
	else:
		_stop_watching(member)
	member.is_busy = false


## Leaves a member alone at once, in a simulation that is not stepped.
func put_away(member: Member) -> void:
	remove(member)
	_watch.add(member)


func stir_moved() -> void:
	for member in _watch.find_moved():
		stir(member)


func stir_stopped() -> void:
	for member in _watch.find_stopped():
		stir(member)


## After a step: tends the busy members, and lets those rest that can.
func end_frame(seconds: float) -> void:
	for key: int in _engine.find_strays(2.0 * seconds):
		stir(instance_from_id(key) as Member)
	if busy.is_empty():
		return
	for member in busy:
		member.after_step(seconds)
	var still_busy: Array[Member] = []
	for member in busy:
		member.busy_frames -= 1
		member.is_busy = member.busy_frames > 0 or Engine.is_editor_hint() or not member.rest()
		if member.is_busy:
			still_busy.append(member)
		else:
			_watch.add(member)
	busy = still_busy


func _stop_watching(member: Member) -> void:
	_watch.remove(member)
	_engine.stop_watching(member.get_instance_id())
