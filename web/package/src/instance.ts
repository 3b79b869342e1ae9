// The calls to one instance of the WebAssembly module. `crates/inroad-wasm` is the other side.

import { errorOf, type Failure, InroadError } from "./errors.js";
import type { NumberArray } from "./types.js";

/** JSON that names an operation, and then any arrays. */
export type Request = readonly NumberArray[];

export interface Reply<T> {
  value: T;
  arrays: ArrayBuffer[];
}

interface Exports {
  memory: WebAssembly.Memory;
  call(world: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const encode = (text: string): Uint8Array => encoder.encode(text);
export const decode = (bytes: ArrayBuffer): string => decoder.decode(bytes);
export const request = (json: object, ...arrays: NumberArray[]): Request => [encode(JSON.stringify(json)), ...arrays];

/** The smallest build gave up, since it lacks an engine or a question. */
export class TooSmall extends Error {}

export class Instance {
  /** Whether a call was cut short, which leaves the memory in an unknown state. */
  broken = false;
  readonly #exports: Exports;
  #request: Request = [];
  #arrays: ArrayBuffer[] = [];
  #panic: string | undefined;

  constructor(module: WebAssembly.Module) {
    // Addresses and sizes arrive as signed numbers, and the buffer changes whenever memory grows.
    const memory = () => this.#exports.memory.buffer;
    const copy = (from: number, bytes: number) => memory().slice(from >>> 0, (from >>> 0) + (bytes >>> 0));
    const part = (index: number) => this.#request.at(index) ?? [];
    const host = {
      part_length: (index: number) => part(index).length,
      copy_bytes: (index: number, to: number) => new Uint8Array(memory(), to >>> 0).set(part(index)),
      copy_numbers: (index: number, to: number) => new Float64Array(memory(), to >>> 0).set(part(index)),
      reply: (from: number, bytes: number) => this.#arrays.push(copy(from, bytes)),
      panicked: (from: number, bytes: number) => (this.#panic = decode(copy(from, bytes))),
      too_small: () => {
        throw new TooSmall();
      },
      now: () => performance.now(),
    };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  call<T>(world: number, request: Request): Reply<T> {
    const arrays: ArrayBuffer[] = (this.#arrays = []);
    this.#request = request;
    try {
      this.#exports.call(world);
    } catch (cause) {
      this.broken = true;
      if (cause instanceof TooSmall) throw cause;
      const why = this.#panic ?? "it ran out of memory, of which WebAssembly has at most 4 GiB";
      throw new InroadError(`Inroad could not finish: ${why}`, { cause });
    } finally {
      this.#request = [];
      this.#arrays = [];
    }
    const { value, failure } = JSON.parse(decode(arrays.pop() as ArrayBuffer)) as { value: T; failure?: Failure };
    if (failure) throw errorOf(failure);
    return { value, arrays };
  }
}
