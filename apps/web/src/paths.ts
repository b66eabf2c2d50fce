// Paths, as files and URLs spell them.

/** The names in a path with either slash, but for those that lead nowhere or upwards. */
export function namesIn(path: string): string[] {
  return path.split(/[\\/]/).filter((name) => !/^[. ]*$/.test(name));
}

/** The last name of a path or a URL. */
export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/s, "");
}

export function stem(path: string): string {
  return fileName(path).replace(/\.[^.]*$/, "");
}

/** The path of a URL, as text. A stray percent sign stays. */
export function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
