// The choice of what a press on the map does.

import { byId, element, picture } from "./dom.js";
import { canSculpt } from "./heights.js";
import { COMMON, kitsFor } from "./kits.js";
import { MARKS, plainSymbol } from "./map-text.js";
import { groundOf } from "./markers.js";
import type { End, Level } from "./protocol.js";
import { has, valueAt } from "./toml.js";

export type Brush = { terrain: string } | { end: End } | { rise: number } | "place" | "scroll";

interface Choice {
  label: string;
  brush: Brush;
  sign?: Node;
}

const idOf = (brush: Brush) => JSON.stringify(brush);

export class Palette {
  brush: Brush = "scroll";
  /** The visitor's own choice, which some levels lack. */
  #wanted: Brush | undefined;
  #outline = "";
  readonly #more = byId("more", HTMLSelectElement);
  readonly #marks = new Map<HTMLButtonElement, Brush>([
    [byId("scroll", HTMLButtonElement), "scroll"],
    [byId("start", HTMLButtonElement), { end: "start" }],
    [byId("goal", HTMLButtonElement), { end: "goal" }],
    [byId("place", HTMLButtonElement), "place"],
  ]);

  constructor(private readonly onChoice: () => void) {
    for (const [button, brush] of this.#marks) Object.assign(button, { value: idOf(brush), onclick: () => this.#choose(brush) });
    this.#more.onchange = () => this.#more.value && this.#choose(JSON.parse(this.#more.value) as Brush);
  }

  /** A mouse begins with walls. A finger scrolls, until a brush is chosen. */
  get paintsByTouch(): boolean {
    return this.#wanted !== undefined && idOf(this.#wanted) === idOf(this.brush) && this.brush !== "scroll";
  }

  show(level: Level | undefined, scenario: string): void {
    const [shown, rare] = level?.paintable ? choicesFor(level, scenario) : [[], []];
    const place = byId("place", HTMLButtonElement);
    place.disabled = !level?.paintable || !groundOf(level, MARKS.place);
    place.title = valueAt(scenario, ["blocks"]) === MARKS.place ? "A block" : "A place to join, to measure between or to visit";
    byId("unpaintable", HTMLElement).hidden = level?.paintable !== false;
    this.#more.hidden = rare.length === 0;

    const outline = JSON.stringify([shown, rare, level?.picture.terrains]);
    if (outline !== this.#outline) {
      this.#outline = outline;
      const button = ({ label, brush, sign }: Choice) => element("button", { value: idOf(brush), onclick: () => this.#choose(brush) }, ...(sign ? [sign] : []), label);
      byId("terrains", HTMLElement).replaceChildren(...shown.map(button));
      this.#more.replaceChildren(new Option("more…", ""), ...rare.map(({ label, brush }) => new Option(label, idOf(brush))));
    }
    const usable = [...[...shown, ...rare].map(({ brush }) => brush), ...[...this.#marks].flatMap(([button, brush]) => (button.disabled ? [] : [brush]))];
    const isWall = (brush: Brush) => typeof brush === "object" && "terrain" in brush && level?.rules.terrains[brush.terrain]?.blocked;
    const usual = matchMedia("(pointer: coarse)").matches ? undefined : usable.find(isWall);
    this.#take(usable.find((brush) => this.#wanted && idOf(brush) === idOf(this.#wanted)) ?? usual ?? "scroll");
  }

  #choose(brush: Brush): void {
    this.#wanted = brush;
    this.#take(brush);
    this.onChoice();
  }

  #take(brush: Brush): void {
    this.brush = brush;
    for (const button of document.querySelectorAll<HTMLButtonElement>(".brushes button[value]")) button.ariaPressed = String(button.value === idOf(brush));
    this.#more.selectedIndex = Math.max(0, [...this.#more.options].findIndex(({ value }) => value === idOf(brush)));
    this.#more.classList.toggle("chosen", this.#more.selectedIndex > 0);
    byId("stage", HTMLElement).classList.toggle("scrolling", brush === "scroll");
    byId("stage", HTMLElement).classList.toggle("touch-paints", this.paintsByTouch);
  }
}

/** The brushes that have a button, and those in the list. A rare terrain has a button while it is on the map. */
function choicesFor(level: Level, scenario: string): [shown: Choice[], rare: Choice[]] {
  const { rules, present, terrainNames, picture: { terrains: keys } } = level;
  const [shown, rare]: Choice[][] = [[], kitsFor(scenario, level).map(([terrain, { about }]) => ({ label: `${terrain}: ${about}`, brush: { terrain } }))];
  if (canSculpt(scenario)) (has(scenario, ["elevation"]) ? shown : rare).unshift({ label: "raise", brush: { rise: 1 } }, { label: "lower", brush: { rise: -1 } });
  for (const [id, terrain] of terrainNames.entries()) {
    const symbol = plainSymbol(rules.terrains[terrain].symbols);
    const key = keys.length === present.length ? keys[present.indexOf(terrain)] : undefined;
    const list = id < COMMON || present.includes(terrain) ? shown : rare;
    if (symbol) list.push({ label: terrain, brush: { terrain }, sign: key ? picture(key.sign) : element("code", {}, symbol) });
  }
  return [shown, rare];
}
