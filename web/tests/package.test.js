import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { hardTour, inRepository, loadPackage } from "./support.js";

const { init, InroadError, releaseMemory, World } = await loadPackage();
const { deepEqual, equal, ok, rejects, throws } = assert;

test("nothing works before init, and a failed init can be tried again", async () => {
  throws(() => World.fromText("SG"), /await init\(\)/);
  await rejects(init({ wasm: new Uint8Array(8) }), /cannot load/);
  await init({ wasm: inRepository("target/web/package/dist/inroad.wasm") });
  equal(World.fromText("S+.+G").route().effort, 2);
});

test("each way to call init loads the one module", async () => {
  const wasm = inRepository("target/web/package/dist/inroad.wasm");
  for (const options of [{}, { all: true }, { files: true }, { all: true, allWasm: wasm }, { files: true, filesWasm: readFileSync(wasm) }]) {
    // A copy of the loader has loaded nothing yet.
    const loader = await import(`../../target/web/package/dist/load.js?${Object.keys(options)}-`);
    await loader.init(options);
    ok(loader.loadedModule() instanceof WebAssembly.Module);
  }
});

test("the module is under 3 MB compressed, and small enough for a page's own thread", () => {
  const bytes = readFileSync(inRepository("target/web/package/dist/inroad.wasm"));
  const { length } = gzipSync(bytes);
  ok(length < 3_000_000, `${length} bytes`);
  // Chrome makes an instance of a larger one only asynchronously.
  ok(bytes.length < 2 ** 23, `${bytes.length} bytes before compression`);
});

test("a route has its cells, actions and changes", () => {
  const route = World.fromText(["S+G"]).route();
  deepEqual([route.status, route.found, route.effort, route.time, route.cost], ["optimal", true, 1, 2, 1]);
  deepEqual(route.cells, Int32Array.of(0, 0, 1, 0, 2, 0));
  deepEqual(route.actions, [{ use: "open", at: [1, 0], aim: [1, 0], from: [0, 0] }, { move: [1, 0] }, { move: [2, 0] }]);
  deepEqual(route.changes, [{ action: 0, cell: [1, 0], terrain: "floor" }]);
  assert.match(String(route), /^optimal: effort 1, time 2/);
  const none = World.fromText("S.*G").route({ nearest: true });
  deepEqual([none.status, none.found, none.effort, none.path, none.nearest.end], ["unreachable", false, undefined, [], [1, 0]]);
});

test("each question answers", () => {
  deepEqual(World.fromText(["S+G", "..."]).tradeoffs().plans.map((plan) => [plan.effort, plan.time]), [[0, 4], [1, 2]]);
  deepEqual(World.fromText("S3*.").field().values, Float64Array.of(0, 3, Infinity, Infinity));
  deepEqual(World.fromText("..G").field({ goal: "G", flow: true }).flow, Int8Array.of(1, 0, 1, 0, 0, 0));
  deepEqual(World.fromText("....").field({ source: Float64Array.of(0, NaN, NaN, -2), allocation: true }).allocation, Int32Array.of(0, 1, 1, 1));
  deepEqual(World.fromText(["S.G", "..."]).corridor().values, Float64Array.of(2, 2, 2, 4, 4, 4));
  deepEqual(World.fromText("$.5").matrix({ points: ["$", [2, 0]] }).values, Float64Array.of(0, 6, 2, 0));
  equal(World.fromText("$+$+$").connect().uses.length, 2);
  deepEqual(World.fromText("S.AG").whyNot().remedies[0].holding, { a: 1 });
  deepEqual(World.fromText("S.*G").route().whyNot().reached, Int32Array.of(0, 0, 1, 0));

  const gate = World.fromText(["S.*..", "....G", "..*.."]);
  deepEqual(gate.chokepoints(), Int32Array.of(1, 1, 2, 1, 3, 1));
  const seal = gate.seal({ certificate: true });
  deepEqual([seal.walls, seal.certificate.length, gate.check(seal).valid], [Int32Array.of(3, 1), 1, true]);
  equal(gate.apply(seal).route().status, "unreachable");
  equal(World.fromText("SG").seal().breach.time, 1);

  const bomb = World.fromText("#S#G", { breaking: { limit: 1 } });
  const { witness } = bomb.softlock();
  deepEqual([witness.uses[0].aim, bomb.route({ after: witness }).status], [[0, 0], "unreachable"]);
  deepEqual(World.fromText(".<S.G").softlock().traps, Int32Array.of(0, 0, 1, 0));
});

test("places and grids take every form", () => {
  const world = World.fromCosts(Float32Array.of(1, 9, 1, 1, 1, 1), { width: 3 });
  for (const goal of [[2, 0], { x: 2, y: 0, sprite: () => {} }, Int32Array.of(2, 0), Uint8Array.of(0, 0, 1, 0, 0, 0), [[2, 0]]]) {
    equal(world.route({ start: [0, 0], goal }).time, 4);
  }
  deepEqual(World.fromCosts([[true, false], [2, NaN]]).costs(), Float64Array.of(1, Infinity, 2, Infinity));
  const terrains = { road: {}, mud: { time: 5 } };
  equal(World.fromTerrainIds([[0, 1, 0]], { terrains }).route({ start: [0, 0], goal: [2, 0] }).time, 6);
});

