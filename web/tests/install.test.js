// The tarball, installed in an empty folder as a user would.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, createServer, preview } from "vite";

import { inRepository, launchChromium, run } from "./support.js";

const START = 'import { init, World } from "inroad";\nawait init();\nconst effort = World.fromText("S+.+G").route().effort;\n';
const FILES = {
  "package.json": '{ "type": "module" }',
  "node.js": `${START}console.log(effort, World.fromText("$+$").connect().effort, (await World.read("S+G")).route().effort);`,
  "typed.ts": `${START}export const known: number | undefined = effort;
    const world = World.fromCosts(new Float32Array(4), { width: 2, moves: "octile" });
    const start = [0, 0];
    world.apply(world.route({ start, goal: { x: 1, y: 1 }, maxEffort: 1 }));
    World.fromText("SG", world.rules).field({ goal: "G" }).values.at(0);
    const range = world.setRules({ units: { bat: { times: { wall: 1 } } } }).field({ start, unit: "bat", maxTime: 8, sparse: true });
    world.routes(range.cells, start, { penalty: [{ at: "wall", time: 1 }] }).at(0)?.whyNot()?.barriers.at(0)?.terrain.trim();
    world.fieldSearch({ goal: start }).repair().field?.at(0, 0);
    // @ts-expect-error A network has no start.
    world.connect({ start });`,
  "index.html": '<script type="module" src="main.js"></script>',
  "main.js": `${START}new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage =
    ({ data }) => document.body.append(Object.assign(document.createElement("output"), { value: [effort, World.fromText("$+$").connect().effort, data] }));`,
  "worker.js": 'import { World } from "inroad";\nWorld.read("S+G").then((world) => postMessage(world.route().effort));',
};

const root = mkdtempSync(join(tmpdir(), "inroad-"));
after(() => rmSync(root, { recursive: true }));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);
run("npm", ["install", "--offline", "--no-audit", "--no-fund", inRepository("target/web/inroad.tgz")], root);

test("it runs in Node.js", () => {
  assert.equal(run(process.execPath, ["node.js"], root), "2 1 1\n");
});

test("it passes tsc", () => {
  const flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"];
  assert.equal(run(inRepository("web/node_modules/.bin/tsc"), [...flags, "typed.ts"], root), "");
});

test("it runs in a page and a worker, in Vite's build and under its development server", async (context) => {
  const config = { root, logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };
  const browser = await launchChromium();
  context.after(() => browser.close());
  await build(config);
  for (const serve of [() => preview(config), async () => (await createServer(config)).listen()]) {
    const server = await serve();
    context.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.textContent("output"), "2,1,1");
  }
});
