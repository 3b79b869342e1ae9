// Makes a scenario of the files that a visitor opens. It runs in a worker.

import { World } from "inroad";

import { fromBase64, toBase64 } from "./bytes.js";
import type { Adopted } from "./protocol.js";
import { has, without, withValue } from "./toml.js";
import type { Work } from "./work.js";

export const SCENARIO = "scenario.toml";

export function read({ scenario, files }: Pick<Work, "scenario" | "files">): Promise<World> {
  const bytes = Object.entries(files).map(([name, file]) => [name, fromBase64(file)] as const);
  return World.read(scenario, { name: SCENARIO, files: Object.fromEntries(bytes) });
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
  // A map comes before its tilesets, templates and levels.
  const map = others.find(([name]) => /\.(tmx|tmj|ldtk)$/i.test(name)) ?? others.find(([name]) => !/\.(tsx|tsj|tx|tj)$/i.test(name)) ?? others.at(0);
  if (!map || ["map", "map_file", "floor"].some((key) => has(scenario, [key]))) return { title: toml?.[0] ?? "", isGuessed: false, scenario, files };

  const [name, bytes] = map;
  const naming = (rules: string) => withValue(rules, ["map_file"], name);
  const tryRead = (text: string) => read({ scenario: text, files }).catch(() => undefined);
  let world = await tryRead((scenario = naming(scenario)));
  const isGuessed = !world && !toml;
  if (isGuessed) {
    const linked = Object.fromEntries(Object.entries(files).map(([path, file]) => [path, fromBase64(file)]));
    world = await tryRead((scenario = naming(await World.inspect(bytes, { name, files: linked }))));
  }
  if (!world) return { title: name, isGuessed, scenario, files };
  // A text map moves into the scenario, where it can be painted.
  const rows = String(world).trimEnd();
  if (textOf(bytes).trimEnd() !== rows || rows.includes("'''")) return { title: name, isGuessed, scenario: withEnds(scenario, world), files };
  return { title: name, isGuessed, scenario: withEnds(`map = '''\n${rows}\n'''\n${without(scenario, ["map_file"])}`, world), files: {} };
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
