// What the element shows around its picture: the poster, the progress, an error and full screen.
import { make, makeIcon, sentence } from "../dom.js";
import { fileName } from "../paths.js";
import type { Diagnostic, DioramaError } from "../types.js";
import { keysHelp } from "./controls.js";
import css from "./style.css";

/** How long the controls stay after the pointer last moved. */
const lingerMs = 3000;
const mostNamed = 6;

export type Phase = "empty" | "waiting" | "loading" | "ready" | "failed";

let sheet: CSSStyleSheet | undefined;

export class Shell {
  readonly canvas = make("canvas", { width: "1", height: "1" });
  readonly stage = make(
    "div",
    {
      class: "stage",
      role: "application",
      "aria-roledescription": "3D model",
      "aria-description": keysHelp,
    },
    this.canvas,
  );
  readonly frame: HTMLElement;
  readonly #host: HTMLElement;
  readonly #poster = make("img", {
    class: "poster",
    part: "poster",
    alt: "",
    loading: "lazy",
    hidden: "",
  });
  readonly #progress = make("div", {
    class: "progress",
    part: "progress",
    role: "progressbar",
    "aria-label": "Loading",
  });
  readonly #problem = make("div", { class: "problem", part: "error", role: "status" });
  readonly #lacking = make("details", { class: "lacking", part: "missing", hidden: "" });
  readonly #hint = make(
    "div",
    { class: "hint", "aria-hidden": "true" },
    "Click the model, then scroll to zoom",
  );
  readonly #timers = new Map<string, number>();

  constructor(host: HTMLElement, onFullScreen: () => void) {
    this.#host = host;
    this.frame = make(
      "div",
      { class: "frame" },
      this.stage,
      this.#poster,
      this.#progress,
      this.#problem,
      this.#lacking,
      this.#hint,
    );
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    const shadow = host.attachShadow({ mode: "open", delegatesFocus: true });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.frame);
    this.phase = "empty";

    this.#poster.addEventListener("error", () => (this.#poster.hidden = true));
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      this.frame.addEventListener(type, () => this.showControls());
    }
    this.frame.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.frame.classList.remove("awake");
    });
    const follow = (): void => {
      this.frame.classList.toggle("full", this.isFullScreen);
      if (!this.isFullScreen) this.frame.removeAttribute("popover");
      onFullScreen();
    };
    host.addEventListener("fullscreenchange", follow);
    this.frame.addEventListener("toggle", follow);
  }

  set phase(phase: Phase) {
    if (this.frame.dataset.phase === phase) return;
    this.frame.dataset.phase = phase;
    this.stage.tabIndex = phase === "ready" ? 0 : -1;
    if (phase !== "failed") this.#problem.replaceChildren();
    if (phase !== "loading") this.progress = 0;
    if (phase !== "ready") this.picture = null;
  }

  set picture(picture: ImageBitmap | null) {
    if (picture && (this.canvas.width !== picture.width || this.canvas.height !== picture.height)) {
      this.canvas.width = picture.width;
      this.canvas.height = picture.height;
    }
    if (picture || this.canvas.width > 1) {
      this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    }
    if (!picture) this.canvas.width = this.canvas.height = 1;
  }

  set poster(url: string | undefined) {
    this.#poster.hidden = !url;
    if (url) this.#poster.src = url;
  }

  set progress(fraction: number) {
    this.#progress.setAttribute("aria-valuenow", String(Math.round(100 * fraction)));
    this.#progress.style.setProperty("--done", String(fraction));
  }

  set background([red, green, blue, alpha]: number[]) {
    const channels = [red, green, blue].map((channel = 0) => Math.round(255 * channel));
    this.frame.style.backgroundColor = `rgb(${channels.join(" ")} / ${alpha ?? 1})`;
  }

  /** Says how many files were not found, and on request which. */
  set diagnostics(diagnostics: Diagnostic[]) {
    const missing = diagnostics.filter(
      ({ code, severity }) => severity === "warning" && /^(?!event-row).*-missing$/.test(code),
    );
    const { length } = missing;
    const names = missing
      .slice(0, mostNamed)
      .map(({ message }) => make("li", {}, fileName(/"(.*?)"/s.exec(message)?.[1] ?? message)));
    this.#lacking.hidden = length === 0;
    // Without its groups a building is not there at all, which needs a word at once.
    this.#lacking.classList.toggle(
      "grave",
      missing.some(({ code }) => code === "group-missing"),
    );
    this.#lacking.replaceChildren(
      make(
        "summary",
        {},
        makeIcon("warning"),
        `${length} ${length === 1 ? "file" : "files"} not found`,
      ),
      make("ul", {}, ...names, length > mostNamed && make("li", {}, "…")),
    );
  }

  get areControlsInUse(): boolean {
    return this.frame.matches(".awake, :hover, :focus-within");
  }

  get isFullScreen(): boolean {
    return (
      this.#host.matches(":fullscreen") ||
      (this.frame.hasAttribute("popover") && this.frame.matches(":popover-open"))
    );
  }

  /** Where the browser refuses, as an iPhone's does, the element fills the window. */
  toggleFullScreen(): void {
    if (!this.isFullScreen && document.fullscreenEnabled) {
      this.#host.requestFullscreen().catch(() => this.#fillWindow());
    } else if (!this.isFullScreen) this.#fillWindow();
    else if (this.frame.hasAttribute("popover")) this.frame.hidePopover();
    else void document.exitFullscreen();
  }

  showError(error: DioramaError, name: string, onRetry: () => void): void {
    const retry = make("button", { type: "button" }, makeIcon("reset"), "Try again");
    retry.addEventListener("click", onRetry);
    const mayPass = ["not-fetched", "player-unavailable", "context-lost"].includes(error.code);
    const culprit = fileName(error.file);
    const isOfAnother = culprit !== "" && culprit !== name;
    // The options of the command are attributes here, or else are nothing.
    const advice = error.advice
      .replace(/--(member|sequence|camera|encoding)\b/g, "the attribute $1")
      .replace(/.*--.*/s, "");
    this.phase = "failed";
    this.#problem.replaceChildren(
      make(
        "div",
        {},
        makeIcon("warning"),
        make("strong", {}, make("bdi", {}, name), " cannot be shown"),
        make("p", {}, isOfAnother ? `${culprit}: ${error.message}.` : sentence(error.message)),
        advice && make("p", {}, sentence(advice)),
        mayPass && retry,
      ),
    );
  }

  showControls(): void {
    this.#flash("awake", lingerMs);
  }

  showWheelHint(): void {
    this.#flash("hinting", 1200);
  }

  #flash(name: string, durationMs: number): void {
    this.frame.classList.add(name);
    clearTimeout(this.#timers.get(name));
    this.#timers.set(
      name,
      setTimeout(() => this.frame.classList.remove(name), durationMs),
    );
  }

  #fillWindow(): void {
    this.frame.popover = "auto";
    this.frame.showPopover();
  }
}
