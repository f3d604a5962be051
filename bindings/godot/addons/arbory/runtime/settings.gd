@tool
extends RefCounted
## The add-on's project settings.

enum Step { PHYSICS, IDLE, MANUAL }

const STEP := "arbory/step"
const SEED := "arbory/random_seed"
const DEBUGGER := "arbory/debugger"
const DEFAULTS: Dictionary[String, Variant] = {STEP: Step.PHYSICS, SEED: 0, DEBUGGER: true}


static func read(setting: String) -> Variant:
	if ProjectSettings.has_setting(setting):
		return ProjectSettings.get_setting_with_override(setting)
	return DEFAULTS[setting]


static func show_in_editor() -> void:
	for setting: String in DEFAULTS:
		ProjectSettings.set_setting(
			setting, ProjectSettings.get_setting(setting, DEFAULTS[setting])
		)
		ProjectSettings.set_initial_value(setting, DEFAULTS[setting])
		ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info(
		{
			"name": STEP,
			"type": TYPE_INT,
			"hint": PROPERTY_HINT_ENUM,
			"hint_string": "Physics,Idle,Manual"
		}
	)
