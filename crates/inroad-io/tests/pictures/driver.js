// What a test does to the replay page, and how it reads the page back.
const notes = [];
const note = (value) => notes.push(String(value));
const element = (id) => document.getElementById(id);
const text = (id) => element(id).textContent;
const click = (id) => element(id).click();
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function slide(value) {
  element("slider").value = value;
  element("slider").dispatchEvent(new Event("input"));
}

function choose(id, index) {
  element(id).selectedIndex = index;
  element(id).dispatchEvent(new Event("change"));
}

// Notes the traveller's column as pointing at it shows, the marked cells, and the status line.
function look() {
  const { x, y, width, height } = element("traveller").getBoundingClientRect();
  const pointer = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
  element("traveller").dispatchEvent(new PointerEvent("pointermove", pointer));
  const column = text("pointer").match(/-?\d+/)[0];
  const count = (id) => element(id).getAttribute("d").split("M").length - 1;
  const status = text("status").replace(" · shaded cells are closed", "");
  note(`x ${column}, ${count("changes")} changed, ${count("closed")} closed, ${status}`);
}

async function run(script) {
  await script().catch(note);
  const report = Object.assign(document.createElement("pre"), { id: "notes", textContent: notes.join("\n") });
  document.body.append(report);
}
