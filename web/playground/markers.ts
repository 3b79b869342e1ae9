// Moves the start and the goal, and leaves the ground as it was.

import { cellOf, isSame, type Point } from "./cells.js";
import { cellsWith, MARKS, painted, plainSymbol, symbolsOf } from "./map-text.js";
import type { End, Level } from "./protocol.js";
import { has, type Value, withValue } from "./toml.js";

export const ENDS: readonly End[] = ["start", "goal"];

/** Whether the map has no symbol for an end, and the query does not name it. */
export const lacks = ({ ends, query }: Level, end: End): boolean => ends[end].length === 0 && query[end] === undefined;

/** The plain symbol of the terrain that a mark stands on. */
export const groundOf = ({ rules }: Level, mark: string): string | undefined =>
  plainSymbol(Object.values(rules.terrains).find(({ symbols }) => symbols?.includes(mark))?.symbols);

/**
 * The scenario with the cell of an end that was `grabbed`, or else its first, moved `to` another.
 * Its symbol can only stand on its own terrain. Anywhere else, the query names the cell.
 */
export function withEndMoved(scenario: string, level: Level, end: End, grabbed: Point, to: Point): string {
  const [mark, ground] = [MARKS[end], groundOf(level, MARKS[end])];
  const isMarked = level.paintable && ground !== undefined && !has(scenario, ["query", end]);
  // The text may be some edits ahead of the level.
  const cells = isMarked ? cellsWith(scenario, mark) : level.ends[end];
  if (cells.some((cell) => isSame(cell, to))) return scenario;
  const old = cells.find((cell) => isSame(cell, grabbed)) ?? cells.at(0);
  const others = cells.filter((cell) => cell !== old);

  if (isMarked && symbolsOf(scenario)[to[1]]?.[to[0]] === ground) return painted(painted(scenario, old ? [old] : [], ground), [to], mark);
  const place = [...others, to].map((cell) => cellOf(level, cell) as Value);
  return withValue(isMarked ? painted(scenario, cells, ground) : scenario, ["query", end], others.length ? place : place[0]);
}
