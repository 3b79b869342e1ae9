// The replay page: its zoom, its pointer and its keys.
import { byId, findControls, Grid, Player } from "./replay.js";

const picture = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
const grid = new Grid(picture, JSON.parse(byId("data", HTMLScriptElement).text));
const zoomChoice = byId("zoom", HTMLSelectElement);

function zoom() {
  const factor = Number(zoomChoice.value);
  picture.classList.toggle("fit", factor === 0);
  picture.classList.toggle("zoomed", factor > 1);
  for (const side of /** @type {const} */ (["width", "height"])) {
    picture.style[side] = factor ? `${factor * Number(picture.getAttribute(side))}px` : "";
  }
}

/** @param {Player} player */
function follow({ traveller }) {
  if (zoomChoice.value !== "0") traveller.scrollIntoView({ block: "center", inline: "center" });
}

/** @param {Player} player */
function addKeys(player) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => player.seek(player.index - 1),
    ArrowRight: () => player.seek(player.index + 1),
    Home: () => player.seek(0),
    End: () => player.seek(player.last),
  };
  document.onkeydown = (event) => {
    const { key, target } = event;
    if (target instanceof HTMLSelectElement || event.altKey || event.ctrlKey || event.metaKey) return;
    const act = key === " " && !(target instanceof HTMLButtonElement) ? () => player.toggle() : keys[key];
    if (!act) return;
    event.preventDefault();
    act();
  };
}

zoomChoice.onchange = zoom;
picture.onpointermove = (/** @type {PointerEvent} */ event) => {
  const cell = grid.cellAt(event);
  byId("pointer", HTMLOutputElement).value = cell ? grid.label(cell) : "";
};
zoom();
if (grid.data.tracks.length) {
  addKeys(new Player(grid, findControls(), follow));
  byId("controls", HTMLDivElement).hidden = false;
}
