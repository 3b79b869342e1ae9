// A worker, as the page sees it.

import type { Fault, Jobs, Message, Response } from "./protocol.js";

/** The worker's script, which the build puts in. */
declare const WORKER_SOURCE: string;

const SCRIPT = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** What a job is rejected with when it is cancelled. */
export const CANCELLED: Fault = { message: "cancelled" };

export class Remote {
  #worker: Worker | undefined;
  readonly #waiting = new Map<number, { resolve(result: never): void; reject(fault: Fault): void }>();
  #lastId = 0;

  constructor(private readonly wasm: WebAssembly.Module) {}

  /** It is rejected with a {@link Fault}. */
  run<Job extends keyof Jobs>(job: Job, ...[argument]: Parameters<Jobs[Job]>): ReturnType<Jobs[Job]> {
    const worker = this.#worker ?? this.#start();
    const id = ++this.#lastId;
    worker.postMessage({ id, job, argument } satisfies Message);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject })) as ReturnType<Jobs[Job]>;
  }

  /** A search never yields, so only the end of its worker stops it. The next job starts another. */
  cancel(fault = CANCELLED): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#waiting.values()) job.reject(fault);
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = (this.#worker = new Worker(SCRIPT));
    worker.onerror = ({ message }) => this.cancel({ message: `the planner could not run: ${message}` });
    worker.onmessage = ({ data }: MessageEvent<Response>) => {
      const job = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("fault" in data) job?.reject(data.fault);
      else job?.resolve(data.result as never);
    };
    this.run("load", this.wasm).catch((fault: Fault) => fault === CANCELLED || this.cancel(fault));
    return worker;
  }
}
