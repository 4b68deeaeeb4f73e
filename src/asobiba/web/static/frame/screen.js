// Puts each update on the screen. Live tables and replays share it.

import { showChoices } from "./choices.js";
import "./dialogs.js";
import { announce, latestLine, writeLog } from "./log.js";
import { applyVars, morph } from "./morph.js";
import { watchMotion } from "./motion.js";
import { dismiss, hideDismissed, markDescribed, restore, timeSheets } from "./sheets.js";
import { noteLayout, renew } from "./taps.js";

export const table = document.getElementById("table");

const NEXT_STEP = [
  "[data-cover] button",
  ".sheet [data-dismiss]",
  "[data-first]",
  "input[name^=move]:checked",
  "input[name^=move], [data-moves]",
  "[data-confirm]",
  "[data-over] .dock .primary",
];

/** Shows an update from the server: `{html, log, whole}`. */
export function show({ html, log, whole }) {
  const focused = table.contains(document.activeElement) ? document.activeElement : null;
  const before = { ...table.dataset, prompt: promptText() };
  // Catching up after a lost connection, or a jump in a replay, is not something that happened.
  const playMotion = whole ? null : watchMotion(table);
  noteLayout();
  const entered = morph(table, html);
  if (table.dataset.turn !== before.turn) {
    for (const form of table.querySelectorAll("[data-choice]")) form.reset();
    renew(table.querySelectorAll("[data-moves], [data-confirm]"));
  }
  writeLog(log, whole);
  dress();
  playMotion?.(entered);
  timeSheets(entered);
  for (const element of entered) {
    if (element.matches("[data-announce]:not([hidden])")) announce(element.firstElementChild.textContent);
  }
  if (table.matches("[data-yours], [data-over]") && promptText() !== before.prompt) announce(promptText());
  if (focused) keepFocus(focused);
  document.dispatchEvent(new CustomEvent("table:update", { detail: { before, entered, whole } }));
}

function promptText() {
  return document.getElementById("prompt")?.textContent.replace(/\s+/g, " ").trim();
}

function dress() {
  document.title = table.dataset.title;
  hideDismissed(table);
  showChoices(table);
  for (const slot of table.querySelectorAll("[data-latest]")) slot.replaceChildren(...latestLine());
  applyVars(table);
  markDescribed();
}

// Focus stays where it was. Only when its control has gone does it pass to the next thing to do,
// waiting on the dock until there is one.
function keepFocus(focused) {
  const dock = document.getElementById("dock");
  const candidates = NEXT_STEP.flatMap((selector) => [...table.querySelectorAll(selector)]);
  const next = [focused === dock ? null : focused, ...candidates].find(isUsable) ?? dock;
  if (next !== document.activeElement) next?.focus({ preventScroll: true });
}

function isUsable(element) {
  return element?.isConnected && !element.disabled && element.getClientRects().length > 0;
}

table.addEventListener("click", ({ target }) => {
  const restorer = target.closest("[data-restore]");
  if (restorer) restore(document.getElementById(restorer.dataset.restore));
  if (!target.closest("[data-dismiss]")) return;
  dismiss(target.closest("[data-dismissable]"));
  keepFocus(null);
});

document.body.dataset.ready = "";
dress();
timeSheets([...table.querySelectorAll(".sheet")]);
