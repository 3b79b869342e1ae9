// The visitor plays the level. The referee, in a worker, says what each key does.

import { cellOf, type Point, pointOf } from "./cells.js";
import { amount, byId } from "./dom.js";
import type { Action, Fault, Game, Hint, Intent, Level, Outcome } from "./protocol.js";
import { CANCELLED, type Remote } from "./remote.js";
import { showStatus } from "./result.js";
import { ARROWS, type Stage } from "./stage.js";
import type { Work } from "./work.js";

const DIRECTIONS: Record<string, Point | undefined> = { ...ARROWS, w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0], q: [-1, -1], e: [1, -1], z: [-1, 1], c: [1, 1] };
const BOXES = "input, select, textarea";
const HOW = "Arrows move, and Q, E, Z, C go diagonally. Walk into an obstacle to use a tool on it.";

/** In milliseconds. A quicker search is not worth a new worker. */
const PATIENCE = 1000;

/** What one key did: the way that was taken, and then the others to do the same. */
type Turn = Action[][];

const measures = ({ effort = 0, time = 0 }: { effort?: number; time?: number }) => `effort ${amount(effort)}, time ${amount(time)}`;
const sentence = (message: string) => `${message[0].toUpperCase()}${message.slice(1)}.`;

export class Play {
  #session: { level: Level; first: Promise<Game>; best?: Outcome } | undefined;
  #turns: Turn[] = [];
  #isWon = false;
  /** The action of the hint that is shown. */
  #suggested: Action | undefined;
  /** Whether the search for a hint takes so long that the next move ends it. */
  #isSlow = false;
  /** Keys are carried out in order, however quickly they come. */
  #queue = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    private readonly referee: Remote,
  ) {
    const commands: Record<string, (() => void) | undefined> = {
      " ": () => this.#try({ wait: 1 }),
      Enter: () => this.#try("link"),
      t: () => this.#enqueue(() => this.#vary()),
      h: () => this.#enqueue(() => this.#hint(), { waitsForHint: true }),
      Backspace: () => this.takeBack(),
      r: () => this.#enqueue(() => this.#show([])),
    };
    const press = (key: string): boolean => {
      const toward = DIRECTIONS[key];
      if (toward) this.#try({ toward });
      else commands[key]?.();
      return toward !== undefined || key in commands;
    };
    addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey } = event;
      const isForControl = (event.target as Element).closest(key === " " || key === "Enter" ? `${BOXES}, button, summary` : BOXES);
      if (this.isOn && !isForControl && !ctrlKey && !metaKey && !altKey && press(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
    });
    stage.element.addEventListener("click", (event) => {
      const cell = stage.cellAt(event);
      if (cell && this.#session) this.#try({ onto: cellOf(this.#session.level, cell) });
    });
    for (const button of byId("pad", HTMLElement).querySelectorAll("button")) {
      button.onclick = () => {
        press(button.value);
        stage.element.focus({ preventScroll: true });
      };
    }
  }

  get isOn(): boolean {
    return this.#session !== undefined;
  }

  /** `best` is the best route, if that is known. */
  start(work: Work, level: Level, best?: Outcome): void {
    this.#session = { level, best, first: this.referee.run("begin", work) };
    byId("take-link", HTMLButtonElement).disabled = Object.keys(level.rules.links).length === 0;
    this.#enqueue(() => this.#show([]));
    this.stage.element.focus({ preventScroll: true });
  }

  stop(): void {
    this.#session = undefined;
    if (this.#isSlow) this.referee.cancel();
  }

  takeBack(): void {
    this.#enqueue(() => this.#show(this.#turns.slice(0, -1)));
  }

  #enqueue(task: () => Promise<void>, { waitsForHint = false } = {}): void {
    const [session, pad] = [this.#session, byId("pad", HTMLElement)];
    const refuse = (fault: Fault) => {
      if (fault !== CANCELLED && session === this.#session) showStatus({ tone: "bad", headline: "That cannot be done", detail: sentence(fault.message) });
    };
    if (this.#isSlow && !waitsForHint) this.referee.cancel();
    const queue = (this.#queue = this.#queue.then(() => (session === this.#session ? task() : undefined)).catch(refuse));
    pad.ariaBusy = "true";
    void queue.then(() => (pad.ariaBusy = String(queue !== this.#queue)));
  }

  /** Asks the referee about the game with these turns. An answer that comes after the game is over is dropped. */
  async #ask<T>(turns: Turn[], job: (game: Game) => Promise<T>): Promise<[T, Level]> {
    const session = this.#session;
    if (!session) throw CANCELLED;
    const answer = await job({ ...(await session.first), actions: turns.flatMap(([taken]) => taken) });
    if (session !== this.#session) throw CANCELLED;
    return [answer, session.level];
  }

  #try(intent: Intent): void {
    this.#enqueue(() => this.#take(intent));
  }

  async #take(intent: Intent): Promise<void> {
    if (this.#isWon) return;
    const [ways] = await this.#ask(this.#turns, (game) => this.referee.run("ways", { game, intent }));
    await this.#show([...this.#turns, ways]);
  }

  /** Does the last turn in its next way. */
  async #vary(): Promise<void> {
    const [taken, ...others] = this.#turns.at(-1) ?? [];
    if (others.length) await this.#show([...this.#turns.slice(0, -1), [...others, taken]]);
  }

  async #show(turns: Turn[]): Promise<void> {
    const [position, level] = await this.#ask(turns, (game) => this.referee.run("position", game));
    const [best, ways] = [this.#session?.best, turns.at(-1)?.length ?? 0];
    [this.#turns, this.#isWon, this.#suggested] = [turns, position.isWon, undefined];
    this.stage.showPosition(level, position.picture);
    byId("vary", HTMLButtonElement).disabled = ways < 2;
    if (position.isWon) {
      const compared = best && (measures(best) === measures(position) ? "No plan is better." : `The best plan has ${measures(best)}.`);
      return showStatus({ tone: "good", headline: `You made it: ${measures(position)}`, detail: `${compared ?? ""} Press R to play again.` });
    }
    const detail = ways > 1 ? `There are ${ways} ways to do that. Press T for the next.` : HOW;
    showStatus({ tone: "game", headline: `Your turn: ${measures(position)} so far`, detail });
  }

  /** Shows the next action of the best plan from here. A second call takes it. */
  async #hint(): Promise<void> {
    if (this.#suggested) return this.#take(this.#suggested);
    if (this.#isWon) return;
    showStatus({ tone: "open", headline: "Searching…", detail: "Any move ends the search." });
    const timer = setTimeout(() => (this.#isSlow = true), PATIENCE);
    try {
      this.#showHint(...(await this.#ask(this.#turns, (game) => this.referee.run("hint", game))));
    } finally {
      clearTimeout(timer);
      this.#isSlow = false;
    }
  }

  #showHint(hint: Hint, level: Level): void {
    const { status, next } = hint;
    if (status === "unreachable") return showStatus({ tone: "bad", headline: "There is no way on from here", detail: "That is proven. Press Backspace to take a move back." });
    if (!next) return showStatus({ tone: "open", headline: "No hint", detail: "The search reached its limit before it found a plan or a proof." });
    const [words, cell] = describe(next);
    const rest = status === "optimal" ? "The best way on takes" : "The best way on that was found takes";
    this.#suggested = next;
    if (cell) this.stage.suggest(pointOf(level, cell));
    showStatus({ tone: "game", headline: `Hint: ${words}${cell ? ` (${cell.slice(0, 2).join(", ")})` : ""}`, detail: `${rest} ${measures(hint)}. Press H again to follow the hint.` });
  }
}

function describe(action: Action): [words: string, cell?: Game["start"]] {
  if ("move" in action) return ["move to", action.move];
  if ("link" in action) return [`take ${action.link} to`, action.to];
  return "use" in action ? [`use ${action.use} on`, action.aim ?? action.at] : [`wait ${action.wait}`];
}
