// The list of tools. Each of its controls edits a `[tool.*]` table of the scenario.

import type { Tool } from "inroad";

import { fill, listen } from "./boxes.js";
import { byId, element } from "./dom.js";
import type { History } from "./history.js";
import { attempt } from "./notice.js";
import type { Level } from "./protocol.js";
import { has, type Value, valueAt, without, withValue } from "./toml.js";

const VERBS = new Map([["wall", "break"], ["rock", "dig"], ["gap", "bridge"], ["door", "open"]]);

export class Tools {
  #tools: Record<string, Tool> = {};
  /** The rows stay while this does, so that they keep the focus. */
  #outline = "";
  #fillers: (() => void)[] = [];

  constructor(private readonly history: History) {}

  show(level: Level | undefined): void {
    const { rules: { tools = {}, terrains = {} } = {}, present = [] } = level ?? {};
    const { scenario } = this.history.work;
    this.#tools = tools;
    const isBuiltIn = (name: string) => !has(scenario, ["tool", name]);
    const listed = Object.entries(tools).filter(([name, { on }]) => !isBuiltIn(name) || [on].flat().some((it) => present.includes(it)));
    const outline = JSON.stringify(listed.map(([name, { on, into }]) => [name, on, into, isBuiltIn(name)]));
    if (outline !== this.#outline) {
      this.#outline = outline;
      this.#fillers = [];
      byId("tools", HTMLElement).replaceChildren(...listed.map(([name]) => this.#row(name, isBuiltIn(name))));
    }
    for (const refill of this.#fillers) refill();

    const into = Object.keys(terrains).find((name) => !terrains[name].blocked && !terrains[name].gives) ?? "";
    const blocked = present.filter((name) => terrains[name].blocked);
    const add = byId("add-tool", HTMLSelectElement);
    add.replaceChildren(new Option("Add a tool…"), ...blocked.map((name) => new Option(`for ${name}`)));
    add.disabled = blocked.length === 0;
    add.onchange = () => add.selectedIndex && attempt("add the tool", () => this.#add(blocked[add.selectedIndex - 1], into));
  }

  #row(name: string, isBuiltIn: boolean): HTMLElement {
    // The text may be some edits ahead of the level.
    const tool = () => (valueAt(this.history.work.scenario, ["tool", name]) as Tool | undefined) ?? this.#tools[name];
    const size = () => tool().size ?? [1, 1];
    const number = (label: string, limits: Partial<HTMLInputElement>, read: () => Value | undefined, change: (value?: number) => object) => {
      const input = element("input", { type: "number", ariaLabel: `${label} of ${name}`, ...limits });
      listen(input, (value) => this.#set(name, { on: tool().on, into: tool().into, ...change(value) }));
      this.#fillers.push(() => fill(input, read()));
      return element("label", {}, label, input);
    };
    const side = { min: "1", max: "64", required: true };
    const remove = () => this.history.edit((scenario) => without(scenario, ["tool", name]));
    return element(
      "li",
      {},
      element("p", {}, element("strong", {}, name), ` turns ${[tool().on].flat().join(" or ")} into ${tool().into}`),
      number("Width", side, () => size()[0], (width) => ({ size: [width, size()[1]] })),
      number("Height", side, () => size()[1], (height) => ({ size: [size()[0], height] })),
      number("Most uses", { min: "0", placeholder: "any" }, () => tool().limit, (limit) => ({ limit })),
      element("button", { hidden: isBuiltIn, ariaLabel: `Remove ${name}`, onclick: remove }, "Remove"),
    );
  }

  #add(terrain: string, into: string): void {
    const verb = VERBS.get(terrain) ?? `clear_${terrain}`;
    let name = verb;
    for (let count = 2; name in this.#tools; count++) name = `${verb}_${count}`;
    this.#set(name, { on: [terrain], into });
  }

  #set(name: string, keys: Record<string, Value | undefined>): void {
    const set = (text: string, [key, value]: [string, Value | undefined]) => withValue(text, ["tool", name, key], value);
    this.history.edit((scenario) => Object.entries(keys).reduce(set, scenario));
  }
}
