// The review: a replay that jumps between slips, and lets each decision be tried again.

import { listenForChoices } from "./choices.js";
import { fetchUpdate, goTo, shown } from "./replay.js";
import { show, table } from "./screen.js";

const SNAP_PX = 14;
const { address } = document.body.dataset;
let asked = 0;

// Only the latest question is answered, and only while its step is on the screen.
async function ask(path, name, moves = []) {
  const [step, number] = [shown(), ++asked];
  if (name === "answer") table.setAttribute("aria-busy", "true");
  const query = new URLSearchParams(moves.map((move) => [name, move]));
  const update = await fetchUpdate(`${address}/steps/${step}${path}?${query}`);
  table.removeAttribute("aria-busy");
  if (update && step === shown() && number === asked) show(update);
}

const tryAgain = (draft) => ask("/try", "draft", draft);

listenForChoices(table, { send: (moves) => ask("/try", "answer", moves), preview: tryAgain });

table.addEventListener("click", ({ target }) => {
  const jump = target.closest("[data-jump]");
  if (jump) goTo(Number(jump.dataset.jump));
  else if (target.closest("[data-try]")) tryAgain();
  else if (target.closest("[data-show]")) ask("");
});

// Choosing on the board is trying again.
table.addEventListener("change", ({ target }) => {
  if (!target.matches("[name^=move]") || table.dataset.review === "trying") return;
  tryAgain(Array.from(table.querySelectorAll("[name^=move][type=checkbox]:checked"), (box) => box.value));
});

// A tap on the graph goes to the place touched, or to a slip that is near it.
const graph = document.getElementById("graph");
function scrub({ clientX, buttons, type }) {
  if (type === "pointermove" && !buttons) return;
  const { left, width } = graph.getBoundingClientRect();
  const last = Number(table.dataset.last);
  const step = ((clientX - left) / width) * last;
  const away = (slip) => Math.abs(slip - step);
  const [slip] = (graph.dataset.slips.match(/\d+/g) ?? []).map(Number).sort((a, b) => away(a) - away(b));
  goTo((away(slip) / last) * width < SNAP_PX ? slip : Math.round(step));
}
graph.addEventListener("pointerdown", scrub);
graph.addEventListener("pointermove", scrub);

// The moves that the coach speaks of are marked where the board has a control for them,
// and so are the cards that it names, which may be too small there to show their names.
function dress() {
  for (const sheet of table.querySelectorAll(".sheet")) sheet.hidden = true;
  for (const card of table.querySelectorAll("[data-named]")) delete card.dataset.named;
  if (table.dataset.review === "trying") return;
  for (const name of table.querySelectorAll("#review .coach-card > [data-zoom]")) {
    const card = table.querySelector(`#board .card-button[data-zoom="${CSS.escape(name.dataset.zoom)}"]`);
    if (card) card.dataset.named = name.closest("[data-tone]").dataset.tone;
  }
  const inputs = [...table.querySelectorAll("#board input[name^=move]")];
  for (const input of inputs) input.checked = false;
  for (const { dataset } of table.querySelectorAll("#review [data-marks]")) {
    const marked = inputs.filter((input) => dataset.marks.split(";").includes(input.value));
    for (const input of marked) input.parentElement.dataset.mark = dataset.tone;
  }
  for (const wanted of ["[data-in-view]", "[data-mark=bad]", "[data-mark=good]"]) {
    table.querySelector(wanted)?.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("table:update", dress);
dress();
