// Dialogs, enlarged cards and terms, and short notices.

import { applyVars } from "./morph.js";
import { noteLayout } from "./taps.js";

const TOAST_MS = 5000;
let toastTimer;

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  const zoomer = target.closest("[data-zoom]");
  if (opener) open(document.getElementById(opener.dataset.open));
  else if (zoomer) zoom(document.getElementById(zoomer.dataset.zoom));
  else if (target.matches("dialog.dialog") || target.closest("[data-close]")) target.closest("dialog").close();
});

async function open(dialog) {
  noteLayout();
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
  // Each time, as a lobby's rules can change with its number of seats.
  const slot = dialog.querySelector("[data-load]");
  const response = slot && (await fetch(slot.dataset.load).catch(() => null));
  if (response?.ok) slot.innerHTML = await response.text();
}

function zoom(template) {
  showLarge(template.dataset.title, template.innerHTML);
}

/** What names cards has a dialog of its own, so that a card opens over it. */
export function showLarge(title, html, id = "zoom") {
  const dialog = document.getElementById(id);
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector(".dialog-body").innerHTML = html;
  applyVars(dialog);
  open(dialog);
}

/** With no message, says that the server cannot be reached. */
export function toast(message) {
  const notice = document.getElementById("toast");
  notice.textContent = message ?? notice.dataset.unreachable;
  notice.hidden = false;
  // As a popover, shown afresh, it is above any open dialog.
  notice.parentElement.hidePopover?.();
  notice.parentElement.showPopover?.();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (notice.hidden = true), TOAST_MS);
}
