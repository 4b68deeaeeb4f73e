// Tuning's changes, a card at a time. Accepting one is an edit like any other, so it can be undone.

import { recall, remember } from "../../frame/storage.js";
import { cards, change, draft, nameOf, text } from "./draft.js";
import { byId, data, make, say, setText, words } from "./page.js";

const DECLINED = `declined:${data.design}`;
const MOST_DECLINED = 500;

const declined = new Set(recall(DECLINED, []));
let drawn;

const waiting = () => draft.suggestions.filter(({ id, card }) => cards.has(card) && !declined.has(id));
export const suggestionFor = (key) => draft.suggestions.find(({ id, card }) => card === key && !declined.has(id));

const accept = (list) => change(Object.fromEntries(list.map(({ card, cells }) => [card, cells])));

/** `redraw` shows that one has been declined. */
export function draw(open, redraw) {
  const [list, own] = [waiting(), suggestionFor(open)];
  if (drawn === (drawn = JSON.stringify([list, own]))) return;
  const all = byId("all-suggestions");
  const place = [...all.children].findIndex((each) => each.contains(document.activeElement));
  all.replaceChildren(...list.map((each) => offer(each, `${text(each.card, "id")} ${nameOf(each.card)}`, redraw)));
  byId("suggestion").replaceChildren(own ? offer(own, words.suggested, redraw) : "");
  setText(byId("show-suggestions"), say("suggestions", { count: list.length }));
  byId("show-suggestions").hidden = byId("accept-all").hidden = !list.length;
  byId("no-suggestions").hidden = list.length > 0;
  if (place >= 0) (all.children[Math.min(place, list.length - 1)] ?? byId("suggestions")).querySelector("button").focus();
}

function offer(suggestion, title, redraw) {
  function decline() {
    remember(DECLINED, [...declined.add(suggestion.id)].slice(-MOST_DECLINED));
    redraw();
  }
  return make("section", { className: "ed-offer", role: "group", "aria-label": title },
    make("h3", {}, title, " ", make("span", { className: "badge" }, suggestion.reason)),
    ...suggestion.changes.map(([heading, before, after]) => make("p", {}, `${heading} `, make("del", {}, before), " → ", make("ins", {}, after))),
    make("div", { className: "row" },
      make("button", { type: "button", className: "button primary", onclick: () => accept([suggestion]) }, words.accept),
      make("button", { type: "button", className: "button", onclick: decline }, words.decline)));
}

byId("accept-all").addEventListener("click", () => accept(waiting()));
