// The installed package as a whole.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, installed, loaded, test, work } from "./support.mjs";

test("all that a page fetches of the player is under 1.15 MB gzipped", async ({ visit, site }) => {
  await loaded(await visit(`<diorama-viewer src="demo/portal.mdx" sequence="Stand" team="1">`));
  const parts = site.requests.filter((path) => path.startsWith("/viewer/"));
  const sizes = parts.map(
    (path) => gzipSync(readFileSync(installed + path.slice("/viewer".length)), { level: 9 }).length,
  );
  console.log(Object.fromEntries(parts.map((path, index) => [path, sizes[index]])));
  expect(parts).toHaveLength(3);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1_150_000);
});

test("its types accept right use, and refuse wrong use", () => {
  writeFileSync(
    `${work}/use.mts`,
    `import { DioramaError, type Resolver } from "diorama-viewer";
    const viewer = document.createElement("diorama-viewer");
    const resolver: Resolver = (path, { signal }) => fetch(path, { signal });
    Object.assign(viewer, { resolver });
    viewer.team = viewer.sequences[0].durationMs;
    viewer.addEventListener("error", (event) => event.error instanceof DioramaError && event.message);
    const picture: Blob = await viewer.toBlob();
    // @ts-expect-error
    viewer.team = "red";
    // @ts-expect-error
    viewer.resolver = () => 7;`,
  );
  const tsc = `${import.meta.dirname}/../node_modules/.bin/tsc`;
  const { status, stdout } = spawnSync(
    tsc,
    ["--noEmit", "--strict", "--module", "nodenext", "use.mts"],
    { cwd: work, encoding: "utf8" },
  );
  expect(stdout).toBe("");
  expect(status).toBe(0);
});

test("it credits what it is linked with", () => {
  expect(readFileSync(`${installed}/LICENSES.txt`, "utf8")).toMatch(/stormlib/i);
});
