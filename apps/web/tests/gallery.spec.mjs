// The gallery that `diorama batch` writes: its index, an asset's page, and the player on that page.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { demo, diorama, expect, installed, test } from "./support.mjs";

const oddName = "<img src=x onerror=alert(1)> & 'é' #1 50%.mdl";
let work = "";

/** The address of an asset's page, from the top of a gallery. */
function pageOf(gallery, name) {
  const lines = readFileSync(join(work, gallery, "manifest.jsonl"), "utf8")
    .trim()
    .split("\n");
  const { page } = lines.map((line) => JSON.parse(line)).find((line) => line.input.endsWith(name));
  return page.split("/").map(encodeURIComponent).join("/");
}

const onDisk = (gallery) => `${pathToFileURL(join(work, gallery))}/`;

test.beforeAll(() => {
  work = mkdtempSync(join(tmpdir(), "diorama-gallery-"));
  const uploads = join(work, "uploads");
  mkdirSync(join(uploads, "icons"), { recursive: true });
  cpSync(demo, join(uploads, "demo"), { recursive: true });
  cpSync(join(demo, "mine.mdl"), join(uploads, "demo", oddName));
  for (let i = 0; i < 250; ++i) {
    const tga = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, i, 0, 0]);
    writeFileSync(join(uploads, "icons", `icon-${String(i).padStart(3, "0")}.tga`), tga);
  }
  writeFileSync(join(uploads, "icons", "broken.blp"), "BLP1");
  diorama(
    "batch",
    uploads,
    "-o",
    join(work, "live"),
    "--size",
    "64",
    "--viewer",
    "--viewer-files",
    installed,
  );
  diorama(
    "batch",
    join(uploads, "demo", "walker.mdl"),
    "-o",
    join(work, "clips"),
    "--size",
    "64",
    "--each-sequence",
  );
});

test.afterAll(() => rmSync(work, { recursive: true, force: true }));

test("the index shows a page of cards at a time, and loads no picture of another page", async ({
  page,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`${onDisk("live")}index.html#find=icon-`);
  await expect(page.locator(".card")).toHaveCount(120);
  await expect(page.locator("#range")).toHaveText("1 to 120 of 250");
  expect(asked.filter((url) => url.includes("icon-2"))).toEqual([]);

  await page.getByRole("link", { name: "3", exact: true }).click();
  await expect(page.locator(".card strong").first()).toHaveText("icon-240.tga");
  await expect(page.locator(".card img").first()).toHaveJSProperty("naturalWidth", 1);
  await page.goBack();
  await expect(page.locator(".card strong").first()).toHaveText("icon-000.tga");
});

test("the index filters and orders, and the way back keeps those choices", async ({
  page,
  site,
}) => {
  site.mount("/live/", join(work, "live"));
  await page.goto(new URL("/live/index.html", site.url).href);
  await page.getByRole("radio", { name: "Failed" }).check();
  await expect(page.locator(".card strong")).toHaveText(["broken.blp"]);

  await page.getByRole("radio", { name: "Models" }).check();
  await page.getByLabel("Order").selectOption("size");
  const sizes = await page
    .locator(".card")
    .evaluateAll((cards) => cards.map((card) => Number(card.dataset.size)));
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  expect(sizes[0]).toBeGreaterThan(sizes.at(-1));

  await page.getByRole("searchbox").fill("DEMO walker.mdl");
  await page.locator(".card").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("walker.mdl");
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.getByRole("searchbox")).toHaveValue("DEMO walker.mdl");
  await expect(page.locator(".card strong")).toHaveText(["walker.mdl"]);

  await page.getByRole("searchbox").fill("no such thing");
  await expect(page.getByText("Nothing matches.")).toBeVisible();
});

test("a sequence's tile shows its output", async ({ page }) => {
  await page.goto(onDisk("clips") + pageOf("clips", "walker.mdl"));
  await page.getByRole("group", { name: "Walk" }).getByRole("button").first().click();
  await expect(page.locator("#stage img")).toHaveAttribute("src", /Walk\.png$/);
  await expect(page.locator("#stage img")).toHaveJSProperty("naturalWidth", 64);
  await expect(page.getByRole("link", { name: "Open the preview" })).toHaveAttribute(
    "href",
    /Walk\.png$/,
  );
});

for (const name of ["portal.mdl", "mine.mdl", "pip.json", oddName]) {
  test(`the player plays ${name} with all its files, from the gallery alone`, async ({
    page,
    site,
  }) => {
    const missed = [];
    page.on("response", (response) => response.ok() || missed.push(response.url()));
    site.mount("/live/", join(work, "live"));
    await page.goto(new URL(`/live/${pageOf("live", name)}`, site.url).href);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page.locator("#sequences [aria-current]")).toBeEnabled();
    const warnings = await page.locator("diorama-viewer").evaluate((viewer) => viewer.diagnostics);
    expect(warnings.filter(({ code }) => code.endsWith("-missing"))).toEqual([]);
    expect(missed).toEqual([]);
  });
}

test("the page's sequences and the player's follow each other", async ({ page, site }) => {
  site.mount("/live/", join(work, "live"));
  await page.goto(new URL(`/live/${pageOf("live", "walker.mdl")}`, site.url).href);
  const viewer = page.locator("diorama-viewer");
  await page.locator("#sequences [data-index='1']").click();
  await expect(viewer).toHaveJSProperty("sequenceIndex", 1);
  await viewer.evaluate((element) => element.setAttribute("sequence", "0"));
  await expect(page.locator("#sequences [aria-current]")).toHaveAttribute("data-index", "0");
});

test("the preview stands in for a player that fails, and the page says why", async ({
  page,
  site,
}) => {
  site.mount("/live/", join(work, "live"));
  await page.route("**/*.bin", (route) => route.fulfill({ body: "no model" }));
  await page.goto(new URL(`/live/${pageOf("live", "walker.mdl")}`, site.url).href);
  await expect(page.locator("#why")).toContainText("The player cannot show this");
  await expect(page.locator("#stage > img")).toBeVisible();
});

test("from a file the preview stands in for the player, and the page says why", async ({
  page,
}) => {
  await page.goto(onDisk("live") + pageOf("live", "walker.mdl"));
  await expect(page.locator("#why")).toContainText("web server");
  await expect(page.locator("#stage > img")).toHaveJSProperty("naturalWidth", 64);
});

test("nothing is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  for (const path of ["index.html", pageOf("live", oddName), pageOf("live", "broken.blp")]) {
    await page.goto(onDisk("live") + path);
    expect(await page.locator("html").evaluate((html) => html.scrollWidth)).toBe(340);
  }
});
