extends "proof.gd"
## Puts exported strands under a sprite, as their exports say, and runs the scripts that those printed.
##
## `ponytail` is the built-in preset. `lefty` has art that looks to the left, at twice the size, and a bead on its tip.

const FRAME := Vector2(16.0, 24.0)
const COLUMNS := 4


func prove() -> void:
	await run(
		[_runs.bind("ponytail", 1.0), _runs.bind("lefty", 2.0), _follows_an_animated_sprite, _a_limp_rope_flips_too]
	)


func _sheet() -> Texture2D:
	var sheet := PlaceholderTexture2D.new()
	sheet.size = FRAME * Vector2(COLUMNS, 3.0)
	return sheet


func _wear(preset: String, sprite: Node2D) -> Rope:
	sprite.add_child((load(preset + "_preset_strands.tscn") as PackedScene).instantiate())
	return sprite.get_child(0).get_child(0)


## By the export's other file, which has each root from the top left corner of its frame.
func _expect_root(preset: String, hair: Rope, sprite: Node2D, frame: int) -> void:
	var point: Dictionary = (
		JSON.parse_string(FileAccess.get_file_as_string(preset + ".roots.json")).roots[0].frames[frame]
	)
	var offset := (Vector2(point.x, point.y) - FRAME / 2.0) * Vector2(-1.0 if sprite.flip_h else 1.0, 1.0)
	expect_near(
		hair.get_node_position(0).distance_to(sprite.to_global(offset)), 0.0, 1e-3, "the gap in frame %d" % frame
	)


func _runs(preset: String, size: float) -> void:
	var sprite := Sprite2D.new()
	sprite.name = "Sprite2D"
	sprite.texture = _sheet()
	sprite.hframes = COLUMNS
	sprite.vframes = 3
	sprite.scale *= size
	var hair := _wear(preset, sprite)
	var player: CharacterBody2D = load(preset + ".gd").new()
	player.add_child(sprite)
	add_body(player, box(10.0, 20.0), Vector2(500.0, 300.0))
	await frames(2)
	# Both presets' paths add up to this.
	expect_near(hair.get_rest_length(), 17.0, 0.1, "its length")
	for side: float in [1.0, -1.0]:
		var key := "ui_right" if side > 0.0 else "ui_left"
		Input.action_press(key)
		await frames(150)
		Input.action_release(key)
		var trail := hair.get_node_position(-1).x - hair.get_node_position(0).x
		expect(trail * side < -10.0, "it trails behind, far from where the preset has its walls: %f" % trail)
		for frame: int in [10, 4, 0]:
			sprite.frame = frame
			await frames(3)
			_expect_root(preset, hair, sprite, frame)
		await frames(120)
		expect((hair.get_node_position(-1).x - hair.get_node_position(0).x) * side < -3.0, "it hangs behind")


func _follows_an_animated_sprite() -> void:
	var sprite := AnimatedSprite2D.new()
	var cuts := {"default": [0, 2], "dash": [10, 4]}
	sprite.sprite_frames = SpriteFrames.new()
	sprite.sprite_frames.add_animation("dash")
	for animation: String in cuts:
		for frame: int in cuts[animation]:
			var picture := AtlasTexture.new()
			picture.atlas = _sheet()
			picture.region = Rect2(Vector2(frame % COLUMNS, floorf(frame / float(COLUMNS))) * FRAME, FRAME)
			sprite.sprite_frames.add_frame(animation, picture)
	var hair := _wear("ponytail", sprite)
	add(sprite)
	for shown: Array in [["dash", 0], ["dash", 1], ["default", 1], ["default", 0]]:
		sprite.animation = shown[0]
		sprite.frame = shown[1]
		await frames(3)
		_expect_root("ponytail", hair, sprite, cuts[shown[0]][shown[1]])


func _a_limp_rope_flips_too() -> void:
	var sprite: Sprite2D = add(Sprite2D.new())
	var cord := new_rope(Vector2(-4.0, 0.0), Vector2(-4.0, 20.0), 5)
	(add(Anchor.new(), cord) as Anchor).on_sprite = [Vector2(-4.0, 0.0)]
	add(cord, sprite)
	await frames(3)
	sprite.flip_h = true
	await frames(3)
	expect_near(cord.get_node_position(0).x, 4.0, 1e-3, "its root")
