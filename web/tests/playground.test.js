// Drives the playground from disk. SCREENSHOTS may name a folder for a picture of each view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { hardTour, inRepository, launchChromium } from "./support.js";

const { deepEqual, equal, match, ok } = assert;
const PAGE = pathToFileURL(inRepository("target/web/playground.html")).href;
const [WIDE, NARROW] = [{ width: 1280, height: 860 }, { width: 375, height: 740 }];
const browser = await launchChromium();
after(() => browser.close());

/** A first visit. Any error in the page, or request to a network, fails the test. */
async function visit(context, { url = PAGE, viewport = WIDE } = {}) {
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    deepEqual(faults, []);
  });
  await page.goto(url);
  const ui = {
    page,
    async headline() {
      await page.waitForSelector('body[aria-busy="false"]');
      return page.textContent("#headline");
    },
    scenario: () => page.inputValue("#scenario"),
    async write(scenario) {
      await page.fill("#scenario", scenario);
      return ui.headline();
    },
    async enter(selector, value) {
      await page.fill(selector, value);
      await page.press(selector, "Tab");
      return ui.headline();
    },
    /** Drags over some cells of a map that is `width` cells wide. */
    async drag(width, ...cells) {
      await page.locator("#stage").scrollIntoViewIfNeeded();
      const ground = await page.locator("#stage g[shape-rendering]").boundingBox();
      for (const [at, [x, y]] of cells.entries()) {
        await page.mouse.move(ground.x + ((x + 0.5) * ground.width) / width, ground.y + ((y + 0.5) * ground.width) / width);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
      return ui.headline();
    },
    async open(files) {
      await page.setInputFiles("#file", Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
      await page.locator("#gallery option:checked", { hasText: Object.keys(files)[0] }).waitFor({ state: "attached" });
      return ui.headline();
    },
    async shoot(name) {
      if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${viewport.width}.png`, fullPage: true });
    },
  };
  await ui.headline();
  return ui;
}

const scenarioOf = (...rows) => `map = '''\n${rows.join("\n")}\n'''\n`;

for (const viewport of [WIDE, NARROW]) {
  test(`each example is solved, and fits a width of ${viewport.width}`, async (context) => {
    const { page, headline, shoot } = await visit(context, { viewport });
    const expected = [/^Best plan/, /^Best plan/, /^Cheapest network/, /^Best plan/, /^Best plan/, /^Best plan/, /can get stuck/, /walls will do/, /least time/, /plans that no other beats/];
    equal(await page.locator("#gallery option").count(), expected.length);
    for (const [index, pattern] of expected.entries()) {
      await page.selectOption("#gallery", { index });
      match(await headline(), pattern);
      ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await shoot(`example-${index}`);
    }
    await page.locator("#chart circle").last().press("Enter");
    equal(await page.textContent("#play"), "Pause");
    ok(await page.$eval("#plan", (plan) => plan.selectedIndex === plan.length - 1));
  });
}

test("painting, dragging, resizing and undoing change the answer", async (context) => {
  const { page, headline, scenario, write, enter, drag, shoot } = await visit(context);
  const plain = scenarioOf("S...G", ".....", ".....");
  await write(plain);
  equal(await drag(5, [2, 0], [2, 2]), "There is no way");
  match(await page.textContent("#reasons"), /wall/);
  await shoot("no-way");
  equal(await drag(5, [4, 0], [2, 1], [1, 1]), "Best plan: effort 0, time 2");
  equal(await scenario(), scenarioOf("S.#..", ".G#..", "..#.."));
  await enter("#width", "6");
  equal(await scenario(), scenarioOf("S.#...", ".G#...", "..#..."));
  for (let step = 0; step < 3; step++) await page.click("#undo");
  deepEqual([await headline(), await scenario()], ["Best plan: effort 0, time 4", plain]);
  await page.keyboard.press("Control+y");
  equal(await headline(), "There is no way");

  const width = async () => (await page.locator("#stage svg").boundingBox()).width;
  const fitted = await width();
  await page.click("#zoom-in");
  ok((await width()) > 1.4 * fitted);
});

test("the keyboard alone paints and moves the goal", async (context) => {
  const { page, headline, scenario, write } = await visit(context);
  await write(scenarioOf("S..G", "...."));
  await page.focus("#stage");
  for (const key of ["ArrowRight", "Space", "ArrowRight", "g"]) await page.keyboard.press(key);
  deepEqual([await headline(), await scenario()], ["Best plan: effort 0, time 4", scenarioOf("S#G.", "....")]);
});

test("controls edit the text, and keep its comments", async (context) => {
  const { page, headline, scenario, write, enter } = await visit(context);
  await write(`# Mine\n${scenarioOf("S##.", ".##G")}`);
  await page.selectOption("#add-tool", "for wall");
  equal(await headline(), "Best plan: effort 2, time 4");
  equal(await enter("#max_effort", "1"), "There is no way");
  equal(await enter('[aria-label="Width of break"]', "2"), "Best plan: effort 1, time 4");
  await page.selectOption("#moves", "eight");
  const tables = '\n[tool.break]\non = ["wall"]\ninto = "floor"\nsize = [2, 1]\n\n[query]\nmax_effort = 1\n';
  equal(await scenario(), `# Mine\nmoves = "eight"\n${scenarioOf("S##.", ".##G")}${tables}`);
  await page.selectOption("#question", "field");
  match(await headline(), /least time/);
  await page.click('[aria-label="Remove break"]');
  ok(!(await scenario()).includes("tool"));
});

test("a plan is scrubbed and played to its end", async (context) => {
  const { page, write, shoot } = await visit(context);
  await write(scenarioOf("S+G"));
  await page.fill("#slider", "1");
  match(await page.textContent("#status"), /^1 \/ 3: use open on \(1, 0\)/);
  await shoot("replay");
  await page.click("#play");
  await page.locator("#status", { hasText: "3 / 3" }).waitFor();
});

for (const viewport of [WIDE, NARROW]) {
  test(`a fault is shown at its line, and the map stays, at a width of ${viewport.width}`, async (context) => {
    const { page, headline, scenario, write, shoot } = await visit(context, { viewport });
    const faulty = (await scenario()).replace("limit", "limt");
    equal(await write(faulty), "The scenario has a fault on line 17");
    match(await page.textContent("#fault"), /Line 17.*limt/);
    await shoot("fault");
    await page.reload();
    deepEqual([await headline(), await scenario(), await page.locator("#stage svg").count()], ["The scenario has a fault on line 17", faulty, 1]);
  });
}

test("a link holds the work, and edits after it survive a reload", async (context) => {
  const sender = await visit(context);
  await sender.open({ "costs.csv": "1,2.5,1\n1,1,1\n" });
  await sender.page.click("#share");
  await sender.page.waitForSelector("#link");
  const link = await sender.page.inputValue("#link");
  const { page, headline, enter } = await visit(context, { url: link });
  equal(await headline(), "Best plan: effort 0, time 3");
  await enter("#max_time", "2");
  await page.reload();
  equal(await headline(), "There is no way");
  await page.goto(link.slice(0, -20));
  await page.locator("#notice", { hasText: "damaged" }).waitFor();
});

test("files are opened, dropped and saved", async (context) => {
  const { page, headline, scenario, open, drag, shoot } = await visit(context);
  const layer = { type: "tilelayer", name: "ground", width: 3, height: 2, data: [1, 2, 1, 1, 1, 1] };
  const tiled = { type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8, layers: [layer], tilesets: [{ firstgid: 1, source: "../art/tiles.tsj" }] };
  const tileset = { type: "tileset", name: "tiles", tilecount: 2, tilewidth: 8, tileheight: 8, tiles: [{ id: 1, type: "wall" }] };
  match(await open({ "level.tmj": JSON.stringify(tiled), "tiles.tsj": JSON.stringify(tileset) }), /^Best plan/);
  await shoot("tiled");
  equal(await drag(3, [2, 1], [2, 0]), "Best plan: effort 0, time 4");
  await page.click("#inline");
  await page.waitForSelector("#unpaintable", { state: "hidden" });
  equal(await headline(), "Best plan: effort 0, time 4");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["S+G\r\n"], "door.txt"));
    return transfer;
  });
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await page.locator("#headline", { hasText: "effort 1, time 2" }).waitFor();
  equal(await scenario(), scenarioOf("S+G"));
  const save = async (kind) => {
    await page.click("#save summary");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#save [value=${kind}]`)]);
    equal(download.suggestedFilename(), `door.${kind}`);
    return readFileSync(await download.path(), "utf8");
  };
  equal(await save("toml"), await scenario());
  equal(JSON.parse(await save("json")).actions.length, 3);
  match(await save("png"), /^.PNG/);
});

