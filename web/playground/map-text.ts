// Edits the map in a scenario's text, and the heights of its cells.

import type { Point } from "./cells.js";
import { valueAt, withValue } from "./toml.js";

/** The symbols that mark a cell, and say nothing of its ground. */
export const MARKS = { start: "S", goal: "G", place: "$" } as const;

/** The first of a terrain's symbols that is no mark. */
export const plainSymbol = (symbols = ""): string | undefined => [...symbols].find((symbol) => !Object.values<string>(MARKS).includes(symbol));

export function mapText(scenario: string): string | undefined {
  const map = valueAt(scenario, ["map"]);
  return typeof map === "string" ? map : undefined;
}

/** The symbols of the map, row by row. */
export const symbolsOf = (scenario: string): string[][] => mapText(scenario)?.replace(/\n+$/, "").split("\n").map((row) => [...row]) ?? [];

const withSymbols = (scenario: string, rows: string[][]) => withValue(scenario, ["map"], rows.map((row) => `${row.join("")}\n`).join(""));

export const cellsWith = (scenario: string, symbol: string): Point[] =>
  symbolsOf(scenario).flatMap((row, y) => row.flatMap((other, x): Point[] => (other === symbol ? [[x, y]] : [])));

/** Gives a symbol to those of some cells whose own symbol it `covers`. */
export function painted(scenario: string, cells: readonly Point[], symbol: string, covers: (old: string) => boolean = () => true): string {
  const rows = symbolsOf(scenario);
  const changed = cells.filter(([x, y]) => rows[y]?.[x] !== undefined && rows[y][x] !== symbol && covers(rows[y][x]));
  for (const [x, y] of changed) rows[y][x] = symbol;
  return changed.length ? withSymbols(scenario, rows) : scenario;
}

/** The scenario's `elevation`, if it has that in its text. */
export function heightsOf(scenario: string): readonly (readonly number[])[] | undefined {
  const rows = valueAt(scenario, ["elevation"]);
  return Array.isArray(rows) && rows.every(Array.isArray) ? rows : undefined;
}

/** Cuts or extends the map at its right and at its bottom. New cells are as high as the nearest old one. */
export function resized(scenario: string, size: { width?: number; height?: number }, filler: string): string {
  const [rows, heights] = [symbolsOf(scenario), heightsOf(scenario)];
  const { width = rows[0].length, height = rows.length } = size;
  const grid = <T>(cell: (x: number, y: number) => T) => Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cell(x, y)));
  const nearest = <T>(list: readonly T[], index: number) => list[Math.min(index, list.length - 1)];
  const text = withSymbols(scenario, grid((x, y) => rows[y]?.[x] ?? filler));
  return heights ? withValue(text, ["elevation"], grid((x, y) => nearest(nearest(heights, y), x))) : text;
}
