// Shares the one worker among all the page's elements, in turn.
import type { Engine } from "../engine/engine.js";

/** Enough to keep the worker busy, and few enough that what the visitor steers is soon drawn. */
const mostFramesAsked = 3;
/** How many elements out of sight keep their files. */
const mostResting = 24;

export interface Painter {
  /** Whether its picture changes as time passes. */
  readonly isMoving: boolean;
  paint(): Promise<void>;
  invalidate(): void;
  /** Frees all that it can load again. */
  shelve(): void;
}

class Scheduler {
  #engine?: Engine;
  readonly #awake = new Set<Painter>();
  readonly #resting = new Set<Painter>();
  readonly #painting = new Set<Painter>();
  readonly #changed = new Set<Painter>();
  readonly #moved = new Set<Painter>();
  #isTicking = false;

  get engine(): Engine {
    if (!this.#engine) throw new Error("<diorama-viewer> is not defined");
    return this.#engine;
  }

  set engine(engine: Engine) {
    this.#engine = engine;
    engine.addEventListener("reset", () => {
      for (const painter of [...this.#awake, ...this.#resting]) painter.invalidate();
    });
  }

  /** How many elements are in sight, or near it. */
  get awakeCount(): number {
    return this.#awake.size;
  }

  wake(painter: Painter): void {
    this.#resting.delete(painter);
    this.#awake.add(painter);
  }

  rest(painter: Painter): void {
    this.#awake.delete(painter);
    this.#resting.add(painter);
    const [oldest] = this.#resting;
    if (oldest && this.#resting.size > mostResting) {
      this.#resting.delete(oldest);
      oldest.shelve();
    }
  }

  forget(painter: Painter): void {
    for (const set of [this.#awake, this.#resting, this.#changed, this.#moved]) set.delete(painter);
  }

  /** Has it painted as soon as the present task is over, ahead of those that merely move. */
  request(painter: Painter): void {
    this.#changed.add(painter);
    queueMicrotask(() => this.#pump());
  }

  /** The browser holds the ticks back while the page is hidden. */
  #keepTicking(): void {
    if (this.#isTicking) return;
    this.#isTicking = true;
    requestAnimationFrame(() => {
      this.#isTicking = false;
      for (const painter of this.#awake) if (painter.isMoving) this.#moved.add(painter);
      if (this.#moved.size > 0) this.#keepTicking();
      this.#pump();
    });
  }

  #pump(): void {
    for (const painter of [...this.#changed, ...this.#moved]) {
      if (this.#painting.size >= mostFramesAsked) return;
      if (this.#painting.has(painter)) continue;
      this.#changed.delete(painter);
      this.#moved.delete(painter);
      this.#painting.add(painter);
      void painter.paint().finally(() => {
        this.#painting.delete(painter);
        if (painter.isMoving) this.#keepTicking();
        this.#pump();
      });
    }
  }
}

export const scheduler = new Scheduler();
