// Calls to diorama.h: arguments go into the module's memory, and errors come back as exceptions.
import type { Input, Options } from "../protocol.js";
import { DioramaError } from "../types.js";
import { withoutVolumes } from "./disk.js";
import type { Call, Handle, Module, ModuleFactory, Pointer } from "./module.js";

const encoder = new TextEncoder();

export class Library {
  readonly #scratch: [Handle | "memory", Pointer][] = [];

  constructor(readonly module: Module) {}

  static async start(create: ModuleFactory, compiled: WebAssembly.Module): Promise<Library> {
    const module = await new Promise<Module>((resolve, reject) => {
      create({
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(compiled, imports)
            .then((instance) => receive(instance, compiled))
            .catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
    return new Library(module);
  }

  /** Good until the next call or allocation. */
  get memory(): DataView {
    return new DataView(this.module.HEAPU8.buffer);
  }

  wordAt(address: Pointer): number {
    return this.memory.getUint32(address, true);
  }

  textAt(address: Pointer): string {
    return this.module.UTF8ToString(this.wordAt(address));
  }

  call(name: Call, ...values: number[]): void {
    const error = this.module[`_diorama_${name}`](...values) >>> 0;
    if (error === 0) return;
    this.#scratch.push(["error", error]);
    const field = (index: number): string => withoutVolumes(this.textAt(error + 4 * index));
    throw new DioramaError(field(1), field(2), field(4), field(3));
  }

  /** For a function whose last argument receives a handle. */
  create(name: Call, ...values: number[]): Pointer {
    const result = this.words(0);
    this.call(name, ...values, result);
    return this.wordAt(result);
  }

  /** For a function whose last argument receives a report. */
  report(name: Call, ...values: number[]): unknown {
    const text = this.create(name, ...values);
    this.#scratch.push(["text", text]);
    return JSON.parse(withoutVolumes(this.module.UTF8ToString(text)));
  }

  /** Memory that is the caller's to free. */
  allocate(size: number): Pointer {
    const address = this.module._malloc(size) >>> 0;
    if (address === 0) throw new RangeError("out of memory");
    return address;
  }

  /** This and the rest make arguments, which last until `freeScratch`. */
  bytes(values: ArrayBufferView): Pointer {
    const address = this.allocate(Math.max(values.byteLength, 1));
    this.#scratch.push(["memory", address]);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.module.HEAPU8.set(bytes, address);
    return address;
  }

  /** An absent or empty text is a null pointer. */
  text(value: string | undefined): Pointer {
    return value ? this.bytes(encoder.encode(`${value}\0`)) : 0;
  }

  words(...values: number[]): Pointer {
    return this.bytes(Uint32Array.from(values));
  }

  floats(...values: number[]): Pointer {
    return this.bytes(Float32Array.from(values));
  }

  /** One that begins with its own size. Each field is a word, so a double takes two. */
  struct(...fields: number[]): Pointer {
    return this.words(4 * (fields.length + 1), ...fields);
  }

  /** The two fields `settings` and `setting_count`. */
  settings(options: Options): [Pointer, number] {
    const texts = options.flatMap(([name, value]) => [this.text(name), this.text(value)]);
    return [this.words(...texts), options.length];
  }

  /** A diorama_input, for files under the folder `root`. */
  input({ file, member, layers, encoding, hd }: Input, root: string): Pointer {
    const options = this.struct(this.text(encoding), Number(hd ?? false), 0, 0);
    const files = this.create("files_create", options);
    this.#scratch.push(["files", files]);
    for (const layer of layers) this.call("mount", files, this.text(`${root}/${layer}`));
    return this.struct(this.text(`${root}/${file}`), this.text(member), files, 0);
  }

  freeScratch(): void {
    for (const [kind, address] of this.#scratch.splice(0)) {
      if (kind === "memory") this.module._free(address);
      else this.module[`_diorama_${kind}_free`](address);
    }
  }
}
