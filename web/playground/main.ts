// Joins the parts. Data goes one way: an edit → the history → the solver → the views.

import { fromBase64, gunzip } from "./bytes.js";
import { Controls } from "./controls.js";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { connectFiles, offerChoices } from "./files.js";
import { GALLERY } from "./gallery.js";
import { History } from "./history.js";
import { attempt, notify } from "./notice.js";
import { Painter } from "./painter.js";
import { Palette } from "./palette.js";
import { store, stored, takeLinked } from "./persistence.js";
import type { Level } from "./protocol.js";
import { Remote } from "./remote.js";
import { showOutcome, showStatus } from "./result.js";
import { Solver } from "./solver.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";

async function start(): Promise<void> {
  const wasm = new Uint8Array(await gunzip(fromBase64(byId("wasm", HTMLScriptElement).text)).arrayBuffer());
  const [searcher, helper] = [new Remote(wasm), new Remote(wasm)];
  const history = new History(stored("work") ?? GALLERY[0].work, showWork);
  const [stage, palette, editor] = [new Stage(), new Palette(), new Editor(history)];
  const [controls, tools, painter] = [new Controls(history), new Tools(history), new Painter(stage, palette, history)];
  const [gallery, cancel, retry] = [byId("gallery", HTMLSelectElement), byId("cancel", HTMLButtonElement), byId("retry", HTMLButtonElement)];
  const [undo, redo] = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)];

  const solver = new Solver(searcher, {
    opened(level, work) {
      painter.level = level;
      palette.show(level);
      controls.show(level);
      tools.show(level, work.scenario);
      editor.showFault();
      offerChoices(history, helper);
      stage.element.classList.remove("stale");
      byId("unpaintable", HTMLElement).hidden = level.paintable;
      byId("notes", HTMLElement).replaceChildren(...level.notes.map((note) => element("li", {}, note)));
      store("readable", work);
    },
    slow(level) {
      stage.show(level, level.picture);
      showStatus({ tone: "open", headline: "Searching…", detail: "You can go on editing." });
      cancel.hidden = false;
    },
    solved(outcome) {
      stage.show(painter.level as Level, outcome.picture, outcome.question === "field" ? outcome.values : undefined);
      showOutcome(outcome, (plan) => stage.play(plan));
      cancel.hidden = true;
    },
    failed(fault, level) {
      painter.level = level;
      if (level) stage.show(level, level.picture);
      stage.element.classList.toggle("stale", !level);
      editor.showFault(fault);
      offerChoices(history, helper, fault.choices);
      const headline = level ? "This question cannot be asked of this scenario" : `The scenario has a fault${fault.line ? ` on line ${fault.line}` : ""}`;
      showStatus({ tone: "bad", headline: fault.choices?.length ? "The map leaves a choice to you" : headline, detail: fault.message });
    },
    cancelled() {
      showStatus({ tone: "open", headline: "The search was cancelled", detail: "Any edit starts another." });
      retry.hidden = false;
    },
    idle() {
      cancel.hidden = true;
      document.body.ariaBusy = "false";
    },
  });

  function showWork(): void {
    const { work } = history;
    const example = GALLERY.findIndex((it) => it.work.title === work.title);
    gallery.replaceChildren(...GALLERY.map((it) => new Option(it.work.title)), ...(example < 0 ? [new Option(work.title)] : []));
    gallery.selectedIndex = example < 0 ? GALLERY.length : example;
    byId("about", HTMLElement).textContent = example < 0 ? "Drag the start or the goal, paint the map, or edit the scenario." : GALLERY[example].about;
    byId("reset", HTMLButtonElement).disabled = example < 0;
    [undo.disabled, redo.disabled, retry.hidden] = [!history.canUndo, !history.canRedo, true];
    editor.show(work.scenario);
    controls.showQuestion(work.question);
    if (!store("work", work)) notify("The browser will not store this work, so a reload would lose it. Save it or copy its link.");
    document.body.ariaBusy = "true";
    void solver.solve(work);
  }

  gallery.onchange = byId("reset", HTMLButtonElement).onclick = () => {
    notify();
    stage.zoomBy(0);
    history.change(GALLERY.at(gallery.selectedIndex)?.work ?? {});
  };
  cancel.onclick = () => searcher.cancel();
  retry.onclick = showWork;
  undo.onclick = () => history.undo();
  redo.onclick = () => history.redo();
  byId("dismiss", HTMLButtonElement).onclick = () => notify();
  document.onkeydown = (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (event.key === "Escape" && !cancel.hidden) searcher.cancel();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) history.redo();
    else history.undo();
  };
  connectFiles(history, searcher, helper);

  const followLink = () =>
    takeLinked().then((work) => history.change(work ?? {}), () => notify("The link is damaged or cut short, so it was not opened."));
  addEventListener("hashchange", followLink);
  // If the stored text has a fault, the map is that of the last one without.
  const readable = stored("readable");
  if (readable && readable.scenario !== history.work.scenario) void solver.solve(readable);
  await followLink();
  showWork();
}

void attempt("start", start);
