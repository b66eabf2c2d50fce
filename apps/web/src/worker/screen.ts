// The one WebGL2 context that draws for every element, and its renderer.
import type { Look } from "../protocol.js";
import { DioramaError } from "../types.js";
import { GlowPass } from "./glow.js";
import type { Library } from "./library.js";
import type { Pointer } from "./module.js";

const attributes: WebGLContextAttributes = {
  alpha: true,
  antialias: true,
  depth: true,
  stencil: true,
  premultipliedAlpha: true,
};

type Context = WebGL2RenderingContext & { canvas: OffscreenCanvas };

export class Screen {
  #context: Context | null = null;
  #hasWorked = false;
  #registered = 0;
  #renderer: Pointer = 0;
  #glow?: GlowPass;

  /** It asks for its context at once, which takes a while. */
  constructor(readonly onLost: () => void) {
    this.#context = this.#createContext();
  }

  /** Null when the context was lost, and no other is to be had yet. */
  #makeCurrent({ module }: Library): Context | null {
    if (this.#context?.isContextLost()) {
      module._diorama_renderer_free(this.#renderer);
      if (this.#registered) module.GL.deleteContext(this.#registered);
      this.#renderer = this.#registered = 0;
      this.#glow = undefined;
      this.#context = null;
    }
    this.#context ??= this.#createContext();
    if (!this.#context && !this.#hasWorked) {
      throw new DioramaError("no-webgl", "this browser has no WebGL2, or it is turned off");
    }
    if (this.#context && !this.#registered) {
      const version = { majorVersion: 2, minorVersion: 0, enableExtensionsByDefault: false };
      this.#registered = module.GL.registerContext(this.#context, { ...attributes, ...version });
      module.GL.makeContextCurrent(this.#registered);
    }
    return this.#context;
  }

  /** Nothing when the context is lost. */
  draw(
    library: Library,
    player: Pointer,
    { width, height, background }: Look,
  ): ImageBitmap | undefined {
    const context = this.#makeCurrent(library);
    if (!context) return undefined;
    const { canvas } = context;
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    try {
      this.#renderer ||= library.create("renderer_create");
      const ownsContext = 1;
      library.call("draw", this.#renderer, player, library.struct(0, 0, 0, 0, 0, ownsContext));
      if (background[3] < 1) (this.#glow ??= new GlowPass(context)).run(width, height);
    } catch (error) {
      if (!(error instanceof DioramaError && context.isContextLost())) throw error;
    }
    return context.isContextLost() ? undefined : canvas.transferToImageBitmap();
  }

  #createContext(): Context | null {
    if (typeof OffscreenCanvas === "undefined") return null;
    const canvas = new OffscreenCanvas(1, 1);
    canvas.addEventListener("webglcontextlost", this.onLost);
    const context = canvas.getContext("webgl2", attributes) as Context | null;
    this.#hasWorked ||= context !== null;
    return context;
  }
}
