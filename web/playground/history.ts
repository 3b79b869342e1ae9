// The work, with undo and redo.

import type { Work } from "./work.js";

const MOST_STEPS = 200;

export class History {
  #past: Work[] = [];
  #future: Work[] = [];
  #gesture: object | undefined;

  constructor(
    public work: Work,
    private readonly onChange: () => void,
  ) {}

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes in a row that share a `gesture`, such as one stroke of the brush, are undone together. */
  change(change: Partial<Work>, gesture?: object): void {
    if (Object.entries(change).every(([key, value]) => this.work[key as keyof Work] === value)) return;
    if (!gesture || gesture !== this.#gesture) this.#past = [...this.#past.slice(1 - MOST_STEPS), this.work];
    this.#future = [];
    this.#go({ ...this.work, ...change }, gesture);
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
    this.work = work;
    this.#gesture = gesture;
    this.onChange();
  }
}
