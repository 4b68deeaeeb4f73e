// What can be done to whole cards: add, duplicate, delete, paste, and give a picture.

import { toast } from "../../frame/dialogs.js";
import { becoming, cards, change, nameOf, recorded, sync, text } from "./draft.js";
import { needsOf } from "./fields.js";
import { inSheetOrder, relist, reveal } from "./listing.js";
import { byId, data, post, say, words } from "./page.js";

/** The server's answer. If it refuses or is away, that is shown, and there is none. */
export function ask(path, body) {
  return post(path, body).catch((error) => toast(error.status && error.message));
}

/** The next after the highest id that begins as this one does. */
function freeId(like) {
  const [, stem, digits] = like.match(/^([\w-]{0,8}?)(\d*)$/) ?? ["", like.slice(0, 1), ""];
  const taken = [...cards.keys()].map((key) => recorded(key, "id")).filter((id) => id.startsWith(stem));
  const last = Math.max(0, ...taken.map((id) => Number(id.slice(stem.length).match(/^\d{1,4}$/)?.[0] ?? 0)));
  return stem + String(last + 1).padStart(Math.min(digits.length, 4) || 2, "0");
}

function insert(cells, after) {
  const order = inSheetOrder();
  const [low, high] = [after, order[order.indexOf(after) + 1]].map((key) => parseFloat(text(key, "place")));
  const key = `+${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
  change({ [key]: { ...cells, place: String((low + high) / 2 || low + 1 || 0) } });
  reveal(key);
}

export function add(kind) {
  const order = inSheetOrder();
  const last = order.findLast((key) => recorded(key, "kind") === kind);
  const id = freeId(recorded(last, "id") || kind[0].toUpperCase());
  insert({ id, kind, [`name_${document.documentElement.lang}`]: words.newCard, ...needsOf(kind) }, last ?? order.at(-1));
}

export function duplicate(key) {
  if (!cards.has(key)) return;
  const name = `name_${document.documentElement.lang}`;
  insert({ ...cards.get(key), id: freeId(recorded(key, "id")), [name]: say("copyOf", { name: nameOf(key) }) }, key);
}

export function remove(key) {
  if (!cards.has(key)) return;
  toast(say("deleted", { name: nameOf(key) }));
  change(becoming({ [key]: {} }));
}

export async function discard() {
  await sync();
  const original = await ask(`${data.path}/original`);
  if (!original) return;
  change(becoming({ ...Object.fromEntries([...cards.keys()].map((key) => [key, {}])), ...original }));
  relist();
  toast(words.discarded);
}

/** `where` has the keys and the columns' names from the grid's cursor on, if it has the focus. */
export async function paste(copied, where = { keys: [], names: [] }) {
  await sync();
  const changes = await ask(`${data.path}/paste`, { text: copied, ...where });
  if (!changes) return;
  change(changes);
  toast(say("pasted", { count: Object.keys(changes).length }));
}

export async function givePicture(key, file) {
  if (!cards.has(key)) return;
  const form = new FormData();
  form.set("design", data.design);
  form.set("file", file);
  byId("reading").hidden = false;
  const answer = await ask("/lab/picture", form);
  byId("reading").hidden = true;
  if (answer && cards.has(key)) change({ [key]: { image: answer.path } });
}
