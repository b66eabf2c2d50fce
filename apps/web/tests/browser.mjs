// The system's Chromium, drawing in software, and a static host for it.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
  args: ["--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
};

// It does not know WebAssembly's type, as many hosts do not.
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Site {
  /** The path of each request so far. */
  requests = [];
  headers = {};
  /** With this, a missing file is answered with it, and the status 200. */
  fallback;
  #files = new Map();
  #mounts = [];
  #server = createServer((request, response) => this.#answer(request, response));

  static async start() {
    const site = new Site();
    await new Promise((done) => site.#server.listen(0, "127.0.0.1", done));
    site.url = `http://127.0.0.1:${site.#server.address().port}`;
    return site;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Serves a folder. A function in its place turns the rest of a path into a file's name. */
  mount(prefix, folder) {
    this.#mounts.unshift([
      prefix,
      typeof folder === "string" ? (path) => join(folder, path) : folder,
    ]);
  }

  /** The content may be a promise, which holds the answer back. */
  put(path, content) {
    this.#files.set(path, content);
  }

  async #answer(request, response) {
    const path = decodeURIComponent(new URL(request.url, this.url).pathname);
    this.requests.push(path);
    const name = path.endsWith("/") ? `${path}index.html` : path;
    const [prefix, locate] = this.#mounts.find(([start]) => name.startsWith(start)) ?? [];
    const stored = () => readFile(locate?.(name.slice(prefix.length)) ?? "").catch(() => undefined);
    const content = (await (this.#files.get(name) ?? stored())) ?? this.fallback;
    response.writeHead(content === undefined ? 404 : 200, {
      "content-type": types[extname(name)] ?? "application/octet-stream",
      "content-length": Buffer.byteLength(content ?? ""),
      ...this.headers,
    });
    response.end(content);
  }
}
