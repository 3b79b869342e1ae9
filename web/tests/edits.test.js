// No edit leaves a false proof behind, and no option is dropped.

import assert from "node:assert/strict";
import { test } from "node:test";

import { loadPackage } from "./support.js";

const { init, releaseMemory, World } = await loadPackage();
const { deepEqual, equal, match, rejects, throws } = assert;
await init({ all: true });

const ENDS = { start: [0, 0], goal: [2, 0] };

/** The same world, once it has left the module as bytes. */
function restored(world) {
  releaseMemory();
  return world;
}

function manyTerrains(count) {
  const others = Array.from({ length: count - 1 }, (_, number) => [`kind_${number}`, {}]);
  return { floor: { symbols: ".SG" }, ...Object.fromEntries(others) };
}

for (const [how, carried] of [["in a world", (world) => world], ["in a snapshot", restored]]) {
  test(`cells keep their own times, and others follow their terrain, ${how}`, () => {
    const terrains = (floor, mud) => ({ floor: { symbols: "SG", time: floor }, mud: { symbols: "m", time: mud } });
    const muddy = carried(World.fromText("SmG", { terrains: terrains(1, 2) }).setTime([0, 0], 4));
    deepEqual(muddy.setRules({ terrains: terrains(3, 9) }).costs(), Float64Array.of(4, 9, 3));
    equal(carried(World.fromCosts([[1, 5, 1]]).setTerrain([1, 0], "wall")).setTerrain([1, 0], "floor").route(ENDS).time, 6);
  });

  test(`setTime takes what fromCosts takes for blocked, ${how}`, () => {
    for (const blocked of [-1, Infinity, -Infinity, NaN, false]) {
      const world = carried(World.fromCosts([[1, 5, 1]]).setTime([1, 0], blocked));
      deepEqual([world.route(ENDS).status, world.setTime([1, 0], 7).route(ENDS).time], ["unreachable", 8]);
    }
  });

  test(`no edit reaches between floors, ${how}`, () => {
    for (const count of [1, 256]) {
      for (const everywhere of ["anywhere", new Uint8Array(6).fill(1)]) {
        const world = carried(World.fromFloors(["S..", "G"], { terrains: manyTerrains(count) }));
        equal(world.cellsOf(everywhere).length, 4 * 3);
        equal(world.setTerrain(everywhere, "floor").route({ start: [0, 0, 0], goal: [0, 0, 1] }).status, "unreachable");
      }
    }
  });
}

test("256 terrains leave room to carry on and to leave a wall", () => {
  const world = World.fromText("#S.G", { terrains: { ...manyTerrains(255), wall: { symbols: "#", blocked: true } } });
  equal(world.route({ start: [0, 0], leaveBlocked: true }).time, 3);
  equal(world.route({ after: { start: [1, 0], actions: [{ move: [2, 0] }] } }).time, 1);
});

test("what has two readings, or would be dropped, throws", async () => {
  const [flat, floors] = [World.fromText("S.G"), World.fromFloors(["S.", ".G"])];
  const links = { lift: { from: [0, 0], to: [0, 0, 1] } };
  for (const [act, message] of [
    [() => floors.route({ via: [[1, 0]] }), /`via`.*names no floor/],
    [() => floors.setTerrain({ x: 1, y: 0 }, "wall"), /names no floor/],
    [() => floors.time([1, 0]), /names no floor/],
    [() => World.fromFloors(["S", "G"], { links }), /`from`.*names no floor/],
    [() => flat.setRules({ links: { jump: { from: "S", to: new Uint8Array(2) } } }), /`to`: the array's shape is \[2\], the map's \[1, 3\]/],
    [() => flat.setPlace("outside", [0, 0]), /outside/],
    [() => flat.corridor({ direction: "to" }), /"direction" is no option/],
    [() => flat.corridor({ flow: true }), /"flow" is no option/],
    [() => flat.route().whyNot({ maxEffort: 1 }), /unknown key "maxEffort"/],
    [() => World.fromFloors({ cellar: "S", 10: "G" }), /give a Map/],
    [() => World.fromTerrainIds([[0]], { terrains: { road: {}, 0: {} } }), /give a Map/],
  ]) {
    throws(act, message);
  }
  await rejects(init({ al: true }), /"al" is no option/);
  await rejects(World.inspect("SG", { tools: {} }), /unknown key "tools"/);
});

test("a map keeps the order of names that are numbers", () => {
  deepEqual(World.fromFloors(new Map([["cellar", "S"], ["10", "G"]])).floors, ["cellar", "10"]);
  const world = World.fromTerrainIds([[0, 1]], { terrains: new Map([["road", {}], ["0", { time: 5 }]]) });
  deepEqual([world.terrainNames, world.time([1, 0])], [["road", "0"], 5]);
});

test("shared indentation is no ground", () => {
  for (const text of ["\n  S.\n  ##\n  G.\n  ", "  S.\n  ##\n  G.", [" S", " #", " G"]]) equal(World.fromText(text).route().status, "unreachable");
});

test("the notes on items follow the rules", () => {
  const world = World.fromText("SG").setRules({ terrains: { chest: { gives: "KEY" }, gate: { needs: "key" } } });
  match(world.notes.join(), /"KEY" is another item/);
  deepEqual(world.setRules({ terrains: { chest: { gives: "key" } } }).notes, []);
});

test("an answer does not depend on earlier ones", () => {
  const world = World.fromText("a.S.+.+.G", { tools: { open: { on: "door", into: "floor", spends: "a" } } });
  const before = world.route({ work: 0 }).status;
  deepEqual([world.route().status, world.route({ work: 0 }).status], ["unreachable", before]);
});

test("all of a seal is checked, and only its walls are applied", () => {
  const world = World.fromText("S.G.");
  const seal = world.seal({ chokepoints: true });
  equal(world.check({ ...seal.toJSON(), enclosed_runs: [[0, 0, 2]] }).fault.kind, "wrong_enclosure");
  equal(world.check({ ...seal.toJSON(), chokepoints: [] }).fault.kind, "wrong_chokepoints");
  equal(String(world.setTerrain([3, 0], "wall").apply(seal)).trim(), "S*G#");
});
