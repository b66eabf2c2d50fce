// The page to drop files on. One worker plays, and another checks and converts.
import { sentence } from "../dom.js";
import { defineViewer } from "../element/define.js";
import { DioramaViewer } from "../element/element.js";
import { Build } from "../engine/build.js";
import { Engine } from "../engine/engine.js";
import type { Asset } from "../protocol.js";
import { DioramaError } from "../types.js";
import { AssetList } from "./asset-list.js";
import { Collection, pathOf } from "./collection.js";
import { type Dropped, fromPicker, fromTransfer } from "./dropped.js";
import { inspectAll, inspectAsset } from "./inspector.js";
import { join, type Listed } from "./joining.js";

const toolsPatienceSeconds = 600;
const demo = { title: "The demo", file: "demo.zip", first: "portal.mdx", background: "0a0d18" };

function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page lacks #${id}.`);
  return element;
}

const build = new Build({
  worker: new URL("./worker.js", import.meta.url),
  wasm: new URL("./diorama-tools.wasm", import.meta.url),
  codePages: new URL("../diorama-code-pages.dat", import.meta.url),
});
defineViewer(build);
const tools = new Engine(build, toolsPatienceSeconds);

const viewer = byId("viewer", DioramaViewer);
const texture = byId("texture", HTMLImageElement);
const notice = byId("notice", HTMLElement);
const inspector = byId("inspector", HTMLElement);
const veil = byId("veil", HTMLElement);
const checkAll = byId("check-all", HTMLButtonElement);
const encoding = byId("encoding", HTMLSelectElement);
const list = new AssetList(byId("assets", HTMLElement), byId("filter", HTMLInputElement), show);

let open: (Listed & { isDemo: boolean }) | undefined;
let current: Asset | undefined;
/** Counts the openings, so that a slow one does not replace a later one. */
let openings = 0;

function say(message: string): void {
  notice.textContent = message && sentence(message);
}

function sayError(thrown: unknown): void {
  const { file, message } = DioramaError.from(thrown);
  notice.textContent = file ? `${file}: ${message}.` : sentence(message);
}

function show(asset: Asset): void {
  if (!open) return;
  const { collection, isDemo } = open;
  const isModel = asset.kind === "model";
  current = list.current = asset;
  say("");
  URL.revokeObjectURL(texture.src);
  texture.hidden = true;
  Object.assign(viewer, {
    hidden: !isModel,
    files: collection.dropped.files,
    src: isModel ? asset.file : null,
    member: asset.member,
    encoding: collection.encoding,
    background: isDemo ? demo.background : null,
  });
  if (!isModel) void showTexture(collection, asset);
  inspector.replaceChildren(...inspectAsset(collection, asset, () => viewer.team));
}

async function showTexture(collection: Collection, asset: Asset): Promise<void> {
  try {
    const { file: png } = await collection.convert(asset, ".png");
    if (current !== asset) return;
    Object.assign(texture, { src: URL.createObjectURL(png), alt: asset.name, hidden: false });
  } catch (error) {
    if (current === asset) sayError(error);
  }
}

/** What is shown first: the same as before, or else a model that is not a portrait. */
function firstOf(assets: Asset[], wanted: string | undefined): Asset | undefined {
  const models = assets.filter(({ kind }) => kind === "model");
  return (
    assets.find((asset) => pathOf(asset) === wanted) ??
    models.find(({ name }) => !/portrait\.\w+$/i.test(name)) ??
    models[0] ??
    assets[0]
  );
}

async function openFiles(
  source: Dropped | Promise<Dropped>,
  {
    wanted,
    isDemo = false,
    mayJoin = false,
  }: { wanted?: string; isDemo?: boolean; mayJoin?: boolean },
): Promise<void> {
  const opening = ++openings;
  let collection: Collection | undefined;
  notice.textContent = "Opening…";
  try {
    collection = new Collection(tools, await source, encoding.value);
    const { assets, diagnostics } = await collection.list();
    const joined =
      mayJoin && open && !open.isDemo && (await join(open, current, { collection, assets }));
    if (opening !== openings) return;
    if (joined) {
      await openFiles(joined[0], { wanted: joined[1] });
      return;
    }
    const first = firstOf(assets, wanted);
    const [fault] = diagnostics;
    if (first) {
      open?.collection.dispose();
      open = { collection, assets, isDemo };
      byId("title", HTMLElement).textContent = collection.dropped.title;
      checkAll.disabled = false;
      list.assets = assets;
      show(first);
      list.revealCurrent();
    }
    if (fault) sayError(new DioramaError(fault.code, fault.message, fault.file));
    else if (!first) say("no model or texture was found there");
  } catch (error) {
    if (opening === openings) sayError(error);
  } finally {
    if (collection !== open?.collection) collection?.dispose();
  }
}

async function fetchDemo(): Promise<Dropped> {
  const response = await fetch(new URL(demo.file, import.meta.url));
  if (!response.ok)
    throw new Error("the demo could not be fetched, but you can open your own files");
  return { title: demo.title, files: new Map([[demo.file, await response.blob()]]) };
}

for (const picker of [byId("files", HTMLInputElement), byId("folder", HTMLInputElement)]) {
  picker.addEventListener("change", () => {
    if (picker.files?.length) void openFiles(fromPicker(picker.files), { mayJoin: true });
    picker.value = "";
  });
}
for (const type of ["dragenter", "dragover"] as const) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
}
veil.addEventListener("dragleave", () => (veil.hidden = true));
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = true;
  void openFiles(fromTransfer(event.dataTransfer), { mayJoin: true });
});
encoding.addEventListener("change", () => {
  if (open)
    void openFiles(open.collection.dropped, {
      wanted: current && pathOf(current),
      isDemo: open.isDemo,
    });
});
checkAll.addEventListener("click", () => {
  if (open) inspector.replaceChildren(...inspectAll(open.collection));
});
notice.addEventListener("click", () => say(""));

notice.classList.add("started");
tools.start();
void openFiles(fetchDemo(), { wanted: demo.first, isDemo: true });
