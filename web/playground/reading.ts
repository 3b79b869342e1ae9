// Reads the world of some work. It runs in a worker.

import { World } from "inroad";

import { fromBase64 } from "./bytes.js";
import { faultOf } from "./faults.js";
import type { Layer } from "./protocol.js";
import { has, without, withValue } from "./toml.js";
import { SCENARIO, type Work } from "./work.js";

type Source = Pick<Work, "scenario" | "files">;

export const decoded = (files: Work["files"]): Record<string, Uint8Array> =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [name, fromBase64(file)]));

/** The levels of the scenario's map file, if that has several. */
export async function levelsOf({ scenario, files }: Source): Promise<string[]> {
  if (!has(scenario, ["map_file"])) return [];
  const levels = await World.levels(without(scenario, ["level"]), { name: SCENARIO, files: decoded(files) }).catch(() => []);
  return levels.length > 1 ? levels : [];
}

/** A project opens at its first level, since a link may hold one with no `level`. */
export async function read(source: Source): Promise<World> {
  const options = { name: SCENARIO, files: decoded(source.files), asFile: true };
  try {
    return await World.read(source.scenario, options);
  } catch (error) {
    const level = has(source.scenario, ["level"]) ? undefined : (await levelsOf(source)).at(0);
    if (level === undefined) throw error;
    return World.read(source.scenario, { ...options, level });
  }
}

/** The refusal of a map with no walls chosen names its layers. Each is then read as the walls, to be shown. */
export async function layers({ scenario, files }: Source): Promise<Layer[]> {
  const undecided = without(without(scenario, ["walls"]), ["walkable"]);
  const choices = await read({ scenario: undecided, files }).then(() => [], (error: unknown) => faultOf(error).choices ?? []);
  const names = new Set(choices.filter(({ key }) => key === "walls").map(({ value }) => String(value)));
  const asWalls = async (name: string): Promise<Layer> => {
    const world = await read({ scenario: withValue(undecided, ["walls"], name), files }).catch(() => undefined);
    return { name, width: world?.width ?? 1, blocked: Uint8Array.from(world?.costs() ?? [0], (cost) => Number(cost === Infinity)) };
  };
  return Promise.all([...names].map(asWalls));
}
