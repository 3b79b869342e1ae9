// The controls for the question, the moves, the budgets and the size. Each edits the scenario's text.

import { byId } from "./dom.js";
import type { History } from "./history.js";
import { resized } from "./map-text.js";
import type { Level } from "./protocol.js";
import { type Value, without, withValue } from "./toml.js";
import type { Question } from "./work.js";

interface Setting {
  /** Its key in the scenario. The last part is the id of its control. */
  path: string[];
  read(level: Level): Value | undefined;
  /** The questions that read it, unless all do. */
  questions?: Question[];
}

const WITH_BUDGETS: Question[] = ["route", "tradeoffs", "field", "matrix"];
const SETTINGS: Setting[] = [
  { path: ["query", "minimize"], read: ({ query }) => query.minimize, questions: ["route", "field", "matrix", "connect", "seal"] },
  { path: ["query", "direction"], read: ({ query }) => query.direction ?? "from", questions: ["field"] },
  { path: ["query", "max_effort"], read: ({ query }) => query.maxEffort, questions: WITH_BUDGETS },
  { path: ["query", "max_time"], read: ({ query }) => query.maxTime, questions: WITH_BUDGETS },
  { path: ["moves"], read: ({ rules }) => rules.moves },
  { path: ["cut_corners"], read: ({ rules }) => rules.cutCorners },
];

const controlOf = ({ path }: Setting) => byId(path[path.length - 1], HTMLElement) as HTMLInputElement | HTMLSelectElement;

/** Leaves alone a number that is being typed. */
export function fill(control: HTMLInputElement | HTMLSelectElement, value: Value | undefined): void {
  if (!(control instanceof HTMLInputElement && control.dataset.typing)) control.value = String(value ?? "");
}

/** Calls `commit` with each valid value. An empty control has none. */
export function listen(control: HTMLInputElement | HTMLSelectElement, commit: (value: string | number | undefined) => void): void {
  control.oninput = () => (control.dataset.typing = "yes");
  control.onchange = () => {
    delete control.dataset.typing;
    if (control.reportValidity()) commit(control.value === "" ? undefined : control.type === "number" ? Number(control.value) : control.value);
  };
}

export class Controls {
  #level: Level | undefined;
  readonly #question = byId("question", HTMLSelectElement);
  readonly #size = [byId("width", HTMLInputElement), byId("height", HTMLInputElement)];

  constructor(private readonly history: History) {
    for (const setting of SETTINGS) {
      listen(controlOf(setting), (value) => history.change({ scenario: withValue(history.work.scenario, setting.path, value) }));
    }
    this.#question.onchange = () => this.#ask(this.#question.value as Question);
    for (const side of this.#size) listen(side, () => this.#resize());
  }

  showQuestion(question: Question): void {
    this.#question.value = question;
    for (const setting of SETTINGS) {
      (controlOf(setting).closest("label") as HTMLElement).hidden = setting.questions?.includes(question) === false;
    }
    for (const option of byId("minimize", HTMLSelectElement).options) option.disabled = option.value.includes(",") && question !== "route";
  }

  show(level: Level): void {
    this.#level = level;
    for (const setting of SETTINGS) fill(controlOf(setting), setting.read(level));
    byId("cut_corners", HTMLSelectElement).disabled = level.rules.moves === "four" || level.rules.moves === "hex";
    [level.width, level.height].forEach((length, axis) => {
      fill(this.#size[axis], length);
      this.#size[axis].disabled = !level.paintable || level.floors > 0;
    });
  }

  #ask(question: Question): void {
    const { scenario } = this.history.work;
    // Only a route has a second measure.
    const isRefused = question !== "route" && this.#level?.query.minimize?.includes(",");
    this.history.change({ question, scenario: isRefused ? without(scenario, ["query", "minimize"]) : scenario });
  }

  #resize(): void {
    const terrains = Object.values(this.#level?.rules.terrains ?? {});
    const [filler] = terrains.find(({ blocked, symbols }) => !blocked && symbols)?.symbols ?? "";
    const [width, height] = this.#size.map((side) => side.valueAsNumber);
    if (filler && this.#size.every((side) => side.reportValidity())) {
      this.history.change({ scenario: resized(this.history.work.scenario, width, height, filler) });
    }
  }
}
