// One instance of the WebAssembly module. `crates/inroad-wasm` is the other side.

import { errorOf, type Failure, InroadError } from "./errors.js";
import type { NumberArray } from "./types.js";

type Exports = { memory: WebAssembly.Memory } & Record<Export, (...numbers: number[]) => number>;
type Export = "call" | "prepare" | "route" | "edit" | "freeze" | "inverses" | "forget" | "report_panics";

/** The reply to a typed route. Its measures are NaN if it is unreachable. */
export interface Proven {
  effort: number;
  time: number;
  cells: Int32Array;
  finding: Uint8Array;
}

const KINDS = [Uint8Array, Int8Array, Int32Array, Float64Array];
const POOL_BYTES = 8192;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export const encode = (text: string): Uint8Array => encoder.encode(text);
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);

export class Instance {
  /** Whether a call was cut short. Its worlds can then be saved, but its memory is not to be trusted further. */
  isBroken = false;
  /** The text beside the numbers of a typed call. */
  name = "";
  /** The arrays of the latest reply, its value, and its route. */
  given: NumberArray[] = [];
  value: unknown;
  proven: Proven | undefined;
  /** What each of its slots has been prepared with. */
  readonly slots: object[] = [];
  readonly #exports: Exports;
  #pending: NumberArray[] = [];
  #failure: Failure | undefined;
  #panic: string | undefined;
  #bytes = new Uint8Array();
  #words = new Int32Array();
  #pool = new Uint8Array();
  #pooled = 0;

  constructor(module: WebAssembly.Module) {
    // Addresses and sizes arrive as signed numbers, and the buffer changes whenever memory grows.
    const view = (kind: number, at: number, length: number) => new KINDS[kind](this.#memory().buffer, at >>> 0, length >>> 0);
    const text = (at: number, length: number) => decode(view(0, at, length) as Uint8Array);
    const host = {
      next_length: () => this.#pending[this.#pending.length - 1].length,
      copy_next: (kind: number, to: number) => {
        const array = this.#pending.pop() as NumberArray;
        view(kind, to, array.length).set(array);
      },
      copy_name: (to: number) => {
        const [memory, name] = [this.#memory(), this.name];
        for (let index = 0, at = to >>> 0; index < name.length; index++) {
          memory[at++] = name.charCodeAt(index);
          memory[at++] = name.charCodeAt(index) >> 8;
        }
      },
      give: (kind: number, at: number, length: number) => this.given.push(view(kind, at, length).slice()) - 1,
      reply: (at: number, length: number) => {
        const reply = JSON.parse(text(at, length)) as { value?: unknown; error?: Failure };
        [this.value, this.#failure] = [this.given.length ? this.#withArrays(reply.value) : reply.value, reply.error];
      },
      proven: (effort: number, time: number, cells: number, coordinates: number, finding: number, bytes: number) => {
        this.proven = { effort, time, cells: this.#copyCells(cells >>> 2, coordinates), finding: this.#copyToPool(finding >>> 0, bytes) };
      },
      panicked: (at: number, length: number) => (this.#panic = text(at, length)),
      now: () => performance.now(),
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as Exports;
    this.#exports.report_panics();
  }

  /** Makes a request of JSON and arrays. */
  request<T>(json: string, arrays: NumberArray[], to: "call" | "prepare" = "call", slot = 0): [value: T, warnings: string[]] {
    this.#pending = [encode(json), ...arrays].reverse();
    try {
      this.run(to, slot);
      return this.value as [T, string[]];
    } finally {
      [this.#pending, this.given, this.value] = [[], [], undefined];
    }
  }

  /** Calls an export, and throws the error that it replies with. */
  run(name: Export, a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0, i = 0, j = 0): number {
    if (this.given.length) this.given = [];
    this.proven = this.#failure = undefined;
    let result;
    try {
      result = this.#exports[name](a, b, c, d, e, f, g, h, i, j);
    } catch (cause) {
      this.isBroken = true;
      const why = this.#panic ?? "it ran out of memory, of which WebAssembly has at most 4 GiB";
      throw Object.assign(new InroadError(`Inroad could not finish: ${why}`, { cause }), { kind: this.#panic ? "internal" : "out_of_memory" });
    }
    if (this.#failure) throw errorOf(this.#failure);
    return result;
  }

  /** Puts the arrays of a reply where its JSON refers to them. */
  #withArrays(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    const items = value as Record<string, unknown>;
    if (typeof items.$part === "number") return this.given[items.$part];
    for (const key of Object.keys(items)) items[key] = this.#withArrays(items[key]);
    return value;
  }

  #memory(): Uint8Array<ArrayBuffer> {
    return this.#bytes.length ? this.#bytes : (this.#bytes = new Uint8Array(this.#exports.memory.buffer));
  }

  #copyCells(at: number, length: number): Int32Array {
    if (this.#words.length === 0) this.#words = new Int32Array(this.#exports.memory.buffer);
    return this.#words.slice(at, at + length);
  }

  /** A buffer of its own would take longer to make than a near route to find. */
  #copyToPool(at: number, length: number): Uint8Array {
    if (this.#pooled + length > this.#pool.length) [this.#pool, this.#pooled] = [new Uint8Array(Math.max(length, POOL_BYTES)), 0];
    const [memory, copy] = [this.#memory(), this.#pool.subarray(this.#pooled, (this.#pooled += length))];
    for (let index = 0; index < length; index++) copy[index] = memory[at + index];
    return copy;
  }
}
