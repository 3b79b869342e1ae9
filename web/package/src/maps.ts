// Turns maps and files into the arrays of a request. These are copies, since a request is kept.

import { InroadError } from "./errors.js";
import { encode, type Request, request } from "./instance.js";
import { describe, isRecord, plainOptions } from "./options.js";
import type { FileContent, Grid, NumberArray, ReadOptions } from "./types.js";

export function textBytes(text: string | readonly string[]): Uint8Array {
  const rows: unknown = typeof text === "string" ? dedented(text.split("\n")) : text;
  if (!Array.isArray(rows) || !rows.every((row) => typeof row === "string")) {
    throw new TypeError(`a map must be a string or an array of strings, not ${describe(text)}`);
  }
  return encode(rows.join("\n"));
}

/** A space is floor, so only a last line too short to be a row shows that spaces are indentation. */
function dedented(lines: string[]): string[] {
  const [above = "", last = ""] = lines.slice(-2);
  if (!/^[ \t]+$/.test(last) || last.length >= above.length) return lines;
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.slice(0, -1).map((line) => line.slice(indent));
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

export function fileRequest(op: string, content: FileContent, { name = "map", files = {}, ...options }: ReadOptions): Request {
  const others = files instanceof Map ? [...(files as Map<string, FileContent>)] : Object.entries(files);
  return request(
    { op, name, files: others.map(([path]) => path), options: plainOptions(options) },
    fileBytes("the file", content),
    ...others.map(([path, other]) => fileBytes(JSON.stringify(path), other)),
  );
}
