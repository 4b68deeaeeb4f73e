// Sheets and tips, which stay dismissed through updates and reloads.

import { recall, remember } from "./storage.js";
import { noteLayout } from "./taps.js";

const REMEMBERED = 400;
const PASSING_MS = 8000;

// What is dismissed `everywhere` is kept apart, so that many games' sheets never push it out.
const listOf = (sheet) => (sheet.dataset.dismissable === "everywhere" ? "learned" : "dismissed");
const keyOf = (sheet) => (listOf(sheet) === "learned" ? sheet.id : `${document.body.dataset.address}#${sheet.id}`);

export function hideDismissed(root) {
  for (const sheet of root.querySelectorAll("[data-dismissable]")) {
    sheet.hidden = recall(listOf(sheet), []).includes(keyOf(sheet));
  }
}

let described = null;

/** Outlines what the tip on show is about, and scrolls to that when the tip is new. */
export function markDescribed() {
  for (const element of document.querySelectorAll("[data-described]")) delete element.dataset.described;
  const tip = [...document.querySelectorAll(".tip")].find((each) => each.getClientRects().length);
  for (const element of tip ? document.querySelectorAll(tip.dataset.about) : []) {
    element.dataset.described = "";
    if (tip !== described) element.scrollIntoView({ block: "nearest" });
  }
  described = tip;
}

export function dismiss(sheet) {
  noteLayout();
  remember(listOf(sheet), [...recall(listOf(sheet), []), keyOf(sheet)].slice(-REMEMBERED));
  setHidden(sheet, true);
}

export function restore(sheet) {
  remember("dismissed", recall("dismissed", []).filter((key) => key !== keyOf(sheet)));
  setHidden(sheet, false);
}

function setHidden(sheet, hidden) {
  sheet.hidden = hidden;
  markDescribed();
  document.dispatchEvent(new Event("table:sheet"));
}

/** Nobody stands by a shared screen to tap "Continue", so its sheets leave by themselves. */
export function timeSheets(elements) {
  for (const sheet of elements.filter((each) => each.matches(".sheet:has([data-passing])"))) {
    setTimeout(() => sheet.isConnected && dismiss(sheet), PASSING_MS);
  }
}

export function restoreAll() {
  const here = `${document.body.dataset.address}#`;
  remember("dismissed", recall("dismissed", []).filter((key) => !key.startsWith(here)));
}
