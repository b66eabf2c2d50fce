// Each control, by mouse, touch and keys.
import { readFileSync } from "node:fs";

import { PNG } from "pngjs";

import {
  demo,
  drawn,
  expect,
  expectAlike,
  expectUnlike,
  frames,
  loaded,
  pictureOf,
  polled,
  read,
  rendered,
  set,
  test,
} from "./support.mjs";

const walker = `<diorama-viewer src="demo/walker.mdx" sequence="Stand" paused></diorama-viewer>`;

/** The camera's distance, bearing and height above its target, once all changes are drawn. */
async function cameraOf(viewer) {
  await frames(viewer.page(), 2);
  await drawn(viewer);
  const { eye, target } = await read(viewer, "viewpoint");
  const [x, y, z] = eye.map((value, axis) => value - target[axis]);
  return { distance: Math.hypot(x, y, z), bearing: Math.atan2(y, x), height: z, target };
}

async function drag(page, [right, down], button = "left") {
  await page.mouse.move(200, 150);
  await page.mouse.down({ button });
  await page.mouse.move(200 + right, 150 + down, { steps: 3 });
  await page.mouse.up({ button });
}

async function openSettings(viewer) {
  await viewer.getByRole("button", { name: "Settings" }).click();
  return viewer.getByRole("group", { name: "Settings" });
}

test("the mouse orbits, pans and zooms, and a double click resets", async ({ visit, page }) => {
  const viewer = await loaded(await visit(walker));
  const [start, picture] = [await cameraOf(viewer), await pictureOf(viewer)];

  await drag(page, [60, 20]);
  const orbited = await cameraOf(viewer);
  expect(orbited.bearing).toBeCloseTo(start.bearing - Math.PI / 6, 2);
  expect(orbited.height).toBeGreaterThan(start.height);
  expect(orbited.distance).toBeCloseTo(start.distance, 1);
  expectUnlike(await pictureOf(viewer), picture);

  await drag(page, [0, 50], "right");
  const panned = await cameraOf(viewer);
  expect(panned.target[2]).toBeGreaterThan(start.target[2]);
  expect(panned.bearing).toBeCloseTo(orbited.bearing, 3);

  await page.mouse.wheel(0, -200);
  await expect
    .poll(async () => (await cameraOf(viewer)).distance)
    .toBeLessThan(start.distance * 0.9);

  await page.mouse.dblclick(200, 150);
  expectAlike(await pictureOf(viewer), picture);
  expect(await read(viewer, "heard")).toContain("camerachange");
});

test("the wheel scrolls a long page until the model is clicked", async ({ visit, page }) => {
  const viewer = await loaded(await visit(`${walker}<div style="height: 3000px"></div>`));
  const { distance } = await cameraOf(viewer);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, 60);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(60);
  expect((await cameraOf(viewer)).distance).toBe(distance);

  await page.mouse.click(200, 150);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await cameraOf(viewer)).distance).toBeGreaterThan(distance);
  expect(await page.evaluate(() => scrollY)).toBe(60);
});

