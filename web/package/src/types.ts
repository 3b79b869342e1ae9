/** `[x, y]` from the top left, or in a world with floors `[x, y, floor]`. */
export type Cell = [x: number, y: number, floor?: number];

/** Cells one after another: the x and y of each, and then its floor if the world has floors. */
export type Cells = Int32Array;

/**
 * Some cells: one as `[x, y]` or `{ x, y }`, all those of a symbol, a terrain or a named place,
 * `"outside"`, `"anywhere"`, {@link Cells}, a `Uint8Array` mask of the map, or an array of these.
 * A floor is its position or its name.
 */
export type Place =
  | string
  | readonly number[]
  | readonly [x: number, y: number, floor?: number | string]
  | { readonly x: number; readonly y: number; readonly floor?: number | string }
  | { readonly place: Place; readonly floor: number | string }
  | Cells
  | Uint8Array
  | readonly Place[];

/** Places with starting values, or a value for each cell of the map, which counts where it is finite. */
export type Sources = readonly { at: Place; value?: number }[] | Float32Array | Float64Array;

export type NumberArray =
  | Float64Array | Float32Array | Int32Array | Int16Array | Int8Array
  | Uint32Array | Uint16Array | Uint8Array | Uint8ClampedArray;

/** A value for each cell: an array of rows, or all the rows in one array, which needs a `width`. */
export type Grid<T> = NumberArray | readonly T[] | readonly (NumberArray | readonly T[])[];

export type Status = "optimal" | "feasible" | "unreachable" | "unknown" | "safe" | "stuck" | "impossible";
export type Stop = "work" | "timeout" | "memory";
export type Measure = "effort" | "time";
export type Side = "north" | "east" | "south" | "west";

/** Things by name. Only a map keeps the order of names that are whole numbers. */
export type Named<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** A kind of cell. */
export interface Terrain {
  /** The map characters that stand for it. */
  symbols?: string;
  blocked?: boolean;
  /** The time to step into it. The default is 1. */
  time?: number;
  /** If given, it is open only when `(tick - phase) % period < open`. */
  period?: number;
  phase?: number;
  open?: number;
  /** Whether steps between it and other fragile cells are forbidden. */
  fragile?: boolean;
  /** An item that must be held to enter it, and is not used up. */
  needs?: string;
  /** An item that each such cell gives, the first time it is stood on. */
  gives?: string;
  /** The directions in which a step may leave it. North is up. */
  exits?: Side | readonly Side[];
  /** The directions in which a step may be going as it enters. */
  entries?: Side | readonly Side[];
}

/** Turns blocked terrain into walkable terrain, for good: a door handle, a bomb, a bridge. */
export interface Tool {
  /** The blocked terrains that it changes. */
  on: string | readonly string[];
  /** The walkable terrain that they become. */
  into: string;
  /** Its footprint, which is never rotated. The default is one cell. */
  size?: readonly [width: number, height: number];
  /** The effort of each use. The default is 1. */
  effort?: number;
  /** The time of each use. The default is 0. */
  time?: number;
  /** The most uses in one plan. */
  limit?: number;
  /** An item of which each use takes one. */
  spends?: string;
}

/** Leads from any walkable cell of `from` to any other of `to`: stairs, a lift, a teleporter. */
export interface Link {
  from: Place;
  to: Place;
  /** The default is true. */
  bothWays?: boolean;
  /** The time of taking it. The default is 1. */
  time?: number;
  /** An item that must be held to take it, and is not used up. */
  needs?: string;
  /** Whether it leads only to the next floor, as stairs do. */
  nextFloor?: boolean;
  /** Whether it leads only to the same column and row of another floor, as a lift does. */
  aligned?: boolean;
}

