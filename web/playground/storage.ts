// The browser's storage, which may be full or turned off.

import { asWork, type Work } from "./work.js";

/** The first is shared by all tabs. The second is this tab's own, and outlasts a reload. */
type Area = "localStorage" | "sessionStorage";

function guarded<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const keysIn = (area: Area): string[] => guarded(() => Object.keys(window[area])) ?? [];
export const storedText = (area: Area, key: string): string | undefined => guarded(() => window[area].getItem(key)) ?? undefined;
export const storedWork = (area: Area, key: string): Work | undefined => guarded(() => asWork(JSON.parse(storedText(area, key) ?? "")));
export const forget = (area: Area, key: string): void => guarded(() => window[area].removeItem(key));

/** Tells whether the browser had room for it. */
export function store(area: Area, key: string, value: string | Work): boolean {
  const put = () => {
    window[area].setItem(key, typeof value === "string" ? value : JSON.stringify(value));
    return true;
  };
  return guarded(put) ?? false;
}
