// The examples to start from.

import crossing from "../../examples/crossing.toml";
import heist from "../../examples/heist.toml";
import jailbreak from "../../examples/jailbreak.toml";
import punch from "../../examples/punch.toml";
import dungeon from "./gallery/dungeon.toml";
import first from "./gallery/first.toml";
import raster from "./gallery/raster.toml";
import shortcuts from "./gallery/shortcuts.toml";
import siege from "./gallery/siege.toml";
import softlock from "./gallery/softlock.toml";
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
  example("Start here", "route", first, "The traveller may open doors and has one bomb. Inroad finds the way that takes the least effort, and proves it. Drag the start or the goal, or paint a wall."),
  example("Puzzle: punches", "route", punch, "A punch clears 2×2 cells of wall. How few lead from corner to corner?"),
  example("Puzzle: jailbreak", "connect", jailbreak, "How few doors free both prisoners? A door that they share is opened only once."),
  example("Puzzle: crossings", "route", crossing, "Each crossing opens only now and then, and one more may be built. Press Play to see the traveller wait."),
  example("Heist", "route", heist, "Fetch the key, catch the ferry, and blast through to the vault with the one bomb."),
  example("Dungeon with keys and stairs", "route", dungeon, "The key to the last lock lies upstairs. Paint rock over a key to see why there is then no way."),
  example("Soft-lock", "softlock", softlock, "This level can be finished, but a player can also ruin it. Paint a second key to make it safe."),
  example("Siege", "seal", siege, "Which are the fewest walls that keep raiders from the keep? Paint rock or floor to change the land."),
  example("Raster", "field", raster, "Hills take longer to cross. The heat map shows the least time from the start to each cell."),
  example("Trade-offs", "tradeoffs", shortcuts, "Each further hole in a wall saves some time. Choose a point of the chart to play its plan."),
];
