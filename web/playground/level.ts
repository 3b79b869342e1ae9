// What the page needs to know of a world. It runs in a worker.

import { type Answer, type Cell, type Digits, type Place, World } from "inroad";

import { type Extent, type Point, pointOf } from "./cells.js";
import { mapText, MARKS } from "./map-text.js";
import type { End, Level, Picture } from "./protocol.js";
import { levelsOf } from "./reading.js";
import { has, parsed, valueAt } from "./toml.js";
import type { Work } from "./work.js";

/** More cells than this are an area, and no handle to drag. */
const MOST_HANDLES = 64;

export const pictureOf = (subject: World | Answer): Picture => JSON.parse(new TextDecoder().decode(subject.draw("parts"))) as Picture;

export function listed(world: World, cells: Int32Array): Cell[] {
  const stride = world.floors.length ? 3 : 2;
  return Array.from({ length: cells.length / stride }, (_, at) => Array.from(cells.subarray(stride * at, stride * (at + 1))) as Cell);
}

/** The cells of a place, which may have none. */
export function cellsOrNone(world: World, place: Place): Int32Array {
  try {
    return world.cellsOf(place);
  } catch {
    return new Int32Array();
  }
}

function handles(world: World, extent: Extent, end: End): Point[] {
  const place = world.query[end] ?? MARKS[end];
  if (place === "anywhere") return [];
  // A file's cell with no floor counts its row through all floors, as the picture does.
  if (extent.floors && Array.isArray(place) && place.length === 2 && typeof place[0] === "number") return [place as unknown as Point];
  const cells = cellsOrNone(world, place);
  return cells.length > (extent.floors ? 3 : 2) * MOST_HANDLES ? [] : listed(world, cells).map((cell) => pointOf(extent, cell));
}

async function builtIn(scenario: string): Promise<Level["builtIn"]> {
  const world = World.fromText(".", { digits: valueAt(scenario, ["digits"]) as Digits | undefined });
  return parsed(await world.toScenario()) as Level["builtIn"];
}

function hasRelief(world: World, scenario: string): boolean {
  const times = world.costs().filter((time) => time < Infinity);
  return times.some((time) => time !== times[0]) || ["walk", "max_slope"].some((key) => has(scenario, [key]));
}

export async function levelOf(world: World, work: Work): Promise<Level> {
  const { width, height, rules, query, notes, terrainNames } = world;
  const extent = { width, height, floors: world.floors.length };
  const terrainIds = world.terrainIds();
  const isPresent = new Uint8Array(256);
  for (const id of terrainIds) isPresent[id] = 1;
  const paintable = mapText(work.scenario)?.trimEnd() === String(world).trimEnd();
  return {
    ...extent,
    rules,
    query,
    terrainIds,
    terrainNames,
    paintable,
    notes,
    present: terrainNames.filter((_, id) => isPresent[id]),
    ends: { start: handles(world, extent, "start"), goal: handles(world, extent, "goal") },
    hasRelief: hasRelief(world, work.scenario),
    builtIn: paintable && !has(work.scenario, ["terrain"]) ? await builtIn(work.scenario) : undefined,
    levels: await levelsOf(work),
    picture: pictureOf(world),
  };
}
