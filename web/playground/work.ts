// What the visitor has made: all that a link, the storage and a step of undo hold.

export const QUESTIONS = ["route", "tradeoffs", "field", "connect", "softlock", "seal", "matrix"] as const;
export type Question = (typeof QUESTIONS)[number];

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
