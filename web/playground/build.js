// Makes the playground one file.
//
//   node web/playground/build.js WASM OUTPUT

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const [wasm, output] = process.argv.slice(2);
const beside = (/** @type {string} */ name) => fileURLToPath(new URL(name, import.meta.url));

/**
 * @param {string} entry
 * @param {Record<string, string>} define
 */
function bundle(entry, define) {
  const options = { bundle: true, minify: true, write: false, target: "es2022", define };
  return buildSync({ ...options, entryPoints: [beside(entry)], loader: { ".toml": "text" } }).outputFiles?.[0].text ?? "";
}

// The worker is given the module's bytes, and so never needs its own address.
const worker = bundle("worker.ts", { "import.meta.url": '""' });
const script = bundle("main.ts", { WORKER_SOURCE: JSON.stringify(worker) });
/** @type {Record<string, string>} */
const parts = {
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: bundle("style.css", {}),
  wasm: gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
};
writeFileSync(output, readFileSync(beside("index.html"), "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]));
