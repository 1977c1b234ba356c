extends Node2D
## A game that uses every class, property, method and signal of release 1's add-on.
## It prints "passed", or reports errors.

## Each property of a rope, with its default. A scene file leaves out whatever is at its default.
const ROPE_DEFAULTS := {
	"solver": 0,
	"node_mass": 0.05,
	"air_friction": 0.02,
	"spring_equilibrium": 20.0,
	"bounce_percent": 50.0,
	"tear_distance": 0.0,
	"stiffness": 10000.0,
	"spring": 0,
	"spring_damping": 0.0,
	"tear_force": 0.0,
	"bend_stiffness": 0.0,
	"surface_friction": 0.0,
	"radius": 2.0,
	"collide": 0,
	"substeps": 1,
	"gravity": 981.0,
	"wind": 0.0,
	"step_hz": 60.0,
	"pixels_per_metre": 100.0,
	"node_count": 21,
	"start_velocity": Vector2.ZERO,
	"start_target": null,
	"end_target": null,
	"reel_speed": 0.0,
	"obstacle_group": &"rope_obstacles",
	"wall_left": -INF,
	"wall_right": INF,
	"wall_floor": INF,
	"wall_ceiling": -INF,
	"beads": false,
}

var _torn: Array[int] = []
var _cures: Array[String] = []


func _ready() -> void:
	_names()
	await _hang_reel_and_cut()
	await _carry_a_body()
	await _drive_an_anchor_over_a_shelf()
	await _blow_up()
	add_child(preload("res://addons/ropelab/demo/grapple.tscn").instantiate())
	await _wait(0.5)
	print("passed")
	get_tree().quit()


func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error(what)


func _near(found: float, wanted: float, within: float) -> void:
	_check(absf(found - wanted) <= within, "%s is not within %s of %s" % [found, within, wanted])


func _wait(seconds: float) -> void:
	for frame in roundi(60.0 * seconds):
		await get_tree().physics_frame


func _new_rope() -> RopelabRope2D:
	var rope := RopelabRope2D.new()
	rope.path = PackedVector2Array([Vector2.ZERO, Vector2(0.0, 200.0)])
	rope.node_count = 11
	rope.node_mass = 0.1
	rope.air_friction = 0.5
	rope.stiffness = 100000.0
	rope.colour = Color.WHITE
	return rope


func _names() -> void:
	var rope := RopelabRope2D.new()
	for key: String in ROPE_DEFAULTS:
		_check(key in rope and rope.get(key) == ROPE_DEFAULTS[key], key)
	_check(rope.path == PackedVector2Array([Vector2.ZERO, Vector2(0.0, 400.0)]) and rope.breaks.is_empty(), "path")
	_check([RopelabRope2D.Solver.IMPLICIT, RopelabRope2D.Solver.CLASSIC] == [0, 1], "Solver")
	_check([RopelabRope2D.Spring.SPRING, RopelabRope2D.Spring.ELASTIC] == [0, 1], "Spring")
	_check(
		[RopelabRope2D.Collide.LINKS, RopelabRope2D.Collide.NODES, RopelabRope2D.Collide.OFF] == [0, 1, 2], "Collide"
	)
	_check(RopelabRope2D.MOST_CATCH_UP > 0.0 and RopelabRope2D.MOST_NODES >= 250_000, "limits")
	var revision: int = rope.revision
	rope.wind = 1.0
	_check(rope.revision > revision, "revision")
	var anchor := RopelabAnchor2D.new()
	var weight := RopelabWeight2D.new()
	_check([anchor.node, weight.node, weight.mass, weight.radius] == [0, -1, 1.0, 10.0], "defaults")
	anchor.colour = weight.colour
	for node: Node2D in [rope, anchor, weight]:
		node.free()


