// Keeps the answer in step with the work: one search at a time, and always for the latest work.

import type { Fault, Level, Outcome } from "./protocol.js";
import { CANCELLED, type Remote } from "./remote.js";
import type { Work } from "./work.js";

/** After so many milliseconds a search is slow: it is shown as one, and newer work ends it. */
const PATIENCE = 250;

export interface Observer {
  /** The scenario was read, and its search begins. */
  opened(level: Level, work: Work): void;
  /** There is no answer yet. */
  slow(level: Level): void;
  /** Its reasons may follow in a second call. */
  solved(outcome: Outcome): void;
  /** There is no level if the scenario could not be read. */
  failed(fault: Fault, level?: Level): void;
  cancelled(): void;
  idle(): void;
}

export class Solver {
  #next: Work | undefined;
  #running: Promise<void> | undefined;
  #isSlow = false;

  constructor(
    private readonly remote: Remote,
    private readonly observer: Observer,
  ) {}

  /** It is fulfilled when no work is left. */
  solve(work: Work): Promise<void> {
    this.#next = work;
    if (this.#isSlow) this.remote.cancel();
    return (this.#running ??= this.#drain());
  }

  async #drain(): Promise<void> {
    for (let work; (work = this.#next); ) {
      this.#next = undefined;
      await this.#run(work);
    }
    this.#running = undefined;
    this.observer.idle();
  }

  async #run(work: Work): Promise<void> {
    const { remote, observer } = this;
    let level: Level | undefined;
    let outcome: Outcome | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const opened = (level = await remote.run("open", work));
      observer.opened(opened, work);
      timer = setTimeout(() => {
        this.#isSlow = true;
        if (!outcome) observer.slow(opened);
        if (this.#next) remote.cancel();
      }, PATIENCE);
      observer.solved((outcome = await remote.run("solve", work.question)));
      if (["unreachable", "stuck"].includes(outcome.status) && !this.#next) observer.solved(await remote.run("explain"));
    } catch (fault) {
      if (fault !== CANCELLED) observer.failed(fault as Fault, level);
      else if (!this.#next && !outcome) observer.cancelled();
    } finally {
      clearTimeout(timer);
      this.#isSlow = false;
    }
  }
}
