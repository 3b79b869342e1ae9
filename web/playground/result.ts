// All that stands below the map: the status, the reasons, the chart or table, and the legend.

import { chart } from "./chart.js";
import { amount, byId, element, picture } from "./dom.js";
import type { Choice, Outcome, Picture } from "./protocol.js";
import { inWords, type Wording } from "./wording.js";

const SIGNS = { good: "✓", bad: "✕", open: "?", game: "▸" };
const MOST_POINTS = 24;

export function showStatus({ tone, headline, detail }: Wording, button?: "cancel" | "retry"): void {
  byId("verdict", HTMLElement).className = tone;
  byId("sign", HTMLElement).textContent = SIGNS[tone];
  byId("headline", HTMLElement).textContent = headline;
  byId("detail", HTMLElement).textContent = detail;
  byId("findings", HTMLElement).replaceChildren();
  for (const id of ["cancel", "retry"]) byId(id, HTMLButtonElement).hidden = id !== button;
}

/** Shows a button for each way to settle what a file leaves open. */
export function showChoices(choices: readonly Choice[], choose: (choice: Choice) => void): void {
  const labelled = new Map(choices.map((choice) => [`${choice.key} = ${JSON.stringify(choice.value)}`, choice]));
  const buttons = [...labelled].map(([label, choice]) => element("button", { onclick: () => choose(choice) }, label));
  if (buttons.length) byId("findings", HTMLElement).append(element("div", { id: "choices", className: "row", role: "group", ariaLabel: "Choices" }, ...buttons));
}

export function showOutcome(outcome: Outcome, choosePlan: (index: number) => void): void {
  const { reasons, plans, points, values, picture } = outcome;
  const findings = byId("findings", HTMLElement);
  showStatus(inWords(outcome));
  // A picture's notes are its reasons in brief.
  const sentences = reasons.length ? reasons : picture.notes;
  if (sentences.length) findings.append(element("ul", { id: "reasons" }, ...sentences.map((sentence) => element("li", {}, sentence))));
  if (plans?.length) findings.append(chart(plans, picture.replay.tracks.map(({ colour }) => colour), choosePlan));
  if (points && values) findings.append(table(points, values));
}

function table(points: string[], values: Float64Array): HTMLElement {
  const shown = points.slice(0, MOST_POINTS);
  const cell = (value: number) => element("td", {}, Number.isFinite(value) ? amount(value) : "none");
  const row = (point: string, from: number) =>
    element("tr", {}, element("th", { scope: "row" }, point), ...shown.map((_, to) => cell(values[from * points.length + to])));
  const head = element("tr", {}, element("td"), ...shown.map((point) => element("th", { scope: "col" }, point)));
  const caption = shown.length < points.length ? [element("caption", {}, `The first ${MOST_POINTS} points. The saved answer has all.`)] : [];
  return element("div", { className: "scrolls" }, element("table", {}, ...caption, head, ...shown.map(row)));
}

export function showLegend({ keys, terrains, scale }: Picture): void {
  const items = [...keys, ...terrains].map(({ sign, label }) => element("li", {}, picture(sign), label));
  if (scale) {
    const ramp = element("span", { className: "ramp" });
    ramp.style.background = `linear-gradient(to right, ${scale.colours.join()})`;
    items.unshift(element("li", {}, `${scale.label}: ${scale.least}`, ramp, scale.most));
  }
  byId("legend", HTMLElement).replaceChildren(...items);
}
