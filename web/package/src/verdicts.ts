// Soft-locks and seals.

import { Answer, type Found, packCells, type Run, unpackRuns } from "./answer.js";
import { innerRoute, type Route } from "./plans.js";
import type { Cell, Cells } from "./types.js";
import type { Version } from "./version.js";
import { Explainable } from "./why-not.js";

/** The answer of `World.softlock`: `"safe"`, `"stuck"`, `"unreachable"` or `"unknown"`. */
export class Softlock extends Explainable {
  /** When the status is `"stuck"`, a plan whose last action is the mistake, or else whose start is. */
  get witness(): Route | undefined {
    return this.once("witness", () => innerRoute(this, 0));
  }

  /** If being stuck depends on the cell alone, the cells within reach from which there is no way back. */
  get traps(): Cells | undefined {
    const runs = this.json<{ trap_runs?: Run[] }>().trap_runs;
    return this.once("traps", () => runs && unpackRuns(runs));
  }
}

interface SealJson {
  walls?: Cell[];
  enclosed_runs?: Run[];
  chokepoints?: Cell[];
  certificate?: { amount: number; cells: Cell[] }[];
}

/** The answer of `World.seal`: `"optimal"`, `"impossible"` or `"unknown"`. */
export class Seal extends Answer {
  /** The number of walls. */
  readonly effort: number | undefined;
  /** The sum of the times of their cells. */
  readonly time: number | undefined;

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    this.effort = found.value.effort ?? undefined;
    this.time = found.value.time ?? undefined;
  }

  /** In reading order. */
  get walls(): Cells {
    return this.once("walls", () => packCells(this.json<SealJson>().walls ?? []));
  }

  /** The cells from which the goal can still be reached. */
  get enclosed(): Cells {
    return this.once("enclosed", () => unpackRuns(this.json<SealJson>().enclosed_runs ?? []));
  }

  /** With `chokepoints: true`, each site that seals on its own. */
  get chokepoints(): Cells | undefined {
    const { chokepoints } = this.json<SealJson>();
    return this.once("chokepoints", () => chokepoints && packCells(chokepoints));
  }

  /** With `certificate: true`, the routes that prove that no seal is cheaper. */
  get certificate(): readonly { amount: number; cells: Cell[] }[] | undefined {
    return this.json<SealJson>().certificate;
  }

  /** When the status is `"impossible"`, a plan that gets through with a wall on every site. */
  get breach(): Route | undefined {
    return this.once("breach", () => innerRoute(this, 0));
  }
}
