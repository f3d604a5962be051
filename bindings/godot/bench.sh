#!/usr/bin/env bash
# Times the designer's tree beside a state machine in GDScript, in a game that is exported for release.
#
#   bindings/godot/bench.sh [AGENTS [ROUNDS]]
set -euo pipefail
cd "$(dirname "$0")/../.."
source bindings/godot/projects.sh
find_godot ""
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

bindings/godot/package.sh
new_project bench bindings/godot/bench
quietly --import
export_game all_resources || fail 'The export failed.'
"$work/out/game" --headless --fixed-fps 60 --no-header -- "${1:-5000}" "${2:-5}"
