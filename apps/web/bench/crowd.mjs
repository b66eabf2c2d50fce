// Updates a crowd in the package's own module. It does so on the page's thread, as the peer does,
// since the browser gives that thread a higher priority than a worker's.
import create from "emscripten:player";

import { Library } from "../src/worker/library.ts";
import { Player } from "../src/worker/player.ts";
import "./steps.js";

export async function crowd({ folder, name, sequence, copies }) {
  const wasm = await (await fetch("/viewer/diorama-player.wasm")).arrayBuffer();
  const library = await Library.start(create, await WebAssembly.compile(wasm));
  const model = await (await fetch(folder + name)).arrayBuffer();
  library.module.FS.mkdirTree("/crowd");
  library.module.FS.writeFile("/crowd/model.mdx", new Uint8Array(model));
  const opening = {
    input: { file: "model.mdx", layers: [] },
    options: Object.entries({
      copies: `${copies}`,
      culling: "none",
      eye: "4000,0,6000",
      target: "0,0,0",
    }),
    sequence: `${sequence}`,
    still: false,
  };
  const look = { width: 512, height: 512, team: 0, background: [0, 0, 0, 1] };
  const { handle } = new Player(library, "/crowd", opening, look);
  return globalThis.timeSteps(() => {
    library.call("player_advance", handle, 1000 / 60);
    library.call("player_build_frame", handle);
  });
}