export interface RuleOptions {
  /** The default is `"four"`. An `"octile"` diagonal takes √2 times as long as an `"eight"` one. */
  moves?: "four" | "eight" | "octile";
  /** How many of the two cells beside a diagonal step may be in its way. The default is `"never"`. */
  cutCorners?: "never" | "one" | "always";
  /** Whether a move takes the time of the cell `"entered"` (the default), or the mean of its two. */
  stepTime?: "entered" | "mean";
  /** A move's time is multiplied by its length. */
  cellSize?: number | readonly [width: number, height: number];
  /** Adds the tool `break`, for walls. */
  breaking?: { size?: readonly [width: number, height: number]; limit?: number };
  /** Adds the tool `bridge`, for gaps. A period above 1 builds a crossing that opens that often. */
  bridging?: { period?: number; limit?: number };
  /** What digits stand for under the built-in rules. The default is `"times"`. */
  digits?: "times" | "periods";
  /** By name. In a new world they replace the built-in terrains and their tool. */
  terrains?: Named<Terrain>;
  tools?: Named<Tool>;
  links?: Named<Link>;
}

/** The rules of a world. They can be given as the options of another. */
export interface Rules extends Required<Pick<RuleOptions, "moves" | "cutCorners" | "stepTime" | "cellSize">> {
  terrains: Readonly<Record<string, Terrain>>;
  tools: Readonly<Record<string, Tool>>;
  links: Readonly<Record<string, Link>>;
}

/** A file as text, as bytes, or as parsed JSON. */
export type FileContent = string | ArrayBuffer | Uint8Array | object;

export interface ReadOptions extends Omit<RuleOptions, "cellSize"> {
  /** The file's name, for its extension, for errors, and as the base of the paths in it. */
  name?: string;
  /** The files that it names, by path: tilesets, levels, or a scenario's `map_file`. */
  files?: Readonly<Record<string, FileContent>>;
  /** The text of a rules file, to apply to a map. */
  rules?: string;
  /** By default the name tells it, or else the content. */
  format?: "scenario" | "text" | "movingai" | "csv" | "npy" | "asc" | "png" | "pgm" | "tiled" | "ldtk" | "ros";
  /** `"file"` takes a raster's own. */
  cellSize?: RuleOptions["cellSize"] | "file";
  /** Those of `files` that are further floors. */
  floors?: readonly string[];
  /** A level of an LDtk project, by name or position. A project of several needs it. */
  level?: string | number;
  /** The layers of a Tiled or LDtk map whose cells are walls. */
  walls?: string | readonly string[];
  /** The layers whose cells are the only ground. */
  walkable?: string | readonly string[];
  /** What 0 and 1 stand for in a grid that has no other value. */
  zeroOne?: "wall,floor" | "floor,wall" | "times";
  /** The encoding of a file that is given as bytes. */
  encoding?: string;
  delimiter?: string;
  decimal?: "." | ",";
  skipRows?: number;
  skipColumns?: number;
  /** The value that marks a blocked cell in a grid of numbers. */
  noData?: string | number;
  /** The one of `files` that gives a time to each class in a grid of numbers. */
  reclass?: string;
  /** Ends the reading after so many milliseconds, with an error that is `stopped`. */
  timeout?: number;
  /** Ends it if it would take more bytes. */
  memory?: number;
}

/** Where a raster lies. */
export interface Georeference {
  /** The affine transform from cells to map coordinates. */
  transform: number[];
  crs: string | null;
}

export interface Limits {
  /** Stops any search after so many milliseconds. It replaces the default limit on work. */
  timeout?: number;
  /** Stops the hard part of a search after so many steps, with the same result on every run. */
  work?: number;
  /** Stops a search whose tables would take more bytes. */
  memory?: number;
}

/** An answer, or the JSON of one as text or parsed. A plan needs only `start` and `actions`. */
export type PlanLike = string | { toJSON(): object } | object;

interface Ends {
  /** Where a plan may begin. The default is `"S"`. */
  start?: Place;
  /** Where it may end. The default is `"G"`. */
  goal?: Place;
}

interface Departure {
  /** How many of each item are held at the start. */
  holding?: Readonly<Record<string, number>>;
  /** The clock at the start. */
  depart?: number;
}

interface Budgets {
  maxEffort?: number;
  maxTime?: number;
}

