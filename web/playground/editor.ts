// The scenario's text, with its line numbers and its fault.

import { byId } from "./dom.js";
import type { History } from "./history.js";
import type { Fault } from "./protocol.js";

/** A pause of so many milliseconds in typing begins a new step of undo. */
const PAUSE = 1000;

export class Editor {
  readonly #text = byId("scenario", HTMLTextAreaElement);
  readonly #numbers = byId("line-numbers", HTMLElement);
  readonly #frame = byId("editor", HTMLElement);
  #lines = 0;

  constructor(history: History) {
    let burst = { at: -Infinity };
    this.#text.oninput = ({ timeStamp }) => {
      burst = timeStamp - burst.at > PAUSE ? { at: timeStamp } : Object.assign(burst, { at: timeStamp });
      history.change({ scenario: this.#text.value }, burst);
    };
    this.#text.onscroll = () => this.#frame.style.setProperty("--scrolled", `${this.#text.scrollTop}px`);
  }

  show(scenario: string, isOtherMap: boolean): void {
    if (this.#text.value !== scenario) {
      // A new value would put the caret at the end, and the next focus would scroll there.
      const { selectionStart, scrollTop } = isOtherMap ? { selectionStart: 0, scrollTop: 0 } : this.#text;
      Object.assign(this.#text, { value: scenario, selectionStart, selectionEnd: selectionStart, scrollTop });
    }
    const lines = scenario.split("\n").length;
    if (lines !== this.#lines) this.#numbers.textContent = Array.from({ length: (this.#lines = lines) }, (_, at) => at + 1).join("\n");
  }

  showFault(fault?: Fault): void {
    const line = fault?.line;
    this.#text.ariaInvalid = String(fault !== undefined);
    this.#frame.style.setProperty("--line", String(line ?? 0));
    byId("faulty-line", HTMLElement).hidden = line === undefined;
    byId("fault", HTMLElement).hidden = !fault;
    byId("fault-message", HTMLElement).textContent = fault?.message ?? "";
    const jump = byId("fault-line", HTMLButtonElement);
    jump.hidden = line === undefined;
    jump.textContent = `Line ${line}`;
    jump.onclick = () => this.#select(line ?? 1);
  }

  #select(line: number): void {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start, start + (lines.at(line - 1)?.length ?? 0));
    this.#text.scrollTop = (line - 4) * parseFloat(getComputedStyle(this.#text).lineHeight);
  }
}
