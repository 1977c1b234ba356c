@tool
extends "proof.gd"
## In the editor: the preview, the warnings and the handles.

var _scene: Node2D
var _rope: Rope


func prove() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	# The editor's own, about a main loop that is a script.
	ignore_complaints("p_name.is_empty")
	for listed in ProjectSettings.get_global_class_list():
		expect(listed.base != &"", listed["class"] + " has a base class, and so a place in the list of new nodes")
	_write_scene()
	await _open("swing.tscn")
	_rope = _scene.get_node("Rope")
	await _previews()
	await _has_handles()
	await _warns_and_saves_no_motion()


## The tree is the editor's own.
func clear() -> void:
	pass


func _write_scene() -> void:
	var level := Node2D.new()
	level.name = "Level"
	var rope := hang_rope(Vector2.ZERO, Vector2(200.0, 0.0), {"name": "Rope", "air_friction": 0.5}, level)
	add_body(StaticBody2D.new(), box(900.0, 40.0), Vector2(0.0, 170.0), level)
	hang(rope, -1, 1.0).name = "Weight"
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://swing.tscn")
	level.free()


func _open(path: String) -> void:
	await frames(10)
	EditorInterface.open_scene_from_path("res://" + path)
	await frames(10)
	_scene = EditorInterface.get_edited_scene_root()


func _previews() -> void:
	await frames(120)
	expect_near(_rope.get_node_position(-1).y, 148.0, 1.0, "the height of the end, on the floor")
	expect(_rope.get_node("Weight").position == Vector2.ZERO, "the preview moves no node")
	var ring := RenderingServer.debug_canvas_item_get_rect(_rope.get_child(0).get_canvas_item())
	expect(ring.has_area(), "the anchor has its ring")
	_rope.gravity = -981.0
	await frames(120)
	expect(_rope.get_node_position(-1).y < -100.0, "a change plays it again")


func _mouse(plugin: EditorPlugin, at: Vector2, button := MOUSE_BUTTON_NONE, pressed := true) -> bool:
	var event: InputEventMouse = InputEventMouseButton.new() if button else InputEventMouseMotion.new()
	event.position = _rope.get_viewport_transform() * _rope.global_transform * at
	event.set("button_index", button)
	event.set("pressed", pressed)
	return plugin._forward_canvas_gui_input(event)


func _has_handles() -> void:
	var is_ours := func(node: Node) -> bool: return node.get_script() == load("addons/ropelab/plugin.gd")
	var plugin: EditorPlugin = root.find_children("*", "EditorPlugin", true, false).filter(is_ours)[0]
	EditorInterface.edit_node(_rope)
	await frames(2)
	expect(not _mouse(plugin, Vector2(50.0, 90.0), MOUSE_BUTTON_LEFT), "a click elsewhere is the editor's")
	_mouse(plugin, Vector2(100.0, 0.0), MOUSE_BUTTON_LEFT)
	_mouse(plugin, Vector2(100.0, 60.0))
	_mouse(plugin, Vector2(100.0, 60.0), MOUSE_BUTTON_LEFT, false)
	expect(Array(_rope.path) == [Vector2.ZERO, Vector2(100.0, 60.0), Vector2(200.0, 0.0)], "a drag adds a point")
	_mouse(plugin, Vector2(200.0, 0.0), MOUSE_BUTTON_RIGHT)
	expect(Array(_rope.path) == [Vector2.ZERO, Vector2(100.0, 60.0)], "a right click removes one")
	var manager := plugin.get_undo_redo()
	for _action in 2:
		manager.get_history_undo_redo(manager.get_object_history_id(_rope)).undo()
	expect(Array(_rope.path) == [Vector2.ZERO, Vector2(200.0, 0.0)], "both are undone")


func _warns_and_saves_no_motion() -> void:
	expect(_rope._get_configuration_warnings().is_empty(), "a plain rope has no warning")
	_rope.accuracy = Rope.Accuracy.FINE
	expect(_rope._get_configuration_warnings().is_empty(), "nor has a Fine one, though the script solver lacks that")
	_rope.reeling = Rope.Reeling.SPOOL
	expect(("Spool" in " ".join(_rope._get_configuration_warnings())) != is_native, "the script solver lacks Spool")

	await _open("zip_line_preset.tscn")
	expect(("bodies" in " ".join(_scene._get_configuration_warnings())) != is_native, "and it lacks bodies")
	await frames(60)
	var sling: Rope = _scene.get_node("Rope1")
	expect((sling.get_node_position(0).x > -380.0) == is_native, "with the extension the trolley runs")
	var packed := PackedScene.new()
	packed.pack(_scene)
	var saved := packed.instantiate()
	expect(saved.get_node("Body0").position == Vector2(-405.0, 101.0), "the scene is saved as it starts")
	expect(saved.get_node("Body0").visible, "and with its body showing")
	saved.free()
	expect(_complaints.unread.is_empty(), "Godot printed %s" % _complaints.unread.slice(0, 3))
