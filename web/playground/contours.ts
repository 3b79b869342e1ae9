// A field as lines over the ground, each between the cells below a round value and those above it.

import { type Grid, shape } from "../../crates/inroad-io/src/draw/render/replay.js";
import { AROUND, type Extent, indexOf, type Point, rowsOf } from "./cells.js";
import { amount } from "./dom.js";

const MOST_LINES = 12;
/** Each pair of cells is met once. */
const FORWARD = AROUND.slice(0, 4);

/** The least of 1, 2 and 5 times a power of ten that gives few enough lines. */
function intervalOf(span: number): number {
  const unit = 10 ** Math.floor(Math.log10(span / MOST_LINES || 1));
  return unit * ([1, 2, 5].find((factor) => span / (unit * factor) <= MOST_LINES) ?? 10);
}

export function contours(grid: Grid, extent: Extent, values: Float64Array): { lines: SVGElement; interval: number } {
  const finite = values.filter(Number.isFinite);
  const interval = intervalOf(finite.length ? finite.reduce((a, b) => Math.max(a, b)) - finite.reduce((a, b) => Math.min(a, b)) : 0);
  const bandOf = (cell: Point) => Math.floor(values[indexOf(extent, cell) ?? -1] / interval);
  // An edge crosses the line between two centres at its middle. A hexagon's is shorter than that line.
  const halfEdge = grid.data.stagger ? 0.5 / Math.sqrt(3) : 0.5;
  const longestStep = 1.2 * Math.max(grid.data.x.step, grid.data.y.step);
  const middles = new Map<number, Point[]>();
  let path = "";
  for (let y = 0; y < rowsOf(extent); y++) {
    for (let x = 0; x < extent.width; x++) {
      const band = bandOf([x, y]);
      for (const [dx, dy] of Number.isFinite(band) ? FORWARD : []) {
        const other = bandOf([x + dx, y + dy]);
        if (other === band || !Number.isFinite(other)) continue;
        const [[ax, ay], [bx, by]] = [grid.centre([x, y]), grid.centre([x + dx, y + dy])];
        if (Math.hypot(bx - ax, by - ay) > longestStep) continue;
        const [mx, my, ex, ey] = [(ax + bx) / 2, (ay + by) / 2, (ay - by) * halfEdge, (bx - ax) * halfEdge];
        const level = Math.max(band, other);
        path += `M${mx - ex} ${my - ey}L${mx + ex} ${my + ey}`;
        if (!middles.has(level)) middles.set(level, []);
        middles.get(level)?.push([mx, my]);
      }
    }
  }
  const lines = shape("g", { id: "contours", "font-size": Math.min(grid.picture.viewBox.baseVal.width / 45, 16) });
  lines.append(shape("path", { d: path }));
  for (const [level, points] of middles) {
    const [x, y] = points[Math.floor(points.length / 2)];
    lines.append(Object.assign(shape("text", { x, y }), { textContent: amount(level * interval) }));
  }
  return { lines, interval };
}
