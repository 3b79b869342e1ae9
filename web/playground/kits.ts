// Terrains that can be painted onto any map. Each joins the scenario's rules with its first stroke.

import { mapText, plainSymbol } from "./map-text.js";
import type { Level } from "./protocol.js";
import { has, namesOf, type Path, type Table, valueAt, without, withValue } from "./toml.js";

export interface Kit {
  /** What it does, in a few words. */
  about: string;
  /** It gets another if this one is taken. */
  symbol: string;
  /** `ground` is the name of the plain terrain. */
  keys(ground: string): Table;
  /** A key that names the terrain as its place, for as long as it is on the map. */
  placeOf?: Path;
}

const arrow = (side: string, symbol: string): [string, Kit] => [`arrow_${side}`, { about: `left only to the ${side}`, symbol, keys: () => ({ exits: [side] }) }];

export const KITS = new Map<string, Kit>([
  ["ice", { about: "slippery", symbol: "_", keys: () => ({ slippery: true }) }],
  ["switch", { about: "swaps the gates", symbol: "!", keys: () => ({ toggles: "power" }) }],
  ["on_gate", { about: "opened by a switch", symbol: "=", keys: () => ({ needs: "power" }) }],
  ["off_gate", { about: "shut by a switch", symbol: "-", keys: () => ({ unless: "power" }) }],
  ["block", { about: "can be pushed", symbol: "o", keys: () => ({}), placeOf: ["blocks"] }],
  ["target", { about: "needs a block on it", symbol: "x", keys: () => ({}), placeOf: ["query", "cover"] }],
  ["pit", { about: "filled by a block", symbol: "O", keys: (ground) => ({ blocked: true, filled: ground }) }],
  ["plate", { about: "pressed by a block", symbol: "p", keys: () => ({ presses: "weight" }) }],
  ["plate_gate", { about: "opened by a plate", symbol: "H", keys: () => ({ needs: "weight" }) }],
  ["mud", { about: "slow", symbol: "%", keys: () => ({ time: 3 }) }],
  ["wall", { about: "blocked", symbol: "#", keys: () => ({ blocked: true }) }],
  ["key_a", { about: "opens lock_a", symbol: "a", keys: () => ({ gives: "a" }) }],
  ["lock_a", { about: "needs key_a", symbol: "A", keys: () => ({ needs: "a" }) }],
  arrow("north", "^"),
  arrow("east", ">"),
  arrow("south", "v"),
  arrow("west", "<"),
]);

/** So many of the built-in terrains are the common ones: floor, wall, rock, door and gap. */
export const COMMON = 5;
const SPARE_SYMBOLS = [..."ghijklmnqrstuwyzIJKLMNPQRTUVWYZ&@?;:"];

/** A kit is of no use if the scenario has its terrain, or names another place for its key. */
export const kitsFor = (scenario: string, { rules }: Level): [string, Kit][] =>
  [...KITS].filter(([name, { placeOf }]) => !(name in rules.terrains) && !(placeOf && has(scenario, placeOf)));

const withTable = (scenario: string, path: Path, keys: Table) =>
  Object.entries(keys).reduce((text, [key, value]) => withValue(text, [...path, key], value), scenario);

/** One terrain of a scenario's own replaces all the built-in rules. So those in use are first written out. */
function spelledOut(scenario: string, { builtIn, present }: Level): string {
  if (!builtIn || has(scenario, ["terrain"])) return scenario;
  const isInUse = (name: string, id: number) => id < COMMON || present.includes(name) || new RegExp(`\\b${name}\\b`).test(scenario);
  const terrains = Object.keys(builtIn.terrain).filter(isInUse).map((name) => ["terrain", name] as const);
  const tools = Object.keys(builtIn.tool).filter((name) => !has(scenario, ["tool", name])).map((name) => ["tool", name] as const);
  return [...terrains, ...tools].reduce((text, [kind, name]) => withTable(text, [kind, name], builtIn[kind][name]), without(scenario, ["digits"]));
}

/** The scenario with a terrain in its rules, and the symbol that paints it. */
export function withTerrain(scenario: string, level: Level, name: string): [scenario: string, symbol: string | undefined] {
  const symbolsIn = (text: string, terrain: string) => valueAt(text, ["terrain", terrain, "symbols"]) as string | undefined;
  const [known, kit] = [symbolsIn(scenario, name) ?? level.rules.terrains[name]?.symbols, KITS.get(name)];
  if (known !== undefined || !kit) return [scenario, plainSymbol(known)];

  const text = spelledOut(scenario, level);
  const taken = namesOf(text, "terrain").map((terrain) => symbolsIn(text, terrain)).join("");
  const symbol = [kit.symbol, ...SPARE_SYMBOLS].find((free) => !taken.includes(free));
  const [ground = ""] = level.terrainNames.filter((terrain) => !level.rules.terrains[terrain].blocked);
  return [withTable(text, ["terrain", name], { symbols: symbol, ...kit.keys(ground) }), symbol];
}

/** After a stroke with some terrain, lets each kit's key name its place if and only if that has a cell. */
export function withPlaces(scenario: string, painted: string): string {
  return [...KITS].reduce((text, [name, { placeOf }]) => {
    const symbols = valueAt(text, ["terrain", name, "symbols"]);
    if (!placeOf || typeof symbols !== "string") return text;
    const isOnMap = [...symbols].some((symbol) => mapText(text)?.includes(symbol));
    if (!isOnMap) return valueAt(text, placeOf) === name ? without(text, placeOf) : text;
    return name === painted && !has(text, placeOf) ? withValue(text, placeOf, name) : text;
  }, scenario);
}
