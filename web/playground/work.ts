// What the visitor has made: all that a link, the storage and a step of undo hold.

import { has } from "./toml.js";

export const QUESTIONS = ["route", "tradeoffs", "field", "connect", "softlock", "seal", "matrix"] as const;
export type Question = (typeof QUESTIONS)[number];

/** What the reader calls the text of some work. */
export const SCENARIO = "scenario.toml";

export interface Work {
  readonly title: string;
  readonly question: Question;
  readonly scenario: string;
  /** The files that the scenario names, in Base64. */
  readonly files: Readonly<Record<string, string>>;
}

/** Checks what came from a link or the storage. */
export function asWork(value: unknown): Work {
  const { title, question, scenario, files } = Object(value) as Record<string, unknown>;
  const known = QUESTIONS.find((name) => name === question);
  const entries = Object.entries(Object(files) as Record<string, string>);
  if (typeof title !== "string" || typeof scenario !== "string" || !known || entries.some(([, file]) => typeof file !== "string")) {
    throw new Error("it holds no scenario");
  }
  return { title, question: known, scenario, files: Object.fromEntries(entries) };
}

export const isSameWork = (one: Work, other: Work): boolean => JSON.stringify(asWork(one)) === JSON.stringify(asWork(other));

/** A scenario has no key for its question, so a saved one has the command that asks it as a comment. */
const COMMAND = new RegExp(`^(#\\s+inroad )(${QUESTIONS.join("|")})\\b`, "m");

/** The keys of a query that only one question reads. */
const TELLING_KEYS: [Question, string[]][] = [
  ["connect", ["join"]],
  ["matrix", ["points"]],
  ["seal", ["sites", "enclose_most", "certificate", "chokepoints"]],
  ["field", ["direction", "flow", "source", "allocation"]],
];

/** The text of the scenario's file. */
export function savedText({ scenario, question }: Work, fileName: string): string {
  return COMMAND.test(scenario) ? scenario.replace(COMMAND, `$1${question}`) : `# inroad ${question} ${fileName}\n${scenario}`;
}

/** The question that a scenario's file asks. */
export function questionOf(scenario: string): Question {
  const sets = (key: string) => has(scenario, ["query", key]);
  const told = sets("goal") ? undefined : TELLING_KEYS.find(([, keys]) => keys.some(sets))?.[0];
  return (COMMAND.exec(scenario)?.[2] as Question | undefined) ?? told ?? "route";
}
