// The cards as a spreadsheet. One real text field follows the cursor with its text selected, so
// the first key, even an input method's, replaces the cell as it would in any spreadsheet.
// Only the rows in view, and the cursor's, are in the page: each one there makes every key slower.

import { cards, cellName, change, draft, faultsOf, nameOf, recorded, shown, skillRows, states, text } from "./draft.js";
import { marksOf } from "./gallery.js";
import { listing, open, sortBy, sorting } from "./listing.js";
import { byId, isComposing, make, onTyped, say, setChildren, setText, update, vocabulary, words } from "./page.js";

const PAGE_ROWS = 15;
const SPARE_ROWS = 6;
const WORTH = { name: "worth", title: words.worth, width: 24 };

export const element = byId("grid");
const tip = byId("cell-fault");
const field = make("textarea", { rows: 1, maxLength: byId("cell-id").maxLength, "aria-describedby": tip.id });
const rows = new Map();
let head;
let columns = [];
/** The first and last places in the list that are in view, or nearly so. */
let inView = [0, PAGE_ROWS];
let column = "name_ja";
/** The cell that the field stands for, and the text that the two last agreed on. */
let held = {};
/** While the cell is being edited, the text that Escape brings back. */
let before = null;

function columnsNow() {
  const last = Math.max(1, ...[...cards.keys()].map((key) => skillRows(key).at(-1) ?? 1));
  const ofSkill = vocabulary.columns.filter(({ name }) => vocabulary.skillColumns.includes(name));
  const further = Array.from({ length: Math.min(last + 1, Math.max(last, vocabulary.most.skills)) - 1 }, (_, at) =>
    ofSkill.map((it) => ({ ...it, name: cellName(at + 2, it.name), title: `${say("skill", { number: at + 2 })} ${it.title}` })));
  const own = draft.ownColumns.map(([name, title]) => ({ name, title, width: 22 }));
  return [...vocabulary.columns, { name: "locked", title: words.locked, width: 10 }, ...own, ...further.flat()];
}

export const titleOf = (name) => columnsNow().find((it) => it.name === name)?.title ?? name;

/** Where pasted cells go: the cards from the cursor down, and the columns from it across. */
export function fromCursor() {
  const names = columns.map(({ name }) => name);
  return { keys: listing.keys.slice(listing.keys.indexOf(listing.open)), names: names.slice(names.indexOf(column)) };
}

export const isEditing = () => before !== null;

export function draw() {
  const hadFocus = document.activeElement === field;
  const next = columnsNow();
  if (JSON.stringify(next) !== JSON.stringify(columns)) {
    columns = next;
    rows.clear();
    head = make("div", { role: "row", className: "ed-head", "aria-rowindex": 1 }, ...[WORTH, ...columns].map(heading));
    if (!columns.some(({ name }) => name === column)) column = "id";
  }
  const [name, way] = sorting();
  for (const cell of head.children) update(cell, { ariaSort: cell.dataset.name === name ? way : "none" });
  drawRows();
  placeField();
  if (hadFocus && document.activeElement !== field) field.focus({ preventScroll: true });
}

/** Empty space stands for the rows that are left out, so the grid scrolls as if all were there. */
function drawRows() {
  const drawn = [head];
  let skipped = 0;
  listing.keys.forEach((key, at) => {
    if (key === listing.open || (at >= inView[0] && at <= inView[1])) {
      const row = rowOf(key);
      update(row, { ariaRowIndex: `${at + 2}` });
      update(row.style, { marginTop: `calc(${skipped} * var(--row))` });
      drawn.push(row);
      skipped = 0;
    } else skipped++;
  });
  setChildren(element, drawn);
  element.style.setProperty("--rows-below", skipped);
  update(element, { ariaRowCount: `${listing.keys.length + 1}` });
}

function followView() {
  if (element.hidden) return;
  const [top, bottom] = [0, element.clientHeight].map((y) => Math.floor((element.scrollTop + y) / head.offsetHeight));
  inView = [top - SPARE_ROWS, bottom + SPARE_ROWS];
  drawRows();
  placeTip();
}

export function focus(name = column) {
  column = columns.some((it) => it.name === name) ? name : column;
  placeField();
  field.focus();
}

function cellOf(role, { name, width }, ...children) {
  const cell = make("div", { role, "data-name": name }, ...children);
  cell.style.width = `${(name === "id" ? 8 : width) * 0.5 + 1}rem`;
  return cell;
}

const heading = (it) => Object.assign(cellOf("columnheader", it, it.title), { title: it.title, onclick: () => sortBy(it.name, it.title) });

