// Damaged copies of the demo's files.
import { writeFileSync } from "node:fs";

import { expectNoCrash, showDamaged } from "./damage.mjs";
import { demo, expect, test, work, zip } from "./support.mjs";

for (const name of ["portal.mdx", "mine.mdl", "keep.wmo", "pip.fan", "walker.zip"]) {
  test(`damaged copies of ${name} load or are refused`, async ({ visit, site, page }) => {
    const isArchive = name.endsWith(".zip");
    if (isArchive) writeFileSync(`${work}/${name}`, zip(demo, "walker.mdx", "Textures"));
    const outcomes = await showDamaged(
      { visit, site, page },
      `${isArchive ? work : demo}/${name}`,
      "/demo/",
      16,
    );
    expectNoCrash(outcomes);
    expect(outcomes.filter((outcome) => outcome !== "load")).not.toEqual([]);
  });
}
