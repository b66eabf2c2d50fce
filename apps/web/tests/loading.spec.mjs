// Where the element finds files, and what it shows while it does or when it cannot.
import { readdirSync, readFileSync } from "node:fs";

import { PNG } from "pngjs";

import { Site } from "./browser.mjs";
import {
  demo,
  diorama,
  errorOf,
  expect,
  expectAlike,
  installed,
  loaded,
  pictureOf,
  polled,
  read,
  rendered,
  set,
  test,
  work,
  zip,
} from "./support.mjs";

const portal = () => readFileSync(`${demo}/portal.mdx`);
const textures = () => readdirSync(`${demo}/Textures`);
const codesOf = async (viewer) => (await read(viewer, "diagnostics")).map(({ code }) => code);

async function expectWholePortal(viewer) {
  expectAlike(await pictureOf(viewer), rendered(`${demo}/portal.mdx`));
  expect(await codesOf(viewer)).not.toContain("texture-missing");
}

/** The demo's portal as MDL, with its textures renamed one after another. */
function portalWith(...paths) {
  const text = readFileSync(`${demo}/portal.mdl`, "utf8");
  return text.replace(/Image "[^"]+"/g, (old) => (paths.length ? `Image "${paths.shift()}"` : old));
}

for (const data of ["demo", "demo/", "all.zip"]) {
  test(`textures come from data="${data}"`, async ({ visit, site }) => {
    site.put("/up/portal.mdx", portal());
    site.put("/all.zip", zip(demo, "Textures"));
    await expectWholePortal(
      await visit(`<diorama-viewer src="up/portal.mdx" data="${data}" paused>`),
    );
  });
}

const layouts = {
  "in lower case": (name) => `textures/${name.toLowerCase()}`,
  "with an extension in capitals": (name) => `Textures/${name.replace(".blp", ".BLP")}`,
  "by their bare names": (name) => name,
  "with another extension": (name) => `Textures/${name.replace(".blp", ".tga")}`,
};
for (const [layout, pathOf] of Object.entries(layouts)) {
  test(`textures are found ${layout}, on a host that has a page for any path`, async ({
    visit,
    site,
  }) => {
    site.fallback = "\n<!DOCTYPE html><title>Our site</title>";
    site.put("/a b/portal.mdx", portal());
    for (const name of textures())
      site.put(`/a b/${pathOf(name)}`, readFileSync(`${demo}/Textures/${name}`));
    await expectWholePortal(await visit(`<diorama-viewer src="a b/portal.mdx?v=2" paused>`));
  });
}

test("with a listing, files are found in any case, and nothing is guessed", async ({
  visit,
  site,
}) => {
  const paths = textures().map((name) => [
    name,
    `tEXTURES/${name.toUpperCase().replace("P", "p")}`,
  ]);
  site.put("/a b/portal.mdx", portal());
  for (const [name, path] of paths)
    site.put(`/a b/${path}`, readFileSync(`${demo}/Textures/${name}`));
  site.put("/files.txt", paths.map(([, path]) => `./a b/${path}\r\n`).join(""));
  await expectWholePortal(
    await visit(`<diorama-viewer src="a b/portal.mdx" listing="files.txt" paused>`),
  );
  const asked = site.requests.filter((path) => path.startsWith("/a b/") && !path.endsWith(".mdx"));
  expect(paths.map(([, path]) => `/a b/${path}`)).toEqual(expect.arrayContaining(asked));
});

test("a texture is sought in the capitals of its model's name", async ({ visit, site }) => {
  site.put("/demo/StoneGate2.mdl", portalWith("STONEGATE.BLP"));
  site.put("/demo/StoneGate.blp", readFileSync(`${demo}/Textures/Banner.blp`));
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/StoneGate2.mdl" paused>`));
  expect(await codesOf(viewer)).not.toContain("texture-missing");
});

test("files that were not found are counted and named", async ({ visit, site }) => {
  site.put("/demo/bare.mdl", portalWith("Art\\gone.blp"));
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/bare.mdl" paused>`));
  await viewer.getByText("1 file not found").click();
  await expect(viewer.getByRole("listitem")).toHaveText(["gone.blp"]);
  await loaded(await set(viewer, { src: "demo/portal.mdx" }).then(() => viewer));
  await expect(viewer.getByText("not found")).toBeHidden();
});