test("the keys reach everything", async ({ visit, page }) => {
  const viewer = await loaded(await visit(walker));
  const start = await cameraOf(viewer);
  const after = async (key) => (await page.keyboard.press(key), cameraOf(viewer));
  await page.keyboard.press("Tab");
  await expect(viewer.getByRole("application", { name: "walker.mdx" })).toBeFocused();

  expect((await after("ArrowRight")).bearing).toBeLessThan(start.bearing);
  expect((await after("Shift+ArrowDown")).target[2]).toBeGreaterThan(start.target[2]);
  expect((await after("+")).distance).toBeLessThan(start.distance);
  expect((await after("-")).distance).toBeCloseTo(start.distance, 1);
  expect((await after("0")).bearing).toBeCloseTo(start.bearing, 3);

  await set(viewer, { currentTime: 100 });
  await after(".");
  expect(await read(viewer, "currentTime")).toBeCloseTo(133.3, 0);
  await after(",");
  expect(await read(viewer, "currentTime")).toBeCloseTo(100, 0);
  await after("PageDown");
  expect(await read(viewer, "sequenceIndex")).toBe(2);
  await after("PageUp");
  expect(await read(viewer, "sequenceIndex")).toBe(1);
  await after("m");
  expect(await read(viewer, "muted")).toBe(true);

  for (const name of ["Time", "Play", "Sequence", "Settings"]) {
    await page.keyboard.press("Tab");
    await expect(viewer.getByLabel(name, { exact: true }).first()).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await expect(viewer.getByRole("button", { name: "Reset view" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(viewer.getByLabel("Speed")).toBeHidden();

  await viewer.getByRole("application").focus();
  await page.keyboard.press("Space");
  expect(await read(viewer, "paused")).toBe(false);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("a finger orbits, two zoom, and a swipe up scrolls the page", async ({ visit, page }) => {
    const viewer = await loaded(await visit(`${walker}<div style="height: 3000px"></div>`));
    const session = await page.context().newCDPSession(page);
    const swipe = async (fingersAt) => {
      for (let step = 0; step <= 8; ++step) {
        const touchPoints = fingersAt(step).map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", {
          type: step ? "touchMove" : "touchStart",
          touchPoints,
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return cameraOf(viewer);
    };
    const start = await cameraOf(viewer);
    expect((await swipe((step) => [[100 + 10 * step, 150]])).bearing).toBeLessThan(
      start.bearing - 0.3,
    );
    const pinched = await swipe((step) => [[160 - 5 * step, 150], [240 + 5 * step, 150]]); // prettier-ignore
    expect(pinched.distance / start.distance).toBeCloseTo(0.5, 1);
    await swipe((step) => [[200, 250 - 20 * step]]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  });

  test("the controls fit, and answer to taps", async ({ visit }) => {
    const viewer = await loaded(await visit(walker));
    await viewer.tap();
    await viewer.getByRole("button", { name: "Settings" }).tap();
    await viewer.getByRole("radio", { name: "Teal" }).tap();
    expect(await read(viewer, "team")).toBe(2);
    await expect(viewer.getByRole("button", { name: "Full screen" })).toBeInViewport({ ratio: 1 });
  });
});

test("play and pause", async ({ visit, page }) => {
  const viewer = await loaded(
    await visit(`<diorama-viewer src="demo/walker.mdx" sequence="Stand">`),
  );
  await polled(viewer, "currentTime").toBeGreaterThan(100);
  await viewer.getByRole("button", { name: "Pause" }).click();
  await drawn(viewer);
  const time = await read(viewer, "currentTime");
  await frames(page, 10);
  expect(await read(viewer, "currentTime")).toBe(time);
  await viewer.getByRole("button", { name: "Play" }).click();
  await polled(viewer, "currentTime").not.toBe(time);
  expect((await read(viewer, "heard")).filter((type) => type !== "progress")).toEqual([
    "load",
    "pause",
    "play",
  ]);
});

test("a chosen sequence plays, and is forgotten with its file", async ({ visit }) => {
  const viewer = await loaded(await visit(walker));
  await viewer.getByLabel("Sequence").selectOption({ label: "Walk Alternate" });
  expectAlike(await pictureOf(viewer), rendered(`${demo}/walker.mdx`, "--sequence", 4));
  expect(await read(viewer, "heard")).toEqual(expect.arrayContaining(["change", "sequencechange"]));
  await set(viewer, { src: "demo/mine.mdx" });
  expectAlike(await pictureOf(viewer), rendered(`${demo}/mine.mdx`));
});

test("the timeline scrubs", async ({ visit, page }) => {
  const viewer = await loaded(await visit(walker.replace("Stand", "Death")));
  const { x, y, width, height } = await viewer.getByLabel("Time").boundingBox();
  await page.mouse.move(x + 10, y + height / 2);
  await page.mouse.down();
  const early = await pictureOf(viewer);
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
  expectUnlike(await pictureOf(viewer), early);
  expect((await read(viewer, "currentTime")) / (await read(viewer, "duration"))).toBeCloseTo(
    0.5,
    1,
  );
});

test("the speed scales the clock", async ({ visit }) => {
  const viewer = await loaded(await visit(walker));
  await (await openSettings(viewer)).getByLabel("Speed").selectOption("0.1×");
  const { played, real } = await viewer.evaluate(async (element) => {
    const began = performance.now();
    Object.assign(element, { currentTime: 0, paused: false });
    while (element.currentTime < 50) await new Promise(requestAnimationFrame);
    return { played: element.currentTime, real: performance.now() - began };
  });
  expect(played).toBeLessThanOrEqual(real * 0.1);
});

test("without Repeat a sequence ends, and Play starts it again", async ({ visit }) => {
  const viewer = await loaded(await visit(walker.replace("Stand", "Death")));
  await (await openSettings(viewer)).getByRole("switch", { name: "Repeat" }).uncheck();
  await viewer.getByRole("button", { name: "Play" }).click();
  await polled(viewer, "heard").toContain("ended");
  await set(viewer, { speed: 0.01 });
  await viewer.getByRole("button", { name: "Play" }).click();
  await polled(viewer, "ended").toBe(false);
  expect(await read(viewer, "currentTime")).toBeLessThan((await read(viewer, "duration")) / 2);
});

test("team colour, cameras, resetting the view and the turntable", async ({ visit }) => {
  const viewer = await loaded(await visit(walker));
  const words = [`${demo}/walker.mdx`, "--sequence", "Stand", "--team", 1];
  const red = await pictureOf(viewer);
  const settings = await openSettings(viewer);
  await settings.getByRole("radio", { name: "Blue", exact: true }).check();
  expectUnlike(await pictureOf(viewer), red);
  expectAlike(await pictureOf(viewer), rendered(...words));

  await settings.getByLabel("Camera").selectOption("Demo");
  expectAlike(await pictureOf(viewer), rendered(...words, "--camera", "Demo"));
  await viewer.evaluate((element) => element.orbit(40, 0));
  await expect(settings.getByLabel("Camera")).toHaveValue("none");
  await settings.getByRole("button", { name: "Reset view" }).click();
  expectAlike(await pictureOf(viewer), rendered(...words, "--camera", "Demo"));

  await settings.getByLabel("Camera").selectOption("Free");
  expectAlike(await pictureOf(viewer), rendered(...words));
  const { bearing } = await cameraOf(viewer);
  await settings.getByRole("switch", { name: "Turntable" }).check();
  await set(viewer, { paused: false });
  await expect.poll(async () => (await cameraOf(viewer)).bearing).toBeLessThan(bearing - 0.1);
});

test("a page can read and set the viewpoint", async ({ visit }) => {
  const viewer = await loaded(await visit(walker));
  const viewpoint = { eye: [200, -150, 160], target: [0, 0, 50], fov: 40 };
  await set(viewer, { viewpoint, time: 300 });
  const words = [
    "--sequence",
    "Stand",
    "--time",
    300,
    "--eye=200,-150,160",
    "--target=0,0,50",
    "--fov=40",
  ];
  expectAlike(await pictureOf(viewer), rendered(`${demo}/walker.mdx`, ...words));
  expect((await read(viewer, "viewpoint")).eye.map(Math.round)).toEqual(viewpoint.eye);
});

test("Save picture gives the picture without the controls", async ({ visit, page }) => {
  const viewer = await loaded(await visit(walker));
  const saved = page.waitForEvent("download");
  await (await openSettings(viewer)).getByRole("button", { name: "Save picture" }).click();
  expect((await saved).suggestedFilename()).toBe("walker.png");
  const picture = PNG.sync.read(readFileSync(await (await saved).path()));
  expectAlike(picture, rendered(`${demo}/walker.mdx`, "--sequence", "Stand"));
});

for (const isAllowed of [true, false]) {
  test(`full screen, where the browser ${isAllowed ? "allows" : "refuses"} it`, async ({
    visit,
    page,
  }) => {
    const viewer = await loaded(await visit(walker));
    if (!isAllowed)
      await page.evaluate(() => Object.defineProperty(document, "fullscreenEnabled", {}));
    const width = async () => (await pictureOf(viewer)).width;
    await viewer.getByRole("button", { name: "Full screen" }).click();
    await expect.poll(width).toBe(900);
    expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(isAllowed);
    await viewer.getByRole("button", { name: "Leave full screen" }).click();
    await expect.poll(width).toBe(420);
  });
}

test("sound waits for a gesture, and can be muted", async ({ visit, page }) => {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function (...values) {
      window.peaks.push(this.buffer.getChannelData(0).reduce((most, one) => Math.max(most, one)));
      start.apply(this, values);
    };
  });
  const viewer = await loaded(
    await visit(`<diorama-viewer src="demo/walker.mdx" sequence="Walk">`),
  );
  const peaks = () => page.evaluate(() => window.peaks);
  const mute = viewer.getByRole("button", { name: "Mute", exact: true });
  await expect(mute).toBeVisible(); // It appears with the first footstep.
  expect(await peaks()).toEqual([]);

  await page.mouse.click(700, 600);
  await expect.poll(async () => Math.max(...(await peaks()))).toBeGreaterThan(0.05);
  await mute.click();
  const heard = (await peaks()).length;
  await viewer.evaluate(async (element) => {
    await element.drawn();
    element.currentTime = 0;
    while (element.currentTime < 2000) await new Promise(requestAnimationFrame);
  });
  expect(await peaks()).toHaveLength(heard);
});

test('controls="none" leaves them out', async ({ visit }) => {
  const viewer = await loaded(await visit(walker));
  await expect(viewer.getByRole("button")).not.toHaveCount(0);
  await set(viewer, { controls: "none" });
  await expect(viewer.getByRole("button")).toHaveCount(0);
});
