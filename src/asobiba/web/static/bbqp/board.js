// Presents the judging plate by plate, draws held cards, and keeps the choice at hand in view.

import { dismiss } from "../frame/sheets.js";
import { noteLayout, renew } from "../frame/taps.js";

const { body } = document;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const LINE_MS = 280; // as in plates.css
const PLATE_MS = 4200;
let timer;

const courses = () => document.querySelectorAll(".course");

function present(index) {
  const course = courses()[index];
  if (!course) return crown();
  const starting = !("course" in body.dataset);
  const next = document.querySelector("[data-judging=next]");
  noteLayout();
  renew([next]);
  clearTimeout(timer);
  delete body.dataset.crowned;
  body.dataset.course = index;
  document.getElementById("board").scrollTop = 0;
  if (starting) next.focus({ preventScroll: true });
  if (reduced.matches) return;
  const lines = course.querySelectorAll("[data-source]").length;
  timer = setTimeout(() => present(index + 1), PLATE_MS + lines * LINE_MS);
}

function crown() {
  noteLayout();
  stop();
  body.dataset.crowned = "";
  document.dispatchEvent(new Event("table:crowned"));
  document.getElementById("board").scrollTop = 0;
  document.getElementById("verdict-title")?.focus({ preventScroll: true });
}

function stop() {
  clearTimeout(timer);
  delete body.dataset.course;
  delete body.dataset.crowned;
}

document.addEventListener("click", ({ target }) => {
  const action = target.closest("[data-judging]")?.dataset.judging;
  if (action === "start") present(0);
  else if (action === "next") present(Number(body.dataset.course) + 1);
  else if (action === "skip") crown();
});

// To play on is to have read the recap, or else the tips, so that takes no tap of its own.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("input[name=move], .counsel :is([data-moves], [data-select], [data-confirm])")) return;
  const sheet = document.querySelector(".sheet:not([hidden])");
  for (const read of sheet ? [sheet] : document.querySelectorAll(".tip:not([hidden])")) dismiss(read);
});

// Faces come with the page, so that an update need only name the cards that the seats hold.
function drawFaces() {
  for (const holder of document.querySelectorAll("[data-face]")) {
    if (holder.drawn === holder.dataset.face) continue;
    holder.drawn = holder.dataset.face;
    holder.replaceChildren(document.getElementById(holder.drawn).content.cloneNode(true));
  }
}

drawFaces();

let followed;

document.addEventListener("table:update", ({ detail: { entered } }) => {
  drawFaces();
  const finale = document.getElementById("finale");
  const beat = Number(document.getElementById("table").dataset.beat);
  if (!finale) stop();
  else if (entered.includes(finale) && finale.matches("[data-live]") && beat && !reduced.matches) present(0);

  // Only when it first becomes this seat's choice, so that a reader's own scrolling is left alone.
  const area = document.querySelector("[data-yours] [data-progress=now]");
  if (area && area !== followed) area.scrollIntoView({ block: "nearest" });
  followed = area;
});
