// An outcome in plain words.

import { amount, counted } from "./dom.js";
import type { Outcome } from "./protocol.js";

export interface Wording {
  tone: "good" | "bad" | "open" | "game";
  headline: string;
  detail: string;
}

export function inWords({ question, status, stopped, bound = 0, effort = 0, time = 0, measure, plans = [] }: Outcome): Wording {
  const good = (headline: string, detail: string): Wording => ({ tone: "good", headline, detail });
  const bad = (headline: string, detail: string): Wording => ({ tone: "bad", headline, detail });
  const open = (headline: string, detail: string): Wording => ({ tone: "open", headline, detail });
  const measures = `effort ${amount(effort)}, time ${amount(time)}`;
  const limit = `The search reached its limit on ${stopped === "memory" ? "memory" : "work"}`;
  switch (status) {
    case "unknown":
      return open("No answer", `${limit} before it found a plan or a proof.`);
    case "unreachable":
      return question === "connect" ? bad("These places cannot be joined", "That is proven.") : bad("There is no way", "It is proven that no plan reaches the goal.");
    case "safe":
      return good("The traveller can never get stuck", "It is proven that whatever they do, they can still reach the goal.");
    case "stuck":
      return bad("The traveller can get stuck", "The goal can be reached, but no longer after the plan shown. Its last action is the mistake.");
    case "impossible":
      return bad("No walls can keep the traveller out", "The plan shown gets through even with a wall on every site.");
    case "feasible":
      if (question === "tradeoffs") return open(`${counted(plans.length, "plan")} so far`, `${limit}, so there may be better or further ones.`);
      return open(`Best found: ${measures}`, `${limit}, so there may be a better one, but none below ${amount(bound)} in the first measure.`);
    case "optimal":
      break;
  }
  switch (question) {
    case "tradeoffs":
      return good(`${counted(plans.length, "plan")} that no other beats`, "Each takes more effort and less time than the one before.");
    case "field":
      return good(`The least ${measure} for each cell`, "Point at a cell to read its value.");
    case "matrix":
      return good(`The least ${measure} between the points`, "Each row is a start, and each column a goal.");
    case "connect":
      return good(`Cheapest network: ${measures}`, "It is proven that none is cheaper. Tools cost effort.");
    case "seal":
      return effort ? good(`${counted(effort, "wall")} will do`, "They keep the traveller from the goal, and it is proven that none are cheaper.") : good("No wall is needed", "There is no way to the goal as it is.");
    default:
      return good(`Best plan: ${measures}`, "It is proven that none is better. Tools and pushes cost effort, and steps take time.");
  }
}
