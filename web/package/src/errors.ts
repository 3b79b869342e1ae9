/** The rules, the map, a file or the query cannot be used as they stand. */
export class InroadError extends Error {
  override name = "InroadError";
  /** Such as `"invalid"`, `"unknown"`, `"wrong_type"` or `"out_of_memory"`. */
  kind = "invalid";
  /** The options that lead to the value at fault, from the outside in. */
  key: string[] = [];
  /** What to do about it. The message ends with this. */
  hint?: string;
  /** Options that would each settle what a file leaves open. */
  choices: { key: string; value: string }[] = [];
  /** The file at fault, which may be one that another refers to. */
  file?: string;
  /** Its line, from 1. */
  line?: number;
  /** Its column, from 1. */
  column?: number;
  /** The cell at fault. Its row is counted through all floors. */
  cell?: [x: number, y: number];
  /** The limit that ended the reading of a file, in which nothing is then known to be wrong. */
  stopped?: "timeout" | "memory";
}

/** @internal */
export type Described = Omit<InroadError, keyof Error> & { text: string };

/** @internal The error's `cause` is the same, with each key as a scenario spells it. */
export type Failure = Described & { as_file: Described };

/** @internal */
export function errorOf({ text, as_file: cause, ...facts }: Failure): Error {
  const error = new (facts.kind === "wrong_type" ? TypeError : InroadError)(text, { cause });
  return Object.assign(error, Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== null)));
}
