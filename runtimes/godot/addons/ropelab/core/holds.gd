@tool
extends RefCounted
## Reads what holds a rope from its children and its targets.

const Anchor := preload("../anchor_2d.gd")
const Ball := preload("ball.gd")
const Hold := preload("hold.gd")
const Knot := preload("knot.gd")
const KnotNode := preload("../knot_2d.gd")
const Pin := preload("pin.gd")
const Rooting := preload("rooting.gd")
const Tie := preload("tie.gd")
const Weight := preload("../weight_2d.gd")

## A hold's key is its child's instance id, or for the target of an end the number of its node.
const START := 0
const END := -1
const ENDS: Array[int] = [START, END]


## The holds of a rope with so many nodes, by their keys. Any that is in [param known] is kept.
static func read(rope: Node2D, count: int, rooting: Rooting, known: Dictionary[int, Hold]) -> Dictionary[int, Hold]:
	var holds: Dictionary[int, Hold] = {}
	var pinned: Array[int] = []
	for child in rope.get_children():
		var key := child.get_instance_id()
		var hold: Hold = known.get(key) if known.has(key) else _of_child(child, count, rooting)
		if hold != null:
			holds[key] = hold
		if hold is Pin:
			pinned.append(posmod((hold as Pin).node, count))
	for node in ENDS:
		var target: Variant = rope.get(&"start_target" if node == START else &"end_target")
		if not is_instance_valid(target) or not (target as Node2D).is_inside_tree() or posmod(node, count) in pinned:
			continue
		var offset: Vector2 = rope.get(&"start_offset" if node == START else &"end_offset")
		if known.has(node):
			holds[node] = known[node]
		elif Pin.hangs(target):
			holds[node] = Tie.new(target, ["node", node], offset)
		else:
			holds[node] = Pin.new(target, node, rooting, offset)
	return holds


## The node that holds the rope's first node, or null.
static func find_root(holds: Dictionary[int, Hold]) -> Node2D:
	for hold: Hold in holds.values():
		if hold is Pin and (hold as Pin).node == 0:
			return (hold as Pin).holder
	return null


## Where each held node must start. A body that is out of the rope's reach is not stretched for, but drawn in.
static func start_places(holds: Dictionary[int, Hold], count: int, length: float) -> Dictionary:
	var places := {}
	for hold: Hold in holds.values():
		if hold is Pin and (hold as Pin).place().is_finite():
			places.get_or_add(posmod((hold as Pin).node, count), (hold as Pin).place())
	for hold: Hold in holds.values():
		if hold is Tie:
			var node := posmod((hold as Tie).end[1], count)
			var place := (hold as Tie).place()
			for other: int in places:
				var from: Vector2 = places[other]
				place = from + (place - from).limit_length(length * absi(node - other) / maxi(count - 1, 1))
			places.get_or_add(node, place)
	return places


static func _of_child(child: Node, count: int, rooting: Rooting) -> Hold:
	if child is KnotNode:
		return Knot.new(child as KnotNode)
	if not (child is Anchor or child is Weight):
		return null
	var node: int = child.get(&"node")
	if node < -count or node >= count:
		return null
	if child is Weight:
		return Ball.new(child as Weight)
	var pin := Pin.new(child as Anchor, node, rooting)
	pin.for_anchor()
	return pin
