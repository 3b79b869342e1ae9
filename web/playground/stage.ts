// The map on the page: its picture, its replay, its zoom and its cursor.

import { findControls, Grid, Player, set, shape } from "../../crates/inroad-io/src/draw/render/replay.js";
import { indexOf, isSame, type Point, rowsOf } from "./cells.js";
import { contours } from "./contours.js";
import { amount, byId, element, picture } from "./dom.js";
import { ENDS } from "./markers.js";
import type { Level, Picture } from "./protocol.js";
import { showLegend } from "./result.js";

export const ARROWS: Record<string, Point | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const MOST_ZOOM = 64;
const ZOOM_STEP = 1.5;
const END_SIGNS = { start: "●", goal: "★" };

export class Stage {
  readonly element = byId("stage", HTMLElement);
  cursor: Point = [0, 0];
  #grid: Grid | undefined;
  #player: Player | undefined;
  #level: Level | undefined;
  #field: Float64Array | undefined;
  #zoom = 1;
  readonly #outline = shape("path", { id: "cursor" });

  constructor() {
    byId("zoom-in", HTMLButtonElement).onclick = () => this.zoomBy(ZOOM_STEP);
    byId("zoom-out", HTMLButtonElement).onclick = () => this.zoomBy(1 / ZOOM_STEP);
    byId("zoom-fit", HTMLButtonElement).onclick = () => this.zoomBy(0);
    const zoomByWheel = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
    this.element.addEventListener("wheel", zoomByWheel, { passive: false });
    this.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (["+", "=", "-"].includes(key) && !ctrlKey && !metaKey) this.zoomBy(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    });
  }

  get isEmpty(): boolean {
    return !this.#grid;
  }

  /** Shows some words in place of a map. */
  clear(words = ""): void {
    this.#player?.pause();
    this.#grid = this.#player = this.#level = undefined;
    this.element.replaceChildren(element("p", {}, words));
    byId("player", HTMLElement).hidden = true;
    byId("pointer", HTMLOutputElement).value = "";
    byId("legend", HTMLElement).replaceChildren();
  }

  show(level: Level, parts: Picture, field?: Float64Array): Grid {
    const svg = picture(parts.map);
    const [width, height] = ["width", "height"].map((side) => Number(svg.getAttribute(side)));
    this.#player?.pause();
    this.#level = level;
    this.#field = field;
    this.#grid = new Grid(svg, parts.replay);
    svg.style.setProperty("--aspect", String(width / height));
    svg.style.setProperty("--width", `${width}px`);
    this.element.replaceChildren(svg);
    // At its end, a replay gives way to the finished picture.
    const fade = ({ index, last }: Player) => svg.classList.toggle("replaying", index < last);
    this.#player = parts.replay.tracks.length ? new Player(this.#grid, findControls(), fade) : undefined;
    this.#player?.seek(Infinity);
    byId("player", HTMLElement).hidden = !this.#player;
    svg.append(this.#outline);
    this.point(this.cursor);
    showLegend(parts);
    return this.#grid;
  }

  /** The map with no answer on it, but with its ends. */
  showGround(level: Level, ends = ENDS, field?: Float64Array): Grid {
    const grid = this.show(level, level.picture, field);
    for (const end of ends) {
      for (const [x, y] of level.ends[end].map((cell) => grid.centre(cell))) {
        const sign = shape("text", { x, y, class: `end ${end}`, "font-size": Math.max(0.9 * grid.cellSize, 20) });
        this.#outline.before(Object.assign(sign, { textContent: END_SIGNS[end] }));
      }
    }
    return grid;
  }

  showContours(level: Level, field: Float64Array, measure: string): void {
    const ends = { from: ["start"], to: ["goal"], through: ENDS } as const;
    const grid = this.showGround(level, ends[level.query.direction ?? "from"], field);
    const { lines, interval } = contours(grid, level, field);
    grid.picture.querySelector(".labels")?.after(lines);
    byId("legend", HTMLElement).prepend(element("li", {}, element("span", { className: "contour" }), `a line at each ${amount(interval)} of ${measure}`));
  }

  /** The end of a game's plan: the traveller, and the map as it has left it. */
  showPosition(level: Level, parts: Picture): void {
    const grid = this.show(level, { ...parts, keys: parts.keys.filter(({ label }) => !/^(route|push|block at the end)/.test(label)) });
    grid.picture.classList.add("playing");
    // The symbol of a block would stay behind when that is pushed.
    const blocks = (parts.replay.tracks[0].blocks ?? []).map((cell) => grid.centre(cell));
    for (const caption of grid.picture.querySelectorAll(".labels text")) {
      const [x, y] = ["x", "y"].map((axis) => Number(caption.getAttribute(axis)));
      if (blocks.some(([blockX, blockY]) => Math.hypot(x - blockX, y - blockY) < grid.cellSize / 2)) caption.remove();
    }
    byId("player", HTMLElement).hidden = true;
    if (this.#zoom > 1) this.#player?.traveller.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Frames the cell that a hint is about. */
  suggest(cell: Point): void {
    const grid = this.#grid;
    if (grid) this.#outline.before(shape("path", { id: "suggestion", d: grid.outline(cell, Math.max(0.86 * grid.cellSize, 8)) }));
  }

  play(track: number): void {
    if (track >= (this.#grid?.data.tracks.length ?? 0)) return;
    this.#player?.choose(track);
    this.#player?.toggle();
  }

  /** The cell that is seen under a pointer. The ring outside the map has none, nor has what is scrolled out of sight. */
  cellAt(pointer: MouseEvent): Point | undefined {
    const { left, top } = this.element.getBoundingClientRect();
    const [x, y] = [pointer.clientX - left, pointer.clientY - top];
    if (x < 0 || y < 0 || x >= this.element.clientWidth || y >= this.element.clientHeight) return undefined;
    const cell = this.#grid?.cellAt(pointer);
    return cell && isSame(this.#clamped(cell), cell) ? cell : undefined;
  }

  /** Moves the cursor, and says what is under it. */
  point(cell: Point): void {
    if (!this.#grid || !this.#level) return;
    this.cursor = this.#clamped(cell);
    set(this.#outline, { d: this.#grid.outline(this.cursor, this.#grid.cellSize) });
    const index = indexOf(this.#level, this.cursor);
    const terrain = index === undefined ? "between floors" : this.#level.terrainNames[this.#level.terrainIds[index]];
    const value = index === undefined ? undefined : this.#field?.[index];
    const reading = value === undefined ? "" : `: ${Number.isFinite(value) ? amount(value) : "out of reach"}`;
    byId("pointer", HTMLOutputElement).value = `${this.#grid.label(this.cursor)} ${terrain}${reading}`;
  }

  revealCursor(): void {
    this.#outline.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** It keeps the middle of the view in place. A factor of 0 fits the whole map. */
  zoomBy(factor: number): void {
    const { element } = this;
    const middle = [(element.scrollLeft + element.clientWidth / 2) / element.scrollWidth, (element.scrollTop + element.clientHeight / 2) / element.scrollHeight];
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), MOST_ZOOM);
    element.style.setProperty("--zoom", String(this.#zoom));
    element.scrollTo(middle[0] * element.scrollWidth - element.clientWidth / 2, middle[1] * element.scrollHeight - element.clientHeight / 2);
  }

  #clamped([x, y]: Point): Point {
    const extent = this.#level ?? { width: 1, height: 1, floors: 0 };
    return [Math.min(Math.max(x, 0), extent.width - 1), Math.min(Math.max(y, 0), rowsOf(extent) - 1)];
  }
}
