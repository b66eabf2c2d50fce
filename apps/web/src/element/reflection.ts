// The element's attributes, each with a property that reflects it.
import { lastTeam, numberOf } from "./attributes.js";

export class ReflectingElement extends HTMLElement {
  /** The URL of a model or an archive. With `files`, a path among those. */
  declare src: string | null;
  /** The file's path in its game, when its URL does not end in its name. */
  declare path: string | null;
  /** The file to take from an archive. By default it is the only model. */
  declare member: string | null;
  /** The URL of a folder or an archive, with what is not beside the model. */
  declare data: string | null;
  /** The URL of a text file that lists the files on the host, so that none is guessed at. */
  declare listing: string | null;
  /** The code page of names that are not Unicode, such as "gbk". */
  declare encoding: string | null;
  /** With "hd", Reforged's art is preferred. */
  declare art: string | null;
  /** More options of `diorama render`, as in "ground=flat; stand-ins". */
  declare options: string | null;
  /** A picture to show until the model does. */
  declare poster: string | null;
  /** What a screen reader calls it. */
  declare alt: string | null;
  /** A name, an index or "none". By default it is the most typical. */
  declare sequence: string | null;
  /** One of the file's own, by name or index, or "none". */
  declare camera: string | null;
  /** RRGGBB, or a CSS colour such as "white" or "transparent". */
  declare background: string | null;
  /** A building's, by name or index. */
  declare doodadSet: string | null;
  /** An Ecstatica file's, by name or index. */
  declare actor: string | null;
  /** With "eager", it loads even when it is far out of sight. */
  declare loading: string | null;
  /** With "none", the bar of controls is left out. */
  declare controls: string | null;
  /** A sequence that does not loop stops at its end. */
  declare once: boolean;
  declare muted: boolean;
  /** The camera circles the model while it plays. */
  declare turntable: boolean;

  static {
    const texts =
      "src path member data listing encoding art options poster alt sequence camera background " +
      "doodadSet actor loading controls";
    for (const property of texts.split(" ")) {
      const name = property.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
      Object.defineProperty(this.prototype, property, {
        get(this: Element) {
          return this.getAttribute(name);
        },
        set(this: Element, value: string | null | undefined) {
          if (value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
    for (const name of ["once", "muted", "turntable"]) {
      Object.defineProperty(this.prototype, name, {
        get(this: Element) {
          return this.hasAttribute(name);
        },
        set(this: Element, value: unknown) {
          this.toggleAttribute(name, Boolean(value));
        },
      });
    }
  }

  /** Whose colour it wears, from 0 to 27. */
  get team(): number {
    return Math.floor(numberOf(this, "team", 0, lastTeam) ?? 0);
  }

  set team(team: number) {
    this.setAttribute("team", String(team));
  }

  /** A factor on real time, from 0.001 to 100. */
  get speed(): number {
    return numberOf(this, "speed", 0.001, 100) ?? 1;
  }

  set speed(speed: number) {
    this.setAttribute("speed", String(speed));
  }

  /** Where to start, in milliseconds, as with `diorama render --time`. */
  get time(): number | null {
    return numberOf(this, "time", 0, Number.MAX_VALUE) ?? null;
  }

  set time(time: number | null) {
    if (time === null) this.removeAttribute("time");
    else this.setAttribute("time", String(time));
  }

  /** What a page set before the element was defined hides the property of that name. */
  protected adoptEarlyProperties(): void {
    for (const [name, value] of Object.entries(this)) {
      if (!(name in Object.getPrototypeOf(this))) continue;
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }
}
