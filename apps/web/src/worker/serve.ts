// A worker's loop: it starts the module, and then answers one request after another.
import type { DiskJobs, Frame, Jobs, Reply, Request } from "../protocol.js";
import { DioramaError } from "../types.js";
import { Disk, rootOf } from "./disk.js";
import { Library } from "./library.js";
import type { ModuleFactory } from "./module.js";
import { Screen } from "./screen.js";

export interface Machine {
  library: Library;
  disk: Disk;
  screen: Screen;
}

/** Each job is also given the folder of its request's volume. */
export type Handlers<Group extends Partial<Jobs>> = {
  [Job in keyof Group & keyof Jobs]: (
    argument: Parameters<Jobs[Job]>[0],
    root: string,
  ) => ReturnType<Jobs[Job]>;
};

type AnyHandlers = Record<string, (argument: never, root: string) => unknown>;

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, transfer);
}

function diskJobs({ library, disk }: Machine): Handlers<DiskJobs> {
  return {
    erase: (_, root) => disk.remove(root),
    addCodePages(bytes) {
      const address = Math.ceil(library.allocate(bytes.length + 16) / 16) * 16;
      library.module.HEAPU8.set(bytes, address);
      library.module._diorama_web_add_code_pages(address);
    },
  };
}

function answer({ library, disk }: Machine, handlers: AnyHandlers, request: Request): void {
  const root = rootOf(request.volume);
  try {
    for (const [path, content] of request.writes) disk.add(`${root}/${path}`, content);
    const result = handlers[request.job]?.(request.argument as never, root);
    library.freeScratch();
    const picture = request.job === "frame" ? (result as Frame).picture : undefined;
    reply({ type: "done", result }, picture ? [picture] : []);
  } catch (error) {
    if (!(error instanceof DioramaError)) throw error;
    library.freeScratch();
    const { code, message, file, advice } = error;
    reply({ type: "failed", code, message, file, advice });
  }
}

export function serve(create: ModuleFactory, jobsOf: (machine: Machine) => AnyHandlers): void {
  const screen = new Screen(() => reply({ type: "context-lost" }));
  const crash = (error: unknown): void => {
    onmessage = null;
    reply({ type: "crashed", message: DioramaError.from(error).message });
  };
  const start = async (compiled: WebAssembly.Module): Promise<void> => {
    const library = await Library.start(create, compiled);
    const machine = { library, screen, disk: new Disk(library.module) };
    const handlers = { ...diskJobs(machine), ...jobsOf(machine) };
    onmessage = ({ data }: MessageEvent<Request>) => {
      try {
        answer(machine, handlers, data);
      } catch (error) {
        crash(error);
      }
    };
    reply({ type: "ready" });
  };
  onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => start(data).catch(crash);
}
