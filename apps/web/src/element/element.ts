// <diorama-viewer>: what a page sees of it, and the wiring of its parts.
import { save } from "../dom.js";
import { stem } from "../paths.js";
import type { Action, Description, Frame } from "../protocol.js";
import type { Content, Diagnostic, Resolver, Sequence, Viewpoint } from "../types.js";
import { DioramaError } from "../types.js";
import { backgroundOf, textOf, variantNames } from "./attributes.js";
import { Controls } from "./controls.js";
import { Playback } from "./playback.js";
import { ReflectingElement } from "./reflection.js";
import { lookOf, nameOf, originOf, startOf } from "./requests.js";
import { Shell } from "./shell.js";
import { Watcher } from "./sight.js";
import { Speaker } from "./speaker.js";
import { steer } from "./steering.js";

/** These name the file, and those after them say how it is opened. */
const fileAttributes = ["src", "path", "member"];
const openingAttributes = [
  ...fileAttributes,
  "data",
  "listing",
  "encoding",
  "art",
  "options",
  ...variantNames,
];
/** A visitor's choice of these holds only for the file that it was made for. */
const choicesOfFile = ["sequence", "camera", ...variantNames];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface DioramaViewerEventMap extends HTMLElementEventMap {
  /** The first frame is drawn. */
  load: Event;
  /** Its `error` is a DioramaError. */
  error: ErrorEvent;
  /** Its `loaded` runs up to a `total` of 1. */
  progress: ProgressEvent;
  sequencechange: Event;
  camerachange: Event;
  /** The visitor has used a control, which has set an attribute. */
  change: Event;
}

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging -- It only adds overloads.
export class DioramaViewer extends ReflectingElement {
  static readonly observedAttributes = [
    ...openingAttributes,
    ..."sequence time camera team background speed once paused turntable muted".split(" "),
    ..."poster alt loading controls".split(" "),
  ];

