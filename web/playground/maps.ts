// The list of maps and examples, and the name of the one that is open.

import { fill, listen } from "./boxes.js";
import { byId, element } from "./dom.js";
import { BLANK, exampleNamed, GALLERY } from "./gallery.js";
import type { History } from "./history.js";
import { attempt, notify } from "./notice.js";
import type { Shelf } from "./shelf.js";

const ABOUT_OWN = "This browser keeps your map as you edit it. Drag the start or the goal, paint, or change the rules.";

export class Maps {
  readonly #list = byId("maps", HTMLSelectElement);
  readonly #name = byId("name", HTMLInputElement);
  readonly #remove = byId("delete", HTMLButtonElement);

  constructor(
    private readonly history: History,
    private readonly shelf: Shelf,
  ) {
    this.#list.onchange = () => this.#open(this.#list.value);
    byId("new", HTMLButtonElement).onclick = () => history.open(BLANK);
    this.#remove.onclick = () => this.#delete();
    listen<string>(this.#name, (name = "") => history.rename(name.trim() || history.work.title));
    addEventListener("storage", () => this.#showList());
    addEventListener("beforeunload", (event) => shelf.unstored.size > 0 && event.preventDefault());
  }

  show(): void {
    const { work } = this.history;
    const origin = GALLERY.find((example) => work.title === example.work.title || work.title.startsWith(`${example.work.title} (`));
    this.shelf.noteLatest(work);
    this.#showList();
    fill(this.#name, work.title);
    this.#remove.disabled = exampleNamed(work.title) !== undefined;
    byId("about", HTMLElement).textContent = origin?.about ?? ABOUT_OWN;
    if (this.shelf.unstored.has(work.title)) notify("The browser has no room to keep this map, so a reload would lose it. Save it, or delete other maps.");
  }

  #showList(): void {
    const { title } = this.history.work;
    const group = (label: string, names: string[]) => element("optgroup", { label, hidden: names.length === 0 }, ...names.map((name) => new Option(name, name)));
    // Another tab may have deleted the map that is open here.
    const own = new Set([...this.shelf.names, ...(exampleNamed(title) ? [] : [title])]);
    this.#list.replaceChildren(group("Your maps", [...own]), group("Examples", GALLERY.map(({ work }) => work.title)));
    this.#list.value = title;
  }

  #open(name: string): void {
    void attempt("open that map", () => {
      const work = this.shelf.get(name);
      if (!work) throw new Error("it has been deleted, or is damaged");
      this.history.open(work);
    });
  }

  #delete(): void {
    const { work } = this.history;
    const restore = () => {
      notify();
      this.history.open(work);
    };
    this.shelf.remove(work);
    this.history.open(GALLERY[0].work);
    notify(`“${work.title}” is deleted.`, { undo: restore });
  }
}
