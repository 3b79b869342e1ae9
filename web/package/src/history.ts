// How an answer keeps the world as it was. Only the latest state is in the module. An earlier
// moment holds the inverses of the edits since, and the moment that they lead to. So an edit costs
// what it changes, and the garbage collector frees what no answer needs.

import { Kept, ready } from "./kept.js";
import { Part } from "./request.js";
import type { Cell, Georeference } from "./types.js";

/** About what a moment takes beside its inverses. */
const MOMENT_BYTES = 200;
/** An old answer holds at most so many bytes of later moments, or four for each cell if that is more. */
const FEW_BYTES = 2 ** 21;

/** What no edit changes. */
export interface Outline {
  width: number;
  height: number;
  floors: string[];
  offset: Cell;
  georeference: Georeference | null;
}

/** What the module gives for a new world. */
export type Made = [handle: number, outline: Outline];

/** A world as it was when some answers were found. */
export class Moment {
  /** The world that still is in this state, a frozen copy, or a later moment. */
  source: History | Kept | Moment;
  inverses: Uint8Array | undefined;

  constructor(
    history: History,
    readonly outline: Outline,
  ) {
    this.source = history;
  }

  /** An answer of this moment. It has a world of the module, and the inverses of the edits up to that. */
  part(query: Uint8Array, finding: Uint8Array): Part {
    const all = this.inverses ? [this.inverses] : [];
    let { source } = this;
    for (; source instanceof Moment; source = source.source) if (source.inverses) all.push(source.inverses);
    const joined = new Uint8Array(all.reduce((sum, { length }) => sum + length, 0));
    all.reduce((at, some) => (joined.set(some, at), at + some.length), 0);
    return new Part("answer", [joined, query, finding], source instanceof Kept ? source : source.world);
  }
}

export class History {
  readonly world: Kept;
  readonly outline: Outline;
  /** The latest moment that an answer has taken. If there have been edits since, its source is frozen. */
  #latest: Moment | undefined;
  #chainBytes = 0;

  constructor([handle, outline]: Made) {
    this.outline = outline;
    this.world = new Kept(handle, outline.width * outline.height * (outline.floors.length || 1));
    this.world.ownedBy(this);
  }

  now(): Moment {
    const earlier = this.#latest;
    if (earlier?.source === this) return earlier;
    const now = new Moment(this, this.outline);
    if (earlier) this.#link(earlier, now);
    return (this.#latest = now);
  }

  beforeEdit(): void {
    if (this.#latest?.source !== this) return;
    const instance = ready();
    this.#latest.source = new Kept(instance.run("freeze", this.world.handleIn(instance)), this.world.cells);
  }

  /** Replaces a frozen copy by inverses, if they are few. */
  #link(earlier: Moment, now: Moment): void {
    const frozen = earlier.source as Kept;
    if (frozen.isInModule && this.#chainBytes < Math.max(FEW_BYTES, 4 * frozen.cells)) {
      const instance = ready();
      instance.run("inverses", this.world.handleIn(instance), frozen.handleIn(instance));
      earlier.inverses = instance.given[0] as Uint8Array | undefined;
    }
    if (earlier.inverses) {
      earlier.source = now;
      this.#chainBytes += MOMENT_BYTES + earlier.inverses.length;
      frozen.forget();
    } else {
      this.#chainBytes = 0;
      frozen.ownedBy(earlier);
    }
  }
}
