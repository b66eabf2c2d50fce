#!/usr/bin/env bash
# usage: package.sh BUILD_FOLDER
# Makes the wheel in BUILD_FOLDER/packages, and beside it the source of those of its libraries whose
# licences ask for that.
set -euo pipefail
tools=$(dirname "$0")

owed=$(/usr/bin/python3 "$tools/make_wheel.py" "$1")
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$1/CMakeCache.txt")
# The source is owed only to those who are given the wheel, so a build for one's own use needs no network.
xargs "$tools/pack_sources.sh" "$1/packages/diorama-$version-wheel-sources.tar" <<<"$owed" >&2 ||
    echo "The source of the wheel's libraries could not be fetched. Use the wheel, but do not pass it on." >&2
