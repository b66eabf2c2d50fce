// Defines the element, over one build of the module.
import type { Build } from "../engine/build.js";
import { Engine } from "../engine/engine.js";
import { DioramaViewer } from "./element.js";
import { scheduler } from "./scheduler.js";

const patienceSeconds = 30;

export function defineViewer(build: Build): void {
  if (customElements.get("diorama-viewer")) return;
  scheduler.engine = new Engine(build, patienceSeconds);
  customElements.define("diorama-viewer", DioramaViewer);
}
