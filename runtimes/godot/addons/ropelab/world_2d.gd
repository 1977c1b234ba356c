@tool
class_name RopelabWorld2D
extends Node2D
## Gives the ropes under it a world of their own, which can start from a preset, be saved and be stepped by hand.
##
## Ropes need no such node: those without one share a world too.

@warning_ignore_start("unsafe_method_access")

const Engines := preload("core/engines.gd")
const Saving := preload("core/saving.gd")
const Simulation := preload("core/simulation.gd")
const Tuning := preload("tuning.gd")
const World := preload("world_2d.gd")

## With the extension, the scene of this tuning's preset starts here, exactly as it does in the workbench.
@export var tuning: Tuning:
	set(value):
		if tuning != null:
			tuning.changed.disconnect(_follow_tuning)
		tuning = value
		if tuning != null:
			tuning.changed.connect(_follow_tuning)
		update_configuration_warnings()
## Keeps the preset's player, which otherwise makes way for the game's own. [method act] steers it.
@export var keeps_player := false
## Plays the preset's recorded take.
@export var plays_take := false
## The live link: a preset's file, whose tuning a debug build takes whenever the workbench saves it.
@export_global_file("*.ron") var live_file := ""

var simulation: Simulation


func _init() -> void:
	process_physics_priority = Simulation.PRIORITY


func _enter_tree() -> void:
	if simulation == null:
		_open()


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	Engines.warn(self, _get_configuration_warnings())
	if tuning != null and not live_file.is_empty() and OS.is_debug_build():
		tuning.watch(live_file)


func _physics_process(delta: float) -> void:
	simulation.tick(delta)


func _get_configuration_warnings() -> PackedStringArray:
	if tuning == null:
		return Engines.warnings_for([])
	var warnings := Engines.warnings_for(tuning.needs_extension)
	var has_parts := get_children().any(func(child: Node) -> bool: return "reach" in child)
	if has_parts and is_inside_tree() and not global_transform.is_equal_approx(Transform2D(0.0, global_position)):
		warnings.append("It is turned or scaled, but the preset's bodies, loose weights and fixed points are not.")
	return warnings


## The nearest one above a node, or null.
static func above(node: Node) -> World:
	node = node.get_parent()
	while node != null and node is not World:
		node = node.get_parent()
	return node as World


## Starts everything under it afresh.
func restart() -> void:
	if not is_inside_tree():
		push_error("%s: restart needs the world to be in the tree" % name)
		return
	var nodes := find_children("*", "", true, false).filter(func(node: Node) -> bool: return above(node) == self)
	for node: Node in nodes:
		if node.has_method(&"rewind") and node.has_method(&"of_preset"):
			node.rewind()
		elif node.has_method(&"get_binding") and node.get_binding() != null:
			node.get_binding().leave()
	_open()
	for node: Node in nodes:
		if node.has_method(&"join_world"):
			node.join_world()


## Steps all its ropes by this much time. To do so by hand, first turn off [method Node.set_physics_process].
func advance(seconds: float) -> void:
	if simulation != null:
		simulation.advance(seconds)


## Brings all its ropes to rest at once, as [method RopelabRope2D.settle] does.
func settle() -> void:
	if simulation != null:
		simulation.settle(simulation.ropes)


## The 16 hex digits that [code]ropelab run --json[/code] prints. It needs the extension.
func get_hash() -> String:
	return simulation.engine.get_hash() if _has_extension("get_hash") else ""


## Does what a line of a take does, such as [code]"Keys((left: true))"[/code] or [code]"Point(to: (40, 0))"[/code].
## Its points are the preset's own. It needs the extension.
func act(action: String) -> Error:
	if not _has_extension("act"):
		return ERR_UNAVAILABLE
	return _refuse("cannot do '%s'" % action, simulation.engine.act(action))


## As [method RopelabRope2D.grab], for the nearest of all its ropes, weights and bodies. It needs the extension.
func grab(at: Vector2, reach := 16.0) -> bool:
	if not _has_extension("grab"):
		return false
	simulation.pointer_owner = 0
	return simulation.engine.grab(at, reach)


## Says where the pointer is by the end of the next frame. A preset's drivers may follow it. It needs the extension.
func move_pointer(to: Vector2) -> void:
	if _has_extension("move_pointer"):
		simulation.engine.move_pointer(to)


## Ends a [method grab]. It needs the extension.
func let_go() -> void:
	if _has_extension("let_go"):
		simulation.engine.let_go()


## The motion of everything in this world, for a saved game or a rollback. It needs the extension.
func save_state() -> PackedByteArray:
	return Saving.pack(simulation.save_state()) if _has_extension("save_state") else PackedByteArray()


## Goes back to a saved state. Put the game's own nodes back first. A rope is found by its path from this node,
## and one that was not saved restarts. Damaged bytes are refused, and change nothing.
func load_state(bytes: PackedByteArray) -> Error:
	if not _has_extension("load_state"):
		return ERR_UNAVAILABLE
	var fault := Saving.find_fault(bytes)
	return _refuse("cannot load the state", fault if fault else simulation.load_state(Saving.unpack(bytes)))


func _open() -> void:
	simulation = Simulation.new()
	simulation.world = self
	if simulation.is_native and tuning != null and not tuning.preset.is_empty():
		_refuse(
			"cannot open the preset", simulation.engine.open(tuning.preset, global_position, keeps_player, plays_take)
		)
		_follow_tuning()


func _follow_tuning() -> void:
	if simulation != null and simulation.is_native:
		simulation.engine.set_shared_material(tuning)


func _has_extension(method: String) -> bool:
	if simulation == null:
		push_error("%s: %s needs the world to be in the tree" % [name, method])
		return false
	if not simulation.is_native:
		push_error("%s: %s needs the extension. %s" % [name, method, Engines.why_not_native()])
	return simulation.is_native


func _refuse(what: String, why: String) -> Error:
	if why.is_empty():
		return OK
	push_error("%s: %s: %s" % [name, what, why])
	return ERR_INVALID_DATA
