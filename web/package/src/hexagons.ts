// Axial coordinates of hexagons. They need no module, and so no `init`.

import { InroadError } from "./errors.js";
import type { Stagger } from "./generated/choices.js";
import type { Cell, OneCell } from "./types.js";

/** `[q, r]`, in which the six neighbours of every hexagon lie at the same offsets. A floor stays third. */
export type Axial = [q: number, r: number, floor?: number];

/** The axial coordinates of a hexagon. `[0, 0]` has `[0, 0]`. */
export function toAxial(cell: OneCell, stagger: Stagger = "odd-r"): Axial {
  return skewed("x" in cell ? [cell.x, cell.y, cell.floor] : cell, stagger, -1);
}

/** The cell with these axial coordinates. */
export function fromAxial(
  axial: readonly number[] | Readonly<Axial> | { readonly q: number; readonly r: number; readonly floor?: number },
  stagger: Stagger = "odd-r",
): Cell {
  return skewed("q" in axial ? [axial.q, axial.r, axial.floor] : axial, stagger, 1);
}

function skewed([x, y, floor]: readonly (number | undefined)[], stagger: Stagger, sign: number): Cell {
  if (!/^(odd|even)-[rq]$/.test(stagger)) {
    throw Object.assign(new InroadError(`\`stagger\`: "${stagger}" is not one of "odd-r", "even-r", "odd-q", "even-q"`), { key: ["stagger"] });
  }
  if (x === undefined || y === undefined || !Number.isInteger(x) || !Number.isInteger(y)) {
    throw new TypeError(`a hexagon is two whole numbers, not ${String(x)} and ${String(y)}`);
  }
  const drift = (line: number) => sign * Math.floor((line + Number(stagger.startsWith("even"))) / 2);
  const cell: Cell = stagger.endsWith("r") ? [x + drift(y), y] : [x, y + drift(x)];
  return floor === undefined ? cell : [cell[0], cell[1], floor];
}
