// The data that a page sees.

export interface Sequence {
  name: string;
  durationMs: number;
  loops: boolean;
}

/** Along the stage's axes: Z is up, and a model faces +X. */
export interface Viewpoint {
  eye: [number, number, number];
  target: [number, number, number];
  /** Vertical, in degrees. */
  fov: number;
}

/** Something that was guessed, skipped or not found. */
export interface Diagnostic {
  /** Stable and fit for comparing, such as "texture-missing". */
  code: string;
  severity: string;
  file: string;
  message: string;
}

/** The contents of a file. */
export type Content = Blob | Uint8Array<ArrayBuffer>;

export interface ResolverContext {
  /** Such as "texture", "model" or "sound". */
  kind: string;
  /** Those that may stand in for the path's own, such as ".dds". */
  extensions: readonly string[];
  /** Aborted when the element no longer needs the file. */
  signal: AbortSignal;
}

/** A URL to fetch, the file itself, or nothing when there is no such file. */
export type Resolved =
  string | URL | Response | Blob | ArrayBuffer | ArrayBufferView | null | undefined;

/** Finds a file that a model needs. The path is spelled as in the model, which may be a stranger's. */
export type Resolver = (path: string, context: ResolverContext) => Resolved | Promise<Resolved>;

/** Why a file is not shown. */
export class DioramaError extends Error {
  override name = "DioramaError";

  /** @param code Stable and fit for comparing, such as "no-such-sequence". */
  constructor(
    readonly code: string,
    message: string,
    readonly file = "",
    /** What to do about it, in the terms of the `diorama` command. It may be empty. */
    readonly advice = "",
  ) {
    super(message);
  }

  /** Anything that was thrown, as one of these. */
  static from(thrown: unknown): DioramaError {
    if (thrown instanceof DioramaError) return thrown;
    return new DioramaError("failed", thrown instanceof Error ? thrown.message : String(thrown));
  }
}
