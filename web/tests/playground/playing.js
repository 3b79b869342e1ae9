// The visitor plays a level.

import { equal, match } from "node:assert/strict";
import { test } from "node:test";

import { PHONE, scenarioOf, visit } from "./visit.js";

const [LEFT, RIGHT, UP, DOWN] = ["Left", "Right", "Up", "Down"].map((side) => `Arrow${side}`);

async function play(tab, scenario) {
  await tab.write(scenario);
  return tab.click("#playing");
}

test("a level is played by keyboard, under the checker's rules", async (context) => {
  const tab = await visit(context);
  const scenario = scenarioOf("aSA+G", "#####");
  equal(await play(tab, scenario), "Your turn: effort 0, time 0 so far");
  equal(await tab.press(RIGHT), "That cannot be done");
  match(await tab.text("#detail"), /needs "a"/);
  equal(await tab.press(DOWN), "That cannot be done");
  equal(await tab.press(LEFT, RIGHT, RIGHT, RIGHT), "Your turn: effort 1, time 3 so far");
  equal(await tab.press("Backspace"), "Your turn: effort 0, time 3 so far");
  equal(await tab.press("Space", RIGHT, RIGHT, RIGHT), "You made it: effort 1, time 6");
  match(await tab.text("#detail"), /The best plan has effort 1, time 5/);
  equal(await tab.press("r"), "Your turn: effort 0, time 0 so far");
  equal(await tab.press("Escape"), "Best plan: effort 1, time 5");
  equal(await tab.scenario(), scenario);
});

test("a hint begins where the player stands, and tells when all is lost", async (context) => {
  const tab = await visit(context);
  await tab.choose("#maps", "Soft-lock");
  await tab.click("#playing");
  equal(await tab.press(DOWN, DOWN, "h"), "Hint: move to (8, 5)");
  match(await tab.text("#detail"), /takes effort 1, time 10/);
  await tab.shoot("hint");
  equal(await tab.press("h", UP, UP, UP, LEFT, LEFT, LEFT, LEFT, "h"), "There is no way on from here");
  match(await tab.press("Backspace", "h"), /^Hint: move to/);
});

test("hints lead through tools, stairs, ferries, switches, ice, blocks and turns to the best plan", async (context) => {
  const tab = await visit(context);
  for (const title of ["Heist", "Dungeon with keys and stairs", "Switches", "Ice", "Blocks", "A large body"]) {
    const best = (await tab.choose("#maps", title)).replace("Best plan", "You made it");
    let headline = await tab.click("#playing");
    for (let round = 0; headline.startsWith("Your turn"); round++) {
      headline = await tab.press(...Array(10).fill("h"));
      if (round === 2) await tab.shoot(`playing-${title.split(" ")[0].toLowerCase()}`);
    }
    equal(headline, best);
  }
});

test("a slide is one turn, a wide tool has several ways, and links and hexagons have keys", async (context) => {
  const tab = await visit(context);
  await play(tab, `${scenarioOf("S___.G")}[terrain.floor]\nsymbols = ".SG"\n[terrain.ice]\nsymbols = "_"\nslippery = true\n[query]\nvisit = "G"\n`);
  equal(await tab.press(RIGHT), "Your turn: effort 0, time 4 so far");

  await play(tab, `${scenarioOf("*#*", "S#*", "*#G")}[tool.bomb]\non = ["wall"]\ninto = "floor"\nsize = [1, 2]\nlimit = 1\n`);
  await tab.press(RIGHT);
  match(await tab.text("#detail"), /There are 2 ways/);
  equal(await tab.press("t", RIGHT, DOWN), "That cannot be done");
  match(await tab.text("#detail"), /past its limit/);
  equal(await tab.press("Backspace", "t", RIGHT, DOWN, RIGHT), "You made it: effort 1, time 3");

  await play(tab, `[floor.low]\n${scenarioOf("S$")}[floor.high]\n${scenarioOf("G$")}[link.stairs]\nfrom = "$"\nto = "$"\n`);
  equal(await tab.press(RIGHT, "Enter", LEFT), "You made it: effort 0, time 3");

  await play(tab, `moves = "hex"\n${scenarioOf("S#", ".#", "#G")}`);
  equal(await tab.press("c", "c"), "You made it: effort 0, time 2");
});

test("a Sokoban level is played, and can be painted", async (context) => {
  const tab = await visit(context);
  await tab.open("crate", { "crate.sok": "######\n#@$. #\n######\n" });
  await tab.click("#playing");
  equal(await tab.press(RIGHT), "You made it: effort 1, time 1");
  equal(await tab.page.locator("#stage text", { hasText: "$" }).count(), 0);
  await tab.press("Escape");
  await tab.click("#inline");
  await tab.page.waitForSelector("#terrains button");
  await tab.drag(6, [4, 1]);
  match(await tab.scenario(), /^#@\$\.##$/m);
});

test("a level is played by touch", async (context) => {
  const tab = await visit(context, { device: PHONE });
  await tab.choose("#maps", "Blocks");
  await tab.click("#playing");
  const [[cell], right] = [await tab.cells(15, [3, 2]), await tab.spot("#pad [value=ArrowRight]")];
  await tab.page.touchscreen.tap(...right);
  await tab.sees("#headline", "effort 0, time 1");
  await tab.page.touchscreen.tap(...cell);
  await tab.sees("#headline", "effort 1, time 2");
  await tab.shoot("playing");
});
