// Why no world need be freed. The module keeps each until a finalizer says that it is garbage. None
// runs during a loop that makes worlds, so the module also has a capacity. Beyond that, the world
// that was used longest ago moves out as bytes, which the garbage collector owns.

import { InroadError } from "./errors.js";
import { Instance } from "./instance.js";
import { loadedModule } from "./load.js";

const MOST_WORLDS = 1024;
const MOST_CELLS = 2 ** 25;
/** So many stay, however large they are. */
const FEW_WORLDS = 4;

const inModule: Kept[] = [];
const finalizers = new FinalizationRegistry<Kept>((kept) => kept.forget());
let current: Instance | undefined;
let [cellsInModule, clock] = [0, 0];

/** Gives back the module's memory, which otherwise only grows. Every world and answer stays usable. */
export function releaseMemory(): void {
  for (const kept of [...inModule]) kept.moveOut();
  current = undefined;
}

/** @internal The instance for the next call. Handles hold until it is asked for again. */
export function ready(): Instance {
  if (current?.isBroken) releaseMemory();
  while (inModule.length > MOST_WORLDS || (cellsInModule > MOST_CELLS && inModule.length > FEW_WORLDS)) {
    inModule.reduce((oldest, kept) => (kept.lastUse < oldest.lastUse ? kept : oldest)).moveOut();
    if (current?.isBroken) releaseMemory();
  }
  return (current ??= new Instance(loadedModule()));
}

/** @internal A world of the module, or its bytes. A search is kept too, but has no bytes. */
export class Kept {
  lastUse = 0;
  /** How often it has moved in. */
  stay = 0;
  #handle: number | undefined;
  #position = 0;
  #stored: Uint8Array | undefined;
  #hasFinalizer = false;

  constructor(
    handle: number,
    readonly cells: number,
    private readonly isWorld = true,
  ) {
    this.#moveIn(handle);
  }

  get isInModule(): boolean {
    return this.#handle !== undefined;
  }

  /** Lets it go once `owner` is garbage. */
  ownedBy(owner: object): void {
    if ((this.#hasFinalizer = this.isInModule)) finalizers.register(owner, this, this);
  }

  handleIn(instance: Instance): number {
    this.lastUse = ++clock;
    if (this.#handle !== undefined) return this.#handle;
    if (!this.#stored) throw Object.assign(new InroadError("this world was lost when memory ran out: make it again"), { kind: "out_of_memory" });
    return this.#moveIn(instance.request<[number]>('["restore_world",{"stored":{"$part":0}},[{"file":[]}]]', [this.#stored])[0][0]);
  }

  moveOut(): void {
    try {
      if (this.isWorld) this.#stored = current?.request<Uint8Array>(`["store",{"subject":{"$part":0}},[{"kept":[${this.#handle}]}]]`, [])[0];
    } catch {
      // There is no memory left even for that. The other worlds may yet be saved, and this one tells when it is used.
    }
    this.forget();
  }

  forget(): void {
    if (this.#handle === undefined) return;
    if (!current?.isBroken) current?.run("forget", this.#handle);
    if (this.#hasFinalizer) finalizers.unregister(this);
    const last = inModule.pop() as Kept;
    if (last !== this) inModule[(last.#position = this.#position)] = last;
    cellsInModule -= this.cells;
    this.#handle = undefined;
  }

  #moveIn(handle: number): number {
    this.#position = inModule.push(this) - 1;
    this.#stored = undefined;
    this.stay++;
    this.lastUse = ++clock;
    cellsInModule += this.cells;
    return (this.#handle = handle);
  }
}
