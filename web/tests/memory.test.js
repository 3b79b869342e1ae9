// Nothing is freed by hand, and yet each answer keeps its world, and the module stays small.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { loadPackage, seeded } from "./support.js";

const { init, releaseMemory, World } = await loadPackage();
const { deepEqual, equal, ok, throws } = assert;
await init();
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Starts a new instance, and returns what tells the size of its memory. */
function watchMemory(context) {
  const instances = context.mock.method(WebAssembly, "Instance");
  releaseMemory();
  return () => instances.mock.calls[0].result.exports.memory.buffer.byteLength;
}

test("each answer keeps its world through edits of every kind", async () => {
  const below = seeded(5);
  const cell = () => [below(7), below(5)];
  const world = World.fromText(Array(5).fill(".......")).setPlace("crowd", [[6, 4], [0, 0]]);
  const edits = [
    () => world.setTerrain(cell(), ["wall", "floor", "door"][below(3)]),
    () => world.setSymbol([cell(), cell()], "$.3"[below(3)]),
    () => world.setTime(world.cellsOf("floor").subarray(0, 2), 1 + below(8)),
    () => world.setPlace("crowd", [cell(), cell(), cell()]),
    () => throws(() => world.setTerrain([cell(), [9, 9]], "wall")),
    () => below(10) || world.setRules({ moves: ["four", "eight"][below(2)] }),
    () => below(10) || releaseMemory(),
  ];
  const tell = async (answer) => [answer.toJSON(), await answer.svg()];
  const kept = [];
  for (let round = 0; round < 150; round++) {
    for (let count = below(3); count > 0; count--) edits[below(edits.length)]();
    const options = { start: cell(), avoid: "crowd", leaveBlocked: true };
    const answer = round % 2 ? world.field(options) : world.route({ ...options, goal: cell() });
    kept.push([answer, await tell(answer)]);
  }
  for (const [answer, then] of kept) deepEqual(await tell(answer), then);
});

test("a loop of routes and edits takes no memory in the module, though its first answer lives on", (context) => {
  const bytes = watchMemory(context);
  const world = World.fromText(Array(64).fill(".".repeat(64)));
  const first = world.field({ start: [0, 0] });
  const play = (count) => {
    for (let step = 0; step < count; step++) world.setTerrain([1, 0], step % 2 ? "wall" : "floor").route({ start: [0, 0], goal: [2, 0] });
  };
  play(100);
  const before = bytes();
  play(50_000);
  ok(bytes() - before < 2 ** 20, `it grew by ${bytes() - before}`);
  equal(first.toJSON().values[0][2], 2);
});

test("large edits leave nothing behind", (context) => {
  const bytes = watchMemory(context);
  const [world, mask] = [World.fromTerrainIds(new Uint8Array(2 ** 14), { width: 2 ** 7 }), new Uint8Array(2 ** 14).fill(1)];
  const before = (world.setTerrain(mask, "wall").setTerrain(mask, "floor"), bytes());
  for (let count = 0; count < 40; count++) world.setTerrain(mask, count % 2 ? "wall" : "floor");
  ok(bytes() - before < 2 ** 20, `it grew by ${bytes() - before}`);
});

test("a world that is garbage is let go, but not while an answer needs it", async (context) => {
  const bytes = watchMemory(context);
  const route = World.fromText("S+G").route();
  const ids = new Uint8Array(2 ** 21);
  for (let count = 0; count < 12; count++) {
    World.fromTerrainIds(ids, { width: 2 ** 11 });
    await setImmediate();
    collectGarbage();
    await setImmediate();
  }
  ok(bytes() < 10 * ids.length, `it has ${bytes()} bytes`);
  equal(route.changes.length, 1);
});

test("routes that share some options do not share others", () => {
  const world = World.fromText(["S.3G", "...."]).setPlace("both", [1, 0]);
  for (let round = 0; round < 2; round++) {
    for (let maxTime = 0; maxTime < 100; maxTime++) equal(world.route({ goal: [1, 1], maxTime }).found, maxTime >= 2);
  }
  const mask = Uint8Array.of(0, 1, 0, 0, 0, 0, 0, 0);
  deepEqual([world.route({ start: [2, 0] }).time, world.route({ goal: [2, 0] }).time, world.route().time, world.route({ goal: mask }).time], [1, 4, 5, 1]);
  equal(world.route({ goal: mask.reverse() }).time, 3);
  equal(world.setRules({ moves: "eight" }).route().time, 3);
});
