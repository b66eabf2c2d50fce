// Fetches files, each URL once for all the elements that want it.
import { type Content, DioramaError } from "../types.js";

/** The library's own limit on one file. */
const mostFileBytes = 512 * 2 ** 20;
/** A larger file is kept as a Blob, which a worker can read without a copy. */
const mostCopiedBytes = 4 * 2 ** 20;
/** Browsers fail requests when thousands are open. */
const mostOpenRequests = 24;

/** The total is zero when it is not known. */
export type OnBytes = (loaded: number, total: number) => void;

interface Download {
  content: Promise<Content>;
  users: Set<OnBytes>;
  controller: AbortController;
}

const downloads = new Map<string, Download>();
const waiting: (() => void)[] = [];
let openRequests = 0;

/** Many hosts answer with a page, and the status 200, when a file is missing. */
function isPage(start: Uint8Array): boolean {
  return /^\s*<(!doctype|html|head|body|meta|script|title|!--|\?xml)/i.test(
    new TextDecoder().decode(start.subarray(0, 256)),
  );
}

/** The body of an answer, or an error if that is not a file. */
export async function contentOf(response: Response, onBytes?: OnBytes): Promise<Content> {
  const reader = response.body?.getReader();
  const refuse = (code: string, message: string): DioramaError => {
    reader?.cancel().catch(() => undefined);
    return new DioramaError(code, message);
  };
  if (response.status === 404) throw refuse("file-missing", "the server has no such file (404)");
  if (!response.ok) throw refuse("not-fetched", `the server answered ${response.status}`);

  const total = Number(response.headers.get("content-length"));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    if (size === 0 && isPage(read.value)) {
      throw refuse("file-missing", "the server sent a web page in place of the file");
    }
    chunks.push(read.value);
    size += read.value.length;
    if (Math.max(size, total) > mostFileBytes) {
      throw refuse("too-large", `it is larger than ${mostFileBytes / 2 ** 20} MiB`);
    }
    onBytes?.(size, total);
  }
  if (size > mostCopiedBytes) return new Blob(chunks);
  const bytes = new Uint8Array(size);
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

async function fetchInTurn(url: string, signal: AbortSignal, onBytes: OnBytes): Promise<Content> {
  if (openRequests < mostOpenRequests) ++openRequests;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    return await contentOf(await fetch(url, { signal }), onBytes);
  } catch (error) {
    if (error instanceof DioramaError) throw error;
    const message = "it could not be fetched: the network failed, or its server does not allow it";
    throw new DioramaError("not-fetched", message);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else --openRequests;
  }
}

/** The file, or the fact that there is none, is remembered until every user's signal has aborted. */
export async function download(url: URL, signal: AbortSignal, onBytes?: OnBytes): Promise<Content> {
  signal.throwIfAborted();
  const { href } = url;
  const shared = downloads.get(href) ?? begin(href);
  const user: OnBytes = (loaded, total) => onBytes?.(loaded, total);
  shared.users.add(user);
  signal.addEventListener("abort", () => {
    shared.users.delete(user);
    if (shared.users.size > 0) return;
    shared.controller.abort();
    forget(href, shared);
  });
  return shared.content;
}

function begin(href: string): Download {
  const users = new Set<OnBytes>();
  const controller = new AbortController();
  const content = fetchInTurn(href, controller.signal, (loaded, total) => {
    for (const user of users) user(loaded, total);
  });
  const begun = { content, users, controller };
  content.catch((error: unknown) => {
    if (DioramaError.from(error).code === "not-fetched") forget(href, begun);
  });
  downloads.set(href, begun);
  return begun;
}

function forget(href: string, which: Download): void {
  if (downloads.get(href) === which) downloads.delete(href);
}
