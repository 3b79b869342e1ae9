// The package gives the same JSON as the command. INROAD_CASES may name a folder with further
// cases: files of JSON lines, each with a `command` and a `scenario`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inRepository, loadPackage } from "./support.js";

const { init, InroadError, World } = await loadPackage();
const QUESTIONS = ["route", "tradeoffs", "field", "matrix", "connect", "softlock", "seal"];
const CASES_OF_EACH_FILE = Number(process.env.INROAD_SAMPLE ?? 20);

async function compare(question, scenario, make = () => World.read(scenario), flags = []) {
  const command = process.env.INROAD ?? inRepository("target/release/inroad");
  const { status, stdout, error } = spawnSync(command, [question, "-", "--json", ...flags], { input: scenario, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.ifError(error);
  const ask = async () => (await make())[question]().toJSON();
  if (status === 2) return assert.rejects(ask, InroadError);
  const native = JSON.parse(stdout);
  delete native.why_not; // The package searches for these on request.
  assert.deepEqual(await ask(), native, `${question} differs on\n${scenario}`);
}

test("maps that are large enough for the vector kernels", async () => {
  let seed = 7;
  const pick = (symbols) => symbols[(seed = (seed * 48271) % 2147483647) % symbols.length];
  const kinds = [["..#", { breaking: { size: [2, 2] } }, ["--break", "2x2"]], ["...+"], ["123456789"], [".....*", { moves: "octile" }, ["--moves", "octile"]]];
  await init();
  for (const question of ["route", "field", "seal"]) {
    for (const [symbols, rules, flags] of question === "seal" ? kinds.slice(1) : kinds) {
      for (const side of [40, 150]) {
        const rows = Array.from({ length: side }, () => Array.from({ length: side }, () => pick(symbols)).join(""));
        const map = `S${rows.join("\n").slice(1, -1)}G`;
        await compare(question, map, () => World.fromText(map, rules), flags);
      }
    }
  }
});

test("every question on every example", async () => {
  const scenarios = readdirSync(inRepository("examples"))
    .filter((name) => /\.(toml|txt)$/.test(name))
    .map((name) => readFileSync(inRepository(`examples/${name}`), "utf8"))
    .filter((text) => !text.includes("map_file"));
  assert.ok(scenarios.length > 5);
  for (const scenario of scenarios) for (const question of QUESTIONS) await compare(question, scenario);
});

const folder = process.env.INROAD_CASES;
for (const name of folder ? readdirSync(folder) : []) {
  const all = readFileSync(join(folder, name), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const cases = all.filter(({ command, scenario }) => scenario && QUESTIONS.includes(command));
  const sample = cases.filter((_, index) => index % Math.ceil(cases.length / CASES_OF_EACH_FILE) === 0);
  if (sample.length === 0) continue;
  test(`${sample.length} cases of ${name}`, async () => {
    for (const { command, scenario } of sample) await compare(command, scenario);
  });
}
