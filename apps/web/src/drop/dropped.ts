// What the visitor drops or picks, as files by their paths.

export interface Dropped {
  title: string;
  /** The lone folder, with its slash, that the paths leave out. */
  root?: string;
  files: Map<string, Blob>;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (some.length === 0) return children;
    children.push(...some);
  }
}

async function walk(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isDirectory) {
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return (await Promise.all(children.map(walk))).flat();
  }
  const file = await new Promise<File>((done, fail) =>
    (entry as FileSystemFileEntry).file(done, fail),
  );
  return [[entry.fullPath.slice(1), file]];
}

/** A lone folder is the root, from which its models name their textures. */
function gather(entries: [string, File][]): Dropped {
  const tops = [...new Set(entries.map(([path]) => path.split("/", 1)[0] ?? ""))];
  const [top = ""] = tops;
  const root = tops.length === 1 && entries.every(([path]) => path !== top) ? `${top}/` : "";
  return {
    title: tops.length === 1 ? top : `${entries.length} files`,
    root,
    files: new Map(entries.map(([path, file]) => [path.slice(root.length), file])),
  };
}

export function fromPicker(files: Iterable<File>): Dropped {
  return gather(Array.from(files, (file) => [file.webkitRelativePath || file.name, file]));
}

/** To be called during the event, after which the browser empties the transfer. */
export async function fromTransfer(transfer: DataTransfer): Promise<Dropped> {
  const walks = Array.from(transfer.items, async (item): Promise<[string, File][]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry);
    return file ? [[file.name, file]] : [];
  });
  return gather((await Promise.all(walks)).flat());
}
