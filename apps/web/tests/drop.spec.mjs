// The page to drop files on.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { PNG } from "pngjs";

import {
  demo,
  diorama,
  expect,
  expectAlike,
  loaded,
  pictureOf,
  polled,
  read,
  rendered,
  report,
  test,
  work,
  zip,
} from "./support.mjs";

test.use({ viewport: { width: 1100, height: 600 } });
test.beforeEach(async ({ page, site }) => {
  await page.goto(`${site.url}/viewer/drop/`);
  await expect(page.getByRole("heading", { name: "The demo" })).toBeVisible();
  await page.locator("diorama-viewer").evaluate((element) => element.pause());
});

/** Drops files and folders from the disk, as a file manager does. */
async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 30, data });
  }
}

async function download(page, name) {
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  const path = `${work}/saved/${(await saved).suggestedFilename()}`;
  await (await saved).saveAs(path);
  return path;
}

async function expectShown(page, name, file) {
  await expect(page.getByRole("complementary").getByRole("heading", { name })).toBeVisible();
  const picture = await pictureOf(page.locator("diorama-viewer"));
  expectAlike(picture, rendered(file, "--size", `${picture.width}x${picture.height}`));
}

/** The demo's portal with a fault that can be repaired, beside its textures. */
function faultyFolder() {
  const folder = `${work}/faulty`;
  mkdirSync(`${folder}/Units`, { recursive: true });
  cpSync(`${demo}/Textures`, `${folder}/Textures`, { recursive: true });
  const text = readFileSync(`${demo}/portal.mdl`, "utf8");
  writeFileSync(
    `${folder}/Units/<b>gate.mdl`,
    text.replace(/Attachment "Origin Ref"/, 'Attachment "Chest Ref"'),
  );
  return folder;
}

test("the demo is its first sight, and each of its models plays", async ({ page }) => {
  const viewer = await loaded(page.locator("diorama-viewer"));
  expect(await read(viewer, "member")).toBe("portal.mdx");
  for (const name of ["mine.mdx", "walker.mdx", "pip.fan", "keep-lit.wmo"]) {
    await page.getByRole("button", { name }).click();
    await polled(viewer, "member").toBe(name);
    await loaded(viewer);
    await expect(page.getByRole("region", { name: "Findings" })).toContainText("Nothing is wrong");
  }
});

test("a dropped folder is played, checked, repaired and converted, and nothing leaves", async ({
  page,
  site,
}) => {
  await loaded(page.locator("diorama-viewer"));
  const requests = site.requests.length;
  const folder = faultyFolder();
  const model = `${folder}/Units/<b>gate.mdl`;
  await drop(page, folder);
  await expectShown(page, "<b>gate.mdl", `${demo}/portal.mdl`);

  const { findings } = report("check", model, "--data", folder);
  expect(findings.map(({ code }) => code)).toEqual(["no-origin"]);
  await expect(page.locator(".finding .code")).toHaveText(["no-origin"]);
  await expect(page.getByRole("complementary")).not.toContainText(/volume|\.files/);

  const repaired = await download(page, "Download Repaired copy");
  expect(report("check", repaired, "--data", folder).findings).toEqual([]);
  diorama("convert", model, "--data", folder, "-o", `${work}/gate.glb`);
  expect(report("info", await download(page, "Download GLB")).counts).toEqual(
    report("info", `${work}/gate.glb`).counts,
  );

  await page.getByRole("button", { name: "Check everything" }).click();
  await expect(page.getByRole("region", { name: "Findings" })).toContainText(
    /files?, with.*no-origin/,
  );
  expect(site.requests.slice(requests)).toEqual([]);
});

test("textures that are dropped later join the model", async ({ page }) => {
  await drop(page, `${demo}/portal.mdx`);
  await expect(
    page.getByRole("navigation").getByRole("heading", { name: "portal.mdx" }),
  ).toBeVisible();
  const viewer = await loaded(page.locator("diorama-viewer"));
  expect((await read(viewer, "diagnostics")).map(({ code }) => code)).toContain("texture-missing");
  await drop(page, `${demo}/Textures`);
  await expect(page.getByRole("button", { name: "Banner.blp" })).toBeVisible();
  await expect(page.getByRole("region", { name: "Findings" })).toContainText("Nothing is wrong");
  await expectShown(page, "portal.mdx", `${demo}/portal.mdx`);
});

