// What the page and its workers tell each other.

import type { Query, Rules, Status, Stop } from "inroad";

import type { ReplayData } from "../../crates/inroad-io/src/draw/render/replay.js";
import type { Point } from "./map-text.js";
import type { Question, Work } from "./work.js";

export interface LegendKey {
  label: string;
  /** As SVG. */
  sign: string;
}

/** A picture in parts, as `inroad-io` draws it. */
export interface Picture {
  map: string;
  keys: LegendKey[];
  terrains: LegendKey[];
  scale: { label: string; least: string; most: string; colours: string[] } | null;
  notes: string[];
  replay: ReplayData;
}

export type End = "start" | "goal";

/** A scenario that could be read. Its floors lie one below the other, a row apart, as in its picture. */
export interface Level {
  width: number;
  height: number;
  floors: number;
  rules: Rules;
  query: Query;
  terrainIds: Uint8Array;
  /** The name of the terrain that has each id. */
  terrainNames: string[];
  /** The names of the terrains on the map, in the order of the rules. */
  present: string[];
  ends: Record<End, Point[]>;
  /** Whether the scenario's text has a character for each cell. */
  paintable: boolean;
  notes: string[];
  picture: Picture;
}

export interface Outcome {
  question: Question;
  status: Status;
  stopped?: Stop;
  bound?: number;
  effort?: number;
  time?: number;
  measure?: string;
  /** Of a field or a matrix. */
  values?: Float64Array;
  points?: string[];
  /** Of trade-offs. */
  plans?: { effort: number; time: number }[];
  reasons: string[];
  picture: Picture;
}

export type Adopted = Omit<Work, "question">;

/** A key of the scenario that would settle what a file leaves open. */
export interface Choice {
  key: string;
  value: string;
}

export type Export = "json" | "png" | "svg" | "html";

/** What a worker does. It keeps the level that it last opened, and its answer. */
export interface Jobs {
  load(wasm: Uint8Array): Promise<void>;
  open(work: Work): Promise<Level>;
  solve(question: Question): Promise<Outcome>;
  /** The last outcome, with the reasons why there is no way. */
  explain(): Promise<Outcome>;
  export(as: Export): Promise<string | Uint8Array>;
  /** A scenario with the same world, whose map stands in its text. */
  inline(work: Work): Promise<string>;
  /** The work for some files that were opened together. */
  adopt(files: [name: string, bytes: Uint8Array][]): Promise<Adopted>;
  /** The scenario of the work, with a choice made. */
  settle(argument: { work: Work; choice: Choice }): Promise<string>;
}

export interface Fault {
  message: string;
  /** The line of the scenario. */
  line?: number;
  choices?: Choice[];
}

export type Message = { id: number; job: keyof Jobs; argument: unknown };
export type Response = { id: number; result: unknown } | { id: number; fault: Fault };
