// The examples to start from.

import crossing from "../../examples/crossing.toml";
import heist from "../../examples/heist.toml";
import jailbreak from "../../examples/jailbreak.toml";
import punch from "../../examples/punch.toml";
import blocks from "./gallery/blocks.toml";
import body from "./gallery/body.toml";
import dungeon from "./gallery/dungeon.toml";
import first from "./gallery/first.toml";
import hexagons from "./gallery/hexagons.toml";
import ice from "./gallery/ice.toml";
import lines from "./gallery/lines.toml";
import raster from "./gallery/raster.toml";
import shortcuts from "./gallery/shortcuts.toml";
import siege from "./gallery/siege.toml";
import slopes from "./gallery/slopes.toml";
import softlock from "./gallery/softlock.toml";
import switches from "./gallery/switches.toml";
import units from "./gallery/units.toml";
import type { Question, Work } from "./work.js";

export interface Example {
  about: string;
  work: Work;
}

const example = (title: string, question: Question, scenario: string, about: string): Example => ({
  about,
  work: { title, question, scenario, files: {} },
});

export const GALLERY: readonly Example[] = [
  example("Start here", "route", first, "The traveller may open doors and has one bomb. Which way takes the least effort? Drag the start or the goal, or paint a wall."),
  example("Puzzle: punches", "route", punch, "A punch clears 2×2 cells of wall. How few lead from corner to corner?"),
  example("Puzzle: jailbreak", "connect", jailbreak, "How few doors free both prisoners? A door that they share is opened only once."),
  example("Puzzle: crossings", "route", crossing, "Each crossing opens only now and then, and one more may be built. Press Play below the map to see the traveller wait."),
  example("Heist", "route", heist, "Fetch the key, catch the ferry, and blast through to the vault with the one bomb."),
  example("Dungeon with keys and stairs", "route", dungeon, "The key to the last lock lies upstairs. Paint rock over a key to see why there is then no way."),
  example("Switches", "route", switches, "Each step onto a switch opens one kind of gate and shuts the other. Try to play it yourself."),
  example("Ice", "route", ice, "On ice the traveller slides until something is in the way. Play it yourself, and ask for a hint."),
  example("Blocks", "route", blocks, "Each push takes effort. One block must fill the pit, and the other must hold the gate open."),
  example("Units", "route", units, "The cart keeps out of forests, the ranger swims, and the eagle flies. Choose who travels."),
  example("Hexagons", "route", hexagons, "Each cell has six neighbours, and a digit is the time to enter it. Paint some rock, or play it yourself."),
  example("A large body", "route", body, "This traveller covers 2×2 cells, and turns take time. Change its size under Moves."),
  example("Straight lines", "route", lines, "The plan steps from cell to cell. Its line goes straight wherever the ground is clear."),
  example("Soft-lock", "softlock", softlock, "This level can be finished, but a player can also ruin it. Paint a second key to make it safe."),
  example("Siege", "seal", siege, "Which are the fewest walls that keep raiders from the keep? Paint rock or floor to change the land."),
  example("Raster", "field", raster, "Hills take longer to cross. Each line joins the cells that are equally far from the start."),
  example("Slopes", "route", slopes, "Climbing takes time, and some slopes are too steep. Raise or lower the ground, and see the way change."),
  example("Trade-offs", "tradeoffs", shortcuts, "Each further hole in a wall saves some time. Choose a point of the chart to play its plan."),
];

export const exampleNamed = (title: string): Example | undefined => GALLERY.find(({ work }) => work.title === title);

const EMPTY_ROW = ".".repeat(20);
const BLANK_ROWS = Array.from({ length: 11 }, (_, y) => (y === 5 ? `..S${".".repeat(14)}G..` : EMPTY_ROW));

export const BLANK: Work = { title: "My map", question: "route", scenario: `map = '''\n${BLANK_ROWS.join("\n")}\n'''\n`, files: {} };
