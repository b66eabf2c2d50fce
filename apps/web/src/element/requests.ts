// What an element's attributes and its size ask of the player.
import type { Origin } from "../loading/source.js";
import { decode, fileName } from "../paths.js";
import type { Look, Options } from "../protocol.js";
import { backgroundOf, textOf, variantNames } from "./attributes.js";
import type { DioramaViewer } from "./element.js";
import type { Start } from "./playback.js";

const mostPixelRatio = 2;
const longestSide = 4096;
/** Of an element that has no box yet. */
const defaultSide = 512;

/** The file's name, for people. */
export function nameOf(viewer: DioramaViewer): string {
  const inner = textOf(viewer, "member") ?? textOf(viewer, "path");
  const src = textOf(viewer, "src") ?? "";
  if (inner ?? viewer.files) return fileName(inner ?? src);
  return /^(blob|data):/.test(src) ? "The model" : fileName(decode(src.replace(/[?#].*/s, "")));
}

export function originOf(viewer: DioramaViewer): Origin {
  return {
    src: textOf(viewer, "src") ?? "",
    path: textOf(viewer, "path"),
    member: textOf(viewer, "member"),
    data: textOf(viewer, "data"),
    listing: textOf(viewer, "listing"),
    encoding: textOf(viewer, "encoding"),
    hd: viewer.art === "hd",
    files: viewer.files,
    resolver: viewer.resolver,
  };
}

/** From text such as "ground=flat; stand-ins", and the variants. */
function optionsOf(element: Element): Options {
  const options: Options = [];
  for (const option of (textOf(element, "options") ?? "").split(";")) {
    const [name = "", ...value] = option.split("=");
    if (name.trim()) options.push([name.trim(), value.join("=").trim()]);
  }
  for (const name of variantNames) {
    const choice = textOf(element, name);
    if (choice) options.push([name, choice]);
  }
  return options;
}

export function startOf(viewer: DioramaViewer): Start {
  return {
    options: optionsOf(viewer),
    sequence: textOf(viewer, "sequence"),
    camera: textOf(viewer, "camera"),
    timeMs: viewer.time ?? undefined,
  };
}

export function lookOf(viewer: DioramaViewer, { clientWidth, clientHeight }: Element): Look {
  const [width, height] =
    clientWidth && clientHeight ? [clientWidth, clientHeight] : [defaultSide, defaultSide];
  const ratio = Math.min(devicePixelRatio, mostPixelRatio, longestSide / Math.max(width, height));
  return {
    width: Math.max(Math.round(width * ratio), 1),
    height: Math.max(Math.round(height * ratio), 1),
    team: viewer.team,
    background: backgroundOf(viewer),
    speed: viewer.speed,
    repeat: !viewer.once,
  };
}
