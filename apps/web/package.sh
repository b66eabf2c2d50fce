#!/usr/bin/env bash
# Makes the npm package from build/web/wasm, and gives `diorama batch --viewer` its player. Prints the
# package's path. scripts/package runs it. $DIORAMA may name the command, which makes the demo.
set -euo pipefail
cd "$(dirname "$0")/../.."

root=$PWD
wasm=$root/build/web/wasm
package=$root/build/web/package
diorama=${DIORAMA:-$root/build/release/bin/diorama}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make_types() {
    apps/web/node_modules/.bin/tsc -p apps/web --declaration --emitDeclarationOnly --stripInternal --outDir "$work/types"
    mkdir -p "$package/types/element"
    cp "$work"/types/{viewer,types}.d.ts "$package/types"
    cp "$work"/types/element/{element,reflection}.d.ts "$package/types/element"
    echo 'export * from "./types/viewer.js";' >"$package/diorama-viewer.d.ts"
}

# The demo's models, in the forms that their games use, and all that they need.
make_demo() (
    "$diorama" demo --sources-only -o "$work/demo" --quiet
    cd "$work/demo"
    for model in portal mine walker; do
        "$diorama" convert $model.mdl -o $model.mdx --quiet
    done
    "$diorama" convert pip.json -o pip.fan --quiet
    rm keep.* keep_* keep-lit.wmo.files
    mapfile -t files < <(find . -type f \( -name '*.mdx' -o -name '*.fan' -o -name 'keep-lit*' -o -name '*.blp' \
        -o -name '*.slk' -o -name '*.wav' -o -path './Effects/*' \) -printf '%P\n' | LC_ALL=C sort)
    cmake -E tar cf "$package/drop/demo.zip" --format=zip --mtime=2000-01-01 "${files[@]}"
)

make_licences() {
    local notice
    cp LICENSE NOTICE "$package"
    {
        echo "The WebAssembly modules are linked with these libraries, each under its own licence."
        for notice in "$wasm"/notices/*/*; do
            printf '\n\n======== %s ========\n\n' "${notice#"$wasm"/notices/}"
            cat "$notice"
        done
    } >"$package/LICENSES.txt"
}

apps/web/install.sh
rm -rf "$package" build/web/packages
mkdir -p "$package/drop" build/web/packages
node apps/web/bundle.mjs "$wasm" "$package"
cp "$wasm/diorama-player.wasm" apps/web/package/{package.json,README.md} "$package"
# The manual's picture and its other pages are not in the package.
sed -E '/^!\[/,+1d; s/\[([^]]+)\]\([^)]+\)/\1/g; /^## Working on it/,$d' docs/web.md >"$package/MANUAL.md"
cp "$wasm/code-pages.dat" "$package/diorama-code-pages.dat"
cp "$wasm/diorama-tools.wasm" apps/web/src/drop/index.html apps/viewer/icon/icon.svg "$package/drop"
make_types
make_demo >&2
make_licences

player=build/release/share/diorama/viewer
rm -rf $player
mkdir -p $player
cp "$package"/{diorama-{viewer.js,worker.js,player.wasm,code-pages.dat},LICENSE,NOTICE,LICENSES.txt} $player

cd "$package"
npm pkg set "version=$("$diorama" --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -1)"
echo "build/web/packages/$(npm pack --silent --pack-destination ../packages)"
