// The open card's face, and its cells as a form.

import { change, draft, faultsOf, recorded, shown, states, text } from "./draft.js";
import { showFace } from "./gallery.js";
import { listing } from "./listing.js";
import { byId, onTyped, setText, update, vocabulary, words } from "./page.js";
import * as skills from "./skills.js";

const form = byId("fields");
const boxes = [...form.querySelectorAll("[data-field]")];
const kindsOf = Object.fromEntries(vocabulary.columns.map(({ name, kinds }) => [name, kinds]));
/** For each control, the cell's text as the two last agreed on it. */
const agreed = new WeakMap();
let drawnKey;
let drawnSuits;

export function draw() {
  const key = listing.open;
  byId("card").classList.toggle("empty", key === undefined);
  showFace(byId("face"), states.get(key));
  for (const box of boxes) drawField(box, key);
  form.elements.locked.checked = Boolean(text(key, "locked"));
  skills.draw(key);
  drawnKey = key;
  const suits = draft.groups.suits.map(([, label]) => label);
  if (drawnSuits !== (drawnSuits = suits.join())) byId("suits").replaceChildren(...suits.map((suit) => new Option(suit)));
}

function drawField(box, key) {
  const name = box.dataset.field;
  const control = byId(`cell-${name}`);
  const fault = faultsOf(key)[name] ?? (name === "image" && states.get(key)?.lacksPicture ? words.noPicture : "");
  const isInUse = control === document.activeElement && key === drawnKey;
  const isUnused = kindsOf[name].length < vocabulary.kinds.length && !kindsOf[name].includes(recorded(key, "kind"));
  update(box, { hidden: isUnused && !text(key, name) && !isInUse });
  update(control, { ariaInvalid: `${Boolean(fault)}` });
  setText(byId(`fault-${name}`), fault);
  if (isInUse && agreed.get(control) === text(key, name)) return;
  agreed.set(control, text(key, name));
  update(control, { value: (control.matches("select") ? recorded : shown)(key, name) });
}

/** Put the cursor in a cell, or in the name if none is given. */
export function focus(name = `name_${document.documentElement.lang}`) {
  const control = byId(`cell-${name}`) ?? skills.controlOf(name);
  control?.focus();
  control?.select?.();
}

/** What a card of this kind needs to be playable. */
export function needsOf(kind) {
  if (kind === "main") return { round: "1", suit: draft.groups.suits[0]?.[0] ?? "beef", points: "5" };
  return kind === "side" ? { points: "2" } : skills.FIRST_SKILL;
}

/** Another kind drops the cells that it cannot use. One undo brings them back. */
function changeKind(key, kind) {
  const unused = Object.keys(kindsOf).filter((name) => !kindsOf[name].includes(kind));
  const lacking = Object.entries(kind === "main" ? needsOf(kind) : {}).filter(([name]) => !text(key, name));
  change({ [key]: { kind, ...Object.fromEntries([...unused.map((name) => [name, ""]), ...lacking]) } });
}

onTyped(form, (control) => {
  const [key, name] = [drawnKey, control.name];
  if (!name) return;
  const value = control.type === "checkbox" ? (control.checked ? "yes" : "") : control.value;
  agreed.set(control, value);
  if (name === "kind") changeKind(key, value);
  else change({ [key]: { [name]: value } }, { isTyping: !control.matches("select, [type=checkbox]") });
});
form.addEventListener("submit", (event) => event.preventDefault());
