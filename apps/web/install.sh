#!/usr/bin/env bash
# Installs the tools of package.json into node_modules, unless they are there.
set -euo pipefail
cd "$(dirname "$0")"

command -v npm >/dev/null || ../../scripts/install judge
if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json node_modules/.installed
fi
