// A model and all that it needs, gathered into a volume. Fetched files lie there as on their host,
// so that the library finds them by the same rules as on a disk.
import type { Engine } from "../engine/engine.js";
import { Volume } from "../engine/volume.js";
import { decode, namesIn, stem } from "../paths.js";
import type { Input, Missing } from "../protocol.js";
import { type Content, DioramaError, type Resolved, type Resolver } from "../types.js";
import { contentOf, download, type OnBytes } from "./download.js";
import { Listing } from "./listing.js";
import { clean, placesOf } from "./places.js";

const mostFiles = 4096;
const mostBytes = 2 ** 30;
/** Past this many requests that found nothing, a file is sought only at its likeliest places. */
const mostMisses = 1024;
/** How deep files may need other files. */
const mostRounds = 16;

export interface Origin {
  src: string;
  /** The file's path in its game, when its URL does not end in its name. */
  path?: string;
  member?: string;
  data?: string;
  /** The URL of a list of the files on the host. */
  listing?: string;
  encoding?: string;
  hd: boolean;
  /** When these are given, `src` is a path among them. */
  files?: ReadonlyMap<string, Content>;
  resolver?: Resolver;
}

const isOnHost = (url: URL): boolean => url.pathname.startsWith("/");
const folderOf = (url: URL): URL | undefined => (isOnHost(url) ? new URL(".", url) : undefined);
const isArchive = (url: URL): boolean => /\.(zip|pk4|mpq|w3[xmn])$/i.test(url.pathname);

export class Source {
  readonly volume = new Volume();
  readonly input: Input;
  readonly #engine: Engine;
  readonly #origin: Origin;
  readonly #controller = new AbortController();
  /** The URL of each file that was fetched, by its path as reports give it. */
  readonly #urls = new Map<string, URL>();
  #model?: URL;
  #data?: URL;
  #listing?: Listing;
  #bytes = 0;
  #misses = 0;

  constructor(engine: Engine, origin: Origin) {
    this.#engine = engine;
    this.#origin = origin;
    const { member, encoding, hd } = origin;
    this.input = { file: "", layers: [], member, encoding, hd };
  }

  /** Progress runs from 0 to 1. The first half is the model's, and the second that of the rest. */
  async load(onProgress: (fraction: number) => void): Promise<void> {
    this.#engine.start();
    await Promise.all([
      this.#loadModel((fraction) => onProgress(fraction / 2)),
      this.#loadData(),
      this.#loadListing(),
      this.#origin.encoding && this.#engine.loadCodePages(),
    ]);
    if (this.#origin.files && !this.#data && !this.#origin.resolver) return;

    const asked = new Set<string>();
    let done = 0;
    for (let round = 0; round < mostRounds; ++round) {
      this.#controller.signal.throwIfAborted();
      const missing = await this.#engine.call("findMissing", this.input, this.volume);
      const before = this.volume.entries.length;
      const searches = missing.map(async (file) => {
        const key = `${file.from ?? ""}\n${file.path}`;
        if (asked.has(key) || asked.size >= mostFiles) return;
        asked.add(key);
        const { resolver } = this.#origin;
        await (resolver ? this.#resolve(resolver, file) : this.#seek(file));
        onProgress(0.5 + ++done / (asked.size + 1) / 2);
      });
      await Promise.all(searches);
      if (this.volume.entries.length === before) break;
    }
  }

  dispose(): void {
    this.#controller.abort();
    this.#engine.erase(this.volume);
  }

  async #loadModel(onProgress: (fraction: number) => void): Promise<void> {
    const { src, files } = this.#origin;
    if (files) {
      for (const [path, content] of files) this.volume.add(`.files/${path}`, content);
      this.volume.addFolder(".files");
      this.input.file = `.files/${namesIn(src).join("/")}`;
      this.input.layers.push(".files");
      return;
    }
    const url = (this.#model = new URL(src, document.baseURI));
    this.input.file = this.#pathOfModel(url);
    const content = await this.#require(url, this.input.file, (loaded, total) => {
      if (total > 0) onProgress(Math.min(loaded / total, 1));
    });
    this.#add(this.input.file, content);
    // What is fetched for an archive lies beside it, and not in it.
    this.input.layers.push(this.input.file.replace(/\/[^/]*$/, ""));
  }

