// usage: node bench.mjs WEB_BUILD_FOLDER [crowd|first]
// Times the package and mdx-m3-viewer in turns, and prints the table of docs/web.md.
// scripts/bench-web runs it.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";

import { launchOptions, Site } from "../tests/browser.mjs";
import { caseBlind, corpus, shots } from "../tests/corpus.mjs";

const [built, only] = process.argv.slice(2);
const sides = ["diorama", "peer"];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function jobOf({ file, sequence_index, eye, target, fov }) {
  const [root, ...rest] = file.split("/");
  return {
    folder: `/files/${root}/`,
    name: rest.join("/"),
    sequence: sequence_index,
    eye,
    target,
    fov,
  };
}

/** Runs a job so many times, in a browser of its own that has seen neither side. */
async function run(side, job, visits) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}/blank.html`);
    const results = [];
    while (results.length < visits) {
      await sleep(1500); // The browser's own start, or the last visit, is over.
      await page.goto(`${site.url}/${side}.html?job=${encodeURIComponent(JSON.stringify(job))}`);
      results.push(await page.evaluate(() => window.result));
    }
    return results;
  } finally {
    await browser.close();
  }
}

/** For each job, what each side gave. The sides take turns at going first. */
async function inTurns(jobs, visits) {
  const pairs = [];
  for (const [index, job] of jobs.entries()) {
    const pair = {};
    for (const side of index % 2 ? sides.toReversed() : sides)
      pair[side] = await run(side, job, visits);
    pairs.push(pair);
  }
  return pairs;
}

function printRow(work, pairs, timeOf) {
  const times = pairs.map((pair) => sides.map((side) => timeOf(pair[side])));
  const ratios = times.map(([ours, theirs]) => theirs / ours);
  const [ours, theirs] = sides.map((_, side) =>
    Number(median(times.map((pair) => pair[side])).toPrecision(3)),
  );
  const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map(
    (ratio) => ratio.toFixed(2),
  );
  console.log(`| ${work} | ${ours} ms | ${theirs} ms | ${middle} | ${least} to ${most} |`);
}

const site = await Site.start();
site.mount("/", import.meta.dirname);
site.mount("/viewer/", `${built}/package`);
site.mount("/peer/", `${built}/peer/node_modules/mdx-m3-viewer/dist/umd`);
site.mount("/files/", caseBlind(`${corpus}/warcraft/files`));
site.put("/blank.html", "<!doctype html>");
const { outputFiles } = buildSync({
  entryPoints: [`${import.meta.dirname}/crowd.mjs`],
  alias: { "emscripten:player": `${built}/wasm/diorama-player.js` },
  external: ["module"],
  bundle: true,
  format: "esm",
  write: false,
});
site.put("/crowd.js", outputFiles[0].text);

console.log(
  "| Work | Diorama | mdx-m3-viewer | Times as fast | Over all pairs |\n|---|---|---|---|---|",
);
if (only !== "first") {
  const crowd = JSON.parse(readFileSync(`${corpus}/warcraft/expected/crowd.json`));
  const pairs = await inTurns(Array(5).fill({ ...jobOf(crowd), copies: 1000 }), 1);
  printRow("Updating 1,000 instances", pairs, ([times]) => median(times));
}
if (only !== "crowd") {
  const everySixth = shots().filter((_, index) => index % 6 === 0);
  const pairs = await inTurns(everySixth.map(jobOf), 2);
  printRow("The first frame, on a first visit", pairs, ([first]) => first);
  printRow("The first frame, on a second visit", pairs, ([, second]) => second);
}
site.stop();
