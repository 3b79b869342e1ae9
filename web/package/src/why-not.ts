import { Answer, type Found, type Run, unpackRuns } from "./answer.js";
import { request } from "./instance.js";
import { plainOptions } from "./options.js";
import type { Cell, Cells, Limits, Remedy, Shortage } from "./types.js";
import type { Version } from "./version.js";

interface ReasonsJson {
  text: string[];
  remedies: { changes: { setting: string; name?: string; value: number }[]; least: boolean }[];
  shortages: Shortage[];
  missed_stop?: number;
  missed_visits?: Cell[];
  conflicting_visits?: Cell[];
  locked_links?: string[];
  barriers: { terrain: string; cells: Cell[] }[];
  complete: boolean;
  reached_runs: Run[];
}

/** Why there is no route. That is proven, but if a limit `stopped` the search, reasons may be missing. */
export class WhyNot extends Answer {
  /** The reasons as sentences for people. */
  readonly text: readonly string[];
  /** Whether `reached` is proven to lack no cell. */
  readonly complete: boolean;
  /** What lies between the cells within reach and the stop or goal. */
  readonly barriers: readonly { terrain: string; cells: Cell[] }[];
  /** The items that those barriers call for. */
  readonly shortages: readonly Shortage[];
  /** Ways to make the level solvable. Each is enough by itself. */
  readonly remedies: readonly Remedy[];
  /** The position in `via` of the first stop that no plan makes. */
  readonly missedStop: number | undefined;
  /** The cells of `visit` that no plan stands on. */
  readonly missedVisits: readonly Cell[];
  /** If each cell of `visit` is within reach, a few that no plan collects together. */
  readonly conflictingVisits: readonly Cell[];
  /** The links on the way that need an item which cannot be had. */
  readonly lockedLinks: readonly string[];
  readonly #reached: Run[];

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    const reasons = this.json<{ why_not: ReasonsJson }>().why_not;
    this.text = reasons.text;
    this.complete = reasons.complete;
    this.barriers = reasons.barriers;
    this.shortages = reasons.shortages;
    this.remedies = reasons.remedies.map(remedy);
    this.missedStop = reasons.missed_stop;
    this.missedVisits = reasons.missed_visits ?? [];
    this.conflictingVisits = reasons.conflicting_visits ?? [];
    this.lockedLinks = reasons.locked_links ?? [];
    this.#reached = reasons.reached_runs;
  }

  /** The cells that some plan can stand on, in reading order. */
  get reached(): Cells {
    return this.once("reached", () => unpackRuns(this.#reached));
  }
}

function remedy({ changes, least }: ReasonsJson["remedies"][number]): Remedy {
  const of = (key: string) => changes.filter(({ setting }) => setting === key);
  const table = (key: string) => Object.fromEntries(of(key).map(({ name = "", value }) => [name, value]));
  const [maxEffort, maxTime] = [of("max_effort").at(0)?.value, of("max_time").at(0)?.value];
  return { limit: table("limit"), holding: table("holding"), maxEffort, maxTime, least };
}

/** An answer that may prove a goal out of reach. */
export abstract class Explainable extends Answer {
  /** Searches for the reasons, if the status is `"unreachable"` or `"stuck"`. */
  whyNot(limits: Limits = {}): WhyNot | undefined {
    const found = this.version.call(request({ op: "explain", options: plainOptions(limits) }, this.record));
    return found.value ? new WhyNot(this.version, found as Found) : undefined;
  }
}
