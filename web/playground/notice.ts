// A line about something that was just done, or could not be. It floats, and so moves no control.

import { byId } from "./dom.js";
import type { Fault } from "./protocol.js";

interface Extras {
  link?: string;
  /** Takes back what was done. */
  undo?: () => void;
}

export const STALE_LINK = "The link that you copied has the map as it was before. Copy a new one to share what you see now.";

export function notify(message = "", { link = "", undo }: Extras = {}): void {
  byId("notice", HTMLElement).hidden = message === "";
  byId("notice-text", HTMLElement).textContent = message;
  Object.assign(byId("link", HTMLInputElement), { value: link, hidden: link === "" });
  Object.assign(byId("restore", HTMLButtonElement), { onclick: undo ?? null, hidden: !undo });
  byId("dismiss", HTMLButtonElement).onclick = () => notify();
}

/** The work has changed, so what was said of it no longer holds. A deleted map can still be brought back. */
export function outdateNotice(): void {
  if (byId("link", HTMLInputElement).value) notify(STALE_LINK);
  else if (byId("restore", HTMLButtonElement).hidden && byId("notice-text", HTMLElement).textContent !== STALE_LINK) notify();
}

/** Runs a task, and says so if it fails. */
export async function attempt(what: string, task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (fault) {
    notify(`Could not ${what}: ${(fault as Fault).message}`);
  }
}
