#!/usr/bin/env bash
# Makes the add-on for this platform, as target/godot/arbory-godot.zip.
#
#   bindings/godot/package.sh [--quick]
#
# With --quick it is linted, and built without optimisation around the `arbory` command that `cargo build` has made.
set -euo pipefail
cd "$(dirname "$0")/../.."
source bindings/tools.sh
need zip:zip

if [ "${1:-}" = --quick ]; then
    profile=(--profile dev) built=debug
    [ -x "$arbory" ] || cargo build --locked -p arbory-cli
else
    profile=(--release) built=release
    cargo build --locked --release -p arbory-cli
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
addon=$work/addons/arbory
bin=$addon/bin/linux-$(uname -m)
cp -r bindings/godot/addons "$work"
cp LICENSE-APACHE LICENSE-MIT "$addon"
mkdir -p "$bin"
install -s "$target/$built/arbory" "$bin"

# build NAME [OPTION...]
build() (
    # As the wrapper, clippy lints the crate in the same pass that builds it.
    [ $built = release ] || export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
    cargo build --locked --manifest-path bindings/godot/Cargo.toml --target-dir "$target/godot" "${profile[@]}" "${@:2}"
    install -s "$target/godot/$built/libarbory_godot.so" "$bin/libarbory_godot.$1.so"
)
build release --no-default-features
build debug

{
    echo 'The programs in bin/ hold these crates. The source of each is on crates.io.'
    for manifest in crates/arbory-cli bindings/godot; do
        cargo tree --locked --manifest-path "$manifest/Cargo.toml" --edges normal,no-proc-macro --prefix none --format '{p}: {l}'
    done | grep -v '^arbory' | sed 's/ (\*)$//' | sort -u
} >"$addon/CRATES.txt"

rm -f "$target/godot/arbory-godot.zip"
(cd "$work" && zip --quiet --recurse-paths -X "$target/godot/arbory-godot.zip" addons)
echo "$target/godot/arbory-godot.zip"
