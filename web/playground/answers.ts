// Shows how the search for the open map stands: its answer, or why there is none.

import { byId } from "./dom.js";
import type { History } from "./history.js";
import { ENDS, lacks } from "./markers.js";
import { attempt } from "./notice.js";
import type { Choice, End, Fault, Level, Outcome } from "./protocol.js";
import { showChoices, showOutcome, showStatus } from "./result.js";
import type { Stage } from "./stage.js";
import { withValue } from "./toml.js";

const ABOUT_LAYERS = "Each picture shows in dark what its layer would block. If walls and ground share a layer, select the walls' tiles in the scenario.";

/** The end that a fault is about, if the map has none. */
export const missingEnd = ({ key }: Fault, level?: Level): End | undefined => ENDS.find((end) => end === key && level && lacks(level, end));

export class Answers {
  /** Draws the latest state. */
  #draw: (() => void) | undefined;
  #isHidden = false;
  /** How the visitor wants to see the fields of this map, if they have said. */
  #wantsGround: boolean | undefined;
  readonly #views = byId("views", HTMLElement);

  constructor(
    private readonly stage: Stage,
    private readonly history: History,
  ) {
    for (const button of this.#views.querySelectorAll("button")) {
      button.onclick = () => {
        this.#wantsGround = button.value === "ground";
        this.#show(this.#draw);
      };
    }
  }

  /** A game takes over the stage for a while. */
  setHidden(isHidden: boolean): void {
    this.#isHidden = isHidden;
    this.#show(this.#draw);
  }

  /** Nothing of one map is shown under the name of another. */
  clear(): void {
    this.#wantsGround = undefined;
    this.stage.zoomBy(0);
    this.#show(() => {
      this.stage.clear();
      showStatus({ tone: "open", headline: "Reading…", detail: "" });
    });
  }

  searching(level: Level): void {
    this.#show(() => {
      this.stage.showGround(level);
      showStatus({ tone: "open", headline: "Searching…", detail: "You can go on editing." }, "cancel");
    });
  }

  cancelled(): void {
    this.#show(() => showStatus({ tone: "open", headline: "The search was cancelled", detail: "Any edit starts another." }, "retry"));
  }

  solved(outcome: Outcome, level: Level): void {
    const field = outcome.question === "field" ? outcome.values : undefined;
    this.#show(() => {
      // A heat map would hide the hills.
      const showsGround = this.#wantsGround ?? level.hasRelief;
      if (field && showsGround) this.stage.showContours(level, field, outcome.measure ?? "");
      else this.stage.show(level, outcome.picture, field);
      this.#views.hidden = !field;
      for (const button of this.#views.querySelectorAll("button")) button.ariaPressed = String((button.value === "ground") === showsGround);
      showOutcome(outcome, (plan) => this.stage.play(plan));
    });
  }

  /** There is no level if the scenario could not be read. The last picture of the same map then stays. */
  failed(fault: Fault, level?: Level): void {
    const { message, line, choices = [] } = fault;
    const [end, needsWalls] = [missingEnd(fault, level), choices.some(({ key }) => key === "walls")];
    this.#show(() => {
      if (level) this.stage.showGround(level);
      else if (needsWalls) this.stage.clear("Click each layer that is walls.");
      else if (this.stage.isEmpty) this.stage.clear("There is no map to show yet.");
      else this.stage.element.classList.add("stale");

      if (end) return showStatus({ tone: "game", headline: `Click the map to place the ${end}`, detail: `This map has no ${end} of its own.` });
      if (needsWalls) return showStatus({ tone: "game", headline: "Choose the layers that are walls", detail: ABOUT_LAYERS });
      const headline = level ? "This question cannot be asked of this scenario" : `The scenario has a fault${line ? ` on line ${line}` : ""}`;
      showStatus({ tone: "bad", headline: !level && choices.length ? "The map leaves a choice to you" : headline, detail: message });
      if (!level) showChoices(choices, (choice) => this.#settle(choice));
    });
  }

  #settle({ key, value }: Choice): void {
    void attempt("make that choice", () => this.history.edit((scenario) => withValue(scenario, [key], value)));
  }

  #show(draw: (() => void) | undefined): void {
    this.#draw = draw;
    this.#views.hidden = true;
    this.stage.element.classList.remove("stale");
    if (!this.#isHidden) draw?.();
  }
}