test("a model's textures are asked for all at once", async ({ visit, site }) => {
  const names = ["a.blp", "b.blp", "c.blp", "d.blp"];
  site.put("/demo/held.mdl", portalWith(...names));
  for (const name of names) site.put(`/demo/${name}`, new Promise(() => {}));
  await visit(`<diorama-viewer src="demo/held.mdl">`);
  await expect
    .poll(() => site.requests)
    .toEqual(expect.arrayContaining(names.map((name) => `/demo/${name}`)));
});

test("a path in a model never leads out of its folder or the data", async ({
  visit,
  site,
  page,
}) => {
  const other = await Site.start();
  const paths = [
    "..\\..\\a.blp",
    `${other.url}/b.blp`,
    `${other.url.slice(5)}/c.blp`,
    "/d.blp",
    "%2e%2e/e.blp?x#y",
    "C:\\me\\..\\..\\f.blp",
  ];
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  site.put("/up/1/odd.mdl", portalWith(...paths));
  await loaded(await visit(`<diorama-viewer src="up/1/odd.mdl" data="game/">`));
  other.stop();
  const sought = urls.filter((url) => /\/[a-f]\.blp/.test(url));
  expect(new Set(sought.map((url) => /\/([a-f])\.blp/.exec(url)[1])).size).toBe(paths.length);
  const places = ["/up/1/", "/game/", "/viewer/"].map((folder) => site.url + folder);
  expect(urls.filter((url) => !places.some((place) => url.startsWith(place)))).toEqual([
    `${site.url}/`,
  ]);
});

test("a model that names hundreds of missing files makes a bounded number of requests", async ({
  visit,
  site,
}) => {
  const bitmaps = Array.from(
    { length: 400 },
    (_, index) => `Bitmap { Image "Art\\Set\\T${index}.blp", }`,
  );
  site.put(
    "/up/many.mdl",
    `Version { FormatVersion 800, }\nModel "many" { }\nTextures 400 {\n${bitmaps.join("\n")}\n}\n`,
  );
  await loaded(await visit(`<diorama-viewer src="up/many.mdl">`));
  expect(site.requests.length).toBeGreaterThan(400);
  expect(site.requests.length).toBeLessThan(1100);
});

test("a resolver that was set early is asked, may answer in any form, and ends the guessing", async ({
  visit,
  site,
}) => {
  site.put("/files/1.bin", portal());
  const viewer =
    await visit(`<diorama-viewer src="files/1.bin" path="Units/portal.mdx" paused></diorama-viewer>
    <script>
      const forms = [(url) => url, (url) => new URL(url, location), (url) => fetch(url),
        async (url) => (await fetch(url)).blob(), async (url) => (await fetch(url)).arrayBuffer(),
        async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer())];
      let count = 0;
      document.querySelector("diorama-viewer").resolver = (path, { kind }) =>
        kind === "texture" && path.startsWith("Textures") ? forms[count++ % 6]("demo/" + path.replace("\\\\", "/")) : null;
    </script>`);
  await expectWholePortal(viewer);
  expect(await viewer.page().evaluate("count")).toBeGreaterThanOrEqual(6);
  expect(site.requests.filter((path) => path.startsWith("/files/"))).toEqual(["/files/1.bin"]);
});

test("a page can hand over files, or a Blob's URL", async ({ visit }) => {
  const viewer = await visit(`<diorama-viewer paused>`);
  await viewer.evaluate(
    async (element, paths) => {
      const entries = paths.map(async (path) => [path, await (await fetch(`demo/${path}`)).blob()]);
      Object.assign(element, { files: new Map(await Promise.all(entries)), src: "portal.mdx" });
    },
    ["portal.mdx", ...textures().map((name) => `Textures/${name}`)],
  );
  await expectWholePortal(viewer);
  await viewer.evaluate((element) => {
    const src = URL.createObjectURL(element.files.get("portal.mdx"));
    Object.assign(element, { files: null, src, data: "demo" });
  });
  await expectWholePortal(viewer);
});

test("names may be in any script, and differ in case", async ({ visit, site }) => {
  site.put("/demo/Врата é.mdl", portalWith("ÄÖ\\КАМЕНЬ.blp"));
  site.put("/demo/äö/камень.blp", readFileSync(`${demo}/Textures/Stone.blp`));
  await expectWholePortal(await visit(`<diorama-viewer src="demo/Врата é.mdl" paused>`));
});

