// Moves as the boards declare them: buttons that send at once, and forms to select, then confirm.

import { draft, keepDraft } from "./drafts.js";

const split = (text) => text.split(";").map((move) => move.trim()).filter(Boolean);

/** The moves that a form has selected, in the page's order. */
export function selected(form) {
  return [...new FormData(form)].filter(([name]) => name.startsWith("move")).flatMap(([, value]) => split(value));
}

/** Calls `send(moves)` for each decision, and `preview(moves)` as a previewed choice changes. */
export function listenForChoices(root, { send, preview }) {
  root.addEventListener("click", ({ target }) => {
    const mover = target.closest("[data-moves]");
    const selector = target.closest("[data-select]");
    if (mover) send(split(mover.dataset.moves));
    else if (selector) select(selector.form, split(selector.dataset.select));
  });
  root.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-choice]")) return;
    event.preventDefault();
    const moves = [...selected(event.target), ...split(event.submitter?.value ?? "")];
    if (moves.length) send(moves);
  });
  root.addEventListener("change", ({ target }) => {
    const form = target.form ?? target;
    if (!form.matches("[data-choice]")) return;
    showChoices(root);
    keepDraft(selected(form));
    if (form.matches("[data-preview]")) preview(selected(form));
  });
  // A key held down must not play the next turn as well.
  root.addEventListener("keydown", (event) => {
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
  });
}

/** Selects again what this seat had selected in this turn, if the page has lost it. */
export function restoreChoice(root) {
  const form = root.querySelector("[data-choice]");
  const moves = form && draft();
  if (moves && String(moves) !== String(selected(form))) select(form, moves);
}

function select(form, moves) {
  for (const input of form.elements) {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = moves.includes(input.value);
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Brings limits, confirm buttons and notes into line with what is selected. */
export function showChoices(root) {
  for (const group of root.querySelectorAll("[data-limit]")) {
    const full = group.querySelectorAll(":checked").length >= Number(group.dataset.limit);
    for (const box of group.querySelectorAll("[type=checkbox]")) box.disabled = full && !box.checked;
  }
  for (const button of root.querySelectorAll("[data-confirm]")) {
    button.disabled = button.form.matches(":invalid") || (!button.value && !selected(button.form).length);
  }
  for (const note of root.querySelectorAll("[data-when]")) {
    note.hidden = !document.getElementById(note.dataset.when)?.checked;
  }
  for (const note of root.querySelectorAll("[data-until]")) {
    const form = document.getElementById(note.dataset.until);
    note.hidden = Boolean(form && selected(form).length);
  }
}
