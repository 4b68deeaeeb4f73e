// The draft in this tab: the server's cards, with the edits that it has not yet confirmed on top.
// An edit says what it replaces, so the server can refuse one that would overwrite another tab's.

import { composed, data, post, vocabulary } from "./page.js";

const LOOK_MS = 2000;
const RETRY_MS = 700;
const ONE_STEP_MS = 1500;

/** By key: what the server last said of each card, and each card's cells as they are here. */
export const states = new Map();
export const cards = new Map();
/** By key: the cells that the server refused, as another tab had changed them first. */
export const clashes = new Map();
export const undone = [];
export const done = [];
/** The rest of the server's last answer, and why saving fails, if it does. */
export const draft = { trouble: null };

const waiting = new Map();
const listeners = [];
/** By a card's cells, which an edit replaces. The grid asks for every card's at each key. */
const knownSkillRows = new WeakMap();
let sent = [];
let exchange = null;
let timer;

/** `listener` is given the keys of the cards that have changed, if any have. */
export const watch = (listener) => listeners.push(listener);
const tell = (keys = []) => listeners.forEach((listener) => listener(new Set(keys)));

export const isSaved = () => !waiting.size && !sent.length;
export const text = (key, name) => cards.get(key)?.[name] ?? "";
export const cellName = (row, column) => (row === 1 ? column : `${row}/${column}`);
export const nameOf = (key) => states.get(key)?.name || text(key, "id");
export const faultsOf = (key) => states.get(key)?.faults ?? {};

/** A cell in the page's language, and as a record spells it, once the server has read it. */
export const shown = (key, name) => spelled("shown", key, name);
export const recorded = (key, name) => spelled("recorded", key, name);

function spelled(how, key, name) {
  const state = states.get(key);
  return (state?.cells[name] === text(key, name) && state[how][name]) || text(key, name);
}

/** The numbers of the card's rows that hold any part of a skill. */
export function skillRows(key) {
  const cells = cards.get(key);
  if (!cells) return [];
  if (!knownSkillRows.has(cells)) {
    const rows = Array.from({ length: vocabulary.most.skills + 1 }, (_, at) => at + 1);
    knownSkillRows.set(cells, rows.filter((row) => vocabulary.skillColumns.some((column) => cells[cellName(row, column)])));
  }
  return knownSkillRows.get(cells);
}

/** One step that can be undone. `changes` has the cells to write, by card. */
export function change(changes, { isTyping = false } = {}) {
  const edits = Object.entries(changes)
    .flatMap(([key, cells]) => Object.entries(cells).map(([name, to]) => ({ key, name, from: text(key, name), to })))
    .filter(({ from, to }) => from !== to);
  if (!edits.length) return;
  const [last, now] = [done.at(-1), Date.now()];
  const goesOn = isTyping && now - last?.typed < ONE_STEP_MS && idOf(last.edits[0]) === idOf(edits[0]);
  if (goesOn) [last.edits[0].to, last.typed] = [edits[0].to, now];
  else done.push({ edits, typed: isTyping ? now : undefined });
  undone.length = 0;
  write(edits);
}

/** The changes that make these cards hold just these cells. With none, a card is deleted. */
export function becoming(wanted) {
  const emptied = (key) => Object.fromEntries(Object.keys(cards.get(key) ?? {}).map((name) => [name, ""]));
  return Object.fromEntries(Object.entries(wanted).map(([key, cells]) => [key, { ...emptied(key), ...cells }]));
}

/** Each gives the key of a card that it changed. */
export const undo = () => turn(done, undone);
export const redo = () => turn(undone, done);

function turn(source, target) {
  const edits = source.pop()?.edits.map((edit) => ({ ...edit, from: edit.to, to: edit.from }));
  if (!edits) return undefined;
  target.push({ edits });
  write(edits);
  return edits[0].key;
}

export function settleClash(key, keepMine) {
  const { cells, written } = clashes.get(key);
  clashes.delete(key);
  // If either tab deleted the card, it goes back whole to what it was here.
  const isWhole = written.place === "" || !cards.has(key);
  if (keepMine) change(isWhole ? becoming({ [key]: cells }) : { [key]: written });
  tell();
}

const idOf = ({ key, name }) => JSON.stringify([key, name]);

function write(edits) {
  for (const edit of edits) waiting.set(idOf(edit), { ...edit, from: waiting.get(idOf(edit))?.from ?? edit.from });
  const keys = new Set(edits.map(({ key }) => key));
  overlay(keys);
  sync();
  tell(keys);
}

function overlay(keys) {
  const next = new Map([...keys].map((key) => [key, { ...states.get(key)?.cells }]));
  for (const { key, name, to } of [...sent, ...waiting.values()]) {
    if (to && next.has(key)) next.get(key)[name] = to;
    else delete next.get(key)?.[name];
  }
  for (const [key, cells] of next) {
    if (cells.place) cards.set(key, cells);
    else cards.delete(key);
  }
}

/** Send what is waiting, and hear what is new. One exchange is under way at a time. */
export function sync() {
  clearTimeout(timer);
  exchange ??= exchangeAll().finally(() => {
    exchange = null;
    clearTimeout(timer);
    timer = setTimeout(() => (document.hidden && isSaved()) || sync(), isSaved() ? LOOK_MS : RETRY_MS);
  });
  return exchange;
}

async function exchangeAll() {
  do {
    // Edits that got no answer go again by themselves, as the server may already have them.
    if (!sent.length) {
      sent = [...waiting.values()];
      waiting.clear();
    }
    const edits = sent.map(({ key, name, from, to }) => [key, name, from, to]);
    const known = Object.fromEntries([...states].map(([key, { stamp }]) => [key, stamp]));
    try {
      const answer = await post(data.path, { edits, known, tuning: data.tuning });
      await composed();
      take(answer);
    } catch (error) {
      await composed();
      return fail(error);
    }
  } while (waiting.size);
}

/** Edits that are past a limit are dropped. After any other failure they are kept, and sent again. */
function fail(error) {
  const dropped = [413, 422, 429].includes(error.status) ? sent.splice(0).map(({ key }) => key) : [];
  draft.trouble = { message: error.status && error.message, isFinal: dropped.length > 0 };
  overlay(dropped);
  tell(dropped);
}

export function take({ keys, cards: news, clashes: refused = [], ...rest }) {
  refused.forEach(noteClash);
  const kept = new Set(keys);
  const gone = [...states.keys()].filter((key) => !kept.has(key));
  const touched = new Set([...gone, ...Object.keys(news), ...sent.map(({ key }) => key)]);
  for (const key of gone) states.delete(key);
  for (const [key, state] of Object.entries(news)) states.set(key, state);
  sent = [];
  Object.assign(draft, rest, { trouble: null });
  overlay(touched);
  tell(touched);
}

/** What was typed since goes with it, as it built on what was refused. */
function noteClash(key) {
  const edits = [...sent, ...waiting.values()].filter((edit) => edit.key === key);
  for (const edit of edits) waiting.delete(idOf(edit));
  const written = Object.fromEntries(edits.map(({ name, to }) => [name, to]));
  const earlier = clashes.get(key);
  clashes.set(key, {
    name: nameOf(key) || earlier?.name || key,
    cells: { ...cards.get(key) },
    written: { ...earlier?.written, ...written },
  });
}

document.addEventListener("visibilitychange", () => document.hidden || sync());
addEventListener("focus", sync);
addEventListener("beforeunload", (event) => (isSaved() && !clashes.size) || event.preventDefault());
