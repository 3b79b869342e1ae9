// The typed call for a route. Its start and goal travel as numbers. Its other options are read once,
// into one of the module's slots, and all routes that have the same then share them.

import type { Found } from "./answer.js";
import type { History } from "./history.js";
import { ready } from "./kept.js";
import { isRecord, optionTable, request, Writer } from "./request.js";

/** As in `typed.rs`. */
const SLOTS = 64;
const NO_FLOOR = -1;
const NO_CELL = -2;

interface Prepared {
  slot: number;
  query: Uint8Array;
  measure: string;
  notes: string[];
}

let nextSlot = 0;

/** One cell, as a typed call takes it. */
export class End {
  x = 0;
  y = 0;
  floor = NO_CELL;

  /** Whether the place is a cell of whole numbers, with a floor just if the world has floors. */
  read(place: unknown, hasFloors: boolean): boolean {
    let x, y, floor;
    if (Array.isArray(place)) {
      if (place.length === (hasFloors ? 3 : 2)) [x, y, floor] = [place[0], place[1], place[2]];
    } else if (typeof place === "object" && place !== null) {
      ({ x, y, floor } = place as Record<string, unknown>);
    }
    const isCell = isWhole(x) && isWhole(y) && (hasFloors ? isWhole(floor) && floor >= 0 : typeof floor !== "number" && typeof floor !== "string");
    this.x = isCell ? (x as number) : 0;
    this.y = isCell ? (y as number) : 0;
    this.floor = isCell ? (hasFloors ? (floor as number) : NO_FLOOR) : NO_CELL;
    return isCell;
  }
}

const isWhole = (value: unknown): value is number => typeof value === "number" && value === (value | 0);

/** The routes of one world, for as long as its rules stay the same. */
export class Router {
  readonly #prepared = new Map<string, Prepared>();

  constructor(private readonly history: History) {}

  route(given: object): [found: Found, notes: string[]] {
    const options = (isRecord(given) ? given : optionTable(given)) as Record<string, unknown>;
    const hasFloors = this.history.outline.floors.length > 0;
    const [start, goal] = [new End(), new End()];
    const key = keyOf(options, start.read(options.start, hasFloors), goal.read(options.goal, hasFloors), hasFloors);
    const instance = ready();
    const cached = key === undefined ? undefined : this.#prepared.get(key);
    const { slot, query, measure, notes } = cached && instance.slots[cached.slot] === cached ? cached : this.#prepare(key, options, hasFloors);
    instance.run("route", this.history.world.handleIn(instance), slot, start.x, start.y, start.floor, goal.x, goal.y, goal.floor);
    if (!instance.proven) return [instance.value as Found, notes];
    const { effort, time, cells, finding } = instance.proven;
    const known =
      cells.length > 0
        ? { status: "optimal", stopped: null, bound: null, measure, effort, time, cells }
        : { status: "unreachable", stopped: null, bound: null, measure, effort: null, time: null, cells };
    return [[query, finding, known], notes];
  }

  #prepare(key: string | undefined, options: object, hasFloors: boolean): Prepared {
    const slot = (nextSlot = (nextSlot + 1) % SLOTS);
    const [[query, measure], notes] = request<[Uint8Array, string]>("route", { world: this.history.world, options }, hasFloors, slot);
    const prepared = (ready().slots[slot] = { slot, query, measure, notes });
    if (this.#prepared.size >= SLOTS) this.#prepared.clear();
    if (key !== undefined) this.#prepared.set(key, prepared);
    return prepared;
  }
}

/** Tells apart all options but the ends that are cells. Those with a typed array or a plan have no key. */
function keyOf(options: Record<string, unknown>, hasStart: boolean, hasGoal: boolean, hasFloors: boolean): string | undefined {
  let key = hasStart ? (hasGoal ? "both" : "start") : hasGoal ? "goal" : "none";
  for (const name in options) {
    const value = options[name];
    if ((name === "start" && hasStart) || (name === "goal" && hasGoal) || value === undefined) continue;
    if (name === "after" || value === null) return undefined;
    if (typeof value === "string") {
      key += `,${name}"${value.length}"${value}`;
    } else {
      const writer = new Writer(hasFloors);
      key += `,${name}:${writer.option(name, value)}`;
      if (writer.parts.length) return undefined;
    }
  }
  return key;
}
