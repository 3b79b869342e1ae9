// The answers that are tables of numbers.

import { Answer, type Found } from "./answer.js";
import type { Cell, Measure } from "./types.js";
import type { Version } from "./version.js";

/** The answer of `World.field`. Its arrays have cell `[x, y]` at `y * width + x`, floor after floor. */
export class Field extends Answer {
  readonly width: number;
  readonly height: number;
  readonly measure: Measure;
  /** `Infinity` where there is no plan. If a limit stopped the search, every value is `NaN`. */
  readonly values: Float64Array;
  /**
   * With `flow: true`, two numbers for each cell: the `dx` and `dy` of a best plan's first step.
   * Both are 0 on a goal, where there is no plan, and where one of `flowLinks` comes first.
   */
  readonly flow: Int8Array | undefined;
  /** With `flow: true`, each cell from which a best plan takes a link first. */
  readonly flowLinks: readonly { from: Cell; link: string; to: Cell }[];
  /** With `allocation: true`, each cell's nearest source as a position in `sources`, or else -1. */
  readonly allocation: Int32Array | undefined;
  readonly sources: readonly Cell[];

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    const [, values, flow, allocation] = found.arrays;
    this.width = version.summary.width;
    this.height = version.summary.height;
    this.measure = found.value.measure;
    this.values = new Float64Array(values);
    this.flow = flow.byteLength ? new Int8Array(flow) : undefined;
    this.flowLinks = found.value.field?.flowLinks ?? [];
    this.allocation = allocation.byteLength ? new Int32Array(allocation) : undefined;
    this.sources = found.value.field?.sources ?? [];
  }

  /** The value of a cell, or `undefined` off the map. */
  at(x: number, y: number, floor = 0): number | undefined {
    const isWhole = Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(floor);
    if (!isWhole) throw new TypeError(`a cell has whole numbers, not [${x}, ${y}, ${floor}]`);
    const isOnMap = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return isOnMap ? this.values[(floor * this.height + y) * this.width + x] : undefined;
  }
}

/** The answer of `World.matrix`. */
export class Matrix extends Answer {
  readonly measure: Measure;
  /** In the order of the rows and columns. */
  readonly points: readonly Cell[];
  /**
   * At `from * points.length + to`, the measure of the best plan between two points, or `Infinity`.
   * If a limit stopped the search, every value is `NaN`.
   */
  readonly values: Float64Array;

  /** @internal */
  constructor(version: Version, found: Found) {
    super(version, found);
    const { points, values = [] } = this.toJSON() as { points: Cell[]; values?: (number | null)[][] };
    this.measure = found.value.measure;
    this.points = points;
    this.values = new Float64Array(points.length ** 2).fill(NaN);
    values.forEach((row, from) => this.values.set(row.map((value) => value ?? Infinity), from * points.length));
  }
}
