// Seeded damaged copies of a file, shown beside a whole model that must outlive them.
import { readFileSync } from "node:fs";
import { extname } from "node:path";

import { expect, expectAlike, pictureOf } from "./support.mjs";

/** Counts and offsets that overflow when they are multiplied or added in 32 bits. */
const extremes = [
  0xffffffff, 0x80000000, 0x7fffffff, 0x40000001, 0x15555556, 0x10000000, 0xfffffff8, 0x7fc00000,
];

function damaged(whole, seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * bound);
  };
  const bytes = Buffer.from(whole);
  if (seed % 4 === 0) return bytes.subarray(0, below(bytes.length));
  if (seed % 4 === 1) {
    for (let count = 0; count < 20; ++count) bytes[below(bytes.length)] = below(256);
    return bytes;
  }
  // Small numbers that are not zero are mostly counts, sizes and indices.
  for (let tries = 0, left = 1 + below(3); left > 0 && tries < 10_000; ++tries) {
    const at = below(seed % 4 === 2 ? Math.min(bytes.length - 4, 1024) : bytes.length - 4) & ~3;
    if (bytes.readUInt32LE(at) === 0 || bytes.readUInt32LE(at) > bytes.length) continue;
    bytes.writeUInt32LE(extremes[below(extremes.length)], at);
    --left;
  }
  return bytes;
}

/** Gives how each copy ended: "load", or the code of its error. */
export async function showDamaged({ visit, site, page }, file, folderUrl, count) {
  const whole = await visit(`<diorama-viewer src="demo/pip.fan" paused></diorama-viewer>
    <diorama-viewer style="width: 96px" data="${folderUrl}"></diorama-viewer>`);
  const picture = await pictureOf(whole);
  const outcomes = [];
  for (let seed = 1; seed <= count; ++seed) {
    const src = `/damaged/${seed}${extname(file)}`;
    site.put(src, damaged(readFileSync(file), seed));
    const outcome = await page
      .locator("diorama-viewer")
      .last()
      .evaluate(
        async (element, values) => {
          Object.assign(element, values);
          try {
            await element.drawn();
            element.currentTime = 700;
            await element.drawn();
            return "load";
          } catch (error) {
            return error.code;
          }
        },
        { src, path: file.replace(/.*\//, "") },
      );
    outcomes.push(outcome);
  }
  await whole.evaluate((element) => element.resetView());
  expectAlike(await pictureOf(whole), picture);
  return outcomes;
}

/** The library refuses these itself, and does not leave it to the worker's guards. */
export function expectNoCrash(outcomes) {
  const failures = outcomes.map((code, index) => `seed ${index + 1}: ${code}`);
  expect(failures.filter((line) => /crashed|too-slow|: failed|undefined/.test(line))).toEqual([]);
}
