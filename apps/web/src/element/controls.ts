// The bar of controls, the panel of settings, and the keys that do the same.
import { make, makeIcon } from "../dom.js";
import type { Icon } from "../icons.js";
import type { Description } from "../protocol.js";
import { variantNames } from "./attributes.js";
import type { DioramaViewer } from "./element.js";

const stepMs = 1000 / 30;
const speeds = [0.1, 0.25, 0.5, 1, 1.5, 2, 4];
/** Warcraft III's players. */
const teams = Object.entries({
  Red: "ff0402", Blue: "0042ff", Teal: "1be6ba", Purple: "540081", Yellow: "fffc00", Orange: "ff8a0d",
  Green: "20c000", Pink: "e45bb0", Grey: "949697", "Light blue": "7ebff1", "Dark green": "106247",
  Brown: "4f2a05", Maroon: "9c0000", Navy: "0000c3", Turquoise: "00ebff", Violet: "bd00ff",
  Wheat: "eccd86", Peach: "f7a48b", Mint: "c0ff80", Lavender: "dcb9ec", Coal: "4f4f55",
  Snow: "ecf0ff", Emerald: "00781e", Peanut: "a46f33",
}); // prettier-ignore

export const keysHelp =
  "Drag or use the arrows to turn it, with Shift to move it. + and − zoom, and 0 resets. " +
  "Space pauses, comma and full stop step, and Page Up and Page Down change the sequence.";

export interface Commands {
  /** Sets an attribute on the visitor's behalf. Null removes it. */
  choose(name: string, value: string | null): void;
  savePicture(): void;
  toggleFullScreen(): void;
}

function setButton(button: HTMLButtonElement, icon: Icon, label: string): void {
  if (button.title === label) return;
  button.title = label;
  button.setAttribute("aria-label", label);
  button.replaceChildren(makeIcon(icon));
}

function makeButton(name: string, onClick: () => void): HTMLButtonElement {
  const button = make("button", { type: "button", class: `round ${name}` });
  button.addEventListener("click", onClick);
  return button;
}

function setChoices(select: HTMLSelectElement, choices: [value: string, label: string][]): void {
  select.replaceChildren(...choices.map(([value, label]) => make("option", { value }, label)));
}

const numbered = (names: string[], kind: string): [string, string][] =>
  names.map((name, index) => [String(index), name.trim() || `${kind} ${index + 1}`]);
const boxed = (select: HTMLSelectElement, name = ""): HTMLElement =>
  make("span", { class: `choice ${name}` }, select, makeIcon("chevron"));
const row = (label: string, control: HTMLElement): HTMLElement =>
  make("label", { class: "row" }, make("span", {}, label), control);
const seconds = (ms: number): string => (ms / 1000).toFixed(ms < 10_000 ? 2 : 1);

