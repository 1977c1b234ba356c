@tool
extends RefCounted
## Looks out for the changes to resting ropes of which Godot gives no notice in time.
##
## It is the only script that runs for such a rope in each frame, so it is a plain loop over flat arrays.

const Member := preload("member.gd")

## The nodes that hold ropes, each with its pose and its rope.
var _holders: Array[Node2D] = []
var _poses: Array[Transform2D] = []
var _held: Array[Member] = []
## The nodes of the ropes, whose physics processing may be turned off.
var _nodes: Array[Node2D] = []
var _members: Array[Member] = []


func add(member: Member) -> void:
	_nodes.append(member.node)
	_members.append(member)
	for holder in member.get_holders():
		_holders.append(holder)
		_poses.append(holder.global_transform)
		_held.append(member)


func remove(member: Member) -> void:
	var place := _members.rfind(member)
	if place < 0:
		return
	_nodes.remove_at(place)
	_members.remove_at(place)
	place = _held.rfind(member)
	while place >= 0 and _held[place] == member:
		_holders.remove_at(place)
		_poses.remove_at(place)
		_held.remove_at(place)
		place -= 1


## The ropes whose holders have moved or gone.
func find_moved() -> Array[Member]:
	var found: Array[Member] = []
	var place := 0
	for holder: Variant in _holders:
		if not is_instance_valid(holder):
			found.append(_held[place])
		elif not _holders[place].is_inside_tree() or _holders[place].get_global_transform() != _poses[place]:
			found.append(_held[place])
		place += 1
	return found


func find_stopped() -> Array[Member]:
	var found: Array[Member] = []
	for place in _nodes.size():
		if not _nodes[place].is_physics_processing():
			found.append(_members[place])
	return found
