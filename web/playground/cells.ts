// Cells as the picture has them, where floors lie one below the other, a row apart.

import type { Cell } from "inroad";

export type Point = readonly [x: number, y: number];

export interface Extent {
  width: number;
  /** Of one floor. */
  height: number;
  /** A world of one map has none. */
  floors: number;
}

export const isSame = (one: Point, other: Point): boolean => one[0] === other[0] && one[1] === other[1];

export const pointOf = ({ height }: Extent, [x, y, floor = 0]: Readonly<Cell>): Point => [x, floor * (height + 1) + y];

export const cellOf = ({ height, floors }: Extent, [x, y]: Point): Cell => (floors ? [x, y % (height + 1), Math.floor(y / (height + 1))] : [x, y]);

/** How many rows the picture has. */
export const rowsOf = ({ height, floors }: Extent): number => (height + 1) * (floors || 1) - 1;

/** Its position in an array of the map's cells, unless it is off the map or between floors. */
export function indexOf(extent: Extent, point: Point): number | undefined {
  const [x, y, floor = 0] = cellOf(extent, point);
  const isOnMap = x >= 0 && x < extent.width && y >= 0 && y < extent.height && point[1] < rowsOf(extent);
  return isOnMap ? (floor * extent.height + y) * extent.width + x : undefined;
}

/** The offsets of the eight cells around one. The neighbours of a hexagon are among them. */
export const AROUND: readonly Point[] = [[1, 0], [-1, 1], [0, 1], [1, 1], [-1, 0], [1, -1], [0, -1], [-1, -1]];

/** The cells of a straight line, so that a quick stroke leaves no gaps. */
export function between([x, y]: Point, [toX, toY]: Point): Point[] {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  return Array.from({ length: steps + 1 }, (_, at) => [Math.round(x + ((toX - x) * at) / steps), Math.round(y + ((toY - y) * at) / steps)]);
}
