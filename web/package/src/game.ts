// Batches of routes, and searches that go on from frame to frame.

import type { Found } from "./answer.js";
import { type Field, fieldOf, Route, type SparseField } from "./answers.js";
import type { Status } from "./generated/choices.js";
import type { History, Moment } from "./history.js";
import { Kept, ready } from "./kept.js";
import { call, describe, Part } from "./request.js";
import { End } from "./routing.js";
import type { Cells, OneCell } from "./types.js";

/** @internal */
export interface Batch extends Pick<Routes, "times" | "efforts" | "next"> {
  /** The position of each route's status in `names`. */
  statuses: Uint8Array;
  names: Status[];
  query: Uint8Array;
  findings: Uint8Array;
  offsets: Int32Array;
}

/** @internal */
export function cellsPart(key: string, given: unknown, hasFloors: boolean): Part {
  if (given instanceof Int32Array) return new Part("cells", [given], [given.length]);
  const end = new End();
  const cells = end.read(given, hasFloors) || !Array.isArray(given) ? [given] : given;
  const numbers = cells.flatMap((cell) => {
    if (!end.read(cell, hasFloors)) throw new TypeError(`\`${key}\` must hold cells as [x, y${hasFloors ? ", floor" : ""}], not ${describe(cell)}`);
    return hasFloors ? [end.x, end.y, end.floor] : [end.x, end.y];
  });
  return cellsPart(key, Int32Array.from(numbers), hasFloors);
}

/** One cell, which stands for all, or a cell for each route. */
export type Ends = OneCell | readonly OneCell[] | Cells;

/** The answer of `World.routes`: a route for each start and goal, in their order. */
export class Routes implements Iterable<Route> {
  readonly length: number;
  /** The time of each, or `Infinity` where there is no plan. */
  readonly times: Float64Array;
  /** The same for efforts. */
  readonly efforts: Float64Array;
  /** The first cell that each goes to, or its start if it goes nowhere or has no plan. */
  readonly next: Cells;
  /** What looks like a slip in the query, such as a misspelt item. */
  readonly notes: readonly string[];
  readonly #moment: Moment;
  readonly #batch: Batch;

  /** @internal */
  constructor(moment: Moment, batch: Batch, notes: string[]) {
    ({ times: this.times, efforts: this.efforts, next: this.next } = batch);
    this.length = batch.times.length;
    this.notes = notes;
    this.#moment = moment;
    this.#batch = batch;
  }

