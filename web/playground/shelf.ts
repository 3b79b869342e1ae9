// The visitor's own maps, by name. Each has its own key in the storage, so no tab overwrites another's.

import { exampleNamed } from "./gallery.js";
import { forget, keysIn, store, storedText, storedWork } from "./storage.js";
import { isSameWork, type Work } from "./work.js";

const MAP = "inroad-map:";
/** The name of the map that was last shown. */
const LATEST = "inroad-latest";
/** Version 0.1 kept one map, and a copy of the last text that had no fault. */
const [ONLY_MAP, ITS_COPY] = ["inroad-work", "inroad-readable"];

export class Shelf {
  /** The maps that the browser had no room for. They last as long as the page. */
  readonly unstored = new Map<string, Work>();

  get names(): string[] {
    const stored = keysIn("localStorage").flatMap((key) => (key.startsWith(MAP) ? [key.slice(MAP.length)] : []));
    return [...new Set([...stored, ...this.unstored.keys()])].sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  }

  /** An example, or one of the visitor's maps. */
  get(name: string): Work | undefined {
    return exampleNamed(name)?.work ?? this.unstored.get(name) ?? storedWork("localStorage", MAP + name);
  }

  /** Keeps a map, under another name if a different one has its own. */
  add(work: Work): Work {
    const stem = exampleNamed(work.title) ? `${work.title} (edited)` : work.title || "My map";
    const namesake = this.get(work.title);
    if (namesake && isSameWork(namesake, work)) return namesake;
    for (let count = 1; ; count++) {
      const named = { ...work, title: count === 1 ? stem : `${stem} ${count}` };
      const other = this.get(named.title);
      if (!other || isSameWork(other, named)) return this.#put(named);
    }
  }

  /** Keeps an edit. That of an example, or of a map that another tab has changed since, becomes a new map. */
  replace(old: Work, edited: Work): Work {
    const work = { ...edited, title: old.title };
    return this.#holds(old) ? this.#put(work) : this.add(work);
  }

  rename(work: Work, title: string): Work {
    if (title === work.title) return work;
    if (this.get(title)) throw new Error(`there is a map called “${title}” already`);
    // The old copy goes first, since the storage may have no room for two.
    this.remove(work);
    return this.#put({ ...work, title });
  }

  /** It stays if another tab has changed it since. */
  remove(work: Work): void {
    if (!this.#holds(work)) return;
    this.unstored.delete(work.title);
    forget("localStorage", MAP + work.title);
  }

  /** The map that this tab last showed, or else that any tab did. */
  latest(): Work | undefined {
    const only = storedWork("localStorage", ONLY_MAP);
    if (only) return this.#takeOver(only);
    return this.get(storedText("sessionStorage", LATEST) ?? storedText("localStorage", LATEST) ?? "");
  }

  noteLatest({ title }: Work): void {
    store("sessionStorage", LATEST, title);
    store("localStorage", LATEST, title);
  }

  /** Its old key goes first to make room, and comes back if the map is not stored all the same. */
  #takeOver(only: Work): Work {
    for (const key of [ONLY_MAP, ITS_COPY]) forget("localStorage", key);
    const work = this.add(only);
    if (this.unstored.has(work.title)) store("localStorage", ONLY_MAP, only);
    return work;
  }

  #holds(work: Work): boolean {
    const kept = exampleNamed(work.title) ? undefined : this.get(work.title);
    return kept !== undefined && isSameWork(kept, work);
  }

  #put(work: Work): Work {
    if (store("localStorage", MAP + work.title, work)) this.unstored.delete(work.title);
    else this.unstored.set(work.title, work);
    return work;
  }
}
