// An error of the planner, as the page shows it. It runs in a worker.

import type { Described } from "../package/src/errors.js";
import type { Choice, Fault } from "./protocol.js";
import { valueAt } from "./toml.js";
import { SCENARIO } from "./work.js";

/** A hint spells each setting as a line of a scenario. These are the ones that say how to read a map. */
const SETTING = /`((encoding|delimiter|decimal|skip_rows|skip_columns|no_data|cell_size) = [^`]+)`/g;

function settingsIn(hint: string): Choice[] {
  return [...hint.matchAll(SETTING)].flatMap(([, line, key]) => {
    const value = valueAt(line, [key]);
    return value === undefined ? [] : [{ key, value }];
  });
}

export function faultOf(error: unknown): Fault {
  const described = error instanceof Error ? (error.cause as Partial<Described> | undefined) : undefined;
  if (!described?.text) return { message: error instanceof Error ? error.message : String(error) };
  const { text, file, line, column } = described;
  if (text.endsWith("no such file was given")) return { message: `${text}\nOpen that file too, and it joins this map.`, lacksFile: true };
  const facts = { key: described.key?.at(-1), choices: [...(described.choices ?? []), ...settingsIn(described.hint ?? "")] };
  if (file !== SCENARIO) return { message: text, ...facts };
  // The editor marks the line itself.
  const place = `${[file, line, column].filter(Boolean).join(":")}: `;
  return { message: text.slice(place.length), line: line ?? undefined, ...facts };
}
