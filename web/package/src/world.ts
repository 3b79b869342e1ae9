import { Answer, Drawable, type Found } from "./answer.js";
import { Connection, type Field, fieldOf, Matrix, Route, Seal, Softlock, type SparseField, Tradeoffs, WhyNot } from "./answers.js";
import { InroadError } from "./errors.js";
import { type Batch, cellsPart, type Ends, FieldSearch, Routes, RouteSearch } from "./game.js";
import type * as O from "./generated/options.js";
import { RULE_TABLES } from "./generated/options.js";
import { History, type Made, type Moment } from "./history.js";
import { type Kept, ready } from "./kept.js";
import { init } from "./load.js";
import { fileArguments, gridPart, mapText, ordered } from "./maps.js";
import { call, describe, entries, optionTable, planText, repeatable, request, textPart } from "./request.js";
import { End, Router } from "./routing.js";
import type * as T from "./types.js";

/** The rules of a world, and the `width` of a grid that is one array. */
export type GridOptions = O.RuleOptions & { width?: number };

type Floor = World | string | readonly string[];
export type ChokepointOptions = Omit<O.SealOptions, "minimize" | "encloseMost" | "certificate" | "chokepoints">;
export type CorridorOptions = Omit<O.FieldOptions, "direction" | "flow" | "source" | "allocation" | "sparse">;

/** The edits of one cell that have a typed call, numbered as in `typed.rs`. */
const EDITS = { terrain: 0, symbol: 1, time: 2, add: 3, remove: 4, move: 5 };

/**
 * A rectangular map with its terrains, tools and moves. It can be edited between questions, and
 * need not be freed.
 *
 * A bad value throws an {@link InroadError}, and a bad type or an unknown option a `TypeError`.
 * An edit that throws changes nothing. An unreachable goal is no error.
 */
export class World extends Drawable {
  readonly #history: History;
  readonly #hasFloors: boolean;
  readonly #readerNotes: string[];
  #router: Router;

  private constructor(made: History, readerNotes: string[] = []) {
    super();
    if (!(made instanceof History)) throw new TypeError("make a World with fromText, fromCosts, fromTerrainIds, fromFloors or read");
    this.#history = made;
    this.#hasFloors = made.outline.floors.length > 0;
    this.#readerNotes = readerNotes;
    this.#router = new Router(made);
  }

  /** Reads a map of symbols: a string with a row on each line, or an array of rows. Indentation that all rows share is dropped. */
  static fromText(text: string | readonly string[], rules: O.RuleOptions = {}): World {
    return new World(new History(call("from_text", { text: textPart(mapText(text)), options: rules })));
  }

  /**
   * Takes the time to enter each cell. A cell is `wall` if its cost is negative, infinite or NaN;
   * zero is free, not blocked. `true` is a time of 1, and `false` is `wall`.
   */
  static fromCosts(costs: T.Grid<number | boolean>, options: GridOptions = {}): World {
    const { width, ...rules } = optionTable(options);
    return new World(new History(call("from_grid", { grid: gridPart("numbers", costs, width), options: rules })));
  }

  /** Takes each cell's terrain as its position in `terrains`. */
  static fromTerrainIds(ids: T.Grid<number>, options: GridOptions = {}): World {
    const { width, ...rules } = optionTable(options);
    const names = ordered("terrains", rules.terrains ?? {}).map(([name]) => name);
    const misnumbered = names.find((name, position) => /^\d+$/.test(name) && Number(name) !== position);
    if (misnumbered && !(rules.terrains instanceof Map)) throw new InroadError(`the terrain "${misnumbered}" does not have that id: ids are positions in \`terrains\`, from 0`);
    return new World(new History(call("from_grid", { grid: gridPart("bytes", ids, width), options: rules })));
  }

  /**
   * Makes one world of several maps, between which only links lead. Each is text or a world, and
   * all must come to the same rules. Those in an array are named `"0"`, `"1"` and so on.
   */
  static fromFloors(floors: readonly Floor[] | T.Named<Floor>, options: O.RuleOptions = {}): World {
    if (typeof floors !== "object" || floors === null) throw new TypeError(`\`floors\` must be an array, an object or a map, not ${describe(floors)}`);
    const named = Array.isArray(floors) ? Object.entries<Floor>(floors) : ordered("floors", floors as T.Named<Floor>);
    const maps = named.map(([, floor]) => (floor instanceof World ? floor.part() : mapText(floor)));
    return new World(new History(call("from_floors", { names: named.map(([name]) => name), floors: maps, options }, true)));
  }

