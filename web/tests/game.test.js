// Units, batches, ranges and searches in slices give what single calls give.

import assert from "node:assert/strict";
import { test } from "node:test";

import { loadPackage, seeded } from "./support.js";

const { init, InroadError, releaseMemory, World } = await loadPackage();
const { deepEqual, equal, ok, throws } = assert;
await init();

const SIDE = 24;

function country(seed, rules) {
  const below = seeded(seed);
  const rows = () => Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => "....23#"[below(7)]).join(""));
  return { world: World.fromText(rows(), rules), rows, below, cell: () => [below(SIDE), below(SIDE)] };
}

test("units, avoided cells and penalties", () => {
  const world = World.fromText(["S#G", "..."], { units: { ghost: { times: { wall: 3 } }, x: {}, y: { moves: "eight", cutCorners: "always" } } });
  deepEqual([undefined, "ghost", "y"].map((unit) => world.route({ unit, penalty: [{ at: [1, 1], time: 5 }] }).time), [9, 4, 7]);
  equal(world.route({ penalty: Float64Array.of(0, 0, 0, 0, 2, 0) }).time, 6);
  equal(world.route({ avoid: Uint8Array.of(0, 0, 0, 0, 1, 0) }).status, "unreachable");
  deepEqual(World.fromText(String(world), world.rules).rules.units, world.rules.units);
  throws(() => world.route({ unit: "elf" }), { name: "InroadError", key: ["unit"] });
});

test("bodies, turning, and items for tools", () => {
  const world = World.fromText(["S.*..", ".....", "..*.G"], { units: { ogre: { body: [2, 2] }, cart: { turnTime: 5 } } });
  equal(world.route({ unit: "cart", facing: "south" }).time, 16);
  deepEqual(world.route({ unit: "ogre" }).whyNot().narrowGaps, [[2, 1]]);
  const tools = { open: { on: ["door"], into: "floor", needs: { a: 2 }, gives: "b" } };
  deepEqual(["aaS+BG", ".aS+BG"].map((row) => World.fromText([row], { tools }).route().status), ["optimal", "unreachable"]);
});

test("a block slides onto its plate", () => {
  const terrains = { floor: { symbols: ".SG$" }, ice: { symbols: "=", slippery: true }, plate: { symbols: "_", presses: "red" }, gate: { symbols: "|", needs: "red" } };
  const world = World.fromText(["._=$S|G"], { terrains, blocks: "$" });
  deepEqual(world.route({ cover: "_" }).actions[0], { move: [3, 0], push: [1, 0] });
  equal(world.softlock().status, "stuck");
});

test("a named place gains, loses and moves a cell, and answers keep it as it was", () => {
  for (const floor of [[], [1]]) {
    const world = floor.length ? World.fromFloors(["....", "...."]) : World.fromText("....");
    const at = (x) => [x, 0, ...floor];
    const ask = () => world.route({ start: at(0), goal: at(2), avoid: "crowd" });
    world.setPlace("crowd", []);
    deepEqual([world.addToPlace("crowd", at(1)), world.addToPlace("crowd", at(1)), world.addToPlace("crowd", at(0))], [true, false, true]);
    const blocked = ask();
    equal(world.moveInPlace("crowd", at(1), at(3)).route({ start: at(0), goal: at(2) }).time, 2);
    throws(() => world.moveInPlace("crowd", at(1), at(2)), InroadError);
    throws(() => world.moveInPlace("crowd", at(3)), TypeError);
    throws(() => world.addToPlace("mob", at(1)), { kind: "unknown" });
    deepEqual([world.removeFromPlace("crowd", at(0)), world.removeFromPlace("crowd", at(0))], [true, false]);
    deepEqual([world.places.crowd, ask().time, blocked.whyNot().reachedCount], [[at(3)], 2, 1]);
  }
});

test("a batch has the routes of single calls, also after an edit", () => {
  const { world, cell } = country(3, { moves: "octile", breaking: { limit: 1 } });
  const trips = Array.from({ length: 40 }, () => ({ start: cell(), goal: cell() }));
  const options = { leaveBlocked: true, maxTime: 20 };
  const each = trips.map((trip) => world.route({ ...trip, ...options }));
  const routes = world.routes(Int32Array.from(trips.flatMap(({ start }) => start)), trips.map(({ goal: [x, y] }) => ({ x, y })), options);
  world.setTerrain("wall", "floor");
  deepEqual(new Set(routes.statuses), new Set(["optimal", "unreachable"]));
  deepEqual(routes.statuses, each.map(({ status }) => status));
  deepEqual([...routes.times], each.map(({ time = Infinity }) => time));
  deepEqual([...routes.efforts], each.map(({ effort = Infinity }) => effort));
  deepEqual([...routes.next], [...routes].flatMap(({ path }, position) => path[1] ?? trips[position].start));
  deepEqual([...routes].map(({ time, effort }) => [time, effort]), each.map(({ time, effort }) => [time, effort]));
  deepEqual([routes.at(-1).status, routes.at(40)], [each[39].status, undefined]);
});

