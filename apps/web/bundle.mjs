// usage: node bundle.mjs WASM_FOLDER OUT_FOLDER
// Writes the package's scripts and style sheet, with Emscripten's glue inside the workers.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const [wasm, outdir] = process.argv.slice(2).map((path) => resolve(path));
const common = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
};

/** Gives a style sheet that a script imports as its text, made small. */
const styleText = {
  name: "style-text",
  setup(bundler) {
    bundler.onLoad({ filter: /element.style\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ ...common, entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

await build({
  ...common,
  entryPoints: {
    "diorama-viewer": "src/viewer.ts",
    "diorama-worker": "src/worker/player-worker.ts",
    "drop/drop": "src/drop/drop.ts",
    "drop/worker": "src/worker/tools-worker.ts",
  },
  alias: {
    "emscripten:player": `${wasm}/diorama-player.js`,
    "emscripten:tools": `${wasm}/diorama-tools.js`,
  },
  external: ["module"], // The glue imports it only in Node.
  plugins: [styleText],
});
await build({ ...common, entryPoints: { "drop/drop": "src/drop/drop.css" } });