test("floors have three coordinates, and grids without the rows between them", () => {
  const world = World.fromFloors({ ground: "S.$", attic: "$G." }, { links: { stairs: { from: "$", to: "$", nextFloor: true } } });
  deepEqual([world.floors, world.height, world.route().end], [["ground", "attic"], 1, [1, 0, 1]]);
  deepEqual(world.field().values, Float64Array.of(0, 1, 2, 3, 4, 5));
  equal(world.route({ goal: [2, 0, "attic"] }).time, 5);
  ok(world.check(world.route()).valid);
});

test("a world's rules make the same world again", () => {
  const world = World.fromText("S~#aAG", { bridging: { period: 3 }, breaking: { size: [2, 1] }, links: { lift: { from: [0, 0], to: "a", time: 99 } } });
  const again = World.fromText(String(world), world.rules);
  deepEqual([again.rules, again.route().toJSON()], [world.rules, world.route().toJSON()]);
});

test("an answer and a copy keep the world as it was", () => {
  const world = World.fromText("S+.G");
  const [route, field, copy] = [world.route(), world.field(), world.copy()];
  world.setTerrain([1, 0], "rock");
  deepEqual([world.route().status, copy.route().effort, route.changes.length], ["unreachable", 1, 1]);
  deepEqual(field.toJSON().values, [[0, 1, 2, 3]]);
  equal(world.check(route).valid, false);
  throws(() => world.apply(route), /not valid in this world/);
  equal(String(copy.apply(route)).trim(), "S..G");
});

test("an edit that fails changes nothing", () => {
  const world = World.fromText("S.#G");
  throws(() => world.setTime([[1, 0], [2, 0]], 5), InroadError);
  equal(world.time([1, 0]), 1);
});

test("worlds outlive the cache, many edits and the module's memory", () => {
  const world = World.fromText("S$.#G").setPlace("home", [2, 0]);
  for (let time = 1; time <= 300; time++) world.setTime("home", time);
  for (let count = 0; count < 1100; count++) World.fromText("SG");
  const look = () => [String(world).trim(), world.costs(), world.places];
  const expected = ["S$.#G", Float64Array.of(1, 1, 300, Infinity, 1), { home: [[2, 0]] }];
  deepEqual(look(), expected);
  releaseMemory();
  deepEqual(look(), expected);
});

test("the module's memory stays bounded in a loop that makes worlds", (context) => {
  const instances = context.mock.method(WebAssembly, "Instance");
  releaseMemory();
  const ids = new Uint8Array(2 ** 21);
  for (let count = 0; count < 64; count++) World.fromTerrainIds(ids, { width: 2 ** 11 });
  ok(instances.mock.calls[0].result.exports.memory.buffer.byteLength < 32 * ids.length);
});

test("a trap is an error, after which every world still works", (context) => {
  const world = World.fromText("S+G").setSymbol([1, 0], ".");
  const clock = context.mock.method(performance, "now", () => assert.fail("no clock"));
  throws(() => world.route({ timeout: 1 }), /could not finish/);
  clock.mock.restore();
  equal(world.route().effort, 0);
});

test("a timeout stops a hard search", () => {
  const route = World.fromText(hardTour()).route({ visit: "$", timeout: 20 });
  deepEqual([route.stopped, route.toJSON().stopped], ["timeout", "timeout"]);
});

test("an error has its kind, key, place and hint as data", async () => {
  const world = World.fromText("S.G");
  throws(() => world.route({ maxTime: -1 }), { name: "InroadError", key: ["maxTime"], choices: [] });
  throws(() => world.route({ maxEfort: 1 }), { name: "TypeError", kind: "wrong_type", key: ["maxEfort"], hint: 'did you mean "maxEffort"?' });
  throws(() => world.setTerrain([1, 0], "lava"), { kind: "unknown", cell: [1, 0] });
  throws(() => world.setRules({ links: { cut_corners: { from: "S", to: "G", bothWays: 1 } } }), { key: ["links", "cut_corners", "bothWays"] });
  await rejects(World.read("map = 'SG'\n[query]\nmax_time = 'a'", { name: "a.toml" }), { key: ["query", "max_time"], file: "a.toml", line: 3 });
  const choices = ["wall,floor", "floor,wall", "times"].map((value) => ({ key: "zeroOne", value }));
  await rejects(World.read("0,1\n0,0", { name: "a.csv" }), { choices });
});

