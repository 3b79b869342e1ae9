// Turns maps and files into the parts of a request.

import { InroadError } from "./errors.js";
import type { ReadOptions } from "./generated/options.js";
import { describe, entries, isRecord, optionTable, Part, textPart } from "./request.js";
import type { Grid, Named, NumberArray } from "./types.js";

export function mapText(text: string | readonly string[]): string {
  const rows: unknown = typeof text === "string" ? [text] : text;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    throw new TypeError(`a map must be a string or an array of strings, not ${describe(text)}`);
  }
  return rows.join("\n");
}

/** The entries of an option in which their order counts. An object puts the keys that are whole numbers first. */
export function ordered<T>(key: string, named: Named<T>): [string, T][] {
  const all = entries(key, named) as [string, T][];
  const numbers = all.filter(([name]) => /^(0|[1-9]\d*)$/.test(name));
  if (!(named instanceof Map) && numbers.length > 0 && numbers.length < all.length) {
    throw new TypeError(`\`${key}\` has "${numbers[0][0]}" among other names, so an object loses their order: give a Map`);
  }
  return all;
}

const isTyped = (value: unknown): value is NumberArray => ArrayBuffer.isView(value) && typeof (value as NumberArray)[0] === "number";
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || isTyped(value);

/** What the cells of a grid may be. `read` gives the number for a value, or nothing if it is not `expected`. */
const GRIDS = {
  numbers: { expected: "a number", read: (cost: unknown) => (typeof cost === "number" ? cost : typeof cost === "boolean" ? (cost ? 1 : -1) : undefined) },
  bytes: { expected: "a whole number from 0 to 255", read: (id: unknown) => (typeof id === "number" && id === (id & 255) ? id : undefined) },
};

/** All the rows of costs or terrain ids in one array. */
export function gridPart(kind: keyof typeof GRIDS, grid: Grid<unknown>, width: number | undefined): Part {
  if (!isList(grid) || grid.length === 0) throw new TypeError(`a grid must be an array of rows or of numbers, not ${describe(grid)}`);
  const first = grid[0];
  const rows: ArrayLike<unknown> = isList(first) ? grid : [grid];
  const columns = width ?? (isList(first) ? first.length : undefined);
  if (columns === undefined || !Number.isInteger(columns) || columns < 1) {
    throw new TypeError(`a grid needs rows or a \`width\` of 1 or more, and has ${describe(columns)}`);
  }
  const rowLength = isList(first) ? columns : grid.length;
  if (rowLength % columns) throw new InroadError(`${grid.length} values do not fill rows of ${columns}`);
  const shape = [(rows.length * rowLength) / columns, columns];
  if (kind === "bytes" ? grid instanceof Uint8Array : isTyped(grid)) return new Part(kind, [grid as NumberArray], shape);

  const { expected, read } = GRIDS[kind];
  const values = new Float64Array(rows.length * rowLength);
  for (let y = 0, index = 0; y < rows.length; y++) {
    const row = rows[y];
    if (!isList(row)) throw new TypeError(`row ${y} must be an array, not ${describe(row)}`);
    if (row.length !== rowLength) throw new InroadError(`row ${y} has ${row.length} cells, and should have ${columns}`);
    for (let x = 0; x < rowLength; x++, index++) {
      const value = read(row[x]);
      if (value === undefined) throw new TypeError(`cell (${index % columns}, ${Math.floor(index / columns)}) must be ${expected}, not ${describe(row[x])}`);
      values[index] = value;
    }
  }
  return new Part(kind, [values], shape);
}

/** It is a copy, since the file is read only once the module has loaded. */
function filePart(name: string, content: unknown): Part {
  if (content instanceof ArrayBuffer || content instanceof Uint8Array) return new Part("file", [new Uint8Array(content).slice()]);
  if (typeof content !== "string" && !isRecord(content)) throw new TypeError(`${name} must be a string, bytes or parsed JSON, not ${describe(content)}`);
  return textPart(typeof content === "string" ? content : JSON.stringify(content));
}

/** The arguments of an operation on a file. */
export function fileArguments(content: unknown, given: ReadOptions): object {
  const { name = "map", files = {}, rules, asFile, ...options } = optionTable(given);
  const parts = new Map(entries("files", files).map(([path, other]) => [path, filePart(JSON.stringify(path), other)]));
  if (typeof rules === "string") parts.set("rules", textPart(rules));
  const named = { ...options, rules: typeof rules === "string" ? "rules" : rules };
  return { path: name, content: filePart("the file", content), files: parts, options: named, as_file: asFile };
}
