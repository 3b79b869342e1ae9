// What each answer has beside the members that are generated from its JSON.

import type { Answer, Found } from "./answer.js";
import type { Measure } from "./generated/choices.js";
import * as generated from "./generated/members.js";
import type { Limits } from "./generated/options.js";
import type { Moment } from "./history.js";
import type { Action, Cell, Cells, Change, OneCell, Remedy, Use } from "./types.js";

/** The routes that an answer holds. */
const routesIn = (answer: Answer) => answer.tell<Found[]>("routes").map((found) => new Route(answer.moment, found));

function explain(answer: Answer, options: Limits): WhyNot | undefined {
  const found = answer.tell<Found>("explain", { options });
  return found[2].has_reasons ? new WhyNot(answer.moment, found) : undefined;
}

/** The answer of `World.route`. Where there is no plan, it has no measures, cells or actions. */
export class Route extends generated.RouteMembers {
  /** The measure that was minimized first. With `costOnly` the other is not known. */
  get cost(): number | undefined {
    return this[this.member<Measure>("measure")];
  }

  /** Whether there is a plan. */
  get found(): boolean {
    return this.cost !== undefined;
  }

  /** The cells stood on, in order from the start. */
  get cells(): Cells {
    return this.array("cells");
  }

  /** The same as `cells`, with an array for each. */
  get path(): readonly Cell[] {
    return this.once("path", () => this.listed(this.cells));
  }

  get start(): Cell | undefined {
    return this.path.at(0);
  }

  get end(): Cell | undefined {
    return this.path.at(-1);
  }

  /** The plan as Sokoban's letters `lurd`, in capitals where a block is pushed. */
  toLurd(): string | undefined {
    return this.tell<string | null>("lurd") ?? undefined;
  }

  /** What the traveller does, in order. */
  get actions(): readonly Action[] {
    return this.once("actions", () => {
      let here = this.start as Cell;
      return (this.tell<Action[] | null>("member", { name: "actions" }) ?? []).map((action) => {
        if ("use" in action) return { ...action, from: here };
        here = "move" in action ? action.move : "to" in action ? action.to : here;
        return action;
      });
    });
  }

  /** The actions that use a tool. */
  get uses(): readonly Use[] {
    return this.actions.filter((action) => "use" in action);
  }

  /** Each cell that its uses change, in order. */
  get changes(): readonly Change[] {
    return this.once("changes", () => (this.uses.length ? this.tell("changes") : []));
  }

  /** With `nearest: true` and a goal that is unreachable, the route that ends nearest to it. */
  get nearest(): Route | undefined {
    return this.once("nearest", () => routesIn(this).at(0));
  }

  /** Searches for the reasons, if the status is `"unreachable"`. */
  whyNot(limits: Limits = {}): WhyNot | undefined {
    return explain(this, limits);
  }
}

/** The answer of `World.tradeoffs`. */
export class Tradeoffs extends generated.TradeoffsMembers {
  /** A route for each pair of effort and time that no plan beats, by rising effort. If the status is `"feasible"`, they may be beaten or incomplete. */
  get plans(): readonly Route[] {
    return this.once("plans", () => routesIn(this));
  }

  /** Searches for the reasons, if the status is `"unreachable"`. */
  whyNot(limits: Limits = {}): WhyNot | undefined {
    return explain(this, limits);
  }
}

/** What every field has. Its arrays have an entry for each cell of the map, or if it is sparse for each of its `cells`. */
export abstract class AnyField extends generated.FieldMembers {
  readonly width = this.moment.outline.width;
  readonly height = this.moment.outline.height;
  readonly measure: Measure = this.member("measure");
  /** `Infinity` where there is no plan. If a limit stopped the search, every value is `NaN`. */
  readonly values: Float64Array = this.array("values");
  /**
   * With `flow: true`, two numbers for each cell: the `dx` and `dy` of a best plan's first step.
   * Both are 0 on a goal, where there is no plan, and where one of `flowLinks` comes first.
   */
  readonly flow: Int8Array | undefined = this.array("flow");
  /** With `flow: true`, each cell from which a best plan takes a link first. */
  readonly flowLinks: readonly { from: Cell; link: string; to: Cell }[] = this.member("flow_links") ?? [];
  /** With `allocation: true`, each cell's nearest source as a position in `sources`, or else -1. */
  readonly allocation: Int32Array | undefined = this.array("allocation");
  readonly sources: readonly Cell[] = this.listed(this.array("sources"));

  /** The value of a cell, or `undefined` off the map. */
  at(x: number, y: number, floor = 0): number | undefined {
    const isWhole = Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(floor);
    if (!isWhole) throw new TypeError(`a cell has whole numbers, not [${x}, ${y}, ${floor}]`);
    const isOnMap = x >= 0 && x < this.width && y >= 0 && y < this.height && floor >= 0 && floor < (this.moment.outline.floors.length || 1);
    return isOnMap ? this.valueOnMap(x, y, floor) : undefined;
  }

