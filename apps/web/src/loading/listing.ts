// A host's list of its files, which takes the place of guessing at how their names are spelled.
import { decode, namesIn } from "../paths.js";
import type { Content } from "../types.js";

const keyOf = ({ origin, pathname }: URL): string => origin + decode(pathname).toLowerCase();

/** Many elements share one list, which may be long. */
const known = new WeakMap<Content, Promise<Listing>>();

export class Listing {
  readonly #urls = new Map<string, URL>();

  /** The text has a path on each line, from the folder of its own URL. */
  private constructor(text: string, url: URL) {
    for (const line of text.split(/\r?\n/)) {
      const file = new URL(`./${namesIn(line).map(encodeURIComponent).join("/")}`, url);
      this.#urls.set(keyOf(file), file);
    }
  }

  static of(content: Content, url: URL): Promise<Listing> {
    const listing =
      known.get(content) ?? new Blob([content]).text().then((text) => new Listing(text, url));
    known.set(content, listing);
    return listing;
  }

  /** The URL of the listed file that this one names, in whatever case. */
  find(url: URL): URL | undefined {
    return this.#urls.get(keyOf(url));
  }
}
