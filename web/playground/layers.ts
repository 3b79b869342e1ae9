// The layers of an editor's map, each with a small picture, to choose the walls by sight.

import { byId, element } from "./dom.js";
import type { History } from "./history.js";
import { attempt } from "./notice.js";
import type { Layer } from "./protocol.js";
import type { Remote } from "./remote.js";
import { valueAt, withValue } from "./toml.js";
import type { Work } from "./work.js";

type Role = "walls" | "walkable";

const [OPEN, BLOCKED] = [[246, 243, 236, 255], [52, 57, 69, 255]];

function thumbnail({ width, blocked }: Layer): HTMLCanvasElement {
  const canvas = element("canvas", { width, height: blocked.length / width });
  const image = new ImageData(canvas.width, canvas.height);
  blocked.forEach((isBlocked, index) => image.data.set(isBlocked ? BLOCKED : OPEN, 4 * index));
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export class Layers {
  readonly #list = byId("layers", HTMLElement);
  /** The map whose layers are shown. */
  #shown: { files: Work["files"]; keys: string } | undefined;
  #fillers: (() => void)[] = [];

  constructor(
    private readonly history: History,
    private readonly helper: Remote,
  ) {}

  async show(): Promise<void> {
    const { work } = this.history;
    const [file, level] = ["map_file", "level"].map((key) => valueAt(work.scenario, [key]));
    const wanted = { files: work.files, keys: JSON.stringify([file, level]) };
    if (this.#shown?.files !== wanted.files || this.#shown.keys !== wanted.keys) {
      this.#shown = wanted;
      this.#fill([]);
      const layers = file === undefined ? [] : await this.helper.run("layers", work);
      if (this.#shown === wanted) this.#fill(layers);
    }
    for (const refill of this.#fillers) refill();
  }

  #fill(layers: Layer[]): void {
    this.#fillers = [];
    this.#list.replaceChildren(...layers.map((layer) => this.#card(layer)));
    this.#list.hidden = layers.length === 0;
  }

  #card(layer: Layer): HTMLElement {
    const { name } = layer;
    const walls = element("button", { title: `Make ${name} walls, or scenery again`, onclick: () => this.#toggle("walls", name) }, thumbnail(layer), name);
    const ground = element("input", { type: "checkbox", ariaLabel: `Only ${name} is walkable`, onchange: () => this.#toggle("walkable", name) });
    this.#fillers.push(() => {
      walls.ariaPressed = String(this.#named("walls").includes(name));
      ground.checked = this.#named("walkable").includes(name);
    });
    return element("li", {}, walls, element("label", { className: "check" }, ground, "walk only here"));
  }

  #named(role: Role): string[] {
    return [valueAt(this.history.work.scenario, [role]) ?? []].flat().map(String);
  }

  /** A layer has one role at most. */
  #toggle(toggled: Role, name: string): void {
    const withRole = (scenario: string, role: Role) => {
      const names = this.#named(role).filter((other) => other !== name);
      if (role === toggled && !this.#named(role).includes(name)) names.push(name);
      return withValue(scenario, [role], names.length ? names : undefined);
    };
    void attempt("choose that layer", () => this.history.edit((scenario) => withRole(withRole(scenario, "walls"), "walkable")));
  }
}