export class Controls {
  readonly root: HTMLElement;
  readonly #viewer: DioramaViewer;
  readonly #commands: Commands;
  readonly #play = makeButton("toggle", () => this.#togglePlay());
  readonly #sound = makeButton("mute", () => this.#toggleSound());
  readonly #more = makeButton("more", () => this.#showPanel(this.#panel.hidden !== false));
  readonly #fullScreen = makeButton("full-screen", () => this.#commands.toggleFullScreen());
  readonly #sequence = make("select", { "aria-label": "Sequence" });
  readonly #sequenceBox = boxed(this.#sequence, "sequence");
  readonly #timeline = make("input", { type: "range", "aria-label": "Time", step: "any" });
  readonly #clock = make("span", { class: "clock", "aria-hidden": "true" });
  readonly #panel = make("div", {
    class: "panel",
    role: "group",
    "aria-label": "Settings",
    hidden: "",
  });
  /** Each brings one row of the panel up to date. */
  #rows: (() => void)[] = [];
  #description?: Description;
  #isScrubbing = false;
  /** A variant opens the file anew, after which its row gets the focus back. */
  #reopenedBy?: string;

  constructor(viewer: DioramaViewer, commands: Commands) {
    this.#viewer = viewer;
    this.#commands = commands;
    setButton(this.#more, "settings", "Settings");
    this.#more.setAttribute("aria-expanded", "false");
    const gap = make("span", { class: "gap" });
    const bar = make(
      "div",
      { class: "bar" },
      this.#timeline,
      make(
        "div",
        { class: "buttons" },
        this.#play,
        this.#sequenceBox,
        this.#clock,
        gap,
        this.#sound,
        this.#more,
        this.#panel,
        this.#fullScreen,
      ),
    );
    this.root = make("div", { class: "controls", part: "controls" }, bar);

    this.#sequence.addEventListener("change", () =>
      commands.choose("sequence", this.#sequence.value),
    );
    this.#timeline.addEventListener(
      "input",
      () => (viewer.currentTime = this.#timeline.valueAsNumber),
    );
    this.#timeline.addEventListener("pointerdown", () => this.#scrub());
  }

  /** The clock stands while the visitor holds the timeline. */
  get isScrubbing(): boolean {
    return this.#isScrubbing;
  }

  describe(description: Description): void {
    this.#description = description;
    const names = description.sequences.map(({ name }) => name);
    setChoices(this.#sequence, [...numbered(names, "Sequence"), ["none", "Rest pose"]]);
    this.#sequenceBox.hidden = names.length === 0;
    if (this.#panel.hidden) return;
    this.#fillPanel(description);
    if (this.#reopenedBy)
      this.#panel.querySelector<HTMLElement>(`[name="${this.#reopenedBy}"]`)?.focus();
    this.#reopenedBy = undefined;
  }

  refresh(isFullScreen: boolean, hasSounds: boolean): void {
    const viewer = this.#viewer;
    const { currentTime, duration, sequenceIndex, muted } = viewer;
    const isHalted = viewer.paused || viewer.ended;
    setButton(this.#play, isHalted ? "play" : "pause", isHalted ? "Play" : "Pause");
    setButton(this.#sound, muted ? "muted" : "sound", muted ? "Unmute" : "Mute");
    if (isFullScreen) setButton(this.#fullScreen, "shrink", "Leave full screen");
    else setButton(this.#fullScreen, "expand", "Full screen");
    this.#sound.hidden = !hasSounds;
    // A building has no timeline, but its water and its furniture may move.
    this.#timeline.hidden = this.#clock.hidden = duration <= 0 || this.#sequenceBox.hidden === true;
    this.#play.hidden = duration <= 0 && !viewer.turntable;

    const sequence = sequenceIndex < 0 ? "none" : String(sequenceIndex);
    if (this.#sequence.dataset.shown !== sequence || !this.#sequence.matches(":focus")) {
      this.#sequence.value = this.#sequence.dataset.shown = sequence;
    }
    this.#timeline.max = String(duration);
    if (!this.#isScrubbing) this.#timeline.valueAsNumber = currentTime;
    const played = duration > 0 ? this.#timeline.valueAsNumber / duration : 0;
    this.#timeline.style.setProperty("--played", `${100 * played}%`);
    this.#clock.textContent = `${seconds(currentTime)} / ${seconds(duration)}`;
    // A screen reader would read out every frame.
    const spoken = isHalted ? `${seconds(currentTime)} of ${seconds(duration)} seconds` : "Playing";
    this.#timeline.setAttribute("aria-valuetext", spoken);
  }

  /** For when a setting or the camera has changed. */
  refreshPanel(): void {
    if (!this.#panel.hidden) for (const update of this.#rows) update();
  }

  closePanel(): void {
    this.#showPanel(false);
  }

  /** Whether the key was one of these controls'. */
  press({ key }: KeyboardEvent, isOnStage: boolean): boolean {
    const isOnTimeline = this.#timeline.matches(":focus");
    if (key === "Escape" && !this.#panel.hidden) {
      this.closePanel();
      this.#more.focus();
    } else if (!isOnStage && !isOnTimeline) return false;
    else if (key === " " || key.toLowerCase() === "k") this.#togglePlay();
    else if (key === "," || (isOnTimeline && key === "ArrowLeft")) this.#step(-1);
    else if (key === "." || (isOnTimeline && key === "ArrowRight")) this.#step(1);
    else if (key === "PageUp" || key === "[") this.#turnSequence(-1);
    else if (key === "PageDown" || key === "]") this.#turnSequence(1);
    else if (key.toLowerCase() === "m") this.#toggleSound();
    else if (key.toLowerCase() === "f") this.#commands.toggleFullScreen();
    else return false;
    return true;
  }

  #togglePlay(): void {
    if (this.#viewer.paused || this.#viewer.ended) this.#viewer.play();
    else this.#viewer.pause();
  }

  #toggleSound(): void {
    this.#commands.choose("muted", this.#viewer.muted ? null : "");
  }

  #step(frames: number): void {
    this.#viewer.pause();
    this.#viewer.currentTime += frames * stepMs;
  }

  #turnSequence(by: number): void {
    const { sequences, sequenceIndex } = this.#viewer;
    if (sequences.length === 0) return;
    const from = Number(this.#viewer.sequence?.match(/^\d+$/)?.[0] ?? sequenceIndex);
    this.#commands.choose("sequence", String((from + by + sequences.length) % sequences.length));
  }

  #scrub(): void {
    this.#isScrubbing = true;
    const held = new AbortController();
    const release = (): void => {
      held.abort();
      this.#isScrubbing = false;
      this.#viewer.currentTime = this.#timeline.valueAsNumber;
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: held.signal, capture: true });
    }
  }

  #showPanel(isShown: boolean): void {
    this.#panel.hidden = !isShown;
    this.#more.setAttribute("aria-expanded", String(isShown));
    if (isShown && this.#description) this.#fillPanel(this.#description);
  }

  #fillPanel({ cameras, variants, has_team_color, sequences }: Description): void {
    const viewer = this.#viewer;

    const action = (icon: Icon, label: string, onClick: () => void): HTMLElement => {
      const button = make("button", { type: "button" }, makeIcon(icon), label);
      button.addEventListener("click", onClick);
      return button;
    };
    this.#rows = [];
    const rows = variantNames.flatMap((name) => this.#variantRow(name, variants[name] ?? []));
    if (sequences.length > 0)
      rows.unshift(this.#speedRow(), this.#switchRow("Repeat", "once", true));
    if (cameras.length > 0) rows.push(this.#cameraRow(cameras));
    rows.push(this.#switchRow("Turntable", "turntable", false));
    if (has_team_color) rows.push(this.#teamRow());
    this.#panel.replaceChildren(
      make(
        "div",
        { class: "actions" },
        action("reset", "Reset view", () => viewer.resetView()),
        action("picture", "Save picture", () => this.#commands.savePicture()),
      ),
      ...rows,
      make("p", { class: "help" }, keysHelp),
    );
    this.refreshPanel();
  }

  #selectRow(
    label: string,
    name: string,
    choices: [string, string][],
    current: () => string,
  ): HTMLElement {
    const select = make("select", { name, "aria-label": label });
    setChoices(select, choices);
    select.addEventListener("change", () => {
      if (variantNames.includes(name)) this.#reopenedBy = name;
      this.#commands.choose(name, select.value || null);
    });
    this.#rows.push(() => (select.value = current()));
    return row(label, boxed(select));
  }

  #speedRow(): HTMLElement {
    const all = [...new Set([...speeds, this.#viewer.speed])].sort((a, b) => a - b);
    const choices = all.map((speed): [string, string] => [String(speed), `${speed}×`]);
    return this.#selectRow("Speed", "speed", choices, () => String(this.#viewer.speed));
  }

  #cameraRow(cameras: string[]): HTMLElement {
    const choices: [string, string][] = [["none", "Free"], ...numbered(cameras, "Camera")];
    return this.#selectRow("Camera", "camera", choices, () =>
      this.#viewer.cameraIndex < 0 ? "none" : String(this.#viewer.cameraIndex),
    );
  }

  #variantRow(name: string, choices: string[]): HTMLElement[] {
    if (choices.length < 2) return [];
    const label = name.charAt(0).toUpperCase() + name.slice(1).replace("-", " ");
    const current = (): string => {
      const value = this.#viewer.getAttribute(name) ?? "";
      return choices.includes(value) ? String(choices.indexOf(value)) : value;
    };
    return [this.#selectRow(label, name, [["", "Default"], ...numbered(choices, label)], current)];
  }

  #switchRow(label: string, name: string, isInverse: boolean): HTMLElement {
    const box = make("input", { type: "checkbox", role: "switch", name });
    box.addEventListener("change", () =>
      this.#commands.choose(name, box.checked === isInverse ? null : ""),
    );
    this.#rows.push(() => (box.checked = this.#viewer.hasAttribute(name) !== isInverse));
    return row(label, box);
  }

  #teamRow(): HTMLElement {
    const swatches = teams.map(([title, rgb], team) => {
      const swatch = make("input", { type: "radio", name: "team", title, "aria-label": title });
      swatch.style.background = `#${rgb}`;
      swatch.addEventListener("change", () => this.#commands.choose("team", String(team)));
      this.#rows.push(() => (swatch.checked = this.#viewer.team === team));
      return swatch;
    });
    return make(
      "div",
      { class: "teams", role: "radiogroup", "aria-label": "Team colour" },
      ...swatches,
    );
  }
}
