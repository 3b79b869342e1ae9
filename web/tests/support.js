import { execFileSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const loadPackage = () => import(new URL("../../target/web/package/dist/index.js", import.meta.url));
export const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  const isProgram = (path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  };
  const name = process.env.CHROMIUM ?? "chromium";
  const executablePath = process.env.PATH.split(delimiter).map((folder) => resolve(folder, name)).find(isProgram);
  if (!executablePath) throw new Error("put `chromium` on the path, or name a Chromium in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Gives the same whole numbers below any bound on every run. */
export const seeded = (seed) => (bound) => (seed = (seed * 48271) % 2147483647) % bound;

/** A tour of many cells behind doors, which no search proves best in seconds. */
export function hardTour() {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const symbol = (share) => (share < 0.04 ? "$" : share < 0.4 ? "+" : ".");
  const rows = Array.from({ length: 40 }, () => Array.from({ length: 40 }, () => symbol(random())).join(""));
  return `S${rows.join("\n").slice(1, -1)}G`;
}
