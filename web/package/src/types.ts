/** `[x, y]` from the top left, or in a world with floors `[x, y, floor]`. */
export type Cell = [x: number, y: number, floor?: number];

/** One cell, as a caller may give it. A floor is its position. */
export type OneCell = readonly number[] | Readonly<Cell> | { readonly x: number; readonly y: number; readonly floor?: number };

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

/** Things by name. Only a map keeps the order of names that are whole numbers. */
export type Named<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** A file as text, as bytes, or as parsed JSON. */
export type FileContent = string | ArrayBuffer | Uint8Array | object;

/** How a file and those that it names are given. */
export interface FileOptions {
  /** The file's name, for its extension, for errors, and as the base of the paths in it. */
  name?: string;
  /** The files that it names, by path: tilesets, levels, or a scenario's `map_file`. */
  files?: Readonly<Record<string, FileContent>>;
  /** The text of a rules file, to apply to a map. */
  rules?: string;
  /** @internal Whether notes name keys as a scenario does. */
  asFile?: boolean;
}

/** Where a raster lies. */
export interface Georeference {
  /** The affine transform from cells to map coordinates. */
  transform: number[];
  crs: string | null;
}

/** An answer, or the JSON of one as text or parsed. A plan needs only `start` and `actions`. */
export type PlanLike = string | { toJSON(): object } | object;

/** The use of a tool, whose footprint has its top left corner `at` a cell. */
export interface Use {
  use: string;
  at: Cell;
  aim: Cell;
  from: Cell;
}

export type Action = { move: Cell; push?: Cell } | { wait: number } | { link: string; to: Cell } | Use;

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

export interface Verdict {
  valid: boolean;
  /** The verdict as a line for people. */
  message: string;
  /** The first rule that is broken, and the position of the action that breaks it. */
  fault?: { kind: string; index: number | null; cell: Cell | null; plan?: number; message: string };
}
