"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const picture = document.querySelector("svg");
const cellSize = Math.min(data.x.step, data.y.step);
const centre = (axis, coordinate) => (coordinate - axis.first + 0.5) * axis.step;
const point = ([x, y]) => [centre(data.x, x), centre(data.y, y)];

// A cell as people read it, with its floor if the map has floors.
function label([x, y]) {
  const floor = data.floors[Math.floor(y / data.floorPitch)];
  return floor === undefined ? `(${x}, ${y})` : `(${x}, ${y % data.floorPitch}) on ${floor}`;
}

function square(cell, size) {
  const [x, y] = point(cell);
  return `M${x - size / 2} ${y - size / 2}h${size}v${size}h${-size}z`;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const shape = (name, attributes) => set(document.createElementNS(picture.namespaceURI, name), attributes);

function zoom() {
  const factor = Number(byId("zoom").value);
  picture.classList.toggle("fit", factor === 0);
  picture.classList.toggle("zoomed", factor > 1);
  for (const side of ["width", "height"]) {
    picture.style[side] = factor ? `${factor * picture.getAttribute(side)}px` : "";
  }
}

function showPointer(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const [column, row] = [Math.floor(x / data.x.step), Math.floor(y / data.y.step)];
  const onMap = column >= 0 && row >= 0 && column < data.x.cells && row < data.y.cells;
  byId("pointer").value = onMap ? label([column + data.x.first, row + data.y.first]) : "";
}

class Player {
  constructor() {
    const rim = Math.min(3, Math.max(1, 0.09 * cellSize));
    this.changes = shape("path", { id: "changes", fill: data.change.fill, stroke: data.change.edge, "stroke-width": rim });
    this.closed = shape("path", { id: "closed", fill: "#1d2129", opacity: 0.55 });
    this.trail = shape("path", { id: "trail", fill: "none", "stroke-width": data.lineWidth });
    this.jumps = shape("path", { id: "jumps", fill: "none", "stroke-width": data.lineWidth / 2, "stroke-dasharray": "3 5" });
    this.traveller = shape("circle", { id: "traveller", r: Math.max(5, 0.27 * cellSize), stroke: "#fff", "stroke-width": rim });
    picture.querySelector(".answer").after(this.changes, this.closed, this.trail, this.jumps);
    picture.append(this.traveller);
    picture.classList.add("replaying");
    this.timer = null;
    this.choose(0);
  }

  choose(index) {
    this.track = data.tracks[index];
    this.last = this.track.frames.length - 1;
    byId("slider").max = this.last;
    for (const line of [this.trail, this.jumps]) set(line, { stroke: this.track.colour });
    set(this.traveller, { fill: this.track.colour });
    this.seek(0);
  }

  seek(index) {
    this.pause();
    this.show(index);
  }

  show(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    const { frames, changes, gates, walks } = this.track;
    const frame = frames[this.index];
    const past = ({ action }) => action <= frame.action;
    const closed = (gate) => past(gate) && (frame.time + gate.offset) % gate.period >= gate.open;
    const [cx, cy] = point(frame.cell);
    set(this.traveller, { cx, cy });
    const walked = walks ? frames.filter(past) : [];
    const jumped = (at) => at > 0 && walked[at].walk !== walked[at - 1].walk;
    set(this.trail, { d: walked.map(({ cell }, at) => `${at === 0 || jumped(at) ? "M" : "L"}${point(cell)}`).join("") });
    set(this.jumps, { d: walked.map(({ cell }, at) => (jumped(at) ? `M${point(walked[at - 1].cell)}L${point(cell)}` : "")).join("") });
    set(this.changes, { d: changes.filter(past).map(({ cell }) => square(cell, Math.max(6, 0.88 * cellSize))).join("") });
    set(this.closed, { d: gates.filter(closed).map(({ cell }) => square(cell, cellSize)).join("") });
    this.report(frame);
    if (byId("zoom").value !== "0") this.traveller.scrollIntoView({ block: "center", inline: "center" });
  }

  report({ action, cell, deed, effort, time }) {
    const { frames, gates, walks } = this.track;
    const parts = [`${action} / ${frames[this.last].action}: ${deed ?? "move to"} ${label(cell)}`, `effort ${effort}`];
    if (walks) parts.push(`time ${Number(time.toFixed(3))}`);
    if (gates.length) parts.push("shaded cells are closed");
    byId("status").value = parts.join(" · ");
    byId("slider").value = this.index;
    byId("back").disabled = this.index === 0;
    byId("step").disabled = this.index === this.last;
  }

  toggle() {
    if (this.timer !== null) return this.pause();
    if (this.index === this.last) this.show(0);
    byId("play").textContent = "Pause";
    this.schedule();
  }

  // At normal speed a short plan makes five actions a second, and none lasts over half a minute.
  schedule() {
    const perSecond = Math.max(5, this.last / 30) * byId("speed").value;
    const stride = Math.ceil(perSecond / 30);
    this.timer = setTimeout(() => {
      this.show(this.index + stride);
      if (this.index < this.last) this.schedule();
      else this.pause();
    }, (1000 * stride) / perSecond);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }
}

function addControls(player) {
  const back = () => player.seek(player.index - 1);
  const step = () => player.seek(player.index + 1);
  const keys = { ArrowLeft: back, ArrowRight: step, Home: () => player.seek(0), End: () => player.seek(player.last) };
  byId("back").onclick = back;
  byId("step").onclick = step;
  byId("play").onclick = () => player.toggle();
  byId("slider").oninput = ({ target }) => player.seek(Number(target.value));
  byId("plan").onchange = ({ target }) => player.choose(target.selectedIndex);
  byId("plan").append(...data.tracks.map(({ name }) => new Option(name)));
  byId("plan").hidden = data.tracks.length === 1;
  byId("controls").hidden = false;
  document.onkeydown = (event) => {
    const { key, target } = event;
    if (target instanceof HTMLSelectElement || event.altKey || event.ctrlKey || event.metaKey) return;
    const act = key === " " && !(target instanceof HTMLButtonElement) ? () => player.toggle() : keys[key];
    if (!act) return;
    event.preventDefault();
    act();
  };
}

byId("zoom").onchange = zoom;
picture.onpointermove = showPointer;
zoom();
if (data.tracks.length) addControls(new Player());
