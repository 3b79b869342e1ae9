// Runs a Moving AI query file with the npm package, PathFinding.js and easystarjs, each with plans.
//
//   node web/bench/movingai.js REPEATS EVERY MAP
//
// It prints the seconds that each took, and fails if a length differs from the file's.

import { readFileSync } from "node:fs";

import EasyStar from "easystarjs";
import PF from "pathfinding";

/** @type {typeof import("inroad")} */
const { init, World } = await import(new URL("../../target/web/package/dist/index.js", import.meta.url).href);

/**
 * @typedef {{ start: [number, number], goal: [number, number], length: number }} Trip
 * @typedef {(walls: number[][], trips: Trip[]) => number[]} Solver It gives the length of each plan.
 */

/** Noise matters little to a slow run, so repeats stop once they have taken this many seconds. */
const PATIENCE = 3;
/** The engine compiles hot code as it runs, so repeats go on for at least so many seconds. */
const WARM_UP = 1;

/** @type {Solver} */
function withInroad(walls, trips) {
  const world = World.fromText(walls.map((row) => row.map((wall) => ".#"[wall]).join("")), { moves: "octile" });
  return trips.map(({ start, goal }) => {
    const { cells } = world.route({ start, goal });
    return walked(cells.length / 2, (at) => cells[2 * at], (at) => cells[2 * at + 1]);
  });
}

/** @type {Solver} */
function withPathFinding(walls, trips) {
  const grid = new PF.Grid(walls);
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  // A search marks the nodes. Its manual clones the grid for each, but clearing them is faster.
  const nodes = walls.flatMap((row, y) => row.flatMap((wall, x) => (wall ? [] : [grid.getNodeAt(x, y)])));
  const cleared = /** @type {{ opened?: boolean, closed?: boolean, parent?: unknown, h?: number }[]} */ (nodes);
  return trips.map(({ start, goal }) => {
    for (const node of cleared) if (node.opened) Object.assign(node, { opened: false, closed: false, parent: null, h: 0 });
    const path = finder.findPath(...start, ...goal, grid);
    return walked(path.length, (at) => path[at][0], (at) => path[at][1]);
  });
}

/** @type {Solver} */
function withEasyStar(walls, trips) {
  const star = new EasyStar.js();
  star.setGrid(walls);
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  return trips.map(({ start, goal }) => {
    let length = NaN;
    star.findPath(...start, ...goal, (path) => (length = walked(path.length, (at) => path[at].x, (at) => path[at].y)));
    star.calculate();
    return length;
  });
}

/**
 * @param {number} count
 * @param {(at: number) => number} x
 * @param {(at: number) => number} y
 */
function walked(count, x, y) {
  let length = 0;
  for (let at = 1; at < count; at++) length += x(at) !== x(at - 1) && y(at) !== y(at - 1) ? Math.SQRT2 : 1;
  return length;
}

/**
 * The lengths, and the processor time of the fastest run.
 * @param {number} repeats
 * @param {() => number[]} solve
 */
function bestOf(repeats, solve) {
  const seconds = [];
  for (;;) {
    const before = process.cpuUsage();
    const lengths = solve();
    const { user, system } = process.cpuUsage(before);
    seconds.push((user + system) / 1e6);
    const spent = seconds.reduce((a, b) => a + b);
    if (spent > (seconds.length >= repeats ? WARM_UP : PATIENCE)) return { lengths, seconds: Math.min(...seconds) };
  }
}

/**
 * @param {string} file
 * @param {number} every
 */
function read(file, every) {
  const words = readFileSync(file, "utf8").trim().split(/\s+/);
  const walls = words.slice(words.indexOf("map") + 1).map((row) => Array.from(row, (symbol) => Number(!".GS".includes(symbol))));
  const lines = readFileSync(`${file}.scen`, "utf8").trim().split("\n").slice(1);
  /** @type {Trip[]} */
  const trips = lines.filter((_, index) => index % every === 0).map((line) => {
    const [x, y, goalX, goalY, length] = line.trim().split(/\s+/).slice(-5).map(Number);
    return { start: [x, y], goal: [goalX, goalY], length };
  });
  return { walls, trips };
}

const [repeats, every, file] = process.argv.slice(2);
const { walls, trips } = read(file, Number(every));
await init();
for (const solver of [withInroad, withPathFinding, withEasyStar]) {
  const { lengths, seconds } = bestOf(Number(repeats), () => solver(walls, trips));
  // easystarjs prices a diagonal at 1.4, so it need only find a route.
  const slack = solver === withEasyStar ? Infinity : 0.01;
  const wrong = trips.findIndex(({ length }, at) => !(lengths[at] >= length - 0.01 && lengths[at] <= length + slack));
  if (wrong >= 0) throw new Error(`${file}: ${solver.name} gives ${lengths[wrong]} for ${JSON.stringify(trips[wrong])}`);
  console.log(seconds);
}
