@tool
extends RefCounted
## One of Godot's collision shapes, in the terms that the engines take.

enum Kind { CIRCLE, CAPSULE, POLYGON, POLYLINE }

const Outline := preload("outline.gd")

## A round shape that has to become a polygon stays within this many px of its curve, with from 12 to 64 sides a half.
const SAG := 0.25
## A world boundary becomes a box that reaches this many px each way, and as deep.
const BOUNDARY_REACH := 1e5
## The engines' capsule lies along x, and Godot's stands upright.
const CAPSULE_TURN := -PI / 2.0

var kind: Kind
## A polygon's corners, a polyline's points, a circle's centre, or the centres of a capsule's ends.
var points: PackedVector2Array
var radius := 0.0


func _init(new_kind: Kind, new_points: PackedVector2Array, new_radius := 0.0) -> void:
	kind = new_kind
	points = new_points
	radius = new_radius


## The type and the data of a shape on the physics server. Two that are equal give the same outlines.
static func describe_shape(shape: RID) -> Array:
	return [PhysicsServer2D.shape_get_type(shape), PhysicsServer2D.shape_get_data(shape)]


## The same for a [CollisionShape2D] or a [CollisionPolygon2D]. It is empty for any other node.
static func describe_node(node: Node) -> Array:
	var holder := node as CollisionShape2D
	if holder != null and holder.shape != null:
		return describe_shape(holder.shape.get_rid())
	var polygon := node as CollisionPolygon2D
	if polygon == null or polygon.polygon.size() < 2:
		return []
	if polygon.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
		return [PhysicsServer2D.SHAPE_CONVEX_POLYGON, polygon.polygon]
	var segments := PackedVector2Array()
	var corners := polygon.polygon
	for i in corners.size():
		segments.append_array([corners[i - 1], corners[i]])
	return [PhysicsServer2D.SHAPE_CONCAVE_POLYGON, segments]


## The outlines of a shape that has been scaled, skewed or mirrored by [param stretch].
## A separation ray has no surface, and so has none.
static func of(description: Array, stretch: Transform2D) -> Array[Outline]:
	var data: Variant = description[1]
	match description[0]:
		PhysicsServer2D.SHAPE_CIRCLE:
			return [_rounded(data, 0.0, stretch)]
		PhysicsServer2D.SHAPE_CAPSULE:
			var size: Vector2 = data
			# Godot's own physics gives the height first, and the radius is never the greater.
			var thickness := minf(size.x, size.y)
			return [_rounded(thickness, maxf(size.x, size.y) / 2.0 - thickness, stretch)]
		PhysicsServer2D.SHAPE_RECTANGLE:
			return _solid(stretch * _box(data))
		PhysicsServer2D.SHAPE_CONVEX_POLYGON:
			return _solid(stretch * PackedVector2Array(data))
		PhysicsServer2D.SHAPE_CONCAVE_POLYGON:
			return _chains(stretch * PackedVector2Array(data))
		PhysicsServer2D.SHAPE_SEGMENT:
			var ends: Rect2 = data
			return _chains(stretch * PackedVector2Array([ends.position, ends.size]))
		PhysicsServer2D.SHAPE_WORLD_BOUNDARY:
			var normal: Vector2 = data[0]
			var below := Transform2D(normal.angle(), normal.normalized() * (float(data[1]) - BOUNDARY_REACH))
			return _solid(stretch * below * _box(Vector2.ONE * BOUNDARY_REACH))
	return []


## Whether a shape with this transform has any size.
static func can_place(whole: Transform2D) -> bool:
	return whole.is_finite() and whole.determinant() != 0.0


## The position and the rotation of a transform.
static func pose_of(whole: Transform2D) -> Transform2D:
	return Transform2D(whole.get_rotation(), whole.origin)


## The rest of it: its scale, skew and mirroring.
static func stretch_of(whole: Transform2D) -> Transform2D:
	var pose := pose_of(whole)
	var stretch := Transform2D(pose.basis_xform_inv(whole.x), pose.basis_xform_inv(whole.y), Vector2.ZERO)
	return Transform2D.IDENTITY if stretch.is_equal_approx(Transform2D.IDENTITY) else stretch


## Where an engine must put it, for a shape that is at [param pose].
func placed(pose: Transform2D) -> Transform2D:
	return pose.rotated_local(CAPSULE_TURN) if kind == Kind.CAPSULE else pose


## The corners of a capsule that lies along x, and will be magnified by [param scale].
static func capsule_corners(thickness: float, half_length: float, scale := 1.0) -> PackedVector2Array:
	# A chord over the angle a is r·a²/8 from its arc.
	var half_sides := 2 * clampi(ceili(PI / 2.0 * sqrt(thickness * scale / (8.0 * SAG))), 6, 32)
	var corners := PackedVector2Array()
	for end: float in [1.0, -1.0]:
		for i in half_sides + int(half_length > 0.0):
			var on_cap := Vector2.from_angle(PI * i / half_sides - PI / 2.0) * thickness
			corners.append((on_cap + Vector2(half_length, 0.0)) * end)
	return corners


static func _rounded(thickness: float, half_length: float, stretch: Transform2D) -> Outline:
	if not stretch.is_conformal():
		var corners := capsule_corners(thickness, half_length, maxf(stretch.x.length(), stretch.y.length()))
		return new(Kind.POLYGON, stretch.rotated_local(CAPSULE_TURN) * corners)
	var factor := stretch.x.length()
	if half_length <= 0.0:
		return new(Kind.CIRCLE, [Vector2.ZERO], thickness * factor)
	var end := Vector2(half_length * factor, 0.0)
	return new(Kind.CAPSULE, [-end, end], thickness * factor)


static func _box(half: Vector2) -> PackedVector2Array:
	return [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]


static func _solid(corners: PackedVector2Array) -> Array[Outline]:
	if corners.size() < 3:
		return _chains(corners)
	return [new(Kind.POLYGON, corners)]


## Joins segments, given as pairs of points, wherever one starts at the end of the last.
static func _chains(segments: PackedVector2Array) -> Array[Outline]:
	var chains: Array[Outline] = []
	for i in range(0, segments.size() - 1, 2):
		if i == 0 or segments[i] != segments[i - 1]:
			chains.append(new(Kind.POLYLINE, [segments[i]]))
		chains[-1].points.append(segments[i + 1])
	return chains