  /**
   * Reads the content of a scenario, or of a map from Tiled, LDtk or any other format but GeoTIFF.
   * A scenario's query becomes the default of each question.
   */
  static async read(content: T.FileContent, options: O.ReadOptions = {}): Promise<World> {
    const values = fileArguments(content, options);
    await init();
    const [made, notes] = call<[Made, string[]]>("read", values);
    const history = new History(made);
    // What looks like a slip in the rules is looked for each time, since new rules may mend it.
    const slips = call<string[]>("slips", { world: history.world });
    return new World(history, notes.filter((note) => !slips.some((slip) => note.endsWith(slip))));
  }

  /** Tells what a map file holds, as the text of a rules file to start from. */
  static async inspect(content: T.FileContent, options: O.ReadOptions = {}): Promise<string> {
    const values = fileArguments(content, options);
    await init();
    return call("inspect", values);
  }

  /** The names that `level` takes for an LDtk project or a Sokoban collection, in order. Other maps have none. */
  static async levels(content: T.FileContent, options: O.ReadOptions = {}): Promise<string[]> {
    const values = fileArguments(content, options);
    await init();
    return call("levels", values);
  }

  /** Finds the best plan from `start` to `goal`. */
  route(options: O.RouteOptions = {}): Route {
    const [found, notes] = this.#router.route(options);
    return new Route(this.#history.now(), found, notes);
  }

  /** Finds a plan for each pair of effort and time that no plan beats. */
  tradeoffs(options: O.TradeoffsOptions = {}): Tradeoffs {
    return new Tradeoffs(...this.#ask("tradeoffs", options));
  }

  /** Measures the best plan from `start` to each cell, or from each cell to `goal`. */
  field(options: O.FieldOptions & { sparse: true }): SparseField;
  field(options?: O.FieldOptions): Field;
  field(options: O.FieldOptions = {}): Field | SparseField {
    return fieldOf(...this.#ask("field", options));
  }

  /** Finds the route from each start to its goal. The options, and their limits, hold for each. */
  routes(starts: Ends, goals: Ends, options: Omit<O.RouteOptions, "start" | "goal" | "after"> = {}): Routes {
    const stray = entries("options", options).find(([key, value]) => ["start", "goal"].includes(key) && value !== undefined);
    if (stray) throw new TypeError(`"${stray[0]}" is no option of \`routes\`, which takes the starts and the goals first`);
    const ends = { starts: cellsPart("starts", starts, this.#hasFloors), goals: cellsPart("goals", goals, this.#hasFloors) };
    const [batch, notes] = request<Batch>("routes_between", { world: this.part(), ...ends, options }, this.#hasFloors);
    return new Routes(this.#history.now(), batch, notes);
  }

  /** A search for a route that is worked on a slice at a time, and that follows edits. */
  routeSearch(options: O.RouteOptions = {}): RouteSearch {
    return new RouteSearch(this.#history, repeatable("route_search", this.part(), options, this.#hasFloors), this.part().cells / 16);
  }

  /** A search for a field that is worked on a slice at a time, and that is repaired after edits. */
  fieldSearch(options: O.FieldOptions & { sparse: true }): FieldSearch<SparseField>;
  fieldSearch(options?: O.FieldOptions): FieldSearch;
  fieldSearch(options: O.FieldOptions = {}): FieldSearch<Field | SparseField> {
    return new FieldSearch(this.#history, repeatable("field_search", this.part(), options, this.#hasFloors), this.part().cells);
  }

  /** Builds at once the tables that long routes would build bit by bit, and tells whether they are complete. */
  prepare(options: Pick<O.Query, "unit"> & O.Limits = {}): boolean {
    return this.#call("prepare", { options });
  }

  /** Measures the best route from `start` to `goal` by way of each cell. */
  corridor(options: CorridorOptions = {}): Field {
    const query: Record<string, unknown> = optionTable(options);
    const stray = ["direction", "flow"].find((key) => query[key] !== undefined && query[key] !== null);
    if (stray) throw new TypeError(`"${stray}" is no option of \`corridor\`; it is one of \`field\``);
    return this.field({ ...query, direction: "through", flow: false });
  }

  /** Measures the best plan from each cell of `points` to each other. */
  matrix(options: O.MatrixOptions = {}): Matrix {
    return new Matrix(...this.#ask("matrix", options));
  }

  /** Finds the cheapest network that joins every cell of `join`. */
  connect(options: O.ConnectOptions = {}): Connection {
    return new Connection(...this.#ask("connect", options));
  }

  /** Proves that the traveller can never get stuck, or finds the mistake that does it. */
  softlock(options: O.SoftlockOptions = {}): Softlock {
    return new Softlock(...this.#ask("softlock", options));
  }

  /** Finds the cheapest walls with which there is no route. */
  seal(options: O.SealOptions = {}): Seal {
    return new Seal(...this.#ask("seal", options));
  }

  /** Lists the `sites` on which one wall would leave no route, unless a limit stops the search. */
  chokepoints(options: ChokepointOptions = {}): T.Cells | undefined {
    return this.#call<T.Cells | null>("chokepoints", { options }) ?? undefined;
  }

  /** Tells why `route` finds no plan, if it is proven that there is none. */
  whyNot(options: O.RouteOptions = {}): WhyNot | undefined {
    const found = this.#call<Found | null>("why_not", { options });
    return found ? new WhyNot(this.#history.now(), found) : undefined;
  }

  /** Replays a plan, network or seal here. An answer is checked against its own query, which `options` override. */
  check(plan: T.PlanLike, options: O.Query = {}): T.Verdict {
    const answer = plan instanceof Answer ? plan.part() : undefined;
    const { valid, message, fault } = this.#call<T.Verdict>("check", { plan: textPart(planText(plan)), answer, options });
    return { valid, message, ...(fault && { fault }) };
  }

  /** @internal A plan that may end anywhere, with its measures and its picture. The playground's player makes these. */
  played(plan: T.PlanLike): Route {
    return new Route(this.#history.now(), this.#call("played", { options: { after: plan } }));
  }

  /** Gives each cell of a place the named terrain, with that terrain's time, unless the cell has one of its own for it. */
  setTerrain(place: T.Place, terrain: string): this {
    if (this.#editCell(EDITS.terrain, terrain, place) === undefined) this.#edit("set_terrain", { place, name: terrain });
    return this;
  }

  /** Gives each cell of a place a symbol, and the terrain that it stands for. */
  setSymbol(place: T.Place, symbol: string): this {
    if (symbol?.length !== 1 || this.#editCell(EDITS.symbol, symbol, place) === undefined) this.#edit("set_symbol", { place, symbol });
    return this;
  }

  /**
   * Gives each cell of a place a time of its own. What `fromCosts` takes for blocked makes it a `wall`,
   * until it gets another time. A cell that is blocked in any other way is an error.
   */
  setTime(place: T.Place, time: number | boolean): this {
    if (typeof time !== "number" || this.#editCell(EDITS.time, "", place, place, time) === undefined) this.#edit("set_time", { place, time });
    return this;
  }

  /** Names some cells, so that questions can refer to them. `"outside"` is taken. */
  setPlace(name: string, place: T.Place): this {
    this.#edit("set_place", { name, place });
    return this;
  }

  /** Adds a cell to a named place, in constant time. It tells whether the place lacked the cell. */
  addToPlace(name: string, cell: T.OneCell): boolean {
    return this.#editCell(EDITS.add, name, cell) ?? this.#edit("add_to_place", { name, cell });
  }

  /** Takes a cell out of a named place, in constant time. It tells whether the place had the cell. */
  removeFromPlace(name: string, cell: T.OneCell): boolean {
    return this.#editCell(EDITS.remove, name, cell) ?? this.#edit("remove_from_place", { name, cell });
  }

  /** Moves one cell of a named place to another that the place lacks, in constant time. */
  moveInPlace(name: string, from: T.OneCell, to: T.OneCell): this {
    if (this.#editCell(EDITS.move, name, from, to ?? []) === undefined) this.#edit("move_in_place", { name, from, to });
    return this;
  }

  /** Changes the rules. Each terrain, tool, link and unit is added, or replaces its namesake. */
  setRules(rules: O.RuleOptions): this {
    this.#edit("set_rules", { options: rules });
    this.#router = new Router(this.#history);
    return this;
  }

  /** Makes the changes of a plan, network or seal, if it is still valid: opens doors, breaks walls or builds them. */
  apply(answer: Route | Connection | Seal): this {
    if (!(answer instanceof Answer)) throw new TypeError(`\`answer\` must be a Route, a Connection or a Seal, not ${describe(answer)}`);
    this.#history.beforeEdit();
    this.#call("apply", { answer: answer.part() });
    return this;
  }

  /** A world that is edited apart from this one. */
  copy(): World {
    return new World(new History(this.#call("copy")), this.#readerNotes);
  }

  get width(): number {
    return this.#history.outline.width;
  }

  /** The number of rows. With floors, it is that of each. */
  get height(): number {
    return this.#history.outline.height;
  }

  /** The names of the floors, in order. A world of one map has none. */
  get floors(): string[] {
    return [...this.#history.outline.floors];
  }

  /** What its reader left out, such as a title, and what looks like a slip in its rules. */
  get notes(): string[] {
    return [...this.#readerNotes, ...this.#call<string[]>("slips")];
  }

  /** What the map's editor calls cell `[0, 0]`. Only an infinite Tiled map has another. */
  get offset(): T.Cell {
    return [...this.#history.outline.offset];
  }

  /** Where the map lies, if it was read from an ASCII raster that says so. */
  get georeference(): T.Georeference | undefined {
    return this.#history.outline.georeference ?? undefined;
  }

  /** A copy of its rules. */
  get rules(): O.Rules {
    const byName = (all: { name: string }[]) => Object.fromEntries(all.map(({ name, ...rule }) => [name, rule]));
    const rules = this.#call<Record<string, { name: string }[] | undefined>>("rules");
    return { ...rules, ...Object.fromEntries(RULE_TABLES.map((key) => [key, byName(rules[key] ?? [])])) } as unknown as O.Rules;
  }

  /** A copy of the options that its scenario sets, which a question may override. */
  get query(): O.Query {
    return this.#call("query");
  }

  /** A copy of the named places, from a file or from `setPlace`. */
  get places(): Record<string, T.Cell[]> {
    return this.#call("places");
  }

  /** The name of the terrain that has each id. */
  get terrainNames(): string[] {
    return this.#call<{ terrains: { name: string }[] }>("rules").terrains.map(({ name }) => name);
  }

  /** Each cell's position in `terrainNames`, row after row. */
  terrainIds(): Uint8Array {
    return this.#call("terrain_ids");
  }

  /** The time to enter each cell, row after row, and `Infinity` where it is blocked. */
  costs(): Float64Array {
    return this.#call("costs");
  }

  /** The name of a cell's terrain. */
  terrain(cell: T.Place): string | undefined {
    return this.#look<{ name: string }>("terrain", cell)?.name;
  }

  /** The symbol of a cell, if its terrain has one. */
  symbol(cell: T.Place): string | undefined {
    return this.#look("symbol", cell);
  }

  /** The time to enter a cell, unless it is blocked. */
  time(cell: T.Place): number | undefined {
    return this.#look("time", cell);
  }

  /** The cells of a place, in reading order. */
  cellsOf(place: T.Place): T.Cells {
    return this.#call("cells_of", { place });
  }

  /** The text of a scenario file with this world, unless cells have times of their own. */
  async toScenario(): Promise<string> {
    return this.#call("scenario");
  }

  /** The map as symbols, with `?` for a terrain that has none. */
  override toString(): string {
    return this.#call("symbols");
  }

  /** @internal */
  part(): Kept {
    return this.#history.world;
  }

  #call<Value>(operation: string, values: object = {}): Value {
    return call(operation, { world: this.part(), ...values }, this.#hasFloors);
  }

  #ask(question: string, options: object): [Moment, Found, notes: string[]] {
    const [found, notes] = request<Found>("ask", { world: this.part(), question, options }, this.#hasFloors);
    return [this.#history.now(), found, notes];
  }

  #look<Value>(operation: string, place: T.Place): Value | undefined {
    let cell = place;
    if (!new End().read(place, this.#hasFloors)) {
      cell = Array.from(this.cellsOf(place));
      if (cell.length !== (this.#hasFloors ? 3 : 2)) throw new TypeError("`cell` must be one cell");
    }
    return this.#call<Value | null>(operation, { cell }) ?? undefined;
  }

  #edit(operation: string, values: object): boolean {
    this.#history.beforeEdit();
    return this.#call(operation, values);
  }

  /** Makes a typed call, if each place is one cell. */
  #editCell(kind: number, name: string, place: T.Place, second = place, time = 0): boolean | undefined {
    const [cell, to] = [new End(), new End()];
    if (typeof name !== "string" || !cell.read(place, this.#hasFloors) || !to.read(second, this.#hasFloors)) return undefined;
    this.#history.beforeEdit();
    const instance = ready();
    instance.name = name;
    return instance.run("edit", this.part().handleIn(instance), kind, name.length, time, cell.x, cell.y, cell.floor, to.x, to.y, to.floor) !== 0;
  }
}
