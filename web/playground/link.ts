// Work in the page's address.

import { fromBase64, gunzip, gzip, MOST_UNPACKED, toBase64 } from "./bytes.js";
import { asWork, type Work } from "./work.js";

/** It names the version of the link's form. */
const PREFIX = "#1=";

/** Firefox opens no address past 2²⁰ characters, and Chromium none past 2²¹. */
const LONGEST = 1_000_000;

export async function linkTo(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  const packed = toBase64(await gzip(json));
  if (packed.length > LONGEST || json.size > MOST_UNPACKED) throw new Error("this map is too large for a link that a browser would open. Save it, and send the file.");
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
