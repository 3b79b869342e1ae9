// Makes elements. Text is only ever put in as text.

export { byId } from "../../crates/inroad-io/src/draw/render/replay.js";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A picture that the planner drew. It has escaped every name in it. */
export function picture(svg: string): SVGSVGElement {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  // It would show as a tooltip over the whole picture.
  root.querySelector("title")?.remove();
  root.setAttribute("aria-hidden", "true");
  return document.adoptNode(root) as Element as SVGSVGElement;
}

export const amount = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: 2 });
export const counted = (count: number, noun: string): string => `${amount(count)} ${noun}${count === 1 ? "" : "s"}`;
