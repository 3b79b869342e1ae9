// Replays plans on a picture. The replay page and the playground both use it.

/**
 * @typedef {readonly [number, number]} Pair
 * @typedef {{ first: number, cells: number, step: number, margin: number }} Axis
 * @typedef {{ action: number, cell: Pair }} Event
 * @typedef {Event & { effort: number, time: number, deed?: string, walk?: number, facing?: Pair }} Frame
 * @typedef {Event & { offset: number, period: number, open: number }} Gate
 * @typedef {{ blocks?: Pair[], pushes?: (Event & { to: Pair | null })[], locks?: { cells: Pair[], swings: number[] }[] }} Puzzle
 * @typedef {Puzzle & { name: string, colour: string, walks: boolean, body: Pair, frames: Frame[], changes: Event[], gates: Gate[] }} Track
 * @typedef {object} ReplayData
 * @property {Axis} x
 * @property {Axis} y
 * @property {string | null} stagger Null unless the cells are drawn as hexagons.
 * @property {number} lineWidth
 * @property {{ edge: string, fill: string }} change
 * @property {Track[]} tracks
 * @property {string[]} floors
 * @property {number} floorPitch
 * @typedef {object} Controls
 * @property {HTMLButtonElement} back
 * @property {HTMLButtonElement} play
 * @property {HTMLButtonElement} step
 * @property {HTMLInputElement} slider
 * @property {HTMLSelectElement} plan
 * @property {HTMLSelectElement} speed
 * @property {HTMLOutputElement} status
 */

/**
 * @param {SVGElement} element
 * @param {Record<string, string | number>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export const shape = (name, attributes) => set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);

/** The corners of a hexagon in a shifted row, in sixths of a cell. */
const HEXAGON = [[0, -4], [3, -2], [3, 2], [0, 4], [-3, 2], [-3, -2]];

/** Where the cells of a picture lie. */
export class Grid {
  /**
   * @param {SVGSVGElement} picture
   * @param {ReplayData} data
   */
  constructor(picture, data) {
    this.picture = picture;
    this.data = data;
    this.cellSize = Math.min(data.x.step, data.y.step);
  }

  /**
   * @param {Pair} cell
   * @returns {Pair}
   */
  centre([column, row]) {
    const { x, y, stagger, floors, floorPitch } = this.data;
    let [across, down] = [column - x.first + 0.5, row - y.first + 0.5];
    const shift = (/** @type {number} */ line) => ((line & 1) === Number(stagger?.startsWith("odd")) ? 0.25 : -0.25);
    if (stagger?.endsWith("r")) across += shift(floors.length ? row % floorPitch : row);
    if (stagger?.endsWith("q")) down += shift(column);
    return [x.margin + across * x.step, y.margin + down * y.step];
  }

  /**
   * The path around a cell: a square or a hexagon of this size.
   * @param {Pair} cell
   * @param {number} size
   */
  outline(cell, size) {
    const [[x, y], { stagger, x: across, y: down }] = [this.centre(cell), this.data];
    if (!stagger) return `M${x - size / 2} ${y - size / 2}h${size}v${size}h${-size}z`;
    const sixth = size / this.cellSize / 6;
    const corners = HEXAGON.map(([dx, dy]) => (stagger.endsWith("r") ? [dx, dy] : [dy, dx]));
    return `M${corners.map(([dx, dy]) => [x + dx * sixth * across.step, y + dy * sixth * down.step].join()).join("L")}z`;
  }

  /**
   * A cell as people read it, with its floor if the map has floors.
   * @param {Pair} cell
   */
  label([x, y]) {
    const floor = this.data.floors[Math.floor(y / this.data.floorPitch)];
    return floor === undefined ? `(${x}, ${y})` : `(${x}, ${y % this.data.floorPitch}) on ${floor}`;
  }

