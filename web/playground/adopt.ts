// Makes a scenario of the files that a visitor opens. It runs in a worker.

import { World } from "inroad";

import { fromBase64, toBase64 } from "./bytes.js";
import type { Adopted, Choice } from "./protocol.js";
import { has, without, withValue } from "./toml.js";
import type { Work } from "./work.js";

export const SCENARIO = "scenario.toml";
const NAMES_OTHERS = /\.(tmx|tmj|ldtk|ya?ml)$/i;
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|tiled-session|prj|tfw|tifw|wld|msk|aux\.xml)$/i;

type Source = Pick<Work, "scenario" | "files">;

const decoded = (files: Work["files"]) => Object.fromEntries(Object.entries(files).map(([name, file]) => [name, fromBase64(file)]));

/** The first level, if the scenario names a project of several and picks none. */
async function firstLevel({ scenario, files }: Source): Promise<string | undefined> {
  if (!has(scenario, ["map_file"]) || has(scenario, ["level"])) return undefined;
  const levels = await World.levels(scenario, { name: SCENARIO, files: decoded(files) }).catch(() => []);
  return levels.length > 1 ? levels[0] : undefined;
}

/** A project opens at its first level, since a link may hold one with no `level`. */
export async function read(source: Source): Promise<World> {
  const options = { name: SCENARIO, files: decoded(source.files), asFile: true };
  try {
    return await World.read(source.scenario, options);
  } catch (error) {
    const level = await firstLevel(source);
    if (level === undefined) throw error;
    return World.read(source.scenario, { ...options, level });
  }
}

/** The scenario with a choice made, and with a start and a goal if it can then be read. */
export async function settle({ work, choice }: { work: Source; choice: Choice }): Promise<string> {
  const scenario = withValue(work.scenario, [choice.key], choice.value);
  return read({ ...work, scenario }).then((world) => withEnds(scenario, world), () => scenario);
}

type File = [name: string, bytes: Uint8Array];

function textOf(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** A browser tells no folders, so each file also stands under every path that ends in its name. */
function byPath(files: File[], scenario: string): Record<string, string> {
  const pathsIn = (text: string) =>
    [...new Set(text.match(/(?<=["'])[^"'\n]{1,200}\.\w{2,5}(?=["'])/g))].map((path) => path.replace(/\\+\/?/g, "/"));
  const [direct, indirect] = [pathsIn(scenario), files.flatMap(([, bytes]) => pathsIn(textOf(bytes)))];
  // A path in a map is counted from that map's folder.
  const folders = new Set(["", ...direct.map((path) => path.slice(0, path.lastIndexOf("/") + 1))]);
  const paths = [...direct, ...[...folders].flatMap((folder) => indirect.map((path) => folder + path))];
  const entries = files.flatMap(([name, bytes]) => {
    const content = toBase64(bytes);
    return [name, ...paths.filter((path) => path.endsWith(`/${name}`))].map((path) => [path, content] as const);
  });
  return Object.fromEntries(entries);
}

export async function adopt(all: File[]): Promise<Adopted> {
  const toml = all.find(([name]) => /\.toml$/i.test(name));
  const others = all.filter((file) => file !== toml);
  let scenario = toml ? textOf(toml[1]) : "";
  const files = byPath(others, scenario);
  // A map comes before its tilesets, templates, levels, image and sidecars.
  const map = others.find(([name]) => NAMES_OTHERS.test(name)) ?? others.find(([name]) => !COMPANION.test(name)) ?? others.at(0);
  if (!map || ["map", "map_file", "floor"].some((key) => has(scenario, [key]))) return { title: toml?.[0] ?? "", scenario, files };

  const [name, bytes] = map;
  scenario = withValue(scenario, ["map_file"], name);
  const level = await firstLevel({ scenario, files });
  if (level !== undefined) scenario = withValue(scenario, ["level"], level);
  const world = await read({ scenario, files }).catch(() => undefined);
  if (!world) {
    // The starter rules have lines to turn on, which may settle what the map leaves open.
    const starter = toml ? undefined : await World.inspect(bytes, { name, files: decoded(files), level }).catch(() => undefined);
    if (starter) scenario = withValue(withValue(starter, ["level"], level), ["map_file"], name);
    return { title: name, scenario, files };
  }
  // A text map moves into the scenario, where it can be painted.
  const rows = String(world).trimEnd();
  if (textOf(bytes).trimEnd() !== rows || rows.includes("'''")) return { title: name, scenario: withEnds(scenario, world), files };
  return { title: name, scenario: withEnds(`map = '''\n${rows}\n'''\n${without(scenario, ["map_file"])}`, world), files: {} };
}

/** Puts a missing start on the first walkable cell, and a missing goal on the last. */
function withEnds(scenario: string, world: World): string {
  const walkable = world.costs().subarray(0, world.width * world.height).map((cost) => Number(cost < Infinity));
  const ends = [["start", "S", walkable.indexOf(1)], ["goal", "G", walkable.lastIndexOf(1)]] as const;
  return ends.reduce((text, [key, symbol, index]) => {
    if (index < 0 || cellsOrNone(world, world.query[key] ?? symbol).length) return text;
    return withValue(text, ["query", key], [index % world.width, Math.floor(index / world.width)]);
  }, scenario);
}

export function cellsOrNone(world: World, place: Parameters<World["cellsOf"]>[0]): Int32Array {
  try {
    return world.cellsOf(place);
  } catch {
    return new Int32Array();
  }
}
