// The card editor: it draws each part when the draft changes, and ties the controls and keys to them.

import { toast } from "../../frame/dialogs.js";
import "../../frame/forms.js";
import { recall, remember } from "../../frame/storage.js";
import * as commands from "./commands.js";
import { cards, clashes, done, draft, faultsOf, isSaved, redo, settleClash, shown, sync, take, undo, undone, watch } from "./draft.js";
import * as fairness from "./fairness.js";
import * as fields from "./fields.js";
import * as gallery from "./gallery.js";
import * as grid from "./grid.js";
import { inSheetOrder, listing, open, relist, reveal, watchListing } from "./listing.js";
import { byId, data, isComposing, make, say, setText, words } from "./page.js";
import * as suggestions from "./suggestions.js";

const VIEWS = { gallery, grid };
let view = gallery;
let listed;
let drawnClashes;

const allFaults = () => inSheetOrder().flatMap((key) => Object.keys(faultsOf(key)).map((name) => [key, name]));
const on = (id, act) => byId(id).addEventListener("click", act);

function draw() {
  const hadFocus = view.element.contains(document.activeElement);
  view.draw();
  if (hadFocus && !view.element.contains(document.activeElement)) view.focus();
  fields.draw();
  fairness.draw();
  suggestions.draw(listing.open, draw);
  drawBar();
  drawClashes();
}

function drawBar() {
  const { trouble, isChanged, behind } = draft;
  const count = allFaults().length;
  const status = isSaved() ? (isChanged ? words.saved : words.unchanged) : words.saving;
  const isFailing = Boolean(trouble) && !trouble.isFinal && (!isSaved() || Boolean(trouble.message));
  setText(byId("saved"), isFailing ? trouble.message || words.offline : status);
  byId("saved").classList.toggle("bad", isFailing);
  setText(byId("faults"), say("faults", { count }));
  byId("faults").hidden = !count;
  byId("undo").disabled = !done.length;
  byId("redo").disabled = !undone.length;
  byId("save").disabled = byId("discard").disabled = !isChanged && isSaved();
  for (const button of [byId("save"), byId("publish").querySelector("button")]) setText(button, draft.save);
  setText(byId("measured"), draft.measured);
  setText(byId("behind").firstChild, behind);
  byId("behind").hidden = !behind;
}

function drawClashes() {
  const notices = [...clashes].map(([key, { name, written }]) => {
    const cells = cards.has(key) && !("place" in written) ? Object.entries(written) : [];
    const details = cells.map(([cell, mine]) => say("clashCell", { column: grid.titleOf(cell), theirs: shown(key, cell), mine }));
    return [key, [say("clash", { name }), ...details].join(" ")];
  });
  if (drawnClashes === (drawnClashes = JSON.stringify(notices))) return;
  const choice = (key, label, keepMine) => make("button", { type: "button", className: "button", onclick: () => settleClash(key, keepMine) }, label);
  byId("clashes").replaceChildren(...notices.map(([key, text]) =>
    make("div", { className: "lab-notice" }, make("p", {}, text), choice(key, words.useMine, true), choice(key, words.keepTheirs, false))));
}

function showView(name) {
  view = VIEWS[name];
  remember("editor-view", name);
  document.body.dataset.view = name;
  for (const each of Object.values(VIEWS)) each.element.hidden = each !== view;
  for (const button of document.querySelectorAll("button[data-view]")) button.setAttribute("aria-pressed", button.dataset.view === name);
  relist();
}

const focusCell = (name) => (view === grid ? grid : fields).focus(name);
let lastFault = -1;

function nextFault() {
  const faults = allFaults();
  if (!faults.length) return;
  const [key, name] = faults[++lastFault % faults.length];
  reveal(key);
  focusCell(name);
}

async function save() {
  await sync();
  if (!isSaved()) toast(draft.trouble?.message);
  else if (draft.behind) byId("behind").lastChild.focus();
  else if (allFaults().length) {
    toast(words.mendFirst);
    nextFault();
  } else if (draft.isChanged) {
    byId("saving").showModal();
    byId("publish").elements.note.focus();
  }
}

