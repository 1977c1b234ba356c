# gdlint: disable=max-public-methods
@tool
class_name RopelabRope2D
extends RopelabLook2D
## A rope with a ropelab tuning.
##
## It runs on ropelab's own engine if the native extension is there, and otherwise on a script solver that obeys the
## same physics but has fewer features. [member engine_name] says which.
##
## Hold its ends with [member start_target] and [member end_target], and any node with a [RopelabAnchor2D],
## [RopelabWeight2D] or [RopelabKnot2D] child. Its methods take and give global pixels, kilograms and newtons.
##
## For hair or a tail, set [member rest] to Drawn and raise [member shape_hz]. Such a strand turns and mirrors with its
## anchor, so it can be the child of a bone, or of a sprite that is flipped.

## A link tore or was cut. Link i joins nodes i and i + 1, and node numbers do not change.
@warning_ignore("unused_signal")
signal torn(link: int, at: Vector2)
## The Classic solver blew up. The rope stays at its last good state until a physics property changes.
@warning_ignore("unused_signal")
signal diverged(cure: String)

enum Rest { STRAIGHT, DRAWN }

@warning_ignore_start("unsafe_method_access")

const Binding := preload("core/binding.gd")
const Engines := preload("core/engines.gd")
const Holds := preload("core/holds.gd")
const Layout := preload("core/layout.gd")
const Pointer := preload("core/pointer.gd")
const Preview := preload("core/preview.gd")
const Simulation := preload("core/simulation.gd")
const View := preload("core/view.gd")

## Every rope is in this group.
const GROUP := &"ropelab_ropes"
## The most time, in seconds, that one call to [method advance] makes up.
const MOST_CATCH_UP := Simulation.MOST_CATCH_UP
const MOST_NODES := 250_000

## "native" or "script".
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY) var engine_name: String:
	get:
		return "native" if Engines.is_native() else "script"

@export_group("Start")
## The line along which the rope starts, in this node's own space.
@export var path := PackedVector2Array([Vector2.ZERO, Vector2(0.0, 400.0)]):
	set(value):
		path = value
		queue_redraw()
## How many nodes, evenly spaced along the path. 0 puts one on each of its points.
@export_range(0, 200, 1, "or_greater") var node_count := 21
## The shape to which bending and [member shape_hz] return it. Drawn takes each link's length and angle from the path.
@export var rest := Rest.STRAIGHT
## It comes to rest in its first frame, so that a level does not open with everything dropping.
@export var starts_settled := false
## Of every node, in px/s.
@export var start_velocity := Vector2.ZERO
## Links that start torn.
@export var breaks := PackedInt32Array()

@export_group("Ends")
## The first node follows this. A [RigidBody2D] that is not frozen hangs from the rope instead.
@export var start_target: Node2D:
	set(value):
		if not is_same(value, start_target):
			start_target = value
			_binding.release_end(Holds.START)
## Which point of that target, in its own space.
@export var start_offset := Vector2.ZERO:
	set(value):
		start_offset = value
		_binding.release_end(Holds.START)
## The same for the last node.
@export var end_target: Node2D:
	set(value):
		if not is_same(value, end_target):
			end_target = value
			_binding.release_end(Holds.END)
@export var end_offset := Vector2.ZERO:
	set(value):
		end_offset = value
		_binding.release_end(Holds.END)
## Above 0 lets rope out, and below 0 takes it in. It stalls while something holds back a body on the rope.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var reel_speed := 0.0:
	set(value):
		if value != reel_speed:
			reel_speed = value
			_binding.stir()

@export_group("Surroundings")
## The rope keeps off the tile maps and bodies on these layers. They push the rope and are not pushed back.
@export_flags_2d_physics var collision_mask := 0:
	set(value):
		collision_mask = value
		_binding.change_surroundings()
## It also keeps off each [CollisionShape2D] and [CollisionPolygon2D] that is in this group, or whose parent is.
@export var obstacle_group := &"rope_obstacles":
	set(value):
		obstacle_group = value
		_binding.change_surroundings()
## An endless wall at this x, from this node's position. The same goes for the other three.
@export var wall_left := -INF:
	set(value):
		wall_left = value
		_binding.change_surroundings()
@export var wall_right := INF:
	set(value):
		wall_right = value
		_binding.change_surroundings()
