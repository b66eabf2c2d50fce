// One build of the WebAssembly module: its files, each fetched once for all workers.
import { DioramaError } from "../types.js";

/** Keeps a result, but not a failure. */
function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () =>
    (made ??= make().catch((error: unknown) => {
      made = undefined;
      throw unavailable(DioramaError.from(error).message);
    }));
}

export function unavailable(cause: string): DioramaError {
  return new DioramaError("player-unavailable", `the player could not be started (${cause})`);
}

async function fetchPart(url: URL): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: the server answered ${response.status}`);
  return response;
}

export class Build {
  #workerUrl?: string;

  constructor(readonly urls: { worker: URL; wasm: URL; codePages: URL }) {}

  readonly compile = once(async () => {
    const type = "application/wasm";
    const response = await fetchPart(this.urls.wasm);
    // Browsers insist on the type, and some hosts do not know it.
    return WebAssembly.compileStreaming(
      response.headers.get("content-type") === type
        ? response
        : new Response(response.body, { headers: { "content-type": type } }),
    );
  });

  readonly codePages = once(
    async () => new Uint8Array(await (await fetchPart(this.urls.codePages)).arrayBuffer()),
  );

  startWorker(): Worker {
    const { href, origin } = this.urls.worker;
    // A worker must be of the page's origin, but may import from another.
    const importer = (): Blob =>
      new Blob([`import ${JSON.stringify(href)};`], { type: "text/javascript" });
    this.#workerUrl ??= origin === location.origin ? href : URL.createObjectURL(importer());
    return new Worker(this.#workerUrl, { type: "module", name: "diorama" });
  }
}
