// The map that is open, with undo and redo. Each change goes to the shelf at once.

import type { Shelf } from "./shelf.js";
import type { Work } from "./work.js";

const MOST_STEPS = 200;

export class History {
  #past: Work[] = [];
  #future: Work[] = [];
  #gesture: object | undefined;

  constructor(
    public work: Work,
    private readonly shelf: Shelf,
    private readonly onChange: (isOtherMap: boolean) => void,
  ) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Turns to another map, which joins the shelf if it is new. */
  open(work: Work): void {
    [this.#past, this.#future, this.#gesture] = [[], [], undefined];
    this.work = this.shelf.add(work);
    this.onChange(true);
  }

  rename(title: string): void {
    this.work = this.shelf.rename(this.work, title);
    this.onChange(false);
  }

  /** Changes in a row that share a `gesture`, such as one stroke of the brush, are undone together. */
  change(change: Partial<Omit<Work, "title">>, gesture?: object): void {
    if (Object.entries(change).every(([key, value]) => this.work[key as keyof Work] === value)) return;
    if (!gesture || gesture !== this.#gesture) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.work];
    this.#future = [];
    this.#go({ ...this.work, ...change }, gesture);
  }

  /** Changes the scenario's text. */
  edit(change: (scenario: string) => string, gesture?: object): void {
    this.change({ scenario: change(this.work.scenario) }, gesture);
  }

  undo(): void {
    this.#move(this.#past, this.#future);
  }

  redo(): void {
    this.#move(this.#future, this.#past);
  }

  #move(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#go(work);
  }

  #go(work: Work, gesture?: object): void {
    this.work = this.shelf.replace(this.work, work);
    this.#gesture = gesture;
    this.onChange(false);
  }
}