@export var wall_floor := INF:
	set(value):
		wall_floor = value
		_binding.change_surroundings()
@export var wall_ceiling := -INF:
	set(value):
		wall_ceiling = value
		_binding.change_surroundings()
## It waits while it is far from every camera, unless it is under a [RopelabWorld2D], is a platform, or has anything on
## it but anchors and targets that stand still.
@export var pauses_off_screen := true:
	set(value):
		pauses_off_screen = value
		_binding.stir()

@export_group("Characters")
## Makes the rope a one-way platform on these layers. A character with a [RopelabGrip2D] weighs it down.
@export_flags_2d_physics var platform_layer := 0:
	set(value):
		platform_layer = value
		_binding.stir()
## Whether [method RopelabGrip2D.grab] finds it.
@export var can_be_grabbed := true

@export_group("Look")
## Draws a bead on each node.
@export var beads := false:
	set(value):
		beads = value
		_restyle()
## In the editor, plays the first seconds after each change.
@export var preview := true

var _binding := Binding.new(self)
var _view := View.new(self, _binding)
var _preview: Preview
## The tree still counts a node as inside while it tells that node of its exit.
var _is_in_play := false
var _pointer: Pointer


func _init() -> void:
	process_physics_priority = Simulation.PRIORITY
	add_to_group(GROUP)


func _ready() -> void:
	set_notify_transform(true)
	set_physics_process(true)
	if Engine.is_editor_hint():
		_preview = Preview.new(self, _binding)
		return
	Engines.warn(self, _get_configuration_warnings())
	if get_binding() == null:
		restart()


# There is no _physics_process, which would cost a call for every rope. One rope's node is the clock for many.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PHYSICS_PROCESS:
			if _preview != null:
				_preview.update()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_binding.tick(get_physics_process_delta_time())
		NOTIFICATION_INTERNAL_PROCESS:
			_binding.simulation.paint()
		NOTIFICATION_CHILD_ORDER_CHANGED:
			_binding.change_holds()
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			_is_in_play = what == NOTIFICATION_ENTER_TREE
			_binding.change_surroundings()
			_binding.change_processing()
		NOTIFICATION_PAUSED, NOTIFICATION_UNPAUSED, NOTIFICATION_VISIBILITY_CHANGED:
			_binding.change_processing()
		NOTIFICATION_TRANSFORM_CHANGED:
			_binding.stir()
			queue_redraw()
		NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
			_view.reset_interpolation()
			_binding.change_processing()
		NOTIFICATION_PREDELETE:
			_binding.leave()


func _draw() -> void:
	if path.size() > 1 and (get_binding() == null or _preview != null):
		var drawn_width := width if width > 0.0 else maxf(2.0 * radius, 1.0)
		draw_polyline(path, colour if get_binding() == null else Color(colour, 0.25), drawn_width, true)
	if get_binding() != null:
		_view.draw(maxf(radius, 2.0) if beads else 0.0)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := Engines.warnings_for(Preview.what_needs_extension(self))
	if is_inside_tree() and rest != Rest.DRAWN and not global_scale.abs().is_equal_approx(Vector2.ONE):
		warnings.append("It is scaled. Its path is scaled too, but not its rest length, radius or walls.")
	return warnings


## Puts the rope back on [member path], whole. It must be in the tree.
func restart() -> void:
	_start(-1.0)


## Restarts as a rope of this length, hanging between two points. The node count follows from the length.
func lay_between(from: Vector2, to: Vector2, length: float) -> void:
	var links := maxf(roundf(length / (spring_equilibrium if spring_equilibrium > 0.0 else 20.0)), 1.0)
	if not (is_inside_tree() and from.is_finite() and to.is_finite() and length >= 0.0 and links < MOST_NODES):
		var why := "" if is_inside_tree() else ", since it is not in the tree"
		push_error("%s: cannot lay a rope of length %s from %s to %s%s" % [name, length, from, to, why])
		return
	path = global_transform.affine_inverse() * Layout.hanging_curve(from, to, length)
	node_count = int(links) + 1
	breaks = []
	_start(length)


## Takes as many steps as fit into [param seconds]. The rope does this itself in each physics frame;
## to do it by hand, turn that off with [method Node.set_physics_process]. It then has a world to itself,
## so step ropes that are knotted together with [method RopelabWorld2D.advance].
func advance(seconds: float) -> void:
	if get_binding() != null and seconds > 0.0:
		_binding.advance_alone(seconds)


