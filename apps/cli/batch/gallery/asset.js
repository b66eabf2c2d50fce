// An asset's page: its sequences choose what shows, and the web player takes the preview's place.
"use strict";

(() => {
  /** @typedef {HTMLElement & { resolver: (path: string) => string | null, sequenceIndex: number }} Viewer */

  const stage = document.getElementById("stage");
  const why = document.getElementById("why");
  const preview = /** @type {HTMLAnchorElement} */ (document.getElementById("preview"));
  const player = /** @type {HTMLTemplateElement | null} */ (document.getElementById("player"));
  const buttons = [.../** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#sequences button"))];
  const still = /** @type {HTMLImageElement | HTMLMediaElement | null} */ (stage?.firstElementChild);
  /** @type {Viewer | null} */
  let viewer = null;

  // Going back keeps the visitor's filter and place in the index.
  const back = /** @type {HTMLAnchorElement} */ (document.getElementById("back"));
  back.addEventListener("click", (event) => {
    const cameFromIndex = [back.href, new URL(".", back.href).href].includes(document.referrer);
    if (cameFromIndex && history.length > 1 && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      history.back();
    }
  });

  /** @param {number} index */
  function markSequence(index) {
    for (const button of buttons) {
      const isCurrent = Number(button.dataset.index) === index;
      button.ariaCurrent = isCurrent ? "true" : null;
      if (isCurrent && button.dataset.clip) {
        preview.href = button.dataset.clip;
      }
    }
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      const { index = "", clip } = button.dataset;
      markSequence(Number(index));
      if (viewer) {
        viewer.setAttribute("sequence", index);
      } else if (still && clip) {
        still.src = clip;
        still.toggleAttribute("autoplay", still instanceof HTMLMediaElement);
      }
      stage?.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {string} reason */
  function fallBack(reason) {
    viewer = null;
    if (still) {
      stage?.replaceChildren(still);
    }
    for (const button of buttons) {
      button.disabled = !button.dataset.clip;
    }
    why?.replaceChildren(reason);
  }

  /** @param {HTMLTemplateElement} template */
  async function startPlayer(template) {
    await import(new URL(template.dataset.script ?? "", location.href).href);
    const element = /** @type {Viewer} */ (document.importNode(template.content, true).firstElementChild);

    /** @param {string} path */
    const folded = (path) => path.replaceAll("\\", "/").normalize("NFC").toLowerCase();
    /** @type {[string, string][]} */
    const needs = JSON.parse(template.dataset.needs ?? "[]");
    const urls = new Map(needs.map(([path, url]) => [folded(path), url]));
    element.resolver = (path) => urls.get(folded(path)) ?? null;

    element.addEventListener("load", () => {
      for (const button of buttons) {
        button.disabled = false;
      }
      markSequence(element.sequenceIndex);
    });
    element.addEventListener("sequencechange", () => markSequence(element.sequenceIndex));
    element.addEventListener("error", (event) => fallBack(`The player cannot show this: ${event.message}`));
    stage?.replaceChildren(element);
    viewer = element;
  }

  if (player && location.protocol === "file:") {
    fallBack("This is a preview, since browsers run no player from a file. Put the folder on a web server to play it.");
  } else if (player) {
    startPlayer(player).catch(() => fallBack("The player could not be loaded, so this is a preview."));
  }
})();