test("a model keeps the textures that came before it, also when it is dropped again", async ({
  page,
}) => {
  await drop(page, `${demo}/Textures`);
  await expect(page.locator("#title")).toHaveText("Textures");
  for (let times = 0; times < 2; ++times) {
    await drop(page, `${demo}/portal.mdx`);
    await expect(page.locator("#title")).toHaveText("portal.mdx");
    await expect(page.locator("#notice")).toBeEmpty();
    await expectShown(page, "portal.mdx", `${demo}/portal.mdx`);
  }
});

test("a model that the open one needs joins it, and other files take its place", async ({
  page,
}) => {
  const title = page.getByRole("navigation").getByRole("heading", { level: 2 });
  const text = readFileSync(`${demo}/portal.mdl`, "utf8");
  writeFileSync(
    `${work}/parent.mdl`,
    text.replace(/Attachment "Origin Ref" \{/, '$& Path "mine.mdx",'),
  );
  await drop(page, `${work}/parent.mdl`);
  await expect(page.getByRole("region", { name: "Findings" })).toContainText(
    '"mine.mdx" is not among these files',
  );
  await drop(page, `${demo}/mine.mdx`);
  await expect(page.getByRole("button", { name: "mine.mdx" })).toBeVisible();
  await expect(title).toHaveText("parent.mdl");

  await download(page, "Download GLB");
  await expect(page.getByRole("complementary").getByRole("status")).toContainText(/Stone\.blp/);
  await drop(page, `${demo}/README.md`);
  await expect(page.locator("#notice")).toHaveText("No model or texture was found there.");
  writeFileSync(`${work}/art.zip`, zip(demo, "Textures"));
  await drop(page, `${work}/art.zip`);
  await expect(title).toHaveText("art.zip");
});

test("a picked archive is browsed, and its textures are shown", async ({ page }) => {
  const buffer = zip(demo, "walker.mdx", "portal.mdx", "Textures");
  await page.getByLabel("Open files").setInputFiles({ name: "pack.zip", mimeType: "", buffer });
  await expect(page.getByRole("heading", { name: "pack.zip" })).toBeVisible();
  await page.getByRole("button", { name: "portal.mdx" }).focus();
  await page.keyboard.press("ArrowDown");
  await expectShown(page, "walker.mdx", `${demo}/walker.mdx`);

  await page.getByRole("searchbox").fill("banner");
  await page.getByRole("navigation").getByRole("listitem").getByRole("button").click();
  await expect(page.getByRole("main").getByRole("img")).toBeVisible();
  diorama("convert", `${demo}/Textures/Banner.blp`, "-o", `${work}/banner.png`);
  const pictures = [await download(page, "Download PNG"), `${work}/banner.png`];
  expectAlike(...pictures.map((file) => PNG.sync.read(readFileSync(file))));
});

test("what cannot be opened is told, and the page goes on", async ({ page }) => {
  const pick = (name, buffer) =>
    page.getByLabel("Open files").setInputFiles({ name, mimeType: "", buffer });
  await pick("notes.txt", Buffer.from("hello"));
  await expect(page.locator("#notice")).toHaveText("No model or texture was found there.");
  await pick("cut.zip", zip(demo, "portal.mdx").subarray(0, 300));
  await expect(page.locator("#notice")).toContainText("cut.zip");
  await pick("junk.mdx", Buffer.from("not a model at all"));
  await expect(page.locator("diorama-viewer").getByRole("status")).toContainText(
    "junk.mdx cannot be shown",
  );
  await expect(page.locator(".finding .code")).toHaveText(["unreadable"]);
  await page.getByLabel("Open a folder").setInputFiles(faultyFolder());
  await expectShown(page, "<b>gate.mdl", `${demo}/portal.mdl`);
});

test("on a phone nothing is wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 340, height: 640 });
  await expect(page.getByRole("region", { name: "Contents" })).toContainText("MDX");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await expect(page.locator("diorama-viewer")).toBeInViewport({ ratio: 1 });
});
