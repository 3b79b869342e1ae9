// Saves files, and shares links.

import { byId, element } from "./dom.js";
import type { History } from "./history.js";
import { linkTo } from "./link.js";
import { attempt, notify, STALE_LINK } from "./notice.js";
import type { Export } from "./protocol.js";
import type { Remote } from "./remote.js";
import type { Solver } from "./solver.js";
import { savedText, type Work } from "./work.js";

const NO_ANSWER = {
  searching: "the search has not finished.",
  cancelled: "the search was cancelled, so there is no answer. Search again first.",
  faulty: "the scenario has a fault, so there is no answer. Only its text can be saved.",
};

function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `searcher` is the solver's worker, which has the answer. */
async function save(work: Work, kind: Export | "toml", { state }: Solver, searcher: Remote): Promise<void> {
  const stem = work.title.replace(/\.\w+$/, "").toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "inroad";
  const name = `${stem}.${kind}`;
  if (kind === "toml") {
    const beside = Object.keys(work.files).filter((path) => !path.includes("/"));
    if (beside.length) notify(`The saved scenario does not hold ${beside.join(", ")}. Keep them together.`);
    return download(name, savedText(work, name));
  }
  if (state !== "answered") throw new Error(NO_ANSWER[state]);
  download(name, await searcher.run("export", kind));
}

async function share(history: History): Promise<void> {
  const { work } = history;
  const link = await linkTo(work);
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  if (history.work !== work) return notify(STALE_LINK);
  notify(`This link holds the map and its question${isCopied ? ", and is copied" : ". Copy it from here"}:`, { link });
  byId("link", HTMLInputElement).select();
}

export function connectSaving(history: History, solver: Solver, searcher: Remote): void {
  const menu = byId("save", HTMLDetailsElement);
  for (const button of menu.querySelectorAll("button")) {
    button.onclick = () => {
      menu.open = false;
      void attempt("save it", () => save(history.work, button.value as Export | "toml", solver, searcher));
    };
  }
  addEventListener("pointerdown", ({ target }) => (menu.open &&= menu.contains(target as Node)));
  byId("share", HTMLButtonElement).onclick = () => attempt("make a link", () => share(history));
}