func _hang_reel_and_cut() -> void:
	var scene := preload("res://swing_preset.tscn").instantiate()
	add_child(scene)
	var rope: RopelabRope2D = scene.get_node("Rope0")
	var weight: RopelabWeight2D = scene.get_node("Rope0/Weight0")
	var driven: RopelabAnchor2D = scene.get_node("Rope1/Anchor1")
	_check(driven.get_node("Driver") is RopelabDriver2D and scene.get_node("Obstacle0") is StaticBody2D, "nodes")
	rope.torn.connect(func(link: int, _at: Vector2) -> void: _torn.append(link))
	await _wait(2.0)
	var points: PackedVector2Array = rope.get_points()
	_near(points[10].y, 200.0, 1.0)
	_near(rope.get_node_position(-1).y, 200.0, 1.0)
	_near(rope.get_node_velocity(-1).length(), 0.0, 1.0)
	# The top link carries 2 kg and ten nodes of 0.1 kg.
	_near(rope.get_tension(0), 3.0 * 9.81, 1.0)
	_near(driven.position.x, 1100.0, 0.01)

	rope.reel_speed = -50.0
	await _wait(1.0)
	rope.reel_speed = 0.0
	_near(rope.get_rest_length(), 150.0, 2.0)
	_near(weight.position.y, 150.0, 5.0)
	rope.cut(4)
	var cuts: int = rope.cut_across(Vector2(-50.0, 20.0), Vector2(50.0, 20.0))
	await _wait(5.0)
	_check(cuts == 1 and _torn == [4, 1] and rope.is_intact(0) and not rope.is_intact(4), "cuts")
	_near(weight.position.y, 592.0, 10.0)

	rope.set_physics_process(false)
	rope.breaks = PackedInt32Array([9])
	rope.restart()
	_check(rope.is_intact(4) and not rope.is_intact(9), "restart")
	rope.apply_impulse(1.0, Vector2(400.0, 0.0))
	rope.advance(0.1)
	_near(rope.get_node_position(-1).x, 18.0, 4.0)
	rope.teleport(Vector2(300.0, 0.0))
	_near(rope.get_node_position(-1).x, 318.0, 4.0)
	rope.lay_between(Vector2.ZERO, Vector2(200.0, 0.0), 240.0)
	_check(rope.get_points().size() == 13, "lay_between")
	scene.queue_free()


func _carry_a_body() -> void:
	var body := RigidBody2D.new()
	body.position = Vector2(0.0, 200.0)
	body.mass = 5.0
	add_child(body)
	var rope := _new_rope()
	rope.start_target = self
	rope.end_target = body
	add_child(rope)
	await _wait(2.0)
	_near(body.position.y, 200.0, 5.0)
	_near(rope.get_tension(0), 6.0 * 9.81, 5.0)
	rope.queue_free()
	body.queue_free()


func _drive_an_anchor_over_a_shelf() -> void:
	var shelf := CollisionShape2D.new()
	var box := RectangleShape2D.new()
	box.size = Vector2(2000.0, 20.0)
	shelf.shape = box
	shelf.position = Vector2(0.0, 230.0)
	shelf.add_to_group(&"rope_obstacles")
	add_child(shelf)
	var driver := RopelabDriver2D.new()
	driver.path = PackedVector2Array([Vector2.ZERO, Vector2(100.0, 100.0)])
	driver.times = PackedFloat64Array([0.0, 1.0])
	driver.sines = PackedVector4Array([Vector4(10.0, 0.0, 8.0, 0.0)])
	driver.spin = 45.0
	var anchor := RopelabAnchor2D.new()
	anchor.add_child(driver)
	var rope := _new_rope()
	rope.add_child(anchor)
	add_child(rope)
	await _wait(2.0)
	_near(rope.get_node_position(0).distance_to(Vector2(110.0, 100.0)), 0.0, 1.0)
	_near(anchor.rotation_degrees, 90.0, 2.0)
	_near(rope.get_node_position(-1).y, 210.0, 10.0)
	rope.queue_free()
	shelf.queue_free()


func _blow_up() -> void:
	var rope := _new_rope()
	rope.start_target = self
	rope.solver = RopelabRope2D.Solver.CLASSIC
	rope.stiffness = 1e8
	rope.diverged.connect(func(cure: String) -> void: _cures.append(cure))
	add_child(rope)
	await _wait(1.0)
	_check(not _cures.is_empty(), "diverged")
	rope.queue_free()
