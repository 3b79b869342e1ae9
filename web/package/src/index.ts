/**
 * An exact planner for grids that the traveller may change.
 *
 * ```js
 * import { init, World } from "inroad";
 * await init();
 * World.fromText("S+.+G").route().effort; // 2
 * ```
 *
 * @module
 */

export { Answer } from "./answer.js";
export { Connection, Field, Matrix, Route, Seal, Softlock, SparseField, Tradeoffs, WhyNot } from "./answers.js";
export { InroadError } from "./errors.js";
export { type Ends, FieldSearch, Routes, RouteSearch } from "./game.js";
export type * from "./generated/choices.js";
export type { Barrier, FlowPath, Shortage } from "./generated/members.js";
export type * from "./generated/options.js";
export { type Axial, fromAxial, toAxial } from "./hexagons.js";
export { releaseMemory } from "./kept.js";
export { init, type InitOptions, type WasmSource } from "./load.js";
export type * from "./types.js";
export * from "./world.js";
