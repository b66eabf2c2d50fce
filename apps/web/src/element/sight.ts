// Follows whether an element is in sight or near it, and how large it is.
import type { Sight } from "./playback.js";

const marginPixels = 300;

export class Watcher {
  readonly #target: Element;
  readonly #onSight: () => void;
  readonly #observers: (IntersectionObserver | ResizeObserver)[];
  #isSeen = false;
  #isNear = false;

  constructor(target: Element, onSight: () => void, onResize: () => void) {
    this.#target = target;
    this.#onSight = onSight;
    const watch = (margin: string, set: (is: boolean) => void): IntersectionObserver =>
      new IntersectionObserver(
        (entries) => {
          set(entries.at(-1)?.isIntersecting ?? false);
          onSight();
        },
        { rootMargin: margin, scrollMargin: margin },
      );
    this.#observers = [
      watch("0px", (is) => (this.#isSeen = is)),
      watch(`${marginPixels}px`, (is) => (this.#isNear = is)),
      new ResizeObserver(onResize),
    ];
  }

  get sight(): Sight {
    if (this.#isSeen) return "seen";
    return this.#isNear ? "near" : "far";
  }

  start(): void {
    for (const observer of this.#observers) observer.observe(this.#target);
    // Observers report only after the page is next painted, and loading need not wait for that.
    queueMicrotask(() => {
      const { top, bottom, left, right } = this.#target.getBoundingClientRect();
      if (bottom <= 0 || right <= 0 || top >= innerHeight || left >= innerWidth) return;
      this.#isNear = true;
      this.#onSight();
    });
  }

  stop(): void {
    for (const observer of this.#observers) observer.disconnect();
    this.#isSeen = this.#isNear = false;
  }
}
