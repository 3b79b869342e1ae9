import { Answer, type Found } from "./answer.js";
import { Drawable, type Subject } from "./drawable.js";
import { InroadError, withOptions } from "./errors.js";
import { Field, Matrix } from "./fields.js";
import { decode, type Reply, request } from "./instance.js";
import { fileRequests, flatten, textBytes } from "./maps.js";
import { init } from "./modules.js";
import { describe, optionTable, ordered, plain, plainOptions, planText } from "./options.js";
import { Connection, Route, Tradeoffs } from "./plans.js";
import type * as T from "./types.js";
import { Seal, Softlock } from "./verdicts.js";
import { callAlone, Version } from "./version.js";
import { WhyNot } from "./why-not.js";

/** The rules of a world, and the `width` of a grid that is one array. */
export type GridOptions = T.RuleOptions & { width?: number };

type Floor = World | string | readonly string[];
type Pairs = [name: string, rule: object][];
type RulesJson = Omit<T.Rules, "terrains" | "tools" | "links"> & Record<"terrains" | "tools" | "links", Pairs>;
interface CellJson {
  terrain: string | null;
  symbol: string | null;
  time: number | null;
}

/**
 * A rectangular map with its terrains, tools and moves. It can be edited between questions, and
 * need not be freed.
 *
 * A bad value throws an {@link InroadError}, and a bad type or an unknown option a `TypeError`.
 * An edit that throws changes nothing. An unreachable goal is no error.
 */
export class World extends Drawable {
  #version: Version;

  private constructor(version: Version) {
    super();
    if (!(version instanceof Version)) throw new TypeError("make a World with fromText, fromCosts, fromTerrainIds, fromFloors or read");
    this.#version = version;
  }

  /** Reads a map of symbols: a string with a row on each line, or an array of rows. Indentation that all rows share is dropped. */
  static fromText(text: string | readonly string[], rules: T.RuleOptions = {}): World {
    return new World(Version.make(request({ op: "text", options: plainOptions(rules) }, textBytes(text))));
  }

  /**
   * Takes the time to enter each cell. A cell is `wall` if its cost is negative, infinite or NaN;
   * zero is free, not blocked. `true` is a time of 1, and `false` is `wall`.
   */
  static fromCosts(costs: T.Grid<number | boolean>, options: GridOptions = {}): World {
    const { width, ...rules } = optionTable(options);
    const read = (cost: unknown) => (typeof cost === "number" ? cost : typeof cost === "boolean" ? (cost ? 1 : -1) : undefined);
    const { values, ...size } = flatten(costs, width, "a number", read, () => true);
    return new World(Version.make(request({ op: "costs", ...size, options: plainOptions(rules) }, values)));
  }

  /** Takes each cell's terrain as its position in `terrains`. */
  static fromTerrainIds(ids: T.Grid<number>, options: GridOptions = {}): World {
    const { width, ...rules } = optionTable(options);
    const names = ordered("terrains", rules.terrains ?? {}).map(([name]) => name);
    const misnumbered = names.find((name, position) => /^\d+$/.test(name) && Number(name) !== position);
    if (misnumbered && !(rules.terrains instanceof Map)) throw new InroadError(`the terrain "${misnumbered}" does not have that id: ids are positions in \`terrains\`, from 0`);
    const read = (id: unknown) => (typeof id === "number" && id === (id & 255) ? id : undefined);
    const { values, ...size } = flatten(ids, width, "a whole number from 0 to 255", read, (all) => all instanceof Uint8Array);
    return new World(Version.make(request({ op: "terrainIds", ...size, options: plainOptions(rules) }, new Uint8Array(values))));
  }

