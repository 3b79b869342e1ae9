// Files that are easy to misread give the right answer, or are refused with what settles them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { inRepository, loadPackage } from "./support.js";

const { releaseMemory, World } = await loadPackage();
const { deepEqual, equal, rejects } = assert;

/** The Python package is tested on the same table. */
const READINGS = JSON.parse(readFileSync(inRepository("python/tests/readings.json"), "utf8"));

const camelCase = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const asOptions = (keys = {}) => Object.fromEntries(Object.entries(keys).map(([key, value]) => [camelCase(key), value]));

async function answerTo({ files, starter, options, question = "route", query }) {
  const [[name, content]] = Object.entries(files);
  const rules = starter ? await World.inspect(content, { name, files }) : undefined;
  const world = await World.read(content, { name, files, rules, ...asOptions(options) });
  return world[question](asOptions(query)).toJSON();
}

for (const row of READINGS) {
  test(row.name, async () => {
    if (row.refused) return rejects(answerTo(row), { name: "InroadError", message: new RegExp(row.refused, "s") });
    const answer = await answerTo(row);
    for (const [key, value] of Object.entries(row.answer)) deepEqual(answer[key], value, key);
  });
}

test("false is a wall in a NumPy file", async () => {
  const header = "{'descr': '|b1', 'fortran_order': False, 'shape': (1, 2), }\n";
  const bytes = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}\x01\x00`, "latin1");
  deepEqual((await World.read(bytes)).costs(), Float64Array.of(1, Infinity));
});

test("the levels of a project are listed", async () => {
  const { files } = READINGS.find(({ options }) => options?.level);
  deepEqual([await World.levels(files["a.ldtk"]), await World.levels("SG")], [["Open", "Shut"], []]);
});

test("limits end a reading, but not the making again of a world that was read", async (context) => {
  const map = `SG${".".repeat(1998)}\n${`${".".repeat(2000)}\n`.repeat(1000)}`;
  await rejects(World.read(map, { memory: 2 ** 20 }), { stopped: "memory" });
  await rejects(World.read(map, { timeout: 0 }), { stopped: "timeout" });
  const world = await World.read(map, { timeout: 60_000 });
  releaseMemory();
  let clock = 0;
  context.mock.method(performance, "now", () => (clock += 100_000));
  equal(world.route().time, 1);
});
