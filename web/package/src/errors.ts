/** The rules, the map, a file or the query cannot be used as they stand. */
export class InroadError extends Error {
  override name = "InroadError";
  /** The file at fault, which may be one that another refers to. */
  file?: string;
  /** Its line, from 1. */
  line?: number;
  /** Its column, from 1. */
  column?: number;
  /** The limit that ended the reading of a file, in which nothing is then known to be wrong. */
  stopped?: "timeout" | "memory";
}

/** @internal */
export interface Failure {
  isType: boolean;
  message: string;
  file: string | null;
  line: number | null;
  column: number | null;
  stopped: "timeout" | "memory" | null;
}

const OPTION_OF_FLAG: Record<string, string | undefined> = { break: "breaking", bridge: "bridging", floor: "floors" };

const camelCase = (key: string) => key.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** @internal Names the options of JavaScript where a message names the command's flags, but not in a command to try. */
export function withOptions(message: string): string {
  return message.replace(/(?<=^|\s)--([a-z][a-z-]+)|: inroad .*/g, (found, flag?: string) =>
    flag ? `\`${OPTION_OF_FLAG[flag] ?? camelCase(flag)}\`` : found,
  );
}

/** @internal The `cause` of the error is its message in the words of scenario files and flags. */
export function errorOf({ isType, message, file, line, column, stopped }: Failure): Error {
  if (isType) return new TypeError(message);
  // A key that stands in a file keeps the file's spelling.
  const spelt = line === null ? message.replace(/`[a-z]+(_[a-z]+)+`/g, camelCase) : message;
  const error = new InroadError(withOptions(spelt), { cause: message });
  return Object.assign(error, { file: file ?? undefined, line: line ?? undefined, column: column ?? undefined, stopped: stopped ?? undefined });
}
