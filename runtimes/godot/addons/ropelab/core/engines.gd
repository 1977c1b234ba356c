@tool
extends RefCounted
## Chooses between the two engines: the native extension, and the script solver that stands in for it.
##
## Scripts that named the extension's classes would not load without it, so an engine is held as an [Object].

const ScriptEngine := preload("../solver/script_engine.gd")

## The add-on works only with the extension of this release.
const VERSION := "0.3.0"
const NATIVE_CLASS := &"RopelabEngine"
## The id of something that an engine has refused, or has not been asked for.
const NONE := -1

static var _has_reported := false


static func create() -> Object:
	if is_native():
		return ClassDB.instantiate(NATIVE_CLASS)
	if ClassDB.class_exists(NATIVE_CLASS) and not _has_reported:
		_has_reported = true
		push_error("ropelab: " + why_not_native())
	return ScriptEngine.new()


static func is_native() -> bool:
	return ClassDB.class_exists(NATIVE_CLASS) and _native_version() == VERSION


static func why_not_native() -> String:
	var cure := "Export again with --with-library, and restart Godot."
	if not ClassDB.class_exists(NATIVE_CLASS):
		return "The native extension is not loaded, so the script solver runs. " + cure
	return (
		"The extension is %s but the add-on is %s, so the script solver runs. %s" % [_native_version(), VERSION, cure]
	)


## The warnings for a node that uses these things, each of which needs the extension.
static func warnings_for(uses: PackedStringArray) -> PackedStringArray:
	if is_native() or (uses.is_empty() and not ClassDB.class_exists(NATIVE_CLASS)):
		return []
	return PackedStringArray([why_not_native()]) + uses


## Prints a node's configuration warnings in a running game, as one.
static func warn(node: Node, warnings: PackedStringArray) -> void:
	if not warnings.is_empty():
		push_warning("%s: %s" % [node.name, " ".join(warnings)])


static func _native_version() -> String:
	return ClassDB.class_call_static(NATIVE_CLASS, &"get_version")
