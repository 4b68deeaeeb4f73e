// Sheets and tips, which stay dismissed through updates and reloads.

import { recall, remember } from "./storage.js";
import { noteLayout } from "./taps.js";

const REMEMBERED = 400;
const keyOf = (sheet) => `${document.body.dataset.address}#${sheet.id}`;

export function hideDismissed(root) {
  const sheets = root.querySelectorAll("[data-dismissable]");
  const dismissed = sheets.length ? recall("dismissed", []) : [];
  for (const sheet of sheets) sheet.hidden = dismissed.includes(keyOf(sheet));
}

export function dismiss(sheet) {
  noteLayout();
  remember("dismissed", [...recall("dismissed", []), keyOf(sheet)].slice(-REMEMBERED));
  sheet.hidden = true;
}

export function restore(sheet) {
  remember("dismissed", recall("dismissed", []).filter((key) => key !== keyOf(sheet)));
  sheet.hidden = false;
}

export function restoreAll() {
  const here = `${document.body.dataset.address}#`;
  remember("dismissed", recall("dismissed", []).filter((key) => !key.startsWith(here)));
}
