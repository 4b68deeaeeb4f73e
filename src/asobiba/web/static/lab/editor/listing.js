// Which cards are listed, in what order, and which of them is open.

import { cards, faultsOf, nameOf, recorded, shown, states, text } from "./draft.js";
import { byId, onTyped, say, setText, vocabulary } from "./page.js";
import { suggestionFor } from "./suggestions.js";

const [search, kind, mark, sort, reverse] = ["search", "kind", "mark", "sort", "reverse"].map(byId);
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const listeners = [];

export const listing = { keys: [], open: undefined };
/** `listener` is called when the list, or the open card, is another. */
export const watchListing = (listener) => listeners.push(listener);

const MARKS = {
  "": () => true,
  changed: (key) => states.get(key)?.change,
  faulty: (key) => Object.keys(faultsOf(key)).length,
  flagged: (key) => states.get(key)?.flags.length,
  stale: (key) => states.get(key)?.isStale,
  suggested: suggestionFor,
};

/** Width, case, and hiragana or katakana make no difference to a search. */
function folded(words) {
  return words.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}

function searchable(key) {
  const state = states.get(key);
  const { place, image, ...cells } = cards.get(key);
  return folded([...Object.values(cells), ...Object.values(state?.shown ?? {}), state?.rule].join("\n"));
}

function sortValue(key) {
  if (sort.value === "worth") return states.get(key)?.worth?.value ?? "";
  if (sort.value === "name") return nameOf(key);
  if (sort.value === "kind") return vocabulary.kinds.findIndex(([word]) => word === recorded(key, "kind"));
  const cell = shown(key, sort.value);
  return cell && Number.isFinite(Number(cell)) ? Number(cell) : cell;
}

/** Cards with nothing to sort by come last, whichever way the rest go. */
function sorted(keys) {
  const way = sorting()[1] === "descending" ? -1 : 1;
  const values = new Map(keys.map((key) => [key, sortValue(key)]));
  const isBlank = (value) => value === "";
  return keys.sort((one, other) => {
    const [a, b] = [values.get(one), values.get(other)];
    if (isBlank(a) || isBlank(b)) return isBlank(a) - isBlank(b);
    return way * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
  });
}

export const inSheetOrder = () => [...cards.keys()].sort((a, b) => text(a, "place") - text(b, "place"));

/** Not called for each edit: a card must not move, or vanish, while it is being typed in. */
export function relist(wanted = listing.open) {
  const terms = folded(search.value).split(/\s+/).filter(Boolean);
  const matches = (key) =>
    (!kind.value || recorded(key, "kind") === kind.value) &&
    MARKS[mark.value](key) &&
    (!terms.length || terms.every((term) => searchable(key).includes(term)));
  const place = Math.max(listing.keys.indexOf(listing.open), 0);
  const keys = (listing.keys = sorted(inSheetOrder().filter(matches)));
  setText(byId("count"), say("shown", { shown: keys.length, all: cards.size }));
  byId("nothing").hidden = keys.length > 0;
  open(keys.includes(wanted) ? wanted : keys[cards.has(wanted) ? 0 : Math.min(place, keys.length - 1)]);
}

export function open(key) {
  listing.open = key;
  listeners.forEach((listener) => listener());
}

/** Open a card, and lift the filters if they hide it. */
export function reveal(key) {
  relist(key);
  for (const filter of [mark, search, kind]) {
    if (listing.open === key || !cards.has(key)) return;
    filter.value = "";
    relist(key);
  }
}

/** For a column's heading. Asked twice, it sorts the other way. */
export function sortBy(name, title) {
  if (![...sort.options].some(({ value }) => value === name)) sort.add(new Option(title, name));
  reverse.setAttribute("aria-pressed", sort.value === name && reverse.getAttribute("aria-pressed") === "false");
  sort.value = name;
  relist();
}

/** What the list is sorted by, and which way. Worth begins with the highest. */
export function sorting() {
  const isReversed = reverse.getAttribute("aria-pressed") === "true";
  return [sort.value, isReversed === (sort.value === "worth") ? "ascending" : "descending"];
}

for (const control of [search, kind, mark, sort]) onTyped(control, () => relist());
reverse.addEventListener("click", () => sortBy(sort.value));
