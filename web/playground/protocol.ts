// What the page and its workers tell each other.

import type { Cell, Query, Rules, Status, Stop } from "inroad";

import type { ReplayData } from "../../crates/inroad-io/src/draw/render/replay.js";
import type { Extent, Point } from "./cells.js";
import type { Table, Value } from "./toml.js";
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

/** A scenario that could be read. */
export interface Level extends Extent {
  rules: Rules;
  /** The built-in terrains and tools as a scenario spells them, if this one has those. */
  builtIn?: Record<"terrain" | "tool", Record<string, Table>>;
  /** The levels of its file, if that has several. */
  levels: string[];
  /** Whether its ground has slopes, or cells of different times. */
  hasRelief: boolean;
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

export type OpenedFile = [name: string, bytes: Uint8Array];

/** A layer of an editor's map, and the cells that are blocked if it is the walls. */
export interface Layer {
  name: string;
  width: number;
  blocked: Uint8Array;
}

/** An action as a plan's JSON has it. */
export type Action = { move: Cell } | { wait: number } | { link: string; to: Cell } | { use: string; at: Cell; aim?: Cell };

/** What a player has done so far. */
export interface Game {
  work: Work;
  start: Cell;
  actions: Action[];
}

/** What a player asks for: a step in a direction or onto a cell, any link from here, or one action. */
export type Intent = { toward: Point } | { onto: Cell } | "link" | Action;

/** Where a game stands. */
export interface Position {
  effort: number;
  time: number;
  isWon: boolean;
  picture: Picture;
}

/** The best way on from a position: its first action, and its own measures. */
export interface Hint {
  status: Status;
  next?: Action;
  effort?: number;
  time?: number;
}

/** A key of the scenario that would settle what a file leaves open. */
export interface Choice {
  key: string;
  value: Value;
}

export type Export = "json" | "png" | "svg" | "html";

/** What a worker does. It keeps the level that it last opened, and its answer. */
export interface Jobs {
  load(wasm: WebAssembly.Module): Promise<void>;
  open(work: Work): Promise<Level>;
  solve(question: Question): Promise<Outcome>;
  /** The last outcome, with the reasons why there is no way. */
  explain(): Promise<Outcome>;
  export(as: Export): Promise<string | Uint8Array>;
  /** A scenario with the same world, whose map stands in its text. */
  inline(work: Work): Promise<string>;
  /** The work for some files, unless none of them is a map. */
  adopt(files: OpenedFile[]): Promise<Work | undefined>;
  /** The files of some work, with further ones. */
  supply(argument: { work: Work; files: OpenedFile[] }): Promise<Work["files"]>;
  /** The layers that may be the walls, if the map does not say which are. */
  layers(work: Work): Promise<Layer[]>;
  begin(work: Work): Promise<Game>;
  /** Each way to do what a player asks for, as its actions. If there is none, the fault says why. */
  ways(argument: { game: Game; intent: Intent }): Promise<Action[][]>;
  position(game: Game): Promise<Position>;
  hint(game: Game): Promise<Hint>;
}

export interface Fault {
  message: string;
  /** The line of the scenario. */
  line?: number;
  /** The innermost key at fault. */
  key?: string;
  choices?: Choice[];
  /** Whether the map names a file that was not opened with it. */
  lacksFile?: boolean;
}

export type Message = { id: number; job: keyof Jobs; argument: unknown };
export type Response = { id: number; result: unknown } | { id: number; fault: Fault };
