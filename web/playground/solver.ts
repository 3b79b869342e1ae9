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
  solved(outcome: Outcome, level: Level): void;
  /** There is no level if the scenario could not be read. */
  failed(fault: Fault, level?: Level): void;
  cancelled(): void;
  idle(): void;
}

export class Solver {
  /** Of the latest work. */
  state: "searching" | "answered" | "cancelled" | "faulty" = "searching";
  #next: Work | undefined;
  #isRunning = false;
  #isSlow = false;
  /** Whether the running search is for a map that is no longer open. */
  #isObsolete = false;

  constructor(
    private readonly remote: Remote,
    private readonly observer: Observer,
  ) {}

  /** While a map is edited, the answers in between are shown. Those for another map are not. */
  solve(work: Work, isOtherMap = false): void {
    [this.#next, this.state] = [work, "searching"];
    this.#isObsolete ||= isOtherMap;
    if (this.#isSlow) this.remote.cancel();
    if (!this.#isRunning) void this.#drain();
  }

  async #drain(): Promise<void> {
    this.#isRunning = true;
    for (let work; (work = this.#next); ) {
      [this.#next, this.#isObsolete] = [undefined, false];
      await this.#run(work);
    }
    this.#isRunning = false;
    this.observer.idle();
  }

  async #run(work: Work): Promise<void> {
    const { remote } = this;
    const observer = () => (this.#isObsolete ? undefined : this.observer);
    const settle = (state: Solver["state"]) => (this.state = this.#next ? "searching" : state);
    let level: Level | undefined;
    let outcome: Outcome | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const opened = (level = await remote.run("open", work));
      observer()?.opened(opened, work);
      timer = setTimeout(() => {
        this.#isSlow = true;
        if (!outcome) observer()?.slow(opened);
        if (this.#next) remote.cancel();
      }, PATIENCE);
      outcome = await remote.run("solve", work.question);
      settle("answered");
      observer()?.solved(outcome, opened);
      if (["unreachable", "stuck"].includes(outcome.status) && !this.#next) {
        const explained = await remote.run("explain");
        observer()?.solved(explained, opened);
      }
    } catch (fault) {
      settle(fault === CANCELLED ? "cancelled" : "faulty");
      if (fault !== CANCELLED) observer()?.failed(fault as Fault, level);
      else if (!this.#next) observer()?.cancelled();
    } finally {
      clearTimeout(timer);
      this.#isSlow = false;
    }
  }
}
