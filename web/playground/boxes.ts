// Boxes and lists that show a value of the scenario, and change it.

import { attempt, notify } from "./notice.js";

export type Box = HTMLInputElement | HTMLSelectElement;

/** Shows a value. Typing goes on undisturbed only while the value stays as it was. */
export function fill(box: Box, value: unknown): void {
  const text = String(value ?? "");
  const isTyping = box instanceof HTMLInputElement && box === document.activeElement;
  if (!isTyping || text !== box.dataset.shown) box.value = text;
  box.dataset.shown = text;
}

/** Calls `commit` with each valid value. An empty box has none. Whatever happens, the box then shows the scenario's. */
export function listen<T extends string | number = number>(box: Box, commit: (value: T | undefined) => void): void {
  box.onchange = () => {
    const value = box.type === "number" ? Number(box.value) : box.value;
    if (box.checkValidity()) void attempt("change that", () => commit(box.value === "" ? undefined : (value as T)));
    else notify(box.validationMessage);
    if (box.value !== box.dataset.shown) box.value = box.dataset.shown ?? "";
  };
}

/** Gives a list these options, each a label and a value. It stays open if they are the same. */
export function offer(list: HTMLSelectElement, options: readonly (readonly [label: string, value: string])[]): void {
  const outline = JSON.stringify(options);
  if (outline !== list.dataset.outline) list.replaceChildren(...options.map(([label, value]) => new Option(label, value)));
  list.dataset.outline = outline;
}