test("a refusal is shown, and a button settles it", async (context) => {
  const { page, headline, open } = await visit(context);
  const choose = async (name) => {
    await page.getByRole("button", { name }).click();
    await page.waitForSelector("#choices", { state: "hidden" });
    return headline();
  };
  const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 1, data });
  const layers = [layer("Ground", [1, 1, 1]), layer("Houses", [0, 2, 0])];
  const tiled = { type: "map", orientation: "orthogonal", width: 3, height: 1, tilewidth: 8, tileheight: 8, layers, tilesets: [{ firstgid: 1, name: "art", tilecount: 2 }] };
  equal(await open({ "town.tmj": JSON.stringify(tiled) }), "The map leaves a choice to you");
  match(await page.textContent("#detail"), /`walls = LAYER`.*"Houses" 33%\.$/);
  equal(await choose('walls = "Houses"'), "There is no way");
  equal(await open({ "mask.csv": "0,1,0\n0,0,0\n" }), "The map leaves a choice to you");
  equal(await choose('zero_one = "floor,wall"'), "Best plan: effort 0, time 3");
});

test("a project opens at its first level, also from a link that names none", async (context) => {
  const grid = (intGridCsv) => ({ __identifier: "Collisions", __type: "IntGrid", __cWid: 3, __cHei: 1, __gridSize: 8, intGridCsv });
  const levels = [["Open", [0, 0, 1]], ["Shut", [0, 1, 0]]].map(([identifier, cells]) => ({ identifier, layerInstances: [grid(cells)] }));
  const project = JSON.stringify({ jsonVersion: "1.5.3", levels });
  const scenario = 'map_file = "game.ldtk"\nquery = { start = [0, 0], goal = [1, 0] }\n';
  const work = { title: "Linked", question: "route", scenario, files: { "game.ldtk": btoa(project) } };
  const ui = await visit(context, { url: `${PAGE}#1=${gzipSync(JSON.stringify(work)).toString("base64url")}` });
  equal(await ui.headline(), "Best plan: effort 0, time 1");
  equal(await ui.open({ "game.ldtk": project }), "Best plan: effort 0, time 1");
  equal(await ui.write((await ui.scenario()).replace('level = "Open"', 'level = "Shut"')), "There is no way");
});

test("a long search leaves the page alive, and can be cancelled", async (context) => {
  const { page, headline, write, shoot } = await visit(context);
  await page.fill("#scenario", `${scenarioOf(hardTour())}[query]\nvisit = "$"\n`);
  await page.waitForSelector("#cancel");
  await page.click("#cancel");
  equal(await headline(), "The search was cancelled");
  await shoot("cancelled");
  await page.click("#retry");
  await page.waitForSelector("#cancel");
  equal(await write(scenarioOf("SG")), "Best plan: effort 0, time 1");
});

test("names from a file stay text", async (context) => {
  const { page, open } = await visit(context);
  const name = "</text></svg><b>x";
  const rules = `[terrain.floor]\nsymbols = "SG"\n[terrain."${name}"]\nsymbols = "<"\nblocked = true\n[tool."${name}"]\non = ["${name}"]\ninto = "floor"\n`;
  equal(await open({ "<b>.toml": scenarioOf("S<G") + rules }), "Best plan: effort 1, time 2");
  for (const part of ["#legend", "#brushes", "#tools"]) ok((await page.textContent(part)).includes(name));
  equal(await page.locator("b").count(), 0);
});
