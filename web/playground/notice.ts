// A line about something that was just done, or could not be.

import { byId } from "./dom.js";
import type { Fault } from "./protocol.js";

export function notify(message = "", link = ""): void {
  byId("notice", HTMLElement).hidden = message === "";
  byId("notice-text", HTMLElement).textContent = message;
  Object.assign(byId("link", HTMLInputElement), { value: link, hidden: link === "" });
}

/** Runs a task, and says so if it fails. */
export async function attempt(what: string, task: () => Promise<unknown>): Promise<void> {
  try {
    await task();
  } catch (fault) {
    notify(`Could not ${what}: ${(fault as Fault).message}`);
  }
}
