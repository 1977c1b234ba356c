@tool
extends RefCounted
## Turns and mirrors a strand with whatever holds it, such as a bone or a sprite that faces the other way.
##
## A strand is a rope with a shape to keep. Any other rope takes only the position of its holder, so that a grapple
## is not thrown across the level when the player turns round.

const MIRROR := Transform2D.FLIP_X

var is_strand := false

## By instance id: how each holder was turned when the rope's rest shape stood unturned.
var _drawn: Dictionary[int, Transform2D] = {}


## The rotation and the mirroring of a transform, without its position, scale or skew.
static func turn_of(pose: Transform2D) -> Transform2D:
	var rotation := Transform2D(pose.y.angle() - PI / 2.0, Vector2.ZERO)
	return rotation * MIRROR if pose.determinant() < 0.0 else rotation


## The nearest sprite at or above a node, or null.
static func sprite_over(node: Node) -> Node2D:
	while node is Node2D and not (node is Sprite2D or node is AnimatedSprite2D):
		node = node.get_parent()
	return node as Node2D


## Godot does not flip the children of a sprite with its picture. This does so to global points.
static func flip_of(sprite: Node2D) -> Transform2D:
	if sprite == null or not (sprite.get(&"flip_h") or sprite.get(&"flip_v")):
		return Transform2D.IDENTITY
	var centre := sprite.global_transform.translated_local(_centre_of(sprite))
	var signs := Vector2(-1.0 if sprite.get(&"flip_h") else 1.0, -1.0 if sprite.get(&"flip_v") else 1.0)
	return centre.scaled_local(signs) * centre.affine_inverse()


## The signals by which a sprite, if there is one, says that it shows another picture.
static func frame_signals_of(sprite: Node2D) -> Array[Signal]:
	var signals: Array[Signal] = []
	for change: StringName in [&"frame_changed", &"animation_changed"]:
		if sprite != null and sprite.has_signal(change):
			signals.append(Signal(sprite, change))
	return signals


## Which frame of its sheet a sprite shows, or -1 for an animation that is not cut from a sheet.
static func sheet_frame_of(sprite: Node2D) -> int:
	if sprite is Sprite2D:
		return (sprite as Sprite2D).frame
	var picture := _picture_of(sprite as AnimatedSprite2D) as AtlasTexture
	if picture == null or picture.atlas == null or not picture.region.has_area():
		return -1
	var cell := Vector2i((picture.region.position / picture.region.size).round())
	return cell.y * floori(picture.atlas.get_width() / picture.region.size.x) + cell.x


## For a rope that starts afresh.
func forget() -> void:
	_drawn = {}


## Whether [method start] has been called for a holder.
func knows(holder: Node2D) -> bool:
	return _drawn.has(holder.get_instance_id())


## Notes that a holder at [param pose] gives the rest shape this [param turn].
func start(holder: Node2D, pose: Transform2D, turn: Transform2D) -> void:
	_drawn[holder.get_instance_id()] = turn.affine_inverse() * turn_of(pose)


## How a holder at [param pose] turns the rest shape.
func get_turn(holder: Node2D, pose: Transform2D) -> Transform2D:
	return turn_of(pose) * _drawn[holder.get_instance_id()].affine_inverse()


## The global path along which a rope starts. A strand's is turned by the anchor on its first node, and is flipped
## with a sprite above that.
func lay(rope: Node2D, path: PackedVector2Array, root: Node2D) -> PackedVector2Array:
	if not is_strand or root == null:
		return rope.global_transform * path
	var turn := Transform2D.IDENTITY
	if root.get_parent() == rope and not turn_of(root.transform).is_equal_approx(turn):
		turn = turn_of(root.transform).translated(path[0]).translated_local(-path[0])
	return flip_of(sprite_over(root)) * rope.global_transform * turn * path


static func _centre_of(sprite: Node2D) -> Vector2:
	var offset: Vector2 = sprite.get(&"offset")
	if sprite.get(&"centered"):
		return offset
	if sprite is Sprite2D:
		return (sprite as Sprite2D).get_rect().get_center()
	var picture := _picture_of(sprite as AnimatedSprite2D)
	return offset + picture.get_size() / 2.0 if picture != null else offset


static func _picture_of(sprite: AnimatedSprite2D) -> Texture2D:
	var frames := sprite.sprite_frames
	if frames == null or not frames.has_animation(sprite.animation):
		return null
	return frames.get_frame_texture(sprite.animation, sprite.frame)