## Brings the rope to rest at once, with whatever is knotted to it. No time passes. It does nothing to a rope that
## carries one of Godot's bodies.
func settle() -> void:
	if _has_started():
		_binding.come_back()
		_binding.simulation.settle([_binding])


## Whether it has started, and is stepped in each physics frame.
func is_running() -> bool:
	return get_binding() != null and is_physics_processing() and can_process()


## Where to draw each node.
func get_points() -> PackedVector2Array:
	return _view.get_points()


## The line to draw for each piece of the rope, with its bends round corners and pulleys.
func get_lines() -> Array[PackedVector2Array]:
	return _view.get_lines()


## Triangles that cover the rope as it is drawn: [code]positions[/code], [code]uvs[/code] and [code]indices[/code].
## They follow the properties under Look. u runs along the rope, and v across it.
func get_strip() -> Dictionary:
	return _view.get_strip() if _has_started() else {}


## Where to draw a bone or a sprite, a share [param along] of the way from node 0. Its x axis runs along the rope.
func get_pose_along(along: float) -> Transform2D:
	return _view.get_pose_along(along) if _has_started() and not is_nan(along) else Transform2D.IDENTITY


## Where a node is after the latest step. Below 0 counts from the end.
func get_node_position(node: int) -> Vector2:
	return _binding.engine.get_node_position(_binding.id, node) if _has_node(node) else Vector2.ZERO


func get_node_velocity(node: int) -> Vector2:
	return _binding.engine.get_node_velocity(_binding.id, node) if _has_node(node) else Vector2.ZERO


## The place on the rope that is nearest to a point, from 0 at node 0 to 1 at the last node.
func get_along(point: Vector2) -> float:
	return _view.get_along(point) if _has_started() else 0.0


## Where such a place is.
func get_position_along(along: float) -> Vector2:
	return _view.get_position_along(along) if _has_started() and not is_nan(along) else Vector2.ZERO


## A link's tension: below 0 when it pushes, and 0 once torn.
func get_tension(link: int) -> float:
	return _binding.engine.get_tension(_binding.id, link) if _has_started() else 0.0


func is_intact(link: int) -> bool:
	return _has_started() and _binding.engine.is_intact(_binding.id, link)


## The length of the whole rope at rest, as changed by reeling.
func get_rest_length() -> float:
	return _binding.engine.get_rest_length(_binding.id) if _has_started() else 0.0


## Strikes the rope, a share [param along] of the way from node 0, with an impulse in kg·px/s.
func apply_impulse(along: float, impulse: Vector2) -> void:
	if not (along >= 0.0 and along <= 1.0 and impulse.is_finite()):
		push_error("%s: cannot apply the impulse %s at %s of the length" % [name, impulse, along])
	elif _has_started():
		_binding.come_back()
		_binding.engine.apply_impulse(_binding.id, along, impulse)


## Puts a steady force in newtons on a node, in place of its last. It acts until it is set to zero or the rope restarts,
## and may be changed in every frame at no cost to the swing. Below 0 counts from the end.
func set_force(node: int, force: Vector2) -> void:
	if not force.is_finite():
		push_error("%s: cannot set the force %s" % [name, force])
	elif _has_node(node):
		_binding.come_back()
		_binding.engine.set_node_force(_binding.id, node, force)


## Takes hold of the rope with a mouse or a finger, and says whether it was within [param reach] of the point.
## The pointer pulls with a limited force, where an anchor would stretch the rope without limit.
## It holds one rope at a time.
func grab(at: Vector2, reach := 16.0) -> bool:
	let_go()
	if not (_has_started() and at.is_finite()):
		return false
	var node := _view.get_node_near(at, reach)
	if node >= 0:
		_pointer = Pointer.new(node, at)
		_binding.add_guest(_pointer)
	return node >= 0


## Says where the pointer is by the end of the next frame. It does nothing unless [method grab] has hold of this rope.
func move_pointer(to: Vector2) -> void:
	if _pointer != null and to.is_finite():
		_pointer.at = to


## Ends a [method grab]. The rope keeps the velocity that it has.
func let_go() -> void:
	if _pointer != null:
		_binding.remove_guest(_pointer)
	_pointer = null


