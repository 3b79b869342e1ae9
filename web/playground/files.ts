// Opening, dropping, saving and sharing.

import { byId, element } from "./dom.js";
import type { History } from "./history.js";
import { attempt, notify } from "./notice.js";
import { linkTo } from "./persistence.js";
import type { Choice, Export } from "./protocol.js";
import type { Remote } from "./remote.js";
import { has } from "./toml.js";

function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a button for each way to settle what a file leaves open. */
export function offerChoices(history: History, helper: Remote, choices: readonly Choice[] = []): void {
  const button = (choice: Choice) => {
    const settle = async () => history.change({ scenario: await helper.run("settle", { work: history.work, choice }) });
    return element("button", { onclick: () => attempt("make that choice", settle) }, `${choice.key} = ${JSON.stringify(choice.value)}`);
  };
  byId("choices", HTMLElement).replaceChildren(...choices.map(button));
  byId("choices", HTMLElement).hidden = choices.length === 0;
}

/** `searcher` has the answer. `helper` is never cancelled, so a search cannot delay or end its jobs. */
export function connectFiles(history: History, searcher: Remote, helper: Remote): void {
  const open = (list: File[]) =>
    attempt("open the file", async () => {
      const files = await Promise.all(list.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as [string, Uint8Array]));
      const work = await helper.run("adopt", files);
      const asks = (key: string) => has(work.scenario, ["query", key]);
      notify();
      history.change({ ...work, question: asks("join") && !asks("goal") ? "connect" : "route" });
    });
  const picker = byId("file", HTMLInputElement);
  byId("open", HTMLButtonElement).onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) void open([...picker.files]);
    picker.value = "";
  };
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void open([...event.dataTransfer.files]);
  };

  byId("inline", HTMLButtonElement).onclick = () =>
    attempt("turn the map into text", async () => history.change({ scenario: await helper.run("inline", history.work), files: {} }));

  const menu = byId("save", HTMLDetailsElement);
  for (const button of menu.querySelectorAll("button")) {
    button.onclick = () =>
      attempt("save it", async () => {
        const { title, scenario } = history.work;
        const name = title.replace(/\.\w+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase() || "inroad";
        menu.open = false;
        download(`${name}.${button.value}`, button.value === "toml" ? scenario : await searcher.run("export", button.value as Export));
      });
  }

  byId("share", HTMLButtonElement).onclick = () =>
    attempt("make a link", async () => {
      const link = await linkTo(history.work);
      const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
      notify(`This link holds the whole scenario${isCopied ? ", and is copied" : ""}:`, link);
      byId("link", HTMLInputElement).select();
    });
}
