// Plays a game's turn with the npm package, and with an A* on typed arrays.
//
//   node web/bench/game.js REPEATS each|batch|turn MAP ASKED
//
// It prints the seconds that each took, and fails if the time of any route differs.

import { deepEqual } from "node:assert/strict";
import { readFileSync } from "node:fs";

import { AStar } from "./a-star.js";

/** @type {typeof import("inroad")} */
const { init, World } = await import(new URL("../../target/web/package/dist/index.js", import.meta.url).href);

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ play(): number[], reset?(): void }} Player `play` gives the time of each route.
 * @typedef {(rows: string[], lines: number[][]) => [ours: Player, theirs: Player]} Game
 */

/** So many turns are timed together, so that collecting their garbage counts. */
const TURNS = 20;
/** The engine compiles hot code as it runs, so repeats go on for at least so many seconds. */
const WARM_UP = 1;
const MOVES = /** @type {const} */ ({ moves: "eight", cutCorners: "always" });
/** The terrains of the symbols 1 to 4, and of any other. */
const TERRAINS = ["plain", "wood", "hill", "water", "rock"];

/** @param {string[]} rows */
function aStarOn(rows) {
  const star = new AStar(rows[0].length, rows.length);
  rows.forEach((row, y) => star.terrains.set(Array.from(row, (symbol) => Number(symbol) || 0), star.index([0, y])));
  return star;
}

/**
 * Monsters are walls. Each is lifted, asks for a route, and is put down.
 * @param {boolean} isBatch Whether the routes are asked in one call, after the edits.
 * @returns {Game}
 */
const withEdits = (isBatch) => (rows, lines) => {
  const trips = lines.map(([x, y, toX, toY]) => /** @type {{ start: Cell, goal: Cell }} */ ({ start: [x, y], goal: [toX, toY] }));
  const [starts, goals] = [Int32Array.from(trips.flatMap(({ start }) => start)), Int32Array.from(trips.flatMap(({ goal }) => goal))];
  const world = World.fromCosts(rows.map((row) => Array.from(row, Number)), MOVES).setTerrain(starts, "wall");
  const [star, timeOf] = [aStarOn(rows), Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)];
  for (const { start } of trips) star.isTaken[star.index(start)] = 1;

  const each = () =>
    trips.map(({ start, goal }) => {
      const { cells, time = Infinity } = world.setTerrain(start, "floor").route({ start, goal });
      world.setTerrain(start, "wall");
      return cells.length ? time : Infinity;
    });
  const batch = () => {
    for (const { start } of trips) world.setTerrain(start, "floor").setTerrain(start, "wall");
    return Array.from(world.routes(starts, goals, { leaveBlocked: true }).times);
  };
  const byHand = () =>
    trips.map(({ start, goal }) => {
      star.isTaken[star.index(start)] = 0;
      const time = star.route(timeOf, star.index(start), star.index(goal));
      star.isTaken[star.index(start)] = 1;
      return time;
    });
  return [{ play: isBatch ? batch : each }, { play: byHand }];
};

/**
 * Monsters of several kinds each ask for a route round the others and take a step; some change a cell.
 * @type {Game}
 */
function wholeTurn(rows, [kindTimes, ...lines]) {
  const kinds = /** @type {number[][]} */ (/** @type {unknown} */ (kindTimes));
  const deeds = lines.map(([kind, ...numbers]) => {
    const [start, goal, step, site] = [0, 2, 4, 6].map((at) => /** @type {Cell} */ (numbers.slice(at, at + 2)));
    return { kind, unit: `kind_${kind}`, start, goal, step, site, terrain: numbers.at(8) };
  });
  const walked = (/** @type {number[]} */ times) => TERRAINS.map((name, id) => /** @type {const} */ ([name, times[id]])).filter(([, time]) => time > 0);
  const world = World.fromText(rows, {
    ...MOVES,
    terrains: Object.fromEntries(TERRAINS.map((name, id) => [name, { symbols: "1234#"[id], blocked: true }])),
    units: Object.fromEntries(kinds.map((times, kind) => [`kind_${kind}`, { times: Object.fromEntries(walked(times)) }])),
  });
  const ours = {
    reset() {
      world.setPlace("monsters", deeds.map(({ start }) => start));
      for (const { site, terrain } of deeds) if (terrain !== undefined) world.setSymbol(site, rows[site[1]][site[0]]);
    },
    play: () =>
      deeds.map(({ unit, start, goal, step, site, terrain }) => {
        const { cells, time = Infinity } = world.route({ start, goal, unit, avoid: "monsters" });
        world.moveInPlace("monsters", start, step);
        if (terrain !== undefined) world.setTerrain(site, TERRAINS[terrain]);
        return cells.length ? time : Infinity;
      }),
  };
  const [star, timesOf] = [aStarOn(rows), kinds.map((times) => Uint8Array.of(0, ...times))];
  const firstTerrains = star.terrains.slice();
  const theirs = {
    reset() {
      star.terrains.set(firstTerrains);
      star.isTaken.fill(0);
      for (const { start } of deeds) star.isTaken[star.index(start)] = 1;
    },
    play: () =>
      deeds.map(({ kind, start, goal, step, site, terrain }) => {
        const time = star.route(timesOf[kind], star.index(start), star.index(goal));
        star.isTaken[star.index(start)] = 0;
        star.isTaken[star.index(step)] = 1;
        if (terrain !== undefined) star.terrains[star.index(site)] = terrain + 1;
        return time;
      }),
  };
  return [ours, theirs];
}

/**
 * The times of the routes, and the processor time of a turn in the fastest run.
 * @param {number} repeats
 * @param {Player} player
 */
function bestOf(repeats, { play, reset }) {
  let [times, best] = [/** @type {number[]} */ ([]), Infinity];
  for (let runs = 0, spent = 0; runs < repeats || spent < WARM_UP; runs++) {
    let seconds = 0;
    for (let turn = 0; turn < TURNS; turn++) {
      reset?.();
      const before = process.cpuUsage();
      times = play();
      const { user, system } = process.cpuUsage(before);
      seconds += (user + system) / 1e6;
    }
    [spent, best] = [spent + seconds, Math.min(best, seconds / TURNS)];
  }
  return { times, seconds: best };
}

/** @type {Record<string, Game>} */
const GAMES = { each: withEdits(false), batch: withEdits(true), turn: wholeTurn };
const [repeats, game, ...files] = process.argv.slice(2);
const [rows, lines] = files.map((file) => readFileSync(file, "utf8").trim().split("\n"));
await init();
const [ours, theirs] = GAMES[game](rows, lines.map((line) => JSON.parse(line))).map((player) => bestOf(Number(repeats), player));
deepEqual(ours.times, theirs.times);
console.log(ours.seconds, theirs.seconds);
