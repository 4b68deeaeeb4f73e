// Sheets and tips, which stay dismissed through updates and reloads.

import { recall, remember } from "./storage.js";
import { noteLayout } from "./taps.js";

const REMEMBERED = 400;
const PASSING_MS = 8000;
const keyOf = (sheet) => `${document.body.dataset.address}#${sheet.id}`;

export function hideDismissed(root) {
  const sheets = root.querySelectorAll("[data-dismissable]");
  const dismissed = sheets.length ? recall("dismissed", []) : [];
  for (const sheet of sheets) sheet.hidden = dismissed.includes(keyOf(sheet));
}

export function dismiss(sheet) {
  noteLayout();
  remember("dismissed", [...recall("dismissed", []), keyOf(sheet)].slice(-REMEMBERED));
  setHidden(sheet, true);
}

export function restore(sheet) {
  remember("dismissed", recall("dismissed", []).filter((key) => key !== keyOf(sheet)));
  setHidden(sheet, false);
}

function setHidden(sheet, hidden) {
  sheet.hidden = hidden;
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
