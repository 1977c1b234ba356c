extends SceneTree
## The Godot game that `run` times. Its nodes draw themselves, always as strips.


func _initialize() -> void:
	# Otherwise Godot, with no window to draw in, sleeps in each frame.
	OS.low_processor_usage_mode_sleep_usec = 0
	for i in int(OS.get_environment("ROPES")):
		var rope := RopelabRope2D.new()
		assert(rope.engine_name == "native")
		rope.tuning = preload("res://vine_preset.tres")
		rope.position.x = 30.0 * i
		rope.path = [Vector2.ZERO, Vector2(0.0, 300.0)]
		rope.node_count = 21
		rope.add_child(RopelabAnchor2D.new())
		root.add_child(rope)
