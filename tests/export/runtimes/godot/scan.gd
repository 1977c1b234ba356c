@tool
extends SceneTree
## Lets the editor scan the project, and quits. `--import` would do, but it crashes when it finds a new extension:
## https://github.com/godotengine/godot/issues/111048

## How long the editor is given after the scan, to write the extension's help.
const FRAMES := 60


func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	for frame in FRAMES:
		await process_frame
	print("scanned")
	quit()
