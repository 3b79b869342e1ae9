// Loads the two builds of the module. The larger also reads files and draws, and replaces the smaller.

import { InroadError } from "./errors.js";

/** A WebAssembly file: its address, its bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

export interface InitOptions {
  /** Whether to load `inroad-files.wasm` now, and not when a file is first read or a picture drawn. */
  files?: boolean;
  /** `inroad.wasm`, if it does not lie beside the package's scripts. */
  wasm?: WasmSource;
  /** The same for `inroad-files.wasm`. */
  filesWasm?: WasmSource;
}

class Build {
  module: WebAssembly.Module | undefined;
  source: WasmSource | undefined;
  #loading: Promise<void> | undefined;

  constructor(readonly defaultSource: () => URL) {}

  load(): Promise<void> {
    return (this.#loading ??= this.#compile().catch((error: unknown) => {
      this.#loading = undefined;
      throw error;
    }));
  }

  async #compile(): Promise<void> {
    const source = this.source ?? this.defaultSource();
    const isAddress = typeof source === "string" || source instanceof URL;
    try {
      this.module =
        source instanceof WebAssembly.Module
          ? source
          : await WebAssembly.compile(isAddress ? await download(source) : (source as BufferSource));
    } catch (cause) {
      const from = isAddress ? ` from ${String(source)}` : "";
      throw new InroadError(`cannot load Inroad's WebAssembly${from}: ${String(cause)}`, { cause });
    }
  }
}

async function download(address: string | URL): Promise<BufferSource> {
  const isNode = "process" in globalThis && !("location" in globalThis);
  if (String(address).startsWith("file:") || (isNode && !/^[a-z]{2,}:/.test(String(address)))) {
    // The name is a variable so that no bundler looks for the module.
    const name = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as {
      readFile(path: string | URL): Promise<BufferSource>;
    };
    return files.readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

// Bundlers find the files by this very form of expression.
const planner = new Build(() => new URL("./inroad.wasm", import.meta.url));
const withFiles = new Build(() => new URL("./inroad-files.wasm", import.meta.url));

/** Loads the planner. Await it once in each thread, before anything else; more calls do no harm. */
export async function init({ files = false, wasm, filesWasm }: InitOptions = {}): Promise<void> {
  planner.source = wasm ?? planner.source;
  withFiles.source = filesWasm ?? withFiles.source;
  await (files || withFiles.module ? withFiles : planner).load();
}

/** @internal */
export function currentModule(): WebAssembly.Module {
  const module = withFiles.module ?? planner.module;
  if (!module) throw new InroadError("Inroad is not loaded yet: first `await init()`");
  return module;
}
