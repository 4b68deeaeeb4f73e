// A choice with `data-countdown` confirms itself a moment after it is tapped. Any other touch or
// key stops that, and so whoever is comparing choices, or has no pointer, confirms by hand.

import { table } from "./screen.js";
import { recall, remember } from "./storage.js";
import { renew } from "./taps.js";

const { body } = document;
let running = null;
let tappedIn = null;

const confirmButton = (input) => input.form.querySelector("[data-confirm]");

function start(input) {
  const duration = Number(input.dataset.countdown);
  const fill = confirmButton(input).animate({ backgroundPositionX: ["100%", "0%"] }, { duration, fill: "forwards" });
  running = { input, fill, timer: setTimeout(finish, duration) };
  body.dataset.counting = "";
  renew([input.closest("label")]);
}

function finish() {
  const { input } = running;
  stop();
  if (input.checked) input.form.requestSubmit(confirmButton(input));
}

function stop() {
  clearTimeout(running?.timer);
  running?.fill.cancel();
  running = null;
  delete body.dataset.counting;
}

// A finger that is down in time is in time. The buttons stay as they are until it is lifted.
document.addEventListener("pointerdown", ({ target }) => {
  if (!running || target === running.input || target === confirmButton(running.input)) return;
  clearTimeout(running.timer);
  running.fill.pause();
});

document.addEventListener("click", ({ target, detail }) => {
  if (target === running?.input) return finish();
  stop();
  if (!target.matches("input[name=move]")) return;
  const isFirst = tappedIn !== table.dataset.turn;
  tappedIn = table.dataset.turn;
  if (isFirst && detail && !target.defaultChecked && target.dataset.countdown && recall("countdown", true)) start(target);
});

for (const type of ["keydown", "pointercancel", "visibilitychange"]) document.addEventListener(type, stop);

document.addEventListener("change", ({ target }) => {
  if (target.id === "countdown") remember("countdown", target.checked);
});

function refresh() {
  if (table.dataset.turn !== tappedIn || !running?.input.isConnected) stop();
  const setting = document.getElementById("countdown");
  if (setting) setting.checked = recall("countdown", true);
}

document.addEventListener("table:update", refresh);
refresh();
