// Trade-offs as a chart of time against effort.

import { shape } from "../../crates/inroad-io/src/draw/render/replay.js";
import { amount } from "./dom.js";

const [WIDTH, HEIGHT] = [380, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 24, 26, HEIGHT - 44];
/** With more points, their numbers would overlap. */
const MOST_LABELS = 12;

function scale(values: number[], from: number, to: number): (value: number) => number {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => from + (to - from) * (most > least ? (value - least) / (most - least) : 0.5);
}

function text(content: string, x: number, y: number, attributes: Record<string, string> = {}): SVGElement {
  return Object.assign(shape("text", { x, y, "text-anchor": "middle", ...attributes }), { textContent: content });
}

export function chart(plans: readonly { effort: number; time: number }[], colours: readonly string[], choose: (index: number) => void): SVGElement {
  const x = scale(plans.map(({ effort }) => effort), LEFT, RIGHT);
  const y = scale(plans.map(({ time }) => time), BOTTOM - 14, TOP);
  const root = shape("svg", { id: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group", "aria-label": "Time against effort" });
  root.append(
    shape("path", { class: "axes", d: `M${LEFT - 22} ${TOP - 14}V${BOTTOM}H${RIGHT + 14}` }),
    shape("path", { class: "steps", d: plans.map(({ effort, time }, at) => (at ? `H${x(effort)}V${y(time)}` : `M${x(effort)} ${y(time)}`)).join("") }),
    text("effort", (LEFT + RIGHT) / 2, HEIGHT - 8),
    text("time", -(TOP + BOTTOM) / 2, 18, { transform: "rotate(-90)" }),
  );
  plans.forEach(({ effort, time }, at) => {
    const label = `effort ${amount(effort)}, time ${amount(time)}`;
    const point = shape("circle", { cx: x(effort), cy: y(time), r: 7, fill: colours.at(at) ?? "#6b7280", tabindex: 0, role: "button", "aria-label": label });
    point.append(Object.assign(shape("title", {}), { textContent: label }));
    point.onclick = () => choose(at);
    point.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(at);
    };
    root.append(point);
    if (at % Math.ceil(plans.length / MOST_LABELS) === 0) root.append(text(amount(effort), x(effort), BOTTOM + 16), text(amount(time), x(effort) + 13, y(time) - 9));
  });
  return root;
}
