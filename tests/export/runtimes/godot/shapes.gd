extends "proof.gd"
## Ropes against what a level is made of, found by collision mask.

## Every surface is at this y, and a rope rests one radius above it.
const TOP := 100.0
const REST := TOP - 2.0
## An edit to the level is noticed within this many frames.
const NOTICE := 20


func prove() -> void:
	await run([_every_shape_holds, _the_mask_chooses, _bodies_push, _tiles_change, _shapes_go, _scaling, _far_shapes])


## Drops a rope of one 40 px link, on to x = 0.
func _drop(values: Dictionary[String, Variant] = {}, parent: Node = root) -> Rope:
	var all: Dictionary[String, Variant] = {"collision_mask": 1, "bounce_percent": 0.0, "surface_friction": 1.0}
	all.merge(values, true)
	return add(new_rope(Vector2(-20.0, 0.0), Vector2(20.0, 0.0), 2, all), parent)


func _height(rope: Rope) -> float:
	return rope.get_position_along(0.5).y


func _slab() -> StaticBody2D:
	return add_body(StaticBody2D.new(), box(200.0, 40.0), Vector2(0.0, TOP + 20.0))


func _shape(shape: Shape2D, values: Dictionary) -> Shape2D:
	for key: String in values:
		shape.set(key, values[key])
	return shape


func _polygon(mode: CollisionPolygon2D.BuildMode) -> void:
	var holder := CollisionPolygon2D.new()
	holder.build_mode = mode
	# A cup, whose convex hull would hold the rope too high.
	holder.polygon = [Vector2(-90, -50), Vector2(-60, 0), Vector2(60, 0), Vector2(90, -50), Vector2(0, 200)]
	holder.position.y = TOP
	add(holder, add(StaticBody2D.new()))


func _tiles() -> TileMapLayer:
	var demo := (load("addons/ropelab/demo/grapple.tscn") as PackedScene).instantiate()
	var tiles := TileMapLayer.new()
	tiles.tile_set = demo.get_node("Tiles").tile_set
	demo.free()
	tiles.position.y = TOP
	for x in range(-3, 40):
		tiles.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
	return add(tiles)


func _every_shape_holds() -> void:
	var at := Vector2(0.0, TOP)
	var put := func(shape: Shape2D, offset := 0.0) -> Node2D:
		return add_body(StaticBody2D.new(), shape, at + Vector2(0.0, offset))
	var line := PackedVector2Array([Vector2(-90.0, 0.0), Vector2(90.0, 0.0)])
	var levels := {
		"a rectangle": _slab,
		"a circle": put.bind(circle(2000.0), 2000.0),
		"a capsule":
		func() -> void: put.call(_shape(CapsuleShape2D.new(), {"height": 200, "radius": 10}), 10).rotation = PI / 2,
		"a segment": put.bind(_shape(SegmentShape2D.new(), {"a": line[0], "b": line[1]})),
		"a convex shape": put.bind(_shape(ConvexPolygonShape2D.new(), {"points": line + PackedVector2Array([at])})),
		"a concave shape": put.bind(_shape(ConcavePolygonShape2D.new(), {"segments": line})),
		"a world boundary": put.bind(_shape(WorldBoundaryShape2D.new(), {"distance": 30}), 30.0),
		"a solid polygon": _polygon.bind(CollisionPolygon2D.BUILD_SOLIDS),
		"a hollow polygon": _polygon.bind(CollisionPolygon2D.BUILD_SEGMENTS),
		"a tile map": _tiles,
	}
	for level: String in levels:
		levels[level].call()
		var rope := _drop()
		await frames(45)
		expect_near(_height(rope), REST, 0.15, "the height on " + level)
		clear()


func _the_mask_chooses() -> void:
	_slab().collision_layer = 2
	add(CollisionShape2D.new(), add(Area2D.new())).shape = box(200.0, 200.0)
	var ropes: Array[Rope] = [_drop(), _drop({"collision_mask": 3}), _drop({"collision_mask": 3})]
	await frames(45)
	ropes[2].collision_mask = 1
	await frames(15)
	expect(_height(ropes[0]) > 200.0, "a rope falls through other layers, and through areas")
	expect_near(_height(ropes[1]), REST, 0.05, "the height on its own layer")
	expect(_height(ropes[2]) > TOP, "a rope falls once its mask changes")


