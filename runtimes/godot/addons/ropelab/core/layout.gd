@tool
extends RefCounted
## Where a rope's nodes start.

const CURVE_PIECES := 64


## The x and the y of [param count] nodes at equal distances along a path, or with 0, of one on each point.
static func spread(path: PackedVector2Array, count: int) -> Array[PackedFloat64Array]:
	var x := PackedFloat64Array()
	var y := PackedFloat64Array()
	var ends := _distances_along(path)
	var segment := 0
	for i in count if count > 0 else path.size():
		if count <= 1 or ends[-1] == 0.0:
			x.append(path[0 if count > 0 else i].x)
			y.append(path[0 if count > 0 else i].y)
			continue
		var wanted := ends[-1] * i / (count - 1)
		while segment + 2 < path.size() and ends[segment + 1] < wanted:
			segment += 1
		var span := ends[segment + 1] - ends[segment]
		var share := (wanted - ends[segment]) / span if span > 0.0 else 0.0
		x.append(lerpf(path[segment].x, path[segment + 1].x, share))
		y.append(lerpf(path[segment].y, path[segment + 1].y, share))
	return [x, y]


## Where those nodes do not quite reach what holds them, spreads the difference along the rope, so that no one
## link starts with all of it. [param places] is by node.
static func bring_to(nodes: Array[PackedFloat64Array], places: Dictionary[int, Vector2]) -> void:
	var held := PackedInt32Array(places.keys())
	held.sort()
	for axis in 0 if held.is_empty() else 2:
		var before := nodes[axis].duplicate()
		for i in before.size():
			var next := held.bsearch(i, false)
			var a := held[maxi(next - 1, 0)]
			var b := held[mini(next, held.size() - 1)]
			var share := float(i - a) / (b - a) if a != b else 0.0
			nodes[axis][i] += lerpf(places[a][axis] - before[a], places[b][axis] - before[b], share)


## A parabola of the given length between two points, sagging downward.
static func hanging_curve(from: Vector2, to: Vector2, length: float) -> PackedVector2Array:
	var curve := PackedVector2Array([from, to])
	if length <= from.distance_to(to):
		return curve
	var belly := from.direction_to(to).orthogonal() if from != to else Vector2.DOWN
	belly = -belly if belly.y < 0.0 else belly
	var shallow := 0.0
	var deep := length
	curve.resize(CURVE_PIECES + 1)
	for _halving in 24:
		var depth := 0.5 * (shallow + deep)
		for i in curve.size():
			var t := float(i) / CURVE_PIECES
			curve[i] = from.lerp(to, t) + belly * (4.0 * depth * t * (1.0 - t))
		if _distances_along(curve)[-1] < length:
			shallow = depth
		else:
			deep = depth
	return curve


static func _distances_along(path: PackedVector2Array) -> PackedFloat64Array:
	var distances := PackedFloat64Array([0.0])
	for i in path.size() - 1:
		var dx := path[i + 1].x - path[i].x
		var dy := path[i + 1].y - path[i].y
		distances.append(distances[i] + sqrt(dx * dx + dy * dy))
	return distances
