// Turns maps and files into the arrays of a request. These are copies, since a request is kept.

import { InroadError } from "./errors.js";
import { encode, type Request, request } from "./instance.js";
import { describe, isRecord, optionTable, plainOptions } from "./options.js";
import type { FileContent, Grid, Limits, NumberArray, ReadOptions } from "./types.js";

export function textBytes(text: string | readonly string[]): Uint8Array {
  const rows: unknown = typeof text === "string" ? [text] : text;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    throw new TypeError(`a map must be a string or an array of strings, not ${describe(text)}`);
  }
  return encode(rows.join("\n"));
}

const isTyped = (value: unknown): value is NumberArray =>
  ArrayBuffer.isView(value) && typeof (value as NumberArray)[0] === "number";
const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || isTyped(value);

export interface Flat {
  width: number;
  height: number;
  values: NumberArray;
}

/** All the rows in one array. `read` gives the number for a value, or nothing if it is not `expected`. */
export function flatten(
  grid: Grid<unknown>,
  width: number | undefined,
  expected: string,
  read: (value: unknown) => number | undefined,
  isClean: (array: NumberArray) => boolean,
): Flat {
  if (!isList(grid) || grid.length === 0) throw new TypeError(`a grid must be an array of rows or of numbers, not ${describe(grid)}`);
  const first = grid[0];
  const rows: ArrayLike<unknown> = isList(first) ? grid : [grid];
  const columns = width ?? (isList(first) ? first.length : undefined);
  if (columns === undefined || !Number.isInteger(columns) || columns < 1) {
    throw new TypeError(`a grid needs rows or a \`width\` of 1 or more, and has ${describe(columns)}`);
  }
  const rowLength = isList(first) ? columns : grid.length;
  if (rowLength % columns) throw new InroadError(`${grid.length} values do not fill rows of ${columns}`);
  const size = { width: columns, height: (rows.length * rowLength) / columns };
  // The `slice` of a Node.js buffer is no copy.
  if (isTyped(grid) && isClean(grid)) return { ...size, values: grid instanceof Uint8Array ? new Uint8Array(grid) : grid.slice() };

  const values = new Float64Array(rows.length * rowLength);
  for (let y = 0, index = 0; y < rows.length; y++) {
    const row = rows[y];
    if (!isList(row)) throw new TypeError(`row ${y} must be an array, not ${describe(row)}`);
    if (row.length !== rowLength) throw new InroadError(`row ${y} has ${row.length} cells, and should have ${columns}`);
    for (let x = 0; x < rowLength; x++, index++) {
      const value = read(row[x]);
      if (value === undefined) {
        throw new TypeError(`cell (${index % columns}, ${Math.floor(index / columns)}) must be ${expected}, not ${describe(row[x])}`);
      }
      values[index] = value;
    }
  }
  return { ...size, values };
}

function fileBytes(name: string, content: FileContent): Uint8Array {
  if (typeof content === "string") return encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content.slice(0));
  if (content instanceof Uint8Array) return new Uint8Array(content);
  if (!isRecord(content)) {
    throw new TypeError(`${name} must be a string, bytes or parsed JSON, not ${describe(content)}`);
  }
  return encode(JSON.stringify(content));
}

/** The request with its limits, and the same without, which makes the world again at any later time. */
export function fileRequests(op: string, content: FileContent, given: ReadOptions): [limited: Request, lasting: Request] {
  const { name = "map", files = {}, timeout, memory, ...options } = optionTable(given);
  const others = Object.entries(optionTable(files, "files"));
  const parts = [fileBytes("the file", content), ...others.map(([path, other]) => fileBytes(JSON.stringify(path), other))];
  const withLimits = (limits: Limits) =>
    request({ op, name, files: others.map(([path]) => path), options: plainOptions({ ...options, ...limits }) }, ...parts);
  return [withLimits({ timeout, memory }), withLimits({})];
}
