// Raises and lowers the ground.

import type { Point } from "./cells.js";
import { heightsOf, symbolsOf } from "./map-text.js";
import { has, withValue } from "./toml.js";

/** What a dab adds to the cell under it, to those beside that, and to those at its corners. */
const DAB = [4, 2, 1];
/** Heights are whole numbers, so cells must be some units wide for a dab to be a gentle slope. */
const CELL_SIZE = 30;

export const canSculpt = (scenario: string): boolean => !has(scenario, ["elevation_file"]) && !has(scenario, ["floors"]);

/** Level ground, on which slopes will count. */
function withHeights(scenario: string): string {
  const rows = symbolsOf(scenario).map((row) => `  [${row.map(() => 0).join(", ")}],\n`);
  let text = scenario;
  if (!has(text, ["walk"]) && !has(text, ["max_slope"])) text = withValue(text, ["walk"], "tobler");
  if (!has(text, ["cell_size"])) text = withValue(text, ["cell_size"], [CELL_SIZE, CELL_SIZE]);
  return withValue(text, ["elevation"], "ROWS").replace(/^elevation = "ROWS"$/m, `elevation = [\n${rows.join("")}]`);
}

/** Raises the ground around some cells, or with a `sign` of -1 lowers it. */
export function sculpted(scenario: string, cells: readonly Point[], sign: number): string {
  const text = has(scenario, ["elevation"]) ? scenario : withHeights(scenario);
  const gain = (x: number, y: number) => {
    const near = cells.filter(([cx, cy]) => Math.abs(cx - x) <= 1 && Math.abs(cy - y) <= 1);
    return near.reduce((sum, [cx, cy]) => sum + DAB[Math.abs(cx - x) + Math.abs(cy - y)], 0);
  };
  const heights = heightsOf(text)?.map((row, y) => row.map((height, x) => height + sign * gain(x, y)));
  return heights ? withValue(text, ["elevation"], heights) : scenario;
}
