// The cards as faces, each with its worth, its flags and what has happened to it.

import { faultsOf, nameOf, states, text } from "./draft.js";
import { listing, open } from "./listing.js";
import { byId, make, say, setChildren, update, words } from "./page.js";
import { suggestionFor } from "./suggestions.js";

export const element = byId("gallery");
const tiles = new Map();
let opened;

export function draw() {
  for (const key of tiles.keys()) if (!text(key, "place")) tiles.delete(key);
  setChildren(element, listing.keys.map(tileOf));
  update(element, { hidden: !listing.keys.length });
  const tile = tiles.get(listing.open);
  if (tile === opened) return;
  for (const [each, isOpen] of [[opened, false], [tile, true]]) {
    each?.setAttribute("aria-selected", isOpen);
    each?.setAttribute("tabindex", isOpen ? 0 : -1);
  }
  (opened = tile)?.scrollIntoView({ block: "nearest" });
}

export const focus = () => opened?.focus();

function tileOf(key) {
  if (!tiles.has(key)) tiles.set(key, make("li", { role: "option", tabIndex: -1, "aria-selected": false, "data-key": key }));
  const [tile, state] = [tiles.get(key), states.get(key)];
  const stamp = `${state?.stamp} ${Boolean(suggestionFor(key))}`;
  if (tile.dataset.stamp === stamp) return tile;
  const face = tile.firstChild ?? tile.appendChild(make("div", { className: "ed-face" }));
  const caption = make("p", { className: "ed-caption" }, ...worthOf(key), ...marksOf(key));
  showFace(face, state);
  if (!caption.isEqualNode(tile.lastChild)) setChildren(tile, [face, caption]);
  tile.dataset.stamp = stamp;
  tile.setAttribute("aria-label", [text(key, "id"), nameOf(key), ...[...caption.children].map((it) => it.textContent)].join(" "));
  return tile;
}

const faces = new WeakMap();

export function showFace(holder, state) {
  if (faces.get(holder) === state?.face) return;
  faces.set(holder, state?.face);
  const picture = holder.querySelector("img");
  holder.innerHTML = state?.face ?? "";
  // The same picture stays the same element, or it would blink at each keystroke.
  const next = holder.querySelector("img");
  if (picture && next?.src === picture.src) next.replaceWith(picture);
}

export function worthOf(key) {
  const { worth, isStale } = states.get(key) ?? {};
  if (!worth) return [];
  const figure = [`${words.worth} `, make("b", {}, worth.text), " ", make("small", {}, worth.interval)];
  return [make(isStale ? "s" : "span", { className: "ed-worth" }, ...figure)];
}

export function marksOf(key) {
  const { flags = [], isStale, change } = states.get(key) ?? {};
  const count = Object.keys(faultsOf(key)).length;
  const marks = [
    ["fault", count && say("faults", { count })],
    ...flags.map((flag) => [isStale ? "old-flag" : "flag", flag]),
    ["stale", isStale && words.stale],
    ["change", words[change]],
    ["suggested", suggestionFor(key) && words.suggested],
  ];
  return marks.filter(([, label]) => label).map(([kind, label]) => make("span", { className: "badge", "data-mark": kind }, label));
}

element.addEventListener("click", ({ target }) => {
  const tile = target.closest("[data-key]");
  if (tile) open(tile.dataset.key);
});

element.addEventListener("keydown", (event) => {
  const across = getComputedStyle(element).gridTemplateColumns.split(" ").length;
  const steps = {
    ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across,
    PageUp: -3 * across, PageDown: 3 * across, Home: -Infinity, End: Infinity,
  };
  if (!(event.key in steps) || event.altKey) return;
  event.preventDefault();
  const { keys } = listing;
  open(keys[Math.max(0, Math.min(keys.indexOf(listing.open) + steps[event.key], keys.length - 1))]);
  focus();
});
