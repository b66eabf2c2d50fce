// The files that are open, and the jobs that can be done on them.
import type { Engine } from "../engine/engine.js";
import { Volume } from "../engine/volume.js";
import { fileName } from "../paths.js";
import type { Asset, CheckReport, Info, Input, ToolJobs } from "../protocol.js";
import type { Dropped } from "./dropped.js";

const root = ".files";

export const pathOf = (asset: Asset): string => (asset.member ?? "") || asset.file;

export class Collection {
  readonly #volume = new Volume();

  constructor(
    readonly engine: Engine,
    readonly dropped: Dropped,
    readonly encoding: string,
  ) {
    this.#volume.addFolder(root);
    for (const [path, file] of dropped.files) this.#volume.add(`${root}/${path}`, file);
  }

  async list(): Promise<ReturnType<ToolJobs["list"]>> {
    if (this.encoding) await this.engine.loadCodePages();
    return this.engine.call("list", this.#input(), this.#volume);
  }

  describe(asset: Asset): Promise<Info> {
    return this.engine.call("describe", this.#input(asset), this.#volume);
  }

  /** One asset, or else everything. */
  check(asset?: Asset): Promise<CheckReport> {
    return this.engine.call("check", this.#input(asset), this.#volume);
  }

  repair(asset: Asset): Promise<ReturnType<ToolJobs["repair"]>> {
    const name = fileName(pathOf(asset));
    return this.engine.call("repair", { input: this.#input(asset), name }, this.#volume);
  }

  /** The extension chooses the format. */
  convert(asset: Asset, extension: string, team = 0): Promise<ReturnType<ToolJobs["convert"]>> {
    const request = { input: this.#input(asset), name: `converted${extension}`, team };
    return this.engine.call("convert", request, this.#volume);
  }

  /** The paths, in lower case, of the files that an asset seeks and does not find. */
  async missing(asset?: Asset): Promise<string[]> {
    if (asset?.kind !== "model") return [];
    const needs = this.engine.call("findMissing", this.#input(asset), this.#volume);
    return (await needs.catch(() => [])).map(({ path }) => path.toLowerCase());
  }

  /**
   * These files and some more. A folder keeps its name if files lie or are sought under that, and a
   * loose file replaces the only one of its name.
   */
  joinedBy({ root: folder = "", files }: Dropped, sought: string[]): Dropped {
    const all = new Map(this.dropped.files);
    const paths = [...all.keys()];
    const isKept = [...sought, ...paths].some((path) =>
      path.toLowerCase().startsWith(folder.toLowerCase()),
    );
    const namesakes = new Map<string, string | undefined>();
    for (const path of paths)
      namesakes.set(fileName(path), namesakes.has(fileName(path)) ? undefined : path);
    for (const [path, file] of files) {
      const namesake = folder ? undefined : namesakes.get(path);
      all.set(namesake ?? (isKept ? folder + path : path), file);
    }
    return { title: this.dropped.title, files: all };
  }

  dispose(): void {
    this.engine.erase(this.#volume);
  }

  #input(asset?: Asset): Input {
    const file = asset ? `${root}/${asset.file}` : root;
    return { file, member: asset?.member, layers: [root], encoding: this.encoding };
  }
}
