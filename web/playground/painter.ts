// Turns presses, drags and keys on the map into edits of the scenario.

import { between, isSame, type Point } from "./cells.js";
import { sculpted } from "./heights.js";
import type { History } from "./history.js";
import { withPlaces, withTerrain } from "./kits.js";
import { MARKS, painted } from "./map-text.js";
import { ENDS, groundOf, withEndMoved } from "./markers.js";
import type { Brush, Palette } from "./palette.js";
import type { End, Level } from "./protocol.js";
import { ARROWS, type Stage } from "./stage.js";

/** Goes on to a cell, or to none where the pointer is off the map. All of one stroke is one step of undo. */
type Stroke = (cell: Point | undefined) => void;

export class Painter {
  /** There is none while the scenario cannot be read, or a game is on. */
  level: Level | undefined;
  /** The end that the map lacks. The next click places it, whatever the brush. */
  asked: End | undefined;
  #stroke: Stroke | undefined;
  #isPlacing = false;

  constructor(
    private readonly stage: Stage,
    private readonly palette: Palette,
    private readonly history: History,
  ) {
    const { element } = stage;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("lostpointercapture", () => (this.#stroke = undefined));
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#type(event));
  }

  #press(event: PointerEvent): void {
    const cell = this.stage.cellAt(event);
    this.#isPlacing = false;
    if (!cell || event.button !== 0) return;
    this.stage.point(cell);
    const end = this.#endAt(cell);
    this.#isPlacing = this.asked !== undefined && !end;
    if (!this.level || this.#isPlacing || (event.pointerType === "touch" && !this.palette.paintsByTouch)) return;
    // The picture under the pointer is replaced at each edit.
    this.stage.element.setPointerCapture(event.pointerId);
    this.#stroke = this.#begin(end ? { end } : this.palette.brush, cell);
  }

  /** A swipe is no click, so it still scrolls. */
  #click(event: MouseEvent): void {
    const cell = this.stage.cellAt(event);
    if (cell && this.asked && this.#isPlacing) this.#begin({ end: this.asked }, cell);
  }

  #drag(event: PointerEvent): void {
    if (this.palette.brush === "scroll" && !this.#stroke && event.pointerType === "mouse" && event.buttons === 1) {
      this.stage.element.scrollBy(-event.movementX, -event.movementY);
    }
    const cell = this.stage.cellAt(event);
    this.stage.element.classList.toggle("on-handle", Boolean(cell && this.#endAt(cell)));
    if (cell) this.stage.point(cell);
    this.#stroke?.(cell);
  }

  #type(event: KeyboardEvent): void {
    if (!this.level || event.ctrlKey || event.metaKey || event.altKey) return;
    const { stage } = this;
    const [arrow, from] = [ARROWS[event.key], stage.cursor];
    const end = ENDS.find((name) => MARKS[name] === event.key.toUpperCase());
    if (arrow) {
      stage.point([from[0] + arrow[0], from[1] + arrow[1]]);
      stage.revealCursor();
      if (event.shiftKey) this.#begin(this.palette.brush, from)?.(stage.cursor);
    } else if (end) this.#begin({ end }, from);
    else if (event.key === " " || event.key === "Enter") this.#begin(this.asked ? { end: this.asked } : this.palette.brush, from);
    else return;
    event.preventDefault();
  }

  #endAt(cell: Point): End | undefined {
    return ENDS.find((end) => this.level?.ends[end].some((other) => isSame(other, cell)));
  }

  #begin(brush: Brush, cell: Point): Stroke | undefined {
    if (!this.level || brush === "scroll") return undefined;
    const stroke = this.#strokeOf(this.level, brush, cell);
    stroke(cell);
    return stroke;
  }

  #strokeOf(level: Level, brush: Exclude<Brush, "scroll">, first: Point): Stroke {
    if (brush === "place") return this.#painting((scenario, cells) => painted(scenario, cells, MARKS.place, (old) => old === groundOf(level, MARKS.place)));
    if ("end" in brush) return this.#moving(level, brush.end, first);
    if ("rise" in brush) return this.#painting((scenario, cells) => sculpted(scenario, cells, brush.rise));
    return this.#painting((scenario, cells) => {
      const [text, symbol] = withTerrain(scenario, level, brush.terrain);
      return symbol ? withPlaces(painted(text, cells, symbol, (old) => old !== MARKS.start && old !== MARKS.goal), brush.terrain) : scenario;
    });
  }

  #painting(paint: (scenario: string, cells: Point[]) => string): Stroke {
    let last: Point | undefined;
    const stroke: Stroke = (cell) => {
      const from = last;
      last = cell;
      if (!cell || (from && isSame(from, cell))) return;
      this.history.edit((scenario) => paint(scenario, from ? between(from, cell).slice(1) : [cell]), stroke);
    };
    return stroke;
  }

  /** Each step starts from the scenario as it was, so that the cells passed over stay as they are. */
  #moving(level: Level, end: End, grabbed: Point): Stroke {
    const before = this.history.work.scenario;
    let last: Point | undefined;
    const stroke: Stroke = (cell) => {
      if (!cell || (last && isSame(last, cell))) return;
      last = cell;
      this.history.edit(() => withEndMoved(before, level, end, grabbed, cell), stroke);
    };
    return stroke;
  }
}