export interface SoftlockOptions extends Ends, Departure, Limits {
  /** Places to stand on before the goal, in order. */
  via?: readonly Place[] | Cells;
  /** A place whose cells must all be stood on, in any order. */
  visit?: Place;
  /** How far from a goal cell a plan may end. */
  within?: number;
  /** The actions so far. The answer begins where they end, with all that they have changed. */
  after?: PlanLike;
}

export interface TradeoffsOptions extends SoftlockOptions, Budgets {
  /** Whether a plan may begin on a blocked cell, such as the one that a unit occupies. */
  leaveBlocked?: boolean;
}

export interface RouteOptions extends TradeoffsOptions {
  /** The default is `"effort,time"`. */
  minimize?: Measure | "effort,time" | "time,effort";
  /** Whether to give the route that ends nearest to a goal that is unreachable. */
  nearest?: boolean;
  /** Whether to leave out the plan, which may be faster. */
  costOnly?: boolean;
}

export interface CorridorOptions extends Ends, Departure, Budgets, Limits {
  /** The default is `"time"`. */
  minimize?: Measure;
  within?: number;
  leaveBlocked?: boolean;
  /** Whether the traveller to the goal has just the items of `holding`. */
  noPickup?: boolean;
}

export interface FieldOptions extends CorridorOptions {
  /** The default is `"from"` the start, or `"to"` if only a `goal` is given. */
  direction?: "from" | "to" | "through";
  /** Starting values, which may be negative, in place of the start or the goal. */
  source?: Sources;
  /** Whether a field to the goal also gives each cell's next step. */
  flow?: boolean;
  /** Whether it also tells which source is nearest to each cell. */
  allocation?: boolean;
}

export interface MatrixOptions extends Departure, Budgets, Limits {
  /** The default is `"$"`. */
  points?: Place;
  /** The default is `"time"`. */
  minimize?: Measure;
}

export interface ConnectOptions extends Limits {
  /** The cells to join. The default is `"$"`. */
  join?: Place;
  /** The default is `"effort"` if a tool has something to change, and otherwise `"time"`. */
  minimize?: Measure;
  costOnly?: boolean;
}

export interface ChokepointOptions extends Ends, Limits {
  /** Where walls may stand. By default that is any plain cell. */
  sites?: Place;
}

export interface SealOptions extends ChokepointOptions {
  /** The number of walls, which is `"effort"` and the default, or their cells' `"time"`. */
  minimize?: Measure;
  /** Whether to give the cheapest seal that encloses most, and not the one nearest to the goal. */
  encloseMost?: boolean;
  /** Whether to give the routes that prove that no seal is cheaper. */
  certificate?: boolean;
  /** Whether to list each site that would seal on its own. */
  chokepoints?: boolean;
}

/** The options of any question. */
export type Query = RouteOptions & Omit<FieldOptions & MatrixOptions & ConnectOptions & SealOptions, "minimize">;

/** The use of a tool, whose footprint has its top left corner `at` a cell. */
export interface Use {
  use: string;
  at: Cell;
  aim: Cell;
  from: Cell;
}

export type Action = { move: Cell } | { wait: number } | { link: string; to: Cell } | Use;

/** A cell that a use changed, the position of that use, and the cell's new terrain. */
export interface Change {
  action: number;
  cell: Cell;
  terrain: string;
}

/** New values with which, taken together, a plan was found. */
export interface Remedy {
  /** The limit of each of these tools. */
  limit: Record<string, number>;
  holding: Record<string, number>;
  maxEffort?: number;
  maxTime?: number;
  /** Whether it is proven that none of the values can be lowered. */
  least: boolean;
}

/** An item that would help, and the cells out of reach that have it. */
export interface Shortage {
  item: string;
  kind: "missing" | "out_of_reach" | "too_few";
  cells: Cell[];
}

export interface Verdict {
  valid: boolean;
  /** The verdict as a line for people. */
  message: string;
  /** The first rule that is broken, and the position of the action that breaks it. */
  fault?: { kind: string; index: number | null; cell: Cell | null; plan?: number; message: string };
}
