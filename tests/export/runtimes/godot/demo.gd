extends "proof.gd"
## Plays the demo from its start to its flag, with its own keys.

var _demo: Node2D
var _player: CharacterBody2D


func prove() -> void:
	await physics_frame
	_demo = open("addons/ropelab/demo/grapple")
	_player = _demo.get_node("Player")
	var crate: RigidBody2D = _demo.get_node("Crate")
	var crate_start := crate.position
	var grip: Grip = _player.grip

	Input.action_press("ui_right")
	await _until("on the bridge", func() -> bool: return grip.get_floor_rope() == _demo.get_node("Bridge"))
	await _until("over the bridge", func() -> bool: return _player.position.x > 590.0 and _player.is_on_floor())
	await _until("pushing the crate", func() -> bool: return crate.position.x > crate_start.x + 20.0)
	await _until("to the pit", func() -> bool: return _player.position.x > 825.0 and _player.is_on_floor())
	Input.action_release("ui_right")
	await _until("out from under the crate", func() -> bool: return crate.position.x < 770.0)
	Input.action_press("ui_right")

	await tap("ui_accept")
	Input.action_press("ui_up")
	await _until("on a vine", func() -> bool: return grip.get_rope() == _demo.get_node("Vine0"))
	Input.action_release("ui_up")
	await _until("swung out", func() -> bool: return _player.position.x > 990.0)
	await tap("ui_accept")
	await _until("past the vines", func() -> bool: return _player.position.x > 1130.0 and _player.is_on_floor())

	await _until("to the last pit", func() -> bool: return _player.position.x > 1370.0)
	await tap("ui_accept")
	await frames(20)
	_demo.grapple(Vector2(1590.0, 120.0))
	var rope: Rope = _demo.get_node("Rope")
	expect(grip.get_rope() == rope, "the hook catches")
	Input.action_press("ui_up")
	await _until("reeled in", func() -> bool: return rope.get_rest_length() < 250.0)
	Input.action_release("ui_up")
	await _until("swung over", func() -> bool: return _player.position.x > 1720.0)
	await tap("ui_accept")
	await _until("at the flag", func() -> bool: return _player.position.x > 2000.0 and _player.is_on_floor())
	expect_near(crate.position.distance_to(Vector2(650.0, 92.0)), 320.0, 5.0, "the crate's distance from its hooks")


func _until(what: String, is_so: Callable) -> void:
	for _frame in 240:
		if is_so.call():
			print("%-20s %s" % [what, _player.position.round()])
			return
		await physics_frame
	expect(false, "the player gets %s, but is at %s" % [what, _player.position])
