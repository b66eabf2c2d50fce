// Many elements on one page, and what befalls one of them or the worker that they share.
import { readFileSync } from "node:fs";

import {
  demo,
  drawn,
  errorOf,
  expect,
  expectAlike,
  frames,
  loaded,
  pictureOf,
  polled,
  prefixWorker,
  read,
  set,
  test,
} from "./support.mjs";

const small = (attributes, side = 120) =>
  `<diorama-viewer ${attributes} style="display: inline-block; width: ${side}px"></diorama-viewer>`;
const countOf = (page, property) =>
  page.evaluate(
    (name) => [...document.querySelectorAll("diorama-viewer")].filter((one) => one[name]).length,
    property,
  );

/** Whether any frame is asked of the worker while the page paints a few times. */
async function isWorking(page) {
  await page.evaluate(() => {
    const post = (window.post ??= Worker.prototype.postMessage);
    window.asked = 0;
    Worker.prototype.postMessage = function (message) {
      window.asked += message.job === "frame";
      post.call(this, message);
    };
  });
  await frames(page, 20);
  return page.evaluate(() => window.asked > 0);
}

test("a hundred in sight all play, with one worker and one download of each file", async ({
  visit,
  page,
  site,
}) => {
  await visit(small(`src="demo/walker.mdx" sequence="Stand"`, 60).repeat(100));
  await expect.poll(() => countOf(page, "currentTime"), { timeout: 150_000 }).toBe(100);
  expect(page.workers()).toHaveLength(1);
  expect(site.requests).toEqual([...new Set(site.requests)]);
});

test("on a long page they load when seen, let go when far, and come back as they were", async ({
  visit,
  page,
}) => {
  const first = await loaded(
    await visit(`<p>${small(`src="demo/walker.mdx" paused`, 200)}</p>`.repeat(100)),
  );
  await first.evaluate((element) => {
    element.orbit(70, 10);
    element.currentTime = 300;
  });
  const picture = await pictureOf(first);
  expect(await countOf(page, "loaded")).toBeLessThan(8);

  for (let index = 3; index < 40; index += 3) {
    const viewer = page.locator("diorama-viewer").nth(index);
    await viewer.evaluate((element) => element.scrollIntoView());
    await loaded(viewer);
  }
  await expect(first.locator("canvas")).toHaveJSProperty("width", 1);
  await first.evaluate((element) => element.scrollIntoView());
  await expect(first.locator("canvas")).toHaveJSProperty("width", 200);
  expectAlike(await pictureOf(first), picture);
  expect((await read(first, "heard")).filter((type) => type === "load")).toHaveLength(1);
});

test("it rests out of sight, in a hidden page, and when removed", async ({ visit, page }) => {
  const viewer = await loaded(
    await visit(`${small(`src="demo/walker.mdx"`)}<div style="height: 3000px"></div>`),
  );
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  const steps = [
    [() => scrollTo(0, 200), false],
    [() => scrollTo(0, 0), true],
    [`(${setHidden})(true)`, false],
    [`(${setHidden})(false)`, true],
  ];
  for (const [step, shouldWork] of steps) {
    await page.evaluate(step);
    await expect.poll(() => isWorking(page)).toBe(shouldWork);
  }
  await viewer.evaluate((element) => element.remove());
  await expect.poll(() => isWorking(page)).toBe(false);
});

test("an element that is moved keeps its file", async ({ visit }) => {
  const viewer = await loaded(await visit(`${small(`src="demo/walker.mdx"`)}<div></div>`));
  await viewer.evaluate((element) => element.nextElementSibling.append(element));
  const time = await read(viewer, "currentTime");
  await polled(viewer, "currentTime").not.toBe(time);
  expect((await read(viewer, "heard")).filter((type) => type === "load")).toHaveLength(1);
});

test("with reduced motion it stands still until it is played", async ({ visit, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/walker.mdx">`));
  await drawn(viewer);
  expect(await isWorking(page)).toBe(false);
  await viewer.getByRole("button", { name: "Play" }).click();
  await expect.poll(() => isWorking(page)).toBe(true);
});

test("a lost context recovers, each time", async ({ visit, page, site }) => {
  prefixWorker(site, () => {
    const { getContext } = OffscreenCanvas.prototype;
    self.contexts = [];
    OffscreenCanvas.prototype.getContext = function (...values) {
      self.contexts.push(getContext.apply(this, values));
      return self.contexts.at(-1);
    };
  });
  const viewer = await visit(`<diorama-viewer src="demo/portal.mdx" paused>`);
  const picture = await pictureOf(viewer);
  const [worker] = page.workers();
  for (const count of [2, 3]) {
    await worker.evaluate(() =>
      self.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext(),
    );
    await expect.poll(() => worker.evaluate(() => self.contexts.length)).toBe(count);
    await set(viewer, { team: 1 });
    await drawn(viewer);
    await set(viewer, { team: 0 });
    expectAlike(await pictureOf(viewer), picture);
  }
});

test("without WebGL2 it says so", async ({ visit, site }) => {
  prefixWorker(site, () => (OffscreenCanvas.prototype.getContext = () => null));
  expect((await errorOf(await visit(`<diorama-viewer src="demo/mine.mdx">`))).code).toBe(
    "no-webgl",
  );
});

for (const [name, code] of Object.entries({ trap: "crashed", hang: "too-slow" })) {
  test(`a ${name} fails its own element, and the others go on where they were`, async ({
    visit,
    page,
    site,
  }) => {
    // No file is known to do either, so the worker is made to, when it is handed this name.
    prefixWorker(site, () => {
      const { encode } = TextEncoder.prototype;
      TextEncoder.prototype.encode = function (text) {
        if (text.includes("trap.mdx")) throw new WebAssembly.RuntimeError("unreachable");
        while (text.includes("hang.mdx"));
        return encode.call(this, text);
      };
    });
    site.put(`/demo/${name}.mdx`, readFileSync(`${demo}/mine.mdx`));
    await visit(
      small(`src="demo/portal.mdx" paused`, 200) + small(`src="demo/walker.mdx"`) + small(""),
    );
    const [still, moving, faulty] = await page.locator("diorama-viewer").all();
    await (
      await loaded(still)
    ).evaluate((element) => {
      Object.assign(element, { sequence: "Death", team: 4, currentTime: 400 });
      element.orbit(50, 0);
    });
    const picture = await pictureOf(still);
    await loaded(moving);

    await set(faulty, { src: `demo/${name}.mdx` });
    expect((await errorOf(faulty)).code).toBe(code);
    expectAlike(await pictureOf(still), picture);
    await polled(moving, "currentTime").not.toBe(await read(moving, "currentTime"));
    expect(await countOf(page, "error")).toBe(1);
  });
}
