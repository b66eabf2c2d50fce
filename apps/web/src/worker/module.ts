// The WebAssembly module, as Emscripten presents it: diorama.h, a file system and WebGL.

/** An address in the module's memory. */
export type Pointer = number;

/** The functions of diorama.h that return an error. All their arguments are numbers. */
export type Call =
  | "files_create"
  | "mount"
  | "describe"
  | "list"
  | "find_missing"
  | "check"
  | "convert"
  | "player_open"
  | "player_describe"
  | "player_get_state"
  | "player_play"
  | "player_advance"
  | "player_get_sounds"
  | "player_seek"
  | "player_set_speed"
  | "player_set_repeat"
  | "player_set_team"
  | "player_set_background"
  | "player_resize"
  | "player_orbit"
  | "player_pan"
  | "player_zoom"
  | "player_set_camera"
  | "player_look_through"
  | "player_build_frame"
  | "renderer_create"
  | "draw";

export type Handle = "text" | "error" | "files" | "player" | "renderer";

interface FileNode {
  usedBytes: number;
  stream_ops: {
    read: (stream: unknown, heap: Int8Array, at: number, count: number, from: number) => number;
  };
}

interface FileSystem {
  mkdirTree(path: string): void;
  create(path: string): FileNode;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  readdir(path: string): string[];
  lstat(path: string): { mode: number };
  isDir(mode: number): boolean;
  unlink(path: string): void;
  rmdir(path: string): void;
  ErrnoError: new (errno: number) => object;
}

export interface Module
  extends
    Record<`_diorama_${Call}`, (...values: number[]) => Pointer>,
    Record<`_diorama_${Handle}_free`, (handle: Pointer) => void> {
  _diorama_web_add_code_pages(bytes: Pointer): void;
  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;
  UTF8ToString(text: Pointer): string;
  /** It is replaced whenever the memory grows. */
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: FileSystem;
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
    deleteContext(handle: number): void;
  };
}

export type ModuleFactory = (settings: {
  instantiateWasm: (
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, compiled: WebAssembly.Module) => void,
  ) => object;
}) => Promise<Module>;
