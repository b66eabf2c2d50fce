// The page's side of a worker. Requests are answered in turn, so when the worker crashes or hangs,
// the oldest open one is to blame. That one fails, and a new worker is given the rest.
import type { Jobs, Reply, Request } from "../protocol.js";
import { DioramaError } from "../types.js";
import { type Build, unavailable } from "./build.js";
import type { Volume } from "./volume.js";

interface Pending {
  job: keyof Jobs;
  argument: unknown;
  volume?: Volume;
  resolve: (result: never) => void;
  reject: (error: DioramaError) => void;
}

/** It fires "reset" when what was drawn may be gone. */
export class Engine extends EventTarget {
  readonly #build: Build;
  readonly #patienceSeconds: number;
  #worker?: Worker;
  #isReady = false;
  #pending: Pending[] = [];
  /** How many of each volume's entries the worker has. */
  #sent = new WeakMap<Volume, number>();
  #codePages?: Uint8Array;
  #watchdog = 0;
  #waitedSeconds = 0;

  constructor(build: Build, patienceSeconds: number) {
    super();
    this.#build = build;
    this.#patienceSeconds = patienceSeconds;
  }

  /** Fetches and compiles the module ahead of the first call. */
  start(): void {
    if (this.#worker) return;
    try {
      const worker = (this.#worker = this.#build.startWorker());
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.#crash(event.message || `${this.#build.urls.worker.pathname} did not load`);
      };
      this.#build.compile().then(
        (compiled) => worker.postMessage(compiled),
        (error: unknown) => this.#worker === worker && this.#giveUp(DioramaError.from(error)),
      );
    } catch (error) {
      this.#giveUp(unavailable(DioramaError.from(error).message));
    }
  }

  call<Job extends keyof Jobs>(
    job: Job,
    argument: Parameters<Jobs[Job]>[0],
    volume?: Volume,
  ): Promise<ReturnType<Jobs[Job]>> {
    return new Promise((resolve, reject) => {
      const pending = { job, argument, volume, resolve, reject };
      this.#pending.push(pending);
      if (this.#isReady) this.#post(pending);
      else this.start();
    });
  }

  /** These two free what the worker holds, once the calls before them are over. */
  close(player: number): void {
    this.#tell("close", player);
  }

  erase(volume: Volume): void {
    this.#tell("erase", null, volume);
  }

  /** To be awaited before a call that names an encoding. */
  async loadCodePages(): Promise<void> {
    const bytes = await this.#build.codePages();
    if (this.#codePages) return;
    this.#codePages = bytes;
    if (this.#isReady) this.#tell("addCodePages", bytes);
  }

  #tell<Job extends keyof Jobs>(
    job: Job,
    argument: Parameters<Jobs[Job]>[0],
    volume?: Volume,
  ): void {
    if (this.#worker) this.call(job, argument, volume).catch(() => undefined);
  }

  #post({ job, argument, volume }: Pending): void {
    const request: Request = { job, argument, volume: volume?.id ?? 0, writes: [] };
    if (volume && job === "erase") {
      this.#sent.delete(volume);
    } else if (volume) {
      request.writes = volume.entries.slice(this.#sent.get(volume));
      this.#sent.set(volume, volume.entries.length);
    }
    this.#worker?.postMessage(request);
    // It counts ticks, since a clock would run on while the computer sleeps.
    this.#watchdog ||= setInterval(() => this.#watch(), 1000);
  }

  #receive(reply: Reply): void {
    switch (reply.type) {
      case "ready": {
        const waiting = this.#pending.splice(0);
        this.#isReady = true;
        if (this.#codePages) this.#tell("addCodePages", this.#codePages);
        for (const pending of waiting) {
          this.#pending.push(pending);
          this.#post(pending);
        }
        break;
      }
      case "done":
        this.#next()?.resolve(reply.result as never);
        break;
      case "failed":
        this.#next()?.reject(new DioramaError(reply.code, reply.message, reply.file, reply.advice));
        break;
      case "context-lost":
        this.dispatchEvent(new Event("reset"));
        break;
      case "crashed":
        this.#crash(reply.message);
        break;
    }
  }

  #next(): Pending | undefined {
    this.#waitedSeconds = 0;
    return this.#pending.shift();
  }

  #watch(): void {
    if (this.#pending.length === 0) {
      clearInterval(this.#watchdog);
      this.#watchdog = 0;
    } else if (++this.#waitedSeconds > this.#patienceSeconds) {
      const message = `it took more than ${this.#patienceSeconds} seconds, and was stopped`;
      this.#restart(new DioramaError("too-slow", message));
    }
  }

  #crash(cause: string): void {
    const message = `it is damaged, or too large for a browser (${cause})`;
    if (this.#isReady) this.#restart(new DioramaError("crashed", message));
    else this.#giveUp(unavailable(cause));
  }

  #restart(error: DioramaError): void {
    this.#stop();
    this.#next()?.reject(error);
    if (this.#pending.length > 0) this.start();
    this.dispatchEvent(new Event("reset"));
  }

  #giveUp(error: DioramaError): void {
    this.#stop();
    for (const pending of this.#pending.splice(0)) pending.reject(error);
  }

  #stop(): void {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
    }
    clearInterval(this.#watchdog);
    this.#worker = undefined;
    this.#isReady = false;
    this.#sent = new WeakMap();
    this.#watchdog = 0;
  }
}
