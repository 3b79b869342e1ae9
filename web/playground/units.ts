// The choice of who travels, and that unit's way with each terrain. Each control edits its `[unit.*]` table.

import { fill, listen, offer } from "./boxes.js";
import { byId, element } from "./dom.js";
import type { History } from "./history.js";
import { attempt } from "./notice.js";
import type { Level } from "./protocol.js";
import { namesOf, type Path, valueAt, without, withValue } from "./toml.js";

const CHOSEN: Path = ["query", "unit"];

export class Units {
  readonly #list = byId("unit", HTMLSelectElement);
  readonly #remove = byId("remove-unit", HTMLButtonElement);
  /** The rows stay while this does, so that they keep the focus. */
  #outline = "";
  #fillers: (() => void)[] = [];

  constructor(private readonly history: History) {
    listen<string>(this.#list, (name) => history.edit((scenario) => withValue(scenario, CHOSEN, name)));
    byId("add-unit", HTMLButtonElement).onclick = () => attempt("add a unit", () => this.#add());
    this.#remove.onclick = () => history.edit((scenario) => without(without(scenario, ["unit", this.#list.value]), CHOSEN));
  }

  show(level: Level | undefined): void {
    const { scenario } = this.history.work;
    offer(this.#list, [["anyone", ""], ...namesOf(scenario, "unit").map((name) => [name, name] as const)]);
    fill(this.#list, valueAt(scenario, CHOSEN));
    const unit = this.#list.value;
    const terrains = unit ? (level?.present ?? []) : [];
    this.#remove.disabled = !unit;
    byId("no-unit", HTMLElement).hidden = Boolean(unit);

    const outline = JSON.stringify([unit, terrains]);
    if (outline !== this.#outline) {
      [this.#outline, this.#fillers] = [outline, []];
      byId("unit-terrains", HTMLElement).replaceChildren(...terrains.map((terrain) => this.#row(unit, terrain)));
    }
    for (const refill of this.#fillers) refill();
  }

  /** A terrain has a time of the unit's own, or is blocked for it, or neither. */
  #row(unit: string, terrain: string): HTMLElement {
    const [timePath, blockedPath] = [["unit", unit, "times", terrain], ["unit", unit, "blocked"]];
    const blocked = () => [valueAt(this.history.work.scenario, blockedPath) ?? []].flat();
    const set = (time: number | undefined, isBlocked: boolean) => {
      const list = [...blocked().filter((name) => name !== terrain), ...(isBlocked ? [terrain] : [])];
      this.history.edit((scenario) => withValue(withValue(scenario, timePath, time), blockedPath, list.length ? list : undefined));
    };
    const time = element("input", { type: "number", min: "0", step: "any", placeholder: "usual time", ariaLabel: `Time on ${terrain}` });
    const barred = element("input", { type: "checkbox", ariaLabel: `Keeps off ${terrain}` });
    listen(time, (value) => set(value, false));
    barred.onchange = () => attempt("change that", () => set(undefined, barred.checked));
    this.#fillers.push(() => {
      fill(time, valueAt(this.history.work.scenario, timePath));
      barred.checked = blocked().includes(terrain);
    });
    return element("li", {}, element("span", {}, terrain), time, element("label", { className: "check" }, barred, "keeps off"));
  }

  #add(): void {
    const taken = namesOf(this.history.work.scenario, "unit");
    let count = 1;
    while (taken.includes(`unit_${count}`)) count++;
    this.history.edit((scenario) => withValue(withValue(scenario, ["unit", `unit_${count}`], {}), CHOSEN, `unit_${count}`));
  }
}
