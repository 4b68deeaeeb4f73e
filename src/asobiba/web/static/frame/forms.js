// What every form shares.

import { showProgress } from "./progress.js";

// Enter that settles a Japanese conversion must not also submit. Safari ends the composition
// before the key arrives, and only the key code tells.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-on-change]")) target.form.requestSubmit();
});

// An impatient tap must not open a second table. The first can be slow, while a game is compiled.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-once]")) return;
  if (form.hasAttribute("aria-busy")) event.preventDefault();
  else showProgress();
  form.setAttribute("aria-busy", "true");
});

// A change of language keeps what a form holds, such as a card set: the server draws it again.
document.addEventListener("submit", async (event) => {
  const kept = document.querySelector("[data-redraws]");
  if (!kept || !event.target.matches("[action='/language']")) return;
  event.preventDefault();
  const body = new URLSearchParams({ language: event.submitter.value });
  await fetch("/language", { method: "POST", body, headers: { Accept: "application/json" } });
  kept.addEventListener("formdata", ({ formData }) => formData.set("redraw", "yes"), { once: true });
  kept.submit();
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[data-once]")) form.removeAttribute("aria-busy");
  for (const chooser of document.querySelectorAll("[data-on-change] [type=file]")) chooser.value = "";
});
