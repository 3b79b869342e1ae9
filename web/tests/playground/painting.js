// Brushes and markers.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { test } from "node:test";

import { PHONE, scenarioOf, visit } from "./visit.js";

const brush = (terrain) => ({ value: JSON.stringify({ terrain }) });

test("painting, dragging and undoing change the answer", async (context) => {
  const tab = await visit(context);
  const plain = scenarioOf("S...G", ".....", ".....");
  await tab.write(plain);
  equal(await tab.drag(5, [2, 0], [2, 2]), "There is no way");
  match(await tab.text("#reasons"), /wall/);
  await tab.shoot("no-way");
  equal(await tab.drag(5, [4, 0], [2, 1], [1, 1]), "Best plan: effort 0, time 2");
  equal(await tab.scenario(), scenarioOf("S.#..", ".G#..", "..#.."));
  await tab.click("#undo");
  deepEqual([await tab.click("#undo"), await tab.scenario()], ["Best plan: effort 0, time 4", plain]);
  equal(await tab.press("Control+y"), "There is no way");
});

test("the keyboard alone paints and moves the goal", async (context) => {
  const tab = await visit(context);
  await tab.write(scenarioOf("S..G", "...."));
  await tab.page.focus("#stage");
  deepEqual([await tab.press("ArrowRight", "Space", "ArrowRight", "g"), await tab.scenario()], ["Best plan: effort 0, time 4", scenarioOf("S#G.", "....")]);
});

test("markers leave a door, a hill and stairs as they were", async (context) => {
  const tab = await visit(context);
  await tab.write(scenarioOf("S.+7$.G"));
  equal(await tab.drag(7, [6, 0], [2, 0]), "Best plan: effort 1, time 2");
  equal(await tab.drag(7, [2, 0], [3, 0]), "Best plan: effort 1, time 9");
  equal(await tab.drag(7, [0, 0], [4, 0]), "Best plan: effort 0, time 7");
  await tab.click("#place");
  await tab.drag(7, [1, 0], [3, 0]);
  equal(await tab.scenario(), `${scenarioOf(".$+7$..")}\n[query]\ngoal = [3, 0]\nstart = [4, 0]\n`);

  await tab.choose("#maps", "Dungeon with keys and stairs");
  equal(await tab.drag(21, [7, 6], [7, 1]), "Best plan: effort 0, time 20");
  match(await tab.scenario(), /\*S\.\.\*\.\.U\./);
});

test("a stroke paints only under the pointer", async (context) => {
  const tab = await visit(context);
  await tab.write(scenarioOf(".....", "S...G", "....."));
  await tab.drag(5, [0, 0], [0, -1], [4, -1], [4, 0]);
  equal(await tab.scenario(), scenarioOf("#...#", "S...G", "....."));

  // Zoomed in, the map goes on under the buttons above it.
  await tab.write(scenarioOf("S........", ...Array(7).fill("........."), "........G"));
  for (let times = 0; times < 4; times++) await tab.click("#zoom-in");
  await tab.drag(9, [4, 4], [4, 2]);
  equal((await tab.scenario()).match(/#/g).length, 1);
});

test("a swipe scrolls the page until a brush is chosen", async (context) => {
  const tab = await visit(context, { device: PHONE });
  const { page } = tab;
  const [before, touch] = [await tab.scenario(), await page.context().newCDPSession(page)];
  const swipe = async () => {
    const points = await tab.cells(20, ...[6, 5, 4, 3, 2, 1].map((y) => [14, y]));
    for (const [at, [x, y]] of points.entries()) await touch.send("Input.dispatchTouchEvent", { type: at ? "touchMove" : "touchStart", touchPoints: [{ x, y }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe();
  await page.waitForFunction(() => scrollY > 0);
  equal(await tab.scenario(), before);

  // A new page is at rest, where this one may still glide.
  const other = await tab.secondTab();
  const [[x, y]] = await other.cells(20, [14, 3]);
  await other.page.tap('#terrains button:has-text("wall")');
  equal(await other.page.$eval("#stage", (stage) => getComputedStyle(stage).touchAction), "none");
  await other.page.touchscreen.tap(x, y);
  await other.page.waitForFunction((old) => document.querySelector("#scenario").value !== old, before);
  match(await other.scenario(), /#\.\.\*\*\.\.#\.#\.~/);
});

test("ice, switches and blocks join the rules with their first stroke", async (context) => {
  const tab = await visit(context);
  const paint = async (terrain, ...cells) => {
    await tab.choose("#more", brush(terrain));
    return tab.drag(6, ...cells);
  };
  await tab.write(scenarioOf("S+.G.."));
  equal(await paint("ice", [3, 0]), "Best plan: effort 1, time 3");
  await tab.write(`${scenarioOf("S.....")}query.goal = [3, 0]\n`);
  equal(await paint("ice", [2, 0], [4, 0]), "There is no way");

  await tab.write(scenarioOf("..S..G"));
  equal(await paint("on_gate", [4, 0]), "There is no way");
  equal(await paint("switch", [1, 0]), "Best plan: effort 0, time 5");

  await tab.write(scenarioOf("S....G"));
  equal(await paint("pit", [3, 0]), "There is no way");
  equal(await paint("block", [1, 0]), "Best plan: effort 2, time 5");
  equal(await paint("target", [4, 0]), "There is no way");
  await tab.page.click('#terrains button:has-text("floor")');
  equal(await tab.drag(6, [4, 0]), "Best plan: effort 2, time 5");
  ok(!(await tab.scenario()).includes("cover"));
});

test("raised ground takes longer, and may be too steep", async (context) => {
  const tab = await visit(context);
  const timeOf = (headline) => Number(/time ([\d.]+)/.exec(headline)[1]);
  await tab.write(scenarioOf("S.....G"));
  await tab.choose("#more", "raise");
  const [low, high] = [timeOf(await tab.drag(7, [3, 0])), timeOf(await tab.drag(7, [3, 0]))];
  ok(low < high);
  match(await tab.scenario(), /\[0, 0, 4, 8, 4, 0, 0\]/);
  await tab.settings("map");
  await tab.enter("#width", "8");
  match(await tab.scenario(), /\[0, 0, 4, 8, 4, 0, 0, 0\]/);
  await tab.settings("moves");
  equal(await tab.enter("#max_slope", "0.1"), "There is no way");
});
