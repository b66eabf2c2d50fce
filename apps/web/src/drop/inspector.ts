// The details of one asset: what is in it, what is wrong with it, and what can be made of it.
import { make, makeIcon, save, sentence } from "../dom.js";
import { fileName, stem } from "../paths.js";
import type { Asset, CheckReport, Info } from "../protocol.js";
import { DioramaError } from "../types.js";
import { type Collection, pathOf } from "./collection.js";
import { counted, forVisitor, showFindings } from "./findings.js";

const problem = (error: unknown): HTMLElement =>
  make("p", { class: "bad" }, sentence(DioramaError.from(error).message));

/** A section that says it is busy until its content is known. */
function section(heading: string, busy: string, content: Promise<HTMLElement[]>): HTMLElement {
  const title = make("h3", {}, heading);
  const element = make(
    "section",
    { "aria-label": heading, "aria-busy": "true" },
    title,
    make("p", { class: "quiet" }, busy),
  );
  void content
    .catch((error: unknown) => [problem(error)])
    .then((children) => {
      element.replaceChildren(title, ...children);
      element.removeAttribute("aria-busy");
    });
  return element;
}

function showInfo({ format, version, width, height, counts }: Info): HTMLElement[] {
  const facts = [["format", `${format.toUpperCase()} ${version ? String(version) : ""}`]];
  if (width && height) facts.push(["size", `${width} × ${height}`]);
  for (const [name, count] of Object.entries(counts ?? {})) {
    if (count > 0) facts.push([name.replace(/_|(?=\d$)/g, " "), count.toLocaleString("en")]);
  }
  const pairs = facts.map(([name, value]) =>
    make("div", {}, make("dt", {}, name), make("dd", {}, value)),
  );
  return [make("dl", {}, ...pairs)];
}

/** `work` makes and saves a file, and may have something to say of it. */
function downloadButton(
  label: string,
  outcome: HTMLElement,
  work: () => Promise<HTMLElement[]>,
): HTMLButtonElement {
  const button = make(
    "button",
    { type: "button", "aria-label": `Download ${label}` },
    makeIcon("download"),
    label,
  );
  button.addEventListener("click", () => {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = "true";
    outcome.replaceChildren(make("p", { class: "quiet" }, "Making it…"));
    void work()
      .catch((error: unknown) => [problem(error)])
      .then((children) => {
        outcome.replaceChildren(...children);
        button.ariaBusy = null;
      });
  });
  return button;
}

async function saveRepaired(collection: Collection, asset: Asset): Promise<HTMLElement[]> {
  const { report, copy } = await collection.repair(asset);
  if (!copy)
    return ["nothing could be repaired safely", ...report.notes].map((note) =>
      make("p", {}, sentence(note)),
    );
  save(copy, fileName(pathOf(asset)).replace(/(\.[^.]*)?$/, "-repaired$1"));
  const repairs = report.repairs.map(({ message }) => make("li", {}, sentence(message)));
  const summary = make(
    "summary",
    { class: "good" },
    `The copy has ${counted(repairs.length, "repair")}.`,
    makeIcon("chevron"),
  );
  return [make("details", {}, summary, make("ul", {}, ...repairs))];
}

function downloads(
  collection: Collection,
  asset: Asset,
  report: Promise<CheckReport>,
  team: () => number,
): HTMLElement[] {
  const outcome = make("div", { role: "status" });
  const extension = asset.kind === "model" ? "glb" : "png";
  const converted = downloadButton(extension.toUpperCase(), outcome, async () => {
    const { file, diagnostics } = await collection.convert(asset, `.${extension}`, team());
    save(file, `${stem(pathOf(asset))}.${extension}`);
    const losses = diagnostics.filter(({ severity }) => severity === "warning");
    if (losses.length === 0) return [];
    const items = losses.map(({ message }) => make("li", {}, forVisitor(message)));
    const summary = make("summary", {}, "The copy does not hold everything.", makeIcon("chevron"));
    return [make("details", { open: "" }, summary, make("ul", {}, ...items))];
  });
  const repaired = downloadButton("Repaired copy", outcome, () => saveRepaired(collection, asset));
  repaired.hidden = !/\.md[xl]$/i.test(pathOf(asset));
  repaired.disabled = true;
  report.then(
    ({ findings }) => {
      repaired.disabled = !findings.some(({ fixable }) => fixable);
      if (repaired.disabled) repaired.title = "It has nothing that can be repaired here.";
    },
    () => undefined,
  );
  return [make("div", { class: "downloads" }, converted, repaired), outcome];
}

export function inspectAsset(
  collection: Collection,
  asset: Asset,
  team: () => number,
): HTMLElement[] {
  const info = collection.describe(asset);
  const report = collection.check(asset);
  return [
    make("h2", { dir: "auto" }, fileName(pathOf(asset))),
    ...downloads(collection, asset, report, team),
    section(
      "Findings",
      "Checking…",
      report.then((made) => showFindings(made, false)),
    ),
    section("Contents", "Reading…", info.then(showInfo)),
  ];
}

export function inspectAll(collection: Collection): HTMLElement[] {
  const content = collection
    .check()
    .then((report) => [
      make(
        "p",
        {},
        `${counted(report.files, "file")}, with ${counted(report.findings.length, "finding")}.`,
      ),
      ...showFindings(report, true),
    ]);
  return [
    make("h2", { dir: "auto" }, collection.dropped.title),
    section("Findings", "Checking…", content),
  ];
}
