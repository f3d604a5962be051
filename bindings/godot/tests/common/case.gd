@tool
extends Node
## Runs its own `test_` methods. A test fails on a failed check, and on any unexpected error.

var failures := 0

var _errors := Errors.new()


class Errors:
	extends Logger

	var seen: Array[String] = []

	func _log_error(_function, file, line, code, rationale, _notifies, _type, _backtraces) -> void:
		seen.append("%s:%d: %s %s" % [file, line, code, rationale])


func run_all() -> int:
	OS.add_logger(_errors)
	var only := OS.get_environment("ONLY")
	for method in get_script().get_script_method_list():
		if method.name.begins_with("test_") and (only.is_empty() or only in method.name):
			var before := failures
			await call(method.name)
			await tidy()
			check(_errors.seen, [])
			_errors.seen.clear()
			print(
				"ok      " if failures == before else "FAILED  ", method.name.trim_prefix("test_")
			)
	OS.remove_logger(_errors)
	return failures


func tidy() -> void:
	for child in get_children():
		child.free()
	await get_tree().process_frame


func check(got: Variant, wanted: Variant = true) -> void:
	var is_text := func(it): return it is String or it is StringName
	var is_comparable: bool = (
		typeof(got) == typeof(wanted) or is_text.call(got) and is_text.call(wanted)
	)
	if not (got == null and wanted == null) and not (is_comparable and got == wanted):
		_fail(
			(
				"wanted %s, got %s"
				% [var_to_str(wanted), str(got) if got is Object else var_to_str(got)]
			)
		)


func check_near(got: Variant, wanted: Variant, by := 0.001) -> void:
	if (absf(got - wanted) if got is float else got.distance_to(wanted)) > by:
		_fail("wanted %s, within %s, got %s" % [wanted, by, got])


## Takes the errors that hold a text, of which there must be one.
func check_error(text: String) -> void:
	var others := _errors.seen.filter(func(it): return text not in it)
	if others.size() == _errors.seen.size():
		_fail("wanted an error with `%s`, got %s" % [text, _errors.seen])
	_errors.seen.assign(others)


## Returns just after the crowd's tick in the last of them.
func frames(count := 1) -> void:
	var last := Engine.get_physics_frames() + count
	while Engine.get_physics_frames() < last:
		await get_tree().process_frame


## Waits in real time, for what another thread or program does.
func until(is_done: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 30_000
	while not is_done.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(10)
		await get_tree().process_frame
	check(true if is_done.call() else false)


func write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _fail(message: String) -> void:
	failures += 1
	var callers := get_stack().filter(func(it): return not it.source.ends_with("/case.gd"))
	print("  ", "%s:%d: " % [callers[0].source, callers[0].line] if callers else "", message)
