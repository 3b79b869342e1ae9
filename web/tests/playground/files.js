// Opening and saving.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { test } from "node:test";

import { PHONE, scenarioOf, visit, WIDE } from "./visit.js";

function tiled(rows, tilesets) {
  const [width, height] = [Object.values(rows)[0][0].length, Object.values(rows)[0].length];
  const layers = Object.entries(rows).map(([name, cells]) => ({ type: "tilelayer", name, width, height, data: [...cells.join("")].map(Number) }));
  return JSON.stringify({ type: "map", orientation: "orthogonal", width, height, tilewidth: 8, tileheight: 8, layers, tilesets });
}

const LEVEL = tiled({ ground: ["121", "111"] }, [{ firstgid: 1, source: "../art/tiles.json" }]);
const TILESET = JSON.stringify({ type: "tileset", name: "tiles", tilecount: 2, tilewidth: 8, tileheight: 8, tiles: [{ id: 1, type: "wall" }] });
const NO_START = "Click the map to place the start";

test("a file is dropped, and saved in each form", async (context) => {
  const tab = await visit(context);
  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["S+G\r\n"], "door.txt"));
    return transfer;
  });
  await tab.page.dispatchEvent("#stage", "drop", { dataTransfer });
  await tab.sees("#headline", "effort 1, time 2");
  deepEqual(await tab.save("toml"), { name: "door.toml", text: `# inroad route door.toml\n${scenarioOf("S+G")}` });
  equal(JSON.parse((await tab.save("json")).text).actions.length, 3);
  match((await tab.save("png")).text, /^.PNG/);
});

test("a faulty file shows no other map, and has no answer to save", async (context) => {
  const tab = await visit(context);
  match(await tab.open("bad", { "bad.toml": `${scenarioOf("SG")}mvoes = 1\n` }), /has a fault/);
  equal(await tab.page.locator("#stage svg").count(), 0);
  for (const kind of ["json", "png", "svg", "html"]) {
    await tab.askToSave(kind);
    await tab.sees("#notice", "Could not save it: the scenario has a fault");
    await tab.click("#dismiss");
  }
  match((await tab.save("toml")).text, /mvoes/);
});

test("a saved or shared scenario asks the same question", async (context) => {
  const [tab, other] = [await visit(context), await visit(context)];
  for (const title of ["Soft-lock", "Siege", "Raster", "Puzzle: jailbreak"]) {
    const headline = await tab.choose("#maps", title);
    const { name, text } = await tab.save("toml");
    equal(await other.open(name.replace(".toml", ""), { [name]: text }), headline);
    await other.choose("#maps", "Start here");
    await other.page.goto(await tab.link());
    await other.sees("#headline", headline);
  }
});

test("a map and its tileset open in any order", async (context) => {
  const tab = await visit(context);
  equal(await tab.open("together", { "tiles.json": TILESET, "together.json": LEVEL }), NO_START);

  await tab.pick({ "tiles.json": TILESET });
  await tab.sees("#notice", "now open the map");
  equal(await tab.open("second", { "second.tmj": LEVEL }), NO_START);

  match(await tab.open("first", { "first.tmj": LEVEL }), /has a fault/);
  match(await tab.text("#detail"), /tiles\.json[^]*Open that file too/);
  await tab.pick({ "tiles.json": TILESET });
  await tab.sees("#headline", NO_START);

  await tab.drag(3, [0, 0]);
  equal(await tab.drag(3, [2, 0]), "Best plan: effort 0, time 4");
  await tab.click("#inline");
  await tab.page.waitForSelector("#unpaintable", { state: "hidden" });
  equal(await tab.headline(), "Best plan: effort 0, time 4");
});

test("a sheet that needs a setting is kept, and the setting is offered", async (context) => {
  const tab = await visit(context);
  equal(await tab.open("survey", { "survey.csv": "0,1,2,3\n5,5,7,5\n2,9,2,2\n" }), "The map leaves a choice to you");
  await tab.shoot("choice");
  equal(await tab.click('#choices button:text-is("skip_rows = 1")'), NO_START);
  await tab.settings("map");
  deepEqual([await tab.value("#skip_rows"), await tab.value("#height")], ["1", "2"]);

  equal(await tab.open("mask", { "mask.csv": "0,1,0\n0,0,0\n" }), "The map leaves a choice to you");
  equal(await tab.click('#choices button:has-text("floor,wall")'), NO_START);
});

for (const device of [WIDE, PHONE]) {
  test(`the walls of an editor's map are chosen by sight, and then its ends, at a width of ${device.viewport.width}`, async (context) => {
    const tab = await visit(context, { device });
    const layers = { Houses: ["02000", "02000", "00000"], Fences: ["00000", "00020", "00020"] };
    const town = tiled({ Ground: Array(3).fill("11111"), ...layers }, [{ firstgid: 1, name: "art", tilecount: 2 }]);
    const card = (name) => `#layers button:has-text("${name}")`;
    const darkCells = (canvas) => canvas.getContext("2d").getImageData(0, 0, 5, 3).data.filter((value, at) => at % 4 === 0 && value < 128).length;
    equal(await tab.open("town", { "town.tmj": town }), "Choose the layers that are walls");
    await tab.spot(card("Houses"));
    deepEqual([await tab.page.$eval(`${card("Ground")} canvas`, darkCells), await tab.page.$eval(`${card("Houses")} canvas`, darkCells)], [15, 2]);
    await tab.shoot("layers");

    equal(await tab.click(card("Houses")), NO_START);
    ok(!/^start/m.test(await tab.scenario()));
    equal(await tab.drag(5, [0, 0]), "Click the map to place the goal");
    await tab.shoot("ends");
    equal(await tab.drag(5, [4, 2]), "Best plan: effort 0, time 6");
    await tab.page.click(card("Fences"));
    equal(await tab.headline(), "Best plan: effort 0, time 10");
  });
}

test("names from a file stay text", async (context) => {
  const tab = await visit(context);
  const name = "</text></svg><b>x";
  const tables = [`[terrain.floor]\nsymbols = "SG"`, `[terrain."${name}"]\nsymbols = "<"\nblocked = true`, `[tool."${name}"]\non = ["${name}"]\ninto = "floor"`, `[unit."${name}"]`];
  equal(await tab.open("<b>", { "<b>.toml": scenarioOf("S<G") + tables.join("\n") }), "Best plan: effort 1, time 2");
  for (const part of ["#legend", "#brushes", "#tools", "#unit"]) ok((await tab.text(part)).includes(name));
  equal(await tab.page.locator("b").count(), 0);
});