## Moves every node, keeping the rope's shape and speed. Move whatever holds it by as much.
func teleport(offset: Vector2) -> void:
	if not offset.is_finite():
		push_error("%s: cannot teleport by %s" % [name, offset])
	elif _has_started():
		_binding.come_back()
		_binding.teleport(offset)
		queue_redraw()


func cut(link: int) -> void:
	if _has_started():
		_binding.come_back()
		_binding.engine.cut(_binding.id, link)
		_binding.simulation.report_events()


## Cuts every link that crosses a line, and returns how many.
func cut_across(from: Vector2, to: Vector2) -> int:
	if not _has_started():
		return 0
	var cuts := 0
	var nodes: PackedVector2Array = _binding.engine.get_points(_binding.id, 1.0)
	var link := 0
	for line: PackedVector2Array in _binding.engine.get_lines(_binding.id, nodes):
		# A line has each of its nodes, and between them the points at which a link bends.
		for i in range(1, line.size()):
			if Geometry2D.segment_intersects_segment(from, to, line[i - 1], line[i]) != null and is_intact(link):
				_binding.engine.cut(_binding.id, link)
				cuts += 1
			if link + 1 < nodes.size() and line[i] == nodes[link + 1]:
				link += 1
		link += 1
	if cuts > 0:
		_binding.stir()
		_binding.simulation.report_events()
	return cuts


## For the add-on's other nodes: its link to the engine, or null if it has not started.
func get_binding() -> Binding:
	return _binding if _binding.simulation != null else null


## For the add-on: what the ropes of one world have in common.
func get_surroundings() -> Array:
	var at := global_position
	var walls := PackedFloat64Array([wall_left + at.x, wall_right + at.x, wall_floor + at.y, wall_ceiling + at.y])
	return [walls, get_world_2d().space, collision_mask, obstacle_group, [step_hz, pixels_per_metre, self_collision]]


## For the add-on: how it starts, apart from its path.
func get_layout() -> Dictionary:
	return {"node_count": node_count, "velocity": start_velocity, "breaks": breaks, "is_drawn": rest == Rest.DRAWN}


func get_view() -> View:
	return _view


func is_in_play() -> bool:
	return _is_in_play


## Whether it has a shape to keep, and so turns and mirrors with what holds it.
func is_strand() -> bool:
	if rest == Rest.DRAWN or shape_hz > 0.0 or inherit_motion > 0.0:
		return true
	return get_children().any(func(child: Node) -> bool: return child.has_method(&"is_root") and child.is_root())


## For the add-on: whether more is drawn on this node than the rope's strip.
func has_own_drawing() -> bool:
	if beads or not draw.get_connections().is_empty():
		return true
	var script: Script = get_script()
	var is_draw := func(method: Dictionary) -> bool: return method.name == "_draw"
	return script.get_base_script() != RopelabLook2D and script.get_script_method_list().filter(is_draw).size() > 1


## For [method RopelabWorld2D.restart].
func join_world() -> void:
	if preview or not Engine.is_editor_hint():
		restart()


func _retune(key: StringName) -> void:
	_binding.retune(key)
	if key == &"radius":
		_restyle()


func _restyle() -> void:
	_view.restyle()
	_binding.change_processing()


func _has_started() -> bool:
	if _binding.simulation == null:
		push_error("%s: the rope has not started. It does so when it is added to the tree." % name)
	return _binding.simulation != null


func _has_node(node: int) -> bool:
	if not _has_started():
		return false
	var count: int = _binding.engine.get_node_count(_binding.id)
	if node < -count or node >= count:
		push_error("%s has %d nodes, and so no node %d" % [name, count, node])
	return node >= -count and node < count


func _start(length: float) -> void:
	var is_sound := not path.is_empty() and Array(path).all(func(point: Vector2) -> bool: return point.is_finite())
	if not (is_sound and is_inside_tree() and start_velocity.is_finite()) or maxi(node_count, path.size()) > MOST_NODES:
		push_error(
			(
				"%s: to start, a rope must be in the tree, with a finite path and velocity, and at most %d nodes"
				% [name, MOST_NODES]
			)
		)
		return
	_binding.start(path, node_count if node_count > 0 else path.size(), length)
	_view.reset_interpolation()
	queue_redraw()
