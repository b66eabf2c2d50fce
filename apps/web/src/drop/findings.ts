// A report of `diorama check`, for reading.
import { make, makeIcon, sentence } from "../dom.js";
import type { CheckReport, Finding } from "../protocol.js";

const mostInGroup = 20;
const levels = { error: "Error", severe: "Severe", warning: "Warning", unused: "Unused" };

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The library's advice speaks of the command's options, which a visitor does not have. */
function advice(text: string): HTMLElement {
  const here = text
    .replace("Pass its folder as --data.", "Drop those files here to add them.")
    .replace(
      /^(Import|Put) the file at that very path.*/,
      "Drop the file here to add it, or correct the path.",
    )
    .replace("--fix", "A repaired copy")
    .replace("--version", "diorama convert --version");
  return make("p", { class: "quiet advice" }, sentence(here));
}

/** The places that the library names are none that a visitor knows. */
export const forVisitor = (message: string): string =>
  sentence(message.replace(/is in none of: [^;]*/, "is not among these files"));

function groupOf(findings: Finding[], first: Finding, withFiles: boolean): HTMLElement {
  const items = findings.slice(0, mostInGroup).map(({ file, where, message }) => {
    const place = [withFiles ? file : "", where].filter(Boolean).join(", ");
    return make("li", {}, place && make("bdi", { class: "place" }, place), forVisitor(message));
  });
  const rest = findings.length - items.length;
  return make(
    "details",
    { class: "finding" },
    make(
      "summary",
      {},
      make("span", { class: `level ${first.severity}` }, levels[first.severity]),
      make("span", { class: "code" }, first.code),
      findings.length > 1 &&
        make("span", { class: "quiet" }, `× ${findings.length.toLocaleString("en")}`),
      makeIcon("chevron"),
    ),
    make("p", {}, sentence(first.why)),
    make(
      "ul",
      {},
      ...items,
      rest > 0 && make("li", { class: "quiet" }, `And ${rest.toLocaleString("en")} more.`),
    ),
    first.mend && advice(first.mend),
    findings.some(({ fixable }) => fixable) &&
      make("p", { class: "good" }, "A repaired copy mends this."),
  );
}

/** Grouped by code, worst first. */
export function showFindings({ findings, notes }: CheckReport, withFiles: boolean): HTMLElement[] {
  const order = Object.keys(levels);
  const groups = new Map<string, Finding[]>();
  for (const finding of findings.toSorted(
    (a, b) => order.indexOf(a.severity) - order.indexOf(b.severity),
  )) {
    const key = `${finding.severity} ${finding.code}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  const shown = [...groups.values()].flatMap((group) =>
    group[0] ? [groupOf(group, group[0], withFiles)] : [],
  );
  shown[0]?.setAttribute("open", "");
  if (shown.length === 0) {
    const verdict =
      notes.length > 0 ? "Nothing is wrong in what could be checked." : "Nothing is wrong.";
    shown.push(make("p", { class: "good" }, makeIcon("sane"), verdict));
  }
  return [...shown, ...notes.map(advice)];
}
