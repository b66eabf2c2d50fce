// What the element draws, against `diorama render`.
import {
  demo,
  expect,
  expectAlike,
  expectUnlike,
  loaded,
  pictureOf,
  read,
  rendered,
  set,
  test,
  zip,
} from "./support.mjs";

const cases = [
  ["portal.mdx", {}],
  ["portal.mdl", { team: 6, camera: "Demo", background: "0a0d18", time: 4950 }],
  ["portal.mdx", { background: "transparent" }],
  ["walker.mdx", { sequence: "portrait" }],
  ["walker.mdx", { sequence: "none" }],
  ["keep-lit.wmo", {}],
  ["pip.fan", {}],
];

for (const [file, options] of cases) {
  const entries = Object.entries(options);
  const attributes = entries.map(([name, value]) => `${name}="${value}"`).join(" ");
  test(`${file} ${attributes} is the command's picture`, async ({ visit }) => {
    const viewer = await visit(`<diorama-viewer src="demo/${file}" paused ${attributes}>`);
    const words = entries.flatMap(([name, value]) => [`--${name}`, value]);
    expectAlike(await pictureOf(await loaded(viewer)), rendered(`${demo}/${file}`, ...words));
    expect((await read(viewer, "diagnostics")).filter(({ code }) => /missing/.test(code))).toEqual(
      [],
    );
  });
}

test("events find their tables, and spawn children and decals", async ({ visit }) => {
  const viewer =
    await visit(`<diorama-viewer src="demo/mine.mdx" paused sequence="death" time="1000"
    camera="Demo" options="ground=flat">`);
  const words = ["--sequence", "death", "--time", 1000, "--camera", "Demo", "--ground", "flat"];
  const picture = await pictureOf(viewer);
  expectAlike(picture, rendered(`${demo}/mine.mdx`, ...words));
  expectUnlike(picture, rendered(`${demo}/mine.mdx`, ...words, "--effects", "none"));
});

test("a ZIP gives its only model, or the member that is named", async ({ visit, site }) => {
  site.put("/one.zip", zip(demo, "portal.mdx", "Textures"));
  site.put("/two.zip", zip(demo, "portal.mdx", "walker.mdx", "Textures"));
  const viewer = await visit(`<diorama-viewer src="one.zip" paused>`);
  expectAlike(await pictureOf(viewer), rendered(`${demo}/portal.mdx`));
  await set(viewer, { src: "two.zip", member: "walker.mdx" });
  expectAlike(await pictureOf(viewer), rendered(`${demo}/walker.mdx`));
});

test("changes after loading give the same picture as attributes do", async ({ visit }) => {
  const viewer = await loaded(await visit(`<diorama-viewer src="demo/walker.mdx" paused>`));
  await viewer.evaluate(({ style }) => Object.assign(style, { width: "300px", height: "200px" }));
  await set(viewer, { sequence: "death", team: 3, background: "#ffffff" });
  const words = ["--sequence", "death", "--team", 3, "--background", "ffffff"];
  expectAlike(
    await pictureOf(viewer),
    rendered(`${demo}/walker.mdx`, ...words, "--size", "300x200"),
  );
});
