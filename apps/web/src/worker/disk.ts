// The module's file system. Each volume is a folder in it, whose files are read where they lie.
import type { Content } from "../types.js";
import type { Module } from "./module.js";

const blockBytes = 256 * 1024;
const cachedBlocks = 64;
const inputOutputError = 29;

export const rootOf = (volume: number): string => `/.volume-${volume}`;

/** Takes the folders that only we know of out of a message or a report. */
export function withoutVolumes(text: string): string {
  return text.replace(/\/\.volume-\d+(?:\/\.[a-z]+)?(\/?)/g, (_, slash) => (slash ? "" : "."));
}

export class Disk {
  readonly #files: Module["FS"];
  readonly #reader = new FileReaderSync();
  /** Reading a Blob is a trip to another process, and archives are read in small pieces. */
  readonly #blocks: { blob: Blob; start: number; bytes: Uint8Array }[] = [];

  constructor(module: Module) {
    this.#files = module.FS;
  }

  /** A path that ends in a slash makes a folder. One that clashes with another is passed over. */
  add(path: string, content: Content): void {
    this.#attempt(() => {
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      if (path.endsWith("/")) return;
      const node = this.#files.create(path);
      node.usedBytes = content instanceof Blob ? content.size : content.length;
      node.stream_ops = {
        ...node.stream_ops,
        read: (_, heap, at, count, from) => {
          const bytes = this.#read(content, from, Math.min(from + count, node.usedBytes));
          heap.set(bytes, at);
          return bytes.length;
        },
      };
    });
  }

  /** A file that the module wrote, if it did. */
  take(path: string): Blob | undefined {
    return this.#attempt(() => new Blob([this.#files.readFile(path)]));
  }

  remove(path: string): void {
    this.#attempt(() => {
      if (!this.#files.isDir(this.#files.lstat(path).mode)) {
        this.#files.unlink(path);
        return;
      }
      for (const name of this.#files.readdir(path)) {
        if (name !== "." && name !== "..") this.remove(`${path}/${name}`);
      }
      this.#files.rmdir(path);
    });
  }

  #attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof this.#files.ErrnoError) return undefined;
      throw error;
    }
  }

  #read(content: Content, from: number, to: number): Uint8Array {
    if (!(content instanceof Blob)) return content.subarray(from, to);
    const start = from - (from % blockBytes);
    if (to > start + blockBytes) return this.#readBlob(content.slice(from, to));
    let block = this.#blocks.find((one) => one.blob === content && one.start === start);
    if (!block) {
      const bytes = this.#readBlob(content.slice(start, start + blockBytes));
      block = { blob: content, start, bytes };
      if (this.#blocks.unshift(block) > cachedBlocks) this.#blocks.pop();
    }
    return block.bytes.subarray(from - start, Math.max(to - start, 0));
  }

  #readBlob(blob: Blob): Uint8Array {
    try {
      return new Uint8Array(this.#reader.readAsArrayBuffer(blob));
    } catch {
      // A dropped file has changed or gone. Emscripten turns this into read's own error.
      // eslint-disable-next-line @typescript-eslint/only-throw-error
      throw new this.#files.ErrnoError(inputOutputError);
    }
  }
}
