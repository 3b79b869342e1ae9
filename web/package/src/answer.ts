import type { Status, Stop } from "./generated/choices.js";
import type { Moment } from "./history.js";
import { decode } from "./instance.js";
import type { Kept } from "./kept.js";
import { call, type Part } from "./request.js";
import type { Cell, Cells } from "./types.js";

/** @internal What the module gives for an answer: its bytes, and the members that are known at once. */
export type Found = [query: Uint8Array, finding: Uint8Array, known: Record<string, unknown>];

/** A world or an answer. */
export abstract class Drawable {
  /** @internal What stands for it in a request. */
  abstract part(): Kept | Part;

  /** Its picture as an SVG document. */
  async svg(): Promise<string> {
    return decode(this.draw("svg"));
  }

  /** Its picture as the bytes of a PNG file. */
  async png(): Promise<Uint8Array> {
    return this.draw("png");
  }

  /** A web page that needs no other file, and replays each plan. */
  async html(): Promise<string> {
    return decode(this.draw("html"));
  }

  /** @internal The playground also asks for `"parts"`. */
  draw(format: "svg" | "png" | "html" | "parts"): Uint8Array {
    return call("picture", { subject: this.part(), format });
  }
}

/** What a question found. It keeps the world as it was then, and never changes. */
export abstract class Answer extends Drawable {
  /** What is proven. */
  readonly status: Status;
  /** The limit that ended the search, if one did. */
  readonly stopped: Stop | undefined;
  /** When the status is `"feasible"`, a true lower bound on the first measure. */
  readonly bound: number | undefined;
  /** What looks like a slip in the query, such as a misspelt item. */
  readonly notes: readonly string[];
  /** @internal The members that have been worked out. */
  readonly known: Record<string, unknown>;
  readonly #moment: Moment;
  readonly #query: Uint8Array;
  readonly #finding: Uint8Array;

  /** @internal */
  constructor(moment: Moment, found: Found, notes: readonly string[] = []) {
    super();
    this.known = found[2];
    this.status = this.known.status as Status;
    this.stopped = (this.known.stopped ?? undefined) as Stop | undefined;
    this.bound = (this.known.bound ?? undefined) as number | undefined;
    this.notes = notes;
    this.#moment = moment;
    this.#query = found[0];
    this.#finding = found[1];
  }

  /** What the command prints with `--json`. `JSON.stringify` calls it. */
  toJSON(): Record<string, unknown> {
    return JSON.parse(decode(this.tell("json"))) as Record<string, unknown>;
  }

  /** The text that the command prints. */
  override toString(): string {
    return this.tell<string>("text").trimEnd();
  }

  /** @internal */
  get moment(): Moment {
    return this.#moment;
  }

  /** @internal */
  part(): Part {
    return this.#moment.part(this.#query, this.#finding);
  }

  /** @internal */
  tell<T>(operation: string, values: object = {}): T {
    return call(operation, { answer: this.part(), ...values }, this.#moment.outline.floors.length > 0);
  }

  /** @internal Works out a member when it is first read. */
  protected once<T>(name: string, find: () => T): T {
    if (!(name in this.known)) this.known[name] = find();
    return (this.known[name] ?? undefined) as T;
  }

  /** @internal The value of a key of its JSON, or of that of its reasons. */
  protected member<T>(name: string, ofWhyNot = false): T {
    const value = this.known[name];
    return value === undefined ? this.once(name, () => this.tell("member", { name, of_why_not: ofWhyNot })) : ((value ?? undefined) as T);
  }

  /** @internal One of its large lists. */
  protected array<T>(name: string): T {
    return (this.known[name] as T | undefined) ?? this.once(name, () => this.tell("array", { name }));
  }

  /** @internal */
  protected listed(cells: Cells): Cell[] {
    const stride = this.#moment.outline.floors.length ? 3 : 2;
    const list: Cell[] = [];
    for (let at = 0; at < cells.length; at += stride) list.push(stride === 2 ? [cells[at], cells[at + 1]] : [cells[at], cells[at + 1], cells[at + 2]]);
    return list;
  }
}
