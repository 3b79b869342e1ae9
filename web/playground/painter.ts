// Turns presses, drags and keys on the map into edits of the scenario.

import type { History } from "./history.js";
import { between, cellsWith, painted, type Point } from "./map-text.js";
import type { Brush, Palette } from "./palette.js";
import type { End, Level } from "./protocol.js";
import type { Stage } from "./stage.js";
import { withValue } from "./toml.js";

const SYMBOLS = { start: "S", goal: "G" } as const;
const ARROWS: Record<string, Point | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Goes on to a cell. All of one stroke is one step of undo. */
type Stroke = (cell: Point) => void;

const isSame = (one: Point, other: Point) => one[0] === other[0] && one[1] === other[1];

export class Painter {
  /** There is none while the scenario cannot be read. */
  level: Level | undefined;
  #stroke: Stroke | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly palette: Palette,
    private readonly history: History,
  ) {
    const { element } = stage;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#drag(event);
    element.onpointerup = element.onpointercancel = () => (this.#stroke = undefined);
    element.onkeydown = (event) => this.#type(event);
  }

  #press(event: PointerEvent): void {
    const cell = this.stage.cellAt(event);
    if (!cell || event.button !== 0) return;
    this.stage.point(cell);
    if (this.palette.brush === "pan") return;
    // The picture under the pointer is replaced at each edit.
    this.stage.element.setPointerCapture(event.pointerId);
    const end = this.#endAt(cell);
    this.#stroke = this.#begin(end ? { end } : this.palette.brush, cell);
  }

  #drag(event: PointerEvent): void {
    if (this.palette.brush === "pan" && event.pointerType === "mouse" && event.buttons === 1) {
      this.stage.element.scrollBy(-event.movementX, -event.movementY);
    }
    const cell = this.stage.cellAt(event);
    this.stage.element.classList.toggle("on-handle", Boolean(cell && this.#endAt(cell)));
    if (!cell || isSame(cell, this.stage.cursor)) return;
    this.stage.point(cell);
    this.#stroke?.(cell);
  }

  #type(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { stage } = this;
    const [arrow, from] = [ARROWS[event.key], stage.cursor];
    const end = (["start", "goal"] as const).find((it) => SYMBOLS[it] === event.key.toUpperCase());
    if (arrow) {
      stage.point([from[0] + arrow[0], from[1] + arrow[1]]);
      stage.revealCursor();
      if (event.shiftKey) this.#begin(this.palette.brush, from)?.(stage.cursor);
    } else if (end) this.#begin({ end }, from);
    else if (event.key === " " || event.key === "Enter") this.#begin(this.palette.brush, from);
    else if (["+", "=", "-"].includes(event.key)) stage.zoomBy(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  }

  #endAt(cell: Point): End | undefined {
    return (["start", "goal"] as const).find((end) => this.level?.ends[end].some((it) => isSame(it, cell)));
  }

  #begin(brush: Brush, cell: Point): Stroke | undefined {
    if (!this.level || brush === "pan") return undefined;
    const stroke = "end" in brush ? this.#moving(this.level, brush.end, cell) : this.#painting(brush.symbol, cell);
    stroke(cell);
    return stroke;
  }

  #painting(symbol: string, from: Point): Stroke {
    const stroke: Stroke = (cell) => {
      const cells = between(from, (from = cell)).map((at) => [at, symbol] as const);
      this.history.change({ scenario: painted(this.history.work.scenario, cells, Object.values(SYMBOLS)) }, stroke);
    };
    return stroke;
  }

  /** Each step starts from the scenario as it was, so that the cells passed over stay as they are. */
  #moving({ ends, query, rules, paintable, height, floors }: Level, end: End, grabbed: Point): Stroke {
    const [before, symbol] = [this.history.work.scenario, SYMBOLS[end]];
    const ground = Object.values(rules.terrains).find(({ symbols }) => symbols?.includes(symbol))?.symbols ?? "";
    const filler = [...ground].find((other) => !"SG$".includes(other));
    const isSymbol = paintable && query[end] === undefined && filler !== undefined;
    // The text may be some edits ahead of the level.
    const cells = isSymbol ? cellsWith(before, symbol) : ends[end];
    const old = cells.find((it) => isSame(it, grabbed)) ?? cells.at(0);
    const moved = ([x, y]: Point): string | undefined => {
      if (old && isSame(old, [x, y])) return before;
      if (!isSymbol) {
        return withValue(before, ["query", end], floors ? [x, y % (height + 1), Math.floor(y / (height + 1))] : [x, y]);
      }
      const placed = painted(before, [[[x, y], symbol]], Object.values(SYMBOLS));
      return placed === before ? undefined : painted(placed, old ? [[old, filler]] : []);
    };
    const stroke: Stroke = (cell) => this.history.change({ scenario: moved(cell) ?? this.history.work.scenario }, stroke);
    return stroke;
  }
}
