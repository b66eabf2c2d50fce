// Where a host may keep a file that a model names. A host cannot be listed, so these are guesses.
// Each lies in the model's folder or under the data URL, whatever the path says.
import { namesIn } from "../paths.js";
import type { Missing } from "../protocol.js";

export interface Folders {
  /** Absent when the model's URL has no folder, as with a Blob's. */
  model?: URL;
  data?: URL;
  /** That of the file which asks, when it is not the model. */
  asker?: URL;
  /** The model's name without its extension. Its texture is often named after it. */
  stem: string;
}

const longestPath = 1024;

/** The names of a path once its drive is dropped and its climbing is done, and how far that led out. */
export function clean(path: string): { names: string[]; climbs: number } {
  const names: string[] = [];
  let climbs = 0;
  for (const name of path.replace(/^[a-z]:/i, "").split(/[\\/]/)) {
    if (name !== "..") names.push(...namesIn(name));
    else if (names.pop() === undefined) ++climbs;
  }
  return { names, climbs };
}

export function withExtension(names: string[], extension: string): string[] {
  return names.map((name, index) =>
    index === names.length - 1 ? name.replace(/\.[^.]*$/, "") + extension : name,
  );
}

const lower = (names: string[]): string[] => names.map((name) => name.toLowerCase());

/** The usual ways to spell the last name of a path, on a host that minds case. */
function respelled(names: string[], modelStem: string): string[][] {
  const [, stem = "", extension = ""] = /^(.*?)(\.[^.]*)?$/s.exec(names.at(-1) ?? "") ?? [];
  const small = stem.toLowerCase();
  const stems = [stem, small, small.replace(/^./, (first) => first.toUpperCase())];
  let shared = 0;
  while (shared < small.length && small[shared] === modelStem[shared]?.toLowerCase()) ++shared;
  if (shared > 1) stems.push(modelStem.slice(0, shared) + stem.slice(shared));
  return stems.flatMap((one) =>
    [extension.toLowerCase(), extension.toUpperCase()].map((end) => [
      ...names.slice(0, -1),
      one + end,
    ]),
  );
}

/** Groups of URLs, from the likeliest. Those of a group are tried together, and the first wins. */
export function placesOf(missing: Missing, { model, data, asker, stem }: Folders): URL[][] {
  const { names, climbs } = clean(missing.path);
  if (names.length === 0 || missing.path.length > longestPath) return [];
  const near = asker ?? model;
  const above = near && new URL("../".repeat(climbs) || ".", near);
  const bare = names.slice(-1);

  const under = (folder: URL | undefined, path: string[]): URL[] =>
    folder ? [new URL(`./${path.map(encodeURIComponent).join("/")}`, folder)] : [];
  const whole = (path: string[]): URL[] => [
    ...(climbs > 0 ? [] : [...under(model, path), ...under(data, path)]),
    ...under(above, path),
  ];
  const loose = (path: string[]): URL[] => [...under(near, path), ...under(model, path)];

  // As when Units/Imp/Imp.mdx asks for Units\Imp\skin.blp.
  const [spelled] = under(new URL("file:///"), lower(names));
  const beside = under(near, bare).filter(
    (url) => spelled && url.pathname.toLowerCase().endsWith(spelled.pathname.toLowerCase()),
  );
  const groups = [
    beside.length > 0 && names.length > 1 ? [...beside, ...under(data, names)] : whole(names),
    [...whole(names), ...whole(lower(names))],
  ];
  if (!missing.optional) {
    groups[1]?.push(
      ...loose(names),
      ...loose(names.slice(-2)),
      ...loose(bare),
      ...loose(lower(bare)),
    );
    groups.push(
      [...respelled(names, stem).flatMap(whole), ...respelled(bare, stem).flatMap(loose)],
      missing.extensions.flatMap((extension) => [
        ...whole(withExtension(names, extension)),
        ...under(data, lower(withExtension(names, extension))),
        ...under(near, withExtension(bare, extension)),
      ]),
    );
  }

  const seen = new Set<string>();
  const isAllowed = ({ href }: URL): boolean =>
    [model, data].some((folder) => folder && href.startsWith(folder.href));
  const isNew = ({ href }: URL): boolean => !seen.has(href) && Boolean(seen.add(href));
  return groups.map((group) => group.filter((url) => isAllowed(url) && isNew(url)));
}
