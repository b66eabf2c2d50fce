// Whether newly dropped files belong with those that are open, or take their place.
import { fileName } from "../paths.js";
import type { Asset } from "../protocol.js";
import { Collection, pathOf } from "./collection.js";
import type { Dropped } from "./dropped.js";

export interface Listed {
  collection: Collection;
  assets: Asset[];
}

const modelOf = ({ assets }: Listed): Asset | undefined =>
  assets.find(({ kind }) => kind === "model");
const isLoose = ({ assets }: Listed): boolean =>
  assets.length > 0 && !assets.some(({ member }) => member);

/** Whether the asset finds among these files any of those that it sought. */
async function supplies(
  files: Dropped,
  { engine, encoding }: Collection,
  asset: Asset | undefined,
  sought: string[],
): Promise<boolean> {
  if (sought.length === 0) return false;
  const trial = new Collection(engine, files, encoding);
  try {
    const still = new Set(await trial.missing(asset));
    return sought.some((path) => !still.has(path));
  } finally {
    trial.dispose();
  }
}

/** Both together, with the path of what to show. Nothing when the new ones stand alone. */
export async function join(
  open: Listed,
  shown: Asset | undefined,
  added: Listed,
): Promise<[Dropped, string | undefined] | undefined> {
  const sought = await open.collection.missing(shown);
  const both = open.collection.joinedBy(added.collection.dropped, sought);
  const model = modelOf(added);
  const areTextures = !model && isLoose(added) && modelOf(open);
  if (areTextures || (await supplies(both, open.collection, shown, sought))) {
    return [both, shown && pathOf(shown)];
  }
  if (!model || !isLoose(added) || added.collection.dropped.root) return undefined;

  // A model comes again after an edit, or after its textures.
  const paths = [...both.files.keys()];
  if (paths.length === open.collection.dropped.files.size) {
    return [both, paths.find((path) => fileName(path) === model.file)];
  }
  if (modelOf(open)) return undefined;
  return [
    added.collection.joinedBy(open.collection.dropped, await added.collection.missing(model)),
    model.file,
  ];
}
