// Hexagons, straight lines and slopes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { loadPackage } from "./support.js";

const { fromAxial, init, toAxial, World } = await loadPackage();
const { deepEqual, equal, throws } = assert;
await init({ all: true });

test("axial coordinates count the steps of the planner", () => {
  for (const stagger of ["odd-r", "even-r", "odd-q", "even-q"]) {
    const world = World.fromCosts(new Float32Array(56).fill(1), { width: 8, moves: "hex", stagger });
    const [field, from] = [world.field({ start: [3, 4] }), toAxial([3, 4], stagger)];
    field.values.forEach((steps, index) => {
      const [x, y] = [index % 8, Math.floor(index / 8)];
      const [q, r] = toAxial({ x, y }, stagger).map((along, axis) => along - from[axis]);
      equal(steps, (Math.abs(q) + Math.abs(r) + Math.abs(q + r)) / 2);
      deepEqual(fromAxial(toAxial([x - 5, y - 5, 2], stagger), stagger), [x - 5, y - 5, 2]);
    });
  }
  throws(() => toAxial([0, 0], "odd"), /stagger/);
  throws(() => fromAxial({ q: 0.5, r: 1 }), TypeError);
});

test("a route has its line, which is checked", () => {
  const world = World.fromText("S....\n.....\n.....\n....G");
  const route = world.route({ start: [0, 0], goal: [4, 3], smooth: true });
  deepEqual([route.line, route.lineTime, route.time], [[[0, 0], [4, 3]], 5, 7]);
  equal(world.route().line, undefined);
  equal(world.check(route).valid, true);
  equal(world.check({ ...route.toJSON(), line_time: 4 }).valid, false);
});

test("heights are a typed array, or rows, or the grid itself", () => {
  const rules = { walk: "naismith", cellSize: 100, moves: "sixteen" };
  deepEqual([...World.fromCosts([[-50, -40, -20]], rules).field({ start: [0, 0] }).values], [0, 132, 324]);
  for (const elevation of [Float32Array.of(0, 10, 30, NaN), [[0, 10, 30, NaN]]]) {
    deepEqual([...World.fromText("S...", { ...rules, elevation }).field().values], [0, 232, 524, Infinity]);
  }
  throws(() => World.fromText("S.G", { maxSlope: 1, elevation: [[0, 1]] }), /2x1 heights/);
});
