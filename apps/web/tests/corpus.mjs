// The real files beside the checkout, for the tests and the benchmark.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const corpus = `${process.env.DIORAMA_CORPUS}/corpus`;
export const hasCorpus = existsSync(corpus);

/** Each has a `file` under warcraft/files, a `sequence_index`, a `time_ms` and a camera. */
export function shots() {
  const lines = readFileSync(`${corpus}/warcraft/expected/pictures.jsonl`, "utf8").trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** For `Site.mount`. Like the games, and unlike most hosts, it ignores case. */
export function caseBlind(folder) {
  const names = readdirSync(folder, { recursive: true });
  const files = new Map(names.map((name) => [name.toLowerCase(), join(folder, name)]));
  return (path) => files.get(path.toLowerCase());
}
