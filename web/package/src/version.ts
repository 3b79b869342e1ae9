// Why nothing need be freed. A world is the list of requests that made and edited it, which the
// garbage collector owns. The module only caches the latest worlds, and any other is made again
// from its list. Finalizers would not do: none runs during a loop that makes worlds.

import { Instance, type Reply, type Request, request, TooSmall } from "./instance.js";
import { currentModule, loadAllNow } from "./modules.js";
import type { Georeference } from "./types.js";

const MOST_WORLDS = 1024;
const MOST_CELLS = 2 ** 25;
const DROP = { op: "drop" };

/** What no edit changes, but for the `slips`. */
export interface Summary {
  width: number;
  height: number;
  floors: string[];
  floorSizes: [width: number, height: number][];
  offset: [number, number];
  georeference: Georeference | null;
  notes: string[];
  /** What looks like a slip in the rules. */
  slips: string[];
}

class Cache {
  readonly instance: Instance;
  /** The module's number for each world, with the least recently used first. */
  readonly #numbers = new Map<Version, number>();
  #cells = 0;
  #lastNumber = 0;

  constructor(readonly module: WebAssembly.Module) {
    this.instance = new Instance(module);
  }

  newNumber(): number {
    return (this.#lastNumber = (this.#lastNumber + 1) >>> 0);
  }

  /** Forgets a version, and gives the number of its world. */
  take(version: Version): number | undefined {
    const number = this.#numbers.get(version);
    if (this.#numbers.delete(version)) this.#cells -= version.cells;
    return number;
  }

  keep(version: Version, number: number): void {
    this.#numbers.set(version, number);
    this.#cells += version.cells;
    while (this.#numbers.size > MOST_WORLDS || (this.#cells > MOST_CELLS && this.#numbers.size > 2)) {
      const [oldest] = this.#numbers.keys();
      this.drop(this.take(oldest) as number);
    }
  }

  drop(number: number): void {
    if (!this.instance.broken) this.instance.call(number, request(DROP));
  }
}

let cache: Cache | undefined;

function currentCache(): Cache {
  const module = currentModule();
  if (cache?.module !== module || cache.instance.broken) cache = new Cache(module);
  return cache;
}

function withCache<T>(work: (cache: Cache) => T): T {
  try {
    return work(currentCache());
  } catch (error) {
    if (!(error instanceof TooSmall)) throw error;
    loadAllNow();
    return work(currentCache());
  }
}

/** Gives back the module's memory, which otherwise only grows. Every world and answer stays usable. */
export function releaseMemory(): void {
  cache = undefined;
}

/** A request that needs no world. */
export const callAlone = <T>(request: Request): Reply<T> => currentCache().instance.call(0, request);

/** A world at one moment. It never changes, so an answer can keep the one that it is about. */
export class Version {
  readonly cells: number;
  readonly #edits: number;

  private constructor(
    readonly summary: Summary,
    /** The same object for as long as the rules stay the same. */
    readonly rules: object,
    /** What makes it: from nothing, or else from the version `before`. */
    private readonly step: Request,
    private readonly before?: Version,
  ) {
    this.cells = summary.width * summary.height * (summary.floors.length || 1);
    this.#edits = before ? before.#edits + 1 : 0;
  }

  /** `lasting` makes the same world, but has no limit that could end it next time. */
  static make(step: Request, lasting = step): Version {
    const cache = currentCache();
    const number = cache.newNumber();
    const version = new Version(cache.instance.call<Summary>(number, step).value, {}, lasting);
    cache.keep(version, number);
    return version;
  }

  call<T>(request: Request): Reply<T> {
    return withCache((cache) => {
      const number = this.#take(cache);
      cache.keep(this, number);
      return cache.instance.call(number, request);
    });
  }

  edited(step: Request, rules = this.rules): Version {
    // A snapshot costs as much as the map, so a larger map takes one less often.
    const before = this.#edits > 64 + this.cells / 1024 ? this.#restarted() : this;
    return withCache((cache) => {
      const number = before.#take(cache);
      let slips: string[] | null;
      try {
        slips = cache.instance.call<string[] | null>(number, step).value;
      } catch (error) {
        cache.drop(number); // It may be half edited.
        throw error;
      }
      const version = new Version(slips ? { ...this.summary, slips } : this.summary, rules, step, before);
      cache.keep(version, number);
      return version;
    });
  }

  snapshot(): Uint8Array {
    return new Uint8Array(this.call(request({ op: "snapshot" })).arrays[0]);
  }

  /** The same world, with no list of edits behind it. */
  #restarted(): Version {
    const version = new Version(this.summary, this.rules, request({ op: "restore" }, this.snapshot()));
    const cache = currentCache();
    cache.keep(version, this.#take(cache));
    return version;
  }

  /** Takes its world out of the cache, or else makes it again. */
  #take(cache: Cache): number {
    const cached = cache.take(this);
    if (cached !== undefined) return cached;
    const steps = [this.step];
    for (let earlier = this.before; earlier; earlier = earlier.before) steps.push(earlier.step);
    const number = cache.newNumber();
    for (const step of steps.reverse()) cache.instance.call(number, step);
    return number;
  }
}
