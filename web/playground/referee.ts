// Lets a visitor play a level. It knows no rule: it proposes actions, and the library's checker judges them.
// It runs in a worker.

import { type Cell, toAxial, type Verdict, type World } from "inroad";

import { AROUND, type Point } from "./cells.js";
import { cellsOrNone, listed, pictureOf } from "./level.js";
import { MARKS } from "./map-text.js";
import type { Action, Game, Hint, Intent, Position } from "./protocol.js";
import { read } from "./reading.js";
import { isSameWork, type Work } from "./work.js";

/** A tool that fails for one of these reasons was the right one to try. */
const WORTH_TELLING = ["over_limit", "nothing_to_spend", "locked", "over_budget", "closed"];

let last: { work: Work; world: World } | undefined;

async function worldOf(work: Work): Promise<World> {
  if (!last || !isSameWork(last.work, work)) last = { work, world: await read(work) };
  return last.world;
}

const shifted = ([x, y, floor]: Cell, [dx, dy]: Point): Cell => (floor === undefined ? [x + dx, y + dy] : [x + dx, y + dy, floor]);

/** A plan in the making. */
class Trial {
  constructor(
    private readonly world: World,
    private readonly start: Cell,
    readonly actions: Action[],
  ) {}

  static async of({ work, start, actions }: Game): Promise<Trial> {
    return new Trial(await worldOf(work), start, actions);
  }

  get #plan(): object {
    return { start: this.start, actions: this.actions };
  }

  get #here(): Cell {
    return this.actions.reduce((cell, action) => ("move" in action ? action.move : "to" in action ? action.to : cell), this.start);
  }

  /** The rule that an action breaks. A plan that only falls short of the goal has none. */
  get fault(): Verdict["fault"] {
    const { fault } = this.world.check(this.#plan);
    return typeof fault?.index === "number" ? fault : undefined;
  }

  position(): Position {
    const played = this.world.played(this.#plan);
    return { effort: played.effort ?? 0, time: played.time ?? 0, isWon: this.world.check(this.#plan).valid, picture: pictureOf(played) };
  }

  hint(): Hint {
    const route = this.world.route({ after: this.#plan });
    const actions = route.toJSON().actions as Action[] | undefined;
    return { status: route.status, next: actions?.at(0), effort: route.effort, time: route.time };
  }

  ways(intent: Intent): Trial[] {
    if (intent === "link") return this.#links();
    if ("onto" in intent) return this.#steps(intent.onto);
    if ("toward" in intent) return this.#steps(this.#neighbour(intent.toward));
    return [this.#with(intent).#allowed()];
  }

  /** Goes on for as long as the checker will not have the traveller stand still. */
  atRest(): Trial {
    if (this.#with({ wait: 1 }).fault?.kind !== "sliding") return this;
    const onward = AROUND.map((offset) => this.#with({ move: shifted(this.#here, offset) }));
    const forced = onward.find(({ fault }) => fault?.kind !== "sliding") ?? onward[0];
    return forced.#allowed().atRest();
  }

  #with(action: Action): Trial {
    return new Trial(this.world, this.start, [...this.actions, action]);
  }

  #allowed(): Trial {
    const { fault } = this;
    if (fault) throw new Error(fault.message);
    return this;
  }

  /** Of a hexagon's slanting neighbours, some lie in its own column or row. */
  #neighbour([dx, dy]: Point): Cell {
    const { rules, query } = this.world;
    const moves = rules.units[query.unit ?? ""]?.moves ?? rules.moves;
    const cell = shifted(this.#here, [dx, dy]);
    if (moves !== "hex") return cell;
    const [from, to] = [this.#here, cell].map((end) => toAxial(end, rules.stagger));
    const [q, r] = [to[0] - from[0], to[1] - from[1]];
    const isAdjacent = Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r)) === 1;
    return isAdjacent ? cell : shifted(this.#here, rules.stagger.endsWith("r") ? [0, dy] : [dx, 0]);
  }

  /** A move, or if the way is blocked each use of a tool that clears it. Those that clear most come first. */
  #steps(cell: Cell): Trial[] {
    const move = this.#with({ move: cell });
    const { fault } = move;
    if (fault?.kind !== "blocked" || !fault.cell) return [move.#allowed()];
    const uses = this.#usesOn(fault.cell).map((trial) => ({ trial, fault: trial.fault }));
    const byChanges = new Map<string, { trial: Trial; count: number }>();
    for (const { trial } of uses.filter((use) => !use.fault)) {
      const { changes, effort } = this.world.played(trial.#plan);
      const outcome = JSON.stringify([changes, effort]);
      if (!byChanges.has(outcome)) byChanges.set(outcome, { trial, count: changes.length });
    }
    if (byChanges.size === 0) throw new Error((uses.find((use) => WORTH_TELLING.includes(use.fault?.kind ?? ""))?.fault ?? fault).message);
    return [...byChanges.values()].sort((one, other) => other.count - one.count).map(({ trial }) => trial);
  }

  /** Each tool for a cell's terrain, in each position that covers the cell. */
  #usesOn(aim: Cell): Trial[] {
    const terrain = this.world.terrain(aim);
    const tools = Object.entries(this.world.rules.tools).filter(([, { on }]) => [on].flat().some((name) => name === terrain));
    return tools.flatMap(([use, { size: [width, height] = [1, 1] }]) =>
      Array.from({ length: width * height }, (_, at) => this.#with({ use, aim, at: shifted(aim, [-(at % width), -Math.floor(at / width)]) })),
    );
  }

  #links(): Trial[] {
    const here = String(this.#here);
    const trials = Object.entries(this.world.rules.links).flatMap(([link, { from, to }]) => {
      const ends = new Map([from, to].flatMap((place) => listed(this.world, cellsOrNone(this.world, place))).map((cell) => [String(cell), cell]));
      return ends.delete(here) ? [...ends.values()].map((end) => this.#with({ link, to: end })) : [];
    });
    const allowed = trials.filter(({ fault }) => !fault);
    if (allowed.length) return allowed;
    throw new Error(trials.map(({ fault }) => fault).find((fault) => fault?.kind !== "not_linked")?.message ?? "no link leads from here");
  }
}

/** A game begins on the first start that the traveller can stand on. */
export async function begin(work: Work): Promise<Game> {
  const world = await worldOf(work);
  const starts = listed(world, world.cellsOf(world.query.start ?? MARKS.start));
  const canStand = (start: Cell) => /^(missed_|$)/.test(world.check({ start, actions: [] }).fault?.kind ?? "");
  return { work, start: starts.find(canStand) ?? starts[0], actions: [] };
}

export async function ways({ game, intent }: { game: Game; intent: Intent }): Promise<Action[][]> {
  return (await Trial.of(game)).ways(intent).map((trial) => trial.atRest().actions.slice(game.actions.length));
}

export const position = async (game: Game): Promise<Position> => (await Trial.of(game)).position();
export const hint = async (game: Game): Promise<Hint> => (await Trial.of(game)).hint();
