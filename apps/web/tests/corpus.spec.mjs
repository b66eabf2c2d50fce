// Real files, whole and damaged. Without a corpus these are skipped.
import { readdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { PNG } from "pngjs";

import { corpus, hasCorpus, shots } from "./corpus.mjs";
import { expectNoCrash, showDamaged } from "./damage.mjs";
import { difference, expect, pictureOf, rendered, set, test, tolerance } from "./support.mjs";

const effects = ["[R]wave1", "TZJQ", "asyjdb", "blue--zhendi", "natsu", "AZ_BW_Lina_F"];
const buildings = "wow/files/vanillahd-patch-b/world/wmo";
const groups = {
  "Warcraft models": () => shots().map(({ file }) => [`warcraft/files/${file}`]),
  "Warcraft effects": () => [
    ...effects.map((name) => [`warcraft/files/rvepack/war3mapImported/${name}.mdx`]),
    ["warcraft/files/ap-maps/apimports/evilcryptlord.mdx", "warcraft/files/tables-1.30.4"],
  ],
  "models in maps": () => [
    ["warcraft/files/jmpq3/implodedTest.w3x", undefined, "VoidWalker.mdx"],
    ["warcraft/files/wc3libs/wc3data/Map/Forest_Defense_0.18w.w3x", undefined, "CorpseBomb.mdx"],
  ],
  "other games": () => [
    [`${buildings}/dungeon/md_caveden/MD_MushroomDen.wmo`],
    [`${buildings}/azeroth/buildings/goldshireinn/_goldshireinn.wmo`],
    [`${buildings}/kalimdor/buildings/nightelfmoonwell/dsnightelfmoonwellornate.wmo`],
    ["wow/files/vanillahd-patch-b/world/Generic/PassiveDoodads/Barrel/Barrel01.M2"],
    ["wow/files/m2/axe_1h_blacksmithing_d_01.m2"],
    ["ecstatica/files/hero/hero_wave_v30.fan"],
    ["ecstatica/files/hero/hero_wave_v55.fan"],
  ],
};

test.skip(!hasCorpus, "There is no corpus.");
test.beforeEach(({ site }) => {
  site.mount("/corpus/", corpus);
  site.put("/corpus/files.txt", readdirSync(corpus, { recursive: true }).join("\n"));
});

for (const [group, filesOf] of Object.entries(groups)) {
  test(`${group} are the command's pictures`, async ({ visit }) => {
    test.setTimeout(900_000);
    const viewer = await visit(`<diorama-viewer listing="corpus/files.txt" paused>`);
    const worst = { mean: 0, far: 0 };
    for (const [file, data = file.split("/", 3).join("/"), member] of filesOf()) {
      await set(viewer, { src: `corpus/${file}`, data: `corpus/${data}`, member });
      const words = ["--data", `${corpus}/${data}`, ...(member ? ["--member", member] : [])];
      const pictures = [await pictureOf(viewer), rendered(`${corpus}/${file}`, ...words)];
      for (const [measure, value] of Object.entries(difference(...pictures))) {
        expect.soft(value, `${measure} of ${file}`).toBeLessThan(tolerance[measure]);
        worst[measure] = Math.max(worst[measure], value);
      }
      for (const [index, maker] of ["web", "command"].entries()) {
        writeFileSync(
          test.info().outputPath(`${file.replace(/.*\//, "")}-${maker}.png`),
          PNG.sync.write(pictures[index]),
        );
      }
    }
    console.log(`The worst of ${filesOf().length} ${group}:`, worst);
  });
}

const damageable = [
  "warcraft/files/crazy-summoners/Imp2.MDX",
  "warcraft/files/rvepack/war3mapImported/natsu.mdx",
  `${buildings}/kalimdor/buildings/nightelfmoonwell/dsnightelfmoonwellornate.wmo`,
  "wow/files/m2/axe_1h_blacksmithing_d_01.m2",
  "ecstatica/files/hero/hero_wave_v30.fan",
];
for (const file of damageable) {
  test(`damaged copies of ${file} load or are refused`, async ({ visit, site, page }) => {
    test.setTimeout(600_000);
    expectNoCrash(
      await showDamaged(
        { visit, site, page },
        `${corpus}/${file}`,
        `/corpus/${dirname(file)}/`,
        32,
      ),
    );
  });
}