  async #loadData(): Promise<void> {
    if (!this.#origin.data) return;
    const url = new URL(this.#origin.data, document.baseURI);
    if (!isOnHost(url) || isArchive(url)) {
      const path = `.archive/${namesIn(this.#pathOf(url)).slice(1).pop() ?? "data"}`;
      this.input.layers.unshift(path);
      this.#add(path, await this.#require(url, path));
      return;
    }
    if (!url.pathname.endsWith("/")) url.pathname += "/";
    this.#data = new URL(".", url);
    this.volume.addFolder(this.#pathOf(this.#data));
    this.input.layers.unshift(this.#pathOf(this.#data));
  }

  async #loadListing(): Promise<void> {
    if (!this.#origin.listing) return;
    const url = new URL(this.#origin.listing, document.baseURI);
    this.#listing = await Listing.of(await this.#require(url, this.#pathOf(url)), url);
  }

  /** The first name of a path is one that messages leave out. */
  #pathOf(url: URL): string {
    const names = isOnHost(url) ? namesIn(decode(url.pathname)) : [];
    return [url.origin === this.#model?.origin ? ".files" : ".data", ...names].join("/");
  }

  #pathOfModel(url: URL): string {
    const { path, resolver } = this.#origin;
    const names = namesIn(path ?? (isOnHost(url) ? decode(url.pathname) : ""));
    const name = names.pop() ?? "file";
    const folder = folderOf(url);
    const isMirrored = folder && !(path && resolver);
    return [...(isMirrored ? [this.#pathOf(folder)] : [".files", ...names]), name].join("/");
  }

  /** Fetches a file that the page itself named. */
  async #require(url: URL, path: string, onBytes?: OnBytes): Promise<Content> {
    try {
      return await download(url, this.#controller.signal, onBytes);
    } catch (error) {
      const { code, message } = DioramaError.from(error);
      throw new DioramaError(code, message, namesIn(path).slice(1).join("/"));
    }
  }

  async #seek(missing: Missing): Promise<void> {
    const asker = this.#urls.get(missing.from ?? "");
    const model = this.#model && folderOf(this.#model);
    const guesses = placesOf(missing, {
      model,
      data: this.#data,
      asker: asker && folderOf(asker),
      stem: stem(this.input.file),
    });
    const listing = this.#listing;
    const groups = listing
      ? [
          guesses
            .flat()
            .flatMap((url) => listing.find(url) ?? [])
            .slice(0, 1),
        ]
      : guesses;
    for (const urls of groups) {
      // Each is counted as a miss beforehand, since all files are sought at once.
      if (urls !== groups[0] && this.#misses + urls.length > mostMisses) return;
      this.#misses += urls.length;
      const attempts = urls.map((url) => ({ url, content: this.#tryDownload(url) }));
      for (const attempt of attempts) {
        const content = await attempt.content;
        if (!content) continue;
        const path = this.#pathOf(attempt.url);
        this.#misses -= urls.length;
        this.#urls.set(namesIn(path).slice(1).join("/"), attempt.url);
        this.#add(path, content);
        return;
      }
    }
  }

  #tryDownload(url: URL): Promise<Content | undefined> {
    return download(url, this.#controller.signal).catch(() => undefined);
  }

  async #resolve(resolver: Resolver, { path, kind, extensions }: Missing): Promise<void> {
    const { signal } = this.#controller;
    let content: Content | undefined;
    try {
      content = await this.#contentOf(await resolver(path, { kind, extensions, signal }));
    } catch (error) {
      // The page's own fault is shown to its author, and the file counts as missing.
      if (!signal.aborted) reportError(error);
    }
    const folder = this.input.file.replace(/\/[^/]*$/, "");
    if (content) this.#add([folder, ...clean(path).names].join("/"), content);
  }

  async #contentOf(answer: Resolved): Promise<Content | undefined> {
    if (!answer) return undefined;
    if (answer instanceof Blob) return answer;
    if (answer instanceof Response) return contentOf(answer).catch(() => undefined);
    if (answer instanceof ArrayBuffer) return new Uint8Array(answer);
    if (ArrayBuffer.isView(answer)) {
      return new Uint8Array(answer.buffer, answer.byteOffset, answer.byteLength).slice();
    }
    return this.#tryDownload(new URL(answer, document.baseURI));
  }

  #add(path: string, content: Content): void {
    this.#bytes += content instanceof Blob ? content.size : content.length;
    if (this.#bytes > mostBytes) {
      throw new DioramaError("too-large", "it needs more than 1 GiB of files");
    }
    this.volume.add(path, content);
  }
}