## Each comes from outside the part of the level that the rope is watching.
func _bodies_push() -> void:
	for body: PhysicsBody2D in [AnimatableBody2D.new(), CharacterBody2D.new(), RigidBody2D.new()]:
		var rope := hang_rope(Vector2.ZERO, Vector2(0.0, 300.0), {"air_friction": 1.0})
		add_body(body, circle(20.0), Vector2(-300.0, 150.0))
		if body is RigidBody2D:
			body.gravity_scale = 0.0
		while body.position.x < 80.0:
			if body is RigidBody2D:
				body.linear_velocity = Vector2(600.0, 0.0)
			else:
				body.position.x += 10.0
			await physics_frame
		var reach: float = Array(rope.get_points()).map(func(at: Vector2) -> float: return at.x).max()
		expect(reach > 80.0, "a %s pushes the rope to %d" % [body.get_class(), reach])
		clear()


func _tiles_change() -> void:
	var tiles := _tiles()
	var rope := _drop({"surface_friction": 0.0, "air_friction": 0.0, "start_velocity": Vector2(600.0, 0.0)})
	await frames(80)
	expect_near(rope.get_node_velocity(0).x, 600.0, 1.0, "the speed after sliding over the tiles' seams")
	rope.restart()
	rope.apply_impulse(0.5, Vector2(-1200.0 * rope.node_mass, 0.0))
	await frames(45)
	for _frame in 30:
		tiles.position.y -= 1.0
		await physics_frame
	expect_near(_height(rope), REST - 30.0, 0.5, "the height on a map that has risen")
	await frames(15)
	for x in [-1, 0]:
		tiles.erase_cell(Vector2i(x, 0))
	await frames(NOTICE + 15)
	expect(_height(rope) > REST - 10.0, "the rope falls through erased tiles")


func _shapes_go() -> void:
	var ways := {
		"freed": func(slab: Node) -> void: slab.free(),
		"taken out": func(slab: Node) -> void: root.remove_child(slab),
		"disabled": func(slab: Node) -> void: slab.get_child(0).disabled = true,
	}
	for mask: int in [1, 0]:
		for way: String in ways:
			var slab := _slab()
			if mask == 0:
				slab.add_to_group(&"rope_obstacles")
			var rope := _drop({"collision_mask": mask})
			await frames(42)
			expect_near(_height(rope), REST, 0.05, "the height before")
			ways[way].call(slab)
			await frames(5)
			expect(_height(rope) > REST + 1.0, "the rope falls as soon as a shape is %s, with mask %d" % [way, mask])
			if is_instance_valid(slab):
				slab.free()
			clear()


func _scaling() -> void:
	for scale: Vector2 in [Vector2(2.0, 2.0), Vector2(40.0, 0.5), Vector2(-3.0, -1.0)]:
		for shape: Shape2D in [circle(1000.0), box(100.0, 2000.0)]:
			var parent := new_marker(Vector2(0.0, TOP + 1000.0 * absf(scale.y)))
			parent.scale = scale
			add_body(StaticBody2D.new(), shape, Vector2.ZERO, parent)
			var rope := _drop()
			await frames(60)
			expect_near(_height(rope), REST, 0.5, "the height on a %s scaled by %s" % [shape.get_class(), scale])
			clear()
	var parent := new_marker(Vector2.ZERO)
	parent.scale = Vector2(2.0, 2.0)
	_drop({}, parent)
	expect_complaint("It is scaled")


## What the engine is never given costs it nothing.
func _far_shapes() -> void:
	for i in 200:
		add_body(StaticBody2D.new(), box(40.0, 40.0), Vector2(600.0 + 50.0 * i, TOP))
	_slab()
	var rope := _drop()
	await frames(45)
	expect(rope.get_binding().simulation.level.obstacles.by_key.size() == 1, "only the near shape is read")
	rope.teleport(Vector2(5000.0, -TOP))
	await frames(45)
	expect_near(_height(rope), REST - 20.0, 0.05, "the height on a box that was far")
	expect(rope.get_binding().simulation.level.obstacles.by_key.size() < 24, "shapes that are left behind are dropped")
