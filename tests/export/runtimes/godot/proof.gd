extends SceneTree
## What the proofs share. Each fills in [method prove], and the last line printed says whether it passed.

const Rope := preload("addons/ropelab/rope_2d.gd")
const Anchor := preload("addons/ropelab/anchor_2d.gd")
const Weight := preload("addons/ropelab/weight_2d.gd")

var _failed := false


func _initialize() -> void:
	await process_frame
	@warning_ignore("redundant_await")
	await prove()
	print("failed" if _failed else "passed")
	quit()


func prove() -> void:
	expect(false, "there is a proof")


func expect(holds: bool, what: String) -> void:
	if not holds:
		_failed = true
		print("FAILED: ", what)


func expect_near(found: float, wanted: float, tolerance: float, what: String) -> void:
	expect(absf(found - wanted) <= tolerance, "%s is %f, not %f" % [what, found, wanted])


## Waits until just before the nodes' turn in a later physics frame.
func frames(count: int) -> void:
	for _frame in count:
		await physics_frame


func add(node: Node, parent: Node = root) -> Node:
	parent.add_child(node)
	return node


func open(scene: String) -> Node:
	return add((load(scene + ".tscn") as PackedScene).instantiate())


func clear() -> void:
	for child in root.get_children():
		child.free()


## A straight rope, not yet in the tree, with any of its properties set.
func new_rope(from: Vector2, to: Vector2, nodes: int, values: Dictionary[String, Variant] = {}) -> Rope:
	var rope := Rope.new()
	rope.path = [from, to]
	rope.node_count = nodes
	rope.spring_equilibrium = from.distance_to(to) / (nodes - 1)
	for key in values:
		expect(key in rope, "a rope has " + key)
		rope.set(key, values[key])
	return rope


func new_marker(at: Vector2) -> Node2D:
	var marker := Marker2D.new()
	marker.position = at
	return add(marker)


func hang(rope: Rope, node: int, mass: float) -> Weight:
	var weight := Weight.new()
	weight.node = node
	weight.mass = mass
	weight.radius = 0.0
	return add(weight, rope)


func new_obstacle(shape: Shape2D, at: Vector2) -> Node2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	holder.position = at
	holder.add_to_group("rope_obstacles")
	return add(holder)


func circle(radius: float) -> Shape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape
