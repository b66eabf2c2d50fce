// What the page and its worker say to each other. The worker answers each request in turn.
import type { Content, Diagnostic, Viewpoint } from "./types.js";

/** Options of the command, without their dashes. A flag has an empty value. */
export type Options = [name: string, value: string][];

/** Paths are within the request's volume. */
export interface Input {
  file: string;
  member?: string;
  /** Folders and archives in which to seek what is not beside the file, lowest first. */
  layers: string[];
  encoding?: string;
  hd?: boolean;
}

/** What can change between any two frames. */
export interface Look {
  width: number;
  height: number;
  team: number;
  background: [number, number, number, number];
  speed: number;
  repeat: boolean;
}

export type Action =
  | { type: "play"; sequence?: string; still: boolean }
  | { type: "seek"; timeMs: number }
  | { type: "orbit" | "pan"; right: number; down: number }
  | { type: "zoom"; clicks: number }
  | { type: "place"; viewpoint: Viewpoint }
  | { type: "look"; camera?: string };

/** How to open a player, should the worker not have it. */
export interface Opening {
  input: Input;
  options: Options;
  sequence?: string;
  camera?: string;
  timeMs?: number;
  still: boolean;
  /** These bring it back to where an earlier player was. */
  resume: Action[];
}

export interface FrameRequest {
  player: number;
  opening: Opening;
  look: Look;
  actions: Action[];
  elapsedMs: number;
}

export interface Description {
  sequences: { name: string; duration_ms: number; loops: boolean }[];
  cameras: string[];
  variants: Record<string, string[]>;
  has_team_color: boolean;
  diagnostics: Diagnostic[];
}

export interface PlayerState {
  sequence: number;
  timeMs: number;
  positionMs: number;
  lengthMs: number;
  hasEnded: boolean;
  ownCamera: number;
  viewpoint: Viewpoint;
}

/** A sound that begins. Without a name, it only stops its channel. */
export interface Cue {
  name?: string;
  /** Sent with a player's first cue of each name. */
  bytes?: ArrayBuffer;
  delayMs: number;
  leftGain: number;
  rightGain: number;
  pitch: number;
  loops: boolean;
  channel: bigint;
}

export interface Frame {
  /** Absent when the WebGL context was lost. */
  picture?: ImageBitmap;
  /** Present when the player was opened for this frame. */
  description?: Description;
  state: PlayerState;
  cues: Cue[];
  costMs: number;
}

export interface Missing {
  path: string;
  kind: string;
  extensions: string[];
  /** The file that asks for it. */
  from?: string;
  /** It is only probed for, as the event tables are. */
  optional?: boolean;
}

export interface Asset {
  name: string;
  file: string;
  member?: string;
  kind: "model" | "texture";
}

export interface Finding {
  code: string;
  severity: "error" | "severe" | "warning" | "unused";
  file: string;
  where: string;
  message: string;
  fixable: boolean;
  why: string;
  mend: string;
}

export interface CheckReport {
  files: number;
  findings: Finding[];
  notes: string[];
  repairs: { message: string }[];
}

export interface Info {
  format: string;
  version?: number | string;
  counts?: Record<string, number>;
  width?: number;
  height?: number;
}

export interface PlayerJobs {
  findMissing: (input: Input) => Missing[];
  frame: (request: FrameRequest) => Frame;
  close: (player: number) => void;
}

export interface ToolJobs {
  list: (input: Input) => { assets: Asset[]; diagnostics: Diagnostic[] };
  describe: (input: Input) => Info;
  check: (input: Input) => CheckReport;
  /** The copy is absent when nothing could be repaired. */
  repair: (request: { input: Input; name: string }) => { report: CheckReport; copy?: Blob };
  convert: (request: { input: Input; name: string; team: number }) => {
    file: Blob;
    diagnostics: Diagnostic[];
  };
}

export interface DiskJobs {
  /** Removes the request's volume. */
  erase: (nothing: null) => void;
  addCodePages: (bytes: Uint8Array) => void;
}

export type Jobs = PlayerJobs & ToolJobs & DiskJobs;

/** The first message to a worker is its compiled module, and all others are these. */
export interface Request {
  job: keyof Jobs;
  argument: unknown;
  volume: number;
  /** The files of that volume which the worker does not have yet. */
  writes: [path: string, content: Content][];
}

export type Reply =
  | { type: "ready" | "context-lost" }
  | { type: "done"; result: unknown }
  | { type: "failed"; code: string; message: string; file: string; advice: string }
  /** The module is beyond use. */
  | { type: "crashed"; message: string };
