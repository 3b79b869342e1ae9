// Keeps work in links and across a reload.

import { fromBase64, gunzip, gzip, toBase64 } from "./bytes.js";
import { asWork, type Work } from "./work.js";

/** It names the version of the link's form. */
const PREFIX = "#1=";

export async function linkTo(work: Work): Promise<string> {
  const packed = toBase64(await gzip(JSON.stringify(work)));
  return new URL(PREFIX + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), location.href).href;
}

/** The work in the page's address. It is taken out, so that a reload keeps later edits. */
export async function takeLinked(): Promise<Work | undefined> {
  const { hash } = location;
  if (!hash.startsWith(PREFIX)) return undefined;
  history.replaceState(null, "", location.href.slice(0, -hash.length));
  const packed = hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  return asWork(await gunzip(fromBase64(packed)).json());
}

/** The work as it stands, or the last of it that had no fault. */
export type Slot = "work" | "readable";

/** Tells whether the browser had room for it. */
export function store(slot: Slot, work: Work): boolean {
  try {
    localStorage.setItem(`inroad-${slot}`, JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

export function stored(slot: Slot): Work | undefined {
  try {
    return asWork(JSON.parse(localStorage.getItem(`inroad-${slot}`) ?? ""));
  } catch {
    return undefined;
  }
}