  readonly #shell = new Shell(this, () => this.#refresh());
  readonly #speaker = new Speaker();
  readonly #watcher = new Watcher(
    this.#shell.stage,
    () => this.#updateSight(),
    () => this.#resized(),
  );
  /** Made with the first frame, since most elements of a long page never get one. */
  #controls?: Controls;
  #playback?: Playback;
  #description?: Description;
  #error: DioramaError | null = null;
  #resolver?: Resolver;
  #files?: ReadonlyMap<string, Content>;
  readonly #chosen = new Set<string>();
  #shown?: Frame["state"];
  /** The time that was last set, until a frame shows it. */
  #soughtMs?: number;
  #refreshedAt = 0;
  #isOpeningDue = false;
  #isMotionAllowed = false;
  #wasPaused = this.paused;
  #connection?: AbortController;

  constructor() {
    super();
    const { frame, stage } = this.#shell;
    steer(stage, this, () => this.#shell.showWheelHint());
    stage.addEventListener("pointerdown", () => this.#controls?.closePanel());
    for (const type of ["pointerdown", "keydown"]) {
      frame.addEventListener(type, () => this.#speaker.touch());
    }
    frame.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#controls?.press(event, event.target === stage)) event.preventDefault();
    });
  }

  /** Asked for each file that the model needs, in place of guessing at URLs. */
  get resolver(): Resolver | undefined {
    return this.#resolver;
  }

  set resolver(resolver: Resolver | null | undefined) {
    if ((resolver ?? undefined) !== this.#resolver) this.#openSoon();
    this.#resolver = resolver ?? undefined;
  }

  /** Files that the page has already, by their paths. Then `src` is one of those paths. */
  get files(): ReadonlyMap<string, Content> | undefined {
    return this.#files;
  }

  set files(files: ReadonlyMap<string, Content> | null | undefined) {
    if ((files ?? undefined) !== this.#files) this.#openSoon();
    this.#files = files ?? undefined;
  }

  /** It is also true, until `play` is called, for a visitor who asks for reduced motion. */
  get paused(): boolean {
    return this.hasAttribute("paused") || (reducedMotion.matches && !this.#isMotionAllowed);
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", paused);
  }

  /** In milliseconds, from 0 to `duration`. Set it to seek. */
  get currentTime(): number {
    return this.#soughtMs ?? this.#shown?.positionMs ?? 0;
  }

  set currentTime(timeMs: number) {
    if (!Number.isFinite(timeMs)) return;
    // The very end of a loop is its start.
    const lastMs = this.#shown ? Math.max(this.duration - 0.01, 0) : Infinity;
    const soughtMs = (this.#soughtMs = Math.min(Math.max(timeMs, 0), lastMs));
    this.#speaker.silence();
    this.#openNow();
    this.#playback?.seek(soughtMs);
  }

  /** In milliseconds: one pass of a loop, or else the sequence with all its effects. */
  get duration(): number {
    return this.#shown?.lengthMs ?? 0;
  }

  get ended(): boolean {
    return this.#shown?.hasEnded ?? false;
  }

  get loaded(): boolean {
    return this.#shown !== undefined;
  }

  get error(): DioramaError | null {
    return this.#error;
  }

  get sequences(): Sequence[] {
    const sequences = this.#description?.sequences ?? [];
    return sequences.map(({ name, duration_ms, loops }) => ({
      name,
      durationMs: duration_ms,
      loops,
    }));
  }

  /** Of the sequence that is shown, or -1 for the rest pose. */
  get sequenceIndex(): number {
    return this.#shown?.sequence ?? -1;
  }

  /** The names of the file's own. */
  get cameras(): string[] {
    return [...(this.#description?.cameras ?? [])];
  }

  /** Of the file's camera that it looks through, or -1. */
  get cameraIndex(): number {
    return this.#shown?.ownCamera ?? -1;
  }

  /** What was guessed, skipped or not found while it loaded. */
  get diagnostics(): Diagnostic[] {
    return [...(this.#description?.diagnostics ?? [])];
  }

  /** Where the camera is. Setting null is as `resetView`. */
  get viewpoint(): Viewpoint | null {
    return structuredClone(this.#shown?.viewpoint ?? null);
  }

  set viewpoint(viewpoint: Viewpoint | null) {
    if (!viewpoint) {
      this.resetView();
      return;
    }
    const { eye, target, fov } = viewpoint;
    if (!(fov >= 1 && fov <= 170) || eye.every((value, axis) => value === target[axis])) {
      throw new RangeError("The eye is apart from the target, and the fov is from 1 to 170.");
    }
    this.#steer({ type: "place", viewpoint: { eye: [...eye], target: [...target], fov } }, [
      ...eye,
      ...target,
      fov,
    ]);
  }

  play(): void {
    this.#isMotionAllowed = true;
    if (this.ended) this.currentTime = 0;
    this.paused = false;
    this.#pauseChanged();
  }

  pause(): void {
    this.paused = true;
  }

  /** In degrees, as if the model were dragged to the right and down. */
  orbit(right: number, down: number): void {
    this.#steer({ type: "orbit", right, down }, [right, down]);
  }

  /** In heights of the picture. */
  pan(right: number, down: number): void {
    this.#steer({ type: "pan", right, down }, [right, down]);
  }

  /** Inwards, in clicks of a wheel. */
  zoom(clicks: number): void {
    this.#steer({ type: "zoom", clicks }, [clicks]);
  }

  resetView(): void {
    this.#playback?.lookThrough(textOf(this, "camera"));
  }

  /** Resolves once every change so far is drawn, and loads the file if need be. */
  async drawn(): Promise<void> {
    this.#openNow();
    if (!this.#playback)
      throw this.#error ?? new DioramaError("no-file", "it has no src, or is not in a page");
    await this.#playback.drawn();
  }

  /** The picture, without the controls. The arguments are those of a canvas's `toBlob`. */
  async toBlob(type?: string, quality?: number): Promise<Blob> {
    await this.drawn();
    const blob = await new Promise<Blob | null>((resolve) =>
      this.#shell.canvas.toBlob(resolve, type, quality),
    );
    if (!blob) throw new DioramaError("not-written", "the browser made no picture");
    return blob;
  }

  /** @internal */
  connectedCallback(): void {
    this.adoptEarlyProperties();
    const { signal } = (this.#connection = new AbortController());
    reducedMotion.addEventListener("change", () => this.#pauseChanged(), { signal });
    document.addEventListener("visibilitychange", () => this.#updateSight(), { signal });
    addEventListener("resize", () => this.#resized(), { signal }); // As when the page is zoomed.
    this.#shell.background = backgroundOf(this);
    if (!this.#playback) this.#openSoon();
    this.#watcher.start();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#connection?.abort();
    this.#watcher.stop();
    // One that is only being moved keeps its file.
    queueMicrotask(() => this.isConnected || this.#close());
  }

  /** @internal */
  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    this.#chosen.delete(name);
    if (fileAttributes.includes(name)) {
      for (const choice of choicesOfFile)
        if (this.#chosen.has(choice)) this.removeAttribute(choice);
    }
    if (name === "poster") this.#shell.poster = textOf(this, name);
    if (name === "background") this.#shell.background = backgroundOf(this);
    if (name === "loading") this.#updateSight();
    if (name === "paused") this.#pauseChanged();
    if (["muted", "sequence", "time"].includes(name)) this.#speaker.silence();

    const isStart = ["sequence", "time", "camera"].includes(name);
    if (openingAttributes.includes(name) || (isStart && this.#error)) this.#openSoon();
    else if (name === "sequence") this.#playback?.play(textOf(this, name), this.paused);
    else if (name === "time" && this.time !== null) this.#playback?.seek(this.time, true);
    else if (name === "camera") this.resetView();
    else this.#playback?.invalidate();
    this.#shell.stage.setAttribute("aria-label", textOf(this, "alt") ?? nameOf(this));
    this.#controls?.refreshPanel();
    this.#refresh();
  }

  /** A page sets several things in a row, and the file is opened once. */
  #openSoon(): void {
    this.#close();
    this.#isOpeningDue = true;
    queueMicrotask(() => this.#openNow());
  }

  #openNow(): void {
    if (!this.#isOpeningDue) return;
    this.#isOpeningDue = false;
    if (!textOf(this, "src") || !this.isConnected) return;
    this.#shell.phase = "waiting";
    this.#playback = new Playback(originOf(this), startOf(this), {
      look: () => lookOf(this, this.#shell.stage),
      isPlaying: () => !this.paused && !this.#controls?.isScrubbing,
      isTurning: () => this.turntable,
      onProgress: (fraction) => this.#progressed(fraction),
      onFrame: (frame) => this.#show(frame),
      onShelved: () => (this.#shell.phase = "waiting"),
      onError: (error) => this.#fail(error),
    });
    this.#updateSight();
  }

  #close(): void {
    this.#playback?.dispose();
    this.#playback = this.#description = this.#shown = this.#soughtMs = undefined;
    this.#error = null;
    this.#speaker.forget();
    this.#shell.phase = "empty";
  }

  #resized(): void {
    const { width, height } = lookOf(this, this.#shell.stage);
    const { canvas } = this.#shell;
    if (width !== canvas.width || height !== canvas.height) this.#playback?.invalidate();
  }

  #updateSight(): void {
    let { sight } = this.#watcher;
    if (sight === "seen" && document.hidden) sight = "near";
    if (sight === "far" && this.loading === "eager") sight = "near";
    if (sight !== "seen") this.#speaker.silence();
    if (this.#playback) this.#playback.sight = sight;
  }

  #steer(action: Action, numbers: number[]): void {
    if (!numbers.every((one) => Math.abs(one) <= 1e9))
      throw new RangeError("The camera takes numbers up to a billion.");
    this.#openNow();
    this.#playback?.steer(action);
  }

  #pauseChanged(): void {
    const { paused } = this;
    if (paused === this.#wasPaused) return;
    this.#wasPaused = paused;
    if (paused) this.#speaker.silence();
    this.#playback?.invalidate();
    this.#refresh();
    this.dispatchEvent(new Event(paused ? "pause" : "play"));
  }

  #progressed(loaded: number): void {
    this.#shell.phase = "loading";
    this.#shell.progress = loaded;
    if (this.loaded) return;
    this.dispatchEvent(new ProgressEvent("progress", { lengthComputable: true, loaded, total: 1 }));
  }

  #show({ picture, description, state, cues }: Frame): void {
    const controls = (this.#controls ??= this.#makeControls());
    if (picture) this.#shell.phase = "ready";
    if (description && !this.#description) {
      controls.describe((this.#description = description));
      this.#shell.diagnostics = description.diagnostics;
    }
    this.#speaker.play(cues, this.muted || this.paused);
    if (!picture) return;
    const old = this.#shown;
    this.#shown = state;
    if (!this.#playback?.isSeeking) this.#soughtMs = undefined;
    this.#shell.picture = picture;
    if (!old && matchMedia("(hover: none)").matches) this.#shell.showControls();
    if (state.ownCamera !== old?.ownCamera) controls.refreshPanel();
    // Laying out a hundred bars that nobody sees would cost more than drawing the models.
    const isDue = !old || !this.#playback?.isMoving || performance.now() > this.#refreshedAt + 1000;
    if (isDue || this.#shell.areControlsInUse) this.#refresh();

    const changes = {
      load: !old,
      sequencechange: old && state.sequence !== old.sequence,
      camerachange: old && JSON.stringify(state.viewpoint) !== JSON.stringify(old.viewpoint),
      timeupdate: old && state.timeMs !== old.timeMs,
      ended: state.hasEnded && !old?.hasEnded,
    };
    for (const [type, hasHappened] of Object.entries(changes)) {
      if (hasHappened && this.#shown === state) this.dispatchEvent(new Event(type));
    }
  }

  #fail(error: DioramaError): void {
    this.#close();
    this.#error = error;
    this.#shell.showError(error, nameOf(this), () => this.#openSoon());
    const message = `${error.file || nameOf(this)}: ${error.message}`;
    this.dispatchEvent(new ErrorEvent("error", { error, message }));
  }

  #refresh(): void {
    this.#refreshedAt = performance.now();

    // A visitor who asked for reduced motion would not otherwise learn that it can move.
    this.#shell.frame.classList.toggle("held", this.paused && !this.hasAttribute("paused"));
    this.#controls?.refresh(this.#shell.isFullScreen, this.#speaker.hasSounds);
  }

  #makeControls(): Controls {
    const controls = new Controls(this, {
      choose: (name, value) => {
        if (name === "camera" && value === this.camera) this.resetView();
        if (value === null) this.removeAttribute(name);
        else this.setAttribute(name, value);
        this.#chosen.add(name);
        this.dispatchEvent(new Event("change"));
      },
      savePicture: () => {
        this.toBlob().then((blob) => save(blob, `${stem(nameOf(this))}.png`), reportError);
      },
      toggleFullScreen: () => this.#shell.toggleFullScreen(),
    });
    this.#shell.frame.append(controls.root);
    return controls;
  }
}

type Listener<Type extends keyof DioramaViewerEventMap> = (
  this: DioramaViewer,
  event: DioramaViewerEventMap[Type],
) => unknown;

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export interface DioramaViewer {
  addEventListener<Type extends keyof DioramaViewerEventMap>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "diorama-viewer": DioramaViewer;
  }
}
