// Loads the WebAssembly module, in Node.js, in a page or in a worker.

import { InroadError } from "./errors.js";

/** A WebAssembly file: its address, its bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

export interface InitOptions {
  /** `inroad.wasm`, if it does not lie beside the package's scripts. */
  wasm?: WasmSource;
  /** @deprecated The one module does everything. */
  all?: boolean;
  /** @deprecated The one module does everything. */
  files?: boolean;
  /** @deprecated Another name for `wasm`. */
  allWasm?: WasmSource;
  /** @deprecated Another name for `wasm`. */
  filesWasm?: WasmSource;
}

const OPTIONS = ["wasm", "all", "files", "allWasm", "filesWasm"];

let module: WebAssembly.Module | undefined;
let loading: Promise<void> | undefined;

const isNode = () => Boolean((globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node);
const isAddress = (source: WasmSource): source is string | URL => typeof source === "string" || source instanceof URL;

async function download(address: string | URL): Promise<BufferSource> {
  const isFileUrl = String(address).startsWith("file:");
  if (isNode() && !("location" in globalThis) && (isFileUrl || !/^[a-z]{2,}:/.test(String(address)))) {
    // The name is a variable so that no bundler looks for the module.
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as { readFile(path: string | URL): Promise<BufferSource> };
    return files.readFile(isFileUrl ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const bytes = isAddress(source) ? await download(source) : (source as BufferSource);
  // Node.js 20 can hang if a background compilation is all that it waits for. Its compiler is lazy, so this is brief.
  return isNode() ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes);
}

/** Loads the planner. Await it once in each thread, before anything else; more calls do no harm. */
export async function init(options: InitOptions = {}): Promise<void> {
  const stray = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (stray) throw new TypeError(`"${stray}" is no option of init, which takes \`wasm\``);
  if (loading) return loading;
  // Bundlers find the file by this very form of expression.
  const source = options.wasm ?? options.filesWasm ?? options.allWasm ?? new URL("./inroad.wasm", import.meta.url);
  const fail = (cause: unknown) => {
    loading = undefined;
    const from = isAddress(source) ? ` from ${String(source).slice(0, 200)}` : "";
    throw Object.assign(new InroadError(`cannot load Inroad's WebAssembly${from}: ${String(cause)}`, { cause }), { kind: "io" });
  };
  return (loading = compile(source).then((compiled) => void (module = compiled), fail));
}

/** @internal */
export function loadedModule(): WebAssembly.Module {
  if (!module) throw new InroadError("Inroad is not loaded yet: first `await init()`");
  return module;
}
