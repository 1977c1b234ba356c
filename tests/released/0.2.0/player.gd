extends CharacterBody2D

var rope := RopelabRope2D.new()
var grip := RopelabGrip2D.new()


func _ready() -> void:
	var hook := RopelabAnchor2D.new()
	hook.position = global_position + Vector2(200.0, -200.0)
	rope.tuning = preload("res://grappling_swing_preset.tres")
	rope.collision_mask = 1
	rope.top_level = true  # It does not move with the player.
	rope.add_child(hook)
	add_child(rope)
	add_child(grip)
	rope.lay_between(hook.position, global_position, hook.position.distance_to(global_position))
	grip.hold(rope)


func _physics_process(delta: float) -> void:
	velocity += get_gravity() * delta
	velocity.x += Input.get_axis("ui_left", "ui_right") * 300.0 * delta
	if Input.is_action_just_pressed("ui_accept"):
		grip.let_go()
	move_and_slide()
