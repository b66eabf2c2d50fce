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
  convert(asset: Asset, extension: string, team = 0): Promise<Blob> {
    const request = { input: this.#input(asset), name: `converted${extension}`, team };
    return this.engine.call("convert", request, this.#volume);
  }

  /** These files and some more. A folder keeps its name if `asset` seeks files under that. */
  async joinedBy({ root: folder = "", files }: Dropped, asset?: Asset): Promise<Dropped> {
    const needs =
      asset?.kind === "model"
        ? this.engine.call("findMissing", this.#input(asset), this.#volume)
        : undefined;
    const missing = (await needs?.catch(() => undefined)) ?? [];
    const isSought = missing.some(({ path }) =>
      path.toLowerCase().startsWith(folder.toLowerCase()),
    );
    const all = new Map(this.dropped.files);
    for (const [path, file] of files) all.set(isSought ? folder + path : path, file);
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
