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

/** Each element's, since the question comes with every frame. */
const backgrounds = new WeakMap<Element, [text: string, color: Look["background"]]>();

export function backgroundOf(element: Element): Look["background"] {
  const text = (textOf(element, "background") ?? defaultBackground).replace(
    /^(?=[0-9a-f]{6}$)/i,
    "#",
  );
  const [known, color] = backgrounds.get(element) ?? [];
  const background = known === text && color ? color : colorOf(text);
  backgrounds.set(element, [text, background]);
  return background;
}

function colorOf(text: string): Look["background"] {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) return [0, 0, 0, 1];
  // A canvas keeps the first when it cannot read the second.
  context.fillStyle = `#${defaultBackground}`;
  context.fillStyle = text;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
  return [red / 255, green / 255, blue / 255, alpha / 255];
}
