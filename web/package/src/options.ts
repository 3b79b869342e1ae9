// Turns what callers pass into plain JSON. The module then checks it, and names what is wrong.

import type { Cell, Cells, Named, PlanLike } from "./types.js";
import type { Summary } from "./version.js";

/** The size of a world, which gives a typed array its meaning. */
type Shape = Pick<Summary, "width" | "height" | "floors" | "floorSizes">;

/** It also ends the descent into an array that holds itself. */
const DEEPEST = 64;
const NAMED_RULES = ["terrains", "tools", "links"];

/** A set, a promise or a file has no keys, and so would pass for `{}`. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]";

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return typeof value === "object" && value !== null ? `an instance of ${value.constructor?.name ?? "Object"}` : String(value);
}

function entries(key: string, value: unknown): [string, unknown][] {
  if (value instanceof Map) return Array.from(value as Map<unknown, unknown>, ([name, item]) => [String(name), item]);
  if (!isRecord(value)) throw new TypeError(`\`${key}\` must be an object, not ${describe(value)}`);
  return Object.entries(value);
}

/** Options as an object that can be taken apart, whether they came as one or as a map. */
export const optionTable = <T extends object>(options: T, key = "options"): T => Object.fromEntries(entries(key, options)) as T;

/** The entries of an option in which their order counts. An object puts the keys that are whole numbers first. */
export function ordered<T>(key: string, named: Named<T>): [string, T][] {
  const all = entries(key, named) as [string, T][];
  const numbers = all.filter(([name]) => /^(0|[1-9]\d*)$/.test(name));
  if (!(named instanceof Map) && numbers.length > 0 && numbers.length < all.length) {
    throw new TypeError(`\`${key}\` has "${numbers[0][0]}" among other names, so an object loses their order: give a Map`);
  }
  return all;
}

export function plainOptions(options: unknown, shape?: Shape): Record<string, unknown> {
  const table = (key: string, value: unknown) =>
    Object.fromEntries(entries(key, value).map(([name, item]) => [name, plain(name, item, shape)]));
  const option = (key: string, value: unknown) => {
    if (value === undefined || value === null) return null;
    if (key === "after") return planText(value);
    if (key === "holding") return table(key, value);
    // As pairs they keep their order, which gives terrains their ids.
    if (NAMED_RULES.includes(key)) return entries(key, value).map(([name, rule]) => [name, table(`${key}.${name}`, rule)]);
    return plain(key, value, shape);
  };
  return Object.fromEntries(entries("options", options).map(([key, value]) => [key, option(key, value)]));
}

export function plain(key: string, value: unknown, shape?: Shape, depth = 0): unknown {
  // JSON would turn these into null, which means "not given".
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "function" || typeof value === "symbol" || typeof value === "bigint") {
    throw new TypeError(`\`${key}\` cannot be a ${typeof value}`);
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth === DEEPEST) throw new TypeError(`\`${key}\` is nested more than ${DEEPEST} deep`);
  const inner = (item: unknown) => plain(key, item, shape, depth + 1);
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Set) return Array.from(value, inner);
  if (ArrayBuffer.isView(value)) return placeOfArray(key, value, shape);
  if ("x" in value && "y" in value) {
    const { x, y, floor } = value as Record<string, unknown>;
    // The vectors of some game libraries have a method of that name.
    if (typeof floor === "number" || typeof floor === "string") return [x, y, floor].map(inner);
    if (shape?.floors.length && "z" in value) throw new TypeError(`\`${key}\` has a \`z\`: give a cell's floor as \`floor\``);
    return [x, y].map(inner);
  }
  return Object.fromEntries(entries(key, value).map(([name, item]) => [name, inner(item)]));
}

function placeOfArray(key: string, array: ArrayBufferView, shape: Shape | undefined): unknown {
  if (array instanceof Int32Array) return listCells(array, shape, key);
  const isMask = array instanceof Uint8Array;
  const isSources = key === "source" && (array instanceof Float32Array || array instanceof Float64Array);
  if (!shape || !(isMask || isSources)) {
    const mask = shape ? " or a Uint8Array mask" : "";
    throw new TypeError(`\`${key}\` must be an array, an Int32Array of cells${mask}, not ${describe(array)}`);
  }
  const { width, height, floors, floorSizes } = shape;
  const count = width * height * (floors.length || 1);
  if (array.length !== count) throw new TypeError(`\`${key}\` has ${array.length} values, and the map ${count} cells`);
  const found: unknown[] = [];
  array.forEach((value, index) => {
    if (isMask ? value === 0 : !Number.isFinite(value)) return;
    const [x, row] = [index % width, Math.floor(index / width)];
    const [y, floor] = [row % height, Math.floor(row / height)];
    // An array also covers the padding of a smaller floor.
    if (floors.length && (x >= floorSizes[floor][0] || y >= floorSizes[floor][1])) return;
    const at = floors.length ? [x, y, floor] : [x, y];
    found.push(isMask ? at : { at, value });
  });
  if (isSources && found.length === 0) throw new TypeError("`source` must be finite somewhere");
  // A mask is one place, even where a list is several.
  return isMask && found.length ? [found] : found;
}

export function listCells(cells: Cells, shape: Shape | undefined, key = "cells"): Cell[] {
  const stride = shape?.floors.length ? 3 : 2;
  if (cells.length % stride) throw new TypeError(`\`${key}\` has ${cells.length} numbers, and each cell takes ${stride}`);
  const list: Cell[] = [];
  for (let at = 0; at < cells.length; at += stride) {
    list.push(stride === 2 ? [cells[at], cells[at + 1]] : [cells[at], cells[at + 1], cells[at + 2]]);
  }
  return list;
}

export function planText(plan: PlanLike): string {
  if (typeof plan !== "string" && !isRecord(plan)) {
    throw new TypeError(`a plan must be an answer or its JSON, not ${describe(plan)}`);
  }
  return typeof plan === "string" ? plan : JSON.stringify(plan);
}