test("names in a code page are read by `encoding`", async ({ visit, site }) => {
  const inGbk = "\xCA\xAF\xCD\xB7.blp";
  site.put("/demo/gbk.mdl", Buffer.from(portalWith(inGbk), "latin1"));

  site.put("/demo/石头.blp", readFileSync(`${demo}/Textures/Stone.blp`));
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/gbk.mdl" paused>`));
  expect(await codesOf(viewer)).toContain("texture-missing");
  expect(site.requests).not.toContain("/viewer/diorama-code-pages.dat");
  await set(viewer, { encoding: "gbk" });
  await expectWholePortal(viewer);
});

test("the script may come from another origin", async ({ visit }) => {
  const other = await Site.start();
  other.mount("/", installed);
  other.headers = { "access-control-allow-origin": "*" };
  await expectWholePortal(
    await visit(`<diorama-viewer src="demo/portal.mdx" paused>`, `${other.url}/diorama-viewer.js`),
  );
  other.stop();
});

test("the poster and the progress show until the model does", async ({ visit, site }) => {
  let release;
  site.put("/demo/slow.mdx", new Promise((resolve) => (release = resolve)));
  diorama("render", `${demo}/portal.mdx`, "--size", "420x400", "-o", `${work}/poster.png`);
  site.put("/poster.png", readFileSync(`${work}/poster.png`));
  const viewer = await visit(`<diorama-viewer src="demo/slow.mdx" poster="poster.png" paused>`);
  await expect(viewer.getByRole("progressbar")).toBeVisible();
  await expect(viewer.locator("img")).toHaveJSProperty("naturalWidth", 420);
  await expect(viewer.locator("img")).toBeVisible();
  release(portal());
  await loaded(viewer);
  await expect(viewer.getByRole("progressbar")).toBeHidden();
  await expect(viewer.locator("img")).toBeHidden();
  expect([...new Set(await read(viewer, "heard"))]).toEqual(["progress", "load"]);
  expectAlike(PNG.sync.read(await viewer.screenshot()), rendered(`${demo}/portal.mdx`));
});

const failures = [
  [`src="demo/gone.mdx"`, "file-missing", /gone\.mdx cannot be shown.*no such file/],
  [`src="demo/README.md"`, "unknown-format", /README\.md cannot be shown.*No format/],
  [`src="demo/mine.mdx" sequence="Dance"`, "no-such-sequence", /Dance.*Stand/],
  [`src="demo/mine.mdx" data="no.zip"`, "file-missing", /mine\.mdx cannot be shown.*no\.zip: /],
];
for (const [attributes, code, words] of failures) {
  test(`${code} of ${attributes} is told in words, and the element recovers`, async ({ visit }) => {
    const viewer = await visit(`<diorama-viewer ${attributes} paused>`);
    const error = await errorOf(viewer);
    expect(error.code).toBe(code);
    expect(JSON.stringify(error)).not.toMatch(/volume|\.files/);
    await expect(viewer.getByRole("status")).toHaveText(words);
    await set(viewer, { src: "demo/portal.mdx", sequence: null, data: null });
    await expectWholePortal(viewer);
    await expect(viewer.getByRole("status")).toBeHidden();
  });
}

test("a player that did not arrive can be tried again", async ({ visit, page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  const viewer = await visit(`<diorama-viewer src="demo/portal.mdx" paused>`);
  expect((await errorOf(viewer)).code).toBe("player-unavailable");
  await page.unrouteAll();
  await viewer.getByRole("button", { name: "Try again" }).click();
  await polled(viewer, "loaded").toBe(true);
});

test("names stay text", async ({ visit, site, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  site.put(
    "/demo/named.mdl",
    portalWith()
      .replace('Anim "Death"', `Anim "${markup}"`)
      .replace('Camera "Demo"', `Camera "${markup}"`),
  );
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/named.mdl" paused>`));
  await viewer.getByRole("button", { name: "Settings" }).click();
  await expect(viewer.locator("option", { hasText: markup })).toHaveCount(2);
  await set(viewer, { src: `${markup}.mdx` });
  await expect(viewer.getByRole("status")).toContainText(markup);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});
