// Turns what callers pass into JSON and arrays. The module then checks it, and names what is wrong.

import { KEYS_OF_NAMES } from "./generated/options.js";
import { encode } from "./instance.js";
import { Kept, ready } from "./kept.js";
import type { NumberArray } from "./types.js";

/** It also ends the descent into an array that holds itself. */
const DEEPEST = 64;

/** What travels beside the JSON. `call.rs` says which arrays each kind has. */
export class Part {
  constructor(
    readonly kind: "kept" | "answer" | "file" | "bytes" | "cells" | "numbers",
    readonly arrays: NumberArray[],
    readonly about: Kept | number[] = [],
  ) {}
}

export const textPart = (text: string): Part => new Part("file", [encode(text)]);

/** A set, a promise or a file has no keys, and so would pass for `{}`. */
export const isRecord = (value: unknown): value is Record<string, unknown> => Object.prototype.toString.call(value) === "[object Object]";

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  return typeof value === "object" && value !== null ? `an instance of ${value.constructor?.name ?? "Object"}` : String(value);
}

export function entries(key: string, value: unknown): [string, unknown][] {
  if (value instanceof Map) return Array.from(value as Map<unknown, unknown>, ([name, item]) => [String(name), item]);
  if (!isRecord(value)) throw new TypeError(`\`${key}\` must be an object, not ${describe(value)}`);
  return Object.entries(value);
}

/** Options as an object that can be taken apart, whether they came as one or as a map. */
export const optionTable = <T extends object>(options: T): T => Object.fromEntries(entries("options", options)) as T;

/** The text of a plan's JSON. */
export function planText(plan: unknown): string {
  if (typeof plan !== "string" && !isRecord(plan)) throw new TypeError(`a plan must be an answer or its JSON, not ${describe(plan)}`);
  return typeof plan === "string" ? plan : JSON.stringify(plan);
}

/** Writes the JSON of a request, and collects its parts. */
export class Writer {
  readonly parts: Part[] = [];

  constructor(private readonly hasFloors = false) {}

  /** Its keys stay in their order, which `JSON.stringify` would not keep. */
  table(key: string, table: unknown, depth = 0, hasNames = false): string {
    const given = entries(key, table).filter(([, value]) => value !== undefined && value !== null);
    const write = (name: string, value: unknown) => (hasNames ? this.value(key, value, depth) : this.option(name, value, depth));
    return `{${given.map(([name, value]) => `${JSON.stringify(name)}:${write(name, value)}`).join()}}`;
  }

  value(key: string, value: unknown, depth = 0): string {
    // JSON would turn these into null, which means "not given".
    if (typeof value === "number") return Number.isFinite(value) ? String(value) : `"${value}"`;
    if (["function", "symbol", "bigint"].includes(typeof value)) throw new TypeError(`\`${key}\` cannot be a ${typeof value}`);
    if (typeof value !== "object" || value === null) return JSON.stringify(typeof value === "string" ? wellFormed(value) : (value ?? null));
    if (depth >= DEEPEST) throw new TypeError(`\`${key}\` is nested more than ${DEEPEST} deep`);
    const part = value instanceof Kept ? new Part("kept", [], value) : ArrayBuffer.isView(value) ? arrayPart(key, value) : value;
    if (part instanceof Part) return `{"$part":${this.parts.push(part) - 1}}`;
    if (Array.isArray(value) || value instanceof Set) return `[${Array.from(value, (item) => this.value(key, item, depth + 1)).join()}]`;
    if (!("x" in value && "y" in value)) return this.table(key, value, depth + 1);
    const { x, y, floor } = value as Record<string, unknown>;
    // The vectors of some game libraries have a method of that name.
    const hasFloor = typeof floor === "number" || typeof floor === "string";
    if (this.hasFloors && !hasFloor && "z" in value) throw new TypeError(`\`${key}\` has a \`z\`: give a cell's floor as \`floor\``);
    return this.value(key, hasFloor ? [x, y, floor] : [x, y], depth + 1);
  }

  option(key: string, value: unknown, depth = 0): string {
    if (key === "after") return JSON.stringify(planText(value));
    if (key === "options" || key === "files") return this.table(key, value, depth + 1, key === "files");
    return KEYS_OF_NAMES.includes(key) && typeof value === "object" && !Array.isArray(value) ? this.table(key, value, depth + 1, true) : this.value(key, value, depth);
  }
}

/** Half of a surrogate pair has no UTF-8. */
const wellFormed = (text: string) => text.replace(/\p{Surrogate}/gu, "\uFFFD");

function arrayPart(key: string, array: ArrayBufferView): Part {
  if (array instanceof Int32Array) return new Part("cells", [array], [array.length]);
  if (array instanceof Uint8Array) return new Part("bytes", [array], [array.length]);
  if (array instanceof Float32Array || array instanceof Float64Array) return new Part("numbers", [array], [array.length]);
  throw new TypeError(`\`${key}\` must be an array, an Int32Array of cells or a Uint8Array mask, not ${describe(array)}`);
}

/** Has the module carry out an operation of `inroad-binding`, or prepare a route's options in a slot. */
export function request<T>(operation: string, values: object, hasFloors = false, slot?: number): [value: T, warnings: string[]] {
  const writer = new Writer(hasFloors);
  return send(operation, writer.table("arguments", values), writer.parts, slot);
}

/** The same for a request that may be made again later, whatever the caller has done to its options by then. */
export function repeatable<T>(operation: string, world: Kept, options: object, hasFloors: boolean): () => T {
  const writer = new Writer(hasFloors);
  const json = writer.table("arguments", { world, options });
  const copies = writer.parts.map(({ kind, arrays, about }) => new Part(kind, arrays.map((array) => array.slice()), about));
  return () => send<T>(operation, json, copies)[0];
}

function send<T>(operation: string, json: string, given: Part[], slot?: number): [value: T, warnings: string[]] {
  const instance = ready();
  const parts = given.map(({ kind, about }) => `{"${kind}":[${about instanceof Kept ? about.handleIn(instance) : about.join()}]}`);
  const arrays = given.flatMap((part) => part.arrays);
  return instance.request(`["${operation}",${json},[${parts.join()}]]`, arrays, slot === undefined ? "call" : "prepare", slot);
}

export const call = <T>(operation: string, values: object, hasFloors = false): T => request<T>(operation, values, hasFloors)[0];
