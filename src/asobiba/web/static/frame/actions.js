// Forms that ask the table for something without leaving the page, and copying a link.

import { showLarge, toast } from "./dialogs.js";
import "./forms.js";
import { showProgress } from "./progress.js";
import { renew } from "./taps.js";

const pending = new Map();

/** Posts, and shows what the server answers: an error, a dialog or another page. */
export async function post(url, body) {
  const headers = { Accept: "application/json" };
  const response = await fetch(url, { method: "POST", body: new URLSearchParams(body), headers }).catch(() => null);
  const answer = (await response?.json().catch(() => null)) ?? {};
  if (!response?.ok) toast(answer.message);
  else if (answer.go) location.assign(answer.go);
  else if (answer.html) showLarge(answer.title, answer.html, answer.dialog);
  return Boolean(response?.ok);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-quiet]")) return;
  event.preventDefault();
  const body = String(new URLSearchParams(new FormData(form)));
  if (pending.get(form) === body) return; // asked already, and not yet answered
  pending.set(form, body);
  form.setAttribute("aria-busy", "true");
  const hideProgress = showProgress();
  const done = await post(form.action, body);
  hideProgress();
  form.removeAttribute("aria-busy");
  renew(form.querySelectorAll("button"));
  if (pending.get(form) !== body) return;
  pending.delete(form);
  // The server's word on each field stands from here, but refused text stays to be mended.
  const untouched = body === String(new URLSearchParams(new FormData(form)));
  if (untouched && (done || !form.querySelector("input.input"))) form.reset();
});

// Over plain HTTP there is no Clipboard API. If this fails too, the link is left selected.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  if (document.execCommand("copy")) toast(button.dataset.copied);
});