test("errors name their cause", () => {
  const world = World.fromText("S.G");
  const loop = [];
  loop.push(loop);
  for (const [act, type, message] of [
    [() => world.route({ max_effort: 1 }), TypeError, /unknown key "max_effort".*maxEffort/s],
    [() => world.connect({ start: "S" }), TypeError, /`connect` does not read `start`/],
    [() => world.route({ start: [0.5, 0] }), TypeError, /`start` must be a cell.*0\.5/],
    [() => world.route({ maxTime: NaN }), InroadError, /`maxTime`.*NaN/],
    [() => world.route({ maxTime: -1 }), InroadError, /`maxTime`: -1 is no time/],
    [() => world.route({ goal: [9, 9] }), InroadError, /`goal`.*\(9, 9\)/],
    [() => world.route({ goal: loop }), TypeError, /`goal` is nested/],
    [() => world.route({ goal: new Uint8Array(2) }), InroadError, /`goal`: the array's shape is \[2\], the map's \[1, 3\]/],
    [() => world.route("S", "G"), TypeError, /`options` must be an object/],
    [() => World.fromText("S?G"), InroadError, /\(1, 0\)/],
    [() => World.fromText(7), TypeError, /must be a string/],
    [() => World.fromText("SG", { moves: "six" }), InroadError, /moves.*six/],
    [() => World.fromText("SG", { tools: { axe: { on: "wall", into: "floor", limt: 1 } } }), TypeError, /"axe".*"limt"/],
    [() => World.fromCosts([[1, 1], [1]]), InroadError, /row 1 has 1/],
    [() => World.fromCosts([1, null], { width: 2 }), TypeError, /cell \(1, 0\)/],
    [() => World.fromTerrainIds([[256]]), TypeError, /0 to 255/],
  ]) {
    throws(act, (error) => error instanceof type && (assert.match(error.message, message), true));
  }
  equal(world.route({ maxTime: Infinity, via: undefined }).time, 2);
});

test("scenarios and editors' maps are read from text, bytes or parsed JSON", async () => {
  const before = World.fromText("S+G");
  const heist = await World.read(readFileSync(inRepository("examples/heist.toml")));
  equal((await World.read(await heist.toScenario())).route().time, heist.route().time);
  equal(before.route().effort, 1);

  const trip = { start: [0, 0], goal: [2, 0] };
  const terrains = (key) => `[terrain.floor]\ndefault = true\n[terrain.wall]\nblocked = true\n${key} = [2]`;
  const tileset = { type: "tileset", name: "tiles", tilecount: 2, tilewidth: 8, tileheight: 8 };
  const layer = { type: "tilelayer", name: "ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] };
  const tiled = { type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8, layers: [layer], tilesets: [{ firstgid: 1, source: "tiles.tsj" }] };
  const grid = { __identifier: "Walls", __type: "IntGrid", __cWid: 3, __cHei: 2, __gridSize: 8, intGridCsv: [0, 2, 0, 0, 0, 0] };
  const ldtk = { jsonVersion: "1.5.3", levels: [{ identifier: "One", pxWid: 24, pxHei: 16, layerInstances: [grid] }] };
  for (const form of [(json) => json, JSON.stringify]) {
    equal((await World.read(form(tiled), { rules: terrains("tiles"), files: { "tiles.tsj": form(tileset) } })).route(trip).time, 4);
    equal((await World.read(form(ldtk), { rules: terrains("values") })).route(trip).time, 4);
  }
  assert.match(await World.inspect(ldtk), /\[terrain\./);
  await rejects(World.read("map = 'SG'\nmoves = 4", { name: "a.toml" }), { name: "InroadError", file: "a.toml", line: 2 });
  await rejects(World.read(new Blob(["SG"])), TypeError);
});

test("answers are drawn", async () => {
  const route = World.fromText("S+G").route();
  assert.match(await route.svg(), /Route: effort 1/);
  deepEqual([...(await route.png()).slice(1, 4)], [...Buffer.from("PNG")]);
});

test("the manual's examples give what their comments say", async () => {
  const page = readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md")).map((name) => readFileSync(inRepository(`docs/${name}`), "utf8")).join("");
  const code = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, block]) => `{\n${block}}\n`).join("");
  const checked = code.replace(/^import .*\n/gm, "").replace(/^(.+); \/\/ (.+)$/gm, "deepEqual($1, $2);");
  ok(checked.split("deepEqual").length > 10);
  await new Function("init", "World", "deepEqual", `return (async () => { ${checked} })()`)(init, World, deepEqual);
});

test("what would be dropped or misread throws", () => {
  const world = World.fromText("S.AG");
  throws(() => world.route({ holding: new Set(["a"]) }), /`holding` must be an object/);
  throws(() => world.route(Promise.resolve({})), /Promise/);
  throws(() => World.fromCosts([[1]], 8), /`options` must be an object/);
  throws(() => world.field().at(0.5, 0), /whole numbers/);
  throws(() => World.fromTerrainIds([[1]], { terrains: { 1: {}, 2: {} } }), /"1" does not have that id/);
  throws(() => World.fromFloors(["S", "G"]).route({ goal: { x: 0, y: 0, z: 1 } }), /`floor`/);
  throws(() => World.fromFloors({ 1: "S", 2: "G" }), /position 0 is named "1"/);
});

test("an indented map, and the ends of a link between floors, mean what they seem to", () => {
  const map = `
    S#
    #G
  `;
  equal(World.fromText(map).width, 2);
  const links = { lift: { from: Int32Array.of(1, 0, 0, 0, 0, 1), to: [1, 0, 1] } };
  equal(World.fromFloors(["S.", ".G"], { links }).route().time, 2);
});
