// Reads, searches and draws, away from the page.

import { type Answer, Connection, Field, init, Matrix, Route, Seal, Softlock, SparseField, Tradeoffs, type World } from "inroad";

import type { Described } from "../package/src/errors.js";
import { adopt, cellsOrNone, read, SCENARIO, settle } from "./adopt.js";
import { mapText, type Point } from "./map-text.js";
import type { End, Fault, Jobs, Message, Outcome, Picture, Response } from "./protocol.js";
import type { Question } from "./work.js";

/** More cells than this are an area, and no handle to drag. */
const MOST_HANDLES = 64;

let world: World;
let last: { question: Question; answer: Answer; drawn: Answer } | undefined;

const pictureOf = (subject: World | Answer) => JSON.parse(new TextDecoder().decode(subject.draw("parts"))) as Picture;

function handles(end: End): Point[] {
  const place = world.query[end] ?? (end === "start" ? "S" : "G");
  // A file's cell with no floor counts its row through all floors, as the picture does.
  if (world.floors.length && Array.isArray(place) && place.length === 2 && typeof place[0] === "number") return [place as unknown as Point];
  const cells = cellsOrNone(world, place);
  const stride = world.floors.length ? 3 : 2;
  const length = cells.length > stride * MOST_HANDLES ? 0 : cells.length / stride;
  const top = (at: number) => (stride === 3 ? cells[3 * at + 2] * (world.height + 1) : 0);
  return Array.from({ length }, (_, at) => [cells[stride * at], top(at) + cells[stride * at + 1]]);
}

async function outcome(question: Question, answer: Answer, drawn: Answer, reasons: readonly string[]): Promise<Outcome> {
  last = { question, answer, drawn };
  const { status, stopped, bound } = answer;
  const found: Outcome = { question, status, stopped, bound, reasons: [...answer.notes, ...reasons], picture: pictureOf(drawn) };
  if (answer instanceof Route || answer instanceof Connection || answer instanceof Seal) return { ...found, effort: answer.effort, time: answer.time };
  if (answer instanceof Tradeoffs) return { ...found, plans: answer.plans.map(({ effort = 0, time = 0 }) => ({ effort, time })) };
  if (answer instanceof Field) return { ...found, measure: answer.measure, values: answer.values };
  if (answer instanceof SparseField) return { ...found, measure: answer.measure };
  if (answer instanceof Matrix) return { ...found, measure: answer.measure, values: answer.values, points: answer.points.map((cell) => `(${cell.join(", ")})`) };
  return found;
}

const jobs: Jobs = {
  load: (wasm) => init({ wasm }),

  async open(work) {
    world = await read(work);
    last = undefined;
    const { width, height, rules, query, notes, terrainNames } = world;
    const terrainIds = world.terrainIds();
    const isPresent = new Uint8Array(256);
    for (const id of terrainIds) isPresent[id] = 1;
    return {
      width,
      height,
      floors: world.floors.length,
      rules,
      query,
      terrainIds,
      terrainNames,
      present: terrainNames.filter((_, id) => isPresent[id]),
      ends: { start: handles("start"), goal: handles("goal") },
      paintable: mapText(work.scenario)?.trimEnd() === String(world).trimEnd(),
      notes,
      picture: pictureOf(world),
    };
  },

  solve(question) {
    const answer = world[question]();
    return outcome(question, answer, answer, []);
  },

  explain() {
    if (!last) throw new Error("there is no answer to explain");
    const { question, answer } = last;
    const whyNot = answer instanceof Route || answer instanceof Tradeoffs || answer instanceof Softlock ? answer.whyNot() : undefined;
    return outcome(question, answer, whyNot ?? answer, whyNot?.text ?? []);
  },

  async export(as) {
    if (as !== "json") return (last?.drawn ?? world)[as]();
    if (!last) throw new Error("there is no answer to save");
    return `${JSON.stringify(last.drawn)}\n`;
  },

  inline: async (work) => (await read(work)).toScenario(),
  adopt,
  settle,
};

function faultOf(error: unknown): Fault {
  const described = error instanceof Error ? (error.cause as Partial<Described> | undefined) : undefined;
  if (!described?.text) return { message: error instanceof Error ? error.message : String(error) };
  const { text, file, line, column, choices } = described;
  if (text.endsWith("no such file was given")) return { message: `${text}\nhint: open the map together with the files that it names` };
  if (file !== SCENARIO) return { message: text, choices };
  // The editor marks the line itself.
  const place = `${[file, line, column].filter(Boolean).join(":")}: `;
  return { message: text.slice(place.length), line: line ?? undefined, choices };
}

let queue = Promise.resolve();
addEventListener("message", ({ data: { id, job, argument } }: MessageEvent<Message>) => {
  const respond = (response: Response) => postMessage(response);
  queue = queue
    .then(() => jobs[job](argument as never) as Promise<unknown>)
    .then((result) => respond({ id, result }), (error: unknown) => respond({ id, fault: faultOf(error) }));
});
