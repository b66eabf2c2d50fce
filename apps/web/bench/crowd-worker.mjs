// Updates a crowd in the package's own module, and answers with the time of each step.
import create from "emscripten:player";

import { Disk } from "../src/worker/disk.ts";
import { Library } from "../src/worker/library.ts";
import { Player } from "../src/worker/player.ts";

onmessage = async ({ data: { url, sequence, copies, steps } }) => {
  const wasm = await (await fetch("/viewer/diorama-player.wasm")).arrayBuffer();
  const library = await Library.start(create, await WebAssembly.compile(wasm));
  new Disk(library.module).add("/crowd/model.mdx", await (await fetch(url)).blob());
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
  postMessage(
    Array.from({ length: steps }, () => {
      const began = performance.now();
      library.call("player_advance", handle, 1000 / 60);
      library.call("player_build_frame", handle);
      return performance.now() - began;
    }),
  );
};
