// The visitor's own maps, and links.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";

import { seeded } from "../support.js";
import { PAGE, scenarioOf, visit } from "./visit.js";

const RELEASE = JSON.parse(readFileSync(new URL("release-0.1.json", import.meta.url), "utf8"));

const linkTo = (work) => `${PAGE}#1=${gzipSync(JSON.stringify({ question: "route", files: {}, ...work })).toString("base64url")}`;
const workIn = (link) => JSON.parse(gunzipSync(Buffer.from(link.split("#1=")[1], "base64url")));

test("a painted map outlasts an example, a file, a link and a reload", async (context) => {
  const tab = await visit(context);
  await tab.click("#new");
  await tab.drag(20, [9, 2], [9, 8]);
  const painted = await tab.scenario();
  match(painted, /S\.{6}#/);
  await tab.choose("#maps", "Heist");
  await tab.drag(38, [2, 2]);
  await tab.open("door", { "door.txt": "S+G" });
  await tab.page.goto(linkTo({ title: "My map", scenario: scenarioOf("SG") }));
  await tab.sees("#headline", "effort 0, time 1");
  await tab.reload();
  deepEqual([await tab.ownMaps(), await tab.value("#maps")], [["door", "Heist (edited)", "My map", "My map 2"], "My map 2"]);
  await tab.choose("#maps", "My map");
  equal(await tab.scenario(), painted);
});

test("two tabs keep each other's maps, also when both edit one", async (context) => {
  const first = await visit(context);
  await first.click("#new");
  const [second, third] = [await first.secondTab(), await first.secondTab(linkTo({ title: "Linked", scenario: scenarioOf("SG") }))];
  const hears = (tab, text) => tab.page.waitForFunction((part) => Object.values(localStorage).some((value) => value.includes(part)), text);
  await first.write(scenarioOf("S..G"));
  await hears(second, "S..G");
  await second.write(scenarioOf("S...G"));
  await Promise.all([hears(first, "S...G"), hears(third, "S...G")]);
  await first.reload();
  deepEqual([await first.ownMaps(), await first.scenario()], [["Linked", "My map", "My map 2"], scenarioOf("S..G")]);
  equal(await third.choose("#maps", "My map 2"), "Best plan: effort 0, time 4");
});

test("a map is renamed, deleted and brought back", async (context) => {
  const tab = await visit(context);
  await tab.click("#new");
  await tab.settings("map");
  await tab.enter("#name", "Heist");
  match(await tab.text("#notice"), /there is a map called “Heist” already/);
  await tab.enter("#name", "Cellar");
  deepEqual(await tab.ownMaps(), ["Cellar"]);
  await tab.click("#delete");
  deepEqual(await tab.ownMaps(), []);
  await tab.shoot("deleted");
  await tab.click("#restore");
  await tab.reload();
  deepEqual([await tab.ownMaps(), await tab.value("#name")], [["Cellar"], "Cellar"]);
});

test("a link holds the work, and says when it no longer does", async (context) => {
  const sender = await visit(context);
  await sender.open("costs", { "costs.toml": 'map_file = "costs.csv"\nquery = { start = [0, 0], goal = [2, 1] }\n', "costs.csv": "1,2.5,1\n1,1,1\n" });
  const link = await sender.link();
  await sender.shoot("link");
  await sender.enter("#max_time", "9");
  match(await sender.text("#notice"), /has the map as it was before/);
  ok(await sender.page.isHidden("#link"));

  const tab = await visit(context, { url: link });
  equal(await tab.headline(), "Best plan: effort 0, time 3");
  await tab.enter("#max_time", "2");
  await tab.reload();
  equal(await tab.headline(), "There is no way");
  await tab.page.goto(link.slice(0, -20));
  await tab.sees("#notice", "damaged");
});

test("a map that is too large for a link, or for the storage, says so", async (context) => {
  const tab = await visit(context);
  const random = seeded(1);
  const noise = (length) => Buffer.from(Uint8Array.from({ length }, () => random(256)));
  await tab.open("long", { "long.toml": scenarioOf("SG"), "art.bin": noise(1_000_000) });
  await tab.click("#share");
  await tab.sees("#notice", "too large for a link");
  await tab.open("huge", { "huge.toml": scenarioOf("S.G"), "art.bin": noise(9_000_000) });
  match(await tab.text("#notice"), /no room to keep this map/);
  await tab.choose("#maps", "Heist");
  equal(await tab.choose("#maps", "huge"), "Best plan: effort 0, time 2");
});

test("the links and the stored work of version 0.1 open whole", async (context) => {
  const tab = await visit(context, { storage: RELEASE.storage });
  const stored = JSON.parse(RELEASE.storage["inroad-work"]);
  match(await tab.headline(), /no other beats/);
  deepEqual(workIn(await tab.link()), { ...stored, title: "Start here (edited)" });

  const headlines = [/walls will do/, /least time/, /^Best plan: effort 0, time 4$/];
  for (const [index, hash] of RELEASE.links.entries()) {
    const linked = await tab.secondTab(PAGE + hash);
    match(await linked.headline(), headlines[index]);
    deepEqual({ ...workIn(await linked.link()), title: "" }, { ...workIn(hash), title: "" });
    await linked.page.close();
  }
  await tab.reload();
  equal(await tab.scenario(), stored.scenario);
});

test("a project opens at its first level, also from a link that names none", async (context) => {
  const grid = (intGridCsv) => ({ __identifier: "Collisions", __type: "IntGrid", __cWid: 3, __cHei: 1, __gridSize: 8, intGridCsv });
  const levels = [["Open", [0, 0, 1]], ["Shut", [0, 1, 0]]].map(([identifier, cells]) => ({ identifier, layerInstances: [grid(cells)] }));
  const files = { "game.ldtk": btoa(JSON.stringify({ jsonVersion: "1.5.3", levels })) };
  const tab = await visit(context, { url: linkTo({ title: "Linked", scenario: 'map_file = "game.ldtk"\nquery = { start = [0, 0], goal = [1, 0] }\n', files }) });
  equal(await tab.headline(), "Best plan: effort 0, time 1");
  await tab.settings("map");
  equal(await tab.choose("#level", "Shut"), "There is no way");
});
