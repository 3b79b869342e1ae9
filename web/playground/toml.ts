// Edits the text of a TOML file in place, so that its comments and its layout stay.

export type Value = string | number | boolean | readonly Value[];

/** A key with its value, or a table's header. */
interface Statement {
  path: string[];
  /** How much of the path the header above it gives. */
  depth: number;
  start: number;
  value?: { start: number; end: number };
  /** After its line break. */
  end: number;
}

const TOKEN = /'''[^]*?'{3,5}|"""(?:\\[^]|[^\\])*?"{3,5}|'[^'\n]*'|"(?:\\.|[^"\\\n])*"|#.*|[\w-]+|\n|\S/g;

function statements(text: string): Statement[] {
  const all: Statement[] = [];
  let table: string[] = [];
  let line: RegExpExecArray[] = [];
  let [start, nesting] = [0, 0];
  for (const token of `${text}\n`.matchAll(TOKEN)) {
    if (token[0] !== "\n" || nesting > 0) {
      nesting += Number("[{".includes(token[0])) - Number("]}".includes(token[0]));
      if (!token[0].startsWith("#")) line.push(token);
      continue;
    }
    const [equals, end] = [line.findIndex(([word]) => word === "="), Math.min(token.index + 1, text.length)];
    const path = line.slice(0, equals < 0 ? undefined : equals).flatMap(([word]) => ("[].".includes(word) ? [] : word.replace(/^(["'])(.*)\1$/, "$2")));
    const [first, last] = [line.at(equals + 1), line.at(-1)];
    if (line.at(0)?.[0] === "[") all.push({ path: (table = path), depth: path.length, start, end });
    else if (equals > 0 && first && last) {
      all.push({ path: [...table, ...path], depth: table.length, start, value: { start: first.index, end: last.index + last[0].length }, end });
    }
    [line, start] = [[], end];
  }
  return all;
}

const startsWith = (path: readonly string[], prefix: readonly string[]) => prefix.every((key, at) => path[at] === key);
const spellKey = (path: readonly string[]) => path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join(".");
const spell = (value: Value): string => (typeof value === "object" ? `[${value.map(spell).join(", ")}]` : JSON.stringify(value));
const ended = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** Where the value of a key stands. */
export const spanOf = (text: string, path: readonly string[]): Statement["value"] =>
  statements(text).find((it) => it.path.length === path.length && startsWith(it.path, path))?.value;

export const has = (text: string, path: readonly string[]): boolean => statements(text).some((it) => startsWith(it.path, path));

/** Takes out a key, or a table with all its keys. */
export function without(text: string, path: readonly string[]): string {
  const doomed = statements(text).filter((it) => startsWith(it.path, path));
  return doomed.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
}

/** Sets a key, or takes it out if there is no value. */
export function withValue(text: string, path: readonly string[], value: Value | undefined): string {
  if (value === undefined) return without(text, path);
  const span = spanOf(text, path);
  if (span) return text.slice(0, span.start) + spell(value) + text.slice(span.end);

  const table = path.slice(0, -1);
  const line = (depth: number) => `${spellKey(path.slice(depth))} = ${spell(value)}\n`;
  const all = statements(text);
  const insert = (at: number, depth: number) => ended(text.slice(0, at)) + line(depth) + text.slice(at);
  if (table.length === 0) return insert(all.at(0)?.start ?? text.length, 0);
  const sibling = all.filter((it) => it.depth <= table.length && startsWith(it.path, table)).at(-1);
  return sibling ? insert(sibling.end, sibling.depth) : `${ended(text).trimEnd()}\n\n[${spellKey(table)}]\n${line(table.length)}`;
}
