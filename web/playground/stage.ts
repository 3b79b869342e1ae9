// The map on the page: its picture, its replay, its zoom and its cursor.

import { findControls, Grid, Player, set, shape } from "../../crates/inroad-io/src/draw/render/replay.js";
import { amount, byId, picture } from "./dom.js";
import type { Point } from "./map-text.js";
import type { Level, Picture } from "./protocol.js";
import { showLegend } from "./result.js";

const MOST_ZOOM = 64;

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
    byId("zoom-in", HTMLButtonElement).onclick = () => this.zoomBy(1.5);
    byId("zoom-out", HTMLButtonElement).onclick = () => this.zoomBy(1 / 1.5);
    byId("zoom-fit", HTMLButtonElement).onclick = () => this.zoomBy(0);
    const zoomByWheel = (event: WheelEvent) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.1 : 1 / 1.1);
    };
    this.element.addEventListener("wheel", zoomByWheel, { passive: false });
  }

  show(level: Level, parts: Picture, field?: Float64Array): void {
    const svg = picture(parts.map);
    this.#player?.pause();
    this.#level = level;
    this.#field = field;
    this.#grid = new Grid(svg, parts.replay);
    this.element.style.setProperty("--aspect", String(Number(svg.getAttribute("width")) / Number(svg.getAttribute("height"))));
    this.element.replaceChildren(svg);
    // At its end, a replay gives way to the finished picture.
    const fade = ({ index, last }: Player) => svg.classList.toggle("replaying", index < last);
    this.#player = parts.replay.tracks.length ? new Player(this.#grid, findControls(), fade) : undefined;
    this.#player?.seek(Infinity);
    byId("player", HTMLElement).hidden = !this.#player;
    svg.append(this.#outline);
    this.point(this.cursor);
    showLegend(parts);
  }

  play(track: number): void {
    if (track >= (this.#grid?.data.tracks.length ?? 0)) return;
    this.#player?.choose(track);
    this.#player?.toggle();
  }

  /** The cell of the map under a pointer. The ring outside it has none. */
  cellAt(pointer: PointerEvent): Point | undefined {
    const cell = this.#grid?.cellAt(pointer);
    return cell && this.#clamped(cell).every((value, axis) => value === cell[axis]) ? cell : undefined;
  }

  /** Moves the cursor, and says what is under it. */
  point(cell: Point): void {
    if (!this.#grid || !this.#level) return;
    const { width, height, terrainNames, terrainIds } = this.#level;
    const [x, y] = (this.cursor = this.#clamped(cell));
    set(this.#outline, { d: this.#grid.outline(this.cursor, this.#grid.cellSize) });
    const [floor, row] = [Math.floor(y / (height + 1)), y % (height + 1)];
    const index = (floor * height + row) * width + x;
    const terrain = row < height ? terrainNames[terrainIds[index]] : "between floors";
    const value = row < height ? this.#field?.[index] : undefined;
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
    const { width = 1, height = 1, floors = 0 } = this.#level ?? {};
    const rows = (height + 1) * (floors || 1) - 1;
    return [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), rows - 1)];
  }
}
