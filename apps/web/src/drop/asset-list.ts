// The list of what can be shown.
import { make, makeIcon } from "../dom.js";
import { fileName } from "../paths.js";
import type { Asset } from "../protocol.js";
import { pathOf } from "./collection.js";

/** Of each kind at a time, since a game's folder has tens of thousands. */
const pageLength = 300;
const leastToFilter = 12;
const collator = new Intl.Collator(undefined, { numeric: true });
const headings = { model: "Models", texture: "Textures" };

export class AssetList {
  #assets: Asset[] = [];
  #current?: Asset;
  #shownCount = pageLength;
  readonly #buttons = new Map<Asset, HTMLButtonElement>();

  constructor(
    readonly root: HTMLElement,
    readonly filter: HTMLInputElement,
    readonly onPick: (asset: Asset) => void,
  ) {
    filter.addEventListener("input", () => this.#fill());
    root.addEventListener("keydown", (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const buttons = [...this.#buttons.values()];
      const next = by && buttons[buttons.indexOf(event.target as HTMLButtonElement) + by];
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.click();
    });
  }

  set assets(assets: Asset[]) {
    const depthOf = (asset: Asset): number => pathOf(asset).split("/").length;
    this.#assets = assets.toSorted(
      (a, b) => depthOf(a) - depthOf(b) || collator.compare(a.name, b.name),
    );
    this.#shownCount = pageLength;
    this.filter.value = "";
    this.filter.hidden = assets.length < leastToFilter;
    this.#fill();
  }

  /** The list is one stop for the Tab key, and the arrows move within it. */
  set current(current: Asset | undefined) {
    this.#current = current;
    const [first] = this.#buttons.keys();
    const stop = current && this.#buttons.has(current) ? current : first;
    for (const [asset, button] of this.#buttons) {
      button.setAttribute("aria-current", String(asset === current));
      button.tabIndex = asset === stop ? 0 : -1;
    }
  }

  /** Scrolls the list, and not the page. */
  revealCurrent(): void {
    const place = this.#current && this.#buttons.get(this.#current)?.getBoundingClientRect();
    const { bottom } = this.root.getBoundingClientRect();
    if (place) this.root.scrollTop += place.bottom + place.height / 2 - bottom;
  }

  #fill(): void {
    const words = this.filter.value.toLowerCase().split(/\s+/);
    const matches = this.#assets.filter(({ name }) =>
      words.every((word) => name.toLowerCase().includes(word)),
    );
    this.#buttons.clear();
    this.root.replaceChildren();
    for (const [kind, heading] of Object.entries(headings)) {
      const assets = matches.filter((asset) => asset.kind === kind);
      if (assets.length === 0) continue;
      const items = assets.slice(0, this.#shownCount).map((asset) => this.#item(asset));
      this.root.append(
        make("h3", {}, heading, make("span", {}, assets.length.toLocaleString("en"))),
        make("ul", { "aria-label": heading }, ...items),
      );
      if (assets.length > items.length) this.root.append(this.#moreButton());
    }
    if (matches.length === 0 && this.#assets.length > 0) {
      this.root.append(make("p", { class: "quiet" }, "No name has those words."));
    }
    this.current = this.#current;
  }

  #item(asset: Asset): HTMLElement {
    const path = pathOf(asset);
    const name = fileName(path);
    const folder = path.slice(0, -name.length - 1);
    const button = make(
      "button",
      { type: "button", title: asset.name },
      makeIcon(asset.kind),
      make("bdi", {}, name),
      path !== name && make("small", { dir: "auto" }, folder),
    );
    button.addEventListener("click", () => this.onPick(asset));
    this.#buttons.set(asset, button);
    return make("li", {}, button);
  }

  #moreButton(): HTMLElement {
    const button = make("button", { type: "button", class: "more" }, "Show more");
    button.addEventListener("click", () => {
      this.#shownCount += pageLength;
      this.#fill();
    });
    return button;
  }
}