function rowOf(key) {
  if (!rows.has(key)) {
    const cells = columns.map((it) => cellOf("gridcell", it, make("span")));
    rows.set(key, { row: make("div", { role: "row", "data-key": key }, cellOf("rowheader", WORTH), ...cells), cells });
  }
  const [drawn, state] = [rows.get(key), states.get(key)];
  if (drawn.from === cards.get(key) && drawn.state === state) return drawn.row;
  Object.assign(drawn, { from: cards.get(key), state });
  const worth = state?.worth && make(state.isStale ? "s" : "b", { title: state.worth.interval }, state.worth.text);
  drawn.row.firstChild.replaceChildren(make("span", { className: "sr-only" }, nameOf(key)), worth || "", ...marksOf(key));
  columns.forEach(({ name, kinds }, at) => {
    const [cell, fault] = [drawn.cells[at], faultsOf(key)[name]];
    setText(cell.firstChild, shown(key, name));
    cell.classList.toggle("faulty", Boolean(fault));
    cell.classList.toggle("unused", Boolean(kinds) && kinds.length < vocabulary.kinds.length && !kinds.includes(recorded(key, "kind")));
    if (fault || cell.title) cell.title = fault ?? "";
  });
  return drawn.row;
}

function placeField() {
  const [key, at] = [listing.open, columns.findIndex(({ name }) => name === column)];
  const cell = rows.get(key)?.cells[at];
  const hasMoved = held.key !== key || held.name !== column;
  if (cell && field.parentElement !== cell) {
    field.closest("[role=row]")?.removeAttribute("aria-selected");
    cell.append(field);
    cell.parentElement.setAttribute("aria-selected", true);
    field.setAttribute("aria-label", `${nameOf(key)}, ${columns[at].title}`);
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  if (hasMoved) edit(null);
  if (hasMoved || held.text !== text(key, column) || (!isEditing() && field.value !== shown(key, column))) load();
  const fault = faultsOf(key)[column] ?? "";
  field.setAttribute("aria-invalid", Boolean(fault));
  setText(tip, fault);
  placeTip();
}

function load() {
  held = { key: listing.open, name: column, text: text(listing.open, column) };
  field.value = shown(listing.open, column);
  if (document.activeElement === field && !isEditing()) field.select();
}

function placeTip() {
  tip.hidden = !tip.textContent || document.activeElement !== field;
  if (tip.hidden) return;
  const { left, bottom } = field.getBoundingClientRect();
  Object.assign(tip.style, { left: `${left}px`, top: `${bottom + 2}px` });
}

function edit(original) {
  before = original;
  field.classList.toggle("editing", isEditing());
}

function beginEditing() {
  edit(held.text);
  field.setSelectionRange(field.value.length, field.value.length);
}

function move(down, across) {
  const within = (list, at) => list[Math.max(0, Math.min(at, list.length - 1))];
  column = within(columns, columns.findIndex(({ name }) => name === column) + across).name;
  edit(null);
  open(within(listing.keys, listing.keys.indexOf(listing.open) + down));
  field.focus();
  field.select();
}

const write = (to, how) => change({ [held.key]: { [held.name]: to } }, how);

function cancelEditing() {
  write(before);
  move(0, 0);
}

onTyped(field, () => {
  edit(before ?? held.text);
  held.text = field.value;
  write(field.value, { isTyping: true });
});

field.addEventListener("keydown", (event) => {
  if (isComposing(event)) return;
  const back = event.shiftKey ? -1 : 1;
  const far = event.ctrlKey || event.metaKey ? Infinity : 1;
  const either = { ArrowUp: () => move(-far, 0), ArrowDown: () => move(far, 0) };
  const editing = {
    Enter: () => (event.altKey ? document.execCommand("insertText", false, "\n") : move(back, 0)),
    Tab: () => move(0, back),
    Escape: cancelEditing,
  };
  const moving = {
    ArrowLeft: () => move(0, -far), ArrowRight: () => move(0, far),
    Home: () => move(0, -Infinity), End: () => move(0, Infinity),
    PageUp: () => move(-PAGE_ROWS, 0), PageDown: () => move(PAGE_ROWS, 0),
    Tab: column !== columns.at(back > 0 ? -1 : 0).name && (() => move(0, back)),
    Escape: () => byId("picture").focus(),
    Enter: beginEditing, F2: beginEditing,
    Delete: () => write(""), Backspace: () => write(""),
  };
  const act = { ...either, ...(isEditing() ? editing : moving) }[event.key];
  if (!act) return;
  event.preventDefault();
  event.stopPropagation();
  act();
});

field.addEventListener("focus", () => {
  if (!isEditing()) field.select();
  placeTip();
});
field.addEventListener("blur", placeTip);
element.addEventListener("scroll", followView, { passive: true });
new ResizeObserver(followView).observe(element);
element.addEventListener("dblclick", ({ target }) => target.closest("[role=gridcell]") && !isEditing() && beginEditing());
element.addEventListener("mousedown", (event) => {
  const cell = event.target.closest("[role=gridcell], [role=rowheader]");
  if (!cell || (event.target === field && isEditing())) return;
  event.preventDefault();
  if (event.target === field) return field.focus();
  field.blur(); // which settles any text that is being converted, in the cell that it was for
  if (cell.matches("[role=gridcell]")) column = cell.dataset.name;
  open(cell.parentElement.dataset.key);
  field.focus();
});
