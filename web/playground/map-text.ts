// Edits the map in a scenario's text.

import { spanOf } from "./toml.js";

export type Point = readonly [x: number, y: number];

/** Where the rows stand, if they are between lines of three quotes. */
function rowsSpan(scenario: string): { start: number; end: number } | undefined {
  const span = spanOf(scenario, ["map"]);
  const quotes = span && /^('''|""")\n/.exec(scenario.slice(span.start, span.start + 4));
  if (!span || !quotes) return undefined;
  return { start: span.start + 4, end: span.end - (scenario[span.end - 4] === "\n" ? 4 : 3) };
}

export function mapText(scenario: string): string | undefined {
  const span = rowsSpan(scenario);
  return span && scenario.slice(span.start, span.end);
}

export function cellsWith(scenario: string, symbol: string): Point[] {
  const rows = mapText(scenario)?.split("\n") ?? [];
  return rows.flatMap((row, y) => (row.includes(symbol) ? [...row].flatMap((it, x): Point[] => (it === symbol ? [[x, y]] : [])) : []));
}

function withRows(scenario: string, change: (rows: string[][]) => string[][]): string {
  const span = rowsSpan(scenario);
  if (!span) return scenario;
  const rows = change(scenario.slice(span.start, span.end).split("\n").map((row) => [...row]));
  return scenario.slice(0, span.start) + rows.map((row) => row.join("")).join("\n") + scenario.slice(span.end);
}

/** Gives cells new symbols, but for those that have one of the symbols to `keep`. */
export function painted(scenario: string, strokes: readonly (readonly [Point, string])[], keep: readonly string[] = []): string {
  return withRows(scenario, (rows) => {
    for (const [[x, y], symbol] of strokes) {
      const old = rows[y]?.[x] as string | undefined;
      if (old !== undefined && !keep.includes(old)) rows[y][x] = symbol;
    }
    return rows;
  });
}

/** Cuts or extends the map at its right and at its bottom. */
export function resized(scenario: string, width: number, height: number, filler: string): string {
  return withRows(scenario, (rows) => Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => rows[y]?.[x] ?? filler)));
}

/** The cells of a straight line, so that a quick stroke leaves no gaps. */
export function between([x, y]: Point, [toX, toY]: Point): Point[] {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  return Array.from({ length: steps + 1 }, (_, at) => [Math.round(x + ((toX - x) * at) / steps), Math.round(y + ((toY - y) * at) / steps)]);
}
