import { Drawable, type Subject } from "./drawable.js";
import { withOptions } from "./errors.js";
import { decode, type Reply, request } from "./instance.js";
import type { Cell, Cells, Measure, Status, Stop } from "./types.js";
import type { Version } from "./version.js";

/** @internal What the module says of every answer. Its first array is the answer's bytes. */
export type Found = Reply<{
  status: Status;
  stopped: Stop | null;
  bound: number | null;
  measure: Measure;
  effort: number | null;
  time: number | null;
  notes?: string[];
  field?: { flowLinks: { from: Cell; link: string; to: Cell }[]; sources: Cell[] };
}>;

/** What a question found. It keeps the world as it was then, and never changes. */
export abstract class Answer extends Drawable {
  /** What is proven. */
  readonly status: Status;
  /** The limit that ended the search, if one did. */
  readonly stopped: Stop | undefined;
  /** When the status is `"feasible"`, a true lower bound on the first measure. */
  readonly bound: number | undefined;
  /** What looks like a slip in the query, such as a misspelt item. */
  readonly notes: readonly string[];
  readonly #version: Version;
  readonly #record: Uint8Array;
  #known: Map<string, unknown> | undefined;

  /** @internal */
  constructor(version: Version, { value, arrays }: Found) {
    super();
    this.status = value.status;
    this.stopped = value.stopped ?? undefined;
    this.bound = value.bound ?? undefined;
    this.notes = value.notes?.map(withOptions) ?? [];
    this.#version = version;
    this.#record = new Uint8Array(arrays[0]);
  }

  /** What the command prints with `--json`. `JSON.stringify` calls it. */
  toJSON(): Record<string, unknown> {
    return JSON.parse(decode(this.report({ as: "json" }).arrays[0])) as Record<string, unknown>;
  }

  /** The text that the command prints. */
  override toString(): string {
    const [version, record] = this.subject();
    return decode(version.call(request({ op: "report", as: "text" }, record as Uint8Array)).arrays[0]).trimEnd();
  }

  /** @internal */
  get version(): Version {
    return this.#version;
  }

  /** @internal */
  get record(): Uint8Array {
    return this.#record;
  }

  /** @internal */
  protected subject(): Subject {
    return [this.#version, this.#record];
  }

  /** @internal */
  protected report<T>(what: { as: string; index?: number }): Reply<T> {
    return this.#version.call(request({ op: "report", ...what }, this.#record));
  }

  /** @internal Works out a member when it is first read. */
  protected once<T>(name: string, find: () => T): T {
    this.#known ??= new Map();
    if (!this.#known.has(name)) this.#known.set(name, find());
    return this.#known.get(name) as T;
  }

  /** @internal Its JSON, which has these members. */
  protected json<T>(): T {
    return this.once("json", () => this.toJSON()) as T;
  }
}

/** @internal A run of cells along a row, as JSON has it. */
export type Run = [x: number, y: number, length: number, floor?: number];

/** @internal */
export const packCells = (cells: readonly Cell[]): Cells => Int32Array.from(cells.flat() as number[]);

/** @internal */
export function unpackRuns(runs: readonly Run[]): Cells {
  const stride = runs.at(0)?.length === 4 ? 3 : 2;
  const cells = new Int32Array(stride * runs.reduce((sum, [, , length]) => sum + length, 0));
  let at = 0;
  for (const [first, y, length, floor] of runs) {
    for (let x = first; x < first + length; x++) {
      cells[at++] = x;
      cells[at++] = y;
      if (floor !== undefined) cells[at++] = floor;
    }
  }
  return cells;
}
