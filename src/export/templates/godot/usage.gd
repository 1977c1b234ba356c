# Export into the folder of a Godot 4.4 or later project. There is no plug-in to turn on.
# Drag __SCENE__ into a scene, or run addons/ropelab/demo/grapple.tscn. From code:
var scene := preload("res://__SCENE__").instantiate()
add_child(scene)
var rope: RopelabRope2D = scene.get_node("Rope0")
rope.end_target = $Player  # It follows any Node2D, or carries a RigidBody2D.
rope.torn.connect(func(link: int, at: Vector2) -> void: print("Link %d tore at %s" % [link, at]))
