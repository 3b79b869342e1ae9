// Opens the files that are chosen, or dropped on the page.

import { byId } from "./dom.js";
import type { History } from "./history.js";
import { attempt, notify } from "./notice.js";
import type { OpenedFile } from "./protocol.js";
import type { Remote } from "./remote.js";

export class Opening {
  /** The message of the open map's fault, if that is a file which it lacks. */
  lacking: string | undefined;
  /** Tilesets, rules and the like that were opened before their map. */
  #waiting: OpenedFile[] = [];

  constructor(
    private readonly history: History,
    private readonly helper: Remote,
  ) {
    const picker = byId("file", HTMLInputElement);
    const open = (list: FileList) => attempt("open the file", () => this.#open([...list]));
    byId("open", HTMLButtonElement).onclick = () => picker.click();
    picker.onchange = () => {
      if (picker.files?.length) void open(picker.files);
      picker.value = "";
    };
    document.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    document.ondrop = (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void open(event.dataTransfer.files);
    };
  }

  async #open(list: File[]): Promise<void> {
    const { history, helper } = this;
    const chosen = await Promise.all(list.map(async (file): Promise<OpenedFile> => [file.name, new Uint8Array(await file.arrayBuffer())]));
    const files = [...new Map([...this.#waiting, ...chosen])];
    const { work } = history;
    this.#waiting = [];
    const isLacked = ([name]: OpenedFile) => this.lacking?.includes(name);
    const isNew = ([name]: OpenedFile) => !(name in work.files) && !name.endsWith(".toml");
    if (chosen.some(isLacked) && chosen.every(isNew)) {
      const supplied = await helper.run("supply", { work, files });
      if (history.work.title === work.title) history.change({ files: supplied });
      return;
    }
    const adopted = await helper.run("adopt", files);
    if (adopted) return history.open(adopted);
    this.#waiting = files;
    notify(`There is no map in ${files.map(([name]) => name).join(", ")}. The page keeps what you chose: now open the map that it belongs to.`);
  }
}