  /**
   * Makes one world of several maps, between which only links lead. Each is text or a world, and
   * all must come to the same rules. Those in an array are named `"0"`, `"1"` and so on.
   */
  static fromFloors(floors: readonly Floor[] | T.Named<Floor>, options: T.RuleOptions = {}): World {
    if (typeof floors !== "object" || floors === null) throw new TypeError(`\`floors\` must be an array, an object or a map, not ${describe(floors)}`);
    // The ends of a link are places of the whole.
    const { links, ...rules } = optionTable(options);
    const world = (floor: Floor) => (floor instanceof World ? floor.copy().setRules(rules) : World.fromText(floor, rules));
    const named = Array.isArray(floors) ? Object.entries<Floor>(floors) : ordered("floors", floors as T.Named<Floor>);
    const snapshots = named.map(([, floor]) => world(floor).#version.snapshot());
    const whole = new World(Version.make(request({ op: "floors", names: named.map(([name]) => name) }, ...snapshots)));
    return links ? whole.setRules({ links }) : whole;
  }

  /**
   * Reads the content of a scenario, or of a map from Tiled, LDtk or any other format but GeoTIFF.
   * A scenario's query becomes the default of each question. It loads `inroad-files.wasm`.
   */
  static async read(content: T.FileContent, options: T.ReadOptions = {}): Promise<World> {
    const [step, lasting] = fileRequests("read", content, options);
    await init({ files: true });
    return new World(Version.make(step, lasting));
  }

  /** Tells what a map file holds, as the text of a rules file to start from. */
  static async inspect(content: T.FileContent, options: T.ReadOptions = {}): Promise<string> {
    const [step] = fileRequests("inspect", content, options);
    await init({ files: true });
    return callAlone<string>(step).value;
  }

  /** The names that `level` takes for an LDtk project, in order. Other maps have none. */
  static async levels(content: T.FileContent, options: T.ReadOptions = {}): Promise<string[]> {
    const [step] = fileRequests("levels", content, options);
    await init({ files: true });
    return callAlone<string[]>(step).value;
  }

  /** Finds the best plan from `start` to `goal`. */
  route(options: T.RouteOptions = {}): Route {
    return new Route(this.#version, this.#ask("route", options));
  }

  /** Finds a plan for each pair of effort and time that no plan beats. */
  tradeoffs(options: T.TradeoffsOptions = {}): Tradeoffs {
    return new Tradeoffs(this.#version, this.#ask("tradeoffs", options));
  }

  /** Measures the best plan from `start` to each cell, or from each cell to `goal`. */
  field(options: T.FieldOptions = {}): Field {
    const query = this.#plain(options);
    query.direction ??= query.start ? "from" : query.goal ? "to" : null;
    return new Field(this.#version, this.#version.call(request({ op: "ask", question: "field", options: query })));
  }

  /** Measures the best route from `start` to `goal` by way of each cell. */
  corridor(options: T.CorridorOptions = {}): Field {
    const query = this.#plain(options);
    const stray = ["direction", "flow"].find((key) => query[key] !== undefined && query[key] !== null);
    if (stray) throw new TypeError(`"${stray}" is no option of \`corridor\`; it is one of \`field\``);
    return this.field({ ...query, direction: "through", flow: false });
  }

  /** Measures the best plan from each cell of `points` to each other. */
  matrix(options: T.MatrixOptions = {}): Matrix {
    return new Matrix(this.#version, this.#ask("matrix", options));
  }

  /** Finds the cheapest network that joins every cell of `join`. */
  connect(options: T.ConnectOptions = {}): Connection {
    return new Connection(this.#version, this.#ask("connect", options));
  }

  /** Proves that the traveller can never get stuck, or finds the mistake that does it. */
  softlock(options: T.SoftlockOptions = {}): Softlock {
    return new Softlock(this.#version, this.#ask("softlock", options));
  }

  /** Finds the cheapest walls with which there is no route. */
  seal(options: T.SealOptions = {}): Seal {
    return new Seal(this.#version, this.#ask("seal", options));
  }

  /** Lists the `sites` on which one wall would leave no route, unless a limit stops the search. */
  chokepoints(options: T.ChokepointOptions = {}): T.Cells | undefined {
    const { value, arrays } = this.#version.call<boolean>(request({ op: "chokepoints", options: this.#plain(options) }));
    return value ? new Int32Array(arrays[0]) : undefined;
  }

  /** Tells why `route` finds no plan, if it is proven that there is none. */
  whyNot(options: T.RouteOptions = {}): WhyNot | undefined {
    const found = this.#version.call(request({ op: "whyNot", options: this.#plain(options) }));
    return found.value ? new WhyNot(this.#version, found as Found) : undefined;
  }

  /** Replays a plan, network or seal here. An answer is checked against its own query, which `options` override. */
  check(plan: T.PlanLike, options: T.Query = {}): T.Verdict {
    const record = plan instanceof Answer ? plan.record : new Uint8Array();
    const { value, arrays } = this.#version.call<string>(
      request({ op: "check", plan: planText(plan), options: this.#plain(options) }, record),
    );
    const { valid, fault } = JSON.parse(decode(arrays[0])) as Omit<T.Verdict, "message">;
    return { valid, message: value, ...(fault && { fault }) };
  }

  /** Gives each cell of a place the named terrain, with that terrain's time, unless the cell has one of its own for it. */
  setTerrain(place: T.Place, terrain: string): this {
    return this.#edit("terrain", terrain, place);
  }

  /** Gives each cell of a place a symbol, and the terrain that it stands for. */
  setSymbol(place: T.Place, symbol: string): this {
    return this.#edit("symbol", symbol, place);
  }

  /**
   * Gives each cell of a place a time of its own. What `fromCosts` takes for blocked makes it a `wall`,
   * until it gets another time. A cell that is blocked in any other way is an error.
   */
  setTime(place: T.Place, time: number | boolean): this {
    return this.#edit("time", time, place);
  }

  /** Names some cells, so that questions can refer to them. `"outside"` is taken. */
  setPlace(name: string, place: T.Place): this {
    return this.#edit("name", name, place);
  }

  /** Changes the rules. Each terrain, tool and link is added, or replaces its namesake. */
  setRules(rules: T.RuleOptions): this {
    this.#version = this.#version.edited(request({ op: "edit", set: "rules", options: this.#plain(rules) }), {});
    return this;
  }

  /** Makes the changes of a plan, network or seal, if it is still valid: opens doors, breaks walls or builds them. */
  apply(answer: Route | Connection | Seal): this {
    if (!(answer instanceof Answer)) throw new TypeError(`\`answer\` must be a Route, a Connection or a Seal, not ${describe(answer)}`);
    if (answer.version.rules !== this.#version.rules) {
      // An answer refers to tools and links by their positions.
      const [then, now] = [answer.version, this.#version].map((version) => look<RulesJson>(version, { at: "rules" }).value);
      const moved = (["tools", "links"] as const).find((kind) => then[kind].some(([name], at) => now[kind].at(at)?.[0] !== name));
      if (moved) throw new InroadError(`it was found in a world with other ${moved}`);
    }
    this.#version = this.#version.edited(request({ op: "apply" }, answer.record));
    return this;
  }

  /** A world that is edited apart from this one. */
  copy(): World {
    return new World(this.#version);
  }

  get width(): number {
    return this.#version.summary.width;
  }

  /** The number of rows. With floors, it is that of each. */
  get height(): number {
    return this.#version.summary.height;
  }

  /** The names of the floors, in order. A world of one map has none. */
  get floors(): string[] {
    return [...this.#version.summary.floors];
  }

  /** What its reader left out, such as a title, and what looks like a slip in its rules. */
  get notes(): string[] {
    const { notes, slips } = this.#version.summary;
    return [...notes, ...slips].map(withOptions);
  }

  /** What the map's editor calls cell `[0, 0]`. Only an infinite Tiled map has another. */
  get offset(): T.Cell {
    return [...this.#version.summary.offset];
  }

  /** Where the map lies, if it was read from an ASCII raster that says so. */
  get georeference(): T.Georeference | undefined {
    return this.#version.summary.georeference ?? undefined;
  }

  /** A copy of its rules. */
  get rules(): T.Rules {
    const { terrains, tools, links, ...rest } = look<RulesJson>(this.#version, { at: "rules" }).value;
    const given = (rule: object) => Object.fromEntries(Object.entries(rule).filter(([, value]) => value !== null));
    const named = (pairs: Pairs) => Object.fromEntries(pairs.map(([name, rule]) => [name, given(rule)]));
    return { ...rest, terrains: named(terrains), tools: named(tools), links: named(links) } as T.Rules;
  }

  /** A copy of the options that its scenario sets, which a question may override. */
  get query(): T.Query {
    return look<T.Query>(this.#version, { at: "query" }).value;
  }

  /** A copy of the named places, from a file or from `setPlace`. */
  get places(): Record<string, T.Cell[]> {
    return look<Record<string, T.Cell[]>>(this.#version, { at: "places" }).value;
  }

  /** The name of the terrain that has each id. */
  get terrainNames(): string[] {
    return look<RulesJson>(this.#version, { at: "rules" }).value.terrains.map(([name]) => name);
  }

  /** Each cell's position in `terrainNames`, row after row. */
  terrainIds(): Uint8Array {
    return new Uint8Array(look(this.#version, { at: "terrainIds" }).arrays[0]);
  }

  /** The time to enter each cell, row after row, and `Infinity` where it is blocked. */
  costs(): Float64Array {
    return new Float64Array(look(this.#version, { at: "costs" }).arrays[0]);
  }

  /** The name of a cell's terrain. */
  terrain(cell: T.Place): string | undefined {
    return this.#cell(cell).terrain ?? undefined;
  }

  /** The symbol of a cell, if its terrain has one. */
  symbol(cell: T.Place): string | undefined {
    return this.#cell(cell).symbol ?? undefined;
  }

  /** The time to enter a cell, unless it is blocked. */
  time(cell: T.Place): number | undefined {
    return this.#cell(cell).time ?? undefined;
  }

  /** The cells of a place, in reading order. */
  cellsOf(place: T.Place): T.Cells {
    return new Int32Array(look(this.#version, { at: "cells", place: plain("place", place, this.#version.summary) }).arrays[0]);
  }

  /** The text of a scenario file with this world, unless cells have times of their own. It loads `inroad-files.wasm`. */
  async toScenario(): Promise<string> {
    const version = this.#version;
    await init({ files: true });
    return version.call<string>(request({ op: "scenario" })).value;
  }

  /** The map as symbols, with `?` for a terrain that has none. */
  override toString(): string {
    return look<string>(this.#version, { at: "text" }).value;
  }

  /** @internal */
  protected subject(): Subject {
    return [this.#version];
  }

  #plain(options: object): Record<string, unknown> {
    return plainOptions(options, this.#version.summary);
  }

  #ask(question: string, options: object): Found {
    return this.#version.call(request({ op: "ask", question, options: this.#plain(options) }));
  }

  #cell(cell: T.Place): CellJson {
    return look<CellJson>(this.#version, { at: "cell", cell: plain("cell", cell, this.#version.summary) }).value;
  }

  #edit(set: string, to: unknown, place: T.Place): this {
    const edit = { op: "edit", set, [set]: plain(set, to), place: plain("place", place, this.#version.summary) };
    this.#version = this.#version.edited(request(edit));
    return this;
  }
}

const look = <Value>(version: Version, what: object): Reply<Value> => version.call(request({ op: "look", ...what }));
