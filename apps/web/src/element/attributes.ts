// Reads the element's attributes. One that makes no sense counts as absent, as in HTML.
import type { Look } from "../protocol.js";

export const lastTeam = 27;
/** The attributes that choose among a file's variants, as the command's options do. */
export const variantNames = ["doodad-set", "actor"];

const defaultBackground = "2b2f36";

export function textOf(element: Element, name: string): string | undefined {
  const text = element.getAttribute(name);
  return text?.trim() ? text : undefined;
}

export function numberOf(
  element: Element,
  name: string,
  least: number,
  most: number,
): number | undefined {
  const value = Number(textOf(element, name));
  return value >= least && value <= most ? value : undefined;
}

export function backgroundOf(element: Element): Look["background"] {
  const text = textOf(element, "background") ?? "";
  if (text === "transparent") return [0, 0, 0, 0];
  const rgb = parseInt(/^#?([0-9a-f]{6})$/i.exec(text)?.[1] ?? defaultBackground, 16);
  return [(rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255, 1];
}
