// The answers that are plans or networks.

import { Answer, type Found } from "./answer.js";
import { request } from "./instance.js";
import { listCells } from "./options.js";
import type { Action, Cell, Cells, Change, Use } from "./types.js";
import type { Version } from "./version.js";
import { Explainable } from "./why-not.js";

/** The answer of `World.route`. Where there is no plan, it has no measures, cells or actions. */
export class Route extends Explainable {
  /** The sum of the effort of its uses. */
  readonly effort: number | undefined;
  readonly time: number | undefined;
  /** The measure that was minimized first. With `costOnly` the other is not known. */
  readonly cost: number | undefined;
  /** The cells stood on, in order from the start. */
  readonly cells: Cells;

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    this.effort = found.value.effort ?? undefined;
    this.time = found.value.time ?? undefined;
    this.cost = this[found.value.measure];
    this.cells = new Int32Array(found.arrays[1]);
  }

  /** Whether there is a plan. */
  get found(): boolean {
    return this.cost !== undefined;
  }

  /** The same as `cells`, with an array for each. */
  get path(): readonly Cell[] {
    return this.once("path", () => listCells(this.cells, this.version.summary));
  }

  get start(): Cell | undefined {
    return this.path.at(0);
  }

  get end(): Cell | undefined {
    return this.path.at(-1);
  }

  /** What the traveller does, in order. */
  get actions(): readonly Action[] {
    return this.once("actions", () => {
      const { start, actions = [] } = this.json<{ start: Cell; actions?: Action[] }>();
      let here = start;
      return actions.map((action) => {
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
    return this.once("changes", () => this.report<Change[]>({ as: "changes" }).value);
  }

  /** With `nearest: true` and a goal that is unreachable, the route that ends nearest to it. */
  get nearest(): Route | undefined {
    return this.once("nearest", () => innerRoute(this, 0));
  }
}

/** @internal One of the plans that an answer holds. */
export function innerRoute({ version, record }: Answer, index: number): Route | undefined {
  const found = version.call(request({ op: "report", as: "inner", index }, record));
  return found.value ? new Route(version, found as Found) : undefined;
}

/** The answer of `World.tradeoffs`. */
export class Tradeoffs extends Explainable {
  /**
   * A route for each pair of effort and time that no plan beats, by rising effort. If the status
   * is `"feasible"`, they may be beaten or incomplete.
   */
  get plans(): readonly Route[] {
    return this.once("plans", () => {
      const plans: Route[] = [];
      for (let plan; (plan = innerRoute(this, plans.length)); ) plans.push(plan);
      return plans;
    });
  }
}

/** The answer of `World.connect`. Where there is no network, it has no measures, cells or uses. */
export class Connection extends Answer {
  readonly effort: number | undefined;
  readonly time: number | undefined;
  /** The measure that was minimized. With `costOnly` the other is not known. */
  readonly cost: number | undefined;
  /** The cells of the network and of `join`, in reading order. */
  readonly cells: Cells;

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    this.effort = found.value.effort ?? undefined;
    this.time = found.value.time ?? undefined;
    this.cost = this[found.value.measure];
    this.cells = new Int32Array(found.arrays[1]);
  }

  /** Whether there is a network. */
  get found(): boolean {
    return this.cost !== undefined;
  }

  /** The uses of tools, in an order in which they can be made. */
  get uses(): readonly Use[] {
    return this.json<{ uses?: Use[] }>().uses ?? [];
  }

  /** Each cell that its uses change, in order. */
  get changes(): readonly Change[] {
    return this.once("changes", () => this.report<Change[]>({ as: "changes" }).value);
  }

  /** With `stepTime: "mean"`, the steps of its tree. */
  get edges(): readonly [Cell, Cell][] {
    return this.json<{ edges?: [Cell, Cell][] }>().edges ?? [];
  }

  /** When it is unreachable, the parts that are cut off, each with a cell of every group in it. */
  get parts(): readonly Cell[][] {
    return this.json<{ parts?: Cell[][] }>().parts ?? [];
  }
}
