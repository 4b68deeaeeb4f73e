// Stepping through a recorded game.

import "./actions.js";
import { toast } from "./dialogs.js";
import { show, table } from "./screen.js";
import { restoreAll } from "./sheets.js";

const AUTOPLAY_MS = 1100;
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
const { address } = document.body.dataset;
const last = Number(table.dataset.last);
const slider = document.getElementById("slider");
export const shown = () => Number(table.dataset.step);
let wanted = shown();
let fetching = false;
let autoplay = null;

// One request at a time: while it is out, later wishes replace one another.
export async function goTo(step) {
  wanted = slider.value = Math.max(0, Math.min(last, step));
  if (fetching) return;
  fetching = true;
  while (wanted !== shown()) {
    const update = await fetchUpdate(`${address}/steps/${wanted}?after=${shown()}`);
    if (update) {
      if (update.whole) restoreAll();
      show(update);
    } else {
      setPlaying(false);
      wanted = slider.value = shown();
    }
  }
  fetching = false;
  keepPlace();
}

/** Null if there is none, and then the reason is on the screen. */
export async function fetchUpdate(url) {
  const response = await fetch(url, { headers: { Accept: "application/json" } }).catch(() => null);
  const update = await response?.json().catch(() => null);
  if (response?.ok && update) return update;
  toast(update?.message);
  return null;
}

// Safari refuses more than a hundred changes of address in a short time.
let placeTimer;
function keepPlace() {
  clearTimeout(placeTimer);
  placeTimer = setTimeout(() => history.replaceState(null, "", `?move=${table.dataset.move}`), 400);
}

function step(to) {
  setPlaying(false);
  goTo({ first: 0, back: wanted - 1, next: wanted + 1, last }[to]);
}

function setPlaying(playing) {
  clearInterval(autoplay);
  autoplay = null;
  document.body.toggleAttribute("data-playing", playing);
  markPlaying();
  if (!playing) return;
  goTo(wanted < last ? wanted + 1 : 0);
  autoplay = setInterval(() => (wanted < last ? goTo(wanted + 1) : setPlaying(false)), AUTOPLAY_MS);
}

function markPlaying() {
  document.getElementById("autoplay")?.setAttribute("aria-pressed", "playing" in document.body.dataset);
}

slider.addEventListener("input", () => {
  setPlaying(false);
  goTo(Number(slider.value));
});

table.addEventListener("click", ({ target }) => {
  const stepper = target.closest("[data-to]");
  if (stepper) step(stepper.dataset.to);
  else if (target.closest("#autoplay")) setPlaying(!autoplay);
  else if (target.closest("[data-open]")) setPlaying(false);
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("[name^=move]")) return; // these keys choose among moves
  if (event.key in KEYS) step(KEYS[event.key]);
  else if (event.key === " " && !event.target.matches("button, a")) setPlaying(!autoplay);
  else return;
  event.preventDefault();
});

document.addEventListener("table:update", markPlaying);
markPlaying();
