// Reads, searches and draws, away from the page.

import { type Answer, Connection, Field, init, Matrix, Route, Seal, Softlock, SparseField, Tradeoffs, type World } from "inroad";

import { adopt, supply } from "./adopt.js";
import { faultOf } from "./faults.js";
import { levelOf, pictureOf } from "./level.js";
import type { Jobs, Message, Outcome, Response } from "./protocol.js";
import { layers, read } from "./reading.js";
import { begin, hint, position, ways } from "./referee.js";
import type { Question } from "./work.js";

let world: World;
let last: { question: Question; answer: Answer; drawn: Answer } | undefined;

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
    last = undefined;
    world = await read(work);
    return levelOf(world, work);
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
    if (!last) throw new Error("there is no answer to save");
    return as === "json" ? `${JSON.stringify(last.drawn)}\n` : last.drawn[as]();
  },

  inline: async (work) => (await read(work)).toScenario(),
  adopt,
  supply,
  layers,
  begin,
  ways,
  position,
  hint,
};

let queue = Promise.resolve();
addEventListener("message", ({ data: { id, job, argument } }: MessageEvent<Message>) => {
  const respond = (response: Response) => postMessage(response);
  queue = queue
    .then(() => jobs[job](argument as never) as Promise<unknown>)
    .then((result) => respond({ id, result }), (error: unknown) => respond({ id, fault: faultOf(error) }));
});