  /** What is proven of each. */
  get statuses(): Status[] {
    return Array.from(this.#batch.statuses, (position) => this.#batch.names[position]);
  }

  /** The whole route at a position, which counts from the end if it is negative. */
  at(position: number): Route | undefined {
    if (!Number.isInteger(position)) throw new TypeError(`a position is a whole number, not ${describe(position)}`);
    const index = position < 0 ? position + this.length : position;
    if (index < 0 || index >= this.length) return undefined;
    const { query, findings, offsets } = this.#batch;
    const answer = this.#moment.part(query, findings.subarray(offsets[index], offsets[index + 1]));
    return new Route(this.#moment, call("same", { answer }), this.notes);
  }

  *[Symbol.iterator](): Iterator<Route> {
    for (let position = 0; position < this.length; position++) yield this.at(position) as Route;
  }
}

/** A search that is worked on a slice at a time, on its world as that is at each slice. */
export abstract class Search {
  /** Whether the latest slice gave the final answer. */
  done = false;
  readonly #history: History;
  readonly #begin: () => number;
  #kept: Kept;
  /** Which stay of its world in the module it began in. */
  #stay = 0;
  #steps = 0;

  /** @internal `begin` makes it in the module, and `cells` is about how large it is there. */
  constructor(history: History, begin: () => number, cells: number) {
    this.#history = history;
    this.#begin = begin;
    this.#kept = this.#keep(cells);
  }

  /** @internal */
  protected slice<T>(steps: number): [Moment, T] {
    if (typeof steps !== "number") throw new TypeError(`\`steps\` must be a number, not ${describe(steps)}`);
    const instance = ready();
    let due = steps;
    if (!this.#kept.isInModule || !this.#history.world.isInModule || this.#stay !== this.#history.world.stay) {
      // It has been moved out, and catches up. Otherwise it might never end.
      this.#kept.forget();
      this.#kept = this.#keep(this.#kept.cells);
      if (steps >= 0) due += this.#steps;
    }
    this.#history.world.handleIn(instance);
    const values = { search: this.#kept.handleIn(instance), steps: due < Number.MAX_SAFE_INTEGER || Number.isNaN(due) ? Math.floor(due) : undefined };
    const [done, known] = call<[boolean, T]>("advance", values);
    this.done = done;
    this.#steps = done ? Infinity : (this.#steps === Infinity ? 0 : this.#steps) + steps;
    return [this.#history.now(), known];
  }

  #keep(cells: number): Kept {
    const kept = new Kept(this.#begin(), cells, false);
    kept.ownedBy(this);
    this.#stay = this.#history.world.stay;
    return kept;
  }
}

/** What `World.routeSearch` gives. */
export class RouteSearch extends Search {
  /** The cells of the best that is known: a valid plan that ends as near to the goal as any so far. It may be empty. */
  partial: Cells = new Int32Array();

  /** Works for about so many steps. Until the search is `done` the route is `"unknown"`, and then it is that of one call. */
  advance(steps: number): Route {
    const [moment, [found, partial]] = this.slice<[Found, Cells]>(steps);
    this.partial = partial;
    return new Route(moment, found);
  }
}

type Layers = [values: Float64Array, flow: Int8Array | null, allocation: Int32Array | null];

/** What `World.fieldSearch` gives. Its arrays are those of a field, and each slice updates them in place. */
export class FieldSearch<F extends Field | SparseField = Field> extends Search {
  /** Until the search is `done`, only the cells that are settled have their values. */
  values: Float64Array = new Float64Array();
  flow: Int8Array | undefined;
  allocation: Int32Array | undefined;
  /** The cells that the latest slice changed, or `undefined` if any may have changed. */
  changed: Cells | undefined;
  #latest: [Moment, Found] | undefined;

  /** Works for about so many steps. After an edit, it repairs what that has changed. */
  advance(steps: number): this {
    const [moment, [found, changed, ...layers]] = this.slice<[Found, Cells | null, ...Layers]>(steps);
    this.#latest = [moment, found];
    this.changed = changed ?? undefined;
    if (changed) {
      this.#patch(moment, changed, layers);
    } else {
      const { cells, values, flow, allocation } = found[2];
      const whole = cells ? ([values, flow, allocation] as Layers) : layers;
      this.values = refill(this.values, whole[0]);
      this.flow = whole[1] ? refill(this.flow, whole[1]) : undefined;
      this.allocation = whole[2] ? refill(this.allocation, whole[2]) : undefined;
    }
    return this;
  }

  /** Brings it up to date with the world, however long that takes. */
  repair(): this {
    return this.advance(Infinity);
  }

  /** The answer of the latest slice, which later ones do not change. It is a copy. */
  get field(): F | undefined {
    if (!this.#latest) return undefined;
    const [moment, [query, finding, known]] = this.#latest;
    const values = known.status === "optimal" || known.cells ? this.values.slice() : this.values.map(() => NaN);
    return fieldOf(moment, [query, finding, { ...known, values, flow: this.flow?.slice() ?? null, allocation: this.allocation?.slice() ?? null }]) as F;
  }

  #patch({ outline: { width, height, floors } }: Moment, cells: Cells, [values, flow, allocation]: Layers): void {
    const stride = floors.length ? 3 : 2;
    for (let entry = 0, at = 0; at < cells.length; entry++, at += stride) {
      const index = ((stride === 3 ? cells[at + 2] : 0) * height + cells[at + 1]) * width + cells[at];
      this.values[index] = values[entry];
      if (this.allocation && allocation) this.allocation[index] = allocation[entry];
      if (this.flow && flow) {
        this.flow[2 * index] = flow[2 * entry];
        this.flow[2 * index + 1] = flow[2 * entry + 1];
      }
    }
  }
}

/** Keeps the array that a caller may hold, unless its length changes. */
function refill<T extends Float64Array | Int8Array | Int32Array>(old: T | undefined, latest: T): T {
  if (old?.length !== latest.length) return latest;
  old.set(latest);
  return old;
}
