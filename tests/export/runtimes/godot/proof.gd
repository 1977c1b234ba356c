@tool
extends SceneTree
## What the proofs share. Each fills in [method prove], and the last line printed says whether it passed.

const Rope := preload("addons/ropelab/rope_2d.gd")
const Anchor := preload("addons/ropelab/anchor_2d.gd")
const Weight := preload("addons/ropelab/weight_2d.gd")
const Grip := preload("addons/ropelab/grip_2d.gd")
const Knot := preload("addons/ropelab/knot_2d.gd")
const Tuning := preload("addons/ropelab/tuning.gd")
const World := preload("addons/ropelab/world_2d.gd")

## A rope that can bear a player.
const STRONG: Dictionary[String, Variant] = {
	"node_mass": 0.1, "stiffness": 5e6, "spring_damping": 5000.0, "spring": 1, "bounce_percent": 0.0
}


## Collects the errors and warnings that Godot prints.
class Complaints:
	extends Logger
	var unread := PackedStringArray()

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces) -> void:
		unread.append(code + rationale)


var is_native := OS.get_environment("ENGINE") == "native"

var _complaints := Complaints.new()
var _failed := false
var _running := ""


func _initialize() -> void:
	OS.add_logger(_complaints)
	await process_frame
	var rope := Rope.new()
	expect(rope.engine_name == OS.get_environment("ENGINE"), "the engine is " + rope.engine_name)
	rope.free()
	await prove()
	clear()
	OS.remove_logger(_complaints)
	print("failed" if _failed else "passed")
	quit()


func prove() -> void:
	expect(false, "there is a proof")


## Runs each test in an empty tree.
func run(tests: Array) -> void:
	await physics_frame
	for test: Callable in tests:
		_running = "%s%s: " % [test.get_method(), test.get_bound_arguments()]
		await test.call()
		clear()


## An error or a warning that no test expects is a failure.
func expect_complaint(words: String) -> void:
	var count := _complaints.unread.size()
	ignore_complaints(words)
	expect(_complaints.unread.size() < count, "Godot prints '%s'" % words)


func ignore_complaints(words: String) -> void:
	_complaints.unread = Array(_complaints.unread).filter(func(text: String) -> bool: return words not in text)


func expect(holds: bool, what: String) -> void:
	if not holds:
		_failed = true
		print("FAILED: ", _running, what)


func expect_near(found: float, wanted: float, tolerance: float, what: String) -> void:
	expect(absf(found - wanted) <= tolerance, "%s is %f, not %f" % [what, found, wanted])


## Waits until just before the nodes' turn in a later physics frame.
func frames(count: int) -> void:
	for _frame in count:
		await physics_frame


## Presses a key for a moment.
func tap(action: String) -> void:
	Input.action_press(action)
	await frames(2)
	Input.action_release(action)


func add(node: Node, parent: Node = root) -> Node:
	parent.add_child(node)
	return node


func open(scene: String) -> Node:
	return add((load(scene + ".tscn") as PackedScene).instantiate())


func clear() -> void:
	for child in root.get_children():
		child.free()
	expect(_complaints.unread.is_empty(), "Godot printed %s" % _complaints.unread.slice(0, 3))
	_complaints.unread.clear()


## A straight rope, not yet in the tree, with any of its properties set.
func new_rope(from: Vector2, to: Vector2, nodes: int, values: Dictionary[String, Variant] = {}) -> Rope:
	var rope := Rope.new()
	rope.accuracy = Rope.Accuracy.FAST  # Both engines have it.
	rope.path = [from, to]
	rope.node_count = nodes
	rope.spring_equilibrium = from.distance_to(to) / (nodes - 1)
	for key in values:
		expect(key in rope, "a rope has " + key)
		rope.set(key, values[key])
	return rope


## A strong rope with links of 20 px, in the tree, whose head is held. It collides with layer 1.
func hang_rope(from: Vector2, to: Vector2, values: Dictionary[String, Variant] = {}, parent: Node = root) -> Rope:
	var all := STRONG.duplicate()
	all.merge({"collision_mask": 1}.merged(values, true), true)
	var rope := new_rope(from, to, roundi(from.distance_to(to) / 20.0) + 1, all)
	(add(Anchor.new(), rope) as Anchor).position = from
	return add(rope, parent)


## Gives a body a shape, and puts it in the tree.
func add_body(body: PhysicsBody2D, shape: Shape2D, at: Vector2, parent: Node = root) -> PhysicsBody2D:
	(add(CollisionShape2D.new(), body) as CollisionShape2D).shape = shape
	body.position = at
	add(body, parent)
	if body is CharacterBody2D:
		# With physics on its own thread, Godot cannot move it until that has caught up. This call waits.
		PhysicsServer2D.body_get_space(body.get_rid())
	return body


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


func box(width: float, height: float) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func circle(radius: float) -> Shape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape
