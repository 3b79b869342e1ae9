// Loads the three builds of the module. Each does all that a smaller one does, and replaces it.

import { download, downloadNow, isNode, prepareDownloads } from "./download.js";
import { InroadError } from "./errors.js";

/** A WebAssembly file: its address, its bytes, or the compiled module. */
export type WasmSource = string | URL | ArrayBuffer | Uint8Array | WebAssembly.Module;

export interface InitOptions {
  /** Whether to load every question and engine now, and not in the first call that needs more than a plain route. */
  all?: boolean;
  /** Whether to load those, the readers and the pictures now, and not when a file is first read or drawn. */
  files?: boolean;
  /** `inroad.wasm`, if it does not lie beside the package's scripts. */
  wasm?: WasmSource;
  /** The same for `inroad-all.wasm`. */
  allWasm?: WasmSource;
  /** The same for `inroad-files.wasm`. */
  filesWasm?: WasmSource;
}

const isAddress = (source: WasmSource): source is string | URL => typeof source === "string" || source instanceof URL;

// Node.js 20 can hang if a background compilation is all that it waits for. Its compiler is lazy, so this is brief.
const compile = (bytes: BufferSource) => (isNode() ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes));

class Build {
  module: WebAssembly.Module | undefined;
  source: WasmSource | undefined;
  #loading: Promise<void> | undefined;

  constructor(readonly defaultSource: () => URL) {}

  load(): Promise<void> {
    return (this.#loading ??= this.#compile());
  }

  async #compile(): Promise<void> {
    await prepareDownloads();
    const source = this.source ?? this.defaultSource();
    try {
      this.module ??=
        source instanceof WebAssembly.Module
          ? source
          : await compile(isAddress(source) ? await download(source) : (source as BufferSource));
    } catch (cause) {
      this.#loading = undefined;
      throw failure(source, cause);
    }
  }

  loadNow(): void {
    const source = this.source ?? this.defaultSource();
    try {
      this.module ??=
        source instanceof WebAssembly.Module
          ? source
          : new WebAssembly.Module(isAddress(source) ? downloadNow(source) : (source as BufferSource));
    } catch (cause) {
      throw failure(source, cause, "\nhint: this call needs it, so first `await init({ all: true })`");
    }
  }
}

function failure(source: WasmSource, cause: unknown, hint = ""): InroadError {
  const from = isAddress(source) ? ` from ${String(source).slice(0, 200)}` : "";
  return new InroadError(`cannot load Inroad's WebAssembly${from}: ${String(cause)}${hint}`, { cause });
}

// Bundlers find the files by this very form of expression.
const forRoutes = new Build(() => new URL("./inroad.wasm", import.meta.url));
const forAll = new Build(() => new URL("./inroad-all.wasm", import.meta.url));
const forFiles = new Build(() => new URL("./inroad-files.wasm", import.meta.url));

/** Loads the planner. Await it once in each thread, before anything else; more calls do no harm. */
export async function init({ all = false, files = false, wasm, allWasm, filesWasm, ...others }: InitOptions = {}): Promise<void> {
  const stray = Object.keys(others).at(0);
  if (stray) throw new TypeError(`"${stray}" is no option of init; the options are all, files, wasm, allWasm, filesWasm`);
  forRoutes.source = wasm ?? forRoutes.source;
  forAll.source = allWasm ?? forAll.source;
  forFiles.source = filesWasm ?? forFiles.source;
  await (files || forFiles.module ? forFiles : all || forAll.module ? forAll : forRoutes).load();
}

/** @internal */
export const loadAllNow = (): void => forAll.loadNow();

/** @internal */
export function currentModule(): WebAssembly.Module {
  const module = forFiles.module ?? forAll.module ?? forRoutes.module;
  if (!module) throw new InroadError("Inroad is not loaded yet: first `await init()`");
  return module;
}
