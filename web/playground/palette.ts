// The choice of what a press on the map does.

import { byId, element, picture } from "./dom.js";
import type { End, Level } from "./protocol.js";

export type Brush = { symbol: string } | { end: End } | "pan";

/** So many terrains always have a button. The others have one while they are on the map. */
const ALWAYS_SHOWN = 5;

interface Choice {
  label: string;
  brush: Brush;
  sign?: Node;
}

export class Palette {
  brush: Brush = { symbol: "#" };
  /** The visitor's own choice, which some levels lack. */
  #wanted = this.brush;
  #labels = "";

  show({ rules, present, picture: { terrains: keys }, paintable }: Level): void {
    const terrains = Object.entries(rules.terrains).flatMap(([name, { symbols = "", blocked }], id) => {
      const [symbol] = symbols;
      const key = keys.length === present.length ? keys[present.indexOf(name)] : undefined;
      return paintable && symbol ? [{ label: name, brush: { symbol }, key, blocked, shown: id < ALWAYS_SHOWN || present.includes(name) }] : [];
    });
    const marker = paintable && Object.values(rules.terrains).some(({ symbols }) => symbols?.includes("$"));
    const choices: Choice[] = [
      ...terrains.filter(({ shown }) => shown).map(({ label, brush, key }) => ({ label, brush, sign: key ? picture(key.sign) : element("code", {}, brush.symbol) })),
      { label: "start", brush: { end: "start" }, sign: element("span", { className: "start" }, "●") },
      { label: "goal", brush: { end: "goal" }, sign: element("span", { className: "goal" }, "★") },
      ...(marker ? [{ label: "place", brush: { symbol: "$" }, sign: element("code", {}, "$") }] : []),
      { label: "scroll", brush: "pan" },
    ];
    const rare = terrains.filter(({ shown }) => !shown);
    const labels = JSON.stringify([choices, present, rare.length]);
    if (labels === this.#labels) return;
    this.#labels = labels;

    const more = element("select", { ariaLabel: "Other terrains", hidden: rare.length === 0 }, new Option("more", ""));
    more.append(...rare.map(({ label, brush }) => new Option(label, JSON.stringify(brush))));
    more.onchange = () => more.selectedIndex && this.#choose((this.#wanted = rare[more.selectedIndex - 1].brush));
    const button = ({ label, brush, sign }: Choice) =>
      element("button", { value: JSON.stringify(brush), onclick: () => this.#choose((this.#wanted = brush)) }, ...(sign ? [sign] : []), label);
    byId("brushes", HTMLElement).replaceChildren(...choices.map(button), more);
    const kept = [...choices, ...rare].find(({ brush }) => JSON.stringify(brush) === JSON.stringify(this.#wanted));
    this.#choose((kept ?? terrains.find(({ blocked }) => blocked) ?? choices[0]).brush);
  }

  #choose(brush: Brush): void {
    this.brush = brush;
    const [value, brushes] = [JSON.stringify(brush), byId("brushes", HTMLElement)];
    for (const button of brushes.querySelectorAll("button")) button.ariaPressed = String(button.value === value);
    for (const more of brushes.querySelectorAll("select")) more.selectedIndex = Math.max(0, [...more.options].findIndex((it) => it.value === value));
    byId("stage", HTMLElement).classList.toggle("panning", brush === "pan");
  }
}