  /** The route that gives a cell its value. */
  route(cell: OneCell | Cells, limits: Limits = {}): Route {
    return new Route(this.moment, this.tell("field_route", { cell: ArrayBuffer.isView(cell) ? Array.from(cell as Cells) : cell, options: limits }));
  }

  /** @internal */
  protected abstract valueOnMap(x: number, y: number, floor: number): number;
}

/** The answer of `World.field`. Its arrays have cell `[x, y]` at `y * width + x`, floor after floor. */
export class Field extends AnyField {
  /** @internal */
  protected valueOnMap(x: number, y: number, floor: number): number {
    return this.values[(floor * this.height + y) * this.width + x];
  }
}

/** The answer of `World.field` with `sparse: true`. It costs what it reaches, whatever the size of the map. */
export class SparseField extends AnyField {
  /** The cells that have a value, in reading order. If a limit stopped the search, there are none. */
  readonly cells: Cells = this.array("cells");

  /** @internal */
  protected valueOnMap(x: number, y: number, floor: number): number {
    const index = (cell: Cell) => ((cell[2] ?? 0) * this.height + cell[1]) * this.width + cell[0];
    const values = this.once("by index", () => new Map(this.listed(this.cells).map((cell, entry) => [index(cell), this.values[entry]])));
    return values.get(index([x, y, floor])) ?? (this.status === "optimal" ? Infinity : NaN);
  }
}

/** @internal */
export const fieldOf = (moment: Moment, found: Found, notes?: string[]): Field | SparseField => new (found[2].cells ? SparseField : Field)(moment, found, notes);

/** The answer of `World.matrix`. */
export class Matrix extends generated.MatrixMembers {
  readonly measure: Measure = this.member("measure");
  /** At `from * points.length + to`, the measure of the best plan between two points, or `Infinity`. If a limit stopped the search, each is `NaN`. */
  readonly values: Float64Array = this.array("values");
}

/** The answer of `World.connect`. Where there is no network, it has no measures, cells or uses. */
export class Connection extends generated.ConnectionMembers {
  /** The measure that was minimized. With `costOnly` the other is not known. */
  get cost(): number | undefined {
    return this[this.member<Measure>("measure")];
  }

  /** Whether there is a network. */
  get found(): boolean {
    return this.cost !== undefined;
  }

  /** The cells of the network and of `join`, in reading order. */
  get cells(): Cells {
    return this.array("cells");
  }

  /** The uses of tools, in an order in which they can be made. */
  get uses(): readonly Use[] {
    return this.member("uses") ?? [];
  }

  /** Each cell that its uses change, in order. */
  get changes(): readonly Change[] {
    return this.once("changes", () => this.tell("changes"));
  }

  /** With `stepTime: "mean"`, the steps of its tree. */
  get edges(): readonly [Cell, Cell][] {
    return this.member("edges") ?? [];
  }
}

/** The answer of `World.softlock`: `"safe"`, `"stuck"`, `"unreachable"` or `"unknown"`. */
export class Softlock extends generated.SoftlockMembers {
  /** When the status is `"stuck"`, a plan whose last action is the mistake, or else whose start is. */
  get witness(): Route | undefined {
    return this.once("witness", () => routesIn(this).at(0));
  }

  /** If being stuck depends on the cell alone, the cells within reach from which there is no way back. */
  get traps(): Cells | undefined {
    return this.trapCount === undefined ? undefined : this.array("cells");
  }

  /** Searches for the reasons, if the status is `"unreachable"` or `"stuck"`. */
  whyNot(limits: Limits = {}): WhyNot | undefined {
    return explain(this, limits);
  }
}

/** The answer of `World.seal`: `"optimal"`, `"impossible"` or `"unknown"`. */
export class Seal extends generated.SealMembers {
  /** The cells to build on, in reading order. */
  get walls(): Cells {
    return this.array("cells");
  }

  /** The cells from which the goal can still be reached. */
  get enclosed(): Cells {
    return this.array("enclosed");
  }

  /** With `chokepoints: true`, each site that seals on its own. */
  get chokepoints(): Cells | undefined {
    return this.array("chokepoints");
  }

  /** When the status is `"impossible"`, a plan that gets through with a wall on every site. */
  get breach(): Route | undefined {
    return this.once("breach", () => routesIn(this).at(0));
  }
}

/** Why there is no route. That is proven, but if a limit `stopped` the search, reasons may be missing. */
export class WhyNot extends generated.WhyNotMembers {
  /** Ways to make the level solvable. Each is enough by itself. */
  get remedies(): readonly Remedy[] {
    return this.member<{ changes: { setting: string; name?: string; value: number }[]; least: boolean }[]>("remedies", true).map(({ changes, least }) => {
      const of = (key: string) => changes.filter(({ setting }) => setting === key);
      const table = (key: string) => Object.fromEntries(of(key).map(({ name = "", value }) => [name, value]));
      return { limit: table("limit"), holding: table("holding"), maxEffort: of("max_effort").at(0)?.value, maxTime: of("max_time").at(0)?.value, least };
    });
  }

  /** The cells that some plan can stand on, in reading order. */
  get reached(): Cells {
    return this.array("reached");
  }
}
