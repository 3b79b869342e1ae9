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
export { InroadError } from "./errors.js";
export { Field, Matrix } from "./fields.js";
export { init, type InitOptions, type WasmSource } from "./modules.js";
export { Connection, Route, Tradeoffs } from "./plans.js";
export type * from "./types.js";
export { Seal, Softlock } from "./verdicts.js";
export { releaseMemory } from "./version.js";
export { WhyNot } from "./why-not.js";
export { type GridOptions, World } from "./world.js";
