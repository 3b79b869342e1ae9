// The controls, and the text that they edit.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { test } from "node:test";

import { scenarioOf, visit } from "./visit.js";

test("controls edit the text, and keep its comments", async (context) => {
  const tab = await visit(context);
  const mine = `# Mine\n${scenarioOf("S##.", ".##G")}`;
  await tab.write(mine);
  await tab.settings("tools");
  equal(await tab.choose("#add-tool", "for wall"), "Best plan: effort 2, time 4");
  await tab.settings("query");
  equal(await tab.enter("#max_effort", "1"), "There is no way");
  await tab.settings("tools");
  equal(await tab.enter('[aria-label="Width of break"]', "2"), "Best plan: effort 1, time 4");
  await tab.shoot("tools");
  await tab.settings("moves");
  await tab.choose("#moves", "eight");
  equal(await tab.scenario(), `${mine}moves = "eight"\n\n[tool.break]\non = ["wall"]\ninto = "floor"\nsize = [2, 1]\n\n[query]\nmax_effort = 1\n`);
  await tab.write((await tab.scenario()).replace("[query]", "# The budget\n[query]"));
  await tab.settings("tools");
  await tab.click('[aria-label="Remove break"]');
  equal(await tab.scenario(), `${mine}moves = "eight"\n\n# The budget\n[query]\nmax_effort = 1\n`);
});

test("controls edit inline tables, and leave a text that is not TOML alone", async (context) => {
  const tab = await visit(context);
  await tab.write(`${scenarioOf("S#+~G")}query = { minimize = "time" } # soon\ntool = { dig = { on = ["wall"], into = "floor" } }\n`);
  await tab.settings("tools");
  equal(await tab.choose("#add-tool", "for gap"), "Best plan: effort 3, time 4");
  await tab.settings("query");
  equal(await tab.enter("#max_effort", "2"), "There is no way");
  match(await tab.scenario(), /^query = \{ minimize = "time", max_effort = 2 \} # soon$/m);

  const broken = `${scenarioOf("S.G")}[query\n`;
  await tab.write(broken);
  ok(await tab.page.isDisabled("#max_effort"));
  await tab.drag(5, [1, 0]);
  equal(await tab.scenario(), broken);

  // A fault in the rules leaves the controls free to mend it.
  await tab.write(`body = [2, 2]\n${scenarioOf("S..", "..G")}`);
  await tab.settings("moves");
  match(await tab.choose("#moves", "hex"), /fault|cannot be asked/);
  match(await tab.choose("#moves", "four"), /^Best plan/);
});

test("every box shows the scenario's value, whatever was typed in it before", async (context) => {
  const tab = await visit(context);
  await tab.settings("map");
  await tab.type("#width", "20");
  await tab.choose("#maps", "Heist");
  equal(await tab.value("#width"), "38");
  await tab.enter("#height", "10");
  deepEqual([await tab.value("#width"), await tab.value("#height")], ["38", "10"]);
  match(await tab.scenario(), /^\*{38}\n\.{38}\n'''/m);
  await tab.enter("#width", "0");
  equal(await tab.value("#width"), "38");
  await tab.click("#undo");
  equal(await tab.value("#height"), "9");
  await tab.shoot("map");
});

test("Ctrl+Z in a box undoes the typing, and not the map", async (context) => {
  const tab = await visit(context);
  await tab.drag(20, [14, 3]);
  const painted = await tab.scenario();
  await tab.type("#max_time", "7");
  await tab.press("Control+z");
  deepEqual([await tab.value("#max_time"), await tab.scenario()], ["", painted]);
});

test("units, bodies, hexagons and straight lines have controls", async (context) => {
  const tab = await visit(context);
  const map = scenarioOf("S.~..", "..~..", "....G");
  await tab.write(map);
  await tab.settings("moves");
  equal(await tab.enter("#body-height", "2"), "There is no way");
  await tab.settings("unit");
  await tab.click("#add-unit");
  equal(await tab.enter('[aria-label="Time on gap"]', "3"), "Best plan: effort 0, time 7");
  equal(await tab.click('[aria-label="Keeps off gap"]'), "There is no way");
  await tab.settings("moves");
  equal(await tab.enter("#body-height", "1"), "Best plan: effort 0, time 6");
  match(await tab.scenario(), /\[unit\.unit_1\][^]*body = \[1, 1\]/);
  equal(await tab.choose("#unit", "anyone"), "There is no way");

  await tab.write(map);
  equal(await tab.enter("#turn_time", "5"), "Best plan: effort 0, time 11");
  await tab.write(map);
  equal(await tab.choose("#moves", "hex"), "Best plan: effort 0, time 5");
  await tab.choose("#stagger", "even-q");
  match(await tab.scenario(), /stagger = "even-q"/);
  await tab.shoot("moves");

  await tab.write(map);
  await tab.settings("query");
  await tab.click("#smooth");
  match(await tab.text("#legend"), /along its line/);
  await tab.choose("#maps", "Units");
  await tab.settings("unit");
  await tab.shoot("unit");
});
