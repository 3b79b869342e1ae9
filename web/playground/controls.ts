// The controls for the question, the moves and the map. Each shows a key of the scenario's text, and edits it.

import { type Box, fill, listen, offer } from "./boxes.js";
import { byId } from "./dom.js";
import type { History } from "./history.js";
import { plainSymbol, resized, symbolsOf } from "./map-text.js";
import type { Level } from "./protocol.js";
import { has, parsed, type Path, type Value, valueAt, without, withValue } from "./toml.js";
import type { Question } from "./work.js";

interface Setting {
  /** Also the id of its box. */
  key: string;
  /** Whether it is a key of the query, or one that the unit who travels may have a value of its own for. */
  of?: "query" | "unit";
  /** What holds if the scenario does not say. */
  usual?(level?: Level): Value | undefined;
  /** The questions that read it, unless all do. */
  questions?: Question[];
  /** Whether it counts in a scenario, unless it always does. */
  counts?(scenario: string, moves: string): boolean;
}

const WITH_BUDGETS: Question[] = ["route", "tradeoffs", "field", "matrix"];
const isSheet = (scenario: string) => /\.(csv|tsv|txt)$/i.test(String(valueAt(scenario, ["map_file"])));

const SETTINGS: Setting[] = [
  { key: "minimize", of: "query", questions: ["route", "field", "matrix", "connect", "seal"] },
  { key: "direction", of: "query", questions: ["field"], usual: () => "from" },
  { key: "max_effort", of: "query", questions: WITH_BUDGETS },
  { key: "max_time", of: "query", questions: WITH_BUDGETS },
  { key: "moves", of: "unit", usual: (level) => level?.rules.moves },
  { key: "cut_corners", of: "unit", usual: (level) => level?.rules.cutCorners, counts: (_, moves) => moves !== "four" && moves !== "hex" },
  { key: "stagger", usual: (level) => level?.rules.stagger, counts: (_, moves) => moves === "hex" },
  { key: "turn_time", of: "unit", usual: (level) => level?.rules.turnTime },
  { key: "walk" },
  { key: "max_slope" },
  { key: "level", usual: (level) => level?.levels[0], counts: () => byId("level", HTMLSelectElement).length > 0 },
  { key: "skip_rows", counts: isSheet },
  { key: "skip_columns", counts: isSheet },
];

const boxOf = ({ key }: Setting) => byId(key, HTMLElement) as Box;

export class Controls {
  #level: Level | undefined;
  readonly #question = byId("question", HTMLSelectElement);
  readonly #smooth = byId("smooth", HTMLInputElement);
  readonly #size = { width: byId("width", HTMLInputElement), height: byId("height", HTMLInputElement) };
  readonly #body = [byId("body-width", HTMLInputElement), byId("body-height", HTMLInputElement)];

  constructor(private readonly history: History) {
    const set = (path: Path, value: Value | undefined) => history.edit((scenario) => withValue(scenario, path, value));
    for (const setting of SETTINGS) listen<string | number>(boxOf(setting), (value) => set(this.#pathOf(setting), value));
    for (const [side, box] of Object.entries(this.#size)) listen(box, (length) => this.#resize({ [side]: length }));
    for (const box of this.#body) listen(box, () => set(this.#pathOf({ key: "body", of: "unit" }), this.#body.map((side) => side.valueAsNumber)));
    this.#smooth.onchange = () => set(["query", "smooth"], this.#smooth.checked || undefined);
    this.#question.onchange = () => this.#ask(this.#question.value as Question);
  }

  /** The level is the last one of this map that could be read. */
  show(level: Level | undefined): void {
    const { scenario, question } = this.history.work;
    const current = ({ key, of, usual }: Setting) =>
      valueAt(scenario, this.#pathOf({ key, of })) ?? (of === "unit" ? valueAt(scenario, [key]) : undefined) ?? usual?.(level);
    this.#level = level;
    this.#question.value = question;
    for (const group of document.querySelectorAll<HTMLFieldSetElement>("fieldset.edits")) group.disabled = !parsed(scenario);
    offer(byId("level", HTMLSelectElement), level?.levels.map((name) => [name, name]) ?? []);

    for (const setting of SETTINGS) {
      const value = current(setting);
      fill(boxOf(setting), setting.key === "level" && typeof value === "number" ? level?.levels[value] : value);
      boxOf(setting).disabled = setting.questions?.includes(question) === false || setting.counts?.(scenario, byId("moves", HTMLSelectElement).value) === false;
    }
    for (const option of byId("minimize", HTMLSelectElement).options) option.disabled = option.value.includes(",") && question !== "route";

    const body = [current({ key: "body", of: "unit" }) ?? [1, 1]].flat();
    this.#body.forEach((box, axis) => fill(box, body[axis]));
    this.#smooth.checked = valueAt(scenario, ["query", "smooth"]) === true;
    this.#smooth.disabled = question !== "route" && question !== "tradeoffs";

    const rows = level?.paintable && !level.floors ? symbolsOf(scenario) : [];
    fill(this.#size.width, rows.at(0)?.length ?? level?.width);
    fill(this.#size.height, rows.length || level?.height);
    for (const box of Object.values(this.#size)) box.disabled = rows.length === 0;
  }

  #pathOf({ key, of }: Setting): Path {
    const { scenario } = this.history.work;
    const unit = ["unit", String(valueAt(scenario, ["query", "unit"]))];
    if (of === "query") return ["query", key];
    return of === "unit" && has(scenario, unit) ? [...unit, key] : [key];
  }

  #ask(question: Question): void {
    const { scenario } = this.history.work;
    // Only a route has a second measure.
    const isRefused = question !== "route" && String(valueAt(scenario, ["query", "minimize"])).includes(",");
    this.history.change({ question, scenario: isRefused ? without(scenario, ["query", "minimize"]) : scenario });
  }

  #resize(size: { width?: number; height?: number }): void {
    const open = Object.values(this.#level?.rules.terrains ?? {}).filter(({ blocked }) => !blocked);
    const filler = open.map(({ symbols }) => plainSymbol(symbols)).find(Boolean);
    if (!filler) throw new Error("no walkable terrain has a symbol for new cells");
    this.history.edit((scenario) => resized(scenario, size, filler));
  }
}