function create(command) {
  command();
  focusCell(`name_${document.documentElement.lang}`);
}

const duplicate = () => create(() => commands.duplicate(listing.open));

function step(turn) {
  const key = turn();
  if (cards.has(key) && key !== listing.open) reveal(key);
}

on("undo", () => step(undo));
on("redo", () => step(redo));
on("faults", nextFault);
on("save", save);
on("discard", commands.discard);
on("add", () => create(() => commands.add(byId("adding").value)));
on("duplicate", duplicate);
on("delete", () => commands.remove(listing.open));
for (const button of document.querySelectorAll("button[data-view]")) button.addEventListener("click", () => showView(button.dataset.view));
byId("kind").addEventListener("change", ({ target }) => target.value && (byId("adding").value = target.value));
byId("behind").lastChild.addEventListener("click", () => commands.ask(`${data.path}/catch-up`).then(sync));
byId("picture").addEventListener("change", ({ target }) => {
  if (target.files.length) commands.givePicture(listing.open, target.files[0]);
  target.value = "";
});
byId("publish").addEventListener("submit", async (event) => {
  event.preventDefault();
  const answer = await commands.ask(`${data.path}/publish`, { note: event.target.elements.note.value });
  if (answer) location.assign(answer.go);
  else byId("saving").close();
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (isComposing(event) || event.altKey || target.closest("dialog")) return;
  const isSearch = target === byId("search");
  const withControl = {
    z: !isSearch && (() => step(event.shiftKey ? redo : undo)),
    y: !isSearch && (() => step(redo)),
    s: save,
    d: duplicate,
    f: () => byId("search").select(),
  };
  const plain = {
    F8: nextFault,
    ...(isSearch && { Enter: view.focus, ArrowDown: view.focus }),
    ...(byId("card").contains(target) && { Escape: view.focus }),
    ...(gallery.element.contains(target) && { Enter: fields.focus, F2: fields.focus, Escape: fields.focus, Delete: () => commands.remove(listing.open) }),
  };
  const act = event.ctrlKey || event.metaKey ? withControl[event.key.toLowerCase()] : plain[event.key];
  if (!act) return;
  event.preventDefault();
  act();
});

document.addEventListener("paste", (event) => {
  const copied = event.clipboardData.getData("text/plain");
  const [file] = event.clipboardData.files;
  const isInGrid = grid.element.contains(event.target);
  // A spreadsheet puts a picture of its cells beside their text.
  if (file?.type.startsWith("image/") && !/[\t\n]/.test(copied)) commands.givePicture(listing.open, file);
  else if (isInGrid && (!grid.isEditing() || copied.includes("\t"))) commands.paste(copied, grid.fromCursor());
  else if (copied && !event.target.closest("input, textarea")) commands.paste(copied);
  else return;
  event.preventDefault();
});

// A picture goes to the card that it is dropped on, or anywhere else to the open card.
const dropTarget = ({ target }) => target.closest("[data-key]") ?? byId("face");
const markTarget = (target) => {
  for (const each of document.querySelectorAll(".dropping")) if (each !== target) each.classList.remove("dropping");
  target?.classList.add("dropping");
};
document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || markTarget(null));
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    markTarget(type === "drop" ? null : dropTarget(event));
    if (type !== "drop") return;
    open(dropTarget(event).dataset.key ?? listing.open);
    commands.givePicture(listing.open, event.dataTransfer.files[0]);
  });
}

take(data.state);
listed = new Set(cards.keys());
watchListing(draw);
watch((keys) => {
  if (draft.trouble?.isFinal) toast(draft.trouble.message);
  if ([...keys].every((key) => listed.has(key) === cards.has(key))) return draw();
  listed = new Set(cards.keys());
  relist();
});
showView(recall("editor-view", "gallery"));
if (data.tuning) byId("suggestions").showModal();
sync();
