// Makes a scenario of the files that a visitor opens, whatever their order. It runs in a worker.

import { World } from "inroad";

import { toBase64 } from "./bytes.js";
import type { OpenedFile } from "./protocol.js";
import { decoded, levelsOf, read } from "./reading.js";
import { has, parsed, withValue } from "./toml.js";
import { questionOf, type Work } from "./work.js";

const NAMES_OTHERS = /\.(tmx|tmj|ldtk|ya?ml)$/i;
const IMAGE = /\.(png|pgm|jpe?g|gif|bmp|webp)$/i;
const COMPANION = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project|tiled-session|prj|tfw|tifw|wld|msk|aux\.xml)$/i;
/** Tiled also saves its tilesets and templates as plain `.json` and `.xml`. */
const COMPANION_CONTENT = /^\s*(<\?xml[^>]*>\s*)?<(tileset|template)\b|"type"\s*:\s*"(tileset|template)"/;
const MAP_CONTENT = /"type"\s*:\s*"map"/;

function textOf(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** A browser tells no folders, so each file also stands under every path that ends in its name. */
function byPath(files: OpenedFile[], scenario: string): Record<string, string> {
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

function isCompanion([name, bytes]: OpenedFile): boolean {
  if (!/\.(json|xml)$/i.test(name)) return COMPANION.test(name);
  const text = textOf(bytes);
  return COMPANION_CONTENT.test(text) && !MAP_CONTENT.test(text);
}

/** A map comes before the images that it names. */
function mapAmong(files: OpenedFile[]): OpenedFile | undefined {
  const companions = files.filter(isCompanion).map(([, bytes]) => textOf(bytes));
  const isArtwork = (name: string) => IMAGE.test(name) && companions.some((text) => text.includes(name));
  const maps = files.filter((file) => !isCompanion(file) && !isArtwork(file[0]));
  return maps.find(([name]) => NAMES_OTHERS.test(name)) ?? maps.find(([name]) => !IMAGE.test(name)) ?? maps.at(0);
}

const stem = (name: string) => name.replace(/\.\w+$/, "");

export async function adopt(all: OpenedFile[]): Promise<Work | undefined> {
  const isToml = ([name]: OpenedFile) => /\.toml$/i.test(name);
  const [toml, others] = [all.filter(isToml).at(-1), all.filter((file) => !isToml(file))];
  const text = toml ? textOf(toml[1]) : "";
  const files = byPath(others, text);
  const question = questionOf(text);
  const isRules = parsed(text) && !["map", "map_file", "floor"].some((key) => has(text, [key]));
  if (toml && !isRules) return { title: stem(toml[0]), question, scenario: text, files };
  const map = mapAmong(others);
  return map && { title: stem(map[0]), question, ...(await underRules(map, text, files)) };
}

async function underRules([name, bytes]: OpenedFile, rules: string, files: Work["files"]): Promise<Pick<Work, "scenario" | "files">> {
  const naming = (text: string) => withValue(text, ["map_file"], name);
  const level = has(rules, ["level"]) ? undefined : (await levelsOf({ scenario: naming(rules), files })).at(0);
  const atLevel = (text: string) => (level === undefined ? text : withValue(text, ["level"], level));
  const scenario = atLevel(naming(rules));
  const world = await read({ scenario, files }).catch(() => undefined);
  if (!world) {
    // The starter rules have lines to turn on, which may settle what the map leaves open.
    const starter = rules ? undefined : await World.inspect(bytes, { name, files: decoded(files), level }).catch(() => undefined);
    return { scenario: starter ? atLevel(naming(starter)) : scenario, files };
  }
  // A text map moves into the scenario, where it can be painted.
  const rows = String(world).trimEnd();
  const isText = textOf(bytes).trimEnd() === rows && !rows.includes("'''");
  return isText ? { scenario: `map = '''\n${rows}\n'''\n${rules}`, files: {} } : { scenario, files };
}

export async function supply({ work, files }: { work: Work; files: OpenedFile[] }): Promise<Work["files"]> {
  const own = Object.entries(decoded(work.files)).filter(([path]) => !path.includes("/"));
  return { ...work.files, ...byPath([...own, ...files], work.scenario) };
}
