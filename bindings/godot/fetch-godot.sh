#!/usr/bin/env bash
# Unpacks Godot 4 and its release template from Debian's testing suite into a folder, and installs neither.
#
#   bindings/godot/fetch-godot.sh FOLDER
set -euo pipefail
folder=$(realpath -m "$1")
cd "$(dirname "$0")/../.."
source bindings/tools.sh
need patchelf:patchelf

# Apt gets a root of its own, in which nothing is installed, so that it downloads every library too.
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
chmod a+rx "$root"
mkdir -p "$root"/{none,lists/partial,archives/partial}
touch "$root/installed"
mirror=$(sed -n 's/^URIs: *\([^ ]*\).*/\1/p' /etc/apt/sources.list.d/debian.sources | head -n 1)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror forky main" >"$root/list"
cat >"$root/apt.conf" <<CONF
Dir::Cache "$root";
Dir::State::Lists "$root/lists";
Dir::State::Status "$root/installed";
Dir::Etc::SourceList "$root/list";
Dir::Etc::SourceParts "$root/none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
CONF
apt-get -qq -c "$root/apt.conf" update
apt-get -qq -c "$root/apt.conf" install --download-only --no-install-recommends godot godot-template-release

rm -rf "$folder"
mkdir -p "$folder"
find "$root/archives" -name '*.deb' -exec dpkg-deb --extract {} "$folder" \;

# Godot needs that suite's glibc, so it is given the loader and the libraries that came with it.
libraries=$folder/usr/lib/x86_64-linux-gnu
search=(--force-rpath --set-rpath "$libraries:$libraries/pulseaudio")
patchelf "${search[@]}" "$libraries/libpulse.so.0" "$libraries"/pulseaudio/libpulsecommon-*.so
patchelf "${search[@]}" --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$folder"/usr/bin/godot{,-template-release}
touch "$folder/whole"
