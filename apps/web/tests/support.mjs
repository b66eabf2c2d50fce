// What all tests share: the installed package, the command, the demo, a host and pictures.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";

import { Site } from "./browser.mjs";

export { expect };
export const work = process.env.DIORAMA_WORK;
export const installed = `${work}/node_modules/diorama-viewer`;
export const demo = `${work}/demo`;

export function diorama(...words) {
  return execFileSync(process.env.DIORAMA, [...words.map(String), "--quiet"]).toString();
}

/** What a command says with --json, whatever its exit status. */
export function report(...words) {
  return JSON.parse(spawnSync(process.env.DIORAMA, [...words, "--json"]).stdout);
}

/** A ZIP of these files and folders of `folder`. */
export function zip(folder, ...names) {
  execFileSync("cmake", ["-E", "tar", "cf", `${work}/made.zip`, "--format=zip", ...names], {
    cwd: folder,
  });
  return readFileSync(`${work}/made.zip`);
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  site: async ({}, use) => {
    const site = await Site.start();
    site.mount("/viewer/", installed);
    site.mount("/demo/", demo);
    await use(site);
    site.stop();
  },

  /** No test may leave an uncaught error in its page. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },

  /** Opens a page with this body, and gives its first element. Each keeps its events in `heard`. */
  visit: async ({ page, site }, use) => {
    await use(async (body, script = "/viewer/diorama-viewer.js") => {
      site.put(
        "/index.html",
        `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
        <link rel="icon" href="data:,">
        <style>body { margin: 0 } diorama-viewer { width: 420px; aspect-ratio: 420 / 400 }</style>
        <script>
          for (const type of "load error progress play pause ended change sequencechange camerachange".split(" "))
            document.addEventListener(type, ({ target }) => (target.heard ??= []).push(type), true);
        </script>
        <script type="module" src="${script}"></script>${body}`,
      );
      await page.goto(site.url);
      return page.locator("diorama-viewer").first();
    });
  },
});

export const read = (viewer, name) => viewer.evaluate((element, name) => element[name], name);
export const polled = (viewer, name) => expect.poll(() => read(viewer, name));
export const set = (viewer, values) =>
  viewer.evaluate((element, values) => void Object.assign(element, values), values);
export const drawn = (viewer) => viewer.evaluate((element) => element.drawn());

/** Waits for the first frame, without asking for it. */
export async function loaded(viewer) {
  const outcome = () => viewer.evaluate((element) => element.error?.message ?? element.loaded);
  await expect.poll(outcome).toBeTruthy();
  expect(await outcome()).toBe(true);
  return viewer;
}

export async function errorOf(viewer) {
  await polled(viewer, "heard").toContain("error");
  return viewer.evaluate(({ error }) => ({ ...error, message: error.message }));
}

/** Lets the page paint this many times. */
export async function frames(page, count) {
  await page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

export async function pictureOf(viewer) {
  const url = await viewer.evaluate(async (element) => {
    const reader = new FileReader();
    reader.readAsDataURL(await element.toBlob());
    return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
  });
  return PNG.sync.read(Buffer.from(url.split(",")[1], "base64"));
}

export function rendered(file, ...options) {
  const size = options.includes("--size") ? [] : ["--size", "420x400"];
  diorama("render", file, ...size, ...options, "-o", `${work}/rendered.png`);
  return PNG.sync.read(readFileSync(`${work}/rendered.png`));
}

/** The mean difference of the colour channels, out of 255, and the share that differ by over 16. */
export function difference(one, other) {
  expect([one.width, one.height]).toEqual([other.width, other.height]);
  let [sum, far] = [0, 0];
  for (let at = 0; at < one.data.length; ++at) {
    if (at % 4 === 3) continue;
    const alpha = at | 3;
    const apart =
      Math.abs(one.data[at] * one.data[alpha] - other.data[at] * other.data[alpha]) / 255;
    sum += apart;
    far += apart > 16;
  }
  const count = one.width * one.height * 3;
  return { mean: sum / count, far: far / count };
}

/** As docs/web.md states it. */
export const tolerance = { mean: 1, far: 0.01 };

export function expectAlike(one, other) {
  const { mean, far } = difference(one, other);
  expect(mean).toBeLessThan(tolerance.mean);
  expect(far).toBeLessThan(tolerance.far);
}

export function expectUnlike(one, other) {
  expect(difference(one, other).far).toBeGreaterThan(0.002);
}

/** Runs `script` in the element's worker, before the worker's own code. */
export function prefixWorker(site, script) {
  site.put(
    "/viewer/diorama-worker.js",
    `(${script})();\n${readFileSync(`${installed}/diorama-worker.js`)}`,
  );
}
