// One file as an element plays it. It knows enough to have the player opened again where it was,
// after the worker was replaced or the files were let go.
import { type Origin, Source } from "../loading/source.js";
import type { Action, Frame, Look, Opening, Options, PlayerState } from "../protocol.js";
import { DioramaError } from "../types.js";
import { type Painter, scheduler } from "./scheduler.js";

/** After a stall, time goes on from where it was. */
const longestStepMs = 500;
/** A seek replays from the start, so a long run resumes within its first pass. */
const longestReplayMs = 60_000;
/** A file whose frames cost more is drawn less often, so that it does not hold up the others. */
const costlyFrameMs = 100;
const mostLostFrames = 8;
const turntableDegreesPerMs = 360 / 16_000;

export type Sight = "seen" | "near" | "far";

export interface Start {
  options: Options;
  sequence?: string;
  camera?: string;
  timeMs?: number;
  /** Starts at the moment of `diorama render`'s picture. By default, it does so when paused. */
  still?: boolean;
}

export interface Owner {
  look(): Look;
  isPlaying(): boolean;
  isTurning(): boolean;
  onProgress(fraction: number): void;
  onFrame(frame: Frame): void;
  onShelved(): void;
  /** The playback is over by then. */
  onError(error: DioramaError): void;
}

interface Waiter {
  resolve: () => void;
  reject: (error: DioramaError) => void;
}

export class Playback implements Painter {
  static #count = 0;
  readonly #id = ++Playback.#count;
  readonly #origin: Origin;
  readonly #owner: Owner;
  #start: Start;
  #source?: Source;
  #isLoaded = false;
  #isOver = false;
  #sight: Sight = "far";
  #state?: PlayerState;
  #isSteered = false;
  /** Where the pass that play began in starts. By then a loop's particles are flowing. */
  #passStartMs = 0;
  #actions: Action[] = [];
  #isStale = true;
  #waiters: Waiter[] = [];
  #painting?: Waiter[];
  #steppedAt?: number;
  #restsUntil = 0;
  #lostFrames = 0;

  constructor(origin: Origin, start: Start, owner: Owner) {
    this.#origin = origin;
    this.#start = start;
    this.#owner = owner;
  }

  /** Whether a seek is yet to be drawn. */
  get isSeeking(): boolean {
    return this.#actions.some(({ type }) => type === "seek");
  }

