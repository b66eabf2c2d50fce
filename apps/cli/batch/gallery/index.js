// The gallery's index: it filters and orders the cards, and shows them a page at a time.
"use strict";

(() => {
  const form = /** @type {HTMLFormElement} */ (document.getElementById("choices"));
  const grid = /** @type {HTMLElement} */ (document.getElementById("cards"));
  const more = /** @type {HTMLTemplateElement} */ (document.getElementById("more"));
  const nothing = /** @type {HTMLElement} */ (document.getElementById("nothing"));
  const range = /** @type {HTMLElement} */ (document.getElementById("range"));
  const pages = /** @type {HTMLElement} */ (document.getElementById("pages"));
  const perPage = Number(grid.dataset.shown);
  const defaults = { find: "", show: "card", order: "" };

  /** @param {string} text */
  const folded = (text) => text.normalize("NFC").toLowerCase();
  /** @param {number} number */
  const spelled = (number) => number.toLocaleString("en");
  /** @param {string} name */
  const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

  const cards = [...grid.children, ...more.content.children].map((element) => ({
    element: /** @type {HTMLElement} */ (element),
    name: folded(element.querySelector(".name")?.textContent ?? ""),
    classes: element.className.split(" "),
  }));
  let page = 1;

  /** The choices are in the address, so that a link or the Back button brings them back. */
  function address(toPage = page) {
    const choices = Object.entries(defaults)
      .filter(([name, usual]) => field(name).value !== usual)
      .map(([name]) => [name, field(name).value]);
    return `#${new URLSearchParams(toPage > 1 ? [...choices, ["page", String(toPage)]] : choices)}`;
  }

  function readAddress() {
    const choices = new URLSearchParams(location.hash.slice(1));
    for (const [name, usual] of Object.entries(defaults)) {
      field(name).value = choices.get(name) ?? usual;
    }
    page = Math.trunc(Number(choices.get("page"))) || 1;
  }

  /** @param {typeof cards} named */
  function countTabs(named) {
    for (const label of form.querySelectorAll("label")) {
      const { value, checked } = /** @type {HTMLInputElement} */ (label.control);
      const isOfTab = (/** @type {(typeof cards)[0]} */ card) => card.classes.includes(value);
      label.hidden = !checked && !cards.some(isOfTab);
      label.lastElementChild?.replaceChildren(spelled(named.filter(isOfTab).length));
    }
  }

  /**
   * @param {string} text
   * @param {number} toPage
   */
  function pageLink(text, toPage) {
    const link = document.createElement("a");
    link.textContent = text;
    link.href = address(toPage);
    link.ariaCurrent = toPage === page ? "page" : null;
    return link;
  }

  /** @param {number} last */
  function listPages(last) {
    const near = [...new Set([1, page - 1, page, page + 1, last])].filter((one) => one >= 1 && one <= last);
    const links = near.flatMap((one, i) => [
      ...(i > 0 && one > (near[i - 1] ?? 0) + 1 ? ["…"] : []),
      pageLink(String(one), one),
    ]);
    pages.replaceChildren(
      ...(page > 1 ? [pageLink("Previous", page - 1)] : []),
      ...(last > 1 ? links : []),
      ...(page < last ? [pageLink("Next", page + 1)] : []),
    );
  }

  function show() {
    const words = folded(field("find").value).split(/\s+/);
    const named = cards.filter((card) => words.every((word) => card.name.includes(word)));
    const tab = field("show").value;
    const order = field("order").value;
    const chosen = named
      .filter((card) => card.classes.includes(tab))
      .map(({ element }) => ({ element, rank: order ? Number(element.dataset[order]) : 0 }))
      .sort((a, b) => b.rank - a.rank);

    const last = Math.max(Math.ceil(chosen.length / perPage), 1);
    page = Math.min(Math.max(page, 1), last);
    const first = (page - 1) * perPage;
    const shown = chosen.slice(first, first + perPage).map((card) => card.element);
    if (shown.length !== grid.childElementCount || shown.some((card, i) => card !== grid.children[i])) {
      grid.replaceChildren(...shown);
    }
    nothing.hidden = chosen.length > 0;
    nothing.textContent = cards.length > 0 ? "Nothing matches." : "No assets were found.";
    range.textContent =
      last > 1 ? `${spelled(first + 1)} to ${spelled(first + shown.length)} of ${spelled(chosen.length)}` : "";
    countTabs(named);
    listPages(last);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    page = 1;
    show();
    scrollTo(0, 0);
    history.replaceState(null, "", address());
  });
  addEventListener("hashchange", () => {
    readAddress();
    show();
    scrollTo(0, 0);
  });
  for (const [type, action] of /** @type {const} */ ([
    ["pointerover", "play"],
    ["pointerout", "pause"],
  ])) {
    grid.addEventListener(type, ({ target }) => {
      if (target instanceof HTMLVideoElement) {
        // Leaving before it has begun rejects the promise.
        Promise.resolve(target[action]()).catch(() => {});
      }
    });
  }

  readAddress();
  show();
})();
