extends "proof.gd"
## Given seconds and scenes, runs each and writes "x,y,linked" for each node, at the start and after every step.


func prove() -> void:
	var arguments := OS.get_cmdline_user_args()
	for scene in arguments.slice(1):
		var packed: PackedScene = load(scene + ".tscn")
		var instance := packed.instantiate()
		var ropes := instance.find_children("Rope*", "", false)
		Engine.physics_ticks_per_second = roundi((ropes[0] as Rope).step_hz)
		await process_frame
		await physics_frame
		add(instance)
		var file := FileAccess.open(scene + ".csv", FileAccess.WRITE)
		for _step in roundi(arguments[0].to_float() * Engine.physics_ticks_per_second) + 1:
			for rope: Rope in ropes:
				for node in rope.get_points().size():
					var at := rope.get_node_position(node)
					file.store_line("%.6f,%.6f,%d" % [at.x, at.y, int(rope.is_intact(node))])
			await physics_frame
		clear()
