extends "proof.gd"
## Given scenes, runs each briefly and writes out its name and description. Then runs the usage.


func prove() -> void:
	for scene in OS.get_cmdline_user_args():
		var instance := open(scene)
		await frames(5)
		for rope: Rope in instance.find_children("Rope*", "", false):
			expect(rope.get_node_position(-1).is_finite(), scene + " is finite")
		var text: String = instance.get_meta("preset_name") + instance.editor_description
		FileAccess.open(scene + ".txt", FileAccess.WRITE).store_buffer(text.to_utf8_buffer())
		clear()
	var usage := Node2D.new()
	usage.set_script(load("usage.gd"))
	add(Marker2D.new(), usage).name = "Player"
	add(usage)
	await frames(2)
	var used: Rope = usage.get_child(1).get_node("Rope0")
	expect(used.get_node_position(-1) == Vector2.ZERO, "the usage's rope follows its target")