  get isMoving(): boolean {
    const state = this.#state;
    if (!state || !this.#isLoaded || this.#sight !== "seen" || !this.#owner.isPlaying())
      return false;
    return this.#owner.isTurning() || (!state.hasEnded && state.lengthMs > 0);
  }

  set sight(sight: Sight) {
    if (this.#isOver || sight === this.#sight) return;
    this.#sight = sight;
    this.#steppedAt = undefined;
    if (sight !== "far") scheduler.wake(this);
    else if (this.#source) scheduler.rest(this);
    if (this.#isStale || this.isMoving) this.invalidate();
  }

  /** Each of these shows in the next frame. */
  play(sequence: string | undefined, still: boolean): void {
    this.#actions = this.#actions.filter(({ type }) => type !== "play" && type !== "seek");
    if (this.#isUnopened) {
      this.#start = { ...this.#start, sequence };
      return;
    }
    this.#start = { ...this.#start, sequence, still, timeMs: undefined };
    this.#act({ type: "play", sequence, still });
  }

  /** Within the sequence's pass, or with `fromStart`, on the clock of `diorama render --time`. */
  seek(timeMs: number, fromStart = false): void {
    if (fromStart && this.#isUnopened) {
      this.#start = { ...this.#start, timeMs };
      return;
    }
    const isStarting = this.#actions.some(({ type }) => type === "play");
    this.#actions = this.#actions.filter(({ type }) => type !== "seek");
    this.#act({ type: "seek", timeMs: timeMs + (fromStart || isStarting ? 0 : this.#passStartMs) });
  }

  lookThrough(camera: string | undefined): void {
    this.#start = { ...this.#start, camera };
    this.#isSteered = false;
    this.#act({ type: "look", camera });
  }

  steer(action: Action): void {
    this.#isSteered = true;
    this.#act(action);
  }

  /** Resolves once all changes so far are drawn. It loads the file even if it is out of sight. */
  drawn(): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#isStale) {
        this.#waiters.push({ resolve, reject });
        this.invalidate();
      } else if (this.#painting) this.#painting.push({ resolve, reject });
      else resolve();
    });
  }

  invalidate(): void {
    this.#isStale = true;
    if (!this.isMoving) this.#steppedAt = undefined;
    if (this.#isOver || (this.#sight === "far" && this.#waiters.length === 0)) return;
    if (this.#isLoaded) scheduler.request(this);
    else if (!this.#source) void this.#load();
  }

  shelve(): void {
    if (this.#waiters.length > 0 || this.#painting) return; // It rests again after that frame.

    this.#release();
    this.#owner.onShelved();
    this.invalidate();
  }

  dispose(reason = new DioramaError("aborted", "the element has let go of its file")): void {
    this.#isOver = true;
    this.#release();
    scheduler.forget(this);
    for (const { reject } of [...this.#waiters, ...(this.#painting ?? [])]) reject(reason);
  }

  async paint(): Promise<void> {
    const source = this.#source;
    if (!source || !this.#isLoaded) return;
    if (!this.#isStale && (!this.isMoving || performance.now() < this.#restsUntil)) return;
    const opening = this.#opening(source);
    const actions = this.#actions.splice(0);
    const elapsedMs = this.#step(actions);
    const request = { player: this.#id, opening, look: this.#owner.look(), actions, elapsedMs };
    const waiters = (this.#painting = this.#waiters.splice(0));
    this.#isStale = false;
    try {
      const frame = await scheduler.engine.call("frame", request, source.volume);
      if (!this.#state || actions.some(({ type }) => type === "play")) {
        const hasSeek = actions.some(({ type }) => type === "seek");
        this.#passStartMs = hasSeek ? 0 : frame.state.timeMs - frame.state.positionMs;
      }
      this.#state = frame.state;
      if (frame.picture) for (const { resolve } of waiters) resolve();
      else this.#waiters.push(...waiters);
      if (this.#isOver) frame.picture?.close();
      else this.#show(frame);
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#painting = undefined;
      if (this.#sight === "far" && !this.#isOver) scheduler.rest(this);
    }
  }

  get #isUnopened(): boolean {
    return !this.#state && !this.#painting;
  }

  #act(action: Action): void {
    this.#actions.push(action);
    this.invalidate();
  }

  /** How far the clock moves for this frame. A turntable adds its turn to the actions. */
  #step(actions: Action[]): number {
    const [last, now] = [this.#steppedAt, performance.now()];
    this.#steppedAt = this.isMoving ? now : undefined;
    const isJump = actions.some(({ type }) => type === "play" || type === "seek");
    if (last === undefined || !this.isMoving || isJump) return 0;
    const elapsedMs = Math.min(now - last, longestStepMs);
    if (this.#owner.isTurning()) {
      actions.push({ type: "orbit", right: elapsedMs * turntableDegreesPerMs, down: 0 });
      this.#isSteered = true;
    }
    return elapsedMs;
  }

  #opening({ input }: Source): Opening {
    const state = this.#state;
    const resume: Action[] = [];
    if (state) {
      const { timeMs, positionMs, viewpoint } = state;
      const isShort = timeMs <= longestReplayMs;
      resume.push({ type: "seek", timeMs: isShort ? timeMs : this.#passStartMs + positionMs });
      if (this.#isSteered) resume.push({ type: "place", viewpoint });
    }
    const still = (this.#start.still ??= !this.#owner.isPlaying());
    return { input, ...this.#start, still, resume };
  }

  #show(frame: Frame): void {
    const isCostly = frame.costMs > costlyFrameMs && scheduler.awakeCount > 1;
    this.#restsUntil = isCostly ? performance.now() + 3 * frame.costMs : 0;
    this.#lostFrames = frame.picture ? 0 : this.#lostFrames + 1;
    if (this.#lostFrames > mostLostFrames) {
      throw new DioramaError("context-lost", "the browser's graphics have stopped working");
    }
    if (!frame.picture) {
      this.#isStale = true;
      this.#steppedAt = undefined;
      setTimeout(() => this.invalidate(), 50 * 2 ** this.#lostFrames);
    }
    this.#owner.onFrame(frame);
  }

  async #load(): Promise<void> {
    const source = (this.#source = new Source(scheduler.engine, this.#origin));
    let shown = 0;
    try {
      queueMicrotask(() => this.#source === source && this.#owner.onProgress(shown));
      await source.load((fraction) => {
        if (this.#source === source && fraction > shown) this.#owner.onProgress((shown = fraction));
      });
      if (this.#source !== source) return;
      this.#isLoaded = true;
      this.invalidate();
    } catch (error) {
      if (this.#source === source) this.#fail(error);
    }
  }

  #release(): void {
    if (this.#isLoaded) scheduler.engine.close(this.#id);
    this.#source?.dispose();
    this.#source = undefined;
    this.#isLoaded = false;
  }

  #fail(thrown: unknown): void {
    if (this.#isOver) return;
    const error = DioramaError.from(thrown);
    this.dispose(error);
    this.#owner.onError(error);
  }
}