  /**
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {Pair | undefined}
   */
  cellAt({ clientX, clientY }) {
    const { x, y } = this.data;
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    /** @type {Pair} */
    let cell = [Math.floor((point.x - x.margin) / x.step) + x.first, Math.floor((point.y - y.margin) / y.step) + y.first];
    if (this.data.stagger) cell = this.nearest(cell, point);
    const onMap = cell[0] >= x.first && cell[1] >= y.first && cell[0] - x.first < x.cells && cell[1] - y.first < y.cells;
    return onMap ? cell : undefined;
  }

  /**
   * Of a cell and those around it, the one whose centre is nearest to a point.
   * @param {Pair} cell
   * @param {DOMPoint} point
   */
  nearest([column, row], point) {
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => /** @type {Pair} */ ([column + dx, row + dy])));
    const distances = around.map((cell) => this.centre(cell)).map(([x, y]) => Math.hypot(x - point.x, y - point.y));
    return around[distances.indexOf(Math.min(...distances))];
  }
}

/** Draws a track as far as one of its frames, and takes over the controls. */
export class Player {
  /**
   * @param {Grid} grid It must have a track.
   * @param {Controls} controls
   * @param {(player: Player) => void} onShow
   */
  constructor(grid, controls, onShow) {
    const { picture, data, cellSize } = grid;
    const rim = Math.min(3, Math.max(1, 0.09 * cellSize));
    this.grid = grid;
    this.controls = controls;
    this.onShow = onShow;
    this.changes = shape("path", { id: "changes", fill: data.change.fill, stroke: data.change.edge, "stroke-width": rim });
    this.closed = shape("path", { id: "closed", fill: "#1d2129", opacity: 0.55 });
    this.blocks = shape("path", { id: "blocks", fill: "#d2bfae", stroke: "#8a5a2b", "stroke-width": rim });
    this.trail = shape("path", { id: "trail", fill: "none", "stroke-width": data.lineWidth });
    this.jumps = shape("path", { id: "jumps", fill: "none", "stroke-width": data.lineWidth / 2, "stroke-dasharray": "3 5" });
    this.traveller = shape("circle", { id: "traveller", r: Math.max(5, 0.27 * cellSize), stroke: "#fff", "stroke-width": rim });
    this.body = shape("rect", { id: "body", "fill-opacity": 0.3, "stroke-width": rim });
    this.nose = shape("path", { id: "facing", stroke: "#fff", "stroke-width": rim / 2 });
    picture.querySelector(".answer")?.after(this.changes, this.closed, this.blocks, this.trail, this.jumps);
    picture.append(this.body, this.nose, this.traveller);
    picture.classList.add("replaying");
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
    this.track = data.tracks[0];
    this.index = 0;

    controls.back.onclick = () => this.seek(this.index - 1);
    controls.step.onclick = () => this.seek(this.index + 1);
    controls.play.onclick = () => this.toggle();
    controls.slider.oninput = () => this.seek(Number(controls.slider.value));
    controls.plan.onchange = () => this.choose(controls.plan.selectedIndex);
    controls.plan.replaceChildren(...data.tracks.map(({ name }) => new Option(name)));
    controls.plan.hidden = data.tracks.length === 1;
    this.choose(0);
  }

  get last() {
    return this.track.frames.length - 1;
  }

  /** @param {number} index */
  choose(index) {
    this.track = this.grid.data.tracks[index];
    this.controls.plan.selectedIndex = index;
    this.controls.slider.max = String(this.last);
    for (const line of [this.trail, this.jumps, this.body]) set(line, { stroke: this.track.colour });
    for (const part of [this.traveller, this.body, this.nose]) set(part, { fill: this.track.colour });
    this.seek(0);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.show(index);
  }

