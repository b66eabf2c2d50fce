// The package's entry: importing it defines <diorama-viewer>.
import { DioramaViewer } from "./element/element.js";
import { defineViewer } from "./element/define.js";
import { Build } from "./engine/build.js";

export { DioramaViewer };
export type { DioramaViewerEventMap } from "./element/element.js";
export * from "./types.js";

defineViewer(
  new Build({
    worker: new URL("./diorama-worker.js", import.meta.url),
    wasm: new URL("./diorama-player.wasm", import.meta.url),
    codePages: new URL("./diorama-code-pages.dat", import.meta.url),
  }),
);
