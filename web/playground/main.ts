// Joins the parts. Data goes one way: an edit → the history → the solver → the views.

import { Answers, missingEnd } from "./answers.js";
import { fromBase64, gunzip } from "./bytes.js";
import { Controls } from "./controls.js";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { GALLERY } from "./gallery.js";
import { History } from "./history.js";
import { Layers } from "./layers.js";
import { takeLinked } from "./link.js";
import { Maps } from "./maps.js";
import { ENDS, lacks } from "./markers.js";
import { attempt, notify, outdateNotice } from "./notice.js";
import { Opening } from "./opening.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { Play } from "./play.js";
import type { End, Level, Outcome } from "./protocol.js";
import { Remote } from "./remote.js";
import { connectSaving } from "./saving.js";
import { Shelf } from "./shelf.js";
import { Solver } from "./solver.js";
import { Stage } from "./stage.js";
import { forget, store, storedWork } from "./storage.js";
import { connectTabs } from "./tabs.js";
import { Tools } from "./tools.js";
import { Units } from "./units.js";

/** The last work without a fault, whose map is shown after a reload if the text has one. */
const READABLE = "inroad-readable";

async function start(): Promise<void> {
  connectTabs();
  const wasm = await WebAssembly.compile(await gunzip(fromBase64(byId("wasm", HTMLScriptElement).text)).arrayBuffer());
  // A search is ended with its worker. The helper is never ended, and never waits for a search.
  const [searcher, referee, helper] = [new Remote(wasm), new Remote(wasm), new Remote(wasm)];
  const shelf = new Shelf();
  const history = new History(shelf.latest() ?? GALLERY[0].work, shelf, showWork);
  const [stage, editor, maps] = [new Stage(), new Editor(history), new Maps(history, shelf)];
  const palette = new Palette(() => (painter.asked = undefined));
  const [painter, answers, play] = [new Painter(stage, palette, history), new Answers(stage, history), new Play(stage, referee)];
  const settings = [new Controls(history), new Tools(history), new Units(history)];
  const [layers, opening] = [new Layers(history, helper), new Opening(history, helper)];
  const [undo, redo, playing] = ["undo", "redo", "playing"].map((id) => byId(id, HTMLButtonElement));

  /** The last level of the open map that could be read, and whether that is so of its present text. */
  let level: Level | undefined;
  let isReadable = false;
  let bestRoute: Outcome | undefined;
  let missing: End | undefined;

  const solver = new Solver(searcher, {
    opened(opened, work) {
      [level, isReadable, opening.lacking] = [opened, true, undefined];
      editor.showFault();
      byId("notes", HTMLElement).replaceChildren(...opened.notes.map((note) => element("li", {}, note)));
      store("sessionStorage", READABLE, work);
      showSettings();
    },
    slow(opened) {
      askFor(undefined);
      answers.searching(opened);
    },
    solved(outcome, opened) {
      bestRoute = outcome.question === "route" && outcome.status === "optimal" ? outcome : undefined;
      askFor(undefined);
      answers.solved(outcome, opened);
    },
    failed(fault, opened) {
      [isReadable, opening.lacking] = [opened !== undefined, fault.lacksFile ? fault.message : undefined];
      askFor(missingEnd(fault, opened));
      editor.showFault(missing || fault.choices?.length ? undefined : fault);
      answers.failed(fault, opened);
      showSettings();
    },
    cancelled: () => answers.cancelled(),
    idle: () => (document.body.ariaBusy = "false"),
  });
  connectSaving(history, solver, searcher);

  /** It asks once, so that a visitor who would rather paint first can choose a brush. */
  function askFor(end: End | undefined): void {
    if (end !== missing) painter.asked = missing = end;
  }

  function showSettings(): void {
    for (const group of settings) group.show(level);
    palette.show(level, history.work.scenario);
    painter.level = isReadable && !play.isOn ? level : undefined;
    undo.disabled = !history.canUndo && !play.isOn;
    redo.disabled = !history.canRedo || play.isOn;
    playing.disabled = !isReadable || ENDS.some((end) => level && lacks(level, end));
    playing.ariaPressed = String(play.isOn);
    document.body.classList.toggle("playing", play.isOn);
  }

  function setPlaying(isOn: boolean): void {
    if (isOn && level) play.start(history.work, level, solver.state === "answered" ? bestRoute : undefined);
    else play.stop();
    answers.setHidden(play.isOn);
    showSettings();
  }

  function showWork(isOtherMap: boolean): void {
    if (play.isOn) setPlaying(false);
    if (isOtherMap) {
      [level, isReadable] = [undefined, false];
      askFor(undefined);
      forget("sessionStorage", READABLE);
      notify();
      answers.clear();
      byId("notes", HTMLElement).replaceChildren();
    }
    outdateNotice();
    maps.show();
    editor.show(history.work.scenario, isOtherMap);
    showSettings();
    void attempt("show the layers", () => layers.show());
    document.body.ariaBusy = "true";
    solver.solve(history.work, isOtherMap);
  }

  const takeBack = () => (play.isOn ? play.takeBack() : history.undo());
  undo.onclick = takeBack;
  redo.onclick = () => history.redo();
  playing.onclick = () => setPlaying(!play.isOn);
  byId("cancel", HTMLButtonElement).onclick = () => searcher.cancel();
  byId("retry", HTMLButtonElement).onclick = () => showWork(false);
  byId("inline", HTMLButtonElement).onclick = () =>
    attempt("turn the map into text", async () => {
      const { work } = history;
      const scenario = await helper.run("inline", work);
      if (history.work === work) history.change({ scenario, files: {} });
    });

  document.onkeydown = (event) => {
    if (event.key === "Escape" && play.isOn) setPlaying(false);
    else if (event.key === "Escape" && !byId("cancel", HTMLButtonElement).hidden) searcher.cancel();
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    // A box undoes its own typing. That of the scenario's text is part of the history.
    const isInBox = event.target instanceof HTMLInputElement && ["number", "text"].includes(event.target.type);
    if ((key !== "z" && key !== "y") || isInBox) return;
    event.preventDefault();
    if (key === "z" && !event.shiftKey) takeBack();
    else redo.click();
  };

  /** Opens the work in the page's address. If there is none, it calls `otherwise`. */
  async function followLink(otherwise?: () => void): Promise<void> {
    const linked = await takeLinked().catch(() => "damaged" as const);
    if (typeof linked === "object") return history.open(linked);
    otherwise?.();
    if (linked === "damaged") notify("The link is damaged or cut short, so it was not opened.");
  }

  addEventListener("hashchange", () => followLink());
  await followLink(() => {
    const readable = storedWork("sessionStorage", READABLE);
    if (readable && readable.scenario !== history.work.scenario) solver.solve(readable);
    showWork(false);
  });
}

void attempt("start", start);
