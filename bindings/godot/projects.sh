# shellcheck shell=bash disable=SC2154
# What the add-on's tests and its benchmark share. They source it from the repository's root, and set `work`.

source bindings/tools.sh

# find_godot [GODOT] sets `godot`.
find_godot() {
    local fetched=${XDG_CACHE_HOME:-$HOME/.cache}/arbory/godot
    godot=$(command -v "${1:-godot}") && godot=$(realpath "$godot") && return
    [ -z "${1:-}" ] || { echo "There is no program \"$1\"." >&2 && exit 2; }
    [ -e "$fetched/whole" ] || bindings/godot/fetch-godot.sh "$fetched"
    godot=$fetched/usr/bin/godot
}

# new_project NAME FOLDER... installs the zip into an empty project, copies the folders' contents there, and sets `project`.
new_project() {
    project=$work/$1
    mkdir -p "$project/.godot"
    unzip -q "$target/godot/arbory-godot.zip" -d "$project"
    for folder in bindings/godot/tests/common "${@:2}"; do
        cp -r "$folder/." "$project"
    done
    [ ! -e "$project/main.tscn" ] || sed -i '/^config\/name/a run/main_scene="res://main.tscn"' "$project/project.godot"
    # Without this, Godot 4.6 crashes as its first headless import ends.
    echo res://addons/arbory/arbory.gdextension >"$project/.godot/extension_list.cfg"
}

# run_godot OPTION... runs it on the project, and leaves what it says in $work/said.
run_godot() {
    timeout 600 "$godot" --headless --path "$project" "$@" >"$work/said" 2>&1
}

fail() {
    grep -vE '% \]|DONE|^.\[0m$' "$work/said" >&2
    # Tests cause many errors on purpose, so the failures are said again.
    grep -E '^(FAILED|  res://|  wanted)' "$work/said" >&2 || true
    echo "$1" >&2
    exit 1
}

# quietly OPTION... fails on any error.
quietly() {
    if ! run_godot "$@" || grep -q 'ERROR' "$work/said"; then
        fail "Godot had an error with $*."
    fi
}

# said PATTERN prints the lines that match, of which there must be one.
said() {
    grep -E "$1" "$work/said" || fail "Godot did not say \"$1\"."
}

# export_game all_resources|scenes [FILES] makes $work/out/game. `scenes` takes only the main one.
export_game() {
    local template
    template=$(dirname "$godot")/godot-template-release
    # Without one, Godot uses the templates that its editor has installed.
    [ -x "$template" ] || template=
    cat >"$project/export_presets.cfg" <<PRESETS
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="$1"
export_files=PackedStringArray("res://main.tscn")
include_filter="${2:-}"
exclude_filter=""
[preset.0.options]
custom_template/release="$template"
PRESETS
    rm -rf "$work/out"
    mkdir "$work/out"
    run_godot --export-release Linux "$work/out/game"
}