test("a batch takes floors, one cell for all, and no cell, and refuses the rest", () => {
  const tower = World.fromFloors(["..$", "$.."], { links: { stairs: { from: "$", to: "$" } } });
  const routes = tower.routes([[2, 0, 0], [1, 0, 1]], [2, 0, 1]);
  deepEqual([routes.times, routes.next, routes.at(0).end], [Float64Array.of(3, 1), Int32Array.of(0, 0, 1, 2, 0, 1), [2, 0, 1]]);
  ok(tower.check(routes.at(0)).valid);
  equal(tower.routes([], []).length, 0);
  throws(() => tower.routes([0, 0], [1, 0, 0]), /`starts` must hold cells as \[x, y, floor\]/);
  throws(() => tower.routes([0, 0, 0], [9, 0, 0]), { key: ["goals"] });
  throws(() => tower.routes([0, 0, 0], [1, 0, 0], { goal: "$" }), TypeError);
});

test("a sparse field has the values of the whole, and the route to each cell", () => {
  const { world } = country(4);
  const options = { start: [9, 9], leaveBlocked: true, maxTime: 6 };
  const [whole, range] = [world.field(options), world.field({ ...options, sparse: true })];
  world.setTerrain("anywhere", "wall");
  deepEqual(range.values, whole.values.filter(Number.isFinite));
  ok(range.values.length > 10);
  range.values.forEach((value, entry) => {
    const [x, y] = range.cells.subarray(2 * entry);
    deepEqual([range.at(x, y), range.route([x, y]).time, whole.route({ x, y }).end], [value, value, [x, y]]);
  });
  deepEqual([range.at(0, 0), range.at(-1, 0), range.route([0, 0]).status], [Infinity, undefined, "unreachable"]);
});

test("a kept field is repaired in place, and is the same as a new one", () => {
  for (const sparse of [false, true]) {
    const { world, cell, below } = country(5);
    const options = { goal: [[3, 3], [20, 20]], flow: true, allocation: true, sparse };
    const search = world.setTerrain(options.goal, "floor").fieldSearch(options).repair();
    const { values, field: first } = search;
    const before = values.slice();
    let patches = 0;
    for (let round = 0; round < 40; round++) {
      world.setTerrain(cell(), ["wall", "floor"][below(2)]);
      if (round % 10 === 9) releaseMemory();
      const [{ changed, field }, fresh] = [search.repair(), world.field(options)];
      deepEqual([search.values, search.flow, search.allocation, field.toJSON()], [fresh.values, fresh.flow, fresh.allocation, fresh.toJSON()]);
      if (changed) patches++;
    }
    deepEqual(first.values, before);
    ok(sparse || (search.values === values && patches > 20));
  }
});

test("slices end with the answer of one call, even if memory is released between them", () => {
  for (const between of [() => {}, releaseMemory]) {
    const world = World.fromText(`S${"2".repeat(3000)}G`);
    const [route, field] = [world.routeSearch(), world.fieldSearch()];
    equal(route.advance(200).status, "unknown");
    ok(route.partial.length > 2 && !field.advance(200).done && Number.isNaN(field.field.values[0]));
    for (let slices = 0; !route.done || !field.done; slices++) {
      ok(slices < 1000);
      between();
      route.advance(1000);
      field.advance(1000);
    }
    deepEqual([route.advance(1).toJSON(), field.values], [world.route().toJSON(), world.field().values]);
    world.setTerrain([5, 0], "wall");
    equal(route.advance(Infinity).status, "unreachable");
    for (const steps of [-1, NaN, "1"]) throws(() => route.advance(steps), /`steps`/);
  }
});

test("preparing changes no time", () => {
  const { world } = country(6);
  const ask = () => world.route({ start: [1, 1], goal: [22, 22], leaveBlocked: true, within: 2 }).time;
  const before = ask();
  deepEqual([world.prepare(), ask()], [true, before]);
});
