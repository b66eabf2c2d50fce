// A tree of files that the page keeps, so that any worker can be given it, and given it again.
import { namesIn } from "../paths.js";
import type { Content } from "../types.js";

export class Volume {
  static #count = 0;
  readonly id = ++Volume.#count;
  /** It only grows, so a count says which of them a worker has. */
  readonly entries: [path: string, content: Content][] = [];

  add(path: string, content: Content): void {
    this.entries.push([namesIn(path).join("/"), content]);
  }

  addFolder(path: string): void {
    this.entries.push([`${namesIn(path).join("/")}/`, new Uint8Array()]);
  }
}