  /** @param {number} index */
  show(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    const { grid } = this;
    const { frames, changes, gates, locks = [], walks } = this.track;
    const frame = frames[this.index];
    const past = (/** @type {Event} */ { action }) => action <= frame.action;
    const closed = gates.filter((gate) => past(gate) && (frame.time + gate.offset) % gate.period >= gate.open);
    const locked = locks.filter(({ swings }) => swings.filter((action) => action <= frame.action).length % 2 === 1);
    const shut = [...closed.map(({ cell }) => cell), ...locked.flatMap(({ cells }) => cells)];
    const walked = walks ? frames.filter(past) : [];
    const points = walked.map(({ cell }) => grid.centre(cell).join());
    const jumped = walked.map(({ walk }, at) => at > 0 && walk !== walked[at - 1].walk);
    this.showTraveller(frame);
    set(this.trail, { d: points.map((point, at) => `${at === 0 || jumped[at] ? "M" : "L"}${point}`).join("") });
    set(this.jumps, { d: points.map((point, at) => (jumped[at] ? `M${points[at - 1]}L${point}` : "")).join("") });
    set(this.changes, { d: changes.filter(past).map(({ cell }) => grid.outline(cell, Math.max(6, 0.88 * grid.cellSize))).join("") });
    set(this.closed, { d: shut.map((cell) => grid.outline(cell, grid.cellSize)).join("") });
    this.showBlocks(frame);
    this.report(frame);
    this.onShow(this);
  }

  /**
   * Draws the traveller on its cell, with all that a large body covers, and a tip the way that it faces.
   * @param {Frame} frame
   */
  showTraveller({ cell, facing }) {
    const { data, cellSize } = this.grid;
    const [[cx, cy], [columns, rows]] = [this.grid.centre(cell), this.track.body];
    const [x, y] = [cx - data.x.step / 2, cy - data.y.step / 2];
    set(this.traveller, { cx, cy });
    set(this.body, { x, y, width: columns * data.x.step, height: rows * data.y.step, display: columns * rows > 1 ? "inline" : "none" });
    const [dx, dy] = (facing ?? [0, 0]).map((share) => share * Math.max(5, 0.27 * cellSize));
    set(this.nose, { d: facing ? `M${cx - dy} ${cy + dx}L${cx + 2 * dx} ${cy + 2 * dy}L${cx + dy} ${cy - dx}z` : "" });
  }

  /** @param {Frame} frame */
  showBlocks({ action }) {
    const { blocks = [], pushes = [] } = this.track;
    const cells = new Map(blocks.map((cell) => [cell.join(), cell]));
    for (const { cell, to } of pushes.filter((push) => push.action <= action)) {
      cells.delete(cell.join());
      if (to) cells.set(to.join(), to);
    }
    set(this.blocks, { d: [...cells.values()].map((cell) => this.grid.outline(cell, 0.8 * this.grid.cellSize)).join("") });
  }

  /** @param {Frame} frame */
  report({ action, cell, deed, effort, time }) {
    const { frames, gates, locks, walks } = this.track;
    const { status, slider, back, step } = this.controls;
    const parts = [`${action} / ${frames[this.last].action}: ${deed ?? "move to"} ${this.grid.label(cell)}`, `effort ${effort}`];
    if (walks) parts.push(`time ${Number(time.toFixed(3))}`);
    if (gates.length || locks) parts.push("shaded cells are closed");
    status.value = parts.join(" · ");
    slider.value = String(this.index);
    back.disabled = this.index === 0;
    step.disabled = this.index === this.last;
  }

  toggle() {
    if (this.timer !== undefined) return this.pause();
    if (this.index === this.last) this.show(0);
    this.controls.play.textContent = "Pause";
    this.schedule();
  }

  // At normal speed a short plan makes five actions a second, and none lasts over half a minute.
  schedule() {
    const perSecond = Math.max(5, this.last / 30) * Number(this.controls.speed.value);
    const stride = Math.ceil(perSecond / 30);
    this.timer = setTimeout(() => {
      this.show(this.index + stride);
      if (this.index < this.last) this.schedule();
      else this.pause();
    }, (1000 * stride) / perSecond);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.controls.play.textContent = "Play";
  }
}

/**
 * The element with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @returns {Controls} */
export const findControls = () => ({
  back: byId("back", HTMLButtonElement),
  play: byId("play", HTMLButtonElement),
  step: byId("step", HTMLButtonElement),
  slider: byId("slider", HTMLInputElement),
  plan: byId("plan", HTMLSelectElement),
  speed: byId("speed", HTMLSelectElement),
  status: byId("status", HTMLOutputElement),
});
