// Reads and edits a scenario's TOML. Edits keep its comments and its layout.

import { parse, parseDocument, patch } from "@decimalturn/toml-patch";

export type Value = string | number | boolean | readonly Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
export type Path = readonly string[];

export const isTable = (value: unknown): value is Table => typeof value === "object" && value !== null && !Array.isArray(value);

/** Each control reads the same text, which may hold a large map. */
let last: { text: string; table?: Table } | undefined;

/** There is no table if the text is not TOML. */
export function parsed(text: string): Readonly<Table> | undefined {
  if (last?.text !== text) {
    try {
      last = { text, table: parse(text) as Table };
    } catch {
      last = { text };
    }
  }
  return last.table;
}

export const valueAt = (text: string, path: Path): Value | undefined =>
  path.reduce<Value | undefined>((table, key) => (isTable(table) ? table[key] : undefined), parsed(text));

export const has = (text: string, path: Path): boolean => valueAt(text, path) !== undefined;

/** The names of the tables of one kind, such as `tool`. */
export function namesOf(text: string, kind: string): string[] {
  const tables = valueAt(text, [kind]);
  return isTable(tables) ? Object.keys(tables) : [];
}

/** Sets a key, or takes it out if there is no value. */
export function withValue(text: string, path: Path, value: Value | undefined): string {
  if (!parsed(text)) throw new Error("the scenario's text has a fault to mend first");
  if (value === undefined) return without(text, path);
  return edited(path.length > 1 ? withHeader(text, path.slice(0, path[0] === "query" ? 1 : 2)) : text, path, value);
}

/** Takes out a key, or a table with all its keys. */
export function without(text: string, path: Path): string {
  const rest = isTable(valueAt(text, path)) ? withoutHeaded(text, path) : text;
  return has(rest, path) ? edited(rest, path, undefined) : rest;
}

/** Cuts a table from its header to its last key. `patch` would also take the comments above the next header. */
function withoutHeaded(text: string, path: Path): string {
  const lines = text.split("\n");
  for (const block of [...parseDocument(text).cst].reverse()) {
    if (!("items" in block) || !path.every((key, at) => block.key.item.value[at] === key)) continue;
    const [first, last] = [block.key.loc.start.line, (block.items.filter((item) => "key" in item).at(-1) ?? block.key).loc.end.line];
    const start = lines[first - 2] === "" ? first - 2 : first - 1;
    lines.splice(start, last - start);
  }
  return lines.join("\n");
}

/** Begins a missing table with a header of its own, unless it belongs inside an inline table. */
function withHeader(text: string, path: Path): string {
  if (has(text, path)) return text;
  const keys = path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key)));
  const extended = `${text.trimEnd()}\n\n[${keys.join(".")}]\n`;
  return parsed(extended) ? extended : text;
}

function edited(text: string, path: Path, value: Value | undefined): string {
  const root = parse(text) as Table;
  let table = root;
  for (const key of path.slice(0, -1)) {
    const inner = (table[key] ??= Object.create(null) as Table);
    if (!isTable(inner)) throw new Error(`\`${key}\` must be a table`);
    table = inner;
  }
  const key = path[path.length - 1];
  if (value === undefined) Reflect.deleteProperty(table, key);
  else table[key] = value;
  return patch(text, root, { bracketSpacing: false, trailingNewline: 1 });
}
