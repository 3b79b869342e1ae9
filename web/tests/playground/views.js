// The examples, the layout, and the answers.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { test } from "node:test";

import { hardTour } from "../support.js";
import { PHONE, scenarioOf, visit, WIDE } from "./visit.js";

const HEADLINES = { "Puzzle: jailbreak": /^Cheapest network/, "Soft-lock": /can get stuck/, Siege: /walls will do/, Raster: /least time/, "Trade-offs": /plans that no other beats/ };
const CONTROLS = "#maps, #new, #share, #toolbar button, #strip, #replay, #question, #unit, #tabs button, #panels";

const layoutOf = ({ page }) => page.$$eval(CONTROLS, (all) => all.map((control) => JSON.stringify(control.getBoundingClientRect())));

for (const device of [WIDE, PHONE]) {
  const { width } = device.viewport;

  test(`each example is solved, and moves no control, at a width of ${width}`, async (context) => {
    const tab = await visit(context, { device });
    const layout = await layoutOf(tab);
    for (const title of await tab.page.locator("#maps option").allTextContents()) {
      match(await tab.choose("#maps", title), HEADLINES[title] ?? /^Best plan/);
      deepEqual(await layoutOf(tab), layout, title);
      ok(await tab.page.evaluate((most) => document.documentElement.scrollWidth <= most, width), title);
      await tab.shoot(title.toLowerCase().replace(/\W+/g, "-"));
    }
    deepEqual(await tab.ownMaps(), []);
    await tab.page.locator("#chart circle").last().press("Enter");
    ok(await tab.page.$eval("#plan", (plan) => plan.selectedIndex === plan.length - 1));
  });

  test(`a fault is shown at its line, and the map stays, at a width of ${width}`, async (context) => {
    const tab = await visit(context, { device });
    const faulty = (await tab.scenario()).replace("limit", "limt");
    equal(await tab.write(faulty), "The scenario has a fault on line 17");
    match(await tab.text("#fault"), /Line 17.*limt/);
    await tab.shoot("fault");
    await tab.reload();
    deepEqual([await tab.headline(), await tab.scenario(), await tab.page.locator("#stage svg").count()], ["The scenario has a fault on line 17", faulty, 1]);
  });
}

test("a second click on + or Undo meets the same button", async (context) => {
  const tab = await visit(context);
  const [low, tall] = [scenarioOf("S.........G"), scenarioOf("S.G", ...Array(12).fill("..."))];
  const mapWidth = async () => (await tab.page.locator("#stage svg").boundingBox()).width;
  await tab.write(low);
  const fitted = await mapWidth();
  await tab.click("#zoom-in");
  await tab.click("#zoom-in");
  ok((await mapWidth()) > 2.2 * fitted);
  await tab.click("#zoom-fit");
  deepEqual([await mapWidth(), await tab.scenario()], [fitted, low]);

  await tab.click("#new");
  await tab.write(tall);
  await tab.settings("map");
  await tab.enter("#height", "1");
  await tab.enter("#width", "30");
  await tab.click("#undo");
  await tab.click("#undo");
  equal(await tab.scenario(), tall);
});

test("the hills of a raster stay in sight under its field", async (context) => {
  const tab = await visit(context);
  const groundColours = () => tab.page.$$eval("#stage g[shape-rendering] path", (paths) => paths.map((path) => path.getAttribute("fill")));
  await tab.choose("#maps", "Raster");
  const underField = await groundColours();
  ok((await tab.page.locator("#contours text").count()) > 3);
  await tab.click("#views [value=heat]");
  equal(await tab.page.locator("#contours").count(), 0);
  await tab.shoot("heat");
  await tab.choose("#question", "route");
  deepEqual(underField, await groundColours());
});

test("a plan is scrubbed and played to its end", async (context) => {
  const tab = await visit(context);
  await tab.write(scenarioOf("S+G"));
  await tab.page.fill("#slider", "1");
  match(await tab.text("#status"), /^1 \/ 3: use open on \(1, 0\)/);
  await tab.click("#play");
  await tab.sees("#status", "3 / 3");
});

test("a long search can be cancelled, and saving then says that there is no answer", async (context) => {
  const tab = await visit(context);
  const cancel = async () => {
    await tab.page.waitForSelector("#cancel");
    return tab.click("#cancel");
  };
  await tab.page.fill("#scenario", `${scenarioOf(hardTour())}[query]\nvisit = "$"\n`);
  equal(await cancel(), "The search was cancelled");
  for (const kind of ["png", "json"]) {
    await tab.askToSave(kind);
    await tab.sees("#notice", "Could not save it: the search was cancelled");
    await tab.shoot("cancelled");
    await tab.click("#dismiss");
  }
  await tab.page.click("#retry");
  await tab.page.waitForSelector("#cancel");
  equal(await tab.write(scenarioOf("SG")), "Best plan: effort 0, time 1");
});
